/* A ray from the control's eye, which the player turns. */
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
    c->turned |= is_turn(change);
}

/* A turn of the recoil's, which is not the player's. Gives as much of it as the limits allow. */
static vtg_angles jolt(direction_cursor *c, const frame *f, vtg_angles turn) {
    vtg_angles before = {c->yaw, c->pitch, 0};
    bool was_turned = c->turned;
    turn_by(c, f, turn);
    c->turned = was_turned;
    vtg_angles made = {wrap_angle(c->yaw - before.yaw), c->pitch - before.pitch, 0};

    /* Unless something else has turned it too, rounding must not look as if it had. */
    c->known.yaw = c->known.yaw == before.yaw ? c->yaw : c->known.yaw + made.yaw;
    c->known.pitch = c->known.pitch == before.pitch ? c->pitch : c->known.pitch + made.pitch;
    return viewport_note_turn(viewport_of(&c->base.base, f), f, BY_RECOIL, made);
}

void cursor_steer(direction_cursor *c, const frame *f, vtg_angles turn) {
    c->yaw += turn.yaw;
    c->pitch += turn.pitch;
    turn_by(c, f, NO_TURN);
    c->known = (vtg_angles){c->yaw, c->pitch, 0};
}

static bool input(object *self, const frame *f, const event *e) {
    direction_cursor *c = (direction_cursor *)self;
    if (event_looks(e)) turn_by(c, f, look_of_event(c, f, e));
    return event_looks(e);
}

/* A smoothed stick comes up to a pitch limit as it would to rest. */
static void drive(object *self, const frame *f) {
    direction_cursor *c = (direction_cursor *)self;
    vtg_angles change = look_of_stick(c, f);
    if (c->stick_half_life > 0 && is_turn(change)) {
        float share = 1 - (float)vtg_decay(c->stick_half_life, f->real_dt);
        change.pitch =
            clamp(change.pitch, (c->min_pitch - c->pitch) * share, (c->max_pitch - c->pitch) * share);
    }
    change = angles_add(change, look_of_gestures(c, f), 1);
    if (is_turn(change)) turn_by(c, f, change);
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
        vtg_angles rest = angles_add((vtg_angles){heading, c->recentre_pitch, 0}, c->recoil.owed, 1);
        float lag = cursor_yaw_between(c, f, rest.yaw, c->yaw + step);
        vtg_angles before = {c->yaw, c->pitch, 0};
        c->yaw = wrap_angle(rest.yaw + damp(d, lag, step));
        c->pitch = rest.pitch + damp(d, c->pitch - rest.pitch, 0);
        trace_turn(f->store, &c->base.base, BY_RECENTRING, wrap_angle(c->yaw - before.yaw),
                   c->pitch - before.pitch);
    }
    c->last_heading = heading;
}

static vtg_angles change_of(const direction_cursor *c) {
    return (vtg_angles){wrap_angle(c->yaw - c->known.yaw), c->pitch - c->known.pitch, 0};
}

/* Gives the part of the player's turn that went against the recoil. */
static vtg_angles recover(direction_cursor *c, const frame *f) {
    vtg_angles owed = c->recoil.owed;
    vtg_angles recovery = recoil_recover(&c->recoil, change_of(c), f->game_dt);
    jolt(c, f, recovery);
    return angles_add(angles_add(c->recoil.owed, owed, -1), recovery, -1);
}

static void tick(object *self, const frame *f) {
    direction_cursor *c = (direction_cursor *)self;
    vtg_angles pulled = is_turn(c->recoil.owed) ? recover(c, f) : NO_TURN;
    if (c->recentre)
        recentre(c, f);
    else {
        c->idle = 0;
        c->has_heading = false;
    }
    if (c->recentre || c->reference.id) turn_by(c, f, NO_TURN);
    c->idle_time = c->turned ? 0 : least(c->idle_time + (float)f->real_dt, MAX_SECONDS);
    c->is_attended = is_turn(change_of(c));
    c->change = c->is_attended ? angles_add(change_of(c), pulled, -1) : NO_TURN;
    c->known = (vtg_angles){c->yaw, c->pitch, 0};
    c->turned = false;
    look_end_frame(c);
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

static void adjust(object *self, const frame *f) { turn_by((direction_cursor *)self, f, NO_TURN); }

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
    NUMBER(gyro_sensitivity, 0, 0, 100, NULL, "At 1, it turns by the pad's own angle. At 0, the gyro is off.",
           .flags = PLAYERS),
    NUMBER(
        gyro_smoothing, 0, 0, 100, "rad/s",
        "The gyro's turns are smoothed below this speed, and none is dropped. About 0.1 hides a shaky hand.",
        .flags = PLAYERS),
    NUMBER(
        flick_time, 0, 0, 10, "s",
        "Above 0, pushing the stick right over turns by its angle from forward in this time, and then follows it round. About 0.1.",
        .flags = PLAYERS),
    {ALIAS("assist_targets", assist.targets, OBJECTS), .roles = VTG_ROLE_PROVIDER, .most = MAX_ASSIST_TARGETS,
     .flags = WEAK, .doc = "The places that a stick's aim is helped with, while they can be seen."},
    {ALIAS("assist_radius", assist.radius, NUMBER), .initial = NUMBER_VALUE(0.6), .min = 0.001, .max = 1000,
     .unit = "m",
     .doc = "How near to one the aim must pass for the whole help. At twice this there is none."},
    {ALIAS("assist_friction", assist.friction, NUMBER), .initial = NUMBER_VALUE(0), .max = 1,
     .flags = PLAYERS, .doc = "The share by which the stick is slowed there. About 0.5."},
    {ALIAS("assist_pull", assist.pull, NUMBER), .initial = NUMBER_VALUE(0), .max = 1, .flags = PLAYERS,
     .doc =
         "The share of that target's motion which the aim keeps up with, while the stick is pushed. About 0.4."},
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
    STATE(slow_gyro.yaw, NUMBER),
    STATE(slow_gyro.pitch, NUMBER),
    NESTED(flick, vtg_flick_fields),
    NESTED(recoil, vtg_recoil_fields),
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

static const field kick_options[] = {
    {ENTRY("yaw", NUMBER), .initial = NUMBER_VALUE(0), .min = -PI / 2, .max = PI / 2, .unit = "rad",
     .doc = "Positive is to the left."},
    {ENTRY("pitch", NUMBER), .initial = NUMBER_VALUE(0), .min = -PI / 2, .max = PI / 2, .unit = "rad",
     .doc = "Positive is up."},
    {ENTRY("half_life", NUMBER), .initial = NUMBER_VALUE(0.15), .max = MAX_SECONDS, .unit = "s",
     .doc = "How slowly it recovers, in game time."},
    END_FIELDS,
};

static vtg_result call_kick(invocation *call) {
    direction_cursor *c = (direction_cursor *)call->self;
    vtg_angles made = jolt(c, &call->frame, (vtg_angles){call->a[0].number, call->a[1].number, 0});
    c->recoil = (recoil){angles_add(c->recoil.owed, made, 1), call->a[2].number};
    return VTG_OK;
}

static const method methods[] = {
    {METHOD("kick", call_kick,
            "Recoil. It turns at once, and then recovers, less what the player has already pulled back."),
     TAKES({ENTRY("options", DATA), .entries = kick_options}), .reload = IGNORED},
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
