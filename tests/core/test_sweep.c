#include "kit.h"
#include "level/level.h"

static vtg_vec3 scatter(uint64_t *random, float size) {
    float x = random_share(random);
    float y = random_share(random);
    float z = random_share(random);
    return vtg_scale(vtg_vec(x - 0.5f, y - 0.5f, z - 0.5f), size);
}

/* A quarter of its triangles are points, lines or slivers. */
static level random_mesh(uint64_t *random, size_t count, vtg_vec3 middle) {
    level l = {0};
    for (size_t i = 0; i < count; i++) {
        vtg_vec3 a = vtg_add(middle, scatter(random, 16));
        vtg_vec3 b = vtg_add(a, scatter(random, 5));
        vtg_vec3 c = vtg_add(a, scatter(random, 5));
        if (i % 12 == 1) b = c = a;
        if (i % 12 == 2) c = vtg_lerp(a, b, 0.5f);
        if (i % 12 == 3) c = vtg_add(b, scatter(random, 1e-3f));
        add_triangle(&l.triangles, a, b, c, 0);
    }
    return l;
}

/* Steps by the room that there is, which can never pass through anything. */
static float march(level *l, vtg_vec3 from, vtg_vec3 way, float length, float radius, float slack) {
    for (float at = 0; at < length;) {
        float room = level_clearance(l, vtg_along(from, way, at), 9) - radius;
        if (room < slack) return at;
        at += room;
    }
    return INFINITY;
}

Test(sweep, agrees_with_brute_force_near_the_origin_and_5_km_out) {
    uint64_t random = 1;
    int hits = 0;
    for (int round = 0; round < 16; round++) {
        vtg_vec3 middle = round % 2 ? vtg_vec(5000, 0, -5000) : vtg_vec(0, 0, 0);
        float error = round % 2 ? 2e-3f : 1e-4f;
        level l = random_mesh(&random, (size_t)(round < 4 ? 1 + round : 30 * round), middle);
        vtg_world *world = vtg_world_create(NULL);
        size_t parts = round % 4 < 2 ? 1 : (l.triangles.count + 9) / 10;
        for (size_t part = 0; part < parts; part++) {
            size_t first = part * l.triangles.count / parts;
            size_t count = (part + 1) * l.triangles.count / parts - first;
            cr_assert(vtg_add_mesh(world, &l.triangles.corners[3 * first].x, 3 * count, NULL, count));
        }
        for (int trial = 0; trial < 400; trial++) {
            vtg_vec3 from = vtg_add(middle, scatter(&random, 16));
            vtg_vec3 to = vtg_add(from, trial % 8 ? scatter(&random, 12) : vtg_vec(0, 6, 0));
            vtg_vec3 way = vtg_normalize(vtg_sub(to, from));
            float radius = 0.02f + random_share(&random) / 2;
            float length = vtg_distance(from, to);
            bool blocked;
            vtg_hit hit;
            if (level_clearance(&l, from, 9) < radius + error) continue;
            OK(vtg_sweep(world, from, to, radius, NULL, &blocked, &hit));
            cr_assert(isinf(march(&l, from, way, blocked ? hit.distance : length, radius - 2 * error, error)),
                      "it passed through, in round %d", round);
            if (!blocked) continue;
            CLOSE(level_clearance(&l, hit.position, 9), radius, error);
            CLOSE(level_clearance(&l, vtg_along(hit.position, hit.normal, -radius), 9), 0, 2 * error);
            hits++;
        }
        vtg_world_destroy(world);
        level_free(&l);
    }
    cr_assert_gt(hits, 1500);
}

Test(sweep, meets_a_face_an_edge_and_a_corner_where_geometry_says) {
    vtg_world *world = vtg_world_create(NULL);
    const vtg_vec3 starts[] = {{0.2f, 0.2f, 5}, {0.5f, -0.3f, 5}, {-0.3f, -0.2f, -5}};
    const float distances[] = {4.5f, 5 - 0.4f, 5 - sqrtf(0.25f - 0.13f)};
    bool blocked;
    vtg_hit hit;
    vtg_add_mesh(world, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 3, NULL, 1);
    for (size_t i = 0; i < 3; i++) {
        OK(vtg_sweep(world, starts[i], vtg_vec(starts[i].x, starts[i].y, 0), 0.5f, NULL, &blocked, &hit));
        cr_assert(blocked);
        CLOSE(hit.distance, distances[i], 1e-5);
    }
    vtg_world_destroy(world);
}

Test(sweep, a_sphere_in_contact_may_leave_or_slide_but_not_go_further_in) {
    vtg_world *world = vtg_world_create(NULL);
    const vtg_vec3 start = {0, 0.1f, 0};
    const vtg_vec3 ends[] = {{0, 3, 0}, {4, 0.1f, 1}, {1, 0, 0}};
    bool blocked;
    vtg_hit hit;
    vtg_add_box(world, vtg_vec(-9, -1, -9), vtg_vec(9, 0, 9));
    for (size_t i = 0; i < 3; i++) {
        OK(vtg_sweep(world, start, ends[i], 0.2f, NULL, &blocked, &hit));
        cr_assert_eq(blocked, i == 2);
    }
    cr_assert(hit.distance == 0 && hit.normal.y > 0.999f);
    vtg_world_destroy(world);
}

Test(sweep, an_instance_shares_a_mesh_and_turns) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id bar = vtg_add_box(world, vtg_vec(0, -1, -1), vtg_vec(6, 1, 1));
    vtg_id copy = vtg_add_instance(world, bar);
    bool blocked;
    vtg_hit hit;
    OK(vtg_destroy(world, bar));
    OK(vtg_set(world, copy, "transform",
               vtg_transform_value((vtg_transform){{20, 0, 0}, vtg_euler(PI / 2, 0, 0)})));
    OK(vtg_sweep(world, vtg_vec(20, 0, -10), vtg_vec(20, 0, 0), 0.5f, NULL, &blocked, &hit));
    CLOSE(hit.distance, 3.5, 1e-4);
    CLOSE(hit.normal.z, -1, 1e-5);
    vtg_world_destroy(world);
}
