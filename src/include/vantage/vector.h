/* Arithmetic on the plain types, for hosts that write camera classes. The inline functions hold in any
 * space. Those that speak of yaw, pitch or facing use Vantage's own: right-handed, +Y up, facing -Z. */
#ifndef VANTAGE_VECTOR_H
#define VANTAGE_VECTOR_H

#include <math.h>
#include <vantage/types.h>

static inline vtg_vec3 vtg_vec(float x, float y, float z) {
    vtg_vec3 v = {x, y, z};
    return v;
}

static inline vtg_vec3 vtg_add(vtg_vec3 a, vtg_vec3 b) { return vtg_vec(a.x + b.x, a.y + b.y, a.z + b.z); }

static inline vtg_vec3 vtg_sub(vtg_vec3 a, vtg_vec3 b) { return vtg_vec(a.x - b.x, a.y - b.y, a.z - b.z); }

static inline vtg_vec3 vtg_scale(vtg_vec3 v, float s) { return vtg_vec(v.x * s, v.y * s, v.z * s); }

static inline float vtg_dot(vtg_vec3 a, vtg_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline float vtg_length(vtg_vec3 v) { return sqrtf(vtg_dot(v, v)); }

static inline float vtg_distance(vtg_vec3 a, vtg_vec3 b) { return vtg_length(vtg_sub(a, b)); }

/* from + step * amount */
static inline vtg_vec3 vtg_along(vtg_vec3 from, vtg_vec3 step, float amount) {
    return vtg_add(from, vtg_scale(step, amount));
}

static inline vtg_vec3 vtg_lerp(vtg_vec3 a, vtg_vec3 b, float t) { return vtg_along(a, vtg_sub(b, a), t); }

static inline vtg_vec3 vtg_cross(vtg_vec3 a, vtg_vec3 b) {
    return vtg_vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The zero vector stays zero. */
static inline vtg_vec3 vtg_normalize(vtg_vec3 v) {
    float length = vtg_length(v);
    return vtg_scale(v, length > 1e-18f ? 1 / length : 0);
}

static inline vtg_vec3 vtg_rotate(vtg_quat q, vtg_vec3 v) {
    vtg_vec3 axis = vtg_vec(q.x, q.y, q.z), twice = vtg_scale(vtg_cross(axis, v), 2);
    return vtg_add(vtg_along(v, twice, q.w), vtg_cross(axis, twice));
}

/* b, then a. */
static inline vtg_quat vtg_multiply(vtg_quat a, vtg_quat b) {
    vtg_quat q = {
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    return q;
}

static inline vtg_quat vtg_conjugate(vtg_quat q) {
    vtg_quat inverse = {-q.x, -q.y, -q.z, q.w};
    return inverse;
}

/* A point in the frame's own coordinates, as the world sees it. */
static inline vtg_vec3 vtg_place(vtg_transform frame, vtg_vec3 local) {
    return vtg_add(frame.position, vtg_rotate(frame.rotation, local));
}

/* b in a's frame. */
static inline vtg_transform vtg_compose(vtg_transform a, vtg_transform b) {
    vtg_transform t = {vtg_place(a, b.position), vtg_multiply(a.rotation, b.rotation)};
    return t;
}

static inline vtg_transform vtg_invert(vtg_transform t) {
    vtg_quat back = vtg_conjugate(t.rotation);
    vtg_transform inverse = {vtg_rotate(back, vtg_scale(t.position, -1)), back};
    return inverse;
}

/* Radians. Positive yaw turns left, positive pitch looks up, positive roll tips the head left. */
typedef struct vtg_angles {
    float yaw, pitch, roll;
} vtg_angles;

VTG_API vtg_quat vtg_euler(float yaw, float pitch, float roll);
/* Straight up or down, roll is 0 and yaw holds the whole turn. */
VTG_API vtg_angles vtg_angles_of(vtg_quat rotation);
/* At `eye`, facing `point`, level about `up`. */
VTG_API vtg_transform vtg_look_at(vtg_vec3 eye, vtg_vec3 point, vtg_vec3 up);
/* Takes the short way. */
VTG_API vtg_quat vtg_slerp(vtg_quat a, vtg_quat b, float t);
/* The share of a gap that is left after dt seconds; 0 when half_life is 0. */
VTG_API double vtg_decay(double half_life, double dt);
/* A follower's lag (value - goal) after dt seconds in which its goal moved steadily by `step`. */
VTG_API double vtg_lag(double lag, double step, double half_life, double dt);

#endif
