/* A kick that shakes the views in range and dies away. */
#ifndef VTG_VIEW_IMPULSE_H
#define VTG_VIEW_IMPULSE_H

#include "input/viewport.h"

extern const class vtg_impulse_class;

typedef struct jolt {
    vtg_vec3 move, turn; /* in the world; about the camera's own axes */
} jolt;

/* Of all impulses, on the view that is being served. */
jolt impulses_felt(const frame *f, vtg_vec3 eye);

#endif
