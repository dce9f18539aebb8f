#include "input/recoil.h"

#define RECOVERED 1e-5f /* radians */

/* With the pull spread evenly over the frame, owed' = -rate * owed - pull / dt, until nothing is owed. This
 * solves that exactly, so the frame rate does not matter. */
static float recover(float *owed, float pull, float half_life, double dt) {
    float sign = copysignf(1, *owed);
    double before = fabsf(*owed);
    double pulled = most(-sign * pull, 0);
    double decay = LN2 * dt / most(half_life, 1e-6f); /* the rate, for each frame */
    double after = before - pulled;
    double pulled_in_time = fmin(pulled, before);
    if (decay > 1e-9) {
        after = before * exp(-decay) + pulled * expm1(-decay) / decay;
        pulled_in_time = after < 0 ? pulled * log1p(decay * before / pulled) / decay : pulled;
    }
    if (after < RECOVERED) after = 0;
    *owed = sign * (float)after;
    return -sign * (float)(before - after - pulled_in_time);
}

vtg_angles recoil_recover(recoil *r, vtg_angles pull, double dt) {
    return (vtg_angles){recover(&r->owed.yaw, pull.yaw, r->half_life, dt),
                        recover(&r->owed.pitch, pull.pitch, r->half_life, dt), 0};
}

#define SELF recoil
const field vtg_recoil_fields[] = {STATE(owed.yaw, NUMBER), STATE(owed.pitch, NUMBER),
                                   STATE(half_life, NUMBER), END_FIELDS};
