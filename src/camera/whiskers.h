/* Booms that a following camera tries behind, above and to either side, to find where there is room. */
#ifndef VTG_WHISKERS_H
#define VTG_WHISKERS_H

#include "collision/probe.h"
#include "object/sketch.h"

/* Where the boom is, or could be. */
typedef struct stance {
    vtg_quat basis;
    vtg_vec3 pivot, velocity;
    float yaw, pitch, distance;
} stance;

typedef struct whisker_advice {
    vtg_vec3 pivot; /* where it felt from, a moment ahead */
    float room;     /* the share of the boom that is free from there */
    float rise;     /* radians to pitch down by */
} whisker_advice;

/* With a pen, it also draws them. */
whisker_advice whiskers_feel(const probe *p, const stance *s, const sketch *pen);
/* The turn from `wanted` to the nearest yaw that has room, or else to the one that has most. Of two that are
 * as near, it takes the one that has the sign of `side`. */
float whiskers_find_room(const probe *p, const stance *s, float wanted, float side);

#endif
