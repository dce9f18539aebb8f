/* The 2D camera and the controls that move it. Its vec3s hold x and y, with y running down. */
#ifndef VTG_CAMERA2D_CAMERA2D_H
#define VTG_CAMERA2D_CAMERA2D_H

#include "camera/camera.h"

#define MAX_ZOOM_STEP 30 /* as a zoom_by amount; e^30 spans every zoom */

typedef struct camera2d {
    camera base;
    vtg_vec3 centre;
    float zoom, angle, min_zoom, max_zoom, bounds_half_life, coast_half_life;
    cell bounds, controls;
    int bounds_mode;
    bool pixel_snap;

    vtg_vec3 velocity;
    float zoom_velocity;
    bool has_room;
    vtg_vec3 room[2]; /* the bounds as they are now, on their way to `bounds` */
} camera2d;

typedef struct control {
    object base;
    bool active, moving;
    float priority;
    vtg_id on_start;
} control;

/* What one control would do in this frame. */
typedef struct steering {
    const camera2d *camera;
    bool starting; /* the camera has no past to lag behind */
    vtg_vec3 pan;
    float zoom; /* a zoom_by amount, applied first */
    bool anchored;
    vtg_vec3 anchor;   /* the pixel that the zoom holds still */
    vtg_vec3 velocity; /* that the camera is left with */
    float zoom_velocity;
} steering;

#define PRIORITY(value)                                                                                      \
    {                                                                                                        \
        ALIAS("priority", base.priority, NUMBER),                                                            \
            .initial = NUMBER_VALUE(value),                                                                  \
            .doc = "Of the controls that want to move the camera, only the highest does."                    \
    }

extern const class vtg_camera2d_class, vtg_control_class, vtg_drag_controls_class, vtg_key_controls_class,
    vtg_edge_controls_class, vtg_follow_controls_class;

/* Turns a vector on the screen into one in the world; a negative angle does the opposite. */
static inline vtg_vec3 turned_2d(vtg_vec3 v, float angle) {
    return angle == 0
               ? v
               : vtg_vec(v.x * cosf(angle) - v.y * sinf(angle), v.x * sinf(angle) + v.y * cosf(angle), 0);
}

vtg_vec3 camera2d_to_world(const camera2d *c, const viewport *s, vtg_vec3 pixel);
vtg_vec3 camera2d_to_screen(const camera2d *c, const viewport *s, vtg_vec3 point);
/* Applies a plan's zoom and pan, within the limits. */
void camera2d_move(camera2d *c, const viewport *s, const steering *plan);

/* Whether the player's held keys are this camera's. */
static inline bool camera2d_has_input(const camera2d *c, const frame *f) {
    return f->viewport->holder == c->base.base.id;
}

#endif
