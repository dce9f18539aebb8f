/* Scrolls a Camera2D when the pointer nears an edge of the view. */
#include "camera2d/camera2d.h"

typedef struct edge_controls {
    control base;
    float margin, speed;
} edge_controls;

/* From 0 at the margin to 1 at the edge, signed by which edge it is. */
static float depth_in(float at, float size, float margin) {
    return clamp(1 - (size - at) / margin, 0, 1) - clamp(1 - at / margin, 0, 1);
}

static bool steer(object *self, const frame *f, steering *plan) {
    const edge_controls *e = (edge_controls *)self;
    const mouse_cursor *pointer = viewport_mouse(f);
    const viewport *s = f->viewport;
    vtg_vec3 push = {depth_in(pointer->x - s->x, s->width, e->margin),
                     depth_in(pointer->y - s->y, s->height, e->margin), 0};
    plan->pan = vtg_scale(turned_2d(vec3_limit(push, 1), plan->camera->angle),
                          e->speed * (float)f->dt / plan->camera->zoom);
    return pointer->inside && camera2d_has_input(plan->camera, f) && !vec3_equal(push, ZERO);
}

#define SELF edge_controls
static const field properties[] = {
    NUMBER(margin, 32, 1, 1e4, "pixels", "How near to an edge scrolling starts."),
    NUMBER(speed, 600, 0, 1e6, "pixels/s", "How fast it scrolls with the pointer on the very edge."),
    PRIORITY(15),
    END_FIELDS,
};

const class vtg_edge_controls_class = {
    .name = "EdgeControls",
    .doc = "Scrolls a Camera2D when the pointer nears an edge.",
    .base = &vtg_control_class,
    .size = sizeof(edge_controls),
    .roles = VTG_ROLE_CONTROL,
    .properties = properties,
    .steer = steer,
};
