#include "object/value.h"

#include "object/names.h"

#include <stdio.h>

static size_t padded(size_t string_size) { return (string_size + 8) & ~(size_t)7; }

static vtg_result measure(heap *h, const vtg_value *v, int depth, size_t *bytes) {
    if ((unsigned)v->type > VTG_POINTER)
        return FAIL(h, VTG_ERROR_ARGUMENT, "unknown value type %d", (int)v->type);
    if (v->type != VTG_STRING && v->type != VTG_LIST && v->type != VTG_MAP) return VTG_OK;
    if (v->size && !v->items) return FAIL(h, VTG_ERROR_ARGUMENT, "a string or list is NULL");
    if (depth >= MAX_VALUE_DEPTH)
        return FAIL(h, VTG_ERROR_LIMIT, "a value is nested more than %d deep", MAX_VALUE_DEPTH);
    if (v->size <= MAX_VALUE_BYTES / (v->type == VTG_STRING ? 1 : sizeof *v))
        *bytes += v->type == VTG_STRING ? padded(v->size) : value_items(v) * sizeof *v;
    else
        *bytes = SIZE_MAX;
    if (*bytes > MAX_VALUE_BYTES)
        return FAIL(h, VTG_ERROR_LIMIT, "a value is larger than %d MB", (int)(MAX_VALUE_BYTES >> 20));
    for (size_t i = 0; i < value_items(v); i++) TRY(measure(h, &v->items[i], depth + 1, bytes));
    return VTG_OK;
}

vtg_result value_check(heap *h, const vtg_value *v) { return measure(h, v, 0, &(size_t){0}); }

/* Moves what v points at into zeroed space. */
static void copy_contents(vtg_value *v, char **space) {
    size_t count = value_items(v);
    if (v->type == VTG_STRING) {
        if (v->size) memcpy(*space, v->string, v->size);
        v->string = *space;
        *space += padded(v->size);
    } else if (count) {
        vtg_value *items = memcpy(*space, v->items, count * sizeof *v);
        v->items = items;
        *space += count * sizeof *v;
        for (size_t i = 0; i < count; i++) copy_contents(&items[i], space);
    }
}

static box *box_new(heap *h, size_t size, bool zeroed) {
    box *b = zeroed ? heap_buy(h, sizeof *b + size) : heap_buy_unzeroed(h, sizeof *b + size);
    if (b) *b = (box){1, h->payer, sizeof *b + size};
    return b;
}

vtg_result cell_keep(heap *h, cell *out, const vtg_value *v) {
    size_t bytes = 0;
    TRY(measure(h, v, 0, &bytes));
    cell kept = {*v, NULL};
    if (bytes) {
        kept.box = box_new(h, bytes, true);
        if (!kept.box) return VTG_ERROR_MEMORY;
        copy_contents(&kept.value, &(char *){(char *)kept.box->bytes});
    }
    *out = kept;
    return VTG_OK;
}

static void *reserve(heap *h, cell *out, size_t size, bool zeroed) {
    box *b = box_new(h, padded(size), zeroed);
    if (!b) return NULL;
    *out = (cell){vtg_bytes((const char *)b->bytes, size), b};
    return b->bytes;
}

void *cell_reserve(heap *h, cell *out, size_t size) { return reserve(h, out, size, true); }

void *cell_claim(heap *h, cell *out, size_t size) { return reserve(h, out, size, false); }

void cell_release(heap *h, cell *c) {
    assert(!c->box || c->box->references > 0);
    if (c->box && --c->box->references == 0) heap_refund(h, c->box->payer, c->box, c->box->size);
    *c = (cell){0};
}

void value_each(vtg_value *v, void (*visit)(vtg_value *leaf, void *context), void *context) {
    if (v->type != VTG_LIST && v->type != VTG_MAP) visit(v, context);
    for (size_t i = 0; i < value_items(v); i++) value_each(&value_own_items(v)[i], visit, context);
}

static bool same_bytes(const void *a, const void *b, size_t size) { return !size || !memcmp(a, b, size); }

bool value_equal(const vtg_value *a, const vtg_value *b) {
    if (a->type != b->type) {
        double x, y;
        return value_number(a, &x) && value_number(b, &y) && x == y;
    }
    switch (a->type) {
    case VTG_NIL: return true;
    case VTG_BOOL: return a->boolean == b->boolean;
    case VTG_POINTER: return a->pointer == b->pointer;
    case VTG_STRING: return a->size == b->size && same_bytes(a->string, b->string, a->size);
    case VTG_VEC3: return same_bytes(&a->vec3, &b->vec3, sizeof a->vec3);
    case VTG_QUAT: return same_bytes(&a->quat, &b->quat, sizeof a->quat);
    case VTG_TRANSFORM: return same_bytes(&a->transform, &b->transform, sizeof a->transform);
    case VTG_LIST:
    case VTG_MAP:
        if (a->size != b->size) return false;
        for (size_t i = 0; i < value_items(a); i++)
            if (!value_equal(&a->items[i], &b->items[i])) return false;
        return true;
    default: return a->integer == b->integer; /* the bits of a number or an id too */
    }
}

/* The bytes of a value's union that it uses, unless it points at more. */
static size_t payload_size(const vtg_value *v) {
    switch (v->type) {
    case VTG_TRANSFORM: return sizeof v->transform;
    case VTG_QUAT: return sizeof v->quat;
    case VTG_VEC3: return sizeof v->vec3;
    case VTG_BOOL: return sizeof v->boolean;
    case VTG_NUMBER:
    case VTG_INTEGER:
    case VTG_OBJECT: return sizeof v->id;
    default: return 0;
    }
}

uint64_t value_digest(uint64_t digest, const vtg_value *v) {
    digest = hash_bytes(digest, &v->type, sizeof v->type);
    if (v->type == VTG_STRING) return hash_bytes(digest, v->string, v->size);
    for (size_t i = 0; i < value_items(v); i++) digest = value_digest(digest, &v->items[i]);
    return hash_bytes(digest + value_items(v), &v->transform, payload_size(v));
}

bool value_is(const vtg_value *v, const char *text) {
    return v->type == VTG_STRING && v->size == strlen(text) && same_bytes(v->string, text, v->size);
}

const vtg_value *value_entry(const vtg_value *map, const char *key) {
    for (size_t i = 0; map->type == VTG_MAP && i < map->size; i++)
        if (value_is(&map->items[2 * i], key)) return &map->items[2 * i + 1];
    return NULL;
}

double value_number_at(const vtg_value *map, const char *key, double otherwise) {
    const vtg_value *entry = value_entry(map, key);
    double number;
    return entry && value_number(entry, &number) ? number : otherwise;
}

bool value_number(const vtg_value *v, double *out) {
    if (v->type != VTG_NUMBER && v->type != VTG_INTEGER) return false;
    *out = v->type == VTG_NUMBER ? v->number : (double)v->integer;
    return true;
}

/* {1, 2, 3} or {x = 1, y = 2, z = 3} */
static bool components(const vtg_value *v, size_t count, float *out) {
    static const char *const names[] = {"x", "y", "z", "w"};
    if ((v->type != VTG_LIST && v->type != VTG_MAP) || v->size != count) return false;
    for (size_t i = 0; i < count; i++) {
        const vtg_value *item = v->type == VTG_LIST ? &v->items[i] : value_entry(v, names[i]);
        double x;
        if (!item || !value_number(item, &x)) return false;
        out[i] = (float)x;
    }
    return true;
}

bool value_vec3(const vtg_value *v, vtg_vec3 *out) {
    float c[3];
    if (v->type == VTG_VEC3)
        *out = v->vec3;
    else if (components(v, 3, c))
        *out = vtg_vec(c[0], c[1], c[2]);
    else
        return false;
    return true;
}

bool value_quat(const vtg_value *v, vtg_quat *out) {
    float c[4];
    if (v->type == VTG_QUAT)
        *out = v->quat;
    else if (components(v, 4, c))
        *out = (vtg_quat){c[0], c[1], c[2], c[3]};
    else
        return false;
    return true;
}

bool value_transform(const vtg_value *v, vtg_transform *out) {
    if (v->type == VTG_TRANSFORM) {
        *out = v->transform;
        return true;
    }
    out->rotation = IDENTITY;
    return value_vec3(v, &out->position);
}

vtg_result value_refuse(heap *h, const char *expected, const vtg_value *got) {
    static const char *const names[] = {"nil",       "a boolean", "an integer", "a number",
                                        "a string",  "a vec3",    "a quat",     "a transform",
                                        "an object", "a list",    "a table",    "a pointer"};
    char text[128];
    double x;
    vtg_vec3 v;
    if (value_number(got, &x))
        snprintf(text, sizeof text, isnan(x) ? "NaN" : "%.9g", x);
    else if (got->type == VTG_STRING)
        snprintf(text, sizeof text, "the string \"%.*s\"", got->size < 40 ? (int)got->size : 40,
                 got->size ? got->string : "");
    else if (value_vec3(got, &v))
        snprintf(text, sizeof text, "(%g, %g, %g)", (double)v.x, (double)v.y, (double)v.z);
    else if (got->type == VTG_LIST)
        snprintf(text, sizeof text, "a list of %u", (unsigned)got->size);
    else
        snprintf(text, sizeof text, "%s", names[got->type]);
    return FAIL(h, VTG_ERROR_ARGUMENT, "expected %s, got %s", expected, text);
}
