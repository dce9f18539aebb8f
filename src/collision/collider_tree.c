#include "collision/collider_tree.h"

enum { REFITS_PER_REBUILD = 128 }; /* for each collider; refits alone let the hierarchy grow slack */

void tree_measure(bvh_item *item, const collider *c) {
    const mesh *m = collider_mesh(c);
    vtg_vec3 centre = vtg_place(c->transform, vec3_times(vtg_lerp(m->min, m->max, 0.5f), c->scale));
    vtg_vec3 half = vec3_times(vtg_scale(vtg_sub(m->max, m->min), 0.5f), c->scale);
    vtg_vec3 axes[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    float rounding = 1e-6f * (vtg_length(centre) + vtg_length(half) + vtg_length(c->transform.position));
    vtg_vec3 extent = {rounding, rounding, rounding};
    for (int i = 0; i < 3; i++) {
        vtg_vec3 a = vtg_rotate(c->transform.rotation, axes[i]);
        extent = vtg_add(extent, vtg_vec(fabsf(a.x), fabsf(a.y), fabsf(a.z)));
    }
    vtg_vec3 min = vtg_sub(centre, extent);
    vtg_vec3 max = vtg_add(centre, extent);
    *item = (bvh_item){{min.x, min.y, min.z, 0}, {max.x, max.y, max.z, 0}, item->index};
}

void tree_refit_up(collider_tree *t, uint32_t place) {
    for (;; place = ((uint32_t *)t->parents.data)[place / 4]) {
        bvh_refit_child(t->nodes.data, place / 4, place % 4, t->items.data);
        if (place / 4 == 0) return;
    }
}

/* Only the boxes above it change, so one door costs little however many walls there are. */
void tree_move(collider_tree *t, store *s, const collider *c) {
    bool is_built = t->count && t->built_set == s->collider_set && t->built_poses == s->collider_poses;
    if (!is_built || s->transaction || ++t->refits > REFITS_PER_REBUILD * t->count) {
        s->collider_poses++;
        return;
    }
    tree_measure((bvh_item *)t->items.data + c->item, c);
    tree_refit_up(t, c->leaf);
}

void tree_note_place(collider_tree *t, uint32_t place) {
    uint32_t child = ((const bvh_node *)t->nodes.data)[place / 4].child[place % 4];
    if (child && !(child & 7)) ((uint32_t *)t->parents.data)[child >> 3] = place;
    for (uint32_t item = child >> 3; item < (child >> 3) + (child & 7); item++) {
        tree_collider_at(t, item)->item = item;
        tree_collider_at(t, item)->leaf = place;
    }
}

static vtg_result list_colliders(collider_tree *t, store *s) {
    t->colliders.size = t->items.size = t->spare_items.size = t->spare_nodes.size = 0;
    t->count = 0;
    EACH_LISTED (o, s, COLLIDERS) {
        collider **entry = buffer_grow(&s->heap, &t->colliders, sizeof(collider *));
        bvh_item *item = buffer_grow(&s->heap, &t->items, sizeof *item);
        if (!entry || !item) return VTG_ERROR_MEMORY;
        *entry = (collider *)o;
        item->index = (uint32_t)t->count++;
        tree_measure(item, *entry);
    }

    /* A node has at least two children, so no later build of this set needs more room than this. */
    size_t most_nodes = t->count / 2 + 1;
    t->nodes.size = t->parents.size = 0;
    bool has_room = buffer_grow(&s->heap, &t->nodes, most_nodes * sizeof(bvh_node)) &&
                    buffer_grow(&s->heap, &t->parents, most_nodes * sizeof(uint32_t));
    return has_room ? VTG_OK : VTG_ERROR_MEMORY;
}

vtg_result tree_rebuild(collider_tree *t, store *s) {
    if (t->built_set == s->collider_set && t->refits <= REFITS_PER_REBUILD * t->count) {
        EACH_LISTED (o, s, COLLIDERS)
            tree_measure((bvh_item *)t->items.data + ((collider *)o)->item, (collider *)o);
        bvh_refit(t->nodes.data, 0, t->items.data);
    } else {
        t->built_set = 0; /* until it is whole */
        TRY(list_colliders(t, s));
        TRY(bvh_build(&s->heap, t->items.data, t->count, &t->nodes));
        size_t node_count = t->nodes.size / sizeof(bvh_node);
        t->parents.size = node_count * sizeof(uint32_t);
        for (uint32_t place = 0; place < 4 * node_count; place++) tree_note_place(t, place);
        t->refits = t->root_splits = 0;
    }
    t->built_set = s->collider_set;
    t->built_poses = s->collider_poses;
    return VTG_OK;
}

void tree_free(collider_tree *t, heap *h) {
    buffer *all[] = {&t->colliders, &t->items, &t->nodes, &t->parents, &t->spare_items, &t->spare_nodes};
    for (size_t i = 0; i < COUNT(all); i++) buffer_free(h, all[i]);
}
