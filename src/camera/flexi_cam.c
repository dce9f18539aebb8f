/* Chases a place behind its target as if on elastic. Held at one place, it is a FixedCamera. */
#include "camera/camera.h"
#include "camera/stride.h"
#include "camera/upright.h"

enum { YAW, FULL, WORLD, VELOCITY };

enum { BY_POINT, BY_HEADING };

#define HEAD_ROOM 2.0f /* metres above any target that are taken to be clear */
/* Level speeds in m/s. From the first to the second, the way that a target moves takes over from its heading.
 */
#define CREEPING 1.0f
#define UNDER_WAY 4.0f
#define VELOCITY_HALF_LIFE 0.1f
#define SWING_HALF_LIFE 0.1f /* of going from one to the other, as when a car reverses */

typedef struct flexi_cam {
    camera base;
    link target;
    vtg_vec3 offset, look_offset, half_life;
    float aim_half_life, max_lag, spring;
    int binding, aims_by;

    follower eye;
    vtg_vec3 velocity;
    vtg_quat axes;
    aim aim;
    upright upright;
    /* Only for the binding "velocity". */
    stride_state stride;
    vtg_vec3 trail;
    float drift;
    lagged swing;
} flexi_cam;

typedef struct fixed_camera {
    flexi_cam base;
    vtg_vec3 position;
    vtg_quat rotation;
    link look_at;
} fixed_camera;

/* The yaw from a target's heading to the way that it is moving. */
static float drift_step(flexi_cam *c, const frame *f, const stride *target, vtg_quat heading) {
    /* A follower's lag is its goal's velocity, smoothed in the same way at any frame rate. */
    if (f->fresh)
        c->trail = follower_start(ZERO, f->drift, VELOCITY_HALF_LIFE).lag;
    else if (target->moved)
        c->trail = damp_vec3(damper_for(VELOCITY_HALF_LIFE, f->dt), c->trail, target->step);
    vtg_vec3 velocity =
        vtg_rotate(vtg_conjugate(heading), vtg_scale(c->trail, -(float)LN2 / VELOCITY_HALF_LIFE));
    float share = ramp(hypotf(velocity.x, velocity.z), CREEPING, UNDER_WAY);

    /* While both count, the angle does not wrap: straight backward, it would change sides. */
    float angle = atan2f(-velocity.x, -velocity.z);
    if (share == 0 || share == 1 || f->fresh)
        c->drift = angle;
    else
        c->drift += wrap_angle(angle - c->drift);
    return follow_number(&c->swing, f, share * c->drift, SWING_HALF_LIFE, true);
}

static float drift_angle(flexi_cam *c, const frame *f, stride target, vtg_quat from, vtg_quat to) {
    int parts = f->fresh ? 1 : substeps(f->dt);
    frame part = *f;
    part.dt /= parts;
    target.step = vtg_scale(target.step, 1 / (float)parts);
    for (int i = 1; i < parts; i++)
        drift_step(c, &part, &target, vtg_slerp(from, to, (float)i / (float)parts));
    return drift_step(c, &part, &target, to);
}

static vtg_quat binding_axes(flexi_cam *c, const frame *f, const stride *target) {
    if (c->binding == FULL || c->binding == WORLD) {
        c->upright.known = false;
        return c->binding == FULL ? target->pose.rotation : f->viewport->basis;
    }
    vtg_quat heading = upright_step(&c->upright, f, target->pose.rotation);
    if (c->binding == YAW) return heading;
    vtg_quat last_heading = vtg_multiply(c->axes, vtg_euler(-c->swing.goal - c->swing.lag, 0, 0));
    return vtg_multiply(heading, vtg_euler(drift_angle(c, f, *target, last_heading, heading), 0, 0));
}

static bool sample_target(flexi_cam *c, const frame *f, stride *target) {
    if (c->binding == VELOCITY) return stride_take(&c->stride, &c->base.base, &c->target, f, target);
    c->stride.known = false;
    return link_pose(&c->target, f, &target->pose);
}

static void chase_axis(const flexi_cam *c, float *lag, float *velocity, float step, float half_life,
                       double dt) {
    if (c->spring > 0) {
        spring_step(lag, velocity, step, half_life, 1 - c->spring, dt);
    } else {
        *lag = damp(damper_for(half_life, dt), *lag, step);
        *velocity = half_life > 1e-6f ? -*lag * (float)LN2 / half_life : 0;
    }
}

static void chase(flexi_cam *c, const frame *f, vtg_vec3 goal, vtg_quat axes) {
    vtg_vec3 h = c->half_life;
    bool uniform = h.x == h.y && h.y == h.z;
    int parts = c->max_lag > 0 || !uniform ? substeps(f->dt) : 1;
    vtg_vec3 whole = vtg_scale(vtg_sub(goal, c->eye.goal), 1 / (float)parts);
    for (int i = 0; i < parts; i++) {
        vtg_quat out = uniform ? IDENTITY : vtg_slerp(c->axes, axes, ((float)i + 0.5f) / (float)parts);
        vtg_quat in = vtg_conjugate(out);
        vtg_vec3 lag = vtg_rotate(in, c->eye.lag);
        vtg_vec3 velocity = vtg_rotate(in, c->velocity);
        vtg_vec3 step = vtg_rotate(in, whole);
        chase_axis(c, &lag.x, &velocity.x, step.x, h.x, f->dt / parts);
        chase_axis(c, &lag.y, &velocity.y, step.y, h.y, f->dt / parts);
        chase_axis(c, &lag.z, &velocity.z, step.z, h.z, f->dt / parts);
        c->eye.lag = vtg_rotate(out, c->max_lag > 0 ? vec3_limit(lag, c->max_lag) : lag);
        c->velocity = vtg_rotate(out, velocity);
    }
}

/* As if it had long followed a target that moves at the frame's drift. */
static void start(flexi_cam *c, const frame *f, vtg_quat axes) {
    float ratio = 1 - c->spring;
    float seconds = (c->spring > 0 ? 2 * ratio * ratio : 1) / (float)LN2;
    vtg_vec3 lag = vec3_times(vtg_rotate(vtg_conjugate(axes), f->drift), vtg_scale(c->half_life, -seconds));
    c->eye.lag = vtg_rotate(axes, c->max_lag > 0 ? vec3_limit(lag, c->max_lag) : lag);
    c->velocity = f->drift;
}

/* The boom starts over the target, as high as what the camera looks at if there is room. */
static vtg_vec3 pivot_of(flexi_cam *c, const frame *f, vtg_transform target, full_lens lens) {
    vtg_vec3 pivot = vtg_place(target, vtg_vec(0, most(c->look_offset.y, 0), 0));
    if (c->look_offset.y <= HEAD_ROOM || !camera_collides(&c->base, f)) return pivot;
    probe p;
    camera_probe(&p, &c->base, f, lens);
    return probe_reach(&p, vtg_place(target, vtg_vec(0, HEAD_ROOM, 0)), pivot);
}

/* Bound in full, it rolls with the target. Right above the target, it must not turn toward its own lag. */
static vtg_vec3 up_of(const flexi_cam *c, const frame *f) {
    vtg_vec3 up = c->binding == FULL ? vtg_rotate(c->axes, UP) : viewport_up(f->viewport);
    vtg_vec3 sight = vtg_sub(c->look_offset, c->offset);
    if (fabsf(sight.y) < 2 * hypotf(sight.x, sight.z)) return up; /* nowhere near steep */
    return steady_up(up, vtg_multiply(c->axes, vtg_look_at(ZERO, sight, UP).rotation));
}

static bool step(object *self, const frame *f, shot *s) {
    flexi_cam *c = (flexi_cam *)self;
    stride motion;
    if (!sample_target(c, f, &motion)) return false;
    vtg_transform target = motion.pose;
    vtg_quat axes = binding_axes(c, f, &motion);
    vtg_vec3 goal = vtg_place((vtg_transform){target.position, axes}, c->offset);
    if (f->fresh)
        start(c, f, axes);
    else
        chase(c, f, goal, axes);
    c->eye.goal = goal;
    c->axes = axes;

    if (c->binding == WORLD || c->binding == VELOCITY) target.rotation = axes;
    s->pivot = pivot_of(c, f, target, s->lens);
    s->subject = vtg_place(target, c->look_offset);
    s->has_subject = true;
    s->pose.position = vtg_add(goal, c->eye.lag);
    vtg_vec3 sight = c->aims_by == BY_HEADING ? vtg_rotate(axes, vtg_sub(c->look_offset, c->offset))
                                              : vtg_sub(s->subject, s->pose.position);
    s->pose.rotation = aim_along(&c->aim, f, sight, up_of(c, f), c->aim_half_life);
    return true;
}

/* A pull-in toward the target leaves the line to a point that is not over it. */
static void reframe(object *self, const frame *f, const shot *was, shot *s, bool by_wall) {
    const flexi_cam *c = (flexi_cam *)self;
    if (c->aims_by == BY_HEADING || vec3_equal(s->subject, s->pivot) || value_items(&c->base.modifiers.value))
        return;
    shot_keep_in_sight(s, was->pose.position, s->subject, f->viewport->basis);
}

static bool step_fixed(object *self, const frame *f, shot *s) {
    fixed_camera *c = (fixed_camera *)self;
    vtg_transform subject;
    bool looks = link_is_set(&c->look_at);
    s->has_subject = link_pose(&c->look_at, f, &subject);
    shot_from_eye(s, c->position);
    if (!looks) s->pose.rotation = c->rotation;
    if (looks && !s->has_subject) say_jumped(f);
    if (!s->has_subject) return true;
    s->subject = vtg_place(subject, c->base.look_offset);
    s->pose.rotation = aim_along(&c->base.aim, f, vtg_sub(s->subject, c->position), viewport_up(f->viewport),
                                 c->base.aim_half_life);
    return true;
}

static void adjust_fixed(object *self, const frame *f) {
    fixed_camera *c = (fixed_camera *)self;
    vtg_transform pose = {c->position, c->rotation};
    if (c->look_at.constant_type != VTG_NIL)
        pose = vtg_look_at(c->position, c->look_at.constant.position, viewport_up(f->viewport));
    camera_preview(&c->base.base, pose);
}

static vtg_value get_half_life(object *self, const frame *f) {
    vtg_vec3 h = ((flexi_cam *)self)->half_life;
    return h.x == h.y && h.y == h.z ? vtg_number(h.x) : vtg_vec3_value(h);
}

static const char *const bindings[] = {"yaw", "full", "world", "velocity", NULL};
static const char *const aims[] = {"point", "heading", NULL};

#define SELF flexi_cam
static const field properties[] = {
    FOLLOWED(target, "What it chases."),
    VECTOR(offset, 0, 2, 5, "m", "Where it wants to be, in the target's frame."),
    VECTOR(look_offset, 0, 1, 0, "m", "What it looks at, in the target's frame."),
    CHOICE(
        binding, "yaw", bindings,
        "How much of the target's rotation the offset takes: its heading, all, or none. `velocity` takes the way that it is moving, and its heading when it is slow."),
    VECTOR(half_life, 0.2f, 0.2f, 0.2f, "s",
           "How far it lags: one number, or one for each axis of the offset.", .max = MAX_SECONDS,
           .flags = PER_AXIS, .get = get_half_life),
    {ALIAS("aim", aims_by, CHOICE), .initial = TEXT_VALUE("point"), .choices = aims,
     .doc =
         "`heading` keeps the direction that it has at rest, in the frame of its binding, however it lags."},
    HALF_LIFE(aim_half_life, 0, "How far its turn lags behind the target."),
    LENGTH(max_lag, 0, "The furthest that it falls behind; 0 for no limit.", .flags = ZERO_IS_ENDLESS),
    NUMBER(spring, 0, 0, 0.95, NULL,
           "Above 0 it overshoots, the more the higher, and its swing halves every half-life."),
    COLLIDES_BY_DEFAULT,
    END_FIELDS,
};

static const field state[] = {
    NESTED(eye, vtg_follower_fields),
    MOTION(velocity, VECTOR),
    MOTION(axes, ROTATION),
    NESTED(aim, vtg_aim_fields),
    NESTED(upright, vtg_upright_fields),
    NESTED(stride, vtg_stride_fields),
    MOTION(trail, VECTOR),
    STATE(drift, NUMBER),
    NESTED(swing, vtg_lagged_fields),
    END_FIELDS,
};

const class vtg_flexi_cam_class = {
    .name = "FlexiCam",
    .doc = "Chases a place behind its target elastically.",
    .base = &vtg_camera_class,
    .size = sizeof(flexi_cam),
    .roles = CAMERA_ROLES,
    .properties = properties,
    .state = state,
    .sample = camera_sample,
    .step = step,
    .reframe = reframe,
};
#undef SELF

/* From a match until time advances, it is where it was matched to. */
static vtg_value get_place(object *self, const frame *f) {
    const camera *c = (camera *)self;
    return vtg_vec3_value(c->settle.phase == MATCHED ? c->shown.now.pose.position
                                                     : ((fixed_camera *)self)->position);
}

#define SELF fixed_camera
static const field fixed_properties[] = {
    POINT(position, "Where it stands.", .get = get_place),
    PROPERTY(look_at, PROVIDER, "What it faces."),
    {ALIAS("look_offset", base.look_offset, VECTOR), .unit = "m", .doc = "Added to `look_at`, in its frame."},
    {ALIAS("facing", rotation, ROTATION), .doc = "How it is turned when there is no `look_at`."},
    END_FIELDS,
};

const class vtg_fixed_camera_class = {
    .name = "FixedCamera",
    .doc = "A FlexiCam that is held at one place, and so is never pulled in. Its `class` is `\"FlexiCam\"`.",
    .base = &vtg_flexi_cam_class,
    .shown_as_base = true,
    .size = sizeof(fixed_camera),
    .roles = CAMERA_ROLES,
    .properties = fixed_properties,
    .adjust = adjust_fixed,
    .sample = camera_sample,
    .step = step_fixed,
};
