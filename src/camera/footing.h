/* The height that a following camera takes its target to be at: jumps are left out, and slopes are measured.
 */
#ifndef VTG_FOOTING_H
#define VTG_FOOTING_H

#include "camera/stride.h"
#include "collision/probe.h"

typedef struct footing {
    float rise_rate; /* the target's, smoothed over a few frames */
    float lift;      /* how far it is above where it took off; 0 unless it is jumping */
    float clearance; /* from the ground, when it took off */
    float air_rise, air_time, still_time;
    float owed;       /* the lift that it landed with, which the camera has yet to make up */
    float lag, speed; /* of the camera's height, behind the target's without `lift` and `owed` */
    vtg_vec3 slope;   /* level, and uphill: metres of rise for each metre */
    vtg_vec3 slope_lag;
} footing;

extern const field vtg_footing_fields[];

/* Gives how far above the target the camera takes it to be. `p` is NULL if nothing collides. */
float footing_step(footing *state, const frame *f, const probe *p, const stride *target, float jump_height);

static inline vtg_vec3 footing_slope(const footing *state) { return vtg_add(state->slope, state->slope_lag); }

#endif
