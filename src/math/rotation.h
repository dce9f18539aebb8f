/* Rotations. A `basis` is the rotation whose +Y is a view's up: yaw and pitch are measured in it. */
#ifndef VTG_MATH_ROTATION_H
#define VTG_MATH_ROTATION_H

#include "math/scalar.h"

/* False if q is zero or not finite. A rotation that is already unit keeps its bits. */
bool quat_normalize(vtg_quat *q);
/* Also false for a position out of range. */
bool pose_normalize(vtg_transform *pose);
/* From and to an axis scaled by its angle; the log takes the short way. */
vtg_quat quat_exp(vtg_vec3 turn);
vtg_vec3 quat_log(vtg_quat q);
/* The least rotation that takes one unit vector to another. */
vtg_quat quat_between(vtg_vec3 from, vtg_vec3 to);
float quat_angle(vtg_quat a, vtg_quat b);

/* The cosine of half that angle, which is quicker. */
static inline float quat_alike(vtg_quat a, vtg_quat b) {
    return fabsf(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
}

static inline bool quat_equal(vtg_quat a, vtg_quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

vtg_transform pose_mix(vtg_transform a, vtg_transform b, float t);

vtg_angles angles_in(vtg_quat basis, vtg_quat rotation);

static inline float heading_in(vtg_quat basis, vtg_quat rotation) { return angles_in(basis, rotation).yaw; }

vtg_angles angles_along(vtg_quat basis, vtg_vec3 direction);
vtg_quat rotation_in(vtg_quat basis, float yaw, float pitch, float roll);
/* The nearest rotation that has no roll. Unlike angles_in it is steady when looking straight up. */
vtg_quat rotation_level(vtg_quat basis, vtg_quat rotation);

/* The yaw and pitch that lay a ray of the camera's own frame along a direction, at this roll. */
vtg_angles angles_aiming(vtg_vec3 ray, vtg_vec3 direction, float roll);
/* Turns a rotation so that it does. It keeps its roll, or near a pole, where that would spin it, turns least.
 */
vtg_quat rotation_aiming(vtg_quat basis, vtg_quat rotation, vtg_vec3 ray, vtg_vec3 direction);

/* A change of rotation, as a yaw about the world's up and then a tilt in the camera's own frame. Scaling
 * one between two level cameras keeps the horizon level, which a slerp does not. */
typedef struct turn {
    float yaw;
    vtg_vec3 tilt;
} turn;

/* Takes the short way, or with `memory` the way nearest to the last result, which it updates. */
turn turn_between(vtg_quat from, vtg_quat to, vtg_quat basis, turn *memory);
vtg_quat turn_apply(vtg_quat from, turn change, float amount, vtg_quat basis);

#endif
