/* While the target runs, yaw changes by its sideways speed over the distance, as on a leash. So running at
 * the camera turns nothing, and running across the picture brings the camera in behind.
 *
 * A player steers by the picture, so a turn away from the way that they are running would change their
 * course. Walls beside a runner are therefore left to the boom, which slides. The whiskers turn the view only
 * when the target backs the camera into a wall, or has stopped. Once it has stopped, one glide goes behind
 * it.
 *
 * Whiskers feel on a fixed clock, and every choice between left and right leans one way, so that rounding and
 * the frame rate cannot decide it. */
#include "camera/leash.h"

#include "math/ticker.h"

#define TICK (1.0f / 120)
#define LEASH_GAIN 1.6f      /* 1 is a taut leash */
#define SHORTEST_LEASH 0.5f  /* metres */
#define TURN_HALF_LIFE 0.09f /* of the turn rate */
#define MOST_TURN_RATE 3.0f  /* rad/s */
#define RISE_HALF_LIFE 0.52f
#define STILL_SPEED 0.2f      /* m/s */
#define CRAMPED_SHARE 0.35f   /* of the distance; with less, it looks for room */
#define CRAMPED_DELAY 0.32f   /* seconds for which the target must then have stopped */
#define ESCAPE_DELAY 0.1f     /* seconds of backing into a wall before the view turns */
#define ESCAPE_GAIN 4.0f      /* per second, of the turn that would find room */
#define MOST_ESCAPE_RATE 2.0f /* rad/s */
#define BACKING_SHARE 0.2f  /* of the distance; with less, a target that backs up has the camera at a wall */
#define BACKING_COSINE 0.8f /* between its way and the way to the camera */
#define LEAN 0.1f           /* radians by which a choice of side favours the left */
#define NEW_HEADING 0.1f    /* radians that a resting target must turn by, to be gone behind again */
#define SHORTEST_GLIDE 0.6f /* seconds */
#define GLIDE_PACE 0.45f    /* more seconds for each radian */

enum { TICKS_PER_FEEL = 6 };

void leash_start(leash *l, float yaw) { *l = (leash){.yaw = yaw}; }

void leash_settle(leash *l, const leash_input *in) {
    if (in->probe)
        l->rise = l->rise_goal = l->advised_rise = whiskers_feel(in->probe, &in->stance, NULL).rise;
}

void leash_drop(leash *l) {
    l->yaw_rate = 0;
    l->escape = 0;
    l->glide = (glide){0};
}

void leash_turn_with(leash *l, float turn) {
    l->yaw = wrap_angle(l->yaw + turn);
    l->glide.heading = wrap_angle(l->glide.heading + turn);
}

/* The level part of a velocity, as a camera at some yaw sees it. */
typedef struct seen_motion {
    float leftward, onward;
} seen_motion;

static seen_motion seen_from(vtg_vec3 local_velocity, float yaw) {
    float sine = sinf(yaw);
    float cosine = cosf(yaw);
    return (seen_motion){local_velocity.z * sine - local_velocity.x * cosine,
                         -local_velocity.x * sine - local_velocity.z * cosine};
}

/* `early` is how long before the end of the frame it feels. */
static void feel(leash *l, const leash_input *in, seen_motion motion, float early) {
    stance at = in->stance;
    at.yaw = l->yaw;
    at.pivot = vtg_along(at.pivot, at.velocity, -early);
    whisker_advice advice = in->probe ? whiskers_feel(in->probe, &at, NULL) : (whisker_advice){.room = 1};
    l->advised_rise = advice.rise;

    /* An escape begins once the target has backed the camera into a wall for a moment. It goes on while the
     * boom is cramped, and is over when the target runs onward or has stopped. */
    float speed = hypotf(motion.leftward, motion.onward);
    bool backs = motion.onward < -most(BACKING_COSINE * speed, STILL_SPEED);
    bool is_pinned = l->cramped > 0 && speed < STILL_SPEED;
    l->cramped = (backs || is_pinned) && advice.room < BACKING_SHARE ? l->cramped + TICKS_PER_FEEL * TICK : 0;
    bool is_over = motion.onward > STILL_SPEED || l->still - early > CRAMPED_DELAY;
    if (is_over) l->side = 0;
    l->escape = 0;
    if (is_over || advice.room >= CRAMPED_SHARE || (l->side == 0 && l->cramped <= ESCAPE_DELAY)) return;

    at.pivot = advice.pivot;
    float side = l->side != 0 ? l->side : motion.leftward + LEAN * speed;
    float turn = whiskers_find_room(in->probe, &at, l->yaw, side);
    if (turn != 0) l->side = copysignf(1, turn);
    l->escape = in->whiskers * clamp(ESCAPE_GAIN * turn, -MOST_ESCAPE_RATE, MOST_ESCAPE_RATE);
}

static float wanted_rate(const leash *l, const leash_input *in, seen_motion motion) {
    float pull = in->leash * LEASH_GAIN * motion.leftward / most(in->stance.distance, SHORTEST_LEASH);
    if (pull * l->side < 0) pull = 0; /* it would drag the camera back into the wall that it has left */
    return in->share * clamp(pull + l->escape, -MOST_TURN_RATE, MOST_TURN_RATE);
}

static void trail(leash *l, const leash_input *in, vtg_vec3 local_velocity) {
    ticker t = ticker_start(&l->phase, TICK, in->dt);
    while (ticker_next(&t)) {
        seen_motion motion = seen_from(local_velocity, l->yaw + l->yaw_rate * t.dt / 2);
        l->yaw += coast(&l->yaw_rate, wanted_rate(l, in, motion), TURN_HALF_LIFE, t.dt);
        if (l->rise != l->advised_rise && !in->keeps_pitch) {
            float keep = (float)vtg_decay(RISE_HALF_LIFE, in->share * t.dt);
            l->rise_goal = mix(l->advised_rise, l->rise_goal, keep);
            l->rise = mix(l->rise_goal, l->rise, keep);
        }
        if (!t.ticks) continue;
        l->ticks = (l->ticks + 1) % TICKS_PER_FEEL;
        if (l->ticks == 0) feel(l, in, motion, t.left);
    }
    if (l->still > 0 && l->escape == 0 && fabsf(l->yaw_rate) < 1e-3f) l->yaw_rate = 0;
}

/* Once the target has stopped, it goes behind it; or if that is cramped, to the nearest place with room.
 * Gives the part of the frame that a glide has had. */
static float plan_glide(leash *l, const leash_input *in) {
    glide *g = &l->glide;
    bool is_cramped = in->probe && in->boom_length < CRAMPED_SHARE * in->stance.distance;
    bool recentres = l->still > in->recentre_delay;
    if (g->duration == 0 && recentres && fabsf(wrap_angle(in->heading - g->heading)) > NEW_HEADING)
        g->done = false;
    float overdue = l->still - (is_cramped ? least(CRAMPED_DELAY, in->recentre_delay) : in->recentre_delay);
    if (g->done || overdue <= 0) return in->dt;

    l->escape = 0;
    float coasts_to = l->yaw + l->yaw_rate * TURN_HALF_LIFE / (float)LN2;
    float wanted = isinf(in->recentre_delay) ? coasts_to : in->heading;
    if (in->probe)
        wanted += whiskers_find_room(in->probe, &in->stance, wanted, wrap_angle(coasts_to - wanted + LEAN));
    float angle = wrap_angle(wanted - coasts_to - LEAN) + LEAN;
    *g = (glide){angle, SHORTEST_GLIDE + GLIDE_PACE * fabsf(angle), 0, in->heading, true};
    return least(overdue, in->dt);
}

static void glide_on(leash *l, float dt) {
    glide *g = &l->glide;
    if (g->duration == 0) return;
    float before = smoothstep(g->time / g->duration);
    g->time = least(g->time + dt, g->duration);
    l->yaw += g->angle * (smoothstep(g->time / g->duration) - before);
    if (g->time == g->duration) g->duration = 0;
}

/* A target that sets off hands the glide's speed to the leash. */
static void end_glide(leash *l, float pace) {
    const glide *g = &l->glide;
    float t = g->duration > 0 ? g->time / g->duration : 0;
    if (t > 0) l->yaw_rate += pace * g->angle * 6 * t * (1 - t) / g->duration; /* the slope of smoothstep */
    l->glide = (glide){0};
}

float leash_hand_over(leash *l, float pace) {
    end_glide(l, pace);
    float rate = l->yaw_rate;
    leash_drop(l);
    l->still = 0;
    return rate;
}

leash_turns leash_step(leash *l, const leash_input *in) {
    if (in->dt == 0) return (leash_turns){0};
    vtg_vec3 local_velocity = vtg_rotate(vtg_conjugate(in->stance.basis), in->stance.velocity);
    bool is_still = hypotf(local_velocity.x, local_velocity.z) < STILL_SPEED;
    l->still = is_still ? least(l->still + in->dt, MAX_SECONDS) : 0;
    if (!is_still) end_glide(l, in->auto_turn);

    float first = l->yaw;
    trail(l, in, local_velocity);
    leash_turns made = {.trailed = l->yaw - first};
    if (l->side != 0) made = (leash_turns){.escaped = made.trailed};

    float trailed_to = l->yaw;
    glide_on(l, in->auto_turn * (is_still && in->share > 0 ? plan_glide(l, in) : in->dt));
    made.glided = l->yaw - trailed_to;
    l->yaw = wrap_angle(l->yaw);
    return made;
}

#define SELF leash
const field vtg_leash_fields[] = {
    NUMBER(phase, 0, 0, 1, NULL, NULL),
    INTEGER(ticks, 0, 0, TICKS_PER_FEEL - 1, NULL),
    STATE(cramped, NUMBER),
    STATE(escape, NUMBER),
    STATE(side, NUMBER),
    END_FIELDS,
};
