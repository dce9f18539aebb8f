/* Usage: bench FOLDER [LEVEL...], from the project's root. FOLDER has camera_controls.mjs and its packages.
 */
#include "bench.h"
#include "../generated_level.h"

#include <sys/wait.h>
#include <unistd.h>

enum {
    SWEEP,
    BULLET,
    EMBREE,
    FRAME,
    SCRIPTED,
    CONTROLS,
    WASM,
    FORESIGHT,
    FOLLOW,
    FORESIGHT_SWEEPS,
    FOLLOW_SWEEPS,
    ONE,
    SIDES
};

static query queries[QUERY_COUNT];
static stride strides[FRAME_COUNT];
static float distances[4][QUERY_COUNT];
static vtg_vec3 eyes[4][FRAME_COUNT];
static const char *folder;

static void transfer(const char *name, const char *mode, void *bytes, size_t size) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, mode);
    if (!file || (*mode == 'w' ? fwrite(bytes, 1, size, file) : fread(bytes, 1, size, file)) != size) {
        complain("%s: cannot use it", path);
        exit(1);
    }
    fclose(file);
}

typedef struct node {
    FILE *orders, *answers;
} node;

static node start_node(void) {
    int down[2], up[2];
    char script[4096];
    snprintf(script, sizeof script, "%s/camera_controls.mjs", folder);
    if (pipe(down) || pipe(up)) exit(1);
    if (fork() == 0) {
        dup2(down[0], 0);
        dup2(up[1], 1);
        close(down[1]);
        close(up[0]);
        execlp("node", "node", script, folder, NULL);
        _exit(1);
    }
    close(down[0]);
    close(up[1]);
    return (node){fdopen(down[1], "w"), fdopen(up[0], "r")};
}

static void time_node(node n, double *theirs, double *ours) {
    char line[64];
    fputs("go\n", n.orders);
    fflush(n.orders);
    if (!fgets(line, sizeof line, n.answers)) {
        complain("camera-controls did not run");
        exit(1);
    }
    char *rest;
    *theirs = strtod(line, &rest);
    *ours = strtod(rest, NULL);
}

static double time_peer(peers *p, void (*run)(peers *, const query *, float *), float *out) {
    double started = now_seconds();
    run(p, queries, out);
    return (now_seconds() - started) / QUERY_COUNT;
}

static double share_within(const float *a, const float *b, float tolerance) {
    size_t count = 0;
    for (size_t i = 0; i < QUERY_COUNT; i++) count += fabsf(a[i] - b[i]) <= tolerance;
    return 100.0 * (double)count / QUERY_COUNT;
}

/* camera-controls casts four rays from the near plane's corners, where we sweep a sphere. So it should be on
 * our boom's line, and no nearer to the head than we are. */
static bool check_agreement(vtg_world *world) {
    double touching = 0, same_in_lua = 0, same_in_wasm = 0, consistent = 0;
    transfer("eyes.bin", "rb", eyes[2], sizeof eyes[2]);
    transfer("wasm_eyes.bin", "rb", eyes[3], sizeof eyes[3]);
    time_sweeps(world, queries, 0, distances[3]);
    for (size_t i = 0; i < FRAME_COUNT; i++) {
        vtg_vec3 head = raised(strides[i].feet, 1.7f);
        vtg_vec3 theirs = vtg_sub(eyes[2][i], head);
        float ours = vtg_distance(eyes[0][i], head);
        touching += ours < SWEEP_LENGTH - 0.01f;
        same_in_lua += vtg_distance(eyes[0][i], eyes[1][i]) < 0.01f;
        same_in_wasm += vtg_distance(eyes[0][i], eyes[3][i]) < 0.01f;
        consistent += vtg_length(theirs) > ours - 0.02f &&
                      vtg_distance(vtg_along(head, vtg_normalize(theirs), ours), eyes[0][i]) < 0.05f;
    }
    double shares[] = {share_within(distances[0], distances[1], 0.02f),
                       share_within(distances[3], distances[2], 0.01f), 100 * consistent / FRAME_COUNT,
                       100 * same_in_lua / FRAME_COUNT, 100 * same_in_wasm / FRAME_COUNT};
    printf(
        "  %.0f%% of frames touch; agreement: Bullet %.2f%%, Embree %.2f%%, camera-controls %.2f%%, Lua class %.2f%%, WebAssembly %.2f%%\n",
        100 * touching / FRAME_COUNT, shares[0], shares[1], shares[2], shares[3], shares[4]);
    bool agree = true;
    for (size_t i = 0; i < COUNT(shares); i++) agree &= shares[i] > 97;
    return agree;
}

static vtg_world *world_following(const level *l, const char *class_name) {
    vtg_world *world = world_with(l, NULL);
    vtg_setting settings[] = {{"target", vtg_object(vtg_target(world, "player"))},
                              {"distance", vtg_number(SWEEP_LENGTH)},
                              {"foresight", vtg_number(0.45)},
                              {"slide", vtg_number(0.6)}};
    bool is_follow = !strcmp(class_name, "FollowCamera");
    vtg_view_activate(world, vtg_default_view(world),
                      vtg_create(world, class_name, settings, COUNT(settings)), NULL);
    /* A FollowCamera is played hands off. */
    if (is_follow)
        vtg_set(world, object_in(world, vtg_default_view(world), "direction_cursor"), "sensitivity",
                vtg_number(0));
    return world;
}

static double sweeps_per_frame(vtg_world *world) {
    long count = 0;
    vtg_set_sweep(world, count_sweep, &count);
    time_frames(world, strides, NULL, NULL);
    vtg_world_destroy(world);
    return (double)count / FRAME_COUNT;
}

static bool race(level *l, double best[SIDES]) {
    make_work(l, queries, strides);
    transfer("triangles.bin", "wb", l->triangles.corners, 3 * l->triangles.count * sizeof(vtg_vec3));
    transfer("strides.bin", "wb", strides, sizeof strides);
    vtg_world *world = world_with(l, NULL);
    vtg_world *scripted = world_with(l, NULL);
    vtg_setting settings[] = {{"distance", vtg_number(SWEEP_LENGTH)}, {"recover_half_life", vtg_number(0)}};
    vtg_set_many(world, object_in(world, vtg_default_view(world), "camera"), settings, COUNT(settings));
    if (!vtg_script_load(scripted, "tests/bench/scripted.lua", NULL)) {
        complain("%s", vtg_last_error(scripted));
        exit(1);
    }
    vtg_world *seeing = world_following(l, "CursorCamera");
    vtg_world *following = world_following(l, "FollowCamera");
    peers *p = peers_open(l->triangles.corners, l->triangles.count);
    node n = start_node();
    for (int round = 0; round < ROUNDS; round++) {
        double times[SIDES] = {0};
        times[SWEEP] = time_sweeps(world, queries, SWEEP_RADIUS, distances[0]);
        times[BULLET] = time_peer(p, bullet_sweeps, distances[1]);
        times[EMBREE] = time_peer(p, embree_rays, distances[2]);
        times[FRAME] = time_frames(world, strides, NULL, eyes[0]);
        times[SCRIPTED] = time_frames(scripted, strides, NULL, eyes[1]);
        times[FORESIGHT] = time_frames(seeing, strides, NULL, NULL);
        times[FOLLOW] = time_frames(following, strides, NULL, NULL);
        time_node(n, &times[CONTROLS], &times[WASM]);
        for (int i = 0; i < SIDES; i++) best[i] = round ? fmin(best[i], 1e6 * times[i]) : 1e6 * times[i];
    }
    fclose(n.orders);
    fclose(n.answers);
    wait(NULL);
    printf(
        "%s, %zu triangles (us)\n  sweep %.3f, Bullet %.2f, Embree ray %.3f; frame %.3f, in Lua %.3f, in WebAssembly %.3f, camera-controls %.2f\n",
        l->path, l->triangles.count, best[SWEEP], best[BULLET], best[EMBREE], best[FRAME], best[SCRIPTED],
        best[WASM], best[CONTROLS]);
    best[FORESIGHT_SWEEPS] = sweeps_per_frame(seeing);
    best[FOLLOW_SWEEPS] = sweeps_per_frame(following);
    best[ONE] = 1;
    printf("  with foresight and slide %.2f, in %.1f sweeps; FollowCamera %.2f, in %.1f\n", best[FORESIGHT],
           best[FORESIGHT_SWEEPS], best[FOLLOW], best[FOLLOW_SWEEPS]);
    report_routes(l, strides);
    report_replays(l, strides);
    bool agree = check_agreement(world);
    peers_close(p);
    vtg_world_destroy(world);
    vtg_world_destroy(scripted);
    return agree || complain("the answers do not agree");
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report_tail(const level *l, const char *script) {
    static double each[FRAME_COUNT];
    vtg_world *world = world_with(l, NULL);
    if (!vtg_script_load(world, script, NULL)) exit(1);
    time_frames(world, strides, each, NULL);
    qsort(each, FRAME_COUNT, sizeof *each, by_size);
    printf("  %s: median %.2f, p99 %.2f, worst %.0f\n", script, 1e6 * each[FRAME_COUNT / 2],
           1e6 * each[FRAME_COUNT * 99 / 100], 1e6 * each[FRAME_COUNT - 1]);
    vtg_world_destroy(world);
}

int main(int count, char **arguments) {
    static const struct {
        const char *name;
        int over, under;
    } ratios[] = {{"bullet_over_sweep", BULLET, SWEEP},
                  {"sweep_over_embree_ray", SWEEP, EMBREE},
                  {"camera_controls_over_frame", CONTROLS, FRAME},
                  {"camera_controls_over_wasm_frame", CONTROLS, WASM},
                  {"camera_controls_over_scripted_frame", CONTROLS, SCRIPTED},
                  {"camera_controls_over_foresight_frame", CONTROLS, FORESIGHT},
                  {"sweeps_per_foresight_frame", FORESIGHT_SWEEPS, ONE},
                  {"camera_controls_over_follow_frame", CONTROLS, FOLLOW},
                  {"sweeps_per_follow_frame", FOLLOW_SWEEPS, ONE}};

    double logs[SIDES] = {0}, best[SIDES];
    bool agree = true;
    if (count < 2) {
        complain("usage: bench FOLDER [LEVEL...]");
        return 2;
    }
    folder = arguments[1];
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 0; i < count; i++) {
        level l;
        if (i < 2) l = generated_level(1 + (uint64_t)i, i ? 100000 : 10000, 0);
        if (i >= 2 && !level_load(&l, arguments[i], 0, true)) return 1;
        agree &= race(&l, best);
        report_tail(&l, "scripts/default.lua");
        report_tail(&l, "tests/bench/scripted.lua");
        for (int side = 0; side < SIDES; side++) logs[side] += log(best[side]) / count;
        level_free(&l);
    }
    report_growth();
    report_crowds();
    report_scale();
    report_layers();
    report_history();
    report_sealed_room();
    for (size_t i = 0; i < COUNT(ratios); i++)
        printf("ratio %s %.2f\n", ratios[i].name, exp(logs[ratios[i].over] - logs[ratios[i].under]));
    return !agree;
}
