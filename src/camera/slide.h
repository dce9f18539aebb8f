/* The boom of a camera that has `foresight` or `slide`. slide.c has the method. */
#ifndef VTG_CAMERA_SLIDE_H
#define VTG_CAMERA_SLIDE_H

#include "camera/foresight.h"
#include "object/sketch.h"

#define MAX_SLIDE 1.5f /* radians: nearly beside the pivot */

typedef struct slide_state {
    bool running;                           /* in the last frame */
    vtg_vec3 place, velocity, acceleration; /* of the eye: see leeway.h */
    float phase;                            /* of the ticker */
    float calm;                             /* seconds for which the boom's root has been at rest */
} slide_state;

extern const field vtg_slide_fields[];

struct camera;

/* Moves the shot's eye, and never turns it. */
void slide_step(struct camera *c, const frame *f, shot *s);
/* See slide_plan_foresee. */
bool slide_foresee(struct camera *c, const frame *f, float *seconds, vtg_value *wall);
void slide_draw(struct camera *c, const frame *f, const sketch *pen);

#endif
