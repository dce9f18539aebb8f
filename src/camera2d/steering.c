/* Asks a Camera2D's controls what they want. Panning and zooming each have their own winner. */
#include "camera2d/camera2d.h"

#define COAST_PRIORITY 12.0f /* a fling outranks following, and gives way to the player */

static control *control_at(const camera2d *c, const frame *f, size_t index) {
    return (control *)store_get_as(f->store, c->controls.value.items[index].id, VTG_ROLE_CONTROL);
}

static steering coasting(const camera2d *c, const frame *f) {
    steering plan = {.velocity = c->velocity, .zoom_velocity = c->zoom_velocity};
    plan.pan = vtg_vec(coast(&plan.velocity.x, 0, c->coast_half_life, f->dt),
                       coast(&plan.velocity.y, 0, c->coast_half_life, f->dt), 0);
    plan.zoom = coast(&plan.zoom_velocity, 0, c->coast_half_life, f->dt);
    if (vtg_length(plan.velocity) * c->zoom < 0.02f) plan.velocity = ZERO;
    if (fabsf(plan.zoom_velocity) < 1e-4f) plan.zoom_velocity = 0;
    return plan;
}

bool camera2d_input(object *self, const frame *f, const event *e) {
    const camera2d *c = (camera2d *)self;
    bool used = false;
    for (size_t i = 0; i < value_items(&c->controls.value); i++) {
        control *each = control_at(c, f, i);
        if (each && each->active && each->base.class->input)
            used |= each->base.class->input(&each->base, f, e);
    }
    return used;
}

typedef struct winner {
    const control *control; /* NULL while it is the fling, or nothing */
    float priority;
    steering plan;
} winner;

static void offer(winner *w, const control *each, const steering *plan) {
    if (each->priority > w->priority) *w = (winner){each, each->priority, *plan};
}

static void announce(const camera2d *c, const frame *f, const control *panning) {
    for (size_t i = 0; i < value_items(&c->controls.value); i++) {
        control *each = control_at(c, f, i);
        if (!each || (f->dt == 0 && !panning)) continue;
        if (each == panning && !each->moving) {
            store_call_later(f, each->on_start, vtg_object(each->base.id));
            say_jumped(f);
        }
        each->moving = each == panning;
    }
}

/* Every control is asked, so that each keeps up with what it watches. */
steering camera2d_steer(camera2d *c, const frame *f) {
    winner pan = {NULL, vec3_equal(c->velocity, ZERO) ? -INFINITY : COAST_PRIORITY, coasting(c, f)};
    winner zoom = {NULL, c->zoom_velocity == 0 ? -INFINITY : COAST_PRIORITY, pan.plan};
    winner hero = {NULL, -INFINITY};
    for (size_t i = 0; i < value_items(&c->controls.value); i++) {
        control *each = control_at(c, f, i);
        if (!each || !each->active) continue;
        steering plan = {.camera = c, .starting = f->fresh && !f->matched};
        frame own = *f;
        own.fresh |= each->base.stepped + 1 != f->store->frame;
        each->base.stepped = f->store->frame;
        say_for(f, &each->base);
        bool wants = each->base.class->steer(&each->base, &own, &plan);
        if (wants && !plan.only_zooms) offer(&pan, each, &plan);
        if (wants && (plan.zoom != 0 || plan.zoom_velocity != 0)) offer(&zoom, each, &plan);
        if (plan.has_hero) offer(&hero, each, &plan);
    }
    announce(c, f, pan.control);

    steering plan = zoom.plan;
    plan.pan = pan.plan.pan;
    plan.velocity = pan.plan.velocity;
    plan.has_hero = hero.control && hero.priority >= pan.priority;
    plan.hero = hero.plan.hero;
    plan.anchored &= !pan.control || pan.control != hero.control; /* that has its own place to hold */
    return plan;
}

#define SELF control
static const field control_properties[] = {
    BOOLEAN(active, true, "False skips it."),
    NUMBER(priority, 0, 0, 0, NULL, "Of the controls that want to move the camera, only the highest does."),
    PROPERTY(on_start, FUNCTION, "Called with the control each time that it starts to move the camera."),
    BOOLEAN(moving, false, "It moved the camera in the last frame.", .flags = VTG_READ_ONLY),
    COMPUTED("view", OBJECT, provider_get_view, "For a class that a script defines: the view being served.",
             .roles = VTG_ROLE_VIEW),
    END_FIELDS,
};

const class vtg_control_class = {
    .name = "Control",
    .doc = "What every control of a Camera2D has.",
    .base = &vtg_object_class,
    .size = sizeof(control),
    .roles = VTG_ROLE_CONTROL | NOT_MADE,
    .properties = control_properties,
};
