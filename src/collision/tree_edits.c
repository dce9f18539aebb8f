/* Adds and removes single colliders, as an R-tree does. A new one goes down to the node whose box it suits
 * best. A node that is full splits in two, and its parent gets the other half, so the tree grows only at its
 * root and stays balanced. A node that is emptied is taken out of its parent.
 *
 * Whenever this cannot be done, the tree is left out of date, and the next sweep builds it again. */
#include "collision/collider_tree.h"

enum {
    LANES = 4,
    FEWEST_TO_EDIT = 16,  /* fewer colliders are quicker to build again */
    MOST_ROOT_SPLITS = 10 /* with a built tree's own depth, that still fits the stack of a walk */
};

/* Of a box's own area, that counts against it. Else a box round the whole level would take every new
 * collider. */
#define SIZE_COST 0.1f

typedef struct branch {
    vtg_vec3 min, max;
    uint32_t child;
} branch;

static bvh_node *node_at(const collider_tree *t, uint32_t index) { return (bvh_node *)t->nodes.data + index; }

static uint32_t parent_of(const collider_tree *t, uint32_t node) {
    return ((uint32_t *)t->parents.data)[node];
}

static uint32_t lanes_in_use(const bvh_node *n) {
    uint32_t count = 0;
    while (count < LANES && n->child[count]) count++;
    return count;
}

static branch branch_at(const bvh_node *n, uint32_t lane) {
    const float(*b)[LANES] = n->bounds;
    return (branch){
        {b[0][lane], b[1][lane], b[2][lane]}, {b[3][lane], b[4][lane], b[5][lane]}, n->child[lane]};
}

static branch no_branch(void) {
    return (branch){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0};
}

static branch joined(branch a, branch b) {
    return (branch){vec3_least(a.min, b.min), vec3_most(a.max, b.max), a.child};
}

static float area_of(branch b) {
    vtg_vec3 size = vtg_sub(b.max, b.min);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static void put(collider_tree *t, uint32_t place, branch b) {
    const float bounds[] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
    bvh_node *n = node_at(t, place / LANES);
    for (size_t i = 0; i < COUNT(bounds); i++) n->bounds[i][place % LANES] = bounds[i];
    n->child[place % LANES] = b.child;
    tree_note_place(t, place);
}

static bool take_spare(buffer *spares, uint32_t *index) {
    if (!spares->size) return false;
    spares->size -= sizeof *index;
    *index = ((uint32_t *)spares->data)[spares->size / sizeof *index];
    return true;
}

static bool keep_spare(heap *h, buffer *spares, uint32_t index) {
    uint32_t *kept = buffer_grow(h, spares, sizeof index);
    if (kept) *kept = index;
    return kept;
}

static bool new_node(collider_tree *t, heap *h, uint32_t *index) {
    if (take_spare(&t->spare_nodes, index)) return true;
    *index = (uint32_t)(t->nodes.size / sizeof(bvh_node));
    return buffer_grow(h, &t->nodes, sizeof(bvh_node)) && buffer_grow(h, &t->parents, sizeof *index);
}

/* A spare item keeps its place among the colliders. */
static bool new_item(collider_tree *t, heap *h, uint32_t *index) {
    if (take_spare(&t->spare_items, index)) return true;
    *index = (uint32_t)(t->items.size / sizeof(bvh_item));
    bvh_item *item = buffer_grow(h, &t->items, sizeof *item);
    if (item) item->index = *index;
    return item && buffer_grow(h, &t->colliders, sizeof(collider *));
}

/* Gives the branch that leads to the node. */
static branch fill(collider_tree *t, uint32_t node, const branch *branches, uint32_t count) {
    branch whole = no_branch();
    whole.child = node * 8;
    for (uint32_t lane = 0; lane < LANES; lane++)
        put(t, node * LANES + lane, lane < count ? branches[lane] : no_branch());
    for (uint32_t lane = 0; lane < count; lane++) whole = joined(whole, branches[lane]);
    return whole;
}

/* Puts first the two of five that, as a pair, leave the least area. */
static void choose_pair(branch five[LANES + 1]) {
    float least_area = INFINITY;
    int best[] = {0, 1};
    for (int a = 0; a < LANES; a++) {
        for (int b = a + 1; b <= LANES; b++) {
            branch rest = no_branch();
            for (int other = 0; other <= LANES; other++)
                if (other != a && other != b) rest = joined(rest, five[other]);
            float area = area_of(joined(five[a], five[b])) + area_of(rest);
            if (area >= least_area) continue;
            least_area = area;
            best[0] = a;
            best[1] = b;
        }
    }
    for (int i = 0; i < 2; i++) {
        branch held = five[i];
        five[i] = five[best[i]];
        five[best[i]] = held;
    }
}

static bool insert(collider_tree *t, heap *h, uint32_t node, branch added) {
    uint32_t used = lanes_in_use(node_at(t, node));
    if (used < LANES) {
        put(t, node * LANES + used, added);
        tree_refit_up(t, node * LANES + used);
        return true;
    }

    branch five[LANES + 1] = {[LANES] = added};
    for (uint32_t lane = 0; lane < LANES; lane++) five[lane] = branch_at(node_at(t, node), lane);
    choose_pair(five);

    /* The root must stay the first node, so both of its halves move down. */
    uint32_t other;
    uint32_t own = node;
    if (!new_node(t, h, &other) || (node == 0 && !new_node(t, h, &own))) return false;
    branch halves[] = {fill(t, other, five, 2), fill(t, own, five + 2, LANES - 1)};
    if (node == 0) {
        fill(t, 0, halves, 2);
        return ++t->root_splits <= MOST_ROOT_SPLITS;
    }
    put(t, parent_of(t, node), halves[1]);
    return insert(t, h, parent_of(t, node) / LANES, halves[0]);
}

/* Goes down through nodes, for as long as there are any. */
static uint32_t best_node(const collider_tree *t, branch added) {
    for (uint32_t node = 0;;) {
        uint32_t best = 0;
        float least_cost = INFINITY;
        for (uint32_t lane = 0; lane < lanes_in_use(node_at(t, node)); lane++) {
            branch each = branch_at(node_at(t, node), lane);
            float cost = area_of(joined(each, added)) - (1 - SIZE_COST) * area_of(each);
            if (each.child & 7 || cost >= least_cost) continue;
            least_cost = cost;
            best = each.child >> 3;
        }
        if (!best) return node;
        node = best;
    }
}

/* A great many changes at once, as when a level is loaded, get a better tree from a build. */
static bool may_edit(collider_tree *t, const store *s, uint64_t expected_set) {
    bool is_current = t->built_set == expected_set && t->built_poses == s->collider_poses;
    return is_current && !s->transaction && t->count >= FEWEST_TO_EDIT && ++t->unswept <= t->count / 4;
}

void tree_add(collider_tree *t, store *s, collider *c) {
    uint32_t index;
    if (!may_edit(t, s, s->collider_set - 1) || !new_item(t, &s->heap, &index)) return;
    bvh_item *item = (bvh_item *)t->items.data + index;
    ((collider **)t->colliders.data)[item->index] = c;
    tree_measure(item, c);
    branch added = {{item->min[0], item->min[1], item->min[2]},
                    {item->max[0], item->max[1], item->max[2]},
                    index * 8 + 1};
    if (!insert(t, &s->heap, best_node(t, added), added)) return;
    t->count++;
    t->built_set++;
}

/* Lanes are used from the first, so the last takes the place of one that goes. */
static bool remove_branch(collider_tree *t, heap *h, uint32_t place) {
    uint32_t node = place / LANES;
    uint32_t last = lanes_in_use(node_at(t, node)) - 1;
    if (last == 0) {
        assert(node != 0);
        return keep_spare(h, &t->spare_nodes, node) && remove_branch(t, h, parent_of(t, node));
    }
    if (place % LANES != last) put(t, place, branch_at(node_at(t, node), last));
    put(t, node * LANES + last, no_branch());
    tree_refit_up(t, node * LANES);
    return true;
}

void tree_remove(collider_tree *t, store *s, const collider *c) {
    if (!may_edit(t, s, s->collider_set)) return;

    /* It changes places with the last item of its leaf, which then ends sooner. */
    uint32_t place = c->leaf;
    uint32_t *child = &node_at(t, place / LANES)->child[place % LANES];
    uint32_t last = (*child >> 3) + (*child & 7) - 1;
    bvh_item *items = t->items.data;
    bvh_item removed = items[c->item];
    items[c->item] = items[last];
    items[last] = removed;
    if (!keep_spare(&s->heap, &t->spare_items, last)) return;
    if ((*child & 7) > 1) {
        --*child;
        tree_note_place(t, place);
        tree_refit_up(t, place);
    } else if (!remove_branch(t, &s->heap, place)) {
        return;
    }
    t->count--;
    t->built_set++;
}
