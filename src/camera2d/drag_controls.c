/* Holds the grabbed point of the world under the pointer, and flings it on release. */
#include "camera2d/camera2d.h"

#define SPEED_HALF_LIFE 0.03f /* of the estimate of the pointer's speed */

typedef struct drag_controls {
    control base;
    int button;
    float zoom_step;
    bool fling;

    bool holding, released;
    vtg_vec3 moved; /* by the pointer since the last frame, while holding */
    vtg_vec3 pointer, lag;
    float wheel;
} drag_controls;

static bool input(object *self, const frame *f, const event *e) {
    drag_controls *d = (drag_controls *)self;
    vtg_vec3 pointer = {viewport_mouse(f)->x, viewport_mouse(f)->y, 0};
    if (e->type == VTG_EVENT_WHEEL) d->wheel += e->value;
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
    bool wants = d->holding || d->released || d->wheel != 0 || !vec3_equal(d->moved, ZERO);
    if (!wants) return false;
    /* A release that comes in a frame of its own is no sign that the hand had stopped. */
    if (!d->released || !vec3_equal(d->moved, ZERO))
        d->lag = damp_vec3(damper_for(SPEED_HALF_LIFE, f->real_dt), d->lag, d->moved);
    plan->pan = turned_2d(vtg_scale(d->moved, -1 / c->zoom), c->angle);
    plan->zoom = clamp(d->wheel * d->zoom_step, -20, 20);
    plan->anchored = true;
    plan->anchor = d->pointer;
    if (d->released && d->fling)
        plan->velocity = turned_2d(vtg_scale(d->lag, (float)LN2 / SPEED_HALF_LIFE / c->zoom), c->angle);
    d->moved = ZERO;
    d->wheel = 0;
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

const class vtg_drag_controls_class = {
    .name = "DragControls",
    .doc = "Drags a Camera2D with the mouse, and zooms with the wheel.",
    .base = &vtg_control_class,
    .size = sizeof(drag_controls),
    .roles = VTG_ROLE_CONTROL,
    .properties = properties,
    .input = input,
    .steer = steer,
};
