/* What the views showed, in a few numbers that a replay on another platform can compare with a tolerance. */
#ifndef VTG_VIEW_SUMMARY_H
#define VTG_VIEW_SUMMARY_H

#include "object/codec.h"
#include "world/world.h"

void view_summary_write(writer *w, const core *c);
/* True if the summary that comes next is from another platform, and agrees with what the views show now. */
bool view_summary_agrees(reader *r, const core *c);

#endif
