/* The place that is played in: the playground, or a file. */
#ifndef VTG_APP_LEVEL_H
#define VTG_APP_LEVEL_H

#include "level/shapes.h"

typedef struct level {
    soup triangles;
    const char *path; /* NULL for the playground */
    double scale;
    struct chunk *chunks; /* for level_clearance */
} level;

/* Says why it failed. */
bool level_load(level *l, const char *path, double scale);
void level_free(level *l);
void playground_build(soup *s);

/* Somewhere with a floor and room to walk. The world must hold the level's collider. */
vtg_vec3 level_find_spawn(const level *l, vtg_world *world);
/* The distance to the nearest triangle, up to `limit`. It shares no code with the library's sweeps, so that
 * it can check them. */
float level_clearance(level *l, vtg_vec3 point, float limit);

#endif
