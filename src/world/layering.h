/* The layers' part in a frame. */
#ifndef VTG_WORLD_LAYERING_H
#define VTG_WORLD_LAYERING_H

#include "object/overlay.h"
#include "world/world.h"

static inline bool has_layers(const core *c) { return c->store.rosters[LAYERS].first; }

/* Works out the layers' strengths. */
void layering_step(core *c, const frame *f);
/* Puts the effective values in force until `overlay_lift`, but for properties that have any of the flags
 * `unless`. */
void layering_overlay(core *c, unsigned unless);
/* After a change to what layers remember: classes, or the origin. */
void layering_forget(core *c);

#endif
