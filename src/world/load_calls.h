/* The calls that each script's top level made, by which a reload tells which of them have been edited. */
#ifndef VTG_WORLD_LOAD_CALLS_H
#define VTG_WORLD_LOAD_CALLS_H

#include "world/world.h"

/* Whether the author's top level is running; and whether it has run before. */
bool load_is_running(const core *c);
bool load_is_reload(const core *c);
/* Notes a call of the present load. `is_repeat` gets whether the last load made it too, and at least as
 * often. */
vtg_result load_note_call(core *c, const invocation *call, bool *is_repeat);
/* Forgets the calls of loads that failed or have been replaced. */
void load_calls_tidy(core *c);

#endif
