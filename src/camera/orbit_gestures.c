/* What the mouse and fingers do to an OrbitCamera's goals. */
#include "camera/orbit_camera.h"

#define SPEED_HALF_LIFE 0.03f /* of the estimate of a drag's speed */
#define DOLLY_PER_HEIGHT 3.0f /* the log of the change in distance, for a drag across the picture */
#define LEAST_SLOPE 0.05f     /* the sine of a ray's angle to a map */
#define LEAST_GRAB 0.01f      /* of the distance */

/* The point that a pixel shows, in the plane through the goal's point, measured from that point. */
static vtg_vec3 offset_at(const orbit_camera *c, const frame *f, vtg_vec3 pixel) {
    const viewport *s = f->viewport;
    full_lens lens = camera_lens(&c->base, f);
    vtg_vec3 ray = lens_ray(lens, viewport_aspect(s), 2 * (pixel.x - s->x) / s->width - 1,
                            1 - 2 * (pixel.y - s->y) / s->height);
    float depth = is_ortho(lens) ? 1 : c->distance + c->focal_offset.z;
    return vtg_rotate(orbit_facing(c, f),
                      vtg_vec(ray.x * depth + c->focal_offset.x, ray.y * depth + c->focal_offset.y, 0));
}

static vtg_vec3 eye_to_point(const orbit_camera *c, const frame *f) {
    return vtg_rotate(orbit_facing(c, f), vtg_sub(vtg_scale(FORWARD, c->distance), c->focal_offset));
}

/* A pan holds the surface that is under the pointer, if there is one. */
static void grab(orbit_camera *c, const frame *f, vtg_vec3 pixel) {
    const float reach = 20; /* distances */
    c->grab_depth = 1;
    if (is_ortho(c->base.lens)) return;
    vtg_vec3 eye = vtg_sub(c->point, eye_to_point(c, f));
    vtg_vec3 ray = vtg_sub(vtg_add(c->point, offset_at(c, f, pixel)), eye);
    vtg_hit hit;
    if (scene_sweep(f, eye, vtg_along(eye, ray, reach), 0,
                    &(vtg_filter){(uint32_t)c->base.collide_mask, NULL, 0}, &hit))
        c->grab_depth = most(hit.distance / vtg_length(ray), LEAST_GRAB);
}

/* Through a pixel, as far as the goal's point is. */
static vtg_vec3 ray_at(const orbit_camera *c, const frame *f, vtg_vec3 pixel) {
    vtg_vec3 ahead = vtg_scale(vtg_rotate(orbit_facing(c, f), FORWARD), c->distance);
    return is_ortho(c->base.lens) ? ahead : vtg_add(eye_to_point(c, f), offset_at(c, f, pixel));
}

/* Square to the map that the point is held to, or that it may not sink through. Zero if there is none. */
static vtg_vec3 map_normal(const orbit_camera *c, const frame *f) {
    vtg_vec3 size = vtg_sub(c->max_point, c->min_point);
    if (size.y == 0) return UP;
    if (size.z == 0) return FORWARD;
    return size.x == 0 ? RIGHT : viewport_up(f->viewport);
}

/* How many rays it takes to cross a gap, toward the map or away. 0 near the horizon, where that is too far.
 */
static float rays_across(const orbit_camera *c, const frame *f, vtg_vec3 pixel, vtg_vec3 gap) {
    vtg_vec3 ray = ray_at(c, f, pixel);
    float slope = vtg_dot(ray, map_normal(c, f));
    return fabsf(slope) > LEAST_SLOPE * vtg_length(ray) ? vtg_dot(gap, map_normal(c, f)) / slope : 0;
}

static float rays_to_limits(const orbit_camera *c, const frame *f, vtg_vec3 pixel, vtg_vec3 point) {
    return rays_across(c, f, pixel, vtg_sub(vec3_least(vec3_most(point, c->min_point), c->max_point), point));
}

/* A point that has left its map goes back along the pointer's ray, which leaves what is under the pointer. */
static void move_point(orbit_camera *c, const frame *f, vtg_vec3 pixel, vtg_vec3 move) {
    vtg_vec3 point = vtg_add(c->point, move);
    c->point = vtg_along(point, ray_at(c, f, pixel), rays_to_limits(c, f, pixel, point));
}

static void pan(orbit_camera *c, const frame *f, vtg_vec3 pixel, vtg_vec3 moved) {
    vtg_vec3 was = vtg_sub(pixel, moved);
    vtg_vec3 held = offset_at(c, f, was);
    bool is_on_map = vtg_dot(vtg_sub(c->max_point, c->min_point), map_normal(c, f)) == 0;
    float depth = c->grab_depth;
    if (is_on_map && !is_ortho(c->base.lens)) depth = most(1 - rays_across(c, f, was, held), LEAST_GRAB);
    move_point(c, f, pixel, vtg_scale(vtg_sub(held, offset_at(c, f, pixel)), depth));
}

/* The whole line through the pixel stays where it is. */
static void dolly(orbit_camera *c, const frame *f, vtg_vec3 pixel, float factor) {
    vtg_vec3 before = offset_at(c, f, pixel);
    float distance = c->distance;
    full_lens *lens = &c->base.lens;
    if (is_ortho(*lens))
        lens->ortho_height = clamp(lens->ortho_height * factor, c->min_ortho_height, c->max_ortho_height);
    else
        c->distance = orbit_limit_distance(c, distance * factor);
    if (c->dolly_to_pointer) move_point(c, f, pixel, vtg_sub(before, offset_at(c, f, pixel)));
    c->grab_depth = most(1 + (c->grab_depth - 1) * distance / c->distance, LEAST_GRAB);
}

static void orbit(orbit_camera *c, const frame *f, vtg_vec3 turn) {
    c->yaw = limit_yaw(c->yaw, turn.x, c->min_yaw, c->max_yaw);
    c->pitch += turn.y;
    f->viewport->look.turned += fabsf(turn.x) + fabsf(turn.y);
}

static void act(orbit_camera *c, const frame *f, orbit_action action, vtg_vec3 pixel, vtg_vec3 moved,
                float spread) {
    float height = f->viewport->height;
    if (action == ORBITS) {
        vtg_vec3 turn = vtg_scale(moved, -2 * PI * c->orbit_speed / height);
        c->turned = vtg_add(c->turned, turn);
        orbit(c, f, turn);
    }
    if (action == PANS || action == PANS_AND_DOLLIES) pan(c, f, pixel, moved);
    if (action == PANS_AND_DOLLIES || (action == DOLLIES && spread != 1))
        dolly(c, f, pixel, 1 / spread);
    else if (action == DOLLIES)
        dolly(c, f, c->pointer, expf(clamp(DOLLY_PER_HEIGHT * moved.y / height, -9, 9)));
    orbit_limit(c);
}

static orbit_action held_action(const orbit_camera *c, const viewport *s) {
    if (s->touches.count) return (orbit_action)(s->touches.count == 1 ? c->one_finger : c->two_fingers);
    if (c->pan_button && key_set_has(&s->held, c->pan_button)) return PANS;
    if (c->dolly_button && key_set_has(&s->held, c->dolly_button)) return DOLLIES;
    return c->orbit_button && key_set_has(&s->held, c->orbit_button) ? ORBITS : NO_ACTION;
}

static void turn_look(orbit_camera *c, vtg_angles by) {
    c->yaw = limit_yaw(c->yaw, by.yaw, c->min_yaw, c->max_yaw);
    c->pitch += by.pitch;
    orbit_limit(c);
}

bool orbit_input(object *self, const frame *f, const event *e) {
    orbit_camera *c = (orbit_camera *)self;
    const viewport *s = f->viewport;
    bool is_touch = e->type == VTG_EVENT_TOUCH;
    if (e->type == VTG_EVENT_LOOK) {
        turn_look(c, look_of_event(viewport_direction(f), f, e));
        return true;
    }
    if (s->all_touches.count && !is_touch) return false; /* a host may report a finger as the mouse too */
    vtg_vec3 pixel = s->touches.count ? touches_middle(&s->touches) : vtg_vec(e->x, e->y, 0);
    vtg_vec3 moved = {e->dx, e->dy, 0};
    orbit_action action = held_action(c, s);
    if (e->type == VTG_EVENT_WHEEL) {
        dolly(c, f, pixel, powf(c->zoom_step, -clamp(e->value, -20, 20)));
        orbit_limit(c);
    } else if (e->type == VTG_EVENT_MOUSE || (is_touch && e->code == VTG_TOUCH_MOVE)) {
        act(c, f, action, pixel, moved, is_touch ? e->value : 1);
    } else if (action != NO_ACTION && (is_touch || e->type == VTG_EVENT_KEY)) {
        grab(c, f, pixel);
        c->pointer = pixel;
        c->spin = ZERO;
        c->swing = ZERO;
    }
    return action != NO_ACTION || e->type == VTG_EVENT_WHEEL;
}

/* A release that comes in a frame of its own is no sign that the hand had stopped. */
void orbit_drive(object *self, const frame *f) {
    orbit_camera *c = (orbit_camera *)self;
    bool was_orbiting = c->orbiting;
    orbit_action action = held_action(c, f->viewport);
    c->orbiting = action == ORBITS;
    if (c->orbiting || !vec3_equal(c->turned, ZERO))
        c->swing = damp_vec3(damper_for(SPEED_HALF_LIFE, f->real_dt), c->swing, c->turned);
    if (was_orbiting && action == NO_ACTION && c->inertia > 0)
        c->spin = vtg_scale(c->swing, -(float)LN2 / SPEED_HALF_LIFE);
    c->turned = ZERO;

    turn_look(c, look_of_held(viewport_direction(f), f));
}
