/* Finds the nearest place where walls allow an eye to be. */
#ifndef VTG_CAMERA_CLEARING_H
#define VTG_CAMERA_CLEARING_H

#include "camera/leeway.h"
#include "collision/probe.h"

typedef struct surroundings {
    const probe *probe;
    const leeway *leeway;
    vtg_transform root;
    float thin; /* an object no thicker than this may hide the pivot; negative if none may */
} surroundings;

/* The metres in or out that are as much of a move as stepping aside by a tangent of 1. */
float clearing_side_scale(float length);
/* For looking ahead: about the nearest place from which a sphere of this radius could go straight to the
 * pivot. */
vtg_vec3 clearing_guess(const surroundings *in, float radius, vtg_vec3 wanted);

typedef struct clearing {
    vtg_vec3 place;
    bool grazes; /* its line of sight passes nearer to something than the probe's radius */
    bool hidden; /* by a thin object */
} clearing;

/* For the eye itself: the nearest place that is surely clear, and sees the pivot. `from` is where the eye was
 * a moment ago, or NULL. */
clearing clearing_find(const surroundings *in, vtg_vec3 wanted, const vtg_vec3 *from);

/* Whether the eye can go from one point to another, and is clear there. */
bool clearing_admits(const probe *p, vtg_vec3 from, vtg_vec3 eye);
/* Whether a line of sight, which is thinner than the probe, gets from the pivot to the eye. */
bool clearing_sees(const probe *p, vtg_vec3 pivot, vtg_vec3 eye);
/* Whether all that lies between the pivot and the eye is within this thickness. `hit` is the distance at
 * which a sphere of this radius meets it. */
bool clearing_is_thin(const probe *p, float radius, vtg_vec3 pivot, vtg_vec3 eye, float hit, float thickness);

#endif
