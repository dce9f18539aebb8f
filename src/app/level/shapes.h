/* Coloured triangles, and the shapes that the playground and the actors are made of. */
#ifndef VTG_APP_SHAPES_H
#define VTG_APP_SHAPES_H

#include "base/support.h"

typedef struct soup {
    vtg_vec3 *corners; /* three per triangle */
    uint32_t *colours; /* 0xRRGGBB, one per triangle */
    size_t count, capacity;
    vtg_vec3 min, max;
} soup;

void soup_free(soup *s);
void add_triangle(soup *s, vtg_vec3 a, vtg_vec3 b, vtg_vec3 c, uint32_t colour);
void add_quad(soup *s, vtg_vec3 a, vtg_vec3 b, vtg_vec3 c, vtg_vec3 d, uint32_t colour);
void add_block(soup *s, vtg_vec3 min, vtg_vec3 max, uint32_t colour);
/* A block whose top slopes from min.y at max.z up to max.y at min.z. */
void add_ramp(soup *s, vtg_vec3 min, vtg_vec3 max, uint32_t colour);
void add_cylinder(soup *s, vtg_vec3 from, vtg_vec3 to, float radius, uint32_t colour);
void add_ellipsoid(soup *s, vtg_vec3 centre, vtg_vec3 radii, uint32_t colour);

#endif
