/* How time and memory grow with views, cameras, colliders, triangles and reloads. */
#include "../generated_level.h"
#include "bench.h"

static query queries[QUERY_COUNT];
static stride strides[FRAME_COUNT];
static float distances[QUERY_COUNT];
size_t bytes_held;

static void *count_bytes(void *user, void *block, size_t old_size, size_t new_size) {
    bytes_held += new_size - old_size;
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

vtg_options counting(void) {
    vtg_options options = vtg_default_options();
    options.allocate = count_bytes;
    return options;
}

static double time_steps(vtg_world *world, int steps) {
    double started = now_seconds();
    for (int i = 0; i < steps; i++) vtg_world_step(world, 1.0 / 60);
    return (now_seconds() - started) / steps;
}

/* Every camera has the same shot, so only their number differs. */
static vtg_world *crowd(const level *l, int cameras, bool shown) {
    vtg_world *world = world_with(l, NULL);
    vtg_id player = vtg_target(world, "player");
    vtg_target_set(world, player, (vtg_transform){strides[0].feet, {0, 0, 0, 1}});
    for (int i = 1; i < cameras; i++) {
        vtg_id camera = vtg_create(world, "CursorCamera", &(vtg_setting){"target", vtg_object(player)}, 1);
        if (shown) vtg_create(world, "View", &(vtg_setting){"camera", vtg_object(camera)}, 1);
    }
    return world;
}

static void grow_views(const level *l) {
    static const int counts[] = {1, 100, 1000, 10000, 10001};
    vtg_world *worlds[5];
    double best[5] = {1, 1, 1, 1, 1};
    for (int i = 0; i < 5; i++) worlds[i] = crowd(l, counts[i], i < 4);
    for (int round = 0; round < 5 * ROUNDS; round++) {
        int i = round % 5, views = i < 4 ? counts[i] : 1;
        best[i] = fmin(best[i], time_steps(worlds[i], 50000 / views) / views);
    }
    printf(
        "per view, over one view's %.3f us: 100 views %.2f, 1000 views %.2f, 10000 views %.2f; a frame with 10000 dormant cameras %.2f\n",
        1e6 * best[0], best[1] / best[0], best[2] / best[0], best[3] / best[0], best[4] / best[0]);
    for (int i = 0; i < 5; i++) vtg_world_destroy(worlds[i]);
}

static double sweep_ratio(vtg_world *more, vtg_world *fewer) {
    double best[] = {1, 1};
    for (int round = 0; round < 2 * ROUNDS; round++)
        best[round % 2] =
            fmin(best[round % 2], time_sweeps(round % 2 ? fewer : more, queries, SWEEP_RADIUS, distances));
    vtg_world_destroy(more);
    vtg_world_destroy(fewer);
    return best[0] / best[1];
}

/* The same density of boxes, over more ground. */
vtg_world *scatter_boxes(vtg_world *world, int count, vtg_id *ids) {
    uint64_t random = 2;
    for (int i = 0; i < count; i++) {
        float side = 8 * sqrtf((float)count);
        float x = side * (random_share(&random) - 0.5f);
        float z = side * (random_share(&random) - 0.5f);
        vtg_id box = vtg_add_box(world, vtg_vec(x, -1, z), vtg_vec(x + 1, 4, z + 1));
        if (ids) ids[i] = box;
    }
    return world;
}

static void time_reloads(vtg_world *world, const char *where) {
    static char text[64000];
    size_t used =
        (size_t)sprintf(text, "local vt = require 'vantage'\nlocal M, player = {}, vt.target 'player'\n");
    for (int i = 0; i < 50; i++)
        used += (size_t)sprintf(
            text + used,
            "M.c%d = vt.FlexiCam {\n  name = 'c%d', target = player,\n  offset = { 0, 2, %d },\n}\nfunction M.f%d(dt)\n  local gap = player.position - M.c%d.position\n"
            "  if gap:length() > 3 then\n    M.c%d.fov = vt.damp(M.c%d.fov, 1, 0.2, dt)\n  end\nend\n",
            i, i, i, i, i, i, i);
    sprintf(text + used, "return {}\n");
    vtg_script *script = load_text(world, text);
    vtg_script_reload(script);
    size_t before = bytes_held;
    double started = now_seconds();
    for (int i = 0; i < 10000; i++)
        if (vtg_script_reload(script) != VTG_OK) exit(1);
    printf(
        "a 500-line script with 50 cameras reloads in %.2f ms %s; memory grew by %td bytes in 10000 reloads\n",
        (now_seconds() - started) / 10, where, (ptrdiff_t)(bytes_held - before));
}

void report_growth(void) {
    vtg_options options = counting();
    level small = generated_level(1, 10000, 0);
    level large = generated_level(1, 100000, 0);
    level huge = generated_level(1, 1003000, 0);
    make_work(&small, queries, strides);
    grow_views(&small);
    printf("a sweep among 1000 colliders, over 100: %.2f\n",
           sweep_ratio(scatter_boxes(vtg_world_create(NULL), 1000, NULL),
                       scatter_boxes(vtg_world_create(NULL), 100, NULL)));
    printf("a sweep in 100000 triangles, over 10000: %.2f\n",
           sweep_ratio(world_with(&large, NULL), world_with(&small, NULL)));
    printf("a sweep in 1000000 triangles, over 100000: %.2f\n",
           sweep_ratio(world_with(&huge, NULL), world_with(&large, NULL)));

    vtg_world *world = vtg_world_create(&options);
    vtg_world_step(world, 0);
    printf("an empty world takes %zu bytes\n", bytes_held);
    time_reloads(world, "in it");
    vtg_world_destroy(world);
    double started = now_seconds();
    world = world_with(&huge, &options);
    printf("%zu triangles build in %.2f s, and take %.1f bytes each\n", huge.triangles.count,
           now_seconds() - started, (double)bytes_held / (double)huge.triangles.count);
    time_reloads(world, "beside them");
    vtg_world_destroy(world);
    level_free(&small);
    level_free(&large);
    level_free(&huge);
}
