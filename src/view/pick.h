/* Chooses among targets by where they are in a view's picture. */
#ifndef VTG_VIEW_PICK_H
#define VTG_VIEW_PICK_H

#include "view/view.h"

typedef struct pick_rules {
    float range, height;
    vtg_id from; /* or 0 */
    int side;    /* 1 for the right, -1 for the left, or 0 */
    bool needs_sight;
} pick_rules;

/* One of a list of providers, or 0. */
vtg_id pick_target(view *v, const frame *f, const vtg_value *targets, const pick_rules *rules);

#endif
