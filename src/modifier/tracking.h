/* Ways of keeping up with a moving subject, shared by modifiers and cameras. */
#ifndef VTG_MODIFIER_TRACKING_H
#define VTG_MODIFIER_TRACKING_H

#include "input/seat.h"

/* A follower that starts afresh when the frame says so. */
vtg_vec3 follow_point(follower *state, const frame *f, vtg_vec3 goal, float half_life);

/* The same for one number. */
typedef struct lagged {
    float goal, lag;
} lagged;

float follow_number(lagged *state, const frame *f, float goal, float half_life, bool is_angle);

/* Where the subject will be in `seconds`. Its velocity is read from a follower's lag, which unlike a
 * difference between frames is smooth and the same at any frame rate. */
vtg_vec3 follow_ahead(follower *state, const frame *f, vtg_vec3 position, float seconds);

typedef struct aim {
    vtg_vec3 goal, lag; /* of the unit direction */
    vtg_quat rotation;
    bool rolled;
} aim;

/* Faces along `direction` with a level horizon. Past a pole it rolls back upright instead of flipping. */
vtg_quat aim_along(aim *state, const frame *f, vtg_vec3 direction, float half_life);

extern const field vtg_lagged_fields[], vtg_aim_fields[];

#endif
