/* Aim assist for a stick. assist.c has the method. */
#ifndef VTG_INPUT_ASSIST_H
#define VTG_INPUT_ASSIST_H

#include "input/viewport.h"

typedef struct assist {
    cell targets;
    float radius, friction, pull;
} assist;

enum { MAX_ASSIST_TARGETS = 256 };

static inline bool assist_is_on(const assist *a) {
    return (a->friction > 0 || a->pull > 0) && value_items(&a->targets.value);
}

/* What becomes of the stick's turn in this frame. `most_pull` is in radians, and is 0 for a stick at rest. */
vtg_angles assist_turn(const assist *a, const frame *f, vtg_angles turn, float most_pull);

#endif
