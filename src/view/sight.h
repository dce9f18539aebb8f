/* What is in a view's line of sight. These sweep only when they are asked. */
#ifndef VTG_SIGHT_H
#define VTG_SIGHT_H

#include "view/view.h"

/* Between the eye and the subject, nearest first. The list lasts until the next call. */
vtg_value sight_occluders(view *v, const frame *f);
/* Along the middle of the steady picture. With no hit, `hit` gets the end of the range. */
bool sight_aim(view *v, const frame *f, float range, uint32_t mask, vtg_hit *hit);

#endif
