/* Turns what the player does into a turn of the look, by a DirectionCursor's settings. */
#include "input/cursors.h"

#define UNZOOMED_FOV DEGREES(60)
#define STICK_AT_REST 1e-4f

static float zoom_scale(const direction_cursor *c, const frame *f) {
    float zoomed = f->viewport->zoomed;
    return c->scale_with_zoom && zoomed > 0 ? tanf(zoomed / 2) / tanf(UNZOOMED_FOV / 2) : 1;
}

static vtg_angles players(const frame *f, vtg_angles turn) {
    return viewport_note_turn(f->viewport, f, BY_PLAYER, turn);
}

/* From a push to the right and down. */
static vtg_angles look_of_push(const direction_cursor *c, const frame *f, float right, float down) {
    float scale = zoom_scale(c, f);
    return (vtg_angles){(c->invert_x ? right : -right) * scale,
                        (c->invert_y ? down : -down) * scale * c->pitch_scale, 0};
}

vtg_angles look_of_event(const direction_cursor *c, const frame *f, const event *e) {
    if (e->type == VTG_EVENT_LOOK) return players(f, (vtg_angles){e->dx, e->dy, 0});
    return players(f, look_of_push(c, f, e->dx * c->sensitivity, e->dy * c->sensitivity));
}

static vtg_angles look_of_smoothed(direction_cursor *c, const frame *f, vtg_vec3 push) {
    if (c->stick_half_life == 0) {
        c->stick = push;
        float reach = c->stick_speed * (float)f->real_dt;
        return look_of_push(c, f, push.x * reach, push.y * reach);
    }
    float right = coast(&c->stick.x, push.x, c->stick_half_life, f->real_dt);
    float down = coast(&c->stick.y, push.y, c->stick_half_life, f->real_dt);
    if (vec3_equal(push, ZERO) && vtg_length(c->stick) < STICK_AT_REST) c->stick = ZERO;
    return look_of_push(c, f, right * c->stick_speed, down * c->stick_speed);
}

vtg_angles look_of_stick(direction_cursor *c, const frame *f) {
    const viewport *in = f->viewport;
    vtg_vec3 keys = {viewport_keys(in, c->left_key, c->right_key), viewport_keys(in, c->up_key, c->down_key),
                     0};
    vtg_vec3 stick = c->flick_time > 0 ? ZERO : viewport_stick(in, c->yaw_axis, c->pitch_axis, c->dead_zone);
    if (c->stick_curve != 1) stick = vtg_scale(vtg_normalize(stick), powf(vtg_length(stick), c->stick_curve));
    c->driven = true;
    vtg_angles turn = look_of_smoothed(c, f, vec3_limit(vtg_add(keys, stick), 1));
    if (is_turn(turn) && vec3_equal(keys, ZERO) && assist_is_on(&c->assist))
        turn = assist_turn(&c->assist, f, turn,
                           vec3_equal(stick, ZERO) ? 0 : c->stick_speed * (float)f->real_dt);
    return players(f, turn);
}

vtg_angles look_of_gestures(direction_cursor *c, const frame *f) {
    viewport *in = f->viewport;
    vtg_angles turn = NO_TURN;
    if (c->gyro_sensitivity > 0) {
        vtg_angles padded = gyro_turn(in->gyro, c->gyro_smoothing, &c->slow_gyro, f->real_dt);
        turn = angles_add(turn, padded, c->gyro_sensitivity * zoom_scale(c, f));
    }
    if (c->flick_time > 0) {
        float right = c->invert_x ? -in->axes[c->yaw_axis] : in->axes[c->yaw_axis];
        turn.yaw += flick_step(&c->flick, right, in->axes[c->pitch_axis], c->flick_time, f->real_dt);
    }
    return players(f, turn);
}

void look_end_frame(direction_cursor *c) {
    if (!c->driven) c->stick = ZERO;
    if (!c->driven || c->gyro_sensitivity == 0) c->slow_gyro = NO_TURN;
    if (!c->driven || c->flick_time == 0) c->flick = (flick){0};
    c->driven = false;
}
