/* Turns a value into a field's stored form, or says what was expected. */
#include "object/names.h"
#include "object/store.h"

#include <float.h>
#include <stdio.h>

static bool in_range(const field *d, double x) {
    if (d->min == 0 && d->max == 0) return fabs(x) <= (d->flags & WIDE ? DBL_MAX : FLT_MAX);
    if (d->flags & WIDE || d->kind == VTG_KIND_INTEGER) return x >= d->min && x <= d->max;
    /* Compared as stored, so that what was read can always be written back. */
    return (float)x >= (float)d->min && (float)x <= (float)d->max;
}

static vtg_result refuse_range(heap *h, const field *d, const char *what, const vtg_value *v) {
    char expected[160];
    if (d->min == 0 && d->max == 0)
        snprintf(expected, sizeof expected, "%s that is finite", what);
    else
        snprintf(expected, sizeof expected, "%s from %.7g to %.10g%s%s", what, d->min, d->max,
                 d->unit ? " " : "", d->unit ? d->unit : "");
    return value_refuse(h, expected, v);
}

static vtg_result parse_number(heap *h, const field *d, const vtg_value *v, double *out) {
    return value_number(v, out) && in_range(d, *out) ? VTG_OK : refuse_range(h, d, "a number", v);
}

static vtg_result parse_integer(heap *h, const field *d, const vtg_value *v, int64_t *out) {
    double x;
    if (!value_number(v, &x) || !in_range(d, x) ||
        (v->type == VTG_NUMBER && (x != floor(x) || fabs(x) > 9e18)))
        return refuse_range(h, d, "a whole number", v);
    *out = v->type == VTG_INTEGER ? v->integer : (int64_t)x;
    return VTG_OK;
}

static vtg_result parse_choice(heap *h, const field *d, const vtg_value *v, int *out) {
    *out = v->type == VTG_STRING ? choice_index(d->choices, v->string, v->size) : -1;
    if (*out >= 0) return VTG_OK;
    char expected[200] = "one of", typed[64] = "";
    if (v->type == VTG_STRING && v->size && v->size < sizeof typed) memcpy(typed, v->string, v->size);
    guess g = guess_start(typed);
    for (size_t i = 0; d->choices[i]; i++) {
        size_t used = strlen(expected);
        if (i <= 6)
            snprintf(expected + used, sizeof expected - used, i < 6 ? " \"%s\"" : " ...", d->choices[i]);
        if (*typed) guess_offer(&g, d->choices[i]);
    }
    value_refuse(h, expected, v);
    return FAIL(h, VTG_ERROR_NAME, "%s%s", h->error, guess_hint(&g));
}

static vtg_result parse_vector(heap *h, const field *d, const vtg_value *v, vtg_vec3 *out) {
    double x;
    double y;
    if (d->flags & PER_AXIS && value_number(v, &x))
        *out = vtg_vec((float)x, (float)x, (float)x);
    else if (d->flags & TWO_AXES && v->type == VTG_LIST && v->size == 2 && value_number(&v->items[0], &x) &&
             value_number(&v->items[1], &y))
        *out = vtg_vec((float)x, (float)y, 0);
    else if (!value_vec3(v, out))
        return value_refuse(h,
                            d->flags & TWO_AXES   ? "a number or { x, y }"
                            : d->flags & PER_AXIS ? "a number or a vec3"
                                                  : "a vec3",
                            v);
    if (!vec3_in_range(*out)) return value_refuse(h, "a finite vec3 within 1e9", v);
    if (in_range(d, out->x) && in_range(d, out->y) && in_range(d, out->z)) return VTG_OK;
    return refuse_range(h, d, "numbers", v);
}

static vtg_result parse_transform(heap *h, const vtg_value *v, const char *expected, vtg_transform *out) {
    if (!value_transform(v, out)) return value_refuse(h, expected, v);
    return pose_normalize(out) ? VTG_OK
                               : value_refuse(h, "a finite position within 1e9 and a real rotation", v);
}

static vtg_result parse_object(store *s, unsigned roles, const vtg_value *v, vtg_id *out) {
    *out = 0;
    if (v->type == VTG_NIL) return VTG_OK;
    if (v->type != VTG_OBJECT) return value_refuse(&s->heap, role_noun(roles), v);
    if (v->id != GONE_ID && !store_expect(s, v->id, roles)) return s->heap.result;
    *out = v->id;
    return VTG_OK;
}

static vtg_result parse_link(store *s, const vtg_value *v, link *out) {
    *out = (link){.constant.rotation = IDENTITY};
    if (v->type == VTG_NIL || v->type == VTG_OBJECT) return parse_object(s, VTG_ROLE_PROVIDER, v, &out->id);
    out->constant_type = v->type == VTG_TRANSFORM ? VTG_TRANSFORM : VTG_VEC3;
    return parse_transform(&s->heap, v, "a provider", &out->constant);
}

/* Rewrites an item of a list in the one form that class code reads. */
static vtg_result parse_item(store *s, const field *d, vtg_value *item) {
    storage parsed;
    if (d->kind == VTG_KIND_OBJECTS) return parse_object(s, d->roles, item, &parsed.id);
    if (d->kind == VTG_KIND_NUMBERS) {
        TRY(parse_number(&s->heap, d, item, &parsed.wide));
        *item = vtg_number(parsed.wide);
    } else if (item->type == VTG_LIST && item->size == 2) { /* a point on the ground: x and z */
        vtg_value xyz[] = {item->items[0], vtg_number(0), item->items[1]};
        vtg_value point = vtg_list(xyz, 3);
        TRY(parse_vector(&s->heap, d, &point, &parsed.vec3));
        *item = vtg_vec3_value(parsed.vec3);
    } else {
        TRY(parse_vector(&s->heap, d, item, &parsed.vec3));
        *item = vtg_vec3_value(parsed.vec3);
    }
    return VTG_OK;
}

static vtg_result parse_list(store *s, const field *d, const vtg_value *v, cell *out) {
    uint32_t limit = d->most ? d->most : MAX_LIST;
    vtg_value fallback = v->type == VTG_NIL ? field_default(d) : *v;
    vtg_value pair[2];
    if (v->type == VTG_VEC3 && d->kind == VTG_KIND_NUMBERS && limit == 2) {
        pair[0] = vtg_number(v->vec3.x);
        pair[1] = vtg_number(v->vec3.y);
        fallback = vtg_list(pair, 2);
    }
    if (fallback.type == VTG_NIL) {
        *out = (cell){0};
        return VTG_OK;
    }
    if (fallback.type != VTG_LIST || fallback.size < d->fewest || fallback.size > limit) {
        char expected[64];
        snprintf(expected, sizeof expected, d->fewest == limit ? "a list of %u" : "a list of %u to %u items",
                 (unsigned)d->fewest, (unsigned)limit);
        return value_refuse(&s->heap, expected, v);
    }
    TRY(cell_keep(&s->heap, out, &fallback));
    for (size_t i = 0; i < fallback.size; i++) {
        vtg_value *item = &value_own_items(&out->value)[i];
        bool is_gone =
            item->type == VTG_NIL || (d->flags & WEAK && item->type == VTG_OBJECT && !store_get(s, item->id));
        if (is_gone && d->kind == VTG_KIND_OBJECTS) *item = vtg_object(GONE_ID);
        if (parse_item(s, d, item) == VTG_OK) continue;
        cell_release(&s->heap, out);
        return heap_explain(&s->heap, "item %u", (unsigned)i + 1);
    }
    return VTG_OK;
}

vtg_result field_parse(store *s, const field *d, const vtg_value *v, storage *out) {
    heap *h = &s->heap;
    double x = 0;
    switch (d->kind) {
    case VTG_KIND_BOOL:
        if (v->type != VTG_BOOL) return value_refuse(h, "true or false", v);
        out->boolean = v->boolean;
        return VTG_OK;
    case VTG_KIND_INTEGER: return parse_integer(h, d, v, &out->integer);
    case VTG_KIND_NUMBER:
        TRY(parse_number(h, d, v, &x));
        if (d->flags & WIDE)
            out->wide = x;
        else
            out->number = (float)x;
        return VTG_OK;
    case VTG_KIND_CHOICE: return parse_choice(h, d, v, &out->choice);
    case VTG_KIND_VECTOR:
    case VTG_KIND_POINT: return parse_vector(h, d, v, &out->vec3);
    case VTG_KIND_ROTATION:
        if (value_quat(v, &out->quat) && quat_normalize(&out->quat)) return VTG_OK;
        return value_refuse(h, "a finite quat that is not zero", v);
    case VTG_KIND_TRANSFORM: return parse_transform(h, v, "a transform", &out->transform);
    case VTG_KIND_PROVIDER: return parse_link(s, v, &out->link);
    case VTG_KIND_OBJECT: return parse_object(s, d->roles, v, &out->id);
    case VTG_KIND_FUNCTION: return parse_object(s, VTG_ROLE_FUNCTION, v, &out->id);
    case VTG_KIND_STRING:
        if (v->type != VTG_STRING && v->type != VTG_NIL) return value_refuse(h, "a string", v);
        return cell_keep(h, &out->cell, v);
    case VTG_KIND_DATA: return cell_keep(h, &out->cell, v);
    default: return parse_list(s, d, v, &out->cell);
    }
}

static vtg_result check_entry(store *s, const field *d, const vtg_value *item) {
    const field *keys = d->entries;
    bool is_good_list = item->type == VTG_LIST && (!item->size || d->flags & IN_ORDER);
    if (item->type != VTG_MAP && !is_good_list)
        return value_refuse(&s->heap, "a table with named fields", item);
    for (const field *key = keys; key->name; key++) {
        const vtg_value *value = d->flags & IN_ORDER ? entry_value(item, keys, (size_t)(key - keys))
                                                     : value_entry(item, key->name);
        if (!value && key->flags & REQUIRED)
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "it needs a %s", key->name);
        bool is_gone = value && value->type == VTG_OBJECT && !store_get(s, value->id);
        if (!value || is_gone || field_is_cell(key)) continue;
        if (field_parse(s, key, value, &(storage){0}) != VTG_OK)
            return heap_explain(&s->heap, "%s", key->name);
    }
    return VTG_OK;
}

vtg_result field_check_entries(store *s, const field *d, const vtg_value *list) {
    if (list->type != VTG_NIL && list->type != VTG_LIST) {
        value_refuse(&s->heap, "a list", list);
        return heap_explain(&s->heap, "%s", d->name);
    }
    for (size_t i = 0; i < value_items(list); i++)
        if (check_entry(s, d, &list->items[i]) != VTG_OK)
            return heap_explain(&s->heap, "%s: item %zu", d->name, i + 1);
    return VTG_OK;
}

static vtg_result parse_option(store *s, const char *what, const field *keys, const vtg_value *pair,
                               storage *out) {
    const field *d = keys;
    while (d->name && !value_is(pair, d->name)) d++;
    if (!d->name) {
        char typed[64] = "?";
        if (pair->type == VTG_STRING && pair->size)
            snprintf(typed, sizeof typed, "%.*s", (int)pair->size, pair->string);
        guess g = guess_start(typed);
        for (d = keys; d->name; d++) guess_offer(&g, d->name);
        return FAIL(&s->heap, VTG_ERROR_NAME, "%s: the field '%s' is unknown%s", what, typed, guess_hint(&g));
    }

    assert(!field_is_cell(d));
    vtg_value given = pair[1];
    if (given.type == VTG_NIL || (d->flags & CURVE && value_may_hold_ids(&given))) return VTG_OK;
    if (d->kind == VTG_KIND_BOOL) given = vtg_bool(value_is_true(&given));
    if (field_parse(s, d, &given, &out[d - keys]) == VTG_OK) return VTG_OK;
    return heap_explain(&s->heap, "%s.%s", what, d->name);
}

vtg_result field_parse_options(store *s, const char *what, const field *keys, const vtg_value *map,
                               storage *out) {
    for (const field *d = keys; d->name; d++) field_reset(d, &out[d - keys]);
    if (map->type == VTG_NIL || (map->type == VTG_LIST && !map->size)) return VTG_OK;
    if (map->type != VTG_MAP) {
        value_refuse(&s->heap, "a table with named fields", map);
        return heap_explain(&s->heap, "%s", what);
    }
    for (size_t i = 0; i < map->size; i++) TRY(parse_option(s, what, keys, &map->items[2 * i], out));
    return VTG_OK;
}
