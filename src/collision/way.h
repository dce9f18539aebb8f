/* A way is a line of points that a sphere can pass along. These make one short, even and smooth. */
#ifndef VTG_WAY_H
#define VTG_WAY_H

#include "collision/probe.h"

#define WAY_SPACING 0.7f /* metres between points, where there are enough of them */

enum { MOST_SWEEPS_AT_ONCE = 4 }; /* in any one piece of planning */

/* With a little of the skin given up, so that rounding cannot block a way that was clear. */
static inline bool way_is_clear(const probe *p, vtg_vec3 from, vtg_vec3 to) {
    return probe_passes(p, from, to, -SKIN / 2);
}

float way_length(const vtg_vec3 *points, int count);
void way_reverse(vtg_vec3 *points, int count);
/* The point this far along, or the end. */
vtg_vec3 way_point(const vtg_vec3 *points, int count, float distance);
/* The sum of its bends, in radians. */
float way_turning(const vtg_vec3 *points, int count);
/* Divides each leg, in place, keeping the corners. Returns the new count, which is at most `room`. */
int way_divide(vtg_vec3 *points, int count, int room);
/* Draws the middle one of three points toward the line between the others, and by `push` metres away from a
 * corner that it is near. It takes three sweeps. */
vtg_vec3 way_relax(const probe *p, const vtg_vec3 three[3], float push);

#endif
