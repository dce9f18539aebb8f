/* A modifier changes a camera's shot, and never feeds back into the camera. */
#ifndef VTG_MODIFIER_MODIFIER_H
#define VTG_MODIFIER_MODIFIER_H

#include "input/seat.h"

typedef struct modifier {
    object base;
    bool active;
    vtg_id camera; /* the last that it served */
} modifier;

extern const class vtg_modifier_class, vtg_compose_class, vtg_frame_group_class, vtg_confine_class,
    vtg_noise_class;

void modifiers_apply(const cell *modifiers, vtg_id camera, const frame *f, shot *s);

#endif
