/* Making and reading values and defaults through exported calls. */
#include "math/scalar.h"

#include <string.h>
#include <vantage/foreign.h>

const char *vtg_version(void) { return VTG_VERSION; }

/* Each of these structs begins with its size. */
static void fill_defaults(void *to, size_t size, const void *defaults, size_t known) {
    if (!to || size < sizeof size) return;
    memset(to, 0, size);
    memcpy(to, defaults, size < known ? size : known);
    memcpy(to, &size, sizeof size);
}

void vtg_options_init(vtg_options *options, size_t size) {
    vtg_options defaults = vtg_default_options();
    fill_defaults(options, size, &defaults, sizeof defaults);
}

void vtg_blend_init(vtg_blend *blend, size_t size) {
    vtg_blend defaults = vtg_default_blend();
    fill_defaults(blend, size, &defaults, sizeof defaults);
}

void vtg_class_init(vtg_class *definition, size_t size) {
    vtg_class defaults = vtg_default_class(NULL, 0);
    fill_defaults(definition, size, &defaults, sizeof defaults);
}

void vtg_personality_init(vtg_personality *personality, size_t size) {
    vtg_personality defaults = vtg_default_personality(NULL, NULL);
    fill_defaults(personality, size, &defaults, sizeof defaults);
}

void vtg_painter_init(vtg_painter *painter, size_t size) {
    vtg_painter defaults = vtg_default_painter(NULL);
    fill_defaults(painter, size, &defaults, sizeof defaults);
}

size_t vtg_value_sizeof(void) { return sizeof(vtg_value); }

static void put(vtg_value *to, vtg_value value) {
    if (to) *to = value;
}

void vtg_value_set_bool(vtg_value *value, bool flag) { put(value, vtg_bool(flag)); }

void vtg_value_set_integer(vtg_value *value, int64_t integer) { put(value, vtg_integer(integer)); }

void vtg_value_set_number(vtg_value *value, double number) { put(value, vtg_number(number)); }

void vtg_value_set_object(vtg_value *value, vtg_id id) { put(value, vtg_object(id)); }

void vtg_value_set_pointer(vtg_value *value, void *pointer) { put(value, vtg_pointer(pointer)); }

void vtg_value_set_floats(vtg_value *value, const float *floats, size_t count) {
    vtg_type type = count == 3 ? VTG_VEC3 : count == 4 ? VTG_QUAT : count == 7 ? VTG_TRANSFORM : VTG_NIL;
    vtg_value made = vtg_typed(floats ? type : VTG_NIL, 0);
    if (made.type != VTG_NIL) memcpy(&made.transform, floats, count * sizeof *floats);
    put(value, made);
}

void vtg_value_set_bytes(vtg_value *value, const char *bytes, size_t size) {
    put(value, bytes ? vtg_bytes(bytes, size) : vtg_nil());
}

void vtg_value_set_list(vtg_value *value, const vtg_value *items, size_t count) {
    put(value, vtg_list(items, count));
}

void vtg_value_set_map(vtg_value *value, const vtg_value *keys_and_values, size_t pairs) {
    put(value, vtg_map(keys_and_values, pairs));
}

vtg_type vtg_value_type(const vtg_value *value) { return value ? value->type : VTG_NIL; }

static bool is(const vtg_value *value, vtg_type type) { return value && value->type == type; }

size_t vtg_value_size(const vtg_value *value) {
    return is(value, VTG_STRING) || is(value, VTG_LIST) || is(value, VTG_MAP) ? value->size : 0;
}

bool vtg_value_bool(const vtg_value *value) { return is(value, VTG_BOOL) && value->boolean; }

int64_t vtg_value_integer(const vtg_value *value) { return is(value, VTG_INTEGER) ? value->integer : 0; }

double vtg_value_number(const vtg_value *value) {
    return is(value, VTG_NUMBER) ? value->number : (double)vtg_value_integer(value);
}

vtg_id vtg_value_object(const vtg_value *value) { return is(value, VTG_OBJECT) ? value->id : 0; }

void *vtg_value_pointer(const vtg_value *value) { return is(value, VTG_POINTER) ? value->pointer : NULL; }

const char *vtg_value_bytes(const vtg_value *value) { return is(value, VTG_STRING) ? value->string : NULL; }

const vtg_value *vtg_value_item(const vtg_value *value, size_t index) {
    size_t count = is(value, VTG_LIST) ? value->size : is(value, VTG_MAP) ? 2 * (size_t)value->size : 0;
    return index < count ? &value->items[index] : NULL;
}

/* `floats` may be NULL, to count them. */
static size_t copy_floats(const vtg_value *value, float *floats) {
    bool is_number = is(value, VTG_NUMBER) || is(value, VTG_INTEGER);
    size_t count = is(value, VTG_VEC3) ? 3 : is(value, VTG_QUAT) ? 4 : is(value, VTG_TRANSFORM) ? 7 : 0;
    if (floats && count) memcpy(floats, &value->transform, count * sizeof *floats);
    if (floats && is_number) *floats = (float)vtg_value_number(value);
    return count + is_number;
}

size_t vtg_value_floats(const vtg_value *value, float *floats, size_t room) {
    const vtg_value *items = is(value, VTG_LIST) ? value->items : value;
    size_t item_count = is(value, VTG_LIST) ? value->size : 1;
    size_t count = 0;
    for (size_t i = 0; i < item_count; i++) {
        size_t each = copy_floats(&items[i], NULL);
        if (!each) return 0;
        count += each;
    }
    for (size_t i = 0; floats && count <= room && i < item_count; i++)
        floats += copy_floats(&items[i], floats);
    return count;
}
