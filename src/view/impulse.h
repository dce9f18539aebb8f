/* A kick that shakes the views in range and dies away. */
#ifndef VTG_VIEW_IMPULSE_H
#define VTG_VIEW_IMPULSE_H

#include "input/viewport.h"

extern const class vtg_impulse_class;

/* How far all impulses move the eye of the view that is being served. */
vtg_vec3 impulses_felt(const frame *f, vtg_vec3 eye);

#endif
