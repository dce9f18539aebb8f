/* When a reload removes the camera that a view shows, the view goes on with the one that took its place,
 * in that reload or a later one. */
#ifndef VTG_SUCCESSION_H
#define VTG_SUCCESSION_H

#include "world/world.h"

/* Before an owner's undeclared objects are destroyed, and after. */
void succession_note_losses(core *c, vtg_owner owner);
void succession_fill(core *c, vtg_owner owner);

#endif
