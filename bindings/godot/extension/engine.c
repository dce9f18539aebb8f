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

bool engine_is_editor(void) {
    string_name class_name = name_make("Engine"), method = name_make("is_editor_hint");
    GDExtensionObjectPtr singleton = godot.global_get_singleton(&class_name);
    variant self, answer;
    GDExtensionCallError error;
    GDExtensionBool is_editor = false;
    godot.get_variant_from_type_constructor(GDEXTENSION_VARIANT_TYPE_OBJECT)(&self, &singleton);
    godot.variant_call(&self, &method, NULL, 0, &answer, &error);
    godot.get_variant_to_type_constructor(GDEXTENSION_VARIANT_TYPE_BOOL)(&is_editor, &answer);
    name_free(&class_name);
    name_free(&method);
    return is_editor;
}

void engine_make_names(void) {
    godot.call = name_make("call");
    godot.size = name_make("size");
    godot.resize = name_make("resize");
    godot.keys = name_make("keys");
}

void engine_free_names(void) {
    name_free(&godot.call);
    name_free(&godot.size);
    name_free(&godot.resize);
    name_free(&godot.keys);
}
