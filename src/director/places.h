/* How good a place is to film a point from. Every director that chooses by sight asks here. */
#ifndef VTG_DIRECTOR_PLACES_H
#define VTG_DIRECTOR_PLACES_H

#include "collision/probe.h"
#include "math/shot.h"

static inline bool shot_holds(const shot *s, float aspect, vtg_vec3 point) {
    vtg_vec3 at = shot_project(s, aspect, point);
    return at.z > 0 && fabsf(at.x) <= 1 && fabsf(at.y) <= 1;
}

/* Whether a line of sight of this radius is clear. */
static inline bool place_sees(const probe *p, vtg_vec3 eye, vtg_vec3 point, float radius) {
    return !scene_sweep(p->frame, point, eye, radius, &p->filter, NULL);
}

/* In metres. The least is the best. */
static inline float place_misfit(vtg_vec3 eye, vtg_vec3 point, float best_distance) {
    return fabsf(vtg_distance(eye, point) - best_distance);
}

#endif
