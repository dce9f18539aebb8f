/* The 2D camera and the controls that move it. Its vec3s hold x and y, with y running down. */
#ifndef VTG_CAMERA2D_CAMERA2D_H
#define VTG_CAMERA2D_CAMERA2D_H

#include "camera/headway.h"
#include "camera2d/rooms.h"
#include "object/method.h"

#define MAX_ZOOM_STEP 30 /* as a zoom_by amount; e^30 spans every zoom */

#define EYE_DEPTH 100.0f /* in front of the plane */

enum { FIT_BOUNDS, CENTRE_BOUNDS };

/* How the picture that was last published differs from the camera's own. */
typedef struct shown_2d {
    vtg_vec3 offset;
    float growth, turn; /* the log of its zoom over the camera's; its angle less the camera's */
} shown_2d;

/* The rounding of the last picture, in steps of its grid. */
typedef struct pixel_grid {
    vtg_vec3 error, hero_offset; /* true less rounded; the hero's pixel, from the picture's corner */
    vtg_vec3 last;               /* the true centre, in the world */
    float step;
} pixel_grid;

typedef struct camera2d {
    camera base;
    vtg_vec3 centre;
    float asked_zoom, zoom; /* the second is within the limits */
    float angle, min_zoom, max_zoom, bounds_half_life, bounds_slowing, coast_half_life;
    cell bounds, bounds_polygon, pixel_art, controls;
    int bounds_mode;
    bool pixel_snap;

    vtg_vec3 velocity;
    float zoom_velocity;
    bool has_room;
    vtg_vec3 room[2]; /* the bounds as they are now, on their way to `bounds` */
    vtg_vec3 braked;  /* from where it would be if it did not slow down for them */
    bool has_braked;  /* that is known */
    bool is_unbraked; /* while it steps, `centre` is that place, which may be past them */
    rooms rooms;
    vtg_vec3 wish; /* the centre as it was written, until a first step says which view it must fit */
    bool has_wish, has_hero;
    vtg_vec3 hero;
    shown_2d shown;
    pixel_grid grid;
    headway headway;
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
    bool only_zooms; /* it leaves panning to other controls */
    bool has_hero;
    vtg_vec3 hero; /* what it follows, whether or not it wants to move */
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

static inline vtg_vec3 middle_of(const viewport *s) {
    return vtg_vec(s->x + s->width / 2, s->y + s->height / 2, 0);
}

/* limits_2d.c: half the size of the upright box round the picture; and what the limits make of a zoom, and of
 * a centre. A limit stops `velocity`. */
vtg_vec3 camera2d_half_size(const camera2d *c, const viewport *s, float zoom);
float camera2d_limit_zoom(const camera2d *c, const viewport *s, float zoom);
vtg_vec3 camera2d_limit_centre(const camera2d *c, const viewport *s, vtg_vec3 centre, float zoom,
                               vtg_vec3 *velocity);
void camera2d_apply_limits(object *self, const frame *f, shot *s);
void camera2d_limit_travel(object *self, const frame *f, const shot *last, shot *s);
void camera2d_finish(object *self, const frame *f, shot *s, bool alone);

extern const method vtg_camera2d_methods[];

/* steering.c: the plan of the controls that win this frame */
steering camera2d_steer(camera2d *c, const frame *f);
bool camera2d_input(object *self, const frame *f, const event *e);

vtg_vec3 camera2d_to_world(const camera2d *c, const viewport *s, vtg_vec3 pixel);
vtg_vec3 camera2d_to_screen(const camera2d *c, const viewport *s, vtg_vec3 point);
/* Applies a plan's zoom and pan, within the limits. */
void camera2d_move(camera2d *c, const viewport *s, const steering *plan);

/* Around a step's move. Between the two, the camera goes on as if it did not brake for its bounds. */
void camera2d_release_brake(camera2d *c, const viewport *s);
void camera2d_brake(camera2d *c, const viewport *s);

/* Whether the player's held keys are this camera's. */
static inline bool camera2d_has_input(const camera2d *c, const frame *f) {
    return f->viewport->holder == c->base.base.id;
}

#endif
