/* One span of a path, as a cubic in t from 0 to 1. */
#ifndef VTG_MATH_SPLINE_H
#define VTG_MATH_SPLINE_H

#include "math/scalar.h"

typedef struct cubic {
    vtg_vec3 start, a, b, c; /* start + a t + b t^2 + c t^3 */
} cubic;

/* Velocities are per unit of t. */
cubic cubic_hermite(vtg_vec3 from, vtg_vec3 from_velocity, vtg_vec3 to, vtg_vec3 to_velocity);
/* The centripetal Catmull-Rom span from p[1] to p[2], which never loops however uneven the points are. */
cubic cubic_through(const vtg_vec3 p[4]);

static inline vtg_vec3 cubic_at(const cubic *s, float t) {
    return vtg_along(s->start, vtg_along(s->a, vtg_along(s->b, s->c, t), t), t);
}

static inline vtg_vec3 cubic_velocity(const cubic *s, float t) {
    return vtg_along(s->a, vtg_along(vtg_scale(s->b, 2), s->c, 3 * t), t);
}

/* The arc length between two nearby values of t. */
float cubic_length(const cubic *s, float from, float to);

#endif
