/* Fits an upright rectangle inside a polygon, which may be concave. Points are in x and y. */
#ifndef VTG_POLYGON_H
#define VTG_POLYGON_H

#include "math/scalar.h"

enum { MAX_POLYGON = 256 };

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
/* Half the width and the height of the room that a point inside is in, along the lines through it. */
vtg_vec3 polygon_room_at(const polygon *p, vtg_vec3 point);

#endif
