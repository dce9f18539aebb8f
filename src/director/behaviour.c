#include "director/behaviour.h"

bool behaviour_begin(behaviour *b, const frame *f, frame *own) {
    if (!b->active) return false;
    *own = frame_on_clock(f, b->clock);
    own->fresh = b->base.stepped + 1 != f->store->frame;
    b->base.stepped = f->store->frame;
    return true;
}

view *behaviour_view(const frame *f, vtg_id id) {
    object *named = store_get_as(f->store, id, VTG_ROLE_VIEW);
    return (view *)(named ? named : &f->viewport->base);
}

#define SELF behaviour
static const field properties[] = {
    BOOLEAN(active, true, "False skips it."),
    CHOICE(clock, "game", vtg_clock_names, "The clock that it runs on."),
    END_FIELDS,
};

const class vtg_behaviour_class = {
    .name = "Behaviour",
    .doc =
        "What directors, sequences and classes from `vt.define_behaviour` have. They update in every frame.",
    .base = &vtg_object_class,
    .size = sizeof(behaviour),
    .roles = VTG_ROLE_BEHAVIOUR | NOT_MADE,
    .properties = properties,
};
