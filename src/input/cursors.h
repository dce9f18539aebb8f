/* The two InputCursors that every view has, and the look input that cameras share with the first. */
#ifndef VTG_INPUT_CURSORS_H
#define VTG_INPUT_CURSORS_H

#include "input/assist.h"
#include "input/flick.h"
#include "input/gyro.h"
#include "input/recoil.h"

typedef struct direction_cursor {
    derived base;
    float yaw, pitch, min_pitch, max_pitch, min_yaw, max_yaw;
    link reference;
    float sensitivity, stick_speed, dead_zone, stick_curve, stick_half_life, pitch_scale;
    float gyro_sensitivity, gyro_smoothing, flick_time;
    assist assist;
    bool invert_x, invert_y, scale_with_zoom, recentre;
    float recentre_delay, recentre_half_life, recentre_pitch;
    int left_key, right_key, up_key, down_key, yaw_axis, pitch_axis;

    float idle_time, idle; /* on real time; and on game time, while it recentres */
    float last_heading;
    float fleeing; /* seconds for which recentring still waits for a character who runs at the camera */
    vtg_vec3 last_place;
    bool turned, has_heading;
    vtg_vec3 stick;       /* the smoothed push */
    vtg_angles slow_gyro; /* the smoothed rates */
    flick flick;
    recoil recoil;
    bool driven;      /* in this frame */
    vtg_angles known; /* its angles as the last frame left them, with any kick since */

    /* About this frame, for cameras that turn it. */
    bool is_attended;  /* the player or a script has turned it */
    vtg_angles change; /* by this much, less what went against the recoil */
} direction_cursor;

typedef struct mouse_cursor {
    object base;
    float x, y;
    bool visible, clipped, inside;
} mouse_cursor;

extern const class vtg_direction_cursor_class, vtg_mouse_cursor_class;

/* These two exist for as long as the viewport does. */
static inline direction_cursor *viewport_direction(const frame *f) {
    return (direction_cursor *)store_known(f->store, f->viewport->direction_cursor);
}

static inline mouse_cursor *viewport_mouse(const frame *f) {
    return (mouse_cursor *)store_known(f->store, f->viewport->mouse_cursor);
}

/* look_input.c: the turn that an event asks for, if event_looks is true of it */
vtg_angles look_of_event(const direction_cursor *c, const frame *f, const event *e);
/* What held keys and the stick ask for in this frame; and the gyro and a flick, which are exact angles. */
vtg_angles look_of_stick(direction_cursor *c, const frame *f);
vtg_angles look_of_gestures(direction_cursor *c, const frame *f);

static inline vtg_angles look_of_held(direction_cursor *c, const frame *f) {
    vtg_angles stick = look_of_stick(c, f);
    return angles_add(stick, look_of_gestures(c, f), 1);
}

/* Forgets the motion of input that nothing has read in this frame. */
void look_end_frame(direction_cursor *c);

/* A yaw in the world, turned by `change` as far as the limits allow. */
float cursor_limit_yaw(const direction_cursor *c, const frame *f, float yaw, float change);
/* For cameras that turn it: not a `change`, and within the limits. */
void cursor_steer(direction_cursor *c, const frame *f, vtg_angles turn);

/* A camera's `source`: a provider, or by default the view's DirectionCursor. */
direction_cursor *source_cursor(const link *source, const frame *f);
/* Whether the player turns it, so that following it belongs on real time. */
bool source_is_look(const link *source, const frame *f);
bool source_rotation(const link *source, const frame *f, vtg_quat *rotation);
bool source_input(const link *source, const frame *f, const event *e);
void source_drive(const link *source, const frame *f);

/* An angle between limits that may reach across 180 degrees. A whole turn between them is no limit. */
float limit_yaw(float yaw, float change, float low, float high);

void mouse_cursor_move(mouse_cursor *c, const viewport *s, float x, float y);

static inline bool yaw_is_limited(float low, float high) { return high - low < 2 * PI - 1e-4f; }

/* From one yaw to another: the short way, unless limits forbid it. */
float yaw_between(float from, float to, float low, float high);
/* The same for yaws in the world, under a cursor's limits. */
float cursor_yaw_between(const direction_cursor *c, const frame *f, float from, float to);

#endif
