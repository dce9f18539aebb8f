/* The third-person camera that needs no stick. It trails as on a leash, and steers toward room. */
#include "camera/footing.h"
#include "camera/whiskers.h"
#include "camera/zoom.h"

#define LEASH_GAIN 1.3f      /* 1 is a taut leash */
#define TIGHT_LEASH 0.45f    /* the share of a pull-in by which the leash shortens too */
#define WHISKER_GAIN 9.5f    /* rad/s for advice of 1, at full pace */
#define FULL_PACE 5.0f       /* m/s */
#define TURN_HALF_LIFE 0.05f /* of the turn rate */
#define ADVICE_HALF_LIFE 0.045f
#define RISE_HALF_LIFE 0.92f
#define REVERSAL_BAND 0.41f  /* rad/s that a turn the other way must ask for before it is heeded */
#define MOST_TURN_RATE 3.0f  /* rad/s */
#define FEEL_SECONDS 0.05f   /* between two uses of the whiskers */
#define RESUME_SECONDS 0.5f  /* over which it takes over again */
#define PITCH_HALF_LIFE 0.4f /* of the return from the player's pitch */
#define HANDOVER_HALF_LIFE 0.1f
#define STILL_SPEED 0.2f    /* m/s */
#define CRAMPED_SHARE 0.35f /* of the distance; with less, it looks for room as soon as the target stops */
#define CRAMPED_DELAY 0.3f  /* seconds */
#define DEFAULT_DISTANCE 4.5f
#define STEEPEST DEGREES(85)
#define MOST_DROP_SHARE 0.65f /* of half the picture, that a jump may move the head */

enum { MAX_RINGS = 16 };

/* A turn to where it should rest, which ends exactly. */
typedef struct glide {
    float angle, duration, time; /* a duration of 0 is none */
    float heading;               /* the target's, that the last was made for */
    bool done;
} glide;

typedef struct follow_camera {
    camera base;
    link target;
    vtg_vec3 pivot;
    float distance, pitch, jump_height, slope_tilt, leash, whiskers, resume_delay, recentre_delay;
    bool recentre;
    cell rings;
    wheel_zoom zoom;

    float yaw, yaw_rate;
    float looked;     /* the pitch that the player has added */
    float unattended; /* real seconds since the player last turned it */
    float still;      /* seconds for which the target has not moved */
    float feel_in;    /* seconds */
    advice advice;
    float turn, rise, rise_goal; /* the advice, smoothed */
    float speed;
    bool steers;       /* it turned the cursor in the last frame */
    vtg_vec3 handover; /* the yaw and pitch by which the cursor has yet to come round to it */
    glide glide;
    footing footing;
    stance stance; /* in the last frame, for drawing */
} follow_camera;

enum { RING_PITCH, RING_DISTANCE, RING_FOV };

static const field ring_keys[] = {
    {ENTRY("pitch", NUMBER), .min = -PI / 2, .max = PI / 2, .flags = REQUIRED},
    {ENTRY("distance", NUMBER), .max = MAX_LENGTH, .unit = "m"},
    {ENTRY("fov", NUMBER), .min = MIN_FOV, .max = MAX_FOV},
    END_FIELDS,
};

static float ring_number(const vtg_value *ring, size_t key, float otherwise) {
    const vtg_value *value = entry_value(ring, ring_keys, key);
    double number;
    return value && value_number(value, &number) ? (float)number : otherwise;
}

/* Between the nearest ring on each side. */
static float ring_value(const follow_camera *c, float pitch, size_t key, float otherwise) {
    float gaps[2] = {INFINITY, INFINITY};
    float values[2] = {otherwise, otherwise};
    for (size_t i = 0; i < value_items(&c->rings.value); i++) {
        const vtg_value *ring = &c->rings.value.items[i];
        float gap = ring_number(ring, RING_PITCH, 0) - pitch;
        if (fabsf(gap) >= gaps[gap > 0]) continue;
        gaps[gap > 0] = fabsf(gap);
        values[gap > 0] = ring_number(ring, key, otherwise);
    }
    if (isinf(gaps[0]) || isinf(gaps[1])) return values[isinf(gaps[0]) != 0];
    return mix(values[0], values[1], gaps[0] / (gaps[0] + gaps[1]));
}

/* Only the camera that the view is showing, or going to, turns the player's cursor. */
static bool steers_cursor(const follow_camera *c, const frame *f) {
    const object *active = store_get(f->store, f->viewport->camera);
    return active == &c->base.base || (active && active->class == &vtg_mix_class);
}

static void start(follow_camera *c, const frame *f, const probe *p, const stance *at, float heading) {
    const direction_cursor *cursor = viewport_direction(f);
    c->yaw_rate = 0;
    c->still = 0;
    c->feel_in = 0;
    c->turn = 0;
    c->rise = 0;
    c->rise_goal = 0;
    c->speed = vtg_length(f->drift);
    c->glide = (glide){0};
    c->unattended = MAX_SECONDS;
    if (c->base.just_matched) return;
    c->looked = 0;
    c->yaw = cursor->yaw;
    if (cursor->yaw == 0 && !c->base.has_pose) c->yaw = p ? whiskers_find_room(p, at, heading) : heading;
}

/* Gives the share of the steering that is the camera's own. */
static float take_look(follow_camera *c, const frame *f) {
    const direction_cursor *cursor = viewport_direction(f);
    bool is_turned = cursor->change.yaw != 0 || cursor->change.pitch != 0;
    if (!f->fresh) {
        c->yaw += cursor->change.yaw;
        c->looked += cursor->change.pitch;
    }
    float was_own = most(c->unattended - c->resume_delay, 0);
    c->unattended = is_turned && !f->fresh ? 0 : least(c->unattended + (float)f->real_dt, MAX_SECONDS);
    float own = most(c->unattended - c->resume_delay, 0);
    if (own == 0) {
        c->yaw_rate = 0;
        c->glide = (glide){0};
        return 0;
    }
    float share = ramp((was_own + own) / 2, 0, RESUME_SECONDS);
    c->looked = damp(damper_for(PITCH_HALF_LIFE, share * f->dt), c->looked, 0);
    if (fabsf(c->looked) < 1e-4f) c->looked = 0;
    return share;
}

static void heed_whiskers(follow_camera *c, const frame *f, const probe *p, const stance *at, float share) {
    c->feel_in -= (float)f->dt * 1.0001f;
    if (c->feel_in <= 0) {
        c->advice = p && c->whiskers > 0 ? whiskers_feel(p, at, NULL) : (advice){0, 0};
        c->feel_in = most(c->feel_in + FEEL_SECONDS, 0);
    }
    if (f->fresh && !c->base.just_matched) c->rise = c->rise_goal = c->advice.rise;
    c->turn = mix(c->advice.turn, c->turn, (float)vtg_decay(ADVICE_HALF_LIFE, f->dt));
    float keep = (float)vtg_decay(RISE_HALF_LIFE / 2, share * f->dt);
    c->rise_goal = mix(c->advice.rise, c->rise_goal, keep);
    c->rise = mix(c->rise_goal, c->rise, keep);
}

/* On a leash, yaw changes by the sideways speed over the distance, so running at the camera turns nothing. */
static float wanted_rate(const follow_camera *c, const stance *at, vtg_vec3 local_velocity, float yaw,
                         float share) {
    float sideways = local_velocity.x * cosf(yaw) - local_velocity.z * sinf(yaw);
    float pace = least(hypotf(local_velocity.x, local_velocity.z) / FULL_PACE, 1);
    float dodge = c->whiskers * WHISKER_GAIN * pace * c->turn;
    float rate = dodge - c->leash * LEASH_GAIN * sideways /
                             most(mix(at->distance, c->base.boom.length, least(TIGHT_LEASH, 1)), 0.5f);
    /* Whiskers that change their mind would make it dither. */
    float band = least(REVERSAL_BAND, fabsf(dodge));
    rate -= clamp(rate, -band, band);
    return share * clamp(rate, -MOST_TURN_RATE, MOST_TURN_RATE);
}

static void trail(follow_camera *c, const frame *f, const stance *at, float share) {
    vtg_vec3 local = vtg_rotate(vtg_conjugate(at->basis), at->velocity);
    int parts = 1 + (int)least((float)f->dt * 120, 31);
    float part = (float)f->dt / (float)parts;
    for (int i = 0; i < parts; i++) {
        float rate = wanted_rate(c, at, local, c->yaw + c->yaw_rate * part / 2, share);
        c->yaw += coast(&c->yaw_rate, rate, TURN_HALF_LIFE, part);
    }
    if (c->still > 0 && fabsf(c->yaw_rate) < 1e-3f) c->yaw_rate = 0;
}

/* Once the target has stopped, it goes behind it; or if that is cramped, to the nearest place with room. */
static void come_to_rest(follow_camera *c, const frame *f, const probe *p, const stance *at, float heading) {
    glide *g = &c->glide;
    bool is_cramped = c->base.boom.length < CRAMPED_SHARE * at->distance && c->whiskers > 0;
    bool recentres = c->recentre && c->still > c->recentre_delay;
    if (g->done && g->duration == 0 && recentres && fabsf(wrap_angle(heading - g->heading)) > 0.1f)
        g->done = false;
    if (!g->done && (recentres || (is_cramped && c->still > CRAMPED_DELAY))) {
        float wanted = c->recentre ? heading : c->yaw;
        float angle =
            wrap_angle((p && c->whiskers > 0 ? whiskers_find_room(p, at, wanted) : wanted) - c->yaw);
        *g = (glide){angle, 0.6f + 0.45f * fabsf(angle), 0, heading, true};
    }
    if (g->duration == 0) return;

    float before = smoothstep(g->time / g->duration);
    g->time = least(g->time + (float)f->dt, g->duration);
    float turn = g->angle * (smoothstep(g->time / g->duration) - before);
    c->yaw += turn;
    if (g->time == g->duration) g->duration = 0;
}

/* A target that sets off hands what is left of a glide's speed to the leash. */
static void end_glide(follow_camera *c) {
    const glide *g = &c->glide;
    float t = g->duration > 0 ? g->time / g->duration : 0;
    if (t > 0) c->yaw_rate += g->angle * 6 * t * (1 - t) / g->duration;
    c->glide = (glide){0};
}

static vtg_vec3 velocity_of(follow_camera *c, const frame *f, vtg_vec3 place, bool *moved) {
    vtg_vec3 step = vtg_sub(place, c->footing.place);
    float dt = (float)f->dt;
    if (f->fresh || dt < 1e-6f) return f->fresh ? f->drift : ZERO;
    bool is_motion = *moved && !step_leaps(vtg_length(step), c->speed * dt, 0);
    if (*moved) c->speed = least(vtg_length(step) / dt, MAX_LENGTH); /* two leaps in a row are speed */
    *moved = is_motion;
    return is_motion ? vtg_scale(step, 1 / dt) : ZERO;
}

static float slope_pitch(const follow_camera *c, vtg_quat basis) {
    vtg_vec3 ahead = vtg_rotate(rotation_in(basis, c->yaw, 0, 0), FORWARD);
    return c->slope_tilt * atanf(vtg_dot(c->footing.slope, ahead));
}

/* A camera that is blending out may face as the cursor does, so the cursor comes round and does not leap. */
static void steer_cursor(follow_camera *c, const frame *f, float pitch) {
    direction_cursor *cursor = viewport_direction(f);
    bool takes_over = f->fresh || !c->steers;
    bool has_shown = f->viewport->zoomed > 0;
    c->steers = steers_cursor(c, f);
    if (!c->steers) return;
    if (takes_over)
        c->handover = has_shown ? vtg_vec(wrap_angle(cursor->yaw - c->yaw), cursor->pitch - pitch, 0) : ZERO;
    c->handover = damp_vec3(damper_for(HANDOVER_HALF_LIFE, f->real_dt), c->handover, ZERO);
    cursor_steer(cursor, f, c->yaw + c->handover.x, pitch + c->handover.y);
    if (yaw_is_limited(cursor->min_yaw, cursor->max_yaw)) c->yaw = cursor->yaw - c->handover.x;
}

static float pitch_of(follow_camera *c, const frame *f) {
    const direction_cursor *cursor = viewport_direction(f);
    float own = c->pitch + slope_pitch(c, f->viewport->basis) - c->rise;
    float pitch = clamp(clamp(own + c->looked, cursor->min_pitch, cursor->max_pitch), -STEEPEST, STEEPEST);
    if (c->looked != 0) c->looked = pitch - own;
    steer_cursor(c, f, pitch);
    return pitch;
}

static bool step(object *self, const frame *f, shot *s) {
    follow_camera *c = (follow_camera *)self;
    vtg_transform target;
    bool moved;
    if (!follow_subject(self, &c->target, f, &target, &moved)) return false;
    probe sphere;
    const probe *p = camera_collides(&c->base, f) ? &sphere : NULL;
    if (p) camera_probe(&sphere, &c->base, f, s->lens);

    vtg_vec3 up = viewport_up(f->viewport);
    float heading = heading_in(f->viewport->basis, target.rotation);
    float distance = zoom_step(&c->zoom, f, c->distance);
    float zoomed = c->rings.box ? distance / DEFAULT_DISTANCE : 1;
    stance at = {f->viewport->basis,
                 vtg_place(target, c->pivot),
                 velocity_of(c, f, target.position, &moved),
                 f->fresh ? heading : c->yaw,
                 c->pitch,
                 distance};
    if (f->fresh) start(c, f, p, &at, heading);
    float drop = footing_step(&c->footing, f, p, target.position, up, c->jump_height, moved);
    float share = take_look(c, f);
    at.yaw = c->yaw;
    at.pitch = c->pitch + slope_pitch(c, at.basis) + c->looked;
    at.distance = zoomed * ring_value(c, at.pitch, RING_DISTANCE, distance / zoomed);
    c->stance = at;

    bool is_still = vtg_length(vec3_across(at.velocity, up)) < STILL_SPEED;
    if (f->dt > 0) c->still = is_still ? least(c->still + (float)f->dt, MAX_SECONDS) : 0;
    if (!is_still || !moved) end_glide(c);
    heed_whiskers(c, f, p, &at, share);
    trail(c, f, &at, share);
    if (is_still && share > 0) come_to_rest(c, f, p, &at, heading);
    c->yaw = wrap_angle(c->yaw);

    float pitch = pitch_of(c, f);
    distance = zoomed * ring_value(c, pitch, RING_DISTANCE, distance / zoomed);
    s->lens = c->base.lens;
    s->lens.fov = ring_value(c, pitch, RING_FOV, s->lens.fov);
    camera_fit(&c->base, f, &s->lens);
    float most_drop = MOST_DROP_SHARE * lens_half_height(s->lens, distance);
    shot_from_pivot(s, at.pivot);
    s->pose = (vtg_transform){vtg_along(at.pivot, up, clamp(drop, -most_drop, most_drop)),
                              rotation_in(at.basis, c->yaw, pitch, 0)};
    s->pose.position = vtg_place(s->pose, vtg_vec(0, 0, distance));
    return true;
}

/* It keeps the matched heading, so that the way to walk does not change. */
static bool adopt(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    follow_camera *c = (follow_camera *)self;
    c->yaw = heading_in(f->viewport->basis, pose.rotation);
    c->looked = 0;
    return false;
}

static void turn_with_portal(object *self, const frame *f, vtg_quat portal) {
    follow_camera *c = (follow_camera *)self;
    vtg_quat basis = f->viewport->basis;
    float yaw = heading_in(basis, vtg_multiply(portal, rotation_in(basis, c->yaw, 0, 0)));
    c->glide.heading += wrap_angle(yaw - c->yaw);
    c->yaw = yaw;
}

static bool input(object *self, const frame *f, const event *e) {
    follow_camera *c = (follow_camera *)self;
    if (e->type != VTG_EVENT_WHEEL) return source_input(&(link){0}, f, e);
    zoom_by_wheel(&c->zoom, &c->distance, e->value);
    return true;
}

static void drive(object *self, const frame *f) { source_drive(&(link){0}, f); }

static void draw(object *self, const frame *f, const sketch *pen) {
    follow_camera *c = (follow_camera *)self;
    if (!pen->on_show || !c->base.running || !camera_collides(&c->base, f) || c->whiskers == 0) return;
    probe p;
    camera_probe(&p, &c->base, f, c->base.lens);
    whiskers_feel(&p, &c->stance, pen);
}

static vtg_result check(object *self, store *s) {
    const follow_camera *c = (follow_camera *)self;
    if (value_items(&c->rings.value) > MAX_RINGS)
        return FAIL(&s->heap, VTG_ERROR_LIMIT, "rings: expected up to %d", MAX_RINGS);
    TRY(field_check_entries(s, class_field(self->class, "rings"), &c->rings.value));
    return zoom_check(&c->zoom, s);
}

#define SELF follow_camera
static const field properties[] = {
    FOLLOWED(target, "Whom it follows."),
    VECTOR(pivot, 0, 1.7f, 0, "m", "The head, in the target's frame."),
    NUMBER(distance, DEFAULT_DISTANCE, 0.01, MAX_LENGTH, "m",
           "Behind the head. With `rings`, it scales theirs by its ratio to 4.5.", .flags = STEERED),
    NUMBER(pitch, -0.25, -STEEPEST, STEEPEST, "rad", "On level ground. Negative looks down from above."),
    PROPERTY(
        rings, DATA,
        "A list of `{ pitch, distance, fov }`, by place or by name, which vary the last two with its pitch.",
        .entries = ring_keys, .flags = IN_ORDER),
    LENGTH(jump_height, 1.5, "The highest jump that it does not rise with."),
    NUMBER(slope_tilt, 0.6, 0, 1, NULL, "The share of a slope's angle that it tilts by."),
    NUMBER(leash, 1, 0, 10, NULL, "How readily it swings in behind a target that runs across the picture."),
    NUMBER(whiskers, 1, 0, 10, NULL,
           "How readily it swings aside for room. At 0 it does not rise or look for room either."),
    HALF_LIFE(resume_delay, 1, "How long after the player's look it takes over again."),
    BOOLEAN(recentre, true, "Goes behind a target that has stopped."),
    HALF_LIFE(recentre_delay, 1, "How long the target must have stopped."),
    ZOOM_PROPERTIES,
    COLLIDES_BY_DEFAULT,
    {ALIAS("foresight", base.foresight, NUMBER), .initial = NUMBER_VALUE(0.45), .max = 5, .unit = "s",
     .doc = "How far ahead the boom looks."},
    END_FIELDS,
};

static const field state[] = {
    STATE(yaw, NUMBER),
    STATE(yaw_rate, NUMBER),
    STATE(looked, NUMBER),
    STATE(unattended, NUMBER),
    STATE(still, NUMBER),
    STATE(feel_in, NUMBER),
    STATE(advice.turn, NUMBER),
    STATE(advice.rise, NUMBER),
    STATE(turn, NUMBER),
    STATE(rise, NUMBER),
    STATE(rise_goal, NUMBER),
    STATE(speed, NUMBER),
    STATE(steers, BOOL),
    STATE(handover, VECTOR),
    STATE(glide.angle, NUMBER),
    STATE(glide.duration, NUMBER),
    STATE(glide.time, NUMBER),
    STATE(glide.heading, NUMBER),
    STATE(glide.done, BOOL),
    NESTED(footing, vtg_footing_fields),
    ZOOM_STATE,
    END_FIELDS,
};

const class vtg_follow_camera_class = {
    .name = "FollowCamera",
    .doc = "The third-person camera that needs no stick. It turns its view's DirectionCursor.",
    .base = &vtg_camera_class,
    .size = sizeof(follow_camera),
    .roles = CAMERA_ROLES | LOOKS | YIELDS_NAME,
    .properties = properties,
    .state = state,
    .check = check,
    .sample = camera_sample,
    .input = input,
    .drive = drive,
    .step = step,
    .adopt = adopt,
    .turn = turn_with_portal,
    .draw = draw,
};
