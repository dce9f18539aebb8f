/* The smallest sphere round a set of spheres. */
#ifndef VTG_MATH_SPHERE_H
#define VTG_MATH_SPHERE_H

#include "math/scalar.h"

typedef struct sphere {
    vtg_vec3 centre;
    float radius;
} sphere;

/* count is at least 1. */
sphere sphere_enclosing(const sphere *members, size_t count);

#endif
