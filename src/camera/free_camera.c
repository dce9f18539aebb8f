/* Flies where the player steers it, with inertia. */
#include "camera/headway.h"

typedef struct free_camera {
    camera base;
    vtg_vec3 position, velocity;
    float yaw, pitch, speed, boost, half_life;
    int forward_key, back_key, left_key, right_key, up_key, down_key, boost_key, boost_button;
    int side_axis, forward_axis, up_axis, down_axis;

    headway headway;
    vtg_vec3 thrust; /* the velocity that the player asks for in this frame */
} free_camera;

static void turn_by(free_camera *c, vtg_angles change) {
    c->yaw = wrap_angle(c->yaw + change.yaw);
    c->pitch = clamp(c->pitch + change.pitch, -PI / 2, PI / 2);
}

static bool input(object *self, const frame *f, const event *e) {
    if (event_looks(e)) turn_by((free_camera *)self, look_of_event(viewport_direction(f), f, e));
    return event_looks(e);
}

static void drive(object *self, const frame *f) {
    free_camera *c = (free_camera *)self;
    const viewport *s = f->viewport;
    vtg_angles change = look_of_held(viewport_direction(f), f);
    vtg_quat midway = rotation_in(s->basis, c->yaw + change.yaw / 2,
                                  clamp(c->pitch + change.pitch / 2, -PI / 2, PI / 2), 0);
    turn_by(c, change);

    vtg_vec3 stick = viewport_stick(s, c->side_axis, c->forward_axis, viewport_direction(f)->dead_zone);
    vtg_vec3 level = {viewport_keys(s, c->left_key, c->right_key) + stick.x, 0,
                      viewport_keys(s, c->forward_key, c->back_key) + stick.y};
    float rise = viewport_keys(s, c->down_key, c->up_key) + s->axes[c->up_axis] - s->axes[c->down_axis];
    bool boosted = key_set_has(&s->held, c->boost_key) || key_set_has(&s->held, c->boost_button);
    c->thrust = vtg_scale(vec3_limit(vtg_along(vtg_rotate(midway, level), viewport_up(s), rise), 1),
                          c->speed * (boosted ? c->boost : 1));
}

static bool step(object *self, const frame *f, shot *s) {
    free_camera *c = (free_camera *)self;
    if (f->fresh && !f->matched) c->velocity = ZERO;
    vtg_vec3 move = {coast(&c->velocity.x, c->thrust.x, c->half_life, f->dt),
                     coast(&c->velocity.y, c->thrust.y, c->half_life, f->dt),
                     coast(&c->velocity.z, c->thrust.z, c->half_life, f->dt)};
    c->position = vtg_sub(c->position, headway_lost(&c->headway, &c->base, f));
    vtg_vec3 to = vtg_add(c->position, move);
    c->thrust = ZERO;
    vtg_vec3 reached = vec3_equal(move, ZERO) ? to : modifiers_bound(&c->base.modifiers, f->store, to, true);
    if (camera_collides(&c->base, f)) {
        probe p;
        camera_probe(&p, &c->base, f, s->lens);
        reached = probe_slide(&p, c->position, reached);
    }
    if (!vec3_equal(reached, to)) c->velocity = vec3_across(c->velocity, vtg_normalize(vtg_sub(reached, to)));
    c->headway.move = vtg_sub(reached, c->position);
    if (vec3_in_range(reached)) c->position = reached;
    shot_from_eye(s, c->position);
    s->pose.rotation = rotation_in(f->viewport->basis, c->yaw, c->pitch, 0);
    return true;
}

static void face(free_camera *c, const frame *f, vtg_quat rotation) {
    vtg_angles facing = angles_in(f->viewport->basis, rotation);
    c->yaw = facing.yaw;
    c->pitch = clamp(facing.pitch, -PI / 2, PI / 2);
}

static bool adopt(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    free_camera *c = (free_camera *)self;
    face(c, f, pose.rotation);

    /* From a place where it may not be, it settles to the nearest where it may. */
    c->position = modifiers_bound(&c->base.modifiers, f->store, pose.position, true);
    bool is_allowed = vec3_equal(c->position, pose.position);
    c->velocity = is_allowed ? vec3_limit(velocity, MAX_LENGTH) : ZERO;
    return is_allowed;
}

static void adjust(object *self, const frame *f) {
    free_camera *c = (free_camera *)self;
    c->yaw = wrap_angle(c->yaw);
    camera_preview(&c->base,
                   (vtg_transform){c->position, rotation_in(f->viewport->basis, c->yaw, c->pitch, 0)});
}

#define SELF free_camera
static const field properties[] = {
    POINT(position,
          "Where it is, before modifiers. It does not fly past one that holds it, such as a Confine."),
    NUMBER(yaw, 0, -1e6, 1e6, "rad", "Positive turns left.", .flags = ANGLE),
    NUMBER(pitch, 0, -PI / 2, PI / 2, "rad", "Positive looks up."),
    VECTOR(velocity, 0, 0, 0, "m/s", "How it is moving.", .flags = VTG_READ_ONLY),
    NUMBER(speed, 10, 0, 1e5, "m/s", "How fast it flies at full thrust."),
    NUMBER(boost, 4, 0, 1000, NULL, "Multiplies the speed while the boost key is held."),
    HALF_LIFE(half_life, 0.1, "How slowly it starts and stops."),
    KEY(forward_key, "w", "Flies forward."),
    KEY(back_key, "s", "Flies back."),
    KEY(left_key, "a", "Flies left."),
    KEY(right_key, "d", "Flies right."),
    KEY(up_key, "e", "Rises."),
    KEY(down_key, "q", "Sinks."),
    KEY(boost_key, "left_shift", "Flies faster."),
    KEY(boost_button, "pad_left_stick", "Flies faster, from a pad."),
    AXIS(side_axis, "left_x", "Flies sideways."),
    AXIS(forward_axis, "left_y", "Flies forward and back."),
    AXIS(up_axis, "right_trigger", "Rises."),
    AXIS(down_axis, "left_trigger", "Sinks."),
    END_FIELDS,
};

static const field state[] = {NESTED(headway, vtg_headway_fields), END_FIELDS};

const class vtg_free_camera_class = {
    .name = "FreeCamera",
    .doc = "Flies by mouse and keys, or by pad. It turns as its view's DirectionCursor is set up to.",
    .base = &vtg_camera_class,
    .size = sizeof(free_camera),
    .roles = CAMERA_ROLES | LOOKS,
    .properties = properties,
    .state = state,
    .adjust = adjust,
    .sample = camera_sample,
    .input = input,
    .drive = drive,
    .step = step,
    .adopt = adopt,
};
