#include "input/look_pull.h"

#define WHOLE_PICTURE 0.9999f /* shares that add up to 1 may round to less */

void look_pull_add(look_pull *pull, const frame *f, float share, vtg_angles facing, vtg_angles own_turn) {
    const direction_cursor *look = viewport_direction(f);
    vtg_angles gap = {cursor_yaw_between(look, f, look->yaw, facing.yaw), facing.pitch - look->pitch, 0};
    pull->share += share;
    pull->gap = angles_add(pull->gap, gap, share);
    pull->turn = angles_add(pull->turn, own_turn, share);
}

void look_pull_apply(const look_pull *pull, const frame *f) {
    float before = f->viewport->steered;
    f->viewport->steered = pull->share;
    if (pull->share == 0) return;

    /* Of what was not theirs in the last frame, the share that they have taken since. */
    float taken = pull->share > before ? (pull->share - before) / (1 - before) : 0;
    if (pull->share >= WHOLE_PICTURE) taken = 1;
    vtg_angles turn = angles_add(NO_TURN, pull->turn, 1 - taken);
    cursor_steer(viewport_direction(f), f, angles_add(turn, pull->gap, taken / pull->share));
}
