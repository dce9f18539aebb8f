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

#define ENGINE_FUNCTIONS(X)                                                                                  \
    X(VariantNewCopy, variant_new_copy)                                                                      \
    X(VariantDestroy, variant_destroy)                                                                       \
    X(VariantConstruct, variant_construct)                                                                   \
    X(VariantCall, variant_call)                                                                             \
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
    X(ClassdbConstructObject2, classdb_construct_object2)                                                    \
    X(ObjectSetInstance, object_set_instance)                                                                \
    X(GlobalGetSingleton, global_get_singleton)                                                              \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5)                                     \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method)                          \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class)                                   \
    X(PrintScriptError, print_script_error)

typedef struct engine {
#define DECLARE(Type, name) GDExtensionInterface##Type name;
    ENGINE_FUNCTIONS(DECLARE)
#undef DECLARE
    string_name call, size, resize, keys;
} engine;

extern engine godot;

/* False if this Godot lacks a function. */
bool engine_find(GDExtensionInterfaceGetProcAddress find);
void engine_make_names(void);
bool engine_is_editor(void);
void engine_free_names(void);
string_name name_make(const char *text);
void name_free(string_name *name);

/* Objects are Vector2i, which GDScript wraps. The value lives in the caller's scratch. A failure leaves its
 * message in vtg_last_error. */
bool variant_to_value(caller *c, const variant *from, vtg_value *to);
/* The result is for variant_destroy. */
variant variant_of(vtg_value value);

#endif
