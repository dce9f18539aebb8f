/* The public calls on properties that take plain numbers and strings. */
#include "world/create.h"

#include <vantage/foreign.h>

enum { MAX_FLOATS = 1 << 20 };

#define TYPE(name) (1u << VTG_##name)

static vtg_result get_as(vtg_world *world, vtg_id id, const char *name, const void *result, unsigned types,
                         const char *expected, vtg_value *value) {
    TRY(vtg_get(world, id, name, value));
    if (!result) return REFUSE(world, "%.64s: the pointer for the result is NULL", name);
    if (types & 1u << value->type) return VTG_OK;
    value_refuse(HEAP(world), expected, value);
    return heap_explain(HEAP(world), "reading '%.64s'", name);
}

vtg_result vtg_set_number(vtg_world *world, vtg_id id, const char *name, double number) {
    return vtg_set(world, id, name, vtg_number(number));
}

vtg_result vtg_get_number(vtg_world *world, vtg_id id, const char *name, double *number) {
    vtg_value value;
    TRY(get_as(world, id, name, number, TYPE(NUMBER) | TYPE(INTEGER), "a number", &value));
    *number = vtg_value_number(&value);
    return VTG_OK;
}

vtg_result vtg_set_bool(vtg_world *world, vtg_id id, const char *name, bool flag) {
    return vtg_set(world, id, name, vtg_bool(flag));
}

vtg_result vtg_get_bool(vtg_world *world, vtg_id id, const char *name, bool *flag) {
    vtg_value value;
    TRY(get_as(world, id, name, flag, TYPE(BOOL), "a boolean", &value));
    *flag = vtg_value_bool(&value);
    return VTG_OK;
}

vtg_result vtg_set_string(vtg_world *world, vtg_id id, const char *name, const char *text) {
    return vtg_set(world, id, name, vtg_string(text));
}

vtg_result vtg_get_string(vtg_world *world, vtg_id id, const char *name, const char **text) {
    vtg_value value;
    TRY(get_as(world, id, name, text, TYPE(STRING) | TYPE(NIL), "a string", &value));
    *text = vtg_value_bytes(&value);
    return VTG_OK;
}

vtg_result vtg_set_object(vtg_world *world, vtg_id id, const char *name, vtg_id other) {
    return vtg_set(world, id, name, vtg_object(other));
}

vtg_result vtg_get_object(vtg_world *world, vtg_id id, const char *name, vtg_id *other) {
    vtg_value value;
    TRY(get_as(world, id, name, other, TYPE(OBJECT) | TYPE(NIL), "an object", &value));
    *other = vtg_value_object(&value);
    return VTG_OK;
}

static vtg_result set_list(vtg_world *world, vtg_id id, const char *name, const float *floats, size_t count,
                           size_t each) {
    if (count % each) return REFUSE(world, "%.64s: expected floats in threes, got %zu", name, count);
    size_t bytes = (count / each + 1) * sizeof(vtg_value);
    vtg_value *items = vtg_allocate(world, NULL, 0, bytes);
    if (!items) return vtg_fail(world, VTG_ERROR_MEMORY, "out of memory");
    for (size_t i = 0; i < count / each; i++) {
        items[i] = vtg_number(floats[i * each]);
        if (each > 1) vtg_value_set_floats(&items[i], &floats[i * each], each);
    }
    vtg_result result = vtg_set(world, id, name, vtg_list(items, count / each));
    vtg_allocate(world, items, bytes, 0);
    return result;
}

vtg_result vtg_set_floats(vtg_world *world, vtg_id id, const char *name, const float *floats, size_t count) {
    const object *o = world_write(world, id, 0);
    const field *d = o && name ? class_field(o->class, name) : NULL;
    if (!d) return vtg_set(world, id, name, vtg_nil()); /* which says what is wrong */
    if ((count && !floats) || count > MAX_FLOATS)
        return REFUSE(world, "%s: expected up to %d floats", name, MAX_FLOATS);
    vtg_value value;
    vtg_value_set_floats(&value, floats, count);
    if (d->kind == VTG_KIND_POINTS) return set_list(world, id, name, floats, count, 3);
    if (d->kind == VTG_KIND_NUMBERS || value.type == VTG_NIL)
        return set_list(world, id, name, floats, count, 1);
    return vtg_set(world, id, name, value);
}

vtg_result vtg_get_floats(vtg_world *world, vtg_id id, const char *name, float *floats, size_t count) {
    vtg_value value;
    TRY(get_as(world, id, name, floats, TYPE(VEC3) | TYPE(QUAT) | TYPE(TRANSFORM) | TYPE(LIST) | TYPE(NUMBER),
               "floats", &value));
    size_t has = vtg_value_floats(&value, NULL, 0);
    if (has != count) return REFUSE(world, "%.64s has %zu floats, not %zu", name, has, count);
    vtg_value_floats(&value, floats, count);
    return VTG_OK;
}
