#include "math/shot.h"

_Static_assert(sizeof(shot_delta) == SHOT_CHANNELS * sizeof(float), "channels cover the delta");

shot_delta shot_between(const shot *from, const shot *to, vtg_quat basis, turn *memory) {

    return (shot_delta){
        .position = vtg_sub(to->pose.position, from->pose.position),
        .turn = turn_between(from->pose.rotation, to->pose.rotation, basis, memory),
        .lens = lens_between(&from->lens, &to->lens),
        .shake = vtg_sub(to->shake, from->shake),
        .shake_turn = vtg_sub(to->shake_turn, from->shake_turn),
    };
}

shot_delta shot_rate(const shot *from, const shot *to, float dt, vtg_quat basis) {
    shot_delta rate = {.channel = {0}};
    if (dt < 1e-6f) return rate;
    rate = shot_between(from, to, basis, NULL);
    for (int i = 0; i < SHOT_CHANNELS; i++) rate.channel[i] /= dt;
    return rate;
}

void shot_apply(shot *s, const shot_delta *delta, float amount, vtg_quat basis) {
    s->pose.position = vtg_along(s->pose.position, delta->position, amount);
    s->pose.rotation = turn_apply(s->pose.rotation, delta->turn, amount, basis);
    lens_apply(&s->lens, &delta->lens, amount);
    s->shake = vtg_along(s->shake, delta->shake, amount);
    s->shake_turn = vtg_along(s->shake_turn, delta->shake_turn, amount);
}

bool shot_near(const shot *a, const shot *b, float distance, float angle) {
    return vtg_distance(a->pose.position, b->pose.position) <= distance &&
           quat_angle(a->pose.rotation, b->pose.rotation) <= angle &&
           fabsf(a->lens.fov - b->lens.fov) <= angle &&
           fabsf(a->lens.ortho_height - b->lens.ortho_height) <= angle * a->lens.ortho_height;
}

bool shot_repair(shot *s) {
    lens_repair(&s->lens);
    return pose_normalize(&s->pose) && vec3_in_range(s->pivot) && vec3_in_range(s->subject) &&
           vec3_in_range(s->shake) && vec3_in_range(s->shake_turn);
}

/* About the view's axis. */
static vtg_vec3 rolled(vtg_vec3 v, float angle) {
    if (angle == 0) return v;
    return vtg_vec(v.x * cosf(angle) - v.y * sinf(angle), v.x * sinf(angle) + v.y * cosf(angle), v.z);
}

vtg_quat shot_with_dutch(const shot *s) {
    return s->lens.dutch == 0 ? s->pose.rotation
                              : vtg_multiply(s->pose.rotation, vtg_euler(0, 0, s->lens.dutch));
}

vtg_vec3 lens_project(full_lens lens, float aspect, vtg_vec3 seen) {
    float half_height = lens_half_height(lens, most(-seen.z, 1e-3f));
    vtg_vec3 upright = rolled(seen, -lens.dutch);
    return vtg_vec(upright.x / (half_height * aspect) - 2 * lens.shift_x,
                   upright.y / half_height - 2 * lens.shift_y, -seen.z);
}

vtg_vec3 shot_project(const shot *s, float aspect, vtg_vec3 point) {
    return lens_project(s->lens, aspect,
                        vtg_rotate(vtg_conjugate(s->pose.rotation), vtg_sub(point, s->pose.position)));
}

void shot_keep_in_sight(shot *s, vtg_vec3 eye_was, vtg_vec3 point, vtg_quat basis) {
    vtg_vec3 before = vtg_normalize(vtg_sub(point, eye_was));
    vtg_vec3 after = vtg_normalize(vtg_sub(point, s->pose.position));
    if (vec3_equal(before, ZERO) || vec3_equal(after, ZERO)) return;

    /* The least turn would tip the horizon, so the roll that it adds is taken off again. */
    vtg_quat turned = vtg_multiply(quat_between(before, after), s->pose.rotation);
    vtg_quat roll = vtg_multiply(vtg_conjugate(rotation_level(basis, s->pose.rotation)), s->pose.rotation);
    vtg_vec3 facing = vtg_rotate(turned, FORWARD);
    vtg_quat level = vtg_multiply(rotation_level(basis, turned), roll);
    s->pose.rotation = vtg_multiply(quat_between(vtg_rotate(level, FORWARD), facing), level);
}

vtg_vec3 lens_ray(full_lens lens, float aspect, float x, float y) {
    float half = lens_half_height(lens, 1);
    return rolled(vtg_vec((x + 2 * lens.shift_x) * half * aspect, (y + 2 * lens.shift_y) * half, -1),
                  lens.dutch);
}

void shot_ray(const shot *s, float aspect, float x, float y, vtg_vec3 *origin, vtg_vec3 *direction) {
    vtg_vec3 ray = lens_ray(s->lens, aspect, x, y);
    *origin = is_ortho(s->lens) ? vtg_place(s->pose, vtg_vec(ray.x, ray.y, 0)) : s->pose.position;
    *direction = vtg_rotate(s->pose.rotation, is_ortho(s->lens) ? FORWARD : vtg_normalize(ray));
}
