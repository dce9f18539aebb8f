#ifndef VTG_COLLISION_COLLIDER_H
#define VTG_COLLISION_COLLIDER_H

#include "collision/mesh.h"
#include "object/store.h"

/* An owner's unnamed colliders are numbered from this, apart from its other objects. A host that loads a
 * level again, for a save or a replay, then gets the same numbers whatever else it has made. */
#define FIRST_COLLIDER_SERIAL ((uint64_t)1 << 40)

typedef struct collider {
    object base;
    vtg_transform transform;
    vtg_vec3 scale;
    int64_t layer;
    vtg_id body;
    cell mesh;
    uint64_t order; /* a later one has a greater */
    uint64_t
        old_serial; /* its number among all of its owner's objects, by which earlier releases stored it */
    uint32_t item, leaf; /* its places in the tree, while that is up to date */
} collider;

extern const class vtg_collider_class;

static inline const mesh *collider_mesh(const collider *c) { return (const mesh *)c->mesh.box->bytes; }

#endif
