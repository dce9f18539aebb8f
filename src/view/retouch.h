/* What a view does to the picture of any camera: its own modifiers, and then the player's comfort. None of it
 * is in the view's steady shot, so a camera that is matched to the view does not get it twice. */
#ifndef VTG_VIEW_RETOUCH_H
#define VTG_VIEW_RETOUCH_H

#include "camera/camera.h"

typedef struct retouch {
    bool is_on;  /* in the last frame. If not, the rest is stale */
    shot framed; /* after the modifiers */
    shot shown;  /* and after comfort */
    /* By which a jump is told. */
    output change, result;
    float zoom;
} retouch;

struct view;

extern const field vtg_retouch_fields[];

/* With a probe, each move is swept. True if it has made the picture jump. */
bool retouch_apply(struct view *v, const frame *f, const probe *p, shot *s);

#endif
