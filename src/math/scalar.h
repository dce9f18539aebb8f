/* Small helpers on numbers and vectors. */
#ifndef VTG_MATH_SCALAR_H
#define VTG_MATH_SCALAR_H

#include "private_names.h"
#include <assert.h>
#include <cglm/util.h>
#include <vantage/vector.h>

#define PI GLM_PIf
#define LN2 0.69314718055994530942
#define DEGREES(x) ((x) * (PI / 180))
/* Before a loop over a short constant table of functions, so that they can still be inlined. */
#if defined(__GNUC__)
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* The largest coordinate accepted. Its square, and that of any product of two, still fit a float. */
#define MAX_COORDINATE 1e9f
#define MAX_LENGTH 1e6f
#define MAX_SECONDS 1e6f

#define ZERO ((vtg_vec3){0, 0, 0})
#define RIGHT ((vtg_vec3){1, 0, 0})
#define UP ((vtg_vec3){0, 1, 0})
#define FORWARD ((vtg_vec3){0, 0, -1})
#define IDENTITY ((vtg_quat){0, 0, 0, 1})
#define NO_TURN ((vtg_angles){0, 0, 0})

static inline float least(float a, float b) { return glm_min(a, b); }

static inline float most(float a, float b) { return glm_max(a, b); }

/* NaN gives `low`. */
static inline float clamp(float x, float low, float high) { return glm_clamp(x, low, high); }

static inline float mix(float a, float b, float t) { return glm_lerp(a, b, t); }

static inline float smoothstep(float t) { return glm_smooth(t); }

/* Rises smoothly from 0 at `low` to 1 at `high`. */
static inline float ramp(float x, float low, float high) { return glm_smoothstep(low, high, x); }

/* Into -pi..pi. */
static inline float wrap_angle(float angle) { return fabsf(angle) <= PI ? angle : remainderf(angle, 2 * PI); }

/* These three are for turns of a look, which have no roll. */
static inline vtg_angles angles_add(vtg_angles a, vtg_angles b, float amount) {
    return (vtg_angles){a.yaw + b.yaw * amount, a.pitch + b.pitch * amount, 0};
}

static inline vtg_angles angles_mix(vtg_angles a, vtg_angles b, float t) {
    return angles_add(a, angles_add(b, a, -1), t);
}

static inline bool is_turn(vtg_angles a) { return a.yaw != 0 || a.pitch != 0; }

static inline vtg_vec3 vec3_least(vtg_vec3 a, vtg_vec3 b) {
    return vtg_vec(least(a.x, b.x), least(a.y, b.y), least(a.z, b.z));
}

static inline vtg_vec3 vec3_most(vtg_vec3 a, vtg_vec3 b) {
    return vtg_vec(most(a.x, b.x), most(a.y, b.y), most(a.z, b.z));
}

/* How deep inside a limit something shows that wants to be this deep. At a steady speed, it brakes evenly
 * over the last `slowing`, and stops as its wish gets that far past the limit. */
static inline float soft_depth(float depth, float slowing) {
    if (depth >= slowing) return depth;
    return depth <= -slowing ? 0 : (depth + slowing) * (depth + slowing) / (4 * slowing);
}

static inline float soft_clamp(float x, float low, float high, float slowing) {
    slowing = least(slowing, (high - low) / 2);
    if (x < low + slowing) return low + soft_depth(x - low, slowing);
    return x > high - slowing ? high - soft_depth(high - x, slowing) : x;
}

static inline vtg_vec3 vec3_soft_clamp(vtg_vec3 v, vtg_vec3 low, vtg_vec3 high, float slowing) {
    return vtg_vec(soft_clamp(v.x, low.x, high.x, slowing), soft_clamp(v.y, low.y, high.y, slowing),
                   soft_clamp(v.z, low.z, high.z, slowing));
}

static inline vtg_vec3 vec3_times(vtg_vec3 a, vtg_vec3 b) { return vtg_vec(a.x * b.x, a.y * b.y, a.z * b.z); }

static inline bool vec3_equal(vtg_vec3 a, vtg_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* False for NaN too. */
static inline bool vec3_in_range(vtg_vec3 v) {
    return fabsf(v.x) <= MAX_COORDINATE && fabsf(v.y) <= MAX_COORDINATE && fabsf(v.z) <= MAX_COORDINATE;
}

/* No longer than `limit`. */
static inline vtg_vec3 vec3_limit(vtg_vec3 v, float limit) {
    float length = vtg_length(v);
    return length > limit ? vtg_scale(v, limit / length) : v;
}

/* The part of v that is square to the unit vector `axis`. */
static inline vtg_vec3 vec3_across(vtg_vec3 v, vtg_vec3 axis) {
    return vtg_along(v, axis, -vtg_dot(v, axis));
}

/* The point of the segment that is nearest to p. */
static inline vtg_vec3 segment_nearest(vtg_vec3 a, vtg_vec3 b, vtg_vec3 p) {
    vtg_vec3 edge = vtg_sub(b, a);
    return vtg_along(a, edge, clamp(vtg_dot(vtg_sub(p, a), edge) / most(vtg_dot(edge, edge), 1e-30f), 0, 1));
}

#endif
