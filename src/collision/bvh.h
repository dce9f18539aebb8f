/* A four-wide bounding volume hierarchy, built by the surface area heuristic. Meshes keep one over their
 * triangles and the scene keeps one over its colliders. */
#ifndef VTG_COLLISION_BVH_H
#define VTG_COLLISION_BVH_H

#include "collision/lanes.h"
#include "object/memory.h"

enum { BVH_LEAF_SIZE = 4, BVH_STACK = 160 };

/* A child is a node's index times 8, or a leaf's first item times 8 plus its count. 0 is none. */
typedef struct bvh_node {
    float bounds[6][4]; /* min x, y, z, then max x, y, z, of each child */
    uint32_t child[4];
} bvh_node;

typedef struct bvh_item {
    float min[4], max[4]; /* the fourth is padding */
    uint32_t index;
} bvh_item;

/* Reorders the items so that each leaf's are together, and replaces the contents of `nodes`. */
vtg_result bvh_build(heap *h, bvh_item *items, size_t count, buffer *nodes);
/* Recomputes the bounds in a node and below it, after items have moved. */
void bvh_refit(bvh_node *nodes, size_t node, const bvh_item *items);
/* The same for one child of one node. */
void bvh_refit_child(bvh_node *nodes, size_t node, size_t lane, const bvh_item *items);
void bvh_bounds(const bvh_node *root, vtg_vec3 *min, vtg_vec3 *max);

/* A sphere moving along a unit direction. Visitors shorten `reach` as they find hits. */
typedef struct cast {
    vtg_vec3 origin, direction;
    float radius, reach;
} cast;

/* Visits the leaves that the sphere may touch, nearest first, until a visitor returns false. */
typedef bool leaf_visitor(void *context, cast *c, size_t first, size_t count);

/* The hierarchy counts as stretched by `scale`, which is above 0 on each axis. */
ALWAYS_INLINE void bvh_walk_scaled(const bvh_node *nodes, vtg_vec3 scale, cast *c, leaf_visitor *visit,
                                   void *context) {
    const float stretch[3] = {scale.x, scale.y, scale.z};
    const float from[3] = {c->origin.x, c->origin.y, c->origin.z};
    const float heading[3] = {c->direction.x, c->direction.y, c->direction.z};
    f4 inverse[3], enter_from[3], leave_from[3];
    size_t enter[3], leave[3];
    for (size_t axis = 0; axis < 3; axis++) {
        /* The boxes grow by the radius, and by enough more to cover rounding this far from the origin. */
        float grow = copysignf(c->radius + 1e-5f + 4e-7f * (fabsf(from[axis]) + c->reach), heading[axis]);
        inverse[axis] = f4_all(stretch[axis] / copysignf(most(fabsf(heading[axis]), 1e-20f), heading[axis]));
        enter_from[axis] = f4_all((from[axis] + grow) / stretch[axis]);
        leave_from[axis] = f4_all((from[axis] - grow) / stretch[axis]);
        enter[axis] = signbit(heading[axis]) ? axis + 3 : axis;
        leave[axis] = signbit(heading[axis]) ? axis : axis + 3;
    }

    struct {
        uint32_t child;
        float distance;
    } stack[BVH_STACK];

    size_t height = 0;
    for (uint32_t child = 0;;) {
        unsigned hits = 0;
        if (child & 7) {
            if (!visit(context, c, child >> 3, child & 7)) return;
        } else {
            const bvh_node *node = &nodes[child >> 3];
#define SLAB(side, axis) f4_mul(f4_sub(f4_load(node->bounds[side[axis]]), side##_from[axis]), inverse[axis])
            f4 in = f4_max(f4_max(SLAB(enter, 0), SLAB(enter, 1)), f4_max(SLAB(enter, 2), f4_all(0)));
            f4 out = f4_min(f4_min(SLAB(leave, 0), SLAB(leave, 1)), f4_min(SLAB(leave, 2), f4_all(c->reach)));
#undef SLAB
            hits = f4_bits(f4_at_most(in, out));
            if (hits) {
                float distances[4];
                f4_store(distances, in);
                unsigned nearest = first_lane(hits);
                for (unsigned rest = hits & (hits - 1); rest; rest &= rest - 1) {
                    unsigned lane = first_lane(rest);
                    unsigned further = distances[lane] < distances[nearest] ? nearest : lane;
                    nearest ^= lane ^ further;
                    stack[height].child = node->child[further];
                    stack[height++].distance = distances[further];
                }
                child = node->child[nearest];
            }
        }
        if (hits) continue;
        do {
            if (!height) return;
        } while (stack[--height].distance > c->reach);
        child = stack[height].child;
    }
}

ALWAYS_INLINE void bvh_walk(const bvh_node *nodes, cast *c, leaf_visitor *visit, void *context) {
    bvh_walk_scaled(nodes, (vtg_vec3){1, 1, 1}, c, visit, context);
}

#endif
