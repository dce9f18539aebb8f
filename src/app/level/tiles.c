#include "level/tiles.h"

#include <limits.h>

#define SMALLEST_TILE 2.0f /* metres */
#define TILE_GROWTH 1.1f
#define HEADROOM                                                                                             \
    2.0f /* metres. In a tile of the smallest size, floors nearer than this in height are one                \
          */

enum {
    LEAST_REGION = 40, /* nodes */
    LEAST_ROOM = 3,    /* steps from a wall, somewhere in a region. The inside of a thick wall has less */
    BEST_ROOM = 3      /* for a start: near enough to a wall to meet it, and not against it */
};

/* For each node, whether it is in a region that someone could play in. The caller frees it. */
static bool *choose_nodes(const floors *f) {
    size_t count = (size_t)f->count;
    int *sizes = memset(resize(NULL, 3 * count * sizeof *sizes), 0, 3 * count * sizeof *sizes);
    int *roofs = sizes + count, *roomy = roofs + count;
    int largest = 0;
    for (size_t i = 0; i < count; i++) {
        int region = f->nodes[i].region;
        roofs[region] += f->nodes[i].is_roof;
        roomy[region] += f->nodes[i].room >= LEAST_ROOM;
        if (++sizes[region] > largest) largest = sizes[region];
    }
    bool *chosen = resize(NULL, count * sizeof *chosen);
    for (size_t i = 0; i < count; i++) {
        int region = f->nodes[i].region;
        bool is_large = sizes[region] >= LEAST_REGION && roomy[region] > 0;
        chosen[i] = (is_large || sizes[region] == largest) && 4 * roofs[region] < 3 * sizes[region];
    }
    free(sizes);
    return chosen;
}

static int *first_at(const tiles *t, vtg_vec3 place) {
    float column = floorf((place.x - t->corner.x) / t->size), row = floorf((place.z - t->corner.z) / t->size);
    if (!(column >= 0 && column < (float)t->columns && row >= 0 && row < (float)t->rows)) return NULL;
    return &t->first[(int)row * t->columns + (int)column];
}

int tiles_find(const tiles *t, vtg_vec3 feet) {
    const int *first = first_at(t, feet);
    int nearest = NO_TILE;
    float least = HEADROOM * t->size / SMALLEST_TILE; /* a slope rises further across a larger tile */
    for (int i = first ? *first : NO_TILE; i != NO_TILE; i = t->list[i].next) {
        if (fabsf(t->list[i].at.y - feet.y) >= least) continue;
        least = fabsf(t->list[i].at.y - feet.y);
        nearest = i;
    }
    return nearest;
}

static void add_node(tiles *t, const floor_node *node) {
    int found = tiles_find(t, node->at);
    if (found == NO_TILE) {
        int *first = first_at(t, node->at);
        int cell = (int)(first - t->first);
        t->list[t->count] =
            (tile){.column = cell % t->columns, .row = cell / t->columns, .room = INT_MAX, .next = *first};
        found = *first = t->count++;
    }
    if (abs(node->room - BEST_ROOM) >= abs(t->list[found].room - BEST_ROOM)) return;
    t->list[found].at = node->at;
    t->list[found].room = node->room;
}

static void lay_tiles(tiles *t, const floors *f, const bool *chosen, vtg_vec3 far_corner) {
    t->columns = (int)((far_corner.x - t->corner.x) / t->size) + 1;
    t->rows = (int)((far_corner.z - t->corner.z) / t->size) + 1;
    t->first = resize(t->first, (size_t)t->columns * (size_t)t->rows * sizeof *t->first);
    for (int i = 0; i < t->columns * t->rows; i++) t->first[i] = NO_TILE;
    t->count = 0;
    for (int i = 0; i < f->count; i++)
        if (chosen[i]) add_node(t, &f->nodes[i]);
}

static int by_height(const void *a, const void *b) {
    const tile *left = *(const tile *const *)a, *right = *(const tile *const *)b;
    return left->at.y != right->at.y ? (left->at.y > right->at.y) - (left->at.y < right->at.y)
                                     : (left > right) - (left < right);
}

/* The first tile above the widest gap in height, of those from `high` down to `low`. */
static int widest_gap(tile *const *sorted, int high, const tile *low) {
    int widest = high;
    for (int i = high; sorted[i] != low; i--)
        if (sorted[i]->at.y - sorted[i - 1]->at.y > sorted[widest]->at.y - sorted[widest - 1]->at.y)
            widest = i;
    return widest;
}

/* From the bottom up. When a tile is over another of its storey, a new one begins somewhere between the two.
 */
static void find_storeys(tiles *t) {
    tile **sorted = resize(NULL, (size_t)t->count * sizeof(tile *));
    for (int i = 0; i < t->count; i++) {
        sorted[i] = &t->list[i];
        sorted[i]->storey = -1;
    }
    qsort(sorted, (size_t)t->count, sizeof(tile *), by_height);
    int storey = 0;
    for (int i = 0; i < t->count; i++) {
        int under = *first_at(t, sorted[i]->at);
        while (under != NO_TILE && t->list[under].storey != storey) under = t->list[under].next;
        storey += under != NO_TILE;
        for (int k = under != NO_TILE ? widest_gap(sorted, i, &t->list[under]) : i; k <= i; k++)
            sorted[k]->storey = storey;
    }
    t->storeys = storey + 1;
    free(sorted);
}

tiles tiles_make(const floors *f, int most) {
    tiles t = {.corner = {INFINITY, 0, INFINITY}};
    if (!f->count) return t;
    bool *chosen = choose_nodes(f);
    vtg_vec3 far_corner = {-INFINITY, 0, -INFINITY};
    for (int i = 0; i < f->count; i++) {
        vtg_vec3 at = f->nodes[i].at;
        if (!chosen[i]) continue;
        t.corner = vtg_vec(fminf(t.corner.x, at.x), 0, fminf(t.corner.z, at.z));
        far_corner = vtg_vec(fmaxf(far_corner.x, at.x), 0, fmaxf(far_corner.z, at.z));
    }
    if (isfinite(t.corner.x)) {
        t.list = resize(NULL, (size_t)f->count * sizeof *t.list);
        t.size = fmaxf(SMALLEST_TILE, vtg_distance(t.corner, far_corner) / (float)most);
        for (lay_tiles(&t, f, chosen, far_corner); t.count > most; lay_tiles(&t, f, chosen, far_corner))
            t.size *= TILE_GROWTH;
        find_storeys(&t);
    }
    free(chosen);
    return t;
}

void tiles_free(tiles *t) {
    free(t->list);
    free(t->first);
}
