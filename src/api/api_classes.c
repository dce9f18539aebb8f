/* The public calls on classes. */
#include "world/classes.h"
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

bool vtg_property_at(vtg_world *world, const char *class_name, size_t index, vtg_property *property) {
    const class *c = world && property ? class_expect(world->core, class_name) : NULL;
    EACH_FIELD (d, c) {
        if (class_field(c, d->name) != d || index-- > 0) continue;
        double scale = unit_is_length(d->unit) ? world->out.scale : 1;
        vtg_value initial =
            d->get && d->flags & NO_STORAGE ? vtg_nil() : give_property(world, c, NULL, d, field_default(d));
        *property = (vtg_property){d->name, d->kind,        d->flags & PUBLIC_FLAGS, d->roles,
                                   initial, d->min * scale, d->max * scale,          d->unit,
                                   d->doc,  d->choices};
        if (d->flags & TWO_AXES) {
            property->kind = VTG_KIND_NUMBER;
            property->initial = vtg_number(initial.vec3.x);
        }
        return true;
    }
    return false;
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
    if (existing && !(existing->roles & (DEFINED | YIELDS_NAME)))
        return FAIL(h, VTG_ERROR_NAME, "%s is the name of a built-in class", definition.name);
    if (definition.property_count > MAX_PROPERTIES || (definition.property_count && !definition.properties))
        return FAIL(h, VTG_ERROR_LIMIT, "%s: expected a list of up to %d properties", definition.name,
                    MAX_PROPERTIES);
    if (!existing && class_at(c, MAX_CLASSES))
        return FAIL(h, VTG_ERROR_LIMIT, "a world has at most %d classes", MAX_CLASSES);

    return class_define(world, &definition);
}

float *vtg_update_lens(vtg_update *update, const char *name) {
    for (int i = 0; update && name && i < LENS_COUNT; i++)
        if (!strcmp(name, vtg_lens_rows[i].name)) return &((full_update *)update)->lens.value[i];
    return NULL;
}
