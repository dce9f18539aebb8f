/* Moves and zooms a Camera2D by keys or a stick. */
#include "camera2d/camera2d.h"

typedef struct key_controls {
    control base;
    float speed, zoom_speed;
    bool move_with_velocity, zoom_with_velocity, compensate_zoom;
    int left_key, right_key, up_key, down_key, zoom_in_key, zoom_out_key, x_axis, y_axis;
} key_controls;

static bool steer(object *self, const frame *f, steering *plan) {
    const key_controls *k = (key_controls *)self;
    const camera2d *c = plan->camera;
    const viewport *s = f->viewport;
    vtg_vec3 push = {viewport_keys(s, k->left_key, k->right_key), viewport_keys(s, k->up_key, k->down_key),
                     0};
    push = vec3_limit(
        vtg_add(push, viewport_stick(s, k->x_axis, k->y_axis, viewport_direction(f)->dead_zone)), 1);
    float zooming = viewport_keys(s, k->zoom_out_key, k->zoom_in_key) * k->zoom_speed;
    if (!camera2d_has_input(c, f) || (vec3_equal(push, ZERO) && zooming == 0)) return false;

    plan->only_zooms = vec3_equal(push, ZERO);
    plan->zoom_velocity = c->zoom_velocity;
    plan->zoom = coast(&plan->zoom_velocity, zooming, k->zoom_with_velocity ? c->coast_half_life : 0, f->dt);
    if (!k->zoom_with_velocity) plan->zoom_velocity = 0;

    /* The mean of 1 / zoom over a frame in which zoom grows by e^grown. */
    float grown = logf(clamp(c->zoom * expf(plan->zoom), c->min_zoom, c->max_zoom) / c->zoom);
    float scale = !k->compensate_zoom ? 1 : (fabsf(grown) < 1e-4f ? 1 : -expm1f(-grown) / grown) / c->zoom;
    vtg_vec3 goal = vtg_scale(turned_2d(push, c->angle), k->speed * scale);
    vtg_vec3 velocity = c->velocity;
    float half_life = k->move_with_velocity ? c->coast_half_life : 0;
    plan->pan = vtg_vec(coast(&velocity.x, goal.x, half_life, f->dt),
                        coast(&velocity.y, goal.y, half_life, f->dt), 0);
    if (k->move_with_velocity) plan->velocity = velocity;
    return true;
}

#define SELF key_controls
static const field properties[] = {
    NUMBER(speed, 200, 0, 1e6, "pixels/s",
           "How fast a key moves it; in world units if `compensate_zoom` is off. Diagonals are no faster."),
    NUMBER(zoom_speed, 1, 0, 100, "1/s", "The `zoom_by` amount in each second."),
    BOOLEAN(move_with_velocity, false, "Gathers speed and coasts, at the camera's `coast_half_life`."),
    BOOLEAN(zoom_with_velocity, false, "The zoom gathers speed and coasts."),
    BOOLEAN(compensate_zoom, true, "Divides the speed by the zoom."),
    KEY(left_key, "left", "Moves left."),
    KEY(right_key, "right", "Moves right."),
    KEY(up_key, "up", "Moves up."),
    KEY(down_key, "down", "Moves down."),
    KEY(zoom_in_key, "page_up", "Zooms in."),
    KEY(zoom_out_key, "page_down", "Zooms out."),
    AXIS(x_axis, "right_x", "Moves sideways."),
    AXIS(y_axis, "right_y", "Moves up and down."),
    PRIORITY(20),
    END_FIELDS,
};

const class vtg_key_controls_class = {
    .name = "KeyControls",
    .doc = "Moves and zooms a Camera2D by keys or a stick.",
    .base = &vtg_control_class,
    .size = sizeof(key_controls),
    .roles = VTG_ROLE_CONTROL,
    .properties = properties,
    .steer = steer,
};
