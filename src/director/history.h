/* Keeps where its targets have been, and shows that through ghosts. */
#ifndef VTG_DIRECTOR_HISTORY_H
#define VTG_DIRECTOR_HISTORY_H

#include "director/behaviour.h"
#include "director/reel.h"

typedef struct history {
    behaviour base;
    cell targets;
    double seconds, time;

    cell ghosts;
    reel live;
    /* The clip that was last played. It outlasts the ring, so that the game may go on. */
    reel held;
    double held_from, held_to;
    vtg_id holder;
} history;

extern const class vtg_history_class, vtg_ghost_class;

/* Keeps this clip for a director, or fails with the reason that it cannot be played. */
vtg_result history_hold(history *h, const frame *f, vtg_id holder, vtg_id subject, double from, double to);

#endif
