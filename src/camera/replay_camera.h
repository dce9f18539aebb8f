/* Shows what a ReplayDirector has framed, with a camera's modifiers and values. */
#ifndef VTG_CAMERA_REPLAY_CAMERA_H
#define VTG_CAMERA_REPLAY_CAMERA_H

#include "camera/camera.h"

typedef struct replay_camera {
    camera base;
    shot framed;
    float room; /* round the eye, that is known to be clear */
} replay_camera;

extern const class vtg_replay_camera_class;

#endif
