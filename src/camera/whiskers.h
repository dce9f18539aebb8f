/* Booms that a following camera tries to either side and above, to find where there is room. */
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

typedef struct advice {
    float turn; /* toward more room, from about -1 to 1 */
    float rise; /* radians to pitch down by */
} advice;

/* With a pen, it also draws them. */
advice whiskers_feel(const probe *p, const stance *s, const sketch *pen);
/* For a camera at rest: the yaw nearest to `wanted` that has room, or else the one that has most. */
float whiskers_find_room(const probe *p, const stance *s, float wanted);

#endif
