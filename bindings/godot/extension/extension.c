/* VantageCore, the one class that the library gives Godot. The add-on's GDScript is its only user. */
#include "stage.h"

#include <stdlib.h>

#define MAKER "_vantage_make_core"

typedef struct core {
    caller *caller; /* NULL unless it is open */
    stage stage;
    variant hook;
    bool has_failed;
} core;

static GDExtensionClassLibraryPtr library;
static string_name class_name, base_name;

static bool call_hook(void *user, const char *name, const vtg_value *arguments, vtg_value *result) {
    core *self = user;
    variant called = variant_of(vtg_string(name)), given = variant_of(*arguments), answer;
    GDExtensionCallError error;
    godot.variant_call(&self->hook, &godot.call, (GDExtensionConstVariantPtr[]){&called, &given}, 2, &answer,
                       &error);
    bool worked =
        error.error == GDEXTENSION_CALL_OK && self->caller && variant_to_value(self->caller, &answer, result);
    if (!worked) *result = vtg_nil();
    godot.variant_destroy(&called);
    godot.variant_destroy(&given);
    godot.variant_destroy(&answer);
    return worked;
}

/* open(hook: Callable) -> bool */
static variant open_core(core *self, const variant *const *a) {
    if (self->caller) return variant_of(vtg_bool(false));
    godot.variant_new_copy(&self->hook, a[0]);
    self->caller = caller_create(call_hook, self, vtg_default_options());
    self->stage.caller = self->caller;
    return variant_of(vtg_bool(self->caller != NULL));
}

/* close() -> bool, which is false inside a hook */
static variant close_core(core *self, const variant *const *a) {
    if (self->caller && vtg_world_busy(caller_world(self->caller))) return variant_of(vtg_bool(false));
    stage_free(&self->stage);
    if (self->caller) caller_destroy(self->caller);
    godot.variant_destroy(&self->hook);
    *self = (core){0};
    return variant_of(vtg_bool(true));
}

static variant run_named(core *self, const variant *const *a, bool is_order) {
    vtg_value name, arguments, result;
    caller *c = self->caller;
    if (!c) return (variant){0};
    bool worked = variant_to_value(c, a[0], &name) && variant_to_value(c, a[1], &arguments) &&
                  name.type == VTG_STRING &&
                  (is_order ? stage_order(&self->stage, name.string, &arguments, &result)
                            : caller_call(c, name.string, &arguments, &result)) == VTG_OK;
    variant answer = variant_of(worked ? result : vtg_nil());
    self->has_failed = !worked;
    caller_tidy(c);
    return answer;
}

/* invoke(name: String, arguments: Array) -> Variant, for the calls of calls.h */
static variant invoke(core *self, const variant *const *a) { return run_named(self, a, false); }

/* order(name: String, arguments: Array) -> Variant, for the orders of stage.h */
static variant give_order(core *self, const variant *const *a) { return run_named(self, a, true); }

static variant end_tick(core *self, const variant *const *a) {
    stage_end_tick(&self->stage);
    return (variant){0};
}

/* run_frame(seconds: float, tick_fraction: float) -> null or Array */
static variant run_frame(core *self, const variant *const *a) {
    double seconds = 0, fraction = 0;
    if (!self->caller) return (variant){0};
    variant_unpack(GDEXTENSION_VARIANT_TYPE_FLOAT, a[0], &seconds);
    variant_unpack(GDEXTENSION_VARIANT_TYPE_FLOAT, a[1], &fraction);
    variant news = variant_of(stage_run_frame(&self->stage, seconds, (float)fraction));
    caller_tidy(self->caller);
    return news;
}

/* failure() -> why the last call failed, or null */
static variant failure(core *self, const variant *const *a) {
    return variant_of(self->has_failed ? vtg_string(vtg_last_error(caller_world(self->caller))) : vtg_nil());
}

/* report(message: String, file: String, line: int). GDScript cannot give the debugger a place of its choice.
 */
static variant report(core *self, const variant *const *a) {
    vtg_value v[3] = {0};
    for (size_t i = 0; self->caller && i < 3; i++) variant_to_value(self->caller, a[i], &v[i]);
    if (v[0].type == VTG_STRING && v[1].type == VTG_STRING)
        godot.print_script_error(v[0].string, "Lua", v[1].string, (int32_t)vtg_value_integer(&v[2]), false);
    return (variant){0};
}

typedef struct method {
    const char *name;
    int argument_count;
    variant (*run)(core *self, const variant *const *a);
} method;

static method methods[] = {{"open", 1, open_core},   {"close", 0, close_core},  {"invoke", 2, invoke},
                           {"order", 2, give_order}, {"end_tick", 0, end_tick}, {"run_frame", 2, run_frame},
                           {"failure", 0, failure},  {"report", 3, report}};

static void run_method(void *data, GDExtensionClassInstancePtr self,
                       const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                       GDExtensionVariantPtr result, GDExtensionCallError *error) {
    const method *m = data;
    if (count == m->argument_count) {
        *(variant *)result = m->run(self, (const variant *const *)arguments);
        return;
    }
    error->error = count < m->argument_count ? GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS
                                             : GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS;
    error->expected = m->argument_count;
}

static void register_method(method *m) {
    enum { NIL_IS_VARIANT = 1 << 17 };

    string_name name = name_make(m->name), none = name_make("");
    void *no_hint = NULL; /* an empty String */
    GDExtensionPropertyInfo any = {
        .name = &none, .class_name = &none, .hint_string = &no_hint, .usage = NIL_IS_VARIANT};
    GDExtensionClassMethodInfo info = {.name = &name,
                                       .method_userdata = m,
                                       .call_func = run_method,
                                       .method_flags =
                                           GDEXTENSION_METHOD_FLAG_NORMAL | GDEXTENSION_METHOD_FLAG_VARARG,
                                       .has_return_value = true,
                                       .return_value_info = &any};
    godot.classdb_register_extension_class_method(library, &class_name, &info);
    name_free(&name);
    name_free(&none);
}

static GDExtensionObjectPtr create_core(void *user, GDExtensionBool notify) {
    core *self = calloc(1, sizeof *self);
    if (!self) return NULL;
    GDExtensionObjectPtr object = godot.classdb_construct_object2(&base_name);
    godot.object_set_instance(object, &class_name, self);
    return object;
}

static void free_core(void *user, GDExtensionClassInstancePtr self) {
    close_core(self, NULL);
    free(self);
}

static void run_maker(void *user, const GDExtensionConstVariantPtr *arguments, GDExtensionInt count,
                      GDExtensionVariantPtr result, GDExtensionCallError *error) {
    GDExtensionObjectPtr object = create_core(NULL, false);
    *(variant *)result = variant_pack(GDEXTENSION_VARIANT_TYPE_OBJECT, &object);
    *error = (GDExtensionCallError){.error = GDEXTENSION_CALL_OK};
}

/* ClassDB does not make a class that is not exposed, so bridge.gd is left a Callable that does. */
static void offer_maker(void) {
    callable made;
    godot.callable_custom_create2(
        &made, &(GDExtensionCallableCustomInfo2){.token = library, .call_func = run_maker});
    variant maker = variant_pack(GDEXTENSION_VARIANT_TYPE_CALLABLE, &made);
    engine_set_meta(MAKER, &maker);
    godot.variant_destroy(&maker);
    godot.variant_get_ptr_destructor(GDEXTENSION_VARIANT_TYPE_CALLABLE)(&made);
}

/* The class must not be exposed. An editor that quits while it loads its help, as after a first --import,
 * goes on to write the help of each exposed class of an extension into tables that it has freed (Godot 4.6).
 */
static void initialize(void *user, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    engine_make_names();
    class_name = name_make("VantageCore");
    base_name = name_make("RefCounted");
    GDExtensionClassCreationInfo5 info = {
        .is_exposed = false, .create_instance_func = create_core, .free_instance_func = free_core};
    godot.classdb_register_extension_class5(library, &class_name, &base_name, &info);
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++) register_method(&methods[i]);
    offer_maker();
}

static void deinitialize(void *user, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    engine_set_meta(MAKER, &(variant){0});
    godot.classdb_unregister_extension_class(library, &class_name);
    name_free(&class_name);
    name_free(&base_name);
    engine_free_names();
}

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
    GDExtensionBool vantage_godot_open(GDExtensionInterfaceGetProcAddress find,
                                       GDExtensionClassLibraryPtr own, GDExtensionInitialization *setup) {
    library = own;
    *setup = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL, initialize, deinitialize};
    return engine_find(find);
}
