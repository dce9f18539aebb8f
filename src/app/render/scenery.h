/* Draws the level and the actors. Actors are drawn from the world's targets, so a replay looks the same. */
#ifndef VTG_APP_SCENERY_H
#define VTG_APP_SCENERY_H

#include "level/level.h"
#include "render/gl.h"
#include "render/models.h"

typedef struct scenery {
    GLuint lit, sky, shadow_map;
    batch level, models[MODEL_COUNT];
    float sunlight[16]; /* from the world to the shadow map */
    float texel;        /* of that map, in metres */
} scenery;

typedef struct viewpoint {
    float to_clip[16];
    vtg_transform eye;
    vtg_lens lens;
    float aspect;
    vtg_id control; /* the avatar, which fades as the eye nears it */
    float faded;
    float focus, aperture; /* the depth that is sharp, and the lens's radius; 0 for no blur */
    float shift[2];
    float divide[3]; /* a line in the window, from its bottom left: pixels on its positive side are left alone
                      */
    vtg_vec3 to_subject; /* zero unless something hides it */
    bool flat;           /* show the 2D scene */
    float cutaway;       /* leave out the level within this distance of the eye */
} viewpoint;

void scenery_prepare(scenery *s, const level *l);
void scenery_draw(const scenery *s, vtg_world *world, const viewpoint *from);
viewpoint viewpoint_of(vtg_world *world, vtg_id view);
/* Looks at a view's eye and its subject from the side. */
viewpoint viewpoint_outside(vtg_world *world, vtg_id view, float aspect);

#endif
