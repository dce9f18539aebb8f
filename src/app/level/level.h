/* The place that is played in: the playground, or a file. */
#ifndef VTG_APP_LEVEL_H
#define VTG_APP_LEVEL_H

#include "level/floors.h"
#include "level/shapes.h"

typedef struct level {
    soup triangles;
    const char *path; /* NULL for the playground */
    double scale;     /* metres per unit of the file */
    char **files;     /* all that were read for it */
    size_t file_count;
    floors floors;        /* once level_floors has mapped them */
    struct chunk *chunks; /* for level_clearance */
} level;

/* Says why it failed. A scale of 0 takes the file's own unit, and `upright` its own axes. */
bool level_load(level *l, const char *path, double scale, bool upright);
void level_free(level *l);
void playground_build(soup *s);

/* For both, the world must hold the level's collider. */
const floors *level_floors(level *l, vtg_world *world);
vtg_vec3 level_find_spawn(level *l, vtg_world *world);
/* The distance to the nearest triangle, up to `limit`. It shares no code with the library's sweeps, so that
 * it can check them. */
float level_clearance(level *l, vtg_vec3 point, float limit);

#endif
