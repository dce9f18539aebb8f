#include "math/spline.h"

cubic cubic_hermite(vtg_vec3 from, vtg_vec3 from_velocity, vtg_vec3 to, vtg_vec3 to_velocity) {
    vtg_vec3 chord = vtg_sub(to, from);
    vtg_vec3 both = vtg_add(from_velocity, to_velocity);
    return (cubic){from, from_velocity, vtg_sub(vtg_scale(chord, 3), vtg_add(both, from_velocity)),
                   vtg_along(both, chord, -2)};
}

/* The slope at the middle point of the parabola through three, with these knot intervals. */
static vtg_vec3 slope(const vtg_vec3 p[3], float before, float after) {
    vtg_vec3 in = vtg_scale(vtg_sub(p[1], p[0]), 1 / before);
    vtg_vec3 out = vtg_scale(vtg_sub(p[2], p[1]), 1 / after);
    return vtg_lerp(in, out, before / (before + after));
}

cubic cubic_through(const vtg_vec3 p[4]) {
    float interval[3];
    for (int i = 0; i < 3; i++) interval[i] = sqrtf(most(vtg_distance(p[i], p[i + 1]), 1e-12f));
    return cubic_hermite(p[1], vtg_scale(slope(p, interval[0], interval[1]), interval[1]), p[2],
                         vtg_scale(slope(p + 1, interval[1], interval[2]), interval[1]));
}

/* Three-point Gauss quadrature. */
float cubic_length(const cubic *s, float from, float to) {
    float middle = (from + to) / 2;
    float half = (to - from) / 2;
    float side = half * 0.77459667f;
    float outer = vtg_length(cubic_velocity(s, middle - side)) + vtg_length(cubic_velocity(s, middle + side));
    return half * (5 * outer + 8 * vtg_length(cubic_velocity(s, middle))) / 9;
}
