/* What updates in every frame, after the personalities: directors, Sequences and classes of the host's. */
#ifndef VTG_DIRECTOR_BEHAVIOUR_H
#define VTG_DIRECTOR_BEHAVIOUR_H

#include "view/view.h"

typedef struct behaviour {
    object base;
    bool active;
    int clock;
} behaviour;

extern const class vtg_behaviour_class;

/* For a class's `tick`. False if it is not active; else `own` is the frame on its clock. */
bool behaviour_begin(behaviour *b, const frame *f, frame *own);
/* The view with this id, or else the default one, which a behaviour's frame serves. */
view *behaviour_view(const frame *f, vtg_id id);

#endif
