/* Everything that a sphere can be swept against: colliders, and the host's own physics. */
#ifndef VTG_COLLISION_SCENE_H
#define VTG_COLLISION_SCENE_H

#include "collision/collider_tree.h"
#include "collision/host_sweep.h"
#include <vantage/collision.h>

#define MAX_IGNORED 16
/* Kept between a camera's sphere and a wall, so that rounding never puts it in contact. */
#define SKIN 0.006f

typedef struct scene {
    collider_tree tree;
    bool has_bodies;
    host_sweep host;
    vtg_value struck; /* by the last sweep that hit: a collider, or what the host called it */
} scene;

/* A sweep of no length hits nothing. `hit` may be NULL. */
bool scene_sweep(const frame *f, vtg_vec3 from, vtg_vec3 to, float radius, const vtg_filter *filter,
                 vtg_hit *hit);
/* Moves toward `to`, sliding along what is in the way, and returns where the sphere ends up. */
vtg_vec3 scene_slide(const frame *f, vtg_vec3 from, vtg_vec3 to, float radius, const vtg_filter *filter);
/* `normal` gets the way out of one surface that the sphere overlaps. */
bool scene_overlaps(const frame *f, vtg_vec3 centre, float radius, const vtg_filter *filter,
                    vtg_vec3 *normal);

/* Says what the sweeps that follow are for, and returns the last purpose, to put back. */
static inline vtg_sweep_purpose scene_ask_for(const frame *f, vtg_sweep_purpose purpose) {
    vtg_sweep_purpose before = f->scene->host.purpose;
    f->scene->host.purpose = purpose;
    return before;
}

static inline bool scene_is_empty(const frame *f) {
    return !f->scene->host.ask && !f->store->rosters[COLLIDERS].first;
}

/* Whether a filter's `ignore` could make any difference. */
static inline bool scene_has_bodies(const frame *f) { return f->scene->host.ask || f->scene->has_bodies; }

#endif
