/* Holds the grabbed point of the world under the pointer, and flings it on release. */
#include "camera2d/camera2d.h"

#define SPEED_HALF_LIFE 0.03f /* of the estimate of the pointer's speed */

typedef struct drag_controls {
    control base;
    int button;
    float zoom_step;
    bool fling;

    bool holding, touching, released;
    vtg_vec3 moved; /* by the pointer since the last frame, while holding */
    vtg_vec3 pointer, lag;
    float zoom;
} drag_controls;

/* The point between the fingers stays under them. */
static bool take_touch(drag_controls *d, const frame *f, const event *e) {
    if (!d->touching) d->lag = ZERO;
    d->released = d->touching && !e->fingers;
    d->touching = e->fingers > 0;
    if (!d->touching) return true;
    if (e->code != VTG_TOUCH_MOVE) d->lag = ZERO; /* so that the end of a pinch flings nothing */
    d->moved = vtg_add(d->moved, vtg_vec(e->dx, e->dy, 0));
    d->zoom += logf(e->value);
    if (e->code == VTG_TOUCH_MOVE) d->pointer = touches_middle(&f->viewport->touches);
    return true;
}

static bool input(object *self, const frame *f, const event *e) {
    drag_controls *d = (drag_controls *)self;
    if (e->type == VTG_EVENT_TOUCH) return take_touch(d, f, e);
    if (f->viewport->all_touches.count) return false; /* a host may report a finger as the mouse too */
    vtg_vec3 pointer = {viewport_mouse(f)->x, viewport_mouse(f)->y, 0};
    if (e->type == VTG_EVENT_WHEEL) d->zoom += e->value * d->zoom_step;
    if (e->type == VTG_EVENT_MOUSE && d->holding) d->moved = vtg_add(d->moved, vtg_sub(pointer, d->pointer));
    if (e->type == VTG_EVENT_KEY && e->code == d->button) {
        d->released = d->holding && !e->down;
        d->holding = e->down;
        if (e->down) d->lag = ZERO;
    }
    d->pointer = pointer;
    return e->type == VTG_EVENT_WHEEL || d->holding;
}

static bool steer(object *self, const frame *f, steering *plan) {
    drag_controls *d = (drag_controls *)self;
    const camera2d *c = plan->camera;
    d->holding &= camera2d_has_input(c, f) && key_set_has(&f->viewport->held, d->button);
    d->touching &= camera2d_has_input(c, f) && f->viewport->touches.count;
    plan->only_zooms = !d->holding && !d->touching && !d->released && vec3_equal(d->moved, ZERO);
    if (plan->only_zooms && d->zoom == 0) return false;
    /* A release that comes in a frame of its own is no sign that the hand had stopped. */
    if (!d->released || !vec3_equal(d->moved, ZERO))
        d->lag = damp_vec3(damper_for(SPEED_HALF_LIFE, f->real_dt), d->lag, d->moved);
    plan->pan = turned_2d(vtg_scale(d->moved, -1 / c->zoom), c->angle);
    plan->zoom = clamp(d->zoom, -20, 20);
    plan->anchored = true;
    plan->anchor = d->pointer;
    if (d->released && d->fling)
        plan->velocity = turned_2d(vtg_scale(d->lag, (float)LN2 / SPEED_HALF_LIFE / c->zoom), c->angle);
    d->moved = ZERO;
    d->zoom = 0;
    d->released = false;
    return true;
}

#define SELF drag_controls
static const field properties[] = {
    KEY(button, "mouse_left", "Grabs."),
    NUMBER(zoom_step, 0.15, 0, 10, NULL,
           "The `zoom_by` amount for one step of the wheel, about the pointer."),
    BOOLEAN(fling, true, "Lets the camera coast on after a release."),
    PRIORITY(30),
    END_FIELDS,
};

static const field state[] = {
    STATE(holding, BOOL), STATE(touching, BOOL), STATE(pointer, VECTOR), STATE(lag, VECTOR), END_FIELDS,
};

const class vtg_drag_controls_class = {
    .name = "DragControls",
    .doc = "Drags a Camera2D with the mouse or fingers, and zooms with the wheel or a pinch.",
    .base = &vtg_control_class,
    .size = sizeof(drag_controls),
    .roles = VTG_ROLE_CONTROL,
    .properties = properties,
    .state = state,
    .input = input,
    .steer = steer,
};
