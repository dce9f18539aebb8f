#include "view/impulse.h"

typedef struct impulse {
    object base;
    link position;
    vtg_vec3 strength;
    float duration, radius, frequency;
    vtg_id view;
    int clock;
    double time;
} impulse;

vtg_vec3 impulses_felt(const frame *f, vtg_vec3 eye) {
    vtg_vec3 sum = ZERO;
    EACH_LISTED (o, f->store, IMPULSES) {
        const impulse *i = (impulse *)o;
        vtg_transform centre;
        if (i->view && i->view != f->viewport->base.id) continue;
        float left = most(1 - (float)i->time / i->duration, 0);
        float share = 1;
        if (i->radius > 0 && link_pose(&i->position, f, &centre))
            share = smoothstep(most(1 - vtg_distance(eye, centre.position) / i->radius, 0));
        sum = vtg_along(sum, i->strength, share * left * left * sinf(2 * PI * i->frequency * (float)i->time));
    }
    return sum;
}

static void tick(object *self, const frame *f) {
    impulse *i = (impulse *)self;
    i->time += frame_on_clock(f, i->clock).dt;
    if (i->time >= i->duration) store_destroy(self, f);
}

#define SELF impulse
static const field properties[] = {
    PROPERTY(position, PROVIDER, "Where it comes from."),
    VECTOR(strength, 0, 0.1f, 0, "m", "The direction and size of the first kick, in the world."),
    NUMBER(duration, 0.3, 1e-3, 3600, "s", "After this it destroys itself."),
    LENGTH(radius, 0, "It fades smoothly to nothing at this distance; 0 reaches everywhere."),
    NUMBER(frequency, 11, 0, 1000, "Hz", "Of the swing."),
    PROPERTY(view, OBJECT, "The only view to shake, or nil for all.", .roles = VTG_ROLE_VIEW, .flags = WEAK),
    CHOICE(clock, "game", vtg_clock_names, "The clock that it runs on."),
    END_FIELDS,
};

static const field state[] = {NUMBER(time, 0, 0, MAX_SECONDS, NULL, NULL, .flags = WIDE), END_FIELDS};

const class vtg_impulse_class = {
    .name = "Impulse",
    .doc = "A kick that shakes the views in range and dies away. `vt.impulse` makes one.",
    .base = &vtg_object_class,
    .size = sizeof(impulse),
    .roles = ROOT,
    .roster = IMPULSES,
    .properties = properties,
    .state = state,
    .tick = tick,
};
