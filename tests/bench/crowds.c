/* Work that a game does to many things at once. Ten times the number should cost about ten times. */
#include "base/support.h"
#include "bench.h"

#define DT (1.0 / 60)

static bool read_text(void *text, const char *path, vtg_blob *out) {
    *out = (vtg_blob){text, strlen(text)};
    return true;
}

vtg_script *load_text(vtg_world *world, const char *text) {
    vtg_script_options options = vtg_default_script_options();
    options.read = read_text;
    options.user = (void *)text;
    options.load_seconds = options.callback_seconds = 60; /* a crowd is timed, not stopped */
    vtg_script *script = vtg_script_load(world, "bench.lua", &options);
    if (!script) exit(!complain("%s", vtg_last_error(world)));
    return script;
}

static double time_timers(vtg_world *world, int count, const char *call) {
    char text[200];
    snprintf(text, sizeof text,
             "local vt = require 'vantage' for i = 1, %d do vt.%s, function() end) end return {}", count,
             call);
    load_text(world, text);
    double started = now_seconds();
    vtg_world_step(world, 0.5);
    return now_seconds() - started;
}

static double hitch(vtg_world *world, int count) { return time_timers(world, count / 10, "every(0.005"); }

static double due_together(vtg_world *world, int count) {
    return time_timers(world, 5 * count, "after(i % 97 / 1000");
}

static vtg_id *add_followers(vtg_world *world, int count, bool wants_targets) {
    vtg_id *ids = resize(NULL, (size_t)count * sizeof *ids);
    for (int i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "actor%d", i);
        vtg_id target = vtg_target(world, name);
        vtg_target_set(world, target, (vtg_transform){{0, 0, 0}, {0, 0, 0, 1}});
        vtg_id camera = vtg_create(world, "FlexiCam", &(vtg_setting){"target", vtg_object(target)}, 1);
        ids[i] = wants_targets ? target : camera;
    }
    vtg_world_step(world, DT);
    return ids;
}

static double teleports(vtg_world *world, int count) {
    vtg_id *targets = add_followers(world, count, true);
    double started = now_seconds();
    for (int i = 0; i < count; i++) vtg_target_teleport(world, targets[i], vtg_vec(50, 0, 0));
    vtg_world_step(world, DT);
    free(targets);
    return now_seconds() - started;
}

static double eases(vtg_world *world, int count) {
    vtg_id *cameras = add_followers(world, count, false);
    double started = now_seconds();
    for (int i = 0; i < count; i++)
        vtg_ease(world, cameras[i], &(vtg_setting){"fov", vtg_number(0.5)}, 1, 1, VTG_CLOCK_GAME);
    vtg_world_step(world, DT);
    free(cameras);
    return now_seconds() - started;
}

/* A frame in which the first of these boxes have moved, and a camera sweeps. */
static double move_boxes(vtg_world *world, int count, int moving) {
    enum { FRAMES = 50 };

    vtg_id *ids = resize(NULL, (size_t)count * sizeof *ids);
    scatter_boxes(world, count, ids);
    vtg_target_set(world, vtg_target(world, "player"), (vtg_transform){{0, 0, 0}, {0, 0, 0, 1}});
    vtg_world_step(world, DT);
    double started = now_seconds();
    for (int frame = 0; frame < FRAMES; frame++) {
        vtg_value pose = vtg_transform_value((vtg_transform){{0, 0.01f * (float)frame, 0}, {0, 0, 0, 1}});
        for (int i = 0; i < moving; i++)
            if (vtg_set(world, ids[i], "transform", pose) != VTG_OK)
                exit(!complain("%s", vtg_last_error(world)));
        vtg_world_step(world, DT);
    }
    free(ids);
    return (now_seconds() - started) / FRAMES;
}

static double all_boxes(vtg_world *world, int count) { return move_boxes(world, count, count); }

static double one_door(vtg_world *world, int count) { return move_boxes(world, count, 1); }

double least_time(double (*work)(vtg_world *, int), int count) {
    double least = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        vtg_world *world = vtg_world_create(NULL);
        least = fmin(least, work(world, count));
        vtg_world_destroy(world);
    }
    return least;
}

void report_crowds(void) {
    static const struct {
        const char *name;
        double (*work)(vtg_world *, int);
    } crowds[] = {{"a 0.5 s hitch with 1000 every(0.005) timers", hitch},
                  {"50000 timers that come due together", due_together},
                  {"10000 teleports", teleports},
                  {"10000 eases", eases},
                  {"a frame with 10000 moving boxes", all_boxes},
                  {"a frame with one moving door among 10000 boxes", one_door}};

    for (size_t i = 0; i < COUNT(crowds); i++) {
        double many = least_time(crowds[i].work, 10000);
        printf("%s: %.4g ms, and %.1f times the cost of a tenth as many\n", crowds[i].name, 1000 * many,
               many / least_time(crowds[i].work, 1000));
    }
}
