/* The methods that every object has, and those of every InputCursor. */
#include "method/call.h"
#include "object/names.h"
#include "world/declare.h"
#include "world/layering.h"

#include <stdio.h>

/* The names are copied, since those of a C caller need not end in a zero. */
static vtg_result take_map(const invocation *call, vtg_setting settings[MAX_SETTINGS], size_t *count) {
    const vtg_value *map = &call->given[0];
    heap *h = HEAP(call->handle);
    *count = map->type == VTG_MAP ? map->size : 0;
    if (map->type != VTG_MAP && map->type != VTG_NIL && map->type != VTG_LIST)
        return method_refuse(call, "goals: expected a table of properties");
    if (*count > MAX_SETTINGS)
        return FAIL(h, VTG_ERROR_LIMIT, "%s: expected a list of up to %d settings", call->self->class->name,
                    MAX_SETTINGS);

    for (size_t i = 0; i < value_items(map); i += 2) {
        const vtg_value *key = &map->items[i];
        if (map->type != VTG_MAP || key->type != VTG_STRING)
            return method_refuse(call, "every property needs a name, as in { distance = 4 }");
        char *name = arena_new(h, &call->handle->core->inbound, (size_t)key->size + 1);
        if (!name) return VTG_ERROR_MEMORY;
        if (key->size) memcpy(name, key->string, key->size);
        name[key->size] = 0;
        settings[i / 2] = (vtg_setting){name, key[1]};
    }
    return VTG_OK;
}

/* A reload's top level leaves what a view shows, as it does for `activate` and `set_cursor`. */
static vtg_result drop_switches(const invocation *call, vtg_setting *settings, size_t *count) {
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        bool is_camera = !strcmp(settings[i].name, "camera");
        if (is_camera && settings[i].value.type == VTG_OBJECT)
            TRY(vtg_view_nominate(call->handle, call->self->id, settings[i].value.id));
        if (!is_camera && strcmp(settings[i].name, "cursor") != 0) settings[kept++] = settings[i];
    }
    *count = kept;
    return VTG_OK;
}

static vtg_result call_set(invocation *call) {
    vtg_setting settings[MAX_SETTINGS];
    size_t count;
    TRY(take_map(call, settings, &count));
    if (call->reloading && call->self->class->roles & VTG_ROLE_VIEW)
        TRY(drop_switches(call, settings, &count));
    return vtg_set_many(call->handle, call->self->id, settings, count);
}

static vtg_result call_ease(invocation *call) {
    vtg_setting goals[MAX_SETTINGS];
    size_t count;
    TRY(take_map(call, goals, &count));
    return vtg_ease(call->handle, call->self->id, goals, count, call->a[1].wide,
                    (vtg_clock)call->a[2].choice);
}

static vtg_result call_destroy(invocation *call) { return vtg_destroy(call->handle, call->self->id); }

static vtg_result call_effective(invocation *call) {
    core *c = call->handle->core;
    const vtg_value *name = &call->given[0];
    char text[MAX_NAME + 1];
    snprintf(text, sizeof text, "%.*s", (int)name->size, name->size ? name->string : "");
    bool overlays = has_layers(c) && !overlay_is_on(&c->store);
    if (overlays) layering_overlay(c, 0);
    vtg_value *got = &call->results[0];
    vtg_result result = vtg_get(call->handle, call->self->id, text, got);

    /* A list's effective items go with the overlay. */
    if (result == VTG_OK && got->type == VTG_LIST && got->size && got->size <= MAX_PARTS)
        got->items = memmove(c->store.answer, got->items, got->size * sizeof *got);
    if (overlays) overlay_lift(&c->store);
    return result;
}

static vtg_result call_is_down(invocation *call) {
    call->results[0] = vtg_bool(false);
    return vtg_cursor_key_down(call->handle, call->self->id, vtg_key_names[call->a[0].choice],
                               &call->results[0].boolean);
}

static vtg_result call_axis(invocation *call) {
    float value = 0;
    TRY(vtg_cursor_axis(call->handle, call->self->id, vtg_axis_names[call->a[0].choice], &value));
    call->results[0] = vtg_number(value);
    return VTG_OK;
}

const method vtg_object_methods[] = {
    {METHOD("destroy", call_destroy, "Ends it. A view that shows it holds its pose."), .unrecorded = true},
    {METHOD("set", call_set, "Writes all of these properties, or none."),
     TAKES({ENTRY("properties", DATA), .flags = UNCONVERTED}), .reload = REPEATED, .unrecorded = true},
    {METHOD("ease", call_ease,
            "Moves properties smoothly, half of the way in each half-life. Writing one ends its ease."),
     TAKES({ENTRY("goals", DATA), .flags = UNCONVERTED},
           {ENTRY("half_life", NUMBER), .max = MAX_SECONDS, .unit = "s", .flags = WIDE},
           {ENTRY("clock", CHOICE), .choices = vtg_clock_names, .flags = VTG_OPTIONAL}),
     .unrecorded = true},
    {QUERY("effective", call_effective, "A property's value with its layers applied."),
     TAKES({ENTRY("name", STRING)}), GIVES({ENTRY("value", DATA), .flags = UNCONVERTED}),
     .roles = VTG_ROLE_CURSOR | VTG_ROLE_MODIFIER | VTG_ROLE_CONTROL},
    {QUERY("is_down", call_is_down, "Whether it holds the key, as the active InputCursor."),
     TAKES({ENTRY("key", CHOICE), .choices = vtg_key_names}), GIVES({ENTRY("down", BOOL)}),
     .roles = VTG_ROLE_CURSOR | VTG_ROLE_CONTROL},
    {QUERY("axis", call_axis, "The value of an axis that it holds, as the active InputCursor."),
     TAKES({ENTRY("axis", CHOICE), .choices = vtg_axis_names}), GIVES({ENTRY("value", NUMBER)}),
     .roles = VTG_ROLE_CURSOR | VTG_ROLE_CONTROL},
    END_METHODS,
};
