/* What it costs to find a way round walls, and to learn that there is none. */
#include "bench.h"
#include "level/level.h"

enum { BLENDS = 100, FRAMES = 240, TRIES = 3 };

bool count_sweep(void *count, const vtg_sweep_query *query, vtg_hit *hit) {
    ++*(long *)count;
    return false;
}

static void begin_blend(vtg_world *world, vtg_vec3 from, vtg_vec3 to) {
    vtg_blend blend = vtg_default_blend();
    blend.duration = FRAMES / 60.0;
    for (int end = 0; end < 2; end++) {
        vtg_setting settings[] = {{"position", vtg_vec3_value(end ? to : from)}, {"collide", vtg_bool(true)}};
        vtg_view_activate(world, vtg_default_view(world), vtg_create(world, "FreeCamera", settings, 2),
                          end ? &blend : NULL);
        if (!end) vtg_world_step(world, 1.0 / 60);
    }
}

/* Each frame's time is the least of a few plays, since they are all the same. */
static double worst_frame(vtg_world *world, vtg_vec3 from, vtg_vec3 to) {
    double times[FRAMES];
    double worst = 0;
    for (int play = 0; play < TRIES; play++) {
        begin_blend(world, from, to);
        for (int frame = 0; frame < FRAMES; frame++) {
            double started = now_seconds();
            vtg_world_step(world, 1.0 / 60);
            times[frame] = fmin(now_seconds() - started, play ? times[frame] : 1);
        }
    }
    for (int frame = 0; frame < FRAMES; frame++) worst = fmax(worst, times[frame]);
    return worst;
}

void report_routes(const level *l, const stride *strides) {
    vtg_world *world = world_with(l, NULL);
    double worst = 0;
    for (int i = 0; i < BLENDS; i++) {
        const stride *from = &strides[(FRAME_COUNT - 600) / BLENDS * i];
        worst = fmax(worst, worst_frame(world, raised(from->feet, 1.7f), raised(from[600].feet, 1.7f)));
    }
    printf("  the worst planning frame in %d blends: %.3f ms\n", BLENDS, 1000 * worst);
    vtg_world_destroy(world);
}

void report_sealed_room(void) {
    vtg_options options = counting();
    vtg_world *world = vtg_world_create(&options);
    long sweeps = 0;
    int frames = 0;
    vtg_add_box(world, vtg_vec(-3, 0, -13), vtg_vec(3, 3, -7));
    begin_blend(world, vtg_vec(0, 1.5f, 0), vtg_vec(0, 1.5f, -10));
    vtg_set_sweep(world, count_sweep, &sweeps);
    size_t before = bytes_held;
    size_t most = before;
    for (; frames < 10000 && !flag_in(world, vtg_default_view(world), "forced_cut"); frames++) {
        vtg_world_step(world, 1.0 / 60);
        if (bytes_held > most) most = bytes_held;
    }
    printf("a sealed room of 6 x 3 x 6 m is given up after %ld sweeps in %d frames, and %zu bytes\n", sweeps,
           frames, most - before);
    vtg_world_destroy(world);
}
