/* Chooses the velocity that keeps an eye clear of the walls which are coming. */
#ifndef VTG_CAMERA_SLIDE_PLAN_H
#define VTG_CAMERA_SLIDE_PLAN_H

#include "camera/clearing.h"
#include "camera/foresight.h"
#include "object/sketch.h"

#define SLIDE_TICK (1.0f / 60)
#define NEAREST_GLIDE 0.1f /* metres from the pivot. Only a wall takes the eye closer */

typedef struct plan_input {
    const surroundings *around;
    const boom_rates *rates;
    vtg_vec3 place, velocity; /* of the eye: see leeway.h */
    float foresight, pull_speed, recover_half_life;
    bool holds; /* it may not ease out yet */
    float calm; /* seconds for which the boom's root has been at rest */
} plan_input;

typedef struct slide_plan {
    vtg_vec3 velocity; /* of the place */
    float urgency;     /* m/s by which getting in in time takes more than the pull speed */
    bool meets_wall;
} slide_plan;

slide_plan slide_plan_make(const plan_input *in);
/* The wall that will first cut the eye's boom short, or else pass within its margin; and how soon. A root at
 * rest meets it now. False if there is none. */
bool slide_plan_foresee(const plan_input *in, float *seconds, vtg_value *wall);
/* The booms that it expects, as far as each is free. */
void slide_plan_draw(const plan_input *in, const sketch *pen);

#endif
