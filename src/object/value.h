/* Keeping and reading vtg_values. */
#ifndef VTG_OBJECT_VALUE_H
#define VTG_OBJECT_VALUE_H

#include "math/rotation.h"
#include "object/memory.h"

#define MAX_VALUE_DEPTH 32
#define MAX_VALUE_BYTES ((size_t)64 << 20)

/* One counted allocation. Snapshots share boxes, so only an origin shift changes one in place. */
typedef struct box {
    uint32_t references, payer;
    size_t size;
    uint64_t bytes[];
} box;

/* A value that is kept. Its strings and items are in the box, or are static. */
typedef struct cell {
    vtg_value value;
    box *box;
} cell;

/* Refuses a malformed value: an unknown type, a NULL with a size, or one past the limits. */
vtg_result value_check(heap *h, const vtg_value *v);
vtg_result cell_keep(heap *h, cell *out, const vtg_value *v);
/* A string of `size` zeroed bytes, to fill with derived data. */
void *cell_reserve(heap *h, cell *out, size_t size);
/* The same, but not zeroed: for a large block of which little may be used. */
void *cell_claim(heap *h, cell *out, size_t size);
void cell_release(heap *h, cell *c);

static inline void cell_retain(const cell *c) {
    if (c->box) c->box->references++;
}

static inline size_t value_items(const vtg_value *v) {
    return v->type == VTG_LIST ? v->size : v->type == VTG_MAP ? (size_t)v->size * 2 : 0;
}

/* The items of a value that was just kept or decoded, which nothing else shares yet. */
static inline vtg_value *value_own_items(const vtg_value *v) { return (vtg_value *)v->items; }

static inline float cell_number(const cell *c, size_t index) { return (float)c->value.items[index].number; }

/* Calls `visit` on every value in the tree that is not a list or map. */
void value_each(vtg_value *v, void (*visit)(vtg_value *leaf, void *context), void *context);
bool value_equal(const vtg_value *a, const vtg_value *b);
/* Goes on from `digest`. Equal values give the same. */
uint64_t value_digest(uint64_t digest, const vtg_value *v);
/* Whether it is a string that equals `text`. */
bool value_is(const vtg_value *v, const char *text);
/* A map's entry, or NULL. */
const vtg_value *value_entry(const vtg_value *map, const char *key);
/* A map's number, or `otherwise`. */
double value_number_at(const vtg_value *map, const char *key, double otherwise);

/* As Lua sees it: all is true but nil and false. It takes NULL for nil. */
static inline bool value_is_true(const vtg_value *v) {
    return v && v->type != VTG_NIL && (v->type != VTG_BOOL || v->boolean);
}

/* Whether it may refer to objects. */
static inline bool value_may_hold_ids(const vtg_value *v) {
    return v->type == VTG_OBJECT || v->type == VTG_LIST || v->type == VTG_MAP;
}

/* These accept the forms that users write, such as a list of three numbers, and do not check range. */
bool value_number(const vtg_value *v, double *out);
bool value_vec3(const vtg_value *v, vtg_vec3 *out);
bool value_quat(const vtg_value *v, vtg_quat *out);
bool value_transform(const vtg_value *v, vtg_transform *out);

/* Fails with "expected ..., got ...". */
vtg_result value_refuse(heap *h, const char *expected, const vtg_value *got);

#endif
