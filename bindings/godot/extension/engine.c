#include "engine.h"

engine godot;

bool engine_find(GDExtensionInterfaceGetProcAddress find) {
    bool has_all = true;
#define FIND(Type, name)                                                                                     \
    godot.name = (GDExtensionInterface##Type)(void (*)(void))find(#name);                                    \
    has_all = has_all && godot.name;
    ENGINE_FUNCTIONS(FIND)
#undef FIND
    return has_all;
}

string_name name_make(const char *text) {
    string_name name;
    godot.string_name_new_with_latin1_chars(&name, text, false);
    return name;
}

void name_free(string_name *name) {
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_STRING_NAME)(name);
}

void engine_set_meta(const char *name, const variant *value) {
    string_name class_name = name_make("Engine"), method = name_make("set_meta");
    GDExtensionObjectPtr singleton = godot.global_get_singleton(&class_name);
    variant self = variant_pack(GDEXTENSION_VARIANT_TYPE_OBJECT, &singleton);
    variant key = variant_of(vtg_string(name)), nothing;
    GDExtensionCallError error;
    godot.variant_call(&self, &method, (GDExtensionConstVariantPtr[]){&key, value}, 2, &nothing, &error);
    godot.variant_destroy(&key);
    name_free(&class_name);
    name_free(&method);
}

void engine_make_names(void) {
#define MAKE(name) godot.name = name_make(#name);
    ENGINE_NAMES(MAKE)
#undef MAKE
}

void engine_free_names(void) {
#define FREE(name) name_free(&godot.name);
    ENGINE_NAMES(FREE)
#undef FREE
}
