/* What it costs to remember targets, and to film them. */
#include "bench.h"
#include "level/level.h"

enum { CLIPS = 12, TRIES = 3, MOST_FRAMES = 6000, CROWD = 100 };

typedef struct cost {
    double mean, worst; /* of a frame; the first includes `play` */
} cost;

/* Each frame's time is the least of a few plays, since they are all the same. */
static cost film(const level *l, const stride *strides, int frames) {
    static double times[MOST_FRAMES];
    vtg_world *world = world_with(l, NULL);
    vtg_value player = vtg_object(vtg_target(world, "player"));
    vtg_id history = vtg_create(
        world, "History",
        (vtg_setting[]){{"targets", vtg_list(&player, 1)}, {"seconds", vtg_number(frames / 60.0 + 1)}}, 2);
    vtg_id director = vtg_create(world, "ReplayDirector",
                                 (vtg_setting[]){{"history", vtg_object(history)}, {"subject", player}}, 2);
    for (int i = 0; i <= frames; i++) {
        vtg_target_set(world, player.id, (vtg_transform){strides[i].feet, vtg_euler(strides[i].yaw, 0, 0)});
        vtg_world_step(world, 1.0 / 60);
    }
    vtg_value clip[] = {property_of(world, history, "oldest"), property_of(world, history, "newest")};
    vtg_set_time_scale(world, 0);
    for (int play = 0; play < TRIES; play++) {
        for (int i = 0; i < frames; i++) {
            double started = now_seconds();
            if (!i && vtg_call(world, director, "play", clip, 2, NULL) != VTG_OK) exit(1);
            vtg_world_step(world, 1.0 / 60);
            times[i] = fmin(now_seconds() - started, play ? times[i] : 1);
        }
    }
    cost c = {0, 0};
    for (int i = 0; i < frames; i++) c = (cost){c.mean + times[i] / frames, fmax(c.worst, times[i])};
    vtg_world_destroy(world);
    return c;
}

void report_replays(const level *l, const stride *strides) {
    cost brief = {0, 0};
    for (int i = 0; i < CLIPS; i++) {
        cost each = film(l, strides + 500 * i, MOST_FRAMES / 10);
        brief = (cost){brief.mean + each.mean / CLIPS, fmax(brief.worst, each.worst)};
    }
    cost longer = film(l, strides, MOST_FRAMES);
    printf(
        "  a replay's frame: %.1f us, and at worst %.3f ms; of a clip ten times as long, over that: %.2f, and at worst %.3f ms\n",
        1e6 * brief.mean, 1000 * brief.worst, longer.mean / brief.mean, 1000 * longer.worst);
}

static double time_crowd(vtg_world *world, int is_kept) {
    vtg_value targets[CROWD];
    for (int i = 0; i < CROWD; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        targets[i] = vtg_object(vtg_target(world, name));
        vtg_target_set(world, targets[i].id, (vtg_transform){{0, 0, 0}, {0, 0, 0, 1}});
    }
    if (is_kept) vtg_create(world, "History", &(vtg_setting){"targets", vtg_list(targets, CROWD)}, 1);
    double started = now_seconds();
    for (int i = 0; i < MOST_FRAMES; i++) vtg_world_step(world, 1.0 / 60);
    return (now_seconds() - started) / MOST_FRAMES / CROWD;
}

void report_history(void) {
    printf("a History of %d targets: %.3f us for each in a frame\n", CROWD,
           1e6 * (least_time(time_crowd, 1) - least_time(time_crowd, 0)));
}
