/* Inspects a model: it goes round a point, which the player drags about. */
#ifndef VTG_ORBIT_CAMERA_H
#define VTG_ORBIT_CAMERA_H

#include "camera/camera.h"

typedef enum orbit_action { NO_ACTION, ORBITS, PANS, DOLLIES, PANS_AND_DOLLIES } orbit_action;

typedef struct orbit_camera {
    camera base;
    vtg_vec3 point, min_point, max_point, focal_offset;
    float distance, yaw, pitch, half_life, inertia, orbit_speed, zoom_step;
    float min_yaw, max_yaw, min_pitch, max_pitch, min_distance, max_distance, min_ortho_height,
        max_ortho_height;
    bool dolly_to_pointer;
    int orbit_button, pan_button, dolly_button, one_finger, two_fingers;

    /* The properties are goals. Both of these hold yaw, pitch and distance. */
    vtg_vec3 last, lag;
    follower centre;
    vtg_vec3 last_offset, offset_lag;
    lagged height;
    vtg_vec3 spin;          /* of yaw and pitch, after a release */
    vtg_vec3 turned, swing; /* by the drag in this frame; and its speed, as a follower's lag */
    bool orbiting;
    float grab_depth; /* of what a pan holds, over the distance */
    vtg_vec3 pointer;
    vtg_vec3 min_model, max_model; /* the box that it was fitted to, */
    bool is_fitted;                /* until a script gives it another point */
} orbit_camera;

extern const class vtg_orbit_camera_class;

static inline vtg_quat orbit_facing(const orbit_camera *c, const frame *f) {
    return rotation_in(f->viewport->basis, c->yaw, c->pitch, 0);
}

#define LEAST_ORBIT_DISTANCE 1e-4f

static inline float orbit_limit_distance(const orbit_camera *c, float distance) {
    return clamp(distance, most(c->min_distance, LEAST_ORBIT_DISTANCE), c->max_distance);
}

void orbit_limit(orbit_camera *c);

/* orbit_pivot.c: starts the boom of a camera that collides at a place that is clear */
void orbit_clear_pivot(orbit_camera *c, const frame *f, shot *s);

/* orbit_gestures.c */
bool orbit_input(object *self, const frame *f, const event *e);
void orbit_drive(object *self, const frame *f);

#endif
