/* Whether a place on a target can be seen from an eye. */
#ifndef VTG_INPUT_SIGHTLINE_H
#define VTG_INPUT_SIGHTLINE_H

#include "collision/probe.h"
#include "input/viewport.h"

/* A ray stops this many metres short, so that a place on a floor or a wall is not hidden by that. */
#define SIGHT_MARGIN 0.05f

/* Neither the target's own body nor the player's hides it. `seen` is a provider, or NULL. */
static inline bool sightline_is_clear(const frame *f, vtg_vec3 eye, vtg_vec3 place, object *seen) {
    probe ray;
    probe_start(&ray, f, 0, (uint32_t)f->viewport->occluder_mask, &(vtg_value){.type = VTG_NIL});
    ray.radius = 0;
    object *users[] = {seen, store_get(f->store, f->viewport->control),
                       store_get(f->store, f->viewport->holder)};
    for (size_t i = 0; scene_has_bodies(f) && i < COUNT(users); i++) {
        const object *body = users[i] ? provider_anchor(users[i], f->store) : NULL;
        if (body) ray.ignored[ray.filter.ignore_count++] = body->id;
    }
    vtg_vec3 end = vtg_add(place, vec3_limit(vtg_sub(eye, place), SIGHT_MARGIN));
    return !probe_sweep(&ray, eye, end, NULL);
}

#endif
