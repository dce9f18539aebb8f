#include "object/memory.h"

#include <stdarg.h>
#include <stdio.h>

void heap_report(heap *h, vtg_result result, const char *format, ...) {
    char text[sizeof h->error]; /* an argument may be the last error itself */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(h->error, text, strlen(text) + 1);
    h->result = result;
}

vtg_result heap_explain(heap *h, const char *format, ...) {
    char context[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    return FAIL(h, h->result, "%s: %s", context, h->error);
}

static void *resize(heap *h, void *block, size_t old_size, size_t new_size) {
    block = h->allocate(h->user, block, old_size, new_size);
    if (!block) heap_report(h, VTG_ERROR_MEMORY, "out of memory");
    return block;
}

void *heap_new(heap *h, size_t size) {
    void *block = resize(h, NULL, 0, size ? size : 1);
    return block ? memset(block, 0, size) : NULL;
}

void heap_free(heap *h, void *block, size_t size) {
    if (block) h->allocate(h->user, block, size ? size : 1, 0);
}

account *heap_account(const heap *h, uint32_t owner) {
    account *accounts = h->accounts.data;
    for (size_t i = 0; owner && i < h->accounts.size / sizeof *accounts; i++)
        if (accounts[i].owner == owner) return &accounts[i];
    return NULL;
}

void *heap_buy_unzeroed(heap *h, size_t size) {
    account *a = heap_account(h, h->payer);
    if (a && a->limit && (a->used > a->limit || size > a->limit - a->used)) {
        a->refused = true;
        heap_report(h, VTG_ERROR_MEMORY,
                    "out of memory: a script's objects, meshes, params and messages may take %.4g MB",
                    (double)a->limit / (1 << 20));
        return NULL;
    }
    void *block = resize(h, NULL, 0, size);
    if (a && block) a->used += size;
    return block;
}

void *heap_buy(heap *h, size_t size) {
    void *block = heap_buy_unzeroed(h, size);
    return block ? memset(block, 0, size) : NULL;
}

void heap_refund(heap *h, uint32_t payer, void *block, size_t size) {
    account *a = block ? heap_account(h, payer) : NULL;
    assert(!a || a->used >= size);
    if (a) a->used -= size;
    heap_free(h, block, size);
}

void *buffer_grow(heap *h, buffer *b, size_t size) {
    if (!b->data || size > b->capacity - b->size) {
        size_t capacity = b->capacity + b->capacity / 2 + 256;
        if (capacity < b->size + size) capacity = b->size + size;
        void *data = resize(h, b->data, b->capacity, capacity);
        if (!data) return NULL;
        b->data = data;
        b->capacity = capacity;
    }
    b->size += size;
    return (char *)b->data + b->size - size;
}

void buffer_free(heap *h, buffer *b) {
    heap_free(h, b->data, b->capacity);
    *b = (buffer){0};
}

struct chunk {
    struct chunk *next;
    size_t size;
    uint64_t bytes[];
};

void *arena_new(heap *h, arena *a, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (!a->chunks || size > a->chunks->size - a->used) {
        size_t room = size + (a->chunks ? a->chunks->size * 2 : 2048);
        struct chunk *c = resize(h, NULL, 0, sizeof *c + room);
        if (!c) return NULL;
        *c = (struct chunk){a->chunks, room};
        *a = (arena){c, 0};
    }
    a->used += size;
    return (char *)a->chunks->bytes + a->used - size;
}

static void free_chunks(heap *h, struct chunk **list) {
    while (*list) {
        struct chunk *c = *list;
        *list = c->next;
        heap_free(h, c, sizeof *c + c->size);
    }
}

void arena_reset(heap *h, arena *a) {
    if (h->arena_holds) return;
    if (a->chunks) free_chunks(h, &a->chunks->next);
    a->used = 0;
}

void arena_free(heap *h, arena *a) { free_chunks(h, &a->chunks); }

vtg_result read_sized(heap *h, const char *what, const void *given, void *defaults, size_t first_size) {
    if (!given) return FAIL(h, VTG_ERROR_ARGUMENT, "vtg_%s is NULL", what);
    size_t size = *(const size_t *)given;
    size_t known = *(size_t *)defaults;
    if (size < first_size || size > 4096)
        return FAIL(h, VTG_ERROR_ARGUMENT, "vtg_%s has a bad size: start from vtg_default_%s()", what, what);
    memcpy(defaults, given, size < known ? size : known);
    return VTG_OK;
}
