/* The wall guard keeps an eye that is on its way to a camera's own, or has no boom, out of geometry. */
#ifndef VTG_VIEW_GUARD_H
#define VTG_VIEW_GUARD_H

#include "camera/camera.h"

/* The guarded eye is the wanted one plus `offset`: a planned detour, and the lag that sliding has left. */
typedef struct guard {
    vtg_vec3 offset, lag;
    vtg_vec3 start, bulge; /* the detour: the offset that it began with, and its widest swing */
    float span;            /* from the wanted eye to the camera's own, when it was planned */
    float stalled;         /* seconds */
    bool replan;
} guard;

typedef struct journey {
    camera *camera; /* NULL if nothing collides */
    probe probe;
    vtg_vec3 last, wanted; /* the last guarded eye, and this frame's unguarded one */
    float last_step;
    bool travelling; /* blending or settling */
    bool straight;
    bool cut;
} journey;

extern const field vtg_guard_fields[];

/* Sets g->offset and gives the eye. False means that there is no way through, so the view must cut. */
bool guard_step(guard *g, const frame *f, const journey *j, vtg_vec3 *eye);

#endif
