/* Work on one thing in a large world. Ten times the world should cost about the same, or for work on all of
 * it, about ten times. */
#include "base/support.h"
#include "bench.h"

#define DT (1.0 / 60)

static void sweep_once(vtg_world *world) {
    vtg_sweep(world, vtg_vec(0, 1, 0), vtg_vec(3, 1, 0), SWEEP_RADIUS, NULL, &(bool){false}, &(vtg_hit){0});
}

/* Each change is followed by a frame and a sweep. */
static double stream_collider(vtg_world *world, int count) {
    enum { CHANGES = 2000 };

    vtg_id *ids = resize(NULL, (size_t)count * sizeof *ids);
    scatter_boxes(world, count, ids);
    vtg_world_step(world, DT);
    sweep_once(world);
    uint64_t random = 3;
    double started = now_seconds();
    for (int i = 0; i < CHANGES; i++) {
        vtg_vec3 at = {800 * random_share(&random) - 400, -1, (float)(i % 800 - 400)};
        if (i % 2)
            vtg_destroy(world, ids[i]);
        else
            vtg_add_box(world, at, vtg_add(at, vtg_vec(1, 5, 1)));
        vtg_world_step(world, DT);
        sweep_once(world);
    }
    free(ids);
    return (now_seconds() - started) / CHANGES;
}

static vtg_id add_dormant_cameras(vtg_world *world, int count) {
    vtg_id player = vtg_target(world, "player");
    vtg_target_set(world, player, (vtg_transform){{0, 0, 0}, {0, 0, 0, 1}});
    for (int i = 0; i < count; i++)
        vtg_create(world, "FlexiCam", &(vtg_setting){"target", vtg_object(player)}, 1);
    vtg_world_step(world, DT);
    return player;
}

/* A camera is made before each, so that what follows whom has always changed. */
static double teleport(vtg_world *world, int count) {
    enum { TELEPORTS = 100 };

    vtg_id player = add_dormant_cameras(world, count);
    double spent = 0;
    for (int i = 0; i < TELEPORTS; i++) {
        vtg_create(world, "FlexiCam", &(vtg_setting){"target", vtg_object(player)}, 1);
        double started = now_seconds();
        vtg_target_teleport(world, player, vtg_vec((float)i, 0, 0));
        vtg_world_step(world, DT);
        spent += now_seconds() - started;
    }
    return spent / TELEPORTS;
}

static double worst_frame_with_garbage(vtg_world *world, int count) {
    add_dormant_cameras(world, count);
    load_text(world, "local vt = require 'vantage' return { update = function() vt.FreeCamera {} end }");
    vtg_world_step(world, DT);
    double worst = 0;
    for (int frame = 0; frame < 1500; frame++) {
        double started = now_seconds();
        vtg_world_step(world, DT);
        worst = fmax(worst, now_seconds() - started);
    }
    return worst;
}

/* An oval that is wider than the picture but less tall, with a hero who moves and a shake. */
static double frame_in_polygon(vtg_world *world, int corners) {
    enum { FRAMES = 200 };

    vtg_value points[256];
    for (int i = 0; i < corners; i++) {
        float angle = 2 * PI * (float)i / (float)corners;
        points[i] = vtg_vec3_value(vtg_vec(900 * cosf(angle), 300 * sinf(angle), 0));
    }
    vtg_id hero = vtg_target(world, "hero");
    vtg_value follow =
        vtg_object(vtg_create(world, "FollowControls", &(vtg_setting){"target", vtg_object(hero)}, 1));
    vtg_value noise = vtg_object(vtg_create(world, "Noise", &(vtg_setting){"position", vtg_number(9)}, 1));
    vtg_setting settings[] = {{"bounds_polygon", vtg_list(points, (size_t)corners)},
                              {"controls", vtg_list(&follow, 1)},
                              {"modifiers", vtg_list(&noise, 1)}};
    vtg_view_activate(world, vtg_default_view(world),
                      vtg_create(world, "Camera2D", settings, COUNT(settings)), NULL);
    double started = now_seconds();
    for (int frame = 0; frame < FRAMES; frame++) {
        vtg_target_set(world, hero, (vtg_transform){{8 * (float)frame - 800, 50, 0}, {0, 0, 0, 1}});
        vtg_world_step(world, DT);
    }
    return (now_seconds() - started) / FRAMES;
}

/* Replaces every other collider, as a level that streams does. */
static void stream_half(vtg_world *world, vtg_id *ids, int count) {
    for (int i = 0; i < count; i += 2) {
        vtg_destroy(world, ids[i]);
        ids[i] = vtg_add_box(world, vtg_vec((float)i, 0, 0), vtg_vec((float)i + 1, 1, 1));
    }
}

static double restore_after_streaming(vtg_world *world, int count) {
    vtg_id *ids = resize(NULL, (size_t)count * sizeof *ids);
    scatter_boxes(world, count, ids);
    vtg_blob blob;
    vtg_world_save(world, &blob);
    void *save = memcpy(resize(NULL, blob.size), blob.data, blob.size);
    stream_half(world, ids, count);
    vtg_world_step(world, DT);
    double started = now_seconds();
    if (vtg_world_restore(world, save, blob.size) != VTG_OK) exit(!complain("%s", vtg_last_error(world)));
    double spent = now_seconds() - started;
    free(save);
    free(ids);
    return spent;
}

static bool write_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static size_t read_file(void *file, void *bytes, size_t size) { return fread(bytes, 1, size, file); }

/* The replay has only the colliders that were there at first, so most of what is moved is missing. */
static double replay_after_streaming(vtg_world *world, int count) {
    vtg_id *ids = resize(NULL, (size_t)count * sizeof *ids);
    FILE *file = tmpfile();
    scatter_boxes(world, count, ids);
    vtg_record_start(world, write_file, file, vtg_nil());
    stream_half(world, ids, count);
    for (int i = count; i-- > 0;) vtg_set(world, ids[i], "layer", vtg_integer(2));
    vtg_world_step(world, DT);
    vtg_record_stop(world);

    rewind(file);
    vtg_world *again = scatter_boxes(vtg_world_create(NULL), count, NULL);
    double started = now_seconds();
    vtg_replay *replay = vtg_replay_open(again, read_file, file);
    while (vtg_replay_step(replay) < VTG_REPLAY_END) continue;
    double spent = now_seconds() - started;
    vtg_replay_close(replay);
    vtg_world_destroy(again);
    fclose(file);
    free(ids);
    return spent;
}

void report_scale(void) {
    static const struct {
        const char *name;
        double (*work)(vtg_world *, int);
        int small, large;
    } rows[] = {
        {"adding or removing one collider, among", stream_collider, 10000, 100000},
        {"a teleport, beside dormant cameras", teleport, 1000, 10000},
        {"the worst frame with a temporary camera in each, among objects", worst_frame_with_garbage, 1000,
         10000},
        {"a frame in a polygon that is smaller than the picture, of corners", frame_in_polygon, 25, 250},
        {"a restore, after streaming among colliders", restore_after_streaming, 4000, 40000},
        {"a replay, after streaming among colliders", replay_after_streaming, 4000, 40000}};

    for (size_t i = 0; i < COUNT(rows); i++) {
        double small = least_time(rows[i].work, rows[i].small);
        double large = least_time(rows[i].work, rows[i].large);
        printf("%s %d and %d: %.4g and %.4g ms, a ratio of %.1f\n", rows[i].name, rows[i].small,
               rows[i].large, 1000 * small, 1000 * large, large / small);
    }
}
