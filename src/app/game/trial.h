/* A short run that a survey makes from each part of a floor: straight on, round a corner, and on again. */
#ifndef VTG_APP_TRIAL_H
#define VTG_APP_TRIAL_H

#include "base/options.h"
#include "game/game.h"

#define TRIAL_SECONDS 1.5

typedef struct trial {
    trial_plan plan;
    double time;
    float stick[2];
} trial;

/* Puts the player at its start, with the camera behind. */
void trial_begin(trial *t, game *g, trial_plan plan);
/* Gives one frame's input. False once it is over, or the player is falling. */
bool trial_step(trial *t, game *g, double dt);
/* The same, but the player then stands for a moment, and it begins again. */
void trial_loop(trial *t, game *g, double dt);

#endif
