/* Orbits the player's head: it faces as its source does, from the opposite side of a sphere. */
#include "camera/upright.h"
#include "camera/zoom.h"

#define SHOULDER_SPEED 2.5f /* m/s, of gliding in before a wall */
/* Sines of the angle by which the top of the picture points down. */
#define TIPPING_OVER 0.1f
#define UPSIDE_DOWN 0.7f

typedef struct cursor_camera {
    camera base;
    link target, source;
    vtg_vec3 pivot;
    pivot_binding binding;
    float distance, shoulder, half_life, turn_half_life, max_lag;
    wheel_zoom zoom;
    bool reverse, steady_aim;

    follower head;
    vtg_quat facing;
    float turn_lag[4];
    float recent_roll; /* the most that its source has had, fading as the lag does */
    float tucked;      /* how much of the shoulder a wall has taken */
} cursor_camera;

/* Whether the short way from one facing to the next is through yaw that the cursor forbids. */
static bool must_go_round(const cursor_camera *c, const frame *f, vtg_quat from, vtg_quat to) {
    const direction_cursor *cursor = c->turn_half_life > 0 ? source_cursor(&c->source, f) : NULL;
    if (!cursor || !yaw_is_limited(cursor->min_yaw, cursor->max_yaw)) return false;
    vtg_quat basis = f->viewport->basis;
    return fabsf(cursor_yaw_between(cursor, f, heading_in(basis, from), heading_in(basis, to))) > PI;
}

/* A lag cuts corners, which rolls the horizon. So it may roll only as much as its source has. */
static vtg_quat limit_roll(cursor_camera *c, const frame *f, vtg_quat goal, vtg_quat behind, double dt) {
    vtg_quat basis = f->viewport->basis;
    vtg_quat level = rotation_level(basis, behind);
    if (source_cursor(&c->source, f)) return level;
    float fading = c->recent_roll * (float)vtg_decay(c->turn_half_life, dt);
    c->recent_roll = most(quat_angle(rotation_level(basis, goal), goal), fading);

    /* Upside down, there is no horizon to keep. */
    float inversion = -vtg_dot(vtg_rotate(behind, UP), viewport_up(f->viewport));
    float allowed = c->recent_roll + PI * ramp(inversion, TIPPING_OVER, UPSIDE_DOWN);
    float roll = quat_angle(level, behind);
    return roll <= allowed ? behind : vtg_slerp(level, behind, allowed / roll);
}

/* Lags the quaternion's four numbers, which has no pole and no seam at 180 degrees. */
static vtg_quat lag_turn(cursor_camera *c, const frame *f, vtg_quat goal) {
    vtg_quat was = c->facing;
    bool is_opposite = goal.x * was.x + goal.y * was.y + goal.z * was.z + goal.w * was.w < 0;
    if (is_opposite != must_go_round(c, f, was, goal)) goal = (vtg_quat){-goal.x, -goal.y, -goal.z, -goal.w};
    c->facing = goal;
    float *lag = c->turn_lag;
    float step[4] = {goal.x - was.x, goal.y - was.y, goal.z - was.z, goal.w - was.w};
    if (f->fresh || c->turn_half_life == 0) {
        memset(lag, 0, sizeof c->turn_lag);
        c->recent_roll =
            c->turn_half_life > 0 ? quat_angle(rotation_level(f->viewport->basis, goal), goal) : 0;
        return goal;
    }
    double dt = source_is_look(&c->source, f) ? f->real_dt : f->dt;
    damper d = damper_for(c->turn_half_life, dt);
    for (int i = 0; i < 4; i++) lag[i] = damp(d, lag[i], step[i]);
    vtg_quat behind = {goal.x + lag[0], goal.y + lag[1], goal.z + lag[2], goal.w + lag[3]};
    return quat_normalize(&behind) ? limit_roll(c, f, goal, behind, dt) : goal;
}

/* The first leg of a boom with a steady aim. It starts the second from as far out as there is room. It looks
 * ahead by the head's own step in this frame, since the boom's velocity has the tucking itself in it. */
static float reach_shoulder(cursor_camera *c, const frame *f, vtg_vec3 head_step, shot *s) {
    float whole = fabsf(c->shoulder);
    vtg_vec3 side = vtg_rotate(s->pose.rotation, vtg_vec(copysignf(1, c->shoulder), 0, 0));
    float must = 0;
    float should = 0;
    if (camera_collides(&c->base, f)) {
        probe p;
        camera_probe(&p, &c->base, f, s->lens);
        p.radius += SKIN; /* so that the second leg can run along the wall */
        must = whole - probe_free(&p, s->pivot, side, whole);
        if (c->base.foresight > 0 && !f->fresh && f->dt > NO_TIME) {
            float seconds = least(c->base.foresight, whole / SHOULDER_SPEED);
            vtg_vec3 ahead = vec3_limit(vtg_scale(head_step, seconds / (float)f->dt), MAX_LENGTH);
            should = whole - probe_free(&p, probe_reach(&p, s->pivot, vtg_add(s->pivot, ahead)), side, whole);
        }
    }
    float before = c->tucked;
    float eased = should + (before - should) * (float)vtg_decay(c->base.recover_half_life, f->dt);
    if (should > before) eased = least(should, before + SHOULDER_SPEED * (float)f->dt);
    c->tucked = f->fresh ? must : clamp(eased < 1e-5f ? 0 : eased, must, whole);
    if (!f->fresh && c->tucked > before) c->base.pull_in = vtg_scale(side, before - c->tucked);
    s->pivot = vtg_along(s->pivot, side, whole - c->tucked);
    return copysignf(whole - c->tucked, c->shoulder);
}

static bool step(object *self, const frame *f, shot *s) {
    cursor_camera *c = (cursor_camera *)self;
    vtg_transform target;
    vtg_quat facing;
    if (!link_pose(&c->target, f, &target) || !source_rotation(&c->source, f, &facing)) return false;
    facing = lag_turn(c, f, facing);
    if (c->reverse) facing = vtg_multiply(quat_exp(vtg_scale(viewport_up(f->viewport), PI)), facing);
    shot_from_pivot(s, pivot_place(&c->binding, f, target, c->pivot));
    vtg_vec3 head_step = vtg_sub(s->pivot, c->head.goal);
    s->pose = (vtg_transform){follow_point(&c->head, f, s->pivot, c->half_life), facing};
    if (c->max_lag > 0) {
        c->head.lag = vec3_limit(c->head.lag, c->max_lag);
        s->pose.position = vtg_add(s->pivot, c->head.lag);
    }
    s->holds_line = c->steady_aim;
    float shoulder = c->steady_aim ? reach_shoulder(c, f, head_step, s) : c->shoulder;
    s->pose.position = vtg_place(s->pose, vtg_vec(shoulder, 0, zoom_step(&c->zoom, f, c->distance)));
    return true;
}

static bool input(object *self, const frame *f, const event *e) {
    cursor_camera *c = (cursor_camera *)self;
    if (!event_zooms(e)) return source_input(&c->source, f, e);
    zoom_by_event(&c->zoom, &c->distance, e);
    return true;
}

static void drive(object *self, const frame *f) { source_drive(&((cursor_camera *)self)->source, f); }

static vtg_result check(object *self, store *s) { return zoom_check(&((cursor_camera *)self)->zoom, s); }

static void turn_with_portal(object *self, const frame *f, vtg_quat portal) {
    float *lag = ((cursor_camera *)self)->turn_lag;
    vtg_quat turned = vtg_multiply(portal, (vtg_quat){lag[0], lag[1], lag[2], lag[3]});
    memcpy(lag, &turned, sizeof turned);
}

#define SELF cursor_camera
static const field properties[] = {
    FOLLOWED(target, "Whom it orbits."),
    PROPERTY(source, PROVIDER, "What it faces as. Nil is its view's DirectionCursor."),
    VECTOR(pivot, 0, 1.7f, 0, "m", "The head, in the target's frame."),
    PIVOT_BINDING_PROPERTY,
    LENGTH(distance, 4, "How far behind the head it is.", .flags = STEERED),
    NUMBER(shoulder, 0, -1000, 1000, "m", "How far to the right of the head it is."),
    HALF_LIFE(half_life, 0, "How far it lags behind the head."),
    HALF_LIFE(turn_half_life, 0, "How far its turn lags behind the source's."),
    BOOLEAN(reverse, false, "Looks back from the other side."),
    BOOLEAN(
        steady_aim, false,
        "The boom goes out to the shoulder and then straight back, so a wall behind leaves the line of aim alone."),
    LENGTH(max_lag, 0, "The furthest that it falls behind the head; 0 for no limit.",
           .flags = ZERO_IS_ENDLESS),
    ZOOM_PROPERTIES,
    COLLIDES_BY_DEFAULT,
    END_FIELDS,
};

static const field state[] = {
    PIVOT_BINDING_STATE,        NESTED(head, vtg_follower_fields),
    MOTION(facing, ROTATION),   STATE_WITH(turn_lag, NUMBER, ARRAY_OF(turn_lag)),
    STATE(recent_roll, NUMBER), ZOOM_STATE,
    STATE(tucked, NUMBER),      END_FIELDS,
};

const class vtg_cursor_camera_class = {
    .name = "CursorCamera",
    .doc = "Orbits a target's head, facing as its source does.",
    .base = &vtg_camera_class,
    .size = sizeof(cursor_camera),
    .roles = CAMERA_ROLES | LOOKS,
    .properties = properties,
    .state = state,
    .check = check,
    .sample = camera_sample,
    .input = input,
    .drive = drive,
    .step = step,
    .turn = turn_with_portal,
};
