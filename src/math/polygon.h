/* Fits an upright rectangle inside a polygon, which may be concave. Points are in x and y. */
#ifndef VTG_POLYGON_H
#define VTG_POLYGON_H

#include "math/scalar.h"

enum { MAX_POLYGON = 256, MAX_POLYGON_WAY = 2 * MAX_POLYGON + 2 };

typedef struct polygon {
    vtg_vec3 points[MAX_POLYGON];
    int count;
} polygon;

/* Gives the first edge that crosses or touches a later one which is not its neighbour, or -1. */
int polygon_crossing(const polygon *p);
void polygon_extent(const polygon *p, vtg_vec3 *low, vtg_vec3 *high);
/* Whether a rectangle with these half sizes is inside. */
bool polygon_holds(const polygon *p, vtg_vec3 centre, vtg_vec3 half);
/* Moves a centre to the nearest place where it is. False if there is none. */
bool polygon_fit(const polygon *p, vtg_vec3 *centre, vtg_vec3 half);
/* Whether it can go straight from one place inside to another. */
bool polygon_passes(const polygon *p, vtg_vec3 from, vtg_vec3 to, vtg_vec3 half);
/* 1 if the points run anticlockwise, and else -1. */
float polygon_winding(const polygon *p);
/* Whether a corner points into the polygon. */
bool polygon_juts(const polygon *p, int index, float winding);
/* polygon_way.c: the shortest way between two places where it fits, with both ends. Gives the count of its
 * points, or 0 if there is none. */
int polygon_way(const polygon *p, vtg_vec3 from, vtg_vec3 to, vtg_vec3 half, vtg_vec3 way[MAX_POLYGON_WAY]);
/* Half the width and the height of the room that a point inside is in, along the lines through it. */
vtg_vec3 polygon_room_at(const polygon *p, vtg_vec3 point);

#endif
