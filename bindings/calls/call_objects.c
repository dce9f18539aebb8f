/* Objects of any class, and targets. */
#include "caller.h"

enum { MAX_SETTINGS = 128 };

static vtg_result take_settings(caller *c, vtg_value map, vtg_setting *settings) {
    if (map.size > MAX_SETTINGS) return refuse(c, "expected up to %d settings", MAX_SETTINGS);
    for (size_t i = 0; i < map.size; i++) {
        vtg_value name = map.items[2 * i];
        TRY(expect(c, "a property's name", 's', &name));
        settings[i] = (vtg_setting){name.string, map.items[2 * i + 1]};
    }
    return VTG_OK;
}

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

static vtg_result set_many(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_setting settings[MAX_SETTINGS];
    TRY(take_settings(c, a[1], settings));
    return vtg_set_many(c->world, a[0].id, settings, a[1].size);
}

static vtg_result has(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_bool(vtg_has_key(c->world, a[0].id, vtg_key_of(c->world, a[1].string)));
    return VTG_OK;
}

static vtg_result ease(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_setting goals[MAX_SETTINGS];
    vtg_clock clock;
    TRY(take_settings(c, a[1], goals));
    TRY(take_clock(c, a[3], &clock));
    return vtg_ease(c->world, a[0].id, goals, a[1].size, a[2].number, clock);
}

static vtg_result create(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_setting settings[MAX_SETTINGS];
    TRY(take_settings(c, a[1], settings));
    vtg_author previous = become_author(c);
    return give_made(c, vtg_create(c->world, a[0].string, settings, a[1].size), previous, out);
}

static vtg_result destroy(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_destroy(c->world, a[0].id);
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

static vtg_result target(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_object(vtg_target(c->world, a[0].string));
    return is_nil(*out) ? VTG_ERROR_NAME : VTG_OK;
}

static vtg_result place(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_target_set(c->world, a[0].id, a[1].transform);
}

static vtg_result teleport(caller *c, const vtg_value *a, vtg_value *out) {
    if (is_nil(a[2])) return vtg_target_teleport(c->world, a[0].id, a[1].vec3);
    return vtg_target_portal(c->world, a[0].id, (vtg_transform){a[1].vec3, a[2].quat});
}

static vtg_result sample(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_target_sample(c->world, a[0].id, a[1].number, (vtg_transform){a[2].vec3, a[3].quat});
}

static vtg_result path_at(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_typed(VTG_TRANSFORM, 0);
    return vtg_path_at(c->world, a[0].id, a[1].number, &out->transform);
}

const call object_calls[] = {
    {"get", "os", get},           {"get_many", "ol", get_many}, {"set", "osx", set},
    {"set_many", "om", set_many}, {"has", "os", has},           {"ease", "omnS", ease},
    {"create", "sM", create},     {"destroy", "o", destroy},    {"exists", "o", exists},
    {"class_of", "o", class_of},  {"find", "s", find},          {"objects", "", objects},
    {"hold", "o", hold},          {"release", "o", release},    {"function", "", function},
    {"target", "s", target},      {"place", "ot", place},       {"teleport", "ovQ", teleport},
    {"sample", "onvq", sample},   {"path_at", "on", path_at},   {NULL, NULL, NULL},
};
