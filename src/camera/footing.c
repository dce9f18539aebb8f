/* A sudden rise off the ground is taken for a jump, and the camera stays down. The jump ends when the target
 * is back on the ground, stays at one height, or goes on rising as nothing thrown does. Any height that it
 * has gained by then is made up gradually. A spring smooths the result, so that stairs become a ramp, and the
 * slope is learnt from that ramp. */
#include "camera/footing.h"

#define TAKE_OFF_SPEED 1.2f /* m/s upward, beyond the rate at which it was already rising */
#define RISE_HALF_LIFE 0.05f
#define LEAVING_SHARE 0.7f /* of a take-off, by which the ground must fall behind */
#define LONGEST_JUMP 1.5f  /* seconds */
#define LANDED_AFTER 0.15f /* seconds at one height, which is longer than the top of a jump */

/* the same after one step up, which is longer than a tick of a game's physics */
#define STEPPED_AFTER 0.04f
#define LEVEL_SPEED 0.1f  /* m/s up or down, under which it is at one height */
#define CLIMB_AFTER 0.4f  /* seconds, by which any jump has begun to slow */
#define CLIMB_SHARE 0.9f  /* of its mean rate of rise, that a climb keeps up */
#define CONTACT 0.015f    /* metres */
#define SUNKEN_FEET 0.3f  /* metres above the feet that the search for ground starts */
#define GROUND_REACH 4.0f /* metres below them that it ends */
#define OWED_HALF_LIFE 0.25f
#define HEIGHT_HALF_LIFE 0.13f
#define STEEPEST_SLOPE 1.2f /* more is a ladder or a fall */
#define SLOPE_LENGTH 2.0f   /* metres over which a slope is learnt */
#define SLOPE_HALF_LIFE 0.35f

/* GROUND_REACH if there is no ground. */
static float clearance_at(const probe *p, vtg_vec3 place, vtg_vec3 up) {
    vtg_hit hit;
    bool found = p && scene_sweep(p->frame, vtg_along(place, up, SUNKEN_FEET),
                                  vtg_along(place, up, -GROUND_REACH), 0, &p->filter, &hit);
    return found ? hit.distance - SUNKEN_FEET : GROUND_REACH;
}

static bool takes_off(footing *state, const probe *p, const stride *target, vtg_vec3 up, float dt) {
    float sudden_rise = vtg_dot(target->step, up) - most(state->rise_rate, 0) * dt;
    if (dt == 0 || sudden_rise <= TAKE_OFF_SPEED * dt) return false;
    vtg_vec3 place = target->pose.position;
    state->clearance = clearance_at(p, vtg_sub(place, target->step), up);
    return state->clearance == GROUND_REACH ||
           clearance_at(p, place, up) > state->clearance + LEAVING_SHARE * sudden_rise;
}

static bool has_landed(const footing *state, const probe *p, vtg_vec3 place, vtg_vec3 up) {
    bool stays = state->still_time > clamp(state->air_time - state->still_time, STEPPED_AFTER, LANDED_AFTER);
    bool climbs =
        state->air_time > CLIMB_AFTER && state->rise_rate * state->air_time > CLIMB_SHARE * state->air_rise;
    if (stays || climbs || state->air_time > LONGEST_JUMP) return true;
    return state->clearance < GROUND_REACH && clearance_at(p, place, up) < state->clearance + CONTACT;
}

/* Gives the part of this frame's rise that is not a jump's. */
static float leave_out_jump(footing *state, const probe *p, const stride *target, vtg_vec3 up, float dt,
                            float jump_height) {
    float rise = vtg_dot(target->step, up);
    if (state->lift == 0) {
        if (!takes_off(state, p, target, up, dt)) return rise;
        state->air_rise = 0;
        state->air_time = 0;
        state->still_time = 0;
    }
    float lift = clamp(state->lift + rise, 0, jump_height);
    float climb = rise - (lift - state->lift);
    state->lift = lift;
    state->air_rise += rise;
    state->air_time += dt;
    state->still_time = fabsf(rise) <= LEVEL_SPEED * dt ? state->still_time + dt : 0;
    if (has_landed(state, p, target->pose.position, up)) {
        state->owed += state->lift;
        state->lift = 0;
    }
    return climb;
}

static void learn_slope(footing *state, vtg_vec3 across, float climb, float dt) {
    vtg_vec3 before = state->slope;
    float run = vtg_length(across);
    if (run > 1e-6f) {
        vtg_vec3 seen = vtg_scale(across, clamp(climb / run, -STEEPEST_SLOPE, STEEPEST_SLOPE) / run);
        state->slope = vtg_lerp(seen, before, expf(-run / SLOPE_LENGTH));
    }
    state->slope_lag =
        damp_vec3(damper_for(SLOPE_HALF_LIFE, dt), state->slope_lag, vtg_sub(state->slope, before));
}

float footing_step(footing *state, const frame *f, const probe *p, const stride *target, float jump_height) {
    if (f->fresh) *state = (footing){0};
    float dt = (float)f->dt;
    vtg_vec3 up = viewport_up(f->viewport);
    float climb = leave_out_jump(state, p, target, up, dt, jump_height);
    coast(&state->rise_rate, vtg_dot(target->velocity, up), RISE_HALF_LIFE, dt);
    if (state->owed > 0) {
        float owed = damp(damper_for(OWED_HALF_LIFE, dt), state->owed, 0);
        climb += state->owed - owed;
        state->owed = owed;
    }

    float lag = state->lag;
    settle_follow(&state->lag, &state->speed, climb, HEIGHT_HALF_LIFE, dt);
    learn_slope(state, vec3_across(target->step, up), climb + state->lag - lag, dt);
    return state->lag - state->lift - state->owed;
}

#define SELF footing
const field vtg_footing_fields[] = {
    STATE(rise_rate, NUMBER), STATE(lift, NUMBER),       STATE(clearance, NUMBER),  STATE(air_rise, NUMBER),
    STATE(air_time, NUMBER),  STATE(still_time, NUMBER), STATE(owed, NUMBER),       STATE(lag, NUMBER),
    STATE(speed, NUMBER),     MOTION(slope, VECTOR),     MOTION(slope_lag, VECTOR), END_FIELDS,
};
