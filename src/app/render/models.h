/* What the actors look like. Each stands at its origin and faces -Z. */
#ifndef VTG_APP_MODELS_H
#define VTG_APP_MODELS_H

#include "level/shapes.h"

typedef enum model {
    PLAYER_MODEL,
    PARTNER_MODEL,
    ENEMY_MODEL,
    SECOND_ENEMY_MODEL,
    CAR_MODEL,
    HERO_MODEL,
    FLATLAND_MODEL,
    MODEL_COUNT
} model;

void model_build(soup *s, model which);

#endif
