/* The wall guard keeps an eye that is on its way to a camera's own, or has no boom, out of geometry. */
#ifndef VTG_VIEW_GUARD_H
#define VTG_VIEW_GUARD_H

#include "camera/camera.h"

/* How far a sphere got from a point that rides with the target toward the eye. If the same sweep gives
 * another answer in the next frame, the walls have moved. */
typedef struct sounding {
    bool taken;
    vtg_vec3 from;
    float reach;
} sounding;

/* The guarded eye is the wanted one plus `offset`: a planned detour, and the lag that sliding has left. */
typedef struct guard {
    vtg_vec3 offset, lag;
    vtg_vec3 start, bulge; /* the detour: the offset that it began with, and its widest swing */
    float span;            /* from the wanted eye to the camera's own, when it was planned */
    float stalled;         /* seconds */
    bool replan;
} guard;

typedef struct guard_input {
    camera *camera; /* NULL if nothing collides */
    probe probe;
    vtg_vec3 last, wanted; /* the last guarded eye, and this frame's unguarded one */
    float last_step;
    bool travelling; /* blending or settling */
    bool straight;
    bool cut;
} guard_input;

extern const field vtg_guard_fields[], vtg_sounding_fields[];

/* Sets g->offset and gives the eye. False means that there is no way through, so the view must cut. */
bool guard_step(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye);

/* In a train or a lift: where the last eye is now that the walls have carried it along. */
vtg_vec3 sounding_carry(const sounding *last, const frame *f, const guard_input *in);
/* `active` is the camera that the view shows, or NULL. */
sounding sounding_take(const camera *active, const frame *f, const guard_input *in, vtg_vec3 eye);

#endif
