#include "input/gyro.h"

#include "math/damping.h"

/* Yaw is the turn about the world's up, however the pad is held. Players do not hold it at one angle, so a
 * turn about an axis up to 45 degrees from that counts in full. */
#define AXIS_FREEDOM 1.41f
#define SMOOTHING_HALF_LIFE 0.043f /* delays as much as a mean over an eighth of a second does */
#define AT_REST_RATE 1e-6f         /* rad/s */

enum { MOST_IN_MEAN = 1024 };

vtg_angles gyro_rates(vtg_vec3 turn, vtg_vec3 gravity) {
    if (vtg_length(gravity) < 1e-6f) return (vtg_angles){turn.y, turn.x, 0};
    vtg_vec3 down = vtg_normalize(gravity);
    float about_up = -(down.y * turn.y + down.z * turn.z);
    float yaw = least(AXIS_FREEDOM * fabsf(about_up), hypotf(turn.y, turn.z));
    return (vtg_angles){copysignf(yaw, about_up), turn.x, 0};
}

void gyro_add(gyro_samples *g, vtg_angles rates) {
    g->count += g->count < MOST_IN_MEAN;
    g->newest = rates;
    g->mean = g->count == 1 ? rates : angles_mix(g->mean, rates, 1 / (float)g->count);
}

vtg_angles gyro_take(gyro_samples *g) {
    vtg_angles rates = g->count ? g->mean : g->newest;
    g->count = 0;
    return rates;
}

vtg_angles gyro_turn(vtg_angles rates, float threshold, vtg_angles *slow, double dt) {
    float speed = hypotf(rates.yaw, rates.pitch);
    float direct = threshold > 0 ? clamp(2 * speed / threshold - 1, 0, 1) : 1;
    vtg_angles smoothed = {coast(&slow->yaw, (1 - direct) * rates.yaw, SMOOTHING_HALF_LIFE, dt),
                           coast(&slow->pitch, (1 - direct) * rates.pitch, SMOOTHING_HALF_LIFE, dt), 0};
    if ((direct == 1 || speed == 0) && hypotf(slow->yaw, slow->pitch) < AT_REST_RATE) *slow = NO_TURN;
    return angles_add(smoothed, rates, direct * (float)dt);
}
