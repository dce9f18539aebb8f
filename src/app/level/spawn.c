/* Looks for a place to stand. */
#include "level/level.h"

enum { CANDIDATES = 1500, WAYS = 8 };

static float free_distance(vtg_world *world, vtg_vec3 from, vtg_vec3 way, float radius) {
    bool blocked = false;
    vtg_hit hit;
    vtg_sweep(world, from, vtg_add(from, way), radius, NULL, &blocked, &hit);
    return blocked ? hit.distance : vtg_length(way);
}

/* Room to walk on every side, with a floor there; and rather a floor than a roof. */
static float score(vtg_world *world, const soup *s, vtg_vec3 foot) {
    vtg_vec3 waist = raised(foot, 0.85f);
    if (free_distance(world, raised(foot, 0.02f), vtg_vec(0, 2.2f, 0), 0) < 2.19f) return -INFINITY;
    float total = 0;
    for (int i = 0; i < WAYS; i++) {
        vtg_vec3 way = heading_vector(2 * PI * (float)i / WAYS);
        float room = fminf(free_distance(world, waist, vtg_scale(way, 6), 0.45f),
                           free_distance(world, raised(foot, 1.7f), vtg_scale(way, 6), 0.4f));
        if (room == 0) return -INFINITY;
        total += free_distance(world, vtg_along(waist, way, room), vtg_vec(0, -2, 0), 0.1f) < 1.99f
                     ? room / 6 / WAYS
                     : 0;
    }
    vtg_vec3 size = vtg_sub(s->max, s->min);
    vtg_vec3 aside = vtg_sub(foot, vtg_lerp(s->min, s->max, 0.5f));
    bool has_floor_below =
        free_distance(world, raised(foot, -1.5f), vtg_vec(0, -size.y, 0), 0) < size.y * 0.999f;
    return total - 0.3f * has_floor_below - 0.3f * (foot.y - s->min.y) / (size.y + 10) -
           0.3f * hypotf(aside.x, aside.z) / (hypotf(size.x, size.z) + 1);
}

vtg_vec3 level_find_spawn(const level *l, vtg_world *world) {
    const soup *s = &l->triangles;
    if (!l->path) return vtg_vec(0, 0, 0);
    vtg_vec3 best = vtg_lerp(s->min, s->max, 0.5f);
    float best_score = -INFINITY;
    best.y = s->max.y + 0.5f;
    for (size_t i = 0; i < s->count; i += s->count / CANDIDATES / 4 + 1) {
        const vtg_vec3 *v = &s->corners[3 * i];
        if (fabsf(vtg_normalize(vtg_cross(vtg_sub(v[1], v[0]), vtg_sub(v[2], v[0]))).y) < 0.85f) continue;
        vtg_vec3 foot = vtg_lerp(vtg_lerp(v[0], v[1], 0.5f), v[2], 1.0f / 3);
        float each = score(world, s, foot);
        if (each > best_score) {
            best = foot;
            best_score = each;
        }
    }
    return best;
}
