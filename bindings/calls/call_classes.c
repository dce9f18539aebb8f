/* Defining classes whose code is the host's. */
#include "caller.h"
#include "class_hooks.h"

enum { MAX_PROPERTIES = 64 };

static vtg_kind kind_of(vtg_value initial) {
    static const vtg_kind by_type[] = {VTG_KIND_DATA,     VTG_KIND_BOOL,     VTG_KIND_NUMBER,
                                       VTG_KIND_NUMBER,   VTG_KIND_STRING,   VTG_KIND_VECTOR,
                                       VTG_KIND_ROTATION, VTG_KIND_TRANSFORM};
    return initial.type < COUNT(by_type) ? by_type[initial.type] : VTG_KIND_DATA;
}

static vtg_result take_choices(caller *c, vtg_value list, vtg_property *p) {
    const char **choices = caller_scratch(c, ((size_t)list.size + 1) * sizeof *choices);
    if (!choices) return no_memory(c);
    for (size_t i = 0; i < list.size; i++) {
        vtg_value choice = list.items[i];
        TRY(expect(c, "choices", 's', &choice));
        choices[i] = choice.string;
    }
    choices[list.size] = NULL;
    p->choices = choices;
    p->kind = VTG_KIND_CHOICE;
    return VTG_OK;
}

/* `given` is a default, or a map with the fields of Lua's vt.property. */
static vtg_result take_property(caller *c, const char *name, vtg_value given, vtg_property *p) {
    enum { TYPE, DEFAULT, MIN, MAX, UNIT, DOC, CHOICES, ROLE, FOLLOWED, MOTION, FIELDS };

    static const char *const names[] = {"type",    "default", "min",      "max",    "unit", "doc",
                                        "choices", "role",    "followed", "motion", NULL};
    *p = (vtg_property){.name = name, .initial = given, .kind = kind_of(given)};
    if (given.type != VTG_MAP) return VTG_OK;

    vtg_value f[FIELDS];
    int index = 0;
    TRY(take_fields(c, name, given, names, "SxNNSSLSBB", f));
    *p = (vtg_property){.name = name,
                        .initial = f[DEFAULT],
                        .kind = kind_of(f[DEFAULT]),
                        .unit = f[UNIT].string,
                        .doc = f[DOC].string};
    if (!is_nil(f[CHOICES])) TRY(take_choices(c, f[CHOICES], p));
    if (!is_nil(f[TYPE])) {
        TRY(take_choice(c, "the type", f[TYPE].string, kind_names, &index));
        p->kind = (vtg_kind)index;
    }
    if (!is_nil(f[ROLE])) {
        TRY(take_choice(c, "the role", f[ROLE].string, role_names, &index));
        p->roles = 1u << index;
    }
    if (!is_nil(f[MIN]) || !is_nil(f[MAX])) {
        p->min = is_nil(f[MIN]) ? -1e30 : f[MIN].number;
        p->max = is_nil(f[MAX]) ? 1e30 : f[MAX].number;
    }
    bool is_target = p->kind == VTG_KIND_PROVIDER && !strcmp(name, "target");
    if (is_nil(f[FOLLOWED]) ? is_target : f[FOLLOWED].boolean) p->flags |= VTG_FOLLOWED;
    if (is_true(f[MOTION])) p->flags |= VTG_MOTION;
    return VTG_OK;
}

/* The name, the role, the properties, the names of the functions that the host has, `look`, the doc, the
 * class that it extends and its defaults. */
static vtg_result define(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_property properties[MAX_PROPERTIES];
    int role = 0;
    TRY(take_choice(c, "the role", a[1].string, role_names, &role));
    if (a[2].size > MAX_PROPERTIES) return refuse(c, "properties: expected up to %d", MAX_PROPERTIES);
    for (size_t i = 0; i < a[2].size; i++) {
        vtg_value name = a[2].items[2 * i];
        TRY(expect(c, "a property's name", 's', &name));
        TRY(take_property(c, name.string, a[2].items[2 * i + 1], &properties[i]));
    }

    vtg_class definition = vtg_default_class(a[0].string, 1u << role);
    definition.properties = properties;
    definition.property_count = a[2].size;
    definition.look = is_true(a[4]);
    definition.doc = a[5].string;
    vtg_setting defaults[MAX_SETTINGS];
    TRY(take_settings(c, a[7], defaults));
    definition.extends = a[6].string;
    definition.defaults = defaults;
    definition.default_count = a[7].size;
    TRY(bind_class_hooks(c, a[3], &definition));
    vtg_author previous = become_author(c);
    vtg_result result = vtg_define(c->world, &definition);
    vtg_set_author(c->world, previous);
    return result;
}

static vtg_result running_class(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_string(vtg_running_class(c->world));
    return VTG_OK;
}

const call class_calls[] = {
    {"running_class", "", running_class},
    {"define", "ssMlBSSM", define},
    {NULL, NULL, NULL},
};
