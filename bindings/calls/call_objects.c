/* Objects of any class, and targets. */
#include "caller.h"

static vtg_result get(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_get(c->world, a[0].id, a[1].string, out);
}

static vtg_result get_many(caller *c, const vtg_value *a, vtg_value *out) {
    collection all = {0};
    for (size_t i = 0; i < a[1].size; i++) {
        vtg_value name = a[1].items[i], value;
        TRY(expect(c, "a property's name", 's', &name));
        TRY(vtg_get(c->world, a[0].id, name.string, &value));
        TRY(collect(c, &all, value));
    }
    *out = vtg_list(all.items, all.count);
    return VTG_OK;
}

static vtg_result set(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_set(c->world, a[0].id, a[1].string, a[2]);
}

static vtg_result has(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_bool(vtg_has_key(c->world, a[0].id, vtg_key_of(c->world, a[1].string)));
    return VTG_OK;
}

static vtg_result create(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_setting settings[MAX_SETTINGS];
    TRY(take_settings(c, a[1], settings));
    vtg_author previous = become_author(c);
    return give_made(c, vtg_create(c->world, a[0].string, settings, a[1].size), previous, out);
}

static vtg_result exists(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_bool(vtg_exists(c->world, a[0].id));
    return VTG_OK;
}

static vtg_result class_of(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_string(vtg_class_of(c->world, a[0].id));
    return VTG_OK;
}

static vtg_result find(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_object(vtg_find(c->world, a[0].string));
    return VTG_OK;
}

static vtg_result objects(caller *c, const vtg_value *a, vtg_value *out) {
    collection all = {0};
    for (vtg_id id = vtg_next_object(c->world, 0); id; id = vtg_next_object(c->world, id))
        TRY(collect(c, &all, vtg_object(id)));
    *out = vtg_list(all.items, all.count);
    return VTG_OK;
}

static vtg_result hold(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_exists(c->world, a[0].id) ? vtg_hold(c->world, a[0].id) : VTG_OK;
}

static vtg_result release(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_release(c->world, a[0].id);
    return VTG_OK;
}

static vtg_result run_function(void *user, vtg_id id, vtg_value argument, vtg_value *result) {
    return ask_host(user, "function", LIST(vtg_object(id), argument), result);
}

static vtg_result function(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_author previous = become_author(c);
    return give_made(c, vtg_function(c->world, run_function, c), previous, out);
}

static vtg_result view(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_object(vtg_default_view(c->world));
    return VTG_OK;
}

static vtg_result target(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_object(vtg_target(c->world, a[0].string));
    return is_nil(*out) ? VTG_ERROR_NAME : VTG_OK;
}

static vtg_result place(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_target_set(c->world, a[0].id, a[1].transform);
}

const call object_calls[] = {
    {"get", "os", get},          {"get_many", "ol", get_many}, {"set", "osx", set},
    {"has", "os", has},          {"create", "sM", create},     {"exists", "o", exists},
    {"class_of", "o", class_of}, {"find", "s", find},          {"objects", "", objects},
    {"hold", "o", hold},         {"release", "o", release},    {"function", "", function},
    {"view", "", view},          {"target", "s", target},      {"place", "ot", place},
    {NULL, NULL, NULL},
};
