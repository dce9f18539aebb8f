/* Camera-like work, and our side of it. */
#include "bench.h"
#include "level/body.h"
#include "level/level.h"

vtg_world *world_with(const level *l, const vtg_options *options) {
    vtg_world *world = vtg_world_create(options);
    if (!vtg_add_mesh(world, &l->triangles.corners->x, 3 * l->triangles.count, NULL, l->triangles.count)) {
        complain("%s", vtg_last_error(world));
        exit(1);
    }
    return world;
}

static bool is_blocked(vtg_world *world, vtg_vec3 from, vtg_vec3 way, float length) {
    bool blocked = false;
    vtg_sweep(world, from, vtg_along(from, way, length), SWEEP_RADIUS, NULL, &blocked, NULL);
    return blocked;
}

static vtg_vec3 behind(float yaw, float pitch) {
    return vtg_rotate(vtg_euler(yaw, pitch, 0), vtg_vec(0, 0, 1));
}

/* The player walks, and the view turns. Its pitch drifts until a third of frames touch something. */
void make_work(level *l, query *queries, stride *strides) {
    vtg_world *world = world_with(l, NULL);
    vtg_vec3 spawn = level_find_spawn(l, world);
    body walker = {spawn, .radius = 0.35f};
    uint64_t random = 1;
    float tilt = 0, turn = 0;
    for (size_t i = 0; i < FRAME_COUNT; i++) {
        vtg_vec3 before = walker.position;
        if (i % 90 == 0) turn = 0.04f * (random_share(&random) - 0.5f);
        walker.velocity = raised(vtg_scale(heading_vector(walker.yaw += turn), 5), walker.velocity.y);
        body_step(&walker, world, 1.0f / 60);
        if (vtg_distance(before, walker.position) < 0.04f) walker.yaw += 0.2f;
        if (walker.position.y < l->triangles.min.y - 2)
            walker = (body){spawn, .yaw = walker.yaw + 2, .radius = 0.35f};
        stride s = strides[i] = (stride){walker.position, remainderf(0.02f * (float)i, 2 * PI),
                                         tilt + 0.3f * sinf(0.03f * (float)i)};
        tilt = clampf(tilt + (is_blocked(world, raised(s.feet, 1.7f), behind(s.yaw, s.pitch), SWEEP_LENGTH)
                                  ? -0.002f
                                  : 0.001f),
                      -1.1f, 0.6f);
    }
    /* Sweeps come in no order, so that neither side gains from the last one's branches. */
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        stride s = strides[(size_t)(random_share(&random) * FRAME_COUNT) % FRAME_COUNT];
        vtg_vec3 head = raised(s.feet, 1.7f);
        queries[i] =
            (query){head, vtg_along(head, behind(2 * PI * random_share(&random), s.pitch), SWEEP_LENGTH)};
    }
    vtg_world_destroy(world);
}

double time_sweeps(vtg_world *world, const query *queries, float radius, float *distances) {
    double started = now_seconds();
    for (size_t i = 0; i < QUERY_COUNT; i++) {
        bool blocked;
        vtg_hit hit;
        vtg_sweep(world, queries[i].from, queries[i].to, radius, NULL, &blocked, &hit);
        distances[i] = blocked ? hit.distance : SWEEP_LENGTH;
    }
    return (now_seconds() - started) / QUERY_COUNT;
}

/* A frame is all that a host does: push the mouse, move the target, step, and read the eye. */
double time_frames(vtg_world *world, const stride *strides, double *each, vtg_vec3 *eyes) {
    vtg_id player = vtg_target(world, "player");
    vtg_id view = vtg_default_view(world);
    vtg_id cursor = object_in(world, view, "direction_cursor");
    stride last = {.yaw = number_in(world, cursor, "yaw"), .pitch = number_in(world, cursor, "pitch")};
    double started = now_seconds(), mark = started;
    for (size_t i = 0; i < FRAME_COUNT; last = strides[i++]) {
        float turn = last.yaw - strides[i].yaw;
        vtg_push_mouse(world, (turn > PI ? turn - 2 * PI : turn) * 400, (last.pitch - strides[i].pitch) * 400,
                       0, 0, 0);
        vtg_target_set(world, player, (vtg_transform){strides[i].feet, {0, 0, 0, 1}});
        vtg_world_step(world, 1.0 / 60);
        vtg_transform eye = vtg_view_transform(world, view);
        if (eyes) eyes[i] = eye.position;
        if (each) {
            each[i] = now_seconds() - mark;
            mark += each[i];
        }
    }
    return (now_seconds() - started) / FRAME_COUNT;
}
