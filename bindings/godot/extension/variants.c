/* Between Godot's Variants and the library's values. */
#include "engine.h"

#include <string.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

enum { MAX_DEPTH = 32 };

typedef struct transform3d {
    vtg_vec3 rows[3], origin;
} transform3d;

/* Room for a String or a PackedByteArray. */
typedef struct held {
    void *opaque[2];
} held;

variant variant_pack(GDExtensionVariantType type, void *plain) {
    variant v;
    godot.get_variant_from_type_constructor(type)(&v, plain);
    return v;
}

void variant_unpack(GDExtensionVariantType type, const variant *v, void *plain) {
    godot.get_variant_to_type_constructor(type)(plain, (variant *)v);
}

static variant empty(GDExtensionVariantType type) {
    variant v;
    GDExtensionCallError error;
    godot.variant_construct(type, &v, NULL, 0, &error);
    return v;
}

/* `argument` may be NULL. */
static variant call_method(const variant *self, const string_name *method, const variant *argument) {
    variant result;
    GDExtensionCallError error;
    GDExtensionConstVariantPtr arguments[] = {argument};
    godot.variant_call((variant *)self, method, arguments, argument ? 1 : 0, &result, &error);
    return result;
}

static size_t size_of(const variant *collection) {
    variant answer = call_method(collection, &godot.size, NULL);
    int64_t size = 0;
    variant_unpack(TYPE(INT), &answer, &size);
    return (size_t)size;
}

static bool fail(caller *c, const char *message) {
    vtg_fail(caller_world(c), VTG_ERROR_ARGUMENT, message);
    return false;
}

static bool read_text(caller *c, const variant *from, vtg_value *to) {
    held text;
    variant_unpack(TYPE(STRING), from, &text);
    GDExtensionInt size = godot.string_to_utf8_chars(&text, NULL, 0);
    char *bytes = caller_scratch(c, (size_t)size + 1);
    if (bytes) {
        godot.string_to_utf8_chars(&text, bytes, size);
        bytes[size] = '\0';
    }
    godot.variant_get_ptr_destructor(TYPE(STRING))(&text);
    *to = vtg_bytes(bytes, (size_t)size);
    return bytes || fail(c, "out of memory");
}

static bool read_bytes(caller *c, const variant *from, vtg_value *to) {
    held array;
    size_t size = size_of(from);
    char *bytes = caller_scratch(c, size + 1);
    if (!bytes) return fail(c, "out of memory");
    variant_unpack(TYPE(PACKED_BYTE_ARRAY), from, &array);
    if (size) memcpy(bytes, godot.packed_byte_array_operator_index_const(&array, 0), size);
    bytes[size] = '\0';
    godot.variant_get_ptr_destructor(TYPE(PACKED_BYTE_ARRAY))(&array);
    *to = vtg_bytes(bytes, size);
    return true;
}

vtg_transform variant_to_pose(const variant *from) {
    transform3d t;
    variant_unpack(TYPE(TRANSFORM3D), from, &t);
    vtg_vec3 up = vtg_normalize(vtg_vec(t.rows[0].y, t.rows[1].y, t.rows[2].y));
    vtg_vec3 ahead = vtg_normalize(vtg_vec(-t.rows[0].z, -t.rows[1].z, -t.rows[2].z));
    return (vtg_transform){t.origin, vtg_look_at(vtg_vec(0, 0, 0), ahead, up).rotation};
}

static bool read_any(caller *c, const variant *from, vtg_value *to, int depth);

static bool read_collection(caller *c, const variant *from, vtg_value *to, int depth) {
    bool is_map = godot.variant_get_type(from) == TYPE(DICTIONARY);
    size_t size = size_of(from), stride = is_map ? 2 : 1;
    vtg_value *items = caller_scratch(c, size * stride * sizeof *items);
    if (!items) return fail(c, "out of memory");
    *to = is_map ? vtg_map(items, size) : vtg_list(items, size);

    variant keys = is_map ? call_method(from, &godot.keys, NULL) : (variant){0};
    bool fits = true;
    for (size_t i = 0; fits && i < size; i++) {
        variant item, value = {0};
        GDExtensionBool is_valid, is_outside;
        godot.variant_get_indexed(is_map ? &keys : from, (GDExtensionInt)i, &item, &is_valid, &is_outside);
        if (is_map) godot.variant_get_keyed(from, &item, &value, &is_valid);
        fits = read_any(c, &item, &items[i * stride], depth + 1);
        if (fits && is_map) fits = read_any(c, &value, &items[i * stride + 1], depth + 1);
        godot.variant_destroy(&item);
        godot.variant_destroy(&value);
    }
    godot.variant_destroy(&keys);
    return fits;
}

static bool read_plain(const variant *from, vtg_type type, vtg_value *to) {
    *to = (vtg_value){.type = type};
    variant_unpack(godot.variant_get_type(from), from,
                   &to->transform); /* each of these is laid out as ours is */
    return true;
}

static bool read_any(caller *c, const variant *from, vtg_value *to, int depth) {
    if (depth > MAX_DEPTH) return fail(c, "a value is nested more than 32 deep, or holds itself");
    switch (godot.variant_get_type(from)) {
    case TYPE(NIL): *to = vtg_nil(); return true;
    case TYPE(BOOL): return read_plain(from, VTG_BOOL, to);
    case TYPE(INT): return read_plain(from, VTG_INTEGER, to);
    case TYPE(FLOAT): return read_plain(from, VTG_NUMBER, to);
    case TYPE(VECTOR3): return read_plain(from, VTG_VEC3, to);
    case TYPE(QUATERNION): return read_plain(from, VTG_QUAT, to);
    case TYPE(VECTOR2I): return read_plain(from, VTG_OBJECT, to);
    case TYPE(TRANSFORM3D): *to = vtg_transform_value(variant_to_pose(from)); return true;
    case TYPE(STRING):
    case TYPE(STRING_NAME): return read_text(c, from, to);
    case TYPE(PACKED_BYTE_ARRAY): return read_bytes(c, from, to);
    case TYPE(ARRAY):
    case TYPE(DICTIONARY): return read_collection(c, from, to, depth);
    default: return fail(c, "Vantage cannot take a value of this type");
    }
}

bool variant_to_value(caller *c, const variant *from, vtg_value *to) { return read_any(c, from, to, 0); }

static variant text_of(vtg_value value) {
    held text;
    godot.string_new_with_utf8_chars_and_len2(&text, value.string, value.size);
    variant v = variant_pack(TYPE(STRING), &text);
    godot.variant_get_ptr_destructor(TYPE(STRING))(&text);
    return v;
}

static variant bytes_of(vtg_value value) {
    held array;
    variant blank = empty(TYPE(PACKED_BYTE_ARRAY)), size = variant_of(vtg_integer(value.size));
    call_method(&blank, &godot.resize, &size);
    variant_unpack(TYPE(PACKED_BYTE_ARRAY), &blank, &array);
    godot.variant_destroy(&blank);
    memcpy(godot.packed_byte_array_operator_index(&array, 0), value.pointer, value.size);
    variant v = variant_pack(TYPE(PACKED_BYTE_ARRAY), &array);
    godot.variant_get_ptr_destructor(TYPE(PACKED_BYTE_ARRAY))(&array);
    return v;
}

static variant transform_of(vtg_transform pose) {
    /* The rows of a rotation are the columns of its inverse. */
    vtg_quat inverse = vtg_conjugate(pose.rotation);
    transform3d t = {{vtg_rotate(inverse, vtg_vec(1, 0, 0)), vtg_rotate(inverse, vtg_vec(0, 1, 0)),
                      vtg_rotate(inverse, vtg_vec(0, 0, 1))},
                     pose.position};
    return variant_pack(TYPE(TRANSFORM3D), &t);
}

static variant array_of(vtg_value list) {
    variant array = empty(TYPE(ARRAY)), size = variant_of(vtg_integer(list.size));
    if (list.size) call_method(&array, &godot.resize, &size);
    for (size_t i = 0; i < list.size; i++) {
        variant item = variant_of(list.items[i]);
        GDExtensionBool is_valid, is_outside;
        godot.variant_set_indexed(&array, (GDExtensionInt)i, &item, &is_valid, &is_outside);
        godot.variant_destroy(&item);
    }
    return array;
}

static variant dictionary_of(vtg_value map) {
    variant dictionary = empty(TYPE(DICTIONARY));
    for (size_t i = 0; i < map.size; i++) {
        variant key = variant_of(map.items[2 * i]), value = variant_of(map.items[2 * i + 1]);
        GDExtensionBool is_valid;
        godot.variant_set_keyed(&dictionary, &key, &value, &is_valid);
        godot.variant_destroy(&key);
        godot.variant_destroy(&value);
    }
    return dictionary;
}

variant variant_of(vtg_value value) {
    switch (value.type) {
    case VTG_BOOL: return variant_pack(TYPE(BOOL), &value.boolean);
    case VTG_INTEGER: return variant_pack(TYPE(INT), &value.integer);
    case VTG_NUMBER: return variant_pack(TYPE(FLOAT), &value.number);
    case VTG_VEC3: return variant_pack(TYPE(VECTOR3), &value.vec3);
    case VTG_QUAT: return variant_pack(TYPE(QUATERNION), &value.quat);
    case VTG_OBJECT: return variant_pack(TYPE(VECTOR2I), &value.id);
    case VTG_TRANSFORM: return transform_of(value.transform);
    case VTG_STRING: return text_of(value);
    case VTG_LIST: return array_of(value);
    case VTG_MAP: return dictionary_of(value);
    case VTG_POINTER: return value.size ? bytes_of(value) : variant_of(vtg_integer((intptr_t)value.pointer));
    default: return (variant){0};
    }
}
