/* What walks or drives: a stack of spheres that floats over the ground, so that it climbs steps. */
#ifndef VTG_APP_BODY_H
#define VTG_APP_BODY_H

#include "base/support.h"

typedef struct body {
    vtg_vec3 position, velocity; /* of its feet */
    vtg_vec3 ground;             /* the normal of what it last stood on */
    float yaw, radius;
    float nose; /* how far ahead its middle sphere is */
    bool grounded;
} body;

/* Falls, moves and slides. Returns the speed at which it landed, or 0. */
float body_step(body *b, vtg_world *world, float dt);
/* Slides by this much, and returns the share of it that was free. */
float body_move(body *b, vtg_world *world, vtg_vec3 by);

#endif
