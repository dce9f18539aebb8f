#include "math/rotation.h"

#include <cglm/mat3.h>
#include <cglm/quat.h>

vtg_quat vtg_euler(float yaw, float pitch, float roll) {
    float sy = sinf(yaw / 2);
    float cy = cosf(yaw / 2);
    float sp = sinf(pitch / 2);
    float cp = cosf(pitch / 2);
    vtg_quat level = {cy * sp, sy * cp, -sy * sp, cy * cp};
    return roll == 0 ? level : vtg_multiply(level, (vtg_quat){0, 0, sinf(roll / 2), cosf(roll / 2)});
}

vtg_angles vtg_angles_of(vtg_quat rotation) {
    vtg_vec3 forward = vtg_rotate(rotation, FORWARD);
    vtg_vec3 right = vtg_rotate(rotation, RIGHT);
    float level = sqrtf(forward.x * forward.x + forward.z * forward.z);
    float pitch = atan2f(forward.y, level);
    if (level < 1e-4f) return (vtg_angles){atan2f(-right.z, right.x), pitch, 0};
    return (vtg_angles){atan2f(-forward.x, -forward.z), pitch, atan2f(right.y, vtg_rotate(rotation, UP).y)};
}

vtg_transform vtg_look_at(vtg_vec3 eye, vtg_vec3 point, vtg_vec3 up) {
    vtg_vec3 back = vtg_normalize(vtg_sub(eye, point));
    if (vec3_equal(back, ZERO)) return (vtg_transform){eye, IDENTITY};
    vtg_vec3 right = vtg_cross(vtg_normalize(up), back);
    if (vtg_length(right) < 1e-6f) right = fabsf(back.x) < 0.9f ? RIGHT : FORWARD;
    right = vtg_normalize(vec3_across(right, back));
    vtg_vec3 top = vtg_cross(back, right);
    mat3 axes = {{right.x, right.y, right.z}, {top.x, top.y, top.z}, {back.x, back.y, back.z}};
    versor q;
    glm_mat3_quat(axes, q);
    return (vtg_transform){eye, {q[0], q[1], q[2], q[3]}};
}

/* glm_quat_slerp is not unit for near rotations of opposite sign, and ignores t for the nearest. */
vtg_quat vtg_slerp(vtg_quat a, vtg_quat b, float t) {
    return vtg_multiply(a, quat_exp(vtg_scale(quat_log(vtg_multiply(vtg_conjugate(a), b)), t)));
}

bool quat_normalize(vtg_quat *q) {
    float square = q->x * q->x + q->y * q->y + q->z * q->z + q->w * q->w;
    if (fabsf(square - 1) <= 1e-6f) return true;
    if (!(square > 1e-24f && square < 1e24f)) return false;
    versor unit = {q->x, q->y, q->z, q->w};
    glm_quat_normalize(unit);
    *q = (vtg_quat){unit[0], unit[1], unit[2], unit[3]};
    return true;
}

bool pose_normalize(vtg_transform *pose) {
    return vec3_in_range(pose->position) && quat_normalize(&pose->rotation);
}

vtg_quat quat_exp(vtg_vec3 turn) {
    float angle = vtg_length(turn);
    float scale = angle < 1e-6f ? 0.5f : sinf(angle / 2) / angle;
    return (vtg_quat){turn.x * scale, turn.y * scale, turn.z * scale, cosf(angle / 2)};
}

vtg_vec3 quat_log(vtg_quat q) {
    vtg_vec3 axis = vtg_scale(vtg_vec(q.x, q.y, q.z), q.w < 0 ? -1.0f : 1.0f);
    float sine = vtg_length(axis);
    return vtg_scale(axis, sine < 1e-6f ? 2 : 2 * atan2f(sine, fabsf(q.w)) / sine);
}

/* glm_quat_from_vecs gives the identity for the smallest angles, which would lose a slow turn. */
vtg_quat quat_between(vtg_vec3 from, vtg_vec3 to) {
    vtg_vec3 half = vtg_add(from, to);
    if (vtg_length(half) < 1e-4f) half = vtg_cross(from, fabsf(from.x) < 0.9f ? RIGHT : UP);
    half = vtg_normalize(half);
    vtg_vec3 axis = vtg_cross(from, half);
    return (vtg_quat){axis.x, axis.y, axis.z, vtg_dot(from, half)};
}

float quat_angle(vtg_quat a, vtg_quat b) { return vtg_length(quat_log(vtg_multiply(vtg_conjugate(a), b))); }

vtg_transform pose_mix(vtg_transform a, vtg_transform b, float t) {
    return (vtg_transform){vtg_lerp(a.position, b.position, t), vtg_slerp(a.rotation, b.rotation, t)};
}

vtg_angles angles_in(vtg_quat basis, vtg_quat rotation) {
    return vtg_angles_of(vtg_multiply(vtg_conjugate(basis), rotation));
}

vtg_angles angles_along(vtg_quat basis, vtg_vec3 direction) {
    vtg_vec3 d = vtg_rotate(vtg_conjugate(basis), direction);
    float level = sqrtf(d.x * d.x + d.z * d.z);
    return (vtg_angles){level > 0 ? atan2f(-d.x, -d.z) : 0, atan2f(d.y, level), 0};
}

vtg_quat rotation_in(vtg_quat basis, float yaw, float pitch, float roll) {
    return vtg_multiply(basis, vtg_euler(yaw, pitch, roll));
}

vtg_quat rotation_level(vtg_quat basis, vtg_quat rotation) {
    vtg_quat q = vtg_multiply(vtg_conjugate(basis), rotation);
    float yaw = 2 * atan2f(q.y, q.w);
    vtg_quat tilt = vtg_multiply(vtg_euler(-yaw, 0, 0), q);
    return rotation_in(basis, yaw, 2 * atan2f(tilt.x, tilt.w), 0);
}

static vtg_quat about_up(vtg_quat basis, float yaw) {
    return quat_exp(vtg_scale(vtg_rotate(basis, UP), yaw));
}

turn turn_between(vtg_quat from, vtg_quat to, vtg_quat basis, turn *memory) {
    /* Yaw is the twist about up, which has no pole. It is undefined only for a camera that is upside
     * down, so its share fades out there and the tilt takes the whole change. */
    vtg_quat a = vtg_multiply(vtg_conjugate(basis), from);
    vtg_quat b = vtg_multiply(vtg_conjugate(basis), to);
    float yaw = wrap_angle(2 * atan2f(b.y * a.w - b.w * a.y, b.w * a.w + b.y * a.y));
    if (memory) yaw = memory->yaw = memory->yaw + wrap_angle(yaw - memory->yaw);
    yaw *= smoothstep(clamp(least(a.y * a.y + a.w * a.w, b.y * b.y + b.w * b.w) * 5 - 0.25f, 0, 1));

    vtg_vec3 tilt = quat_log(vtg_multiply(vtg_conjugate(vtg_multiply(about_up(basis, yaw), from)), to));
    if (memory) {
        vtg_vec3 long_way = vtg_along(tilt, vtg_normalize(tilt), -2 * PI);
        if (vtg_distance(long_way, memory->tilt) < vtg_distance(tilt, memory->tilt)) tilt = long_way;
        memory->tilt = tilt;
    }
    return (turn){yaw, tilt};
}

vtg_quat turn_apply(vtg_quat from, turn change, float amount, vtg_quat basis) {
    vtg_quat yawed = vtg_multiply(about_up(basis, change.yaw * amount), from);
    return vtg_multiply(yawed, quat_exp(vtg_scale(change.tilt, amount)));
}

vtg_angles angles_aiming(vtg_vec3 ray, vtg_vec3 direction, float roll) {
    vtg_vec3 to = vtg_normalize(direction);
    ray = vtg_rotate(vtg_euler(0, 0, roll), vtg_normalize(ray));
    float pitch = asinf(clamp(to.y / hypotf(ray.y, ray.z), -1, 1)) - atan2f(ray.y, -ray.z);
    float yaw = atan2f(-to.x, -to.z) - atan2f(-ray.x, -(ray.y * sinf(pitch) + ray.z * cosf(pitch)));
    return (vtg_angles){yaw, pitch, roll};
}

vtg_quat rotation_aiming(vtg_quat basis, vtg_quat rotation, vtg_vec3 ray, vtg_vec3 direction) {
    ray = vtg_normalize(ray);
    direction = vtg_normalize(direction);
    vtg_vec3 local = vtg_rotate(vtg_conjugate(basis), direction);
    vtg_angles own = angles_in(basis, rotation);
    vtg_angles aimed = angles_aiming(ray, local, own.roll);
    vtg_quat level = rotation_in(basis, aimed.yaw, aimed.pitch, aimed.roll);

    float steepness =
        most(fabsf(local.y) / hypotf(ray.y, ray.z), most(fabsf(sinf(own.pitch)), fabsf(sinf(aimed.pitch))));
    vtg_quat nearest = vtg_multiply(quat_between(vtg_rotate(rotation, ray), direction), rotation);
    return steepness < 0.94f ? level : vtg_slerp(level, nearest, ramp(steepness, 0.94f, 0.99f));
}
