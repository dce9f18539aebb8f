#include "camera/foresight.h"

#define TICKS_PER_SECOND 60
#define RATE_HALF_LIFE 0.0073f /* of the measured motion */
#define GLIDE_SHARE 0.34f      /* of the pull speed that a glide is planned at */
#define LEAD_TIME 0.043f       /* seconds by which it should be in early */
#define SWERVE 3.7f            /* rad/s^2, of a turn that has not begun */
#define SWERVE_AT_ONCE 0.28f   /* rad/s, of the same */
#define CALMING_TIME 0.8f      /* seconds at rest, after which it expects no turn */
#define TURN_FADE 0.41f        /* per second, of a turn that has */
#define HEADROOM 0.72f /* metres beyond the boom's length that can matter before a sample is renewed */
#define FULL_PACE 1.0f /* m/s of the eye, from which the camera counts as moving */

enum { TICKS_PER_ROUND = 3, SAMPLES = FORESIGHT_MOMENTS * FORESIGHT_LANES };

/* What every sample of a frame shares. */
typedef struct course {
    vtg_vec3 pivot, way; /* the boom's start and unit direction */
    vtg_vec3 side;       /* the axis that it pitches about */
    vtg_vec3 heading;    /* of the pivot, */
    vtg_vec3 sliding;    /* and its velocity from where it meets a wall */
    float wanted, free_seconds;
} course;

static vtg_vec3 arm_of(const shot *s) { return vtg_sub(s->pose.position, s->pivot); }

static void measure_motion(foresight *state, const frame *f, const outlook *o) {
    const track *raw = o->raw;
    if (f->fresh) *state = (foresight){f->drift};
    if (f->fresh || raw->dt == 0) return;
    vtg_vec3 was = vtg_normalize(arm_of(&raw->before));
    vtg_vec3 now = vtg_normalize(arm_of(&raw->now));
    vtg_vec3 level_was = vec3_across(was, o->up);
    vtg_vec3 level_now = vec3_across(now, o->up);
    float yaw = atan2f(vtg_dot(vtg_cross(level_was, level_now), o->up), vtg_dot(level_was, level_now));
    float pitch = (vtg_dot(now, o->up) - vtg_dot(was, o->up)) / most(vtg_length(level_now), 0.2f);
    vtg_vec3 velocity = vtg_scale(vtg_sub(raw->now.pivot, raw->before.pivot), 1 / raw->dt);

    float keep = (float)vtg_decay(RATE_HALF_LIFE, raw->dt);
    state->velocity = vec3_limit(vtg_lerp(velocity, state->velocity, keep), MAX_LENGTH);
    state->yaw_rate = mix(yaw / raw->dt, state->yaw_rate, keep);
    state->pitch_rate = mix(pitch / raw->dt, state->pitch_rate, keep);
    if (vtg_length(state->velocity) + fabsf(state->yaw_rate) + fabsf(state->pitch_rate) > 1e-3f) return;
    state->velocity = ZERO;
    state->yaw_rate = 0;
    state->pitch_rate = 0;
}

static course course_of(const foresight *state, const probe *p, const outlook *o) {
    const shot *s = &o->raw->now;
    course c = {s->pivot, vtg_normalize(arm_of(s)), .heading = state->velocity,
                .wanted = vtg_length(arm_of(s)), .free_seconds = o->seconds};
    c.side = vtg_normalize(vtg_cross(c.way, o->up));
    float speed = vtg_length(c.heading);

    vtg_hit hit;
    if (!probe_sweep(p, c.pivot, vtg_along(c.pivot, c.heading, o->seconds), &hit)) return c;
    c.free_seconds = most(hit.distance - 0.1f, 0) / speed;
    vtg_vec3 stop = vtg_along(c.pivot, c.heading, c.free_seconds);
    float left = most(o->seconds - c.free_seconds, 1e-3f);
    vtg_vec3 end = probe_reach(p, stop, vtg_along(stop, vec3_across(c.heading, hit.normal), left));
    c.sliding = vtg_scale(vtg_sub(end, stop), 0.8f / left);
    return c;
}

/* About a unit axis, by an angle that is nearly right up to a radian. It needs no sine. */
static vtg_vec3 turned(vtg_vec3 v, vtg_vec3 axis, float angle) {
    float tangent = angle / 2 * (1 + angle * angle / 12);
    vtg_vec3 across = vtg_cross(axis, v);
    float scale = 2 * tangent / (1 + tangent * tangent);
    return vtg_along(v, vtg_along(across, vtg_cross(axis, across), tangent), scale);
}

typedef struct sample {
    vtg_vec3 from, way;
    float slack; /* how much the boom can shorten before then */
} sample;

static sample sample_at(const foresight *state, const course *c, const outlook *o, int index) {
    static const float sides[FORESIGHT_LANES] = {0, 1, -1};
    int moment = index / FORESIGHT_LANES + 1;
    float t = o->seconds * (float)moment / FORESIGHT_MOMENTS;
    float turning = t / (1 + TURN_FADE * t);
    float swerve =
        sides[index % FORESIGHT_LANES] * state->alert * least(t * (SWERVE_AT_ONCE + SWERVE * t), 1.5f);
    vtg_vec3 way = turned(c->way, c->side, clamp(state->pitch_rate * turning, -0.5f, 0.5f));
    vtg_vec3 from = vtg_along(c->pivot, c->heading, least(t, c->free_seconds));
    return (sample){vtg_along(from, c->sliding, most(t - c->free_seconds, 0)),
                    turned(way, o->up, clamp(state->yaw_rate * turning, -2, 2) + swerve),
                    GLIDE_SHARE * o->pull_speed * most(t - LEAD_TIME, 0)};
}

/* A sweep need only be as long as could make a difference. */
static float allowed_by(const sample *s, const probe *p, float longest) {
    float reach = longest - s->slack;
    float free = reach > 0 ? probe_free(p, s->from, s->way, reach) : reach;
    return free < reach ? most(free + s->slack, 1e-3f) : 0;
}

float foresight_step(foresight *state, const probe *p, const outlook *o) {
    const frame *f = p->frame;
    measure_motion(state, f, o);
    float pace = vtg_length(state->velocity) + fabsf(state->yaw_rate) * vtg_length(arm_of(&o->raw->now));
    state->alert = most(least(pace / FULL_PACE, 1), state->alert - (float)f->dt / CALMING_TIME);
    int first_tick = (int)state->clock;
    state->clock += least((float)f->dt * TICKS_PER_SECOND * 1.0001f, TICKS_PER_ROUND);
    int ticks = f->fresh ? TICKS_PER_ROUND : (int)state->clock - first_tick;
    if (state->clock >= TICKS_PER_ROUND) state->clock -= TICKS_PER_ROUND;

    if (ticks) {
        course c = course_of(state, p, o);
        float longest = f->fresh ? c.wanted : least(c.wanted, o->length + HEADROOM);
        for (int i = 0; i < SAMPLES; i++) {
            int turn = (i + i / FORESIGHT_LANES + TICKS_PER_ROUND - first_tick) % TICKS_PER_ROUND;
            if (turn >= ticks) continue;
            sample s = sample_at(state, &c, o, i);
            state->allowed[i] = allowed_by(&s, p, longest);
        }
    }
    float allowed = INFINITY;
    for (int i = 0; i < SAMPLES; i++)
        if (state->allowed[i] > 0) allowed = least(allowed, state->allowed[i]);
    return allowed;
}

void foresight_draw(const foresight *state, const probe *p, const outlook *o, const sketch *pen) {
    course c = course_of(state, p, o);
    for (int i = 0; i < SAMPLES; i++) {
        sample s = sample_at(state, &c, o, i);
        float reach = c.wanted - s.slack;
        if (reach <= 0) continue;
        float free = probe_free(p, s.from, s.way, reach);
        sketch_line(pen, s.from, vtg_along(s.from, s.way, free), free < reach ? COLOUR_HIT : COLOUR_GUIDE);
    }
}

#define SELF foresight
const field vtg_foresight_fields[] = {
    MOTION(velocity, VECTOR),
    STATE(yaw_rate, NUMBER),
    STATE(pitch_rate, NUMBER),
    NUMBER(alert, 0, 0, 1, NULL, NULL),
    NUMBER(clock, 0, 0, TICKS_PER_ROUND, NULL, NULL),
    STATE_WITH(allowed, NUMBER, ARRAY_OF(allowed)),
    END_FIELDS,
};
