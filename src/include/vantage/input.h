/* Input is queued here and delivered by the next step. Devices are 0 (keyboard and mouse) to 15. */
#ifndef VANTAGE_INPUT_H
#define VANTAGE_INPUT_H

#include <vantage/types.h>

#define VTG_MAX_DEVICES 16

typedef enum vtg_event_type {
    VTG_EVENT_KEY,
    VTG_EVENT_MOUSE,
    VTG_EVENT_WHEEL,
    VTG_EVENT_AXIS,
    VTG_EVENT_FOCUS,
    VTG_EVENT_LEAVE, /* only the MouseCursor hears of it */
    VTG_EVENT_TOUCH,
    VTG_EVENT_LOOK /* only the look hears of it */
} vtg_event_type;

typedef enum vtg_touch_phase { VTG_TOUCH_DOWN, VTG_TOUCH_MOVE, VTG_TOUCH_UP } vtg_touch_phase;

/* Only the library makes one, so it can grow. */
typedef struct vtg_event {
    vtg_event_type type;
    int device;
    vtg_id view;        /* the view that takes this device, or 0 */
    const char *name;   /* of the key or axis */
    bool down;          /* for a focus event: has focus */
    float dx, dy, x, y; /* pixels; x and y are filled in for every event that has a view */
    float value;        /* wheel steps, or the axis's position */
    /* For a touch: `name` is its phase, x and y are the finger's, and dx and dy are the move of the middle of
     * the first two fingers. `value` is the factor by which they have spread. */
    int64_t finger;
    int fingers; /* that are down now */
} vtg_event;

/* Names are physical and lower case: "w", "left_shift", "mouse_left", "pad_a". */
VTG_API vtg_result vtg_push_key(vtg_world *world, const char *key, bool down, int device);
VTG_API vtg_result vtg_push_mouse(vtg_world *world, float dx, float dy, float x, float y, int device);
/* Positive is away from the player. */
VTG_API vtg_result vtg_push_wheel(vtg_world *world, float steps, int device);
/* Sticks run from -1 to 1, positive right and down; triggers from 0 to 1. */
VTG_API vtg_result vtg_push_axis(vtg_world *world, const char *axis, float value, int device);
/* In pixels. `finger` is any number that stays the same from down to up. */
VTG_API vtg_result vtg_push_touch(vtg_world *world, int64_t finger, vtg_touch_phase phase, float x, float y,
                                  int device);
/* A turn in radians, left and up, that counts as the player's own. No sensitivity applies to it. */
VTG_API vtg_result vtg_push_look(vtg_world *world, float yaw, float pitch, int device);
/* The pad's turn in rad/s about its own right, up and back axes, and the way down in those axes, or zero if
 * that is not known. Neither depends on the world's space. It holds until the next; a step takes the mean of
 * those that came before it. */
VTG_API vtg_result vtg_push_gyro(vtg_world *world, vtg_vec3 rate, vtg_vec3 gravity, int device);
/* Losing focus lets go of the device's keys, sticks and fingers, and stops its gyro. */
VTG_API vtg_result vtg_push_focus(vtg_world *world, bool has_focus, int device);

/* The pointer has left the window, so edge scrolling stops until it next moves. */
VTG_API vtg_result vtg_push_leave(vtg_world *world, int device);

/* State as of the last step. Device -1 is any device. */
VTG_API vtg_result vtg_key_down(vtg_world *world, const char *key, int device, bool *down);
VTG_API vtg_result vtg_axis(vtg_world *world, const char *axis, int device, float *value);
/* What a cursor holds: nothing unless it is active, and only keys whose press it got. */
VTG_API vtg_result vtg_cursor_key_down(vtg_world *world, vtg_id cursor, const char *key, bool *down);
VTG_API vtg_result vtg_cursor_axis(vtg_world *world, vtg_id cursor, const char *axis, float *value);
/* Turns a DirectionCursor. */
VTG_API vtg_result vtg_cursor_look_along(vtg_world *world, vtg_id cursor, vtg_vec3 direction);

#endif
