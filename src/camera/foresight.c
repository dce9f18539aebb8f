/* Nothing is foreseen that has not begun. The pivot keeps its velocity, as a body would that slides along the
 * first wall it meets. A turn goes on but dies away, since a player who turns is about to stop. */
#include "camera/foresight.h"

#include "input/viewport.h"

#define RATE_HALF_LIFE 0.0072f /* under a frame: a flick is over in five */
#define SLOW_HALF_LIFE 0.05f
#define GATHERING_GAIN 0.86f /* of what a turn has just gained, that it is taken to gain again */
#define YAW_FADE 1.3f        /* per second */
#define PITCH_FADE 1.8f
#define BODY_MARGIN 0.13f  /* metres by which a body is wider than the probe */
#define RISE_SHARE 0.68f   /* of its speed up or down that is kept, since a jump comes down again */
#define WALL_SHARE 0.8f    /* of its speed along a wall that is kept */
#define TURN_PACE 2.0f     /* a turn's weight in the pace: it can change far more suddenly than a run */
#define AT_REST_RATE 1e-6f /* m/s and rad/s; denormals are slow */

boom_rates foresight_measure(vtg_transform before, vtg_transform now, float dt, vtg_vec3 up) {
    assert(dt > 0);
    /* For a turn as small as a frame's, a quaternion's vector is half of the axis times the angle. */
    vtg_quat turn = vtg_multiply(now.rotation, vtg_conjugate(before.rotation));
    vtg_vec3 spin = vtg_scale(vtg_vec(turn.x, turn.y, turn.z), copysignf(2, turn.w) / dt);
    vtg_vec3 velocity = vtg_scale(vtg_sub(now.position, before.position), 1 / dt);
    return (boom_rates){vec3_limit(velocity, MAX_LENGTH), vtg_dot(spin, up),
                        vtg_dot(vec3_across(spin, up), vtg_rotate(now.rotation, RIGHT))};
}

void foresight_smooth(boom_rates *rates, const boom_rates *measured, float dt) {
    float keep = exp2f(-dt / RATE_HALF_LIFE);
    rates->velocity = vtg_lerp(measured->velocity, rates->velocity, keep);
    rates->yaw_rate = mix(measured->yaw_rate, rates->yaw_rate, keep);
    rates->pitch_rate = mix(measured->pitch_rate, rates->pitch_rate, keep);
    rates->slow_yaw_rate = mix(rates->yaw_rate, rates->slow_yaw_rate, exp2f(-dt / SLOW_HALF_LIFE));
    if (foresight_pace(rates, 1) + fabsf(rates->slow_yaw_rate) < AT_REST_RATE) *rates = (boom_rates){ZERO};
}

float foresight_pace(const boom_rates *rates, float length) {
    return vtg_length(rates->velocity) +
           TURN_PACE * (fabsf(rates->yaw_rate) + fabsf(rates->pitch_rate)) * length;
}

forecast foresight_forecast(const probe *p, vtg_transform root, const boom_rates *rates, float seconds) {
    forecast ahead = {root, viewport_up(p->frame->viewport), *rates, seconds, seconds, ZERO};
    vtg_vec3 velocity = vtg_lerp(vec3_across(rates->velocity, ahead.up), rates->velocity, RISE_SHARE);
    ahead.rates.velocity = velocity;
    float gain = rates->yaw_rate - rates->slow_yaw_rate;
    if (gain * rates->yaw_rate > 0) ahead.rates.yaw_rate += GATHERING_GAIN * gain;

    vtg_hit hit;
    float radius = p->radius + BODY_MARGIN;
    vtg_vec3 end = vtg_along(root.position, velocity, seconds);
    if (!scene_sweep(p->frame, root.position, end, radius, &p->filter, &hit)) return ahead;

    ahead.free_seconds = hit.distance / vtg_length(velocity);

    float left = seconds - ahead.free_seconds;
    if (left < 1e-3f) return ahead;
    end = probe_reach(p, hit.position,
                      vtg_along(hit.position, vec3_across(velocity, hit.normal), WALL_SHARE * left));
    ahead.sliding = vtg_scale(vtg_sub(end, hit.position), 1 / left);
    return ahead;
}

/* Not of unit length. Its angle is nearly right up to a radian, and never reaches half a turn. */
static vtg_quat rough_turn(vtg_vec3 axis, float angle) {
    vtg_vec3 half = vtg_scale(axis, angle / 2);
    return (vtg_quat){half.x, half.y, half.z, 1};
}

vtg_transform foresight_root_at(const forecast *ahead, float time) {
    time = least(time, ahead->seconds);
    vtg_vec3 pivot = vtg_along(ahead->root.position, ahead->rates.velocity, least(time, ahead->free_seconds));
    pivot = vtg_along(pivot, ahead->sliding, most(time - ahead->free_seconds, 0));

    float yaw = ahead->rates.yaw_rate * time / (1 + YAW_FADE * time);
    float pitch = ahead->rates.pitch_rate * time / (1 + PITCH_FADE * time);
    vtg_quat q = vtg_multiply(rough_turn(ahead->up, yaw),
                              vtg_multiply(ahead->root.rotation, rough_turn(RIGHT, pitch)));
    float scale = 1 / sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (vtg_transform){pivot, {q.x * scale, q.y * scale, q.z * scale, q.w * scale}};
}

#define SELF boom_rates
const field vtg_boom_rate_fields[] = {
    MOTION(velocity, VECTOR),
    STATE(yaw_rate, NUMBER),
    STATE(pitch_rate, NUMBER),
    STATE(slow_yaw_rate, NUMBER),
    END_FIELDS,
};
