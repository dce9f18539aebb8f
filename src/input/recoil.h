/* The part of a look's angles that kicks have added, and that it has yet to recover. */
#ifndef VTG_INPUT_RECOIL_H
#define VTG_INPUT_RECOIL_H

#include "object/field.h"

typedef struct recoil {
    vtg_angles owed;
    float half_life; /* of the last kick */
} recoil;

extern const field vtg_recoil_fields[];

/* `pull` is the player's turn in this frame. What they pull against the recoil is no longer owed. Gives the
 * turn that recovers the rest. */
vtg_angles recoil_recover(recoil *r, vtg_angles pull, double dt);

#endif
