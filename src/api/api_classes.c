/* The public calls on classes and their methods. */
#include "method/call.h"
#include "world/class_code.h"
#include "world/create.h"

#define MAX_PROPERTIES 64
#define MAX_CLASSES 4096

bool vtg_class_at(vtg_world *world, size_t index, vtg_class_info *info) {
    const class *c = world && info ? class_at(world->core, index) : NULL;
    if (c)
        *info = (vtg_class_info){c->name, c->doc, c->base ? c->base->name : NULL, c->roles & PUBLIC_ROLES,
                                 !(c->roles & NOT_MADE)};
    return c != NULL;
}

static vtg_property describe(const vtg_world *world, const field *d, vtg_value initial) {
    double scale = unit_is_length(d->unit) ? world->out.scale : 1;
    bool is_number = d->flags & TWO_AXES;
    return (vtg_property){
        .name = d->name,
        .kind = is_number ? VTG_KIND_NUMBER : d->kind,
        .flags = d->flags & PUBLIC_FLAGS,
        .roles = d->roles,
        .initial = is_number ? vtg_number(initial.vec3.x) : initial,
        .min = d->min * scale,
        .max = d->max * scale,
        .unit = d->unit,
        .doc = d->doc,
        .choices = d->choices,
    };
}

bool vtg_property_at(vtg_world *world, const char *class_name, size_t index, vtg_property *property) {
    const class *c = world && property ? class_expect(world->core, class_name) : NULL;
    EACH_FIELD (d, c) {
        if (class_field(c, d->name) != d || index-- > 0) continue;
        bool is_computed = d->get && d->flags & NO_STORAGE;
        *property =
            describe(world, d, is_computed ? vtg_nil() : give_property(world, c, NULL, d, field_default(d)));
        return true;
    }
    return false;
}

const vtg_method *vtg_method_at(vtg_world *world, const char *class_name, size_t index) {
    const class *c = world ? class_expect(world->core, class_name) : NULL;
    EACH_METHOD (m, c)
        if (class_method(c, m->listed.name) == m && index-- == 0) return &m->listed;
    return NULL;
}

const vtg_method *vtg_method_of(vtg_world *world, vtg_id id, const char *name) {
    if (!world || !name) return NULL;
    if (!id) return (const vtg_method *)method_named(world->core, name, NULL);
    const object *o = store_get(STORE(world), id);
    return o ? (const vtg_method *)class_method(o->class, name) : NULL;
}

static const field *field_at(const field *table, size_t index) {
    for (const field *d = table; d && d->name; d++)
        if (index-- == 0) return d;
    return NULL;
}

static bool describe_at(vtg_world *world, const field *table, size_t index, bool has_default,
                        vtg_property *out) {
    const field *d = world && out ? field_at(table, index) : NULL;
    if (d) *out = describe(world, d, has_default ? give_value(world, d, field_default(d)) : vtg_nil());
    return d != NULL;
}

bool vtg_argument_at(vtg_world *world, const vtg_method *listed, size_t index, vtg_property *argument) {
    return listed && describe_at(world, ((const method *)listed)->arguments, index, false, argument);
}

bool vtg_option_at(vtg_world *world, const vtg_method *listed, size_t argument, size_t index,
                   vtg_property *option) {
    const field *d = listed ? field_at(((const method *)listed)->arguments, argument) : NULL;
    return d && describe_at(world, d->entries, index, true, option);
}

bool vtg_result_at(vtg_world *world, const vtg_method *listed, size_t index, vtg_property *result) {
    return listed && describe_at(world, ((const method *)listed)->results, index, false, result);
}

vtg_result vtg_call(vtg_world *world, vtg_id id, const char *name, const vtg_value *arguments, size_t count,
                    vtg_value *results) {
    if (!world) return VTG_ERROR_ARGUMENT;
    if (!name || (count && !arguments))
        return REFUSE(world, "call: the method's name or its arguments are NULL");
    if (count > MAX_METHOD_VALUES) return REFUSE(world, "%.64s: it has too many arguments", name);
    return method_call(world, id, name, vtg_list(arguments, count), true, results);
}

vtg_result vtg_define(vtg_world *world, const vtg_class *given) {
    TRY(world_may_change(world));
    core *c = world->core;
    heap *h = HEAP(world);
    vtg_class definition = vtg_default_class(NULL, 0);
    TRY(read_sized(h, "class", given, &definition, offsetof(vtg_class, user) + sizeof(void *)));
    TRY(check_name(h, "a class", definition.name));
    const class *template =
        definition.role & (definition.role - 1) ? NULL : scripted_template(definition.role);
    const class *existing = class_find(c, c->author.owner, definition.name);
    if (!template)
        return REFUSE(world, "%s: its role must be a camera, modifier, cursor, control or behaviour",
                      definition.name);
    if (existing && !(existing->roles & (DEFINED | SHADOWABLE_CLASS)))
        return FAIL(h, VTG_ERROR_NAME, "%s is the name of a built-in class", definition.name);
    if (definition.property_count > MAX_PROPERTIES || (definition.property_count && !definition.properties))
        return FAIL(h, VTG_ERROR_LIMIT, "%s: expected a list of up to %d properties", definition.name,
                    MAX_PROPERTIES);
    if (definition.default_count > MAX_PROPERTIES || (definition.default_count && !definition.defaults))
        return FAIL(h, VTG_ERROR_LIMIT, "%s: expected a list of up to %d defaults", definition.name,
                    MAX_PROPERTIES);
    if (!existing && class_at(c, MAX_CLASSES))
        return FAIL(h, VTG_ERROR_LIMIT, "a world has at most %d classes", MAX_CLASSES);

    return class_define(world, &definition);
}

const char *vtg_running_class(vtg_world *world) {
    return world && world->core->running_class ? world->core->running_class->name : NULL;
}

float *vtg_update_lens(vtg_update *update, const char *name) {
    for (int i = 0; update && name && i < LENS_COUNT; i++)
        if (!strcmp(name, vtg_lens_rows[i].name)) return &((full_update *)update)->lens.value[i];
    return NULL;
}
