#include "modifier/tracking.h"

#define LOOK_AHEAD_HALF_LIFE 0.2f
#define ROLL_RATE 5.0f /* rad/s: half a turn takes well under a second */

vtg_vec3 follow_point(follower *state, const frame *f, vtg_vec3 goal, float half_life) {
    if (!f->fresh) return follower_step(state, goal, half_life, f->dt);
    *state = follower_start(goal, f->drift, half_life);
    return vtg_add(goal, state->lag);
}

float follow_number(lagged *state, const frame *f, float goal, float half_life, bool is_angle) {
    float step = is_angle ? wrap_angle(goal - state->goal) : goal - state->goal;
    *state =
        (lagged){goal, f->fresh || half_life == 0 ? 0 : damp(damper_for(half_life, f->dt), state->lag, step)};
    return goal + state->lag;
}

vtg_vec3 follow_ahead(follower *state, const frame *f, vtg_vec3 position, float seconds) {
    follow_point(state, f, position, seconds > 0 ? LOOK_AHEAD_HALF_LIFE : 0);
    return vtg_along(position, state->lag, -seconds * (float)LN2 / LOOK_AHEAD_HALF_LIFE);
}

vtg_quat aim_along(aim *state, const frame *f, vtg_vec3 direction, float half_life) {
    vtg_vec3 was = vtg_rotate(state->rotation, FORWARD);
    vtg_vec3 up = seat_up(f->seat);
    vtg_vec3 goal = vtg_length(direction) > 1e-6f ? vtg_normalize(direction) : was;
    state->lag = f->fresh || half_life == 0
                     ? ZERO
                     : damp_vec3(damper_for(half_life, f->dt), state->lag, vtg_sub(goal, state->goal));
    state->goal = goal;
    vtg_vec3 facing = vtg_add(goal, state->lag);
    facing = vtg_length(facing) > 1e-4f ? vtg_normalize(facing) : was;

    vtg_quat level = vtg_look_at(ZERO, facing, up).rotation;
    float steepness = fabsf(vtg_dot(facing, up));
    float dt = (float)f->dt;
    bool crossed = vtg_dot(vec3_across(facing, up), vec3_across(was, up)) < 0 && vtg_dot(facing, was) > 0;
    if (f->fresh) state->rolled = false;
    if (!f->fresh && (state->rolled || steepness > 0.9f || crossed)) {
        vtg_quat carried = vtg_multiply(quat_between(was, facing), state->rotation);
        bool at_pole = vtg_length(vec3_across(facing, up)) < 1e-4f;
        float roll = at_pole ? 0 : quat_angle(carried, level);
        float allowed = dt * (state->rolled ? least(ROLL_RATE, 1 + 12 * roll) : ROLL_RATE) + 1e-5f;
        state->rolled = roll > allowed || at_pole;
        if (state->rolled) level = vtg_slerp(carried, level, at_pole ? 0 : allowed / roll);
        quat_normalize(&level);
    }
    return state->rotation = level;
}

#define SELF lagged
const field vtg_lagged_fields[] = {STATE(goal, NUMBER), STATE(lag, NUMBER), END_FIELDS};
#undef SELF

#define SELF aim
const field vtg_aim_fields[] = {STATE(goal, VECTOR), STATE(lag, VECTOR), STATE(rotation, ROTATION),
                                STATE(rolled, BOOL), END_FIELDS};
