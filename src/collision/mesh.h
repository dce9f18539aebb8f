/* An immutable triangle mesh with its hierarchy, in one block, and the exact swept-sphere test. */
#ifndef VTG_COLLISION_MESH_H
#define VTG_COLLISION_MESH_H

#include "collision/bvh.h"
#include "object/value.h"

#define MAX_TRIANGLES 16000000

typedef struct mesh {
    size_t triangle_count, node_count;
    vtg_vec3 min, max;
    uint64_t digest; /* of its source, so that a reload can tell that it has not changed */
    /* Then 9 floats per triangle: each leaf holds its triangles' first x, then their first y, and so on. */
    bvh_node nodes[];
} mesh;

/* The host's arrays, and how to bring a vertex into Vantage's space. */
typedef struct mesh_source {
    const float *xyz;
    size_t vertex_count;
    const uint32_t *indices;
    size_t triangle_count;
    vtg_vec3 axes[3];
} mesh_source;

/* Checks the source, and gives its digest. */
vtg_result mesh_examine(heap *h, const mesh_source *source, uint64_t *digest);
vtg_result mesh_build(heap *h, const mesh_source *source, uint64_t digest, cell *out);

/* On a hit, shortens the cast's reach to it and sets the normal. A sphere that starts in contact with a
 * surface hits at 0 if it moves further in, and is otherwise free of that surface. */
bool mesh_sweep(const mesh *m, vtg_vec3 scale, cast *c, vtg_vec3 *normal);

static inline const float *mesh_vertices(const mesh *m) { return (const float *)(m->nodes + m->node_count); }

#endif
