/* Properties that are on their way to a goal. */
#ifndef VTG_WORLD_EASE_H
#define VTG_WORLD_EASE_H

#include "world/world.h"

extern const class vtg_ease_class;

/* The write that users make: it also ends the eases of those properties. */
vtg_result write_properties(core *c, object *o, const change *changes, size_t count);

/* All or nothing. */
vtg_result ease_start(core *c, object *o, const change *goals, size_t count, double half_life,
                      vtg_clock clock);
void ease_stop(const frame *f, object *o, const char *property);
/* Walks an object's eases, from NULL to NULL. */
object *ease_after(const store *s, const object *subject, const object *previous);

vtg_id ease_subject(const object *self);

#endif
