/* Passes what the player did in one world on to the game in another. */
#ifndef VTG_APP_RELAY_H
#define VTG_APP_RELAY_H

#include "base/support.h"

/* From now on, each step of `from` queues its input in `to`. */
void relay_input(vtg_world *from, vtg_world *to);
/* Gives `to` the same window, and the same split of it. */
void relay_views(vtg_world *from, vtg_world *to);

#endif
