/* The window's state, for playing and for looping a recording. */
#ifndef VTG_APP_VIEWER_H
#define VTG_APP_VIEWER_H

#include "game/trial.h"
#include "render/picture.h"
#include "report/outputs.h"

typedef struct viewer {
    const options *options;
    session *session;
    picture picture;
    hud hud;
    console console;
    trial trial;
    bool running, paused, single_step, slow, capped, has_mouse;
    bool console_key_down; /* it was the last key to be pressed */
    double playhead, seek; /* in a recording; `seek` is negative unless one is wanted */
    bool stalled;          /* the script no longer loads, so the recording cannot start again */
} viewer;

/* controls.c */
void viewer_event(viewer *v, const SDL_Event *e);
/* view.c */
void viewer_tell(viewer *v, const char *what);

/* looping.c */
bool looping_open(viewer *v, level *l);
void looping_advance(viewer *v, double dt);
void looping_event(viewer *v, const SDL_Event *e);

#endif
