#include "math/shot.h"

_Static_assert(sizeof(shot_delta) == SHOT_CHANNELS * sizeof(float), "channels cover the delta");

shot_delta shot_between(const shot *from, const shot *to, vtg_quat basis, turn *memory) {
    vtg_lens a = from->lens, b = to->lens;
    return (shot_delta){
        .position = vtg_sub(to->pose.position, from->pose.position),
        .turn = turn_between(from->pose.rotation, to->pose.rotation, basis, memory),
        .lens = {b.fov - a.fov, b.near_clip - a.near_clip, b.far_clip - a.far_clip,
                 is_ortho(a) && is_ortho(b) ? b.ortho_height - a.ortho_height : 0},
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
    s->lens.fov += delta->lens.fov * amount;
    s->lens.near_clip += delta->lens.near_clip * amount;
    s->lens.far_clip += delta->lens.far_clip * amount;
    if (is_ortho(s->lens))
        s->lens.ortho_height = most(s->lens.ortho_height + delta->lens.ortho_height * amount, 1e-6f);
    s->shake = vtg_along(s->shake, delta->shake, amount);
    s->shake_turn = vtg_along(s->shake_turn, delta->shake_turn, amount);
}

bool shot_near(const shot *a, const shot *b, float distance, float angle) {
    return vtg_distance(a->pose.position, b->pose.position) <= distance &&
           quat_angle(a->pose.rotation, b->pose.rotation) <= angle &&
           fabsf(a->lens.fov - b->lens.fov) <= angle &&
           fabsf(a->lens.ortho_height - b->lens.ortho_height) <= angle * a->lens.ortho_height;
}

void shot_move(shot *s, vtg_vec3 delta) {
    s->pose.position = vtg_add(s->pose.position, delta);
    s->pivot = vtg_add(s->pivot, delta);
    s->subject = vtg_add(s->subject, delta);
}

bool shot_repair(shot *s) {
    vtg_lens *lens = &s->lens;
    lens->fov = clamp(lens->fov, MIN_FOV, MAX_FOV);
    lens->near_clip = clamp(lens->near_clip, MIN_CLIP, MAX_LENGTH);
    lens->far_clip = clamp(lens->far_clip, lens->near_clip * 1.0001f, MAX_COORDINATE);
    lens->ortho_height = is_ortho(*lens) ? clamp(lens->ortho_height, 1e-6f, MAX_COORDINATE) : 0;
    return pose_normalize(&s->pose) && vec3_in_range(s->pivot) && vec3_in_range(s->subject) &&
           vec3_in_range(s->shake) && vec3_in_range(s->shake_turn);
}
