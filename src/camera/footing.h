/* The height that a following camera takes its target to be at: jumps are left out, and slopes are measured.
 */
#ifndef VTG_FOOTING_H
#define VTG_FOOTING_H

#include "collision/probe.h"

typedef struct footing {
    vtg_vec3 place;  /* the target's, in the last frame */
    float lift;      /* how far it is above where it took off; 0 unless it is jumping */
    float clearance; /* from the ground, when it took off */
    float air_time, still_time;
    float lag;      /* of the smoothed height, behind the target's without `lift` */
    vtg_vec3 slope; /* level, and uphill: metres of rise for each metre */
} footing;

extern const field vtg_footing_fields[];

/* Gives how far above the target the camera takes it to be. `p` is NULL if nothing collides. `moved` is false
 * if the step from the last place is not motion. */
float footing_step(footing *state, const frame *f, const probe *p, vtg_vec3 place, vtg_vec3 up,
                   float jump_height, bool moved);

#endif
