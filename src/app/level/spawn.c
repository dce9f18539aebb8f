/* Looks for a place to start: in the open, near the middle of the largest connected floor. */
#include "level/level.h"

#define ROOF_WORTH 0.05f
#define ENOUGH_ROOM 8 /* steps */

const floors *level_floors(level *l, vtg_world *world) {
    if (!l->floors.nodes) l->floors = floors_map(&l->triangles, world);
    return &l->floors;
}

static int largest_region(const floors *f) {
    float *areas =
        memset(resize(NULL, (size_t)f->count * sizeof *areas), 0, (size_t)f->count * sizeof *areas);
    int largest = 0;
    for (int i = 0; i < f->count; i++) {
        int region = f->nodes[i].region;
        areas[region] += f->nodes[i].is_roof ? ROOF_WORTH : 1;
        if (areas[region] > areas[largest]) largest = region;
    }
    free(areas);
    return largest;
}

vtg_vec3 level_find_spawn(level *l, vtg_world *world) {
    if (!l->path) return vtg_vec(0, 0, 0);
    const floors *f = level_floors(l, world);
    vtg_vec3 best = vtg_lerp(l->triangles.min, l->triangles.max, 0.5f);
    best.y = l->triangles.max.y + 0.5f;
    if (!f->count) return best;

    int region = largest_region(f);
    vtg_vec3 middle = {0, 0, 0};
    float members = 0;
    for (int i = 0; i < f->count; i++)
        if (f->nodes[i].region == region) middle = vtg_lerp(middle, f->nodes[i].at, 1 / ++members);

    float best_score = -INFINITY;
    for (int i = 0; i < f->count; i++) {
        const floor_node *node = &f->nodes[i];
        float aside = vtg_distance(node->at, middle);
        float score = fminf((float)node->room, ENOUGH_ROOM) - aside / (aside + 10);
        if (node->region != region || score <= best_score) continue;
        best_score = score;
        best = node->at;
    }
    return best;
}
