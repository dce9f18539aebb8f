/* Flick stick: pushing the stick right over turns the look by the stick's angle from forward. */
#ifndef VTG_INPUT_FLICK_H
#define VTG_INPUT_FLICK_H

#include "object/field.h"

typedef struct flick {
    bool is_over;  /* the stick is at its rim */
    float bearing; /* its angle there, in the last frame */
    float angle;   /* of the last flick, while that is under way */
    float done;    /* the share of that flick's time which has passed */
} flick;

extern const field vtg_flick_fields[];

/* Gives the yaw to turn by. The stick is positive right and down. */
float flick_step(flick *state, float right, float down, float seconds, double dt);

#endif
