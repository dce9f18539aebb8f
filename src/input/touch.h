/* The fingers that are on a view. Only the first two make a gesture, and a gesture is only ever the move of
 * one of them, so a finger that comes or goes cannot make a jump. */
#ifndef VTG_TOUCH_H
#define VTG_TOUCH_H

#include "input/keys.h"

enum { MAX_FINGERS = 10 };

typedef struct finger {
    int64_t id;
    int device;
    vtg_vec3 at;
} finger;

typedef struct touches {
    int count;
    finger fingers[MAX_FINGERS]; /* oldest first */
} touches;

extern const char *const vtg_phase_names[];

/* Fills in the event's gesture. False if it changes nothing. */
bool touches_take(touches *t, event *e);
bool touches_have(const touches *t, const event *e);
/* Of the first two fingers. There must be one. */
vtg_vec3 touches_middle(const touches *t);

#endif
