/* The part of Godot's extension interface that is used, and Variants as plain values. */
#ifndef VANTAGE_GODOT_ENGINE_H
#define VANTAGE_GODOT_ENGINE_H

#include "calls.h"

#include <gdextension_interface.h>

/* Godot's own, as a single-precision 64-bit build lays them out. All zeros is null. */
typedef struct variant {
    uint64_t opaque[3];
} variant;

typedef struct string_name {
    void *opaque;
} string_name;

typedef struct callable {
    uint64_t opaque[2];
} callable;

#define ENGINE_FUNCTIONS(X)                                                                                  \
    X(VariantNewCopy, variant_new_copy)                                                                      \
    X(VariantDestroy, variant_destroy)                                                                       \
    X(VariantConstruct, variant_construct)                                                                   \
    X(VariantCall, variant_call)                                                                             \
    X(VariantBooleanize, variant_booleanize)                                                                 \
    X(ObjectGetInstanceFromId, object_get_instance_from_id)                                                  \
    X(VariantGetType, variant_get_type)                                                                      \
    X(VariantGetKeyed, variant_get_keyed)                                                                    \
    X(VariantSetKeyed, variant_set_keyed)                                                                    \
    X(VariantSetIndexed, variant_set_indexed)                                                                \
    X(VariantGetIndexed, variant_get_indexed)                                                                \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor)                                                   \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor)                                      \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor)                                          \
    X(StringNameNewWithLatin1Chars, string_name_new_with_latin1_chars)                                       \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2)                                    \
    X(StringToUtf8Chars, string_to_utf8_chars)                                                               \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index)                                        \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const)                             \
    X(CallableCustomCreate2, callable_custom_create2)                                                        \
    X(ClassdbConstructObject2, classdb_construct_object2)                                                    \
    X(ObjectSetInstance, object_set_instance)                                                                \
    X(GlobalGetSingleton, global_get_singleton)                                                              \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                                     \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                          \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                   \
    X(PrintScriptError, print_script_error)

/* The methods that are called by name. */
#define ENGINE_NAMES(X)                                                                                      \
    X(call)                                                                                                  \
    X(size)                                                                                                  \
    X(resize)                                                                                                \
    X(keys)                                                                                                  \
    X(is_inside_tree)                                                                                        \
    X(is_ancestor_of)                                                                                        \
    X(is_current)                                                                                            \
    X(is_physics_interpolated_and_enabled)                                                                   \
    X(get_global_transform)                                                                                  \
    X(get_global_transform_interpolated)                                                                     \
    X(set_global_transform)                                                                                  \
    X(get_keep_aspect_mode)                                                                                  \
    X(get_projection)                                                                                        \
    X(get_fov)                                                                                               \
    X(get_size)                                                                                              \
    X(get_near)                                                                                              \
    X(get_far)                                                                                               \
    X(get_h_offset)                                                                                          \
    X(get_v_offset)                                                                                          \
    X(set_perspective)                                                                                       \
    X(set_orthogonal)                                                                                        \
    X(set_frustum)                                                                                           \
    X(get_zoom)                                                                                              \
    X(set_zoom)                                                                                              \
    X(get_anchor_mode)                                                                                       \
    X(force_update_scroll)

typedef struct engine {
#define DECLARE(Type, name) GDExtensionInterface##Type name;
    ENGINE_FUNCTIONS(DECLARE)
#undef DECLARE
#define DECLARE(name) string_name name;
    ENGINE_NAMES(DECLARE)
#undef DECLARE
} engine;

extern engine godot;

/* False if this Godot lacks a function. */
bool engine_find(GDExtensionInterfaceGetProcAddress find);
void engine_make_names(void);
/* Sets metadata on the Engine singleton. A null value removes it. */
void engine_set_meta(const char *name, const variant *value);
void engine_free_names(void);
string_name name_make(const char *text);
void name_free(string_name *name);

/* Objects are Vector2i, which GDScript wraps. The value lives in the caller's scratch. A failure leaves its
 * message in vtg_last_error. */
bool variant_to_value(caller *c, const variant *from, vtg_value *to);
/* The result is for variant_destroy. */
variant variant_of(vtg_value value);
/* Of a Transform3D. Any scale is dropped. */
vtg_transform variant_to_pose(const variant *from);
/* `plain` is laid out as Godot's type is. */
variant variant_pack(GDExtensionVariantType type, void *plain);
void variant_unpack(GDExtensionVariantType type, const variant *v, void *plain);

#endif
