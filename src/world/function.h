/* Code of the host's or a script's as an object, so that it can be a property's value. */
#ifndef VTG_WORLD_FUNCTION_H
#define VTG_WORLD_FUNCTION_H

#include "world/world.h"

/* The last pose that such code gave. Nothing says when it jumps, so each pose is compared with this. */
typedef struct output {
    bool known;
    vtg_transform pose;
    float step, turn;
} output;

extern const class vtg_function_class, vtg_behaviour_class;
extern const field vtg_output_fields[];

/* Keeps the pose, and says whether it is much further from the last than that was from its own. */
bool output_leaps(output *last, vtg_transform pose);
/* Calls an event handler, if it still exists. */
void function_notify(store *s, vtg_id id, vtg_value argument);

#endif
