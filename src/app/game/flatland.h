/* The 2D scene: a platformer of three rooms, in units with y running down. */
#ifndef VTG_APP_FLATLAND_H
#define VTG_APP_FLATLAND_H

#include "level/shapes.h"

typedef struct hero {
    float x, y, vx, vy; /* of its middle */
    bool grounded;
} hero;

#define HERO_START ((hero){.x = 300, .y = 796})

enum { HERO_HALF_WIDTH = 16, HERO_HALF_HEIGHT = 24 };

void hero_step(hero *h, float run, bool jump, float dt);
/* In the order to draw it. */
void flatland_build(soup *s);
void flatland_add_rectangle(soup *s, float x0, float y0, float x1, float y1, uint32_t colour);

#endif
