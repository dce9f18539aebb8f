/* The wall guard keeps an eye that is on its way to a camera's own, or has no boom, out of geometry. */
#ifndef VTG_VIEW_GUARD_H
#define VTG_VIEW_GUARD_H

#include "view/blend.h"
#include "view/gaze.h"

/* How far a sphere got from a point that rides with the target toward the eye. If the same sweep gives
 * another answer in the next frame, the walls have moved. */
typedef struct wall_sample {
    bool taken;
    vtg_vec3 from;
    float reach;
} wall_sample;

/* The guarded eye is the wanted one plus `offset`, which a route or a slide along a wall has left. */
typedef struct guard {
    vtg_vec3 offset;
    float stalled;    /* seconds */
    float curve_left; /* in the last frame */
    bool replan;
    gaze gaze;
    route route;
} guard;

typedef struct guard_input {
    camera *camera; /* NULL if nothing collides */
    probe probe;
    vtg_vec3 last, wanted; /* the last guarded eye, and this frame's unguarded one */
    vtg_vec3 velocity;
    float last_step;
    bool travelling; /* blending or settling */
    bool cut;
    blend_course course;
    int64_t budget;
} guard_input;

static inline bool guard_is_idle(const guard *g) {
    return vec3_equal(g->offset, ZERO) && g->route.phase == NO_ROUTE;
}

extern const field vtg_guard_fields[], vtg_wall_sample_fields[];

/* Moves the shot's eye, and may turn it. False means that there is no way through, so the view must cut. */
bool guard_step(guard *g, const frame *f, const guard_input *in, shot *s);
/* Forgets everything. `replan` makes it look for a way at the next step. */
void guard_reset(guard *g, heap *h, bool replan);

/* In a train or a lift: where the last eye is now that the walls have carried it along. */
vtg_vec3 moving_walls_carry(const wall_sample *last, const frame *f, const guard_input *in);
/* `active` is the camera that the view shows, or NULL. */
wall_sample wall_sample_take(const camera *active, const frame *f, const guard_input *in, vtg_vec3 eye);

#endif
