/* Properties that are on their way to a goal. */
#ifndef VTG_WORLD_EASE_H
#define VTG_WORLD_EASE_H

#include "world/world.h"

extern const class vtg_ease_class;

/* The write that users make: it also ends the eases of those properties. */
vtg_result write_properties(core *c, object *o, const change *changes, size_t count);

#endif
