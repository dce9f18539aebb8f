/* Only the shown camera steers: a camera's influence on its view's look is its share of the picture.
 *
 * Other cameras face as the look does, and the player walks by it. So a camera with a share of the picture
 * passes on that share of each turn that it makes, and as its share grows, the look closes that much of the
 * way to it. With the whole picture it has the look, and with none it leaves the look alone. */
#ifndef VTG_INPUT_LOOK_PULL_H
#define VTG_INPUT_LOOK_PULL_H

#include "input/cursors.h"

/* Sums over the cameras of a picture, each by its share. */
typedef struct look_pull {
    float share;
    vtg_angles gap;  /* from the look to where they face */
    vtg_angles turn; /* that they have made by themselves in this frame */
} look_pull;

void look_pull_add(look_pull *pull, const frame *f, float share, vtg_angles facing, vtg_angles own_turn);
/* Once in each frame, for the view that is being served. */
void look_pull_apply(const look_pull *pull, const frame *f);

#endif
