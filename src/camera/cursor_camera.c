/* Orbits the player's head: it faces as its source does, from the opposite side of a sphere. */
#include "camera/camera.h"

typedef struct cursor_camera {
    camera base;
    link target, source;
    vtg_vec3 pivot;
    float distance, shoulder, half_life, turn_half_life, min_distance, max_distance, zoom_step,
        zoom_half_life;
    bool reverse;

    follower head;
    vtg_quat facing;
    float turn_lag[4], zoom_lag;
} cursor_camera;

/* Whether the short way from one facing to the next is through yaw that the cursor forbids. */
static bool must_go_round(const cursor_camera *c, const frame *f, vtg_quat from, vtg_quat to) {
    const direction_cursor *cursor = c->turn_half_life > 0 ? source_cursor(&c->source, f) : NULL;
    if (!cursor || !yaw_is_limited(cursor->min_yaw, cursor->max_yaw)) return false;
    vtg_quat basis = f->viewport->basis;
    return fabsf(cursor_yaw_between(cursor, f, heading_in(basis, from), heading_in(basis, to))) > PI;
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
        return goal;
    }
    damper d = damper_for(c->turn_half_life, source_is_look(&c->source, f) ? f->real_dt : f->dt);
    for (int i = 0; i < 4; i++) lag[i] = damp(d, lag[i], step[i]);
    vtg_quat behind = {goal.x + lag[0], goal.y + lag[1], goal.z + lag[2], goal.w + lag[3]};
    if (!quat_normalize(&behind)) return goal;
    return source_cursor(&c->source, f) ? rotation_level(f->viewport->basis, behind) : behind;
}

static bool step(object *self, const frame *f, shot *s) {
    cursor_camera *c = (cursor_camera *)self;
    vtg_transform target;
    vtg_quat facing;
    if (!link_pose(&c->target, f, &target) || !source_rotation(&c->source, f, &facing)) return false;
    facing = lag_turn(c, f, facing);
    if (c->reverse) facing = vtg_multiply(quat_exp(vtg_scale(viewport_up(f->viewport), PI)), facing);
    if (c->zoom_lag != 0)
        c->zoom_lag = f->fresh ? 0 : damp(damper_for(c->zoom_half_life, f->real_dt), c->zoom_lag, 0);
    shot_from_pivot(s, vtg_place(target, c->pivot));
    s->pose = (vtg_transform){follow_point(&c->head, f, s->pivot, c->half_life), facing};
    s->pose.position = vtg_place(s->pose, vtg_vec(c->shoulder, 0, most(c->distance + c->zoom_lag, 0)));
    return true;
}

static bool input(object *self, const frame *f, const event *e) {
    cursor_camera *c = (cursor_camera *)self;
    if (e->type != VTG_EVENT_WHEEL) return source_input(&c->source, f, e);
    float zoomed = most(c->distance, 0.1f) * powf(c->zoom_step, -e->value);
    zoomed = clamp(zoomed, least(c->min_distance, c->distance), most(c->max_distance, c->distance));
    c->zoom_lag += c->distance - zoomed;
    c->distance = zoomed;
    return true;
}

static void drive(object *self, const frame *f) { source_drive(&((cursor_camera *)self)->source, f); }

static vtg_result check(object *self, store *s) {
    const cursor_camera *c = (cursor_camera *)self;
    return check_order(s, "min_distance", c->min_distance, "max_distance", c->max_distance);
}

#define SELF cursor_camera
static const field properties[] = {
    FOLLOWED(target, "Whom it orbits."),
    PROPERTY(source, PROVIDER, "What it faces as. Nil is its view's DirectionCursor."),
    VECTOR(pivot, 0, 1.7f, 0, "m", "The head, in the target's frame."),
    LENGTH(distance, 4, "Behind the head."),
    NUMBER(shoulder, 0, -1000, 1000, "m", "To the right of the head."),
    HALF_LIFE(half_life, 0, "Of following the head."),
    HALF_LIFE(turn_half_life, 0, "Of following the source."),
    BOOLEAN(reverse, false, "Looks back from the other side."),
    LENGTH(min_distance, 1, "The nearest that the wheel zooms."),
    LENGTH(max_distance, 20, "The furthest that the wheel zooms."),
    NUMBER(zoom_step, 1.15, 1, 10, NULL,
           "What one step of the wheel divides `distance` by; 1 turns the wheel off."),
    HALF_LIFE(zoom_half_life, 0.06, "Of the wheel's zoom."),
    COLLIDES_BY_DEFAULT,
    END_FIELDS,
};

static const field state[] = {
    NESTED(head, vtg_follower_fields),
    STATE(facing, ROTATION),
    STATE_WITH(turn_lag, NUMBER, ARRAY_OF(turn_lag)),
    STATE(zoom_lag, NUMBER),
    END_FIELDS,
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
};
