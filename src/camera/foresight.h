/* Sweeps the boom where it is about to be, so that it can glide in before a wall arrives. */
#ifndef VTG_FORESIGHT_H
#define VTG_FORESIGHT_H

#include "collision/probe.h"
#include "object/continuity.h"
#include "object/sketch.h"

/* Moments ahead; and at each, the boom on its course and turned to either side. */
enum { FORESIGHT_MOMENTS = 10, FORESIGHT_LANES = 3 };

typedef struct foresight {
    vtg_vec3 velocity;          /* of the pivot. These three are smoothed */
    float yaw_rate, pitch_rate; /* of the boom */
    float alert;                /* from 0 at rest to 1: how much of a turn it allows for */
    float clock;                /* in ticks. Each tick renews a share of the samples */
    /* For each sample: the longest that the boom may be now, if it is to get in in time. 0 is any length. */
    float allowed[FORESIGHT_MOMENTS * FORESIGHT_LANES];
} foresight;

typedef struct outlook {
    const track *raw; /* the shots before the boom */
    vtg_vec3 up;
    float seconds, pull_speed;
    float length; /* of the boom as it is */
} outlook;

extern const field vtg_foresight_fields[];

/* Gives the longest that the boom should be, which may be INFINITY. */
float foresight_step(foresight *state, const probe *p, const outlook *o);
void foresight_draw(const foresight *state, const probe *p, const outlook *o, const sketch *pen);

#endif
