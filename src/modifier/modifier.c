#include "modifier/modifier.h"

void modifiers_apply(const cell *modifiers, vtg_id camera, const frame *f, shot *s) {
    uint64_t now = f->store->frame;
    for (size_t i = 0; i < value_items(&modifiers->value); i++) {
        modifier *m = (modifier *)store_get_as(f->store, modifiers->value.items[i].id, VTG_ROLE_MODIFIER);
        if (!m || m->base.disturbed == now) frame_suspect(f, MAY_JUMP);
        if (!m || !m->active) continue;
        frame own = *f;
        bool running = m->base.stepped + 1 == now && m->camera == camera;
        own.fresh |= !running;
        m->camera = camera;
        shot changed = *s;
        bool applied = m->base.class->step(&m->base, &own, &changed) && shot_repair(&changed);
        if (applied) {
            *s = changed;
            m->base.stepped = now;
        }
        if (applied != running) frame_suspect(f, MAY_JUMP);
    }
}

#define SELF modifier
static const field properties[] = {
    BOOLEAN(active, true, "False skips it.", .flags = JUMPS),
    COMPUTED("view", OBJECT, provider_get_view, "For a class that a script defines: the view being served.",
             .roles = VTG_ROLE_VIEW),
    END_FIELDS,
};

static const field state[] = {STATE_WITH(camera, OBJECT, .flags = WEAK), END_FIELDS};

const class vtg_modifier_class = {
    .name = "Modifier",
    .doc = "What every modifier has. One that has a half-life or a dead zone should serve one camera.",
    .base = &vtg_object_class,
    .size = sizeof(modifier),
    .roles = VTG_ROLE_MODIFIER | NOT_MADE,
    .properties = properties,
    .state = state,
};
