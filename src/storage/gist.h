/* What the views showed, in a few numbers that a replay on another platform can compare with a tolerance. */
#ifndef VTG_GIST_H
#define VTG_GIST_H

#include "object/codec.h"
#include "world/world.h"

void gist_write(writer *w, const core *c);
/* True if the gist that comes next is from another platform, and agrees with what the views show now. */
bool gist_excuses(reader *r, const core *c);

#endif
