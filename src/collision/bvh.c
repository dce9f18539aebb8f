#include "collision/bvh.h"

/* Past MAX_SAH_DEPTH ranges are halved, which bounds the walk's stack whatever the input. */
enum { BINS = 32, MAX_SAH_DEPTH = 32 };

typedef struct bounds {
    f4 min, max;
} bounds;

typedef struct range {
    bvh_item *items;
    size_t count;
    bounds box;
} range;

static bounds no_bounds(void) { return (bounds){f4_all(INFINITY), f4_all(-INFINITY)}; }

static bounds item_bounds(const bvh_item *item) { return (bounds){f4_load(item->min), f4_load(item->max)}; }

static bounds merge(bounds a, bounds b) { return (bounds){f4_min(a.min, b.min), f4_max(a.max, b.max)}; }

/* What a sphere meets is the box grown by its radius. */
#define USUAL_DIAMETER 0.4f

static float half_area(bounds b) {
    float size[4];
    f4_store(size, f4_add(f4_sub(b.max, b.min), f4_all(USUAL_DIAMETER)));
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

static range range_of(bvh_item *items, size_t count) {
    range r = {items, count, no_bounds()};
    for (size_t i = 0; i < count; i++) r.box = merge(r.box, item_bounds(&items[i]));
    return r;
}

/* Items are binned by the sum of their corners, which is twice their centre. */
typedef struct binning {
    float start[4], scale[4];
    size_t bin_count;
    bounds boxes[3][BINS];
    size_t counts[3][BINS];
} binning;

static size_t bin_of(const binning *b, const bvh_item *item, int axis) {
    return (size_t)(int)((item->min[axis] + item->max[axis] - b->start[axis]) * b->scale[axis]);
}

static void fill_bins(binning *b, const range *r) {
    bounds centres = no_bounds();
    for (size_t i = 0; i < r->count; i++) {
        f4 centre = f4_add(f4_load(r->items[i].min), f4_load(r->items[i].max));
        centres = merge(centres, (bounds){centre, centre});
    }
    b->bin_count = r->count < BINS ? r->count : BINS;
    f4_store(b->start, centres.min);
    f4_store(b->scale, f4_div(f4_all((float)b->bin_count * 0.9999f),
                              f4_max(f4_sub(centres.max, centres.min), f4_all(1e-20f))));
    for (int axis = 0; axis < 3; axis++)
        for (size_t bin = 0; bin < b->bin_count; bin++) {
            b->boxes[axis][bin] = no_bounds();
            b->counts[axis][bin] = 0;
        }
    for (size_t i = 0; i < r->count; i++) {
        bounds box = item_bounds(&r->items[i]);
        for (int axis = 0; axis < 3; axis++) {
            size_t bin = bin_of(b, &r->items[i], axis);
            b->boxes[axis][bin] = merge(b->boxes[axis][bin], box);
            b->counts[axis][bin]++;
        }
    }
}

/* A leaf is tested as a whole, so cost goes by leaves and not by items. */
static float cost_of(bounds box, size_t count) {
    size_t leaves = (count + BVH_LEAF_SIZE - 1) / BVH_LEAF_SIZE;
    return half_area(box) * (float)leaves;
}

static bool split_by_area(const range *r, range halves[2]) {
    binning b;
    fill_bins(&b, r);
    float best_cost = INFINITY;
    int best_axis = 0;
    size_t best_bin = 0;
    for (int axis = 0; axis < 3; axis++) {
        bounds above[BINS], box = no_bounds();
        for (size_t bin = b.bin_count; bin-- > 1;) above[bin] = box = merge(box, b.boxes[axis][bin]);
        box = no_bounds();
        for (size_t bin = 1, count = 0; bin < b.bin_count; bin++) {
            box = merge(box, b.boxes[axis][bin - 1]);
            count += b.counts[axis][bin - 1];
            if (!b.counts[axis][bin - 1] || count == r->count) continue;
            float cost = cost_of(box, count) + cost_of(above[bin], r->count - count);
            if (!(cost < best_cost)) continue;
            best_cost = cost;
            best_axis = axis;
            best_bin = bin;
            halves[0] = (range){r->items, count, box};
            halves[1] = (range){r->items + count, r->count - count, above[bin]};
        }
    }
    if (!best_bin) return false;
    for (size_t low = 0, high = halves[0].count; low < halves[0].count; low++) {
        if (bin_of(&b, &r->items[low], best_axis) < best_bin) continue;
        while (bin_of(&b, &r->items[high], best_axis) >= best_bin) high++;
        bvh_item held = r->items[low];
        r->items[low] = r->items[high];
        r->items[high++] = held;
    }
    return true;
}

static void split(range r, int depth, range halves[2]) {
    if (depth < MAX_SAH_DEPTH && split_by_area(&r, halves)) return;
    size_t count = (r.count / 2 + BVH_LEAF_SIZE - 1) / BVH_LEAF_SIZE * BVH_LEAF_SIZE;
    halves[0] = range_of(r.items, count);
    halves[1] = range_of(r.items + count, r.count - count);
}

static void set_child_bounds(bvh_node *node, size_t lane, bounds box) {
    float min[4], max[4];
    f4_store(min, box.min);
    f4_store(max, box.max);
    for (int axis = 0; axis < 3; axis++) {
        node->bounds[axis][lane] = min[axis];
        node->bounds[axis + 3][lane] = max[axis];
    }
}

/* The part to split next, or -1: the one with most area, or once ranges are being halved, most items. */
static int widest_part(const range *parts, int count, int depth) {
    int widest = -1;
    float most_weight = -1;
    for (int i = 0; i < count; i++) {
        float weight = depth < MAX_SAH_DEPTH ? half_area(parts[i].box) : (float)parts[i].count;
        if (parts[i].count > BVH_LEAF_SIZE && weight > most_weight) {
            widest = i;
            most_weight = weight;
        }
    }
    return widest;
}

static vtg_result build_node(heap *h, const bvh_item *all, range r, int depth, buffer *nodes) {
    size_t index = nodes->size / sizeof(bvh_node);
    if (!buffer_grow(h, nodes, sizeof(bvh_node))) return VTG_ERROR_MEMORY;
    range parts[4] = {r};
    int count = 1;
    for (int widest; count < 4 && (widest = widest_part(parts, count, depth)) >= 0; count++) {
        range halves[2];
        split(parts[widest], depth, halves);
        parts[widest] = halves[0];
        parts[count] = halves[1];
    }
    bvh_node node = {0};
    for (size_t i = 0; i < 4; i++) {
        set_child_bounds(&node, i, parts[i].count ? parts[i].box : no_bounds());
        if (parts[i].count > BVH_LEAF_SIZE) {
            node.child[i] = (uint32_t)(nodes->size / sizeof node * 8);
            TRY(build_node(h, all, parts[i], depth + 1, nodes));
        } else if (parts[i].count) {
            node.child[i] = (uint32_t)((size_t)(parts[i].items - all) * 8 + parts[i].count);
        }
    }
    ((bvh_node *)nodes->data)[index] = node;
    return VTG_OK;
}

vtg_result bvh_build(heap *h, bvh_item *items, size_t count, buffer *nodes) {
    nodes->size = 0;
    return build_node(h, items, range_of(items, count), 0, nodes);
}

void bvh_bounds(const bvh_node *root, vtg_vec3 *min, vtg_vec3 *max) {
    const float(*b)[4] = root->bounds;
    *min = vtg_vec(b[0][0], b[1][0], b[2][0]);
    *max = vtg_vec(b[3][0], b[4][0], b[5][0]);
    for (int i = 1; i < 4; i++) {
        *min = vec3_least(*min, vtg_vec(b[0][i], b[1][i], b[2][i]));
        *max = vec3_most(*max, vtg_vec(b[3][i], b[4][i], b[5][i]));
    }
}

void bvh_refit_child(bvh_node *nodes, size_t node, size_t lane, const bvh_item *items) {
    uint32_t child = nodes[node].child[lane];
    bounds box = no_bounds();
    for (size_t i = 0; i < (child & 7); i++) box = merge(box, item_bounds(&items[(child >> 3) + i]));
    if (!(child & 7)) {
        vtg_vec3 min, max;
        bvh_bounds(&nodes[child >> 3], &min, &max);
        box = item_bounds(&(bvh_item){{min.x, min.y, min.z, 0}, {max.x, max.y, max.z, 0}, 0});
    }
    set_child_bounds(&nodes[node], lane, box);
}

void bvh_refit(bvh_node *nodes, size_t node, const bvh_item *items) {
    for (size_t lane = 0; lane < 4 && nodes[node].child[lane]; lane++) {
        uint32_t child = nodes[node].child[lane];
        if (!(child & 7)) bvh_refit(nodes, child >> 3, items);
        bvh_refit_child(nodes, node, lane, items);
    }
}
