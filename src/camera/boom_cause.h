/* Why a boom is short. It is worked out only when someone asks, by sweeping again. */
#ifndef VTG_CAMERA_BOOM_CAUSE_H
#define VTG_CAMERA_BOOM_CAUSE_H

#include "camera/camera.h"

typedef enum boom_cause { WHOLE_BOOM, AT_WALL, WALL_AHEAD, HELD_IN, RECOVERING } boom_cause;

typedef struct boom_account {
    float wanted, free, length; /* `free` is along the whole boom, now */
    float aside;                /* from the eye to that line */
    boom_cause cause;
    vtg_value collider; /* for the two causes that have one */
    float ahead;        /* seconds until the boom meets it */
} boom_account;

boom_account boom_explain(camera *c, const frame *f);

#endif
