/* How a fighter moves round an opponent: it circles, backs off, closes in and dodges, at random. */
#ifndef VTG_APP_FOOTWORK_H
#define VTG_APP_FOOTWORK_H

#include "base/support.h"

#define RUNNING_SPEED 5.0f /* m/s */
#define DODGING_SPEED 9.0f

typedef struct footwork {
    uint64_t random;
    int move;
    float side; /* 1 or -1 */
    float left; /* seconds of the move */
    vtg_vec3 dodge;
} footwork;

/* Gives the level velocity that the fighter wants. `gap` goes from it to its opponent. */
vtg_vec3 footwork_step(footwork *f, vtg_vec3 gap, float dt);
/* Whether no wall is between the chests of two who stand at these places. */
bool fighters_see_each_other(vtg_world *world, vtg_vec3 a, vtg_vec3 b);
/* What the default view's camera is locked on to, or 0. */
vtg_id locked_foe(vtg_world *world);

#endif
