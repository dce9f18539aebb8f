/* Ways of keeping up with a moving subject, shared by modifiers and cameras. */
#ifndef VTG_MODIFIER_TRACKING_H
#define VTG_MODIFIER_TRACKING_H

#include "input/viewport.h"

/* A follower that starts afresh when the frame says so. */
vtg_vec3 follow_point(follower *state, const frame *f, vtg_vec3 goal, float half_life);

/* The same for one number. */
typedef struct lagged {
    float goal, lag;
} lagged;

float follow_number(lagged *state, const frame *f, float goal, float half_life, bool is_angle);

/* A subject's velocity is read from a follower's lag, which unlike a difference between frames is smooth and
 * the same at any frame rate. */
typedef struct lead {
    vtg_vec3 goal, lag;
    float speed; /* in the last frame, by which a leap is told */
} lead;

/* Samples what `self` follows. `moved` gets false if its step in this frame is not motion. */
bool follow_subject(const object *self, const link *subject, const frame *f, vtg_transform *pose,
                    bool *moved);
/* Where the subject will be in `seconds`. `slack` is as for step_leaps. */
vtg_vec3 follow_ahead(lead *state, const frame *f, vtg_vec3 position, bool moved, float seconds, float slack);

typedef struct aim {
    vtg_vec3 goal, lag; /* of the unit direction */
    vtg_quat rotation;
    bool rolled;
} aim;

/* Faces along `direction` with a level horizon. Past a pole it rolls back upright instead of flipping. */
vtg_quat aim_along(aim *state, const frame *f, vtg_vec3 direction, vtg_vec3 up, float half_life);
/* The `up` for a camera that is turned like this at rest. One that looks straight up or down has no horizon,
 * so it keeps the top of its picture where that is. */
vtg_vec3 steady_up(vtg_vec3 up, vtg_quat rest);

extern const field vtg_lagged_fields[], vtg_lead_fields[], vtg_aim_fields[];

#endif
