/* The hierarchy over a world's colliders. It is built whole when a sweep finds it out of date, and from then
 * on it follows single changes, at a cost that hardly grows with the number of colliders. */
#ifndef VTG_COLLISION_COLLIDER_TREE_H
#define VTG_COLLISION_COLLIDER_TREE_H

#include "collision/collider.h"

/* A place in it is a node times 4, plus a lane. */
typedef struct collider_tree {
    buffer colliders, items, nodes;
    buffer parents;                  /* the place of each node */
    buffer spare_items, spare_nodes; /* indices */
    uint64_t built_set, built_poses; /* the store's counts when it was last right */
    size_t count;
    size_t refits, root_splits; /* since it was built */
    size_t unswept;             /* changes to its set, since the last sweep */
} collider_tree;

static inline collider *tree_collider_at(const collider_tree *t, size_t item) {
    return ((collider **)t->colliders.data)[((const bvh_item *)t->items.data)[item].index];
}

vtg_result tree_rebuild(collider_tree *t, store *s);

static inline vtg_result tree_refresh(collider_tree *t, store *s) {
    t->unswept = 0;
    return t->built_set == s->collider_set && t->built_poses == s->collider_poses ? VTG_OK
                                                                                  : tree_rebuild(t, s);
}

void tree_move(collider_tree *t, store *s, const collider *c);
void tree_free(collider_tree *t, heap *h);

/* tree_edits.c: just after the store has made a collider and it has its mesh; and just before it discards one
 */
void tree_add(collider_tree *t, store *s, collider *c);
void tree_remove(collider_tree *t, store *s, const collider *c);

/* What those share with the rest. */
void tree_measure(bvh_item *item, const collider *c);
/* Tells the child at a place where it is. */
void tree_note_place(collider_tree *t, uint32_t place);
/* Recomputes the bounds at a place, and above it. */
void tree_refit_up(collider_tree *t, uint32_t place);

#endif
