/* The part of a view that cameras and cursors need: its rectangle, its up, and what its player holds. */
#ifndef VTG_INPUT_VIEWPORT_H
#define VTG_INPUT_VIEWPORT_H

#include "input/touch.h"
#include "object/trace.h"
#include "provider/provider.h"

typedef struct viewport {
    object base;
    float x, y, width, height;
    vtg_vec3 up, eye_offset;
    vtg_quat basis; /* carried along as `up` changes, so that yaw never spins */
    vtg_id control, direction_cursor, mouse_cursor;
    float auto_turn; /* the share of their own turning that cameras keep */
    float zoomed;    /* the last picture's field of view, or 0 */
    float steered;   /* the share of the last picture that came from cameras which turn the look */

    /* The active InputCursor, and what it has been given and not yet had released. */
    vtg_id holder;
    key_set held;
    float axes[AXIS_COUNT];
    /* What a defined class's handler has consumed is here instead, out of sight of the built-in code. */
    key_set consumed_keys;
    float consumed_axes[AXIS_COUNT];
    player_look look;
    vtg_angles gyro;     /* rad/s: the sum of its devices' in this frame */
    const shot *picture; /* the last, with no shake. It is NULL except while the InputCursor is driven */
    vtg_vec3 steady_eye; /* before shake, for a camera's `finish` */
    int64_t channel_mask, occluder_mask;
    touches all_touches; /* the fingers on the view */
    touches touches;     /* of those, the InputCursor has only the ones that no personality has taken */
} viewport;

static inline vtg_vec3 viewport_up(const viewport *s) { return vtg_rotate(s->basis, UP); }

static inline float viewport_aspect(const viewport *s) { return s->width / s->height; }

/* The viewport of the view that an object belongs to, else the one being served. */
static inline viewport *viewport_of(const object *o, const frame *f) {
    object *view = o->view == f->viewport->base.id ? NULL : store_get_as(f->store, o->view, VTG_ROLE_VIEW);
    return view ? (viewport *)view : f->viewport;
}

/* For a turn that the player has asked for, or their recoil. It is never a cut. */
static inline vtg_angles viewport_note_turn(viewport *s, const frame *f, turn_cause cause, vtg_angles turn) {
    trace_turn(f->store, &s->base, cause, turn.yaw, turn.pitch);
    s->look.turned += fabsf(turn.yaw) + fabsf(turn.pitch);
    return turn;
}

static inline bool viewport_holds(const viewport *s, int key) {
    return key_set_has(&s->held, key) || key_set_has(&s->consumed_keys, key);
}

static inline float viewport_given_axis(const viewport *s, int axis) {
    return s->axes[axis] + s->consumed_axes[axis];
}

static inline void viewport_put_key(viewport *s, int key, bool down, bool is_consumed) {
    key_set_put(&s->held, key, down && !is_consumed);
    key_set_put(&s->consumed_keys, key, down && is_consumed);
}

static inline void viewport_put_axis(viewport *s, int axis, float value, bool is_consumed) {
    s->axes[axis] = is_consumed ? 0 : value;
    s->consumed_axes[axis] = is_consumed ? value : 0;
}

/* -1, 0 or 1: opposite keys cancel. */
static inline float viewport_keys(const viewport *s, int negative, int positive) {
    return (float)key_set_has(&s->held, positive) - (float)key_set_has(&s->held, negative);
}

/* A stick as x and y, with a radial dead zone, rising from 0 at its edge to a length of 1. */
static inline vtg_vec3 viewport_stick(const viewport *s, int x_axis, int y_axis, float dead_zone) {
    vtg_vec3 stick = {s->axes[x_axis], s->axes[y_axis], 0};
    float length = vtg_length(stick);
    return length > dead_zone ? vtg_scale(stick, (least(length, 1) - dead_zone) / (1 - dead_zone) / length)
                              : ZERO;
}

#endif
