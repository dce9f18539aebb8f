/* A ray from the control's eye, which the mouse, the arrow keys and the right stick turn. */
#include "input/cursors.h"
#include "object/method.h"

#define FLEEING_ANGLE DEGREES(100) /* between a character's heading and the view */
#define FLEEING_SECONDS 0.3f

float limit_yaw(float yaw, float change, float low, float high) {
    if (!yaw_is_limited(low, high)) return wrap_angle(yaw + change);
    float middle = (low + high) / 2;
    if (yaw < low || yaw > high) yaw = middle + wrap_angle(yaw - middle);
    return clamp(yaw + change, low, high);
}

/* Of the reference. Yaw limits have none by default, and recentring falls back on the control. */
static bool heading_of(const direction_cursor *c, const frame *f, vtg_vec3 *or_control_at, float *heading) {
    const viewport *s = viewport_of(&c->base.base, f);
    vtg_transform pose;
    if (!link_pose(&c->reference, f, &pose) && !(or_control_at && id_pose_if_any(s->control, f, &pose)))
        return false;
    *heading = heading_in(s->basis, pose.rotation);
    if (or_control_at) *or_control_at = pose.position;
    return true;
}

float yaw_between(float from, float to, float low, float high) {
    if (!yaw_is_limited(low, high)) return wrap_angle(to - from);
    float middle = (low + high) / 2;
    return wrap_angle(to - middle) - wrap_angle(from - middle);
}

float cursor_yaw_between(const direction_cursor *c, const frame *f, float from, float to) {
    float heading = 0;
    if (!yaw_is_limited(c->min_yaw, c->max_yaw)) return wrap_angle(to - from);
    heading_of(c, f, NULL, &heading);
    return yaw_between(from - heading, to - heading, c->min_yaw, c->max_yaw);
}

static float yaw_from(object *self, const frame *f, float goal, float now) {
    return cursor_yaw_between((direction_cursor *)self, f, goal, now);
}

float cursor_limit_yaw(const direction_cursor *c, const frame *f, float yaw, float change) {
    float heading = 0;
    if (yaw_is_limited(c->min_yaw, c->max_yaw)) heading_of(c, f, NULL, &heading);
    return wrap_angle(heading + limit_yaw(yaw - heading, change, c->min_yaw, c->max_yaw));
}

static void turn_by(direction_cursor *c, const frame *f, vtg_angles change) {
    c->yaw = cursor_limit_yaw(c, f, c->yaw, change.yaw);
    c->pitch = clamp(c->pitch + change.pitch, c->min_pitch, c->max_pitch);
    c->turned |= change.yaw != 0 || change.pitch != 0;
}

/* From a push to the right and down. */
static vtg_angles look_of(const direction_cursor *c, const frame *f, float right, float down) {
    float zoomed = f->viewport->zoomed;
    float scale = c->scale_with_zoom && zoomed > 0 ? tanf(zoomed / 2) / tanf(DEGREES(30)) : 1;
    vtg_angles look = {(c->invert_x ? right : -right) * scale,
                       (c->invert_y ? down : -down) * scale * c->pitch_scale, 0};
    f->viewport->look.turned += fabsf(look.yaw) + fabsf(look.pitch);
    return look;
}

vtg_angles look_of_mouse(const direction_cursor *c, const frame *f, const event *e) {
    return look_of(c, f, e->dx * c->sensitivity, e->dy * c->sensitivity);
}

vtg_angles look_of_held(direction_cursor *c, const frame *f) {
    vtg_vec3 keys = {viewport_keys(f->viewport, c->left_key, c->right_key),
                     viewport_keys(f->viewport, c->up_key, c->down_key), 0};
    vtg_vec3 stick = viewport_stick(f->viewport, c->yaw_axis, c->pitch_axis, c->dead_zone);
    if (c->stick_curve != 1) stick = vtg_scale(vtg_normalize(stick), powf(vtg_length(stick), c->stick_curve));
    vtg_vec3 push = vec3_limit(vtg_add(keys, stick), 1);
    c->driven = true;
    if (c->stick_half_life == 0) {
        c->stick = push;
        float reach = c->stick_speed * (float)f->real_dt;
        return look_of(c, f, push.x * reach, push.y * reach);
    }
    float right = coast(&c->stick.x, push.x, c->stick_half_life, f->real_dt);
    float down = coast(&c->stick.y, push.y, c->stick_half_life, f->real_dt);
    if (vec3_equal(push, ZERO) && vtg_length(c->stick) < 1e-4f) c->stick = ZERO;
    return look_of(c, f, right * c->stick_speed, down * c->stick_speed);
}

void cursor_steer(direction_cursor *c, const frame *f, vtg_angles turn) {
    c->yaw += turn.yaw;
    c->pitch += turn.pitch;
    turn_by(c, f, (vtg_angles){0, 0, 0});
    c->known = (vtg_angles){c->yaw, c->pitch, 0};
}

static bool input(object *self, const frame *f, const event *e) {
    direction_cursor *c = (direction_cursor *)self;
    if (event_looks(e)) turn_by(c, f, look_of_mouse(c, f, e));
    return event_looks(e);
}

/* A smoothed stick comes up to a pitch limit as it would to rest. */
static void drive(object *self, const frame *f) {
    direction_cursor *c = (direction_cursor *)self;
    vtg_angles change = look_of_held(c, f);
    if (change.yaw == 0 && change.pitch == 0) return;
    if (c->stick_half_life > 0) {
        float share = 1 - (float)vtg_decay(c->stick_half_life, f->real_dt);
        change.pitch =
            clamp(change.pitch, (c->min_pitch - c->pitch) * share, (c->max_pitch - c->pitch) * share);
    }
    turn_by(c, f, change);
}

/* A character who is steered toward the camera turns away as fast as the camera comes round, for ever. */
static void note_fleeing(direction_cursor *c, const frame *f, float heading, vtg_vec3 step) {
    float gap = wrap_angle(heading - c->yaw);
    float away = wrap_angle(heading - c->last_heading) * copysignf(1, wrap_angle(c->last_heading - c->yaw));
    float chase = fabsf(gap) * (1 - (float)vtg_decay(c->recentre_half_life, f->game_dt));
    vtg_quat facing = rotation_in(viewport_of(&c->base.base, f)->basis, c->yaw, 0, 0);
    bool approaches = fabsf(gap) > FLEEING_ANGLE && vtg_dot(step, vtg_rotate(facing, FORWARD)) < 0;
    bool turns_away = away > 0.3f * chase || fabsf(away) > PI / 2;
    c->fleeing = approaches && (turns_away || c->fleeing > 0) ? FLEEING_SECONDS
                                                              : most(c->fleeing - (float)f->game_dt, 0);
}

static void recentre(direction_cursor *c, const frame *f) {
    float heading, dt = (float)f->game_dt;
    c->idle = c->turned ? 0 : least(c->idle + dt, c->recentre_delay + dt + 1);
    bool had_heading = c->has_heading;
    vtg_vec3 was_at = c->last_place;
    c->has_heading = heading_of(c, f, &c->last_place, &heading);
    if (!c->has_heading) return;
    if (had_heading) note_fleeing(c, f, heading, vtg_sub(c->last_place, was_at));
    float active = least(c->idle - c->recentre_delay, dt) * viewport_of(&c->base.base, f)->auto_turn;
    if (active > 0 && c->fleeing == 0) {
        damper d = damper_for(c->recentre_half_life, active);
        float step = had_heading ? wrap_angle(heading - c->last_heading) * active / dt : 0;
        float lag = cursor_yaw_between(c, f, heading, c->yaw + step);
        c->yaw = wrap_angle(heading + damp(d, lag, step));
        c->pitch = c->recentre_pitch + damp(d, c->pitch - c->recentre_pitch, 0);
    }
    c->last_heading = heading;
}

static void tick(object *self, const frame *f) {
    direction_cursor *c = (direction_cursor *)self;
    if (c->recentre)
        recentre(c, f);
    else {
        c->idle = 0;
        c->has_heading = false;
    }
    if (c->recentre || c->reference.id) turn_by(c, f, (vtg_angles){0, 0, 0});
    c->idle_time = c->turned ? 0 : least(c->idle_time + (float)f->real_dt, MAX_SECONDS);
    c->change = (vtg_angles){wrap_angle(c->yaw - c->known.yaw), c->pitch - c->known.pitch, 0};
    c->known = (vtg_angles){c->yaw, c->pitch, 0};
    if (!c->driven) c->stick = ZERO;
    c->turned = false;
    c->driven = false;
}

static void turn_with_portal(object *self, const frame *f, vtg_quat portal) {
    direction_cursor *c = (direction_cursor *)self;
    vtg_quat basis = viewport_of(self, f)->basis;
    vtg_angles turned = angles_in(basis, vtg_multiply(portal, rotation_in(basis, c->yaw, c->pitch, 0)));
    c->known.yaw = wrap_angle(c->known.yaw + turned.yaw - c->yaw);
    c->known.pitch += turned.pitch - c->pitch;
    c->yaw = turned.yaw;
    c->pitch = clamp(turned.pitch, c->min_pitch, c->max_pitch);
    c->has_heading = false;
    object_say(self, f->store, SWAPPED);
}

static vtg_quat rotation_of(const direction_cursor *c, const frame *f) {
    return rotation_in(viewport_of(&c->base.base, f)->basis, c->yaw, c->pitch, 0);
}

static bool sample(object *self, const frame *f, vtg_transform *pose) {
    const direction_cursor *c = (direction_cursor *)self;
    const viewport *s = viewport_of(self, f);
    vtg_transform control;
    pose->position =
        id_pose(s->control, f, &control) ? vtg_place(control, s->eye_offset) : c->base.pose.position;
    pose->rotation = rotation_of(c, f);
    return true;
}

direction_cursor *source_cursor(const link *source, const frame *f) {
    if (!link_is_set(source)) return viewport_direction(f);
    return (direction_cursor *)store_get_class(f->store, source->id, &vtg_direction_cursor_class);
}

bool source_is_look(const link *source, const frame *f) {
    const object *cursor = store_get_as(f->store, source->id, VTG_ROLE_CURSOR);
    return !link_is_set(source) || (cursor && !(cursor->class->roles & VTG_ROLE_CAMERA));
}

bool source_rotation(const link *source, const frame *f, vtg_quat *rotation) {
    const direction_cursor *c = source_cursor(source, f);
    vtg_transform pose;
    if (!c) {
        if (!link_pose(source, f, &pose)) return false;
        *rotation = pose.rotation;
        return true;
    }
    say_for(f, &c->base.base);
    *rotation = rotation_of(c, f);
    return true;
}

bool source_input(const link *source, const frame *f, const event *e) {
    direction_cursor *c = source_cursor(source, f);
    return c && input(&c->base.base, f, e);
}

void source_drive(const link *source, const frame *f) {
    direction_cursor *c = source_cursor(source, f);
    if (c) drive(&c->base.base, f);
}

static vtg_result check(object *self, store *s) {
    const direction_cursor *c = (direction_cursor *)self;
    TRY(check_order(s, "min_pitch", c->min_pitch, "max_pitch", c->max_pitch));
    return check_order(s, "min_yaw", c->min_yaw, "max_yaw", c->max_yaw);
}

static void adjust(object *self, const frame *f) {
    turn_by((direction_cursor *)self, f, (vtg_angles){0, 0, 0});
}

#define SELF direction_cursor
static const field properties[] = {
    NUMBER(yaw, 0, -1e6, 1e6, "rad", "Positive turns left. It is kept within -pi to pi.",
           .flags = ANGLE | STEERED, .angle_from = yaw_from),
    NUMBER(pitch, 0, -PI, PI, "rad", "Positive looks up. It is kept within its limits.", .flags = STEERED),
    NUMBER(min_pitch, DEGREES(-89), -PI / 2, PI / 2, "rad", "The lowest that it looks."),
    NUMBER(max_pitch, DEGREES(89), -PI / 2, PI / 2, "rad", "The highest that it looks."),
    NUMBER(min_yaw, -PI, -2 * PI, 2 * PI, "rad", "The furthest right, from the reference's heading."),
    NUMBER(max_yaw, PI, -2 * PI, 2 * PI, "rad",
           "The furthest left. A whole turn from `min_yaw` is no limit."),
    PROPERTY(reference, PROVIDER, "Whose heading the yaw limits and recentring refer to.", .flags = WEAK),
    NUMBER(sensitivity, 0.0025, 0, 1, "rad/pixel",
           "How far the mouse turns the look, for every camera in this view.", .flags = PLAYERS),
    BOOLEAN(invert_x, false, "Mouse or stick right looks left.", .flags = PLAYERS),
    BOOLEAN(invert_y, false, "Mouse or stick down looks up.", .flags = PLAYERS),
    NUMBER(stick_speed, 3, 0, 100, "rad/s", "How fast it turns with the stick right over, or a key held.",
           .flags = PLAYERS),
    NUMBER(dead_zone, 0.15, 0, 0.99, NULL, "The radius within which a stick is at rest.", .flags = PLAYERS),
    NUMBER(stick_curve, 1, 0.1, 10, NULL,
           "The power to which the stick's push is raised, after the dead zone. About 2 gives fine aim.",
           .flags = PLAYERS),
    HALF_LIFE(
        stick_half_life, 0,
        "How slowly a stick's turn starts and stops. It also brakes before a pitch limit. The mouse is never smoothed.",
        .flags = PLAYERS),
    NUMBER(pitch_scale, 1, 0, 100, NULL, "Multiplies the speed of looking up and down.", .flags = PLAYERS),
    BOOLEAN(scale_with_zoom, false, "Slows look input as the lens narrows from 60 degrees.",
            .flags = PLAYERS),
    NUMBER(idle_time, 0, 0, 0, "s", "Real time since the player last turned it.", .flags = VTG_READ_ONLY),
    BOOLEAN(recentre, false,
            "When left alone, turns to the heading of the reference, or else of the control."),
    HALF_LIFE(recentre_delay, 1, "How long it must be left alone before it recentres."),
    HALF_LIFE(recentre_half_life, 0.4, "How slowly it recentres."),
    NUMBER(recentre_pitch, 0, -PI / 2, PI / 2, "rad", "The pitch that it returns to."),
    KEY(left_key, "left", "Turns left."),
    KEY(right_key, "right", "Turns right."),
    KEY(up_key, "up", "Looks up."),
    KEY(down_key, "down", "Looks down."),
    AXIS(yaw_axis, "right_x", "Turns."),
    AXIS(pitch_axis, "right_y", "Looks up and down."),
    END_FIELDS,
};

static const field state[] = {
    STATE(idle, NUMBER),
    STATE(last_heading, NUMBER),
    STATE(turned, BOOL),
    STATE(has_heading, BOOL),
    STATE(base.pose, TRANSFORM),
    STATE(fleeing, NUMBER),
    STATE(last_place, POINT),
    STATE(stick, VECTOR),
    STATE(known.yaw, NUMBER),
    STATE(known.pitch, NUMBER),
    END_FIELDS,
};

static vtg_result call_look_along(invocation *call) {
    vtg_vec3 direction = call->a[0].vec3;
    if (vtg_length(direction) < 1e-12f) return method_refuse(call, "expected a direction that is not zero");
    vtg_angles angles = angles_along(call->frame.viewport->basis, direction);
    vtg_setting turned[] = {{"yaw", vtg_number(angles.yaw)}, {"pitch", vtg_number(angles.pitch)}};
    return method_write(call, turned, COUNT(turned));
}

static const method methods[] = {
    {METHOD("look_along", call_look_along, "Turns it to face this way."), TAKES({ENTRY("direction", VECTOR)}),
     .unrecorded = true},
    END_METHODS,
};

const class vtg_direction_cursor_class = {
    .name = "DirectionCursor",
    .doc = "A ray from the control's eye, which the player turns. Each view has one.",
    .base = &vtg_provider_class,
    .size = sizeof(direction_cursor),
    .roles = VTG_ROLE_PROVIDER | VTG_ROLE_CURSOR | LOOKS,
    .roster = CURSORS,
    .properties = properties,
    .methods = methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .tick = tick,
    .sample = sample,
    .input = input,
    .drive = drive,
    .turn = turn_with_portal,
};
