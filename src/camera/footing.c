#include "camera/footing.h"

#define TAKE_OFF_SPEED 1.2f /* m/s upward */
#define STEEPEST_SLOPE 1.2f /* that it can be running up, where there is no ground to ask */
#define LONGEST_JUMP 1.5f   /* seconds */
#define LANDED_AFTER 0.15f  /* seconds at one height */
#define CONTACT 0.015f      /* metres */
#define HEIGHT_HALF_LIFE 0.1f
#define SLOPE_LENGTH 2.0f /* metres over which a slope is learnt */
#define GROUND_REACH 4.0f

/* GROUND_REACH if there is no ground. The ray starts a little high, since feet may sink in. */
static float clearance_at(const probe *p, vtg_vec3 place, vtg_vec3 up) {
    vtg_hit hit;
    bool found = p && scene_sweep(p->frame, vtg_along(place, up, 0.3f), vtg_along(place, up, -GROUND_REACH),
                                  0, &p->filter, &hit);
    return found ? hit.distance - 0.3f : GROUND_REACH;
}

static bool takes_off(footing *state, const probe *p, vtg_vec3 place, vtg_vec3 up, float rise, float run) {
    state->clearance = clearance_at(p, state->place, up);
    if (state->clearance == GROUND_REACH)
        return rise > STEEPEST_SLOPE * run || vtg_length(state->slope) < 0.1f;
    return clearance_at(p, place, up) > state->clearance + 0.7f * rise;
}

static bool has_landed(const footing *state, const probe *p, vtg_vec3 place, vtg_vec3 up) {
    if (state->air_time > LONGEST_JUMP || state->still_time > LANDED_AFTER) return true;
    return state->clearance < GROUND_REACH && clearance_at(p, place, up) < state->clearance + CONTACT;
}

float footing_step(footing *state, const frame *f, const probe *p, vtg_vec3 place, vtg_vec3 up,
                   float jump_height, bool moved) {
    if (f->fresh) *state = (footing){place};
    vtg_vec3 step = moved ? vtg_sub(place, state->place) : ZERO;
    float dt = (float)f->dt;
    float rise = vtg_dot(step, up);
    vtg_vec3 across = vec3_across(step, up);
    float run = vtg_length(across);

    float lift = state->lift;
    if (lift > 0) {
        state->air_time += dt;
        state->still_time = fabsf(rise) <= 0.1f * dt ? state->still_time + dt : 0;
        state->lift = has_landed(state, p, place, up) ? 0 : clamp(lift + rise, 0, jump_height);
    } else if (dt > 0 && rise > TAKE_OFF_SPEED * dt && takes_off(state, p, place, up, rise, run)) {
        state->lift = least(rise, jump_height);
        state->air_time = 0;
        state->still_time = 0;
    }
    state->place = place;

    float climb = rise - (state->lift - lift);
    state->lag = damp(damper_for(HEIGHT_HALF_LIFE, dt), state->lag, climb);
    if (run > 1e-6f) {
        vtg_vec3 way = vtg_scale(across, 1 / run);
        float seen = state->lift > 0 ? 0 : clamp(climb / run, -STEEPEST_SLOPE, STEEPEST_SLOPE);
        state->slope = vtg_lerp(vtg_scale(way, seen), state->slope, expf(-run / SLOPE_LENGTH));
    }
    return state->lag - state->lift;
}

#define SELF footing
const field vtg_footing_fields[] = {
    MOTION(place, POINT),      STATE(lift, NUMBER), STATE(clearance, NUMBER), STATE(air_time, NUMBER),
    STATE(still_time, NUMBER), STATE(lag, NUMBER),  MOTION(slope, VECTOR),    END_FIELDS,
};
