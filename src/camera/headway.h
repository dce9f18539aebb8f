/* A camera that keeps a place of its own must not go on behind a modifier that holds its eye, or the player
 * would have to steer all the way back. A built-in modifier says where its limit is. A script's does not, so
 * the camera compares each of its moves with what came of it. */
#ifndef VTG_CAMERA_HEADWAY_H
#define VTG_CAMERA_HEADWAY_H

#include "camera/camera.h"

typedef struct headway {
    vtg_vec3 move; /* the camera's own in the last frame, which it sets */
    vtg_vec3 eye;  /* as its modifiers had left that in the frame before */
} headway;

extern const field vtg_headway_fields[];

/* The part of the last move that a script's modifier stopped. Call it at the start of each step. */
vtg_vec3 headway_lost(headway *h, const camera *c, const frame *f);

#endif
