/* A world's allocator and its last error: what every layer needs in order to fail politely. */
#ifndef VTG_OBJECT_MEMORY_H
#define VTG_OBJECT_MEMORY_H

#include "math/scalar.h"
#include <string.h>
#include <vantage/world.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define PRINTF_LIKE(index)
#endif

/* Returns a failure to the caller. */
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        vtg_result tried = (call);                                                                           \
        if (tried != VTG_OK) return tried;                                                                   \
    } while (0)

/* Growing storage for items of one type. */
typedef struct buffer {
    void *data;
    size_t size, capacity; /* bytes */
} buffer;

/* What a script holds outside its VM: its objects, and the values and meshes that it has stored. */
typedef struct account {
    uint32_t owner;
    bool refused;
    size_t used, limit;
} account;

typedef struct heap {
    void *(*allocate)(void *user, void *block, size_t old_size, size_t new_size);
    void *user;
    buffer accounts;
    uint32_t payer;  /* the owner whose code is running */
    int arena_holds; /* while above 0, a caller further up still uses what arenas hold, so none is reset */
    vtg_result result;
    char error[512];
} heap;

void heap_report(heap *h, vtg_result result, const char *format, ...) PRINTF_LIKE(3);
/* Puts more words in front of the last error, and returns its code. */
vtg_result heap_explain(heap *h, const char *format, ...) PRINTF_LIKE(2);

static inline vtg_result as_failure(vtg_result result) { return result; }

#define FAIL(h, result, ...) (heap_report(h, result, __VA_ARGS__), as_failure(result))

/* Zeroed. On NULL the error is set. */
void *heap_new(heap *h, size_t size);
void heap_free(heap *h, void *block, size_t size);
/* The same pair, on an owner's account if it has one. The first charges the present payer. */
void *heap_buy(heap *h, size_t size);
void *heap_buy_unzeroed(heap *h, size_t size);
void heap_refund(heap *h, uint32_t payer, void *block, size_t size);
/* NULL if it has none. */
account *heap_account(const heap *h, uint32_t owner);

/* Adds `size` bytes, not cleared, and returns them. */
void *buffer_grow(heap *h, buffer *b, size_t size);
void buffer_free(heap *h, buffer *b);

/* Many blocks that are freed together. */
typedef struct arena {
    struct chunk *chunks;
    size_t used;
} arena;

void *arena_new(heap *h, arena *a, size_t size);
/* Empties it but keeps its largest chunk. */
void arena_reset(heap *h, arena *a);
void arena_free(heap *h, arena *a);

/* Overlays an option struct that starts with its size, from this release or another, on its defaults. */
vtg_result read_sized(heap *h, const char *what, const void *given, void *defaults, size_t first_size);

#endif
