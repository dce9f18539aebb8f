#include "collision/way.h"

#define CORNER_ROOM 0.45f /* metres to spare, where there are that many */
#define PULL 0.6f

float way_length(const vtg_vec3 *points, int count) {
    float length = 0;
    for (int i = 1; i < count; i++) length += vtg_distance(points[i - 1], points[i]);
    return length;
}

void way_reverse(vtg_vec3 *points, int count) {
    for (int i = 0; i < count / 2; i++) {
        vtg_vec3 swapped = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = swapped;
    }
}

vtg_vec3 way_point(const vtg_vec3 *points, int count, float distance) {
    for (int i = 1; i < count; i++) {
        float leg = vtg_distance(points[i - 1], points[i]);
        if (distance < leg) return vtg_lerp(points[i - 1], points[i], distance / leg);
        distance -= leg;
    }
    return points[count - 1];
}

float way_turning(const vtg_vec3 *points, int count) {
    float turning = 0;
    for (int i = 2; i < count; i++) {
        vtg_vec3 in = vtg_sub(points[i - 1], points[i - 2]);
        vtg_vec3 out = vtg_sub(points[i], points[i - 1]);
        float weight = least(least(vtg_length(in), vtg_length(out)) / (WAY_SPACING / 4), 1);
        turning += weight * vtg_distance(vtg_normalize(in), vtg_normalize(out));
    }
    return turning;
}

static int parts_of(vtg_vec3 from, vtg_vec3 to, float spacing) {
    return 1 + (int)(vtg_distance(from, to) / spacing);
}

int way_divide(vtg_vec3 *points, int count, int room) {
    assert(count >= 1 && count <= room);
    float spacing = most(WAY_SPACING, 1.001f * way_length(points, count) / most((float)(room - count), 0.5f));
    int total = 1;
    for (int i = 1; i < count; i++) total += parts_of(points[i - 1], points[i], spacing);
    for (int i = count - 1, at = total - 1; i > 0; i--) {
        vtg_vec3 from = points[i - 1];
        vtg_vec3 to = points[i];
        int parts = parts_of(from, to, spacing);
        for (int part = 0; part < parts; part++)
            points[at--] = vtg_lerp(to, from, (float)part / (float)parts);
    }
    return total;
}

vtg_vec3 way_relax(const probe *p, const vtg_vec3 three[3], float push) {
    vtg_vec3 at = three[1];
    vtg_vec3 pull = vtg_scale(vtg_sub(vtg_lerp(three[0], three[2], 0.5f), at), PULL);
    vtg_hit hit;
    if (scene_sweep(p->frame, at, vtg_add(at, pull), p->radius + CORNER_ROOM, &p->filter, &hit)) {
        pull = vec3_across(vtg_sub(vtg_add(at, pull), hit.position), hit.normal);
        at = vtg_along(hit.position, hit.normal, hit.distance == 0 ? push : 0);
    }
    at = vtg_add(at, pull);
    return probe_passes(p, three[0], at, 0) && probe_passes(p, at, three[2], 0) ? at : three[1];
}
