/* Lines, spheres and labels that scripts and the host add to the debug drawing, and numbers for its charts.
 */
#ifndef VTG_DRAWING_H
#define VTG_DRAWING_H

#include "object/sketch.h"
#include "world/world.h"

typedef struct stroke {
    enum { LINE_STROKE, SPHERE_STROKE, LABEL_STROKE, PLOT_STROKE } kind;

    vtg_vec3 at, to;
    float radius, amount;
    uint32_t colour;
    char text[64];
} stroke;

vtg_result drawing_add(core *c, const stroke *added);
void drawing_show(const core *c, const sketch *pen);
/* Drops what the last step showed. */
void drawing_begin_frame(core *c);

#endif
