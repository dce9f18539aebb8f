#include "modifier/tracking.h"

#define LOOK_AHEAD_HALF_LIFE 0.2f
#define ROLL_RATE 5.0f /* rad/s: half a turn takes well under a second */
/* Sines of pitch. From the first a camera is steep, and from the second it has no horizon to speak of. */
#define STEEP 0.9f
#define OVERHEAD 0.985f
/* Sines of the angle from the pole. Within the first, level is any way, so the camera does not roll at all;
 * from the second it rolls at the full rate. */
#define POLE 0.1f
#define CLEAR_OF_POLE 0.25f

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

bool follow_subject(const object *self, const link *subject, const frame *f, vtg_transform *pose,
                    bool *moved) {
    jump said = object_jump(self, f->store);
    frame own = *f;
    own.jump = &said;
    bool found = link_pose(subject, &own, pose);
    say(f, said);
    *moved = said < SWAPPED;
    return found;
}

vtg_vec3 follow_ahead(lead *state, const frame *f, vtg_vec3 position, bool moved, float seconds,
                      float slack) {
    float step = vtg_distance(position, state->goal);
    bool is_motion = moved && !step_leaps(step, state->speed * (float)f->dt, slack);
    if (f->fresh)
        state->speed = vtg_length(f->drift);
    else if (moved && f->dt > 1e-6) /* two leaps in a row are speed */
        state->speed = least(step / (float)f->dt, MAX_LENGTH);

    follower behind = {state->goal, state->lag};
    if (f->fresh || is_motion || seconds == 0)
        follow_point(&behind, f, position, seconds > 0 ? LOOK_AHEAD_HALF_LIFE : 0);
    state->goal = position;
    state->lag = behind.lag;
    return vtg_along(position, state->lag, -seconds * (float)LN2 / LOOK_AHEAD_HALF_LIFE);
}

vtg_vec3 steady_up(vtg_vec3 up, vtg_quat rest) {
    float steepness = fabsf(vtg_dot(vtg_rotate(rest, FORWARD), up));
    if (steepness <= STEEP) return up;
    return vtg_normalize(vtg_lerp(up, vtg_rotate(rest, UP), ramp(steepness, STEEP, OVERHEAD)));
}

vtg_quat aim_along(aim *state, const frame *f, vtg_vec3 direction, vtg_vec3 up, float half_life) {
    vtg_vec3 was = vtg_rotate(state->rotation, FORWARD);
    vtg_vec3 goal = vtg_length(direction) > 1e-6f ? vtg_normalize(direction) : was;
    if (f->fresh || half_life == 0)
        state->lag = ZERO;
    else
        state->lag = damp_vec3(damper_for(half_life, f->dt), state->lag, vtg_sub(goal, state->goal));
    state->goal = goal;
    vtg_vec3 facing = vtg_add(goal, state->lag);
    facing = vtg_length(facing) > 1e-4f ? vtg_normalize(facing) : was;

    vtg_quat rotation = vtg_look_at(ZERO, facing, up).rotation;
    bool is_steep = fabsf(vtg_dot(facing, up)) > STEEP;
    bool crossed_pole =
        vtg_dot(vec3_across(facing, up), vec3_across(was, up)) < 0 && vtg_dot(facing, was) > 0;
    if (f->fresh) state->rolled = false;
    if (!f->fresh && (state->rolled || is_steep || crossed_pole)) {
        /* It takes the least turn from where it was, and then rolls toward level at a limited rate. */
        vtg_quat carried = vtg_multiply(quat_between(was, facing), state->rotation);
        float roll = quat_angle(carried, rotation);
        float rate = state->rolled ? least(ROLL_RATE, 1 + 12 * roll) : ROLL_RATE;
        float allowed =
            ramp(vtg_length(vec3_across(facing, up)), POLE, CLEAR_OF_POLE) * (rate * (float)f->dt + 1e-5f);
        state->rolled = roll > allowed;
        if (state->rolled) rotation = vtg_slerp(carried, rotation, allowed / roll);
        quat_normalize(&rotation);
    }
    state->rotation = rotation;
    return rotation;
}

#define SELF lagged
const field vtg_lagged_fields[] = {STATE(goal, NUMBER), STATE(lag, NUMBER), END_FIELDS};
#undef SELF

#define SELF lead
const field vtg_lead_fields[] = {MOTION(goal, POINT), MOTION(lag, VECTOR), STATE(speed, NUMBER), END_FIELDS};
#undef SELF

#define SELF aim
const field vtg_aim_fields[] = {MOTION(goal, VECTOR), MOTION(lag, VECTOR), MOTION(rotation, ROTATION),
                                STATE(rolled, BOOL), END_FIELDS};
