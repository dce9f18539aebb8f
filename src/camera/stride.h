/* A target's own motion: its step in a frame, less what its `base` carried it by, and less any leap. */
#ifndef VTG_CAMERA_STRIDE_H
#define VTG_CAMERA_STRIDE_H

#include "input/viewport.h"

/* What the last frame left. */
typedef struct stride_state {
    bool known;
    vtg_vec3 place;
    float speed;           /* by which a leap is told */
    vtg_id base;           /* what it stood on, or 0 */
    vtg_transform on_base; /* its place, and the world's axes, in the frame of that */
} stride_state;

typedef struct stride {
    vtg_transform pose;
    vtg_vec3 step, velocity;
    float base_turn; /* the yaw by which its base has turned */
    bool moved;      /* false if it leapt or was teleported; the step is then zero */
} stride;

extern const field vtg_stride_fields[];

/* Samples what `self` follows. False if that has no pose. */
bool stride_take(stride_state *state, const object *self, const link *subject, const frame *f, stride *out);

#endif
