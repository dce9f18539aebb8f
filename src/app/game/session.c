#include "game/session.h"

#include "built_in_scripts.h"
#include "game/relay.h"

#include <errno.h>
#include <sys/stat.h>

#define BUILT_IN_NAME "default.lua"

const char *script_name(const char *path) { return path ? path : BUILT_IN_NAME " (built in)"; }

static void write_log(void *user, vtg_log_level level, const char *message) {
    session *s = user;
    s->faults += level == VTG_LOG_FAULT;
    if (level == VTG_LOG_FAULT)
        snprintf(s->error, sizeof s->error, "%.*s", (int)strcspn(message, "\n"), message);
    if (s->prints)
        fprintf(level == VTG_LOG_PRINT ? s->prints : stderr,
                level == VTG_LOG_WARNING ? "warning: %s\n" : "%s\n", message);
    if (s->listen) s->listen(level == VTG_LOG_FAULT ? s->error : message, level != VTG_LOG_PRINT);
}

static bool read_built_in(void *user, const char *path, vtg_blob *text) {
    *text = (vtg_blob){default_lua, sizeof default_lua};
    return !strcmp(path, BUILT_IN_NAME);
}

static size_t read_tape(void *file, void *bytes, size_t size) { return fread(bytes, 1, size, file); }

/* Each frame is flushed, so that a crash loses none. */
static bool write_tape(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size && fflush(file) == 0;
}

static bool make_world(session *s, uint64_t seed, FILE *prints) {
    vtg_options options = vtg_default_options();
    options.seed = seed;
    options.log = write_log;
    options.user = s;
    *s = (session){.prints = prints};
    s->world = vtg_world_create(&options);
    s->view = vtg_default_view(s->world);
    return s->world != NULL;
}

static bool add_level(session *s, level *l) {
    s->level = l;
    if (!l ||
        vtg_add_mesh(s->world, &l->triangles.corners->x, 3 * l->triangles.count, NULL, l->triangles.count))
        return true;
    return complain("%s: %s", l->path ? l->path : "the playground", vtg_last_error(s->world));
}

static bool add_script(session *s, const char *path, const overrides *given) {
    vtg_script_options options = vtg_default_script_options();
    if (!path) options.read = read_built_in;
    s->script_path = path;
    s->script = vtg_script_load(s->world, path ? path : BUILT_IN_NAME, &options);
    s->overrides = given;
    if (!s->script) return !s->faults && complain("%s", vtg_last_error(s->world));
    return overrides_apply(given, s->world);
}

bool session_play(session *s, const options *o, level *l, FILE *prints) {
    if (!make_world(s, o->seed, prints) || !add_level(s, l) || !add_script(s, o->script, &o->overrides)) {
        session_close(s);
        return false;
    }
    if (l)
        game_start(&s->game, s->world, o->has_spawn ? o->spawn : level_find_spawn(l, s->world),
                   fminf(l->triangles.min.y, o->has_spawn ? o->spawn.y : INFINITY) - 15);
    if (l) {
        vtg_param_set(s->world, "level_min", vtg_vec3_value(l->triangles.min));
        vtg_param_set(s->world, "level_max", vtg_vec3_value(l->triangles.max));
    }
    return true;
}

static bool open_tape(session *s, const char *path) {
    s->tape_path = path;
    s->tape = fopen(path, "rb");
    if (!s->tape) return complain("%s: %s", path, strerror(errno));
    s->replay = vtg_replay_open(s->world, read_tape, s->tape);
    return s->replay ||
           complain("%s: %s", path, ferror(s->tape) ? strerror(errno) : vtg_last_error(s->world));
}

/* A game of its own, which gets the input that the recording's did. */
static bool play_by_stick(session *s, const options *o, const char *script, level *l, FILE *prints) {
    session *source = resize(NULL, sizeof *source);
    bool good = session_peek(source, o->recording);
    if (good) {
        vtg_value spawn = map_entry(vtg_replay_notes(source->replay), "spawn");
        options game = {.script = script,
                        .seed = vtg_world_seed(source->world),
                        .spawn = spawn.vec3,
                        .overrides = o->overrides,
                        .has_spawn = spawn.type == VTG_VEC3};
        good = session_play(s, &game, l, prints);
    }
    if (!good) {
        session_close(source);
        free(source);
        *s = (session){0};
        return false;
    }
    s->overrides = &o->overrides;
    s->source = source;
    relay_input(source->world, s->world);
    return true;
}

bool session_replay(session *s, const options *o, const char *script, level *l, FILE *prints) {
    if (o->stick) return play_by_stick(s, o, script, l, prints);
    if (make_world(s, 0, prints) && open_tape(s, o->recording) && add_level(s, l) &&
        add_script(s, script, &o->overrides))
        return true;
    session_close(s);
    return false;
}

bool session_peek(session *s, const char *recording) {
    return make_world(s, 0, NULL) && open_tape(s, recording);
}

int64_t script_digest(const char *path) {
    FILE *file = path ? fopen(path, "rb") : fmemopen((void *)default_lua, sizeof default_lua, "r");
    uint64_t digest = 0xcbf29ce484222325u;
    for (int byte; file && (byte = getc(file)) != EOF;) digest = (digest ^ (uint64_t)byte) * 0x100000001b3u;
    if (file) fclose(file);
    return (int64_t)(digest >> 1);
}

bool session_record(session *s, FILE *file, const char *path) {
    s->tape_path = path;
    char *script = s->script_path ? realpath(s->script_path, NULL) : NULL;
    char *place = s->level->path ? realpath(s->level->path, NULL) : NULL;
    char *itself = realpath(path, NULL);
    vtg_value notes[] = {vtg_string("script"),  vtg_string(script),
                         vtg_string("digest"),  vtg_integer(script_digest(s->script_path)),
                         vtg_string("level"),   vtg_string(place),
                         vtg_string("scale"),   vtg_number(s->level->scale),
                         vtg_string("upright"), vtg_bool(true),
                         vtg_string("path"),    vtg_string(itself),
                         vtg_string("spawn"),   vtg_vec3_value(s->game.spawn)};
    bool started = vtg_record_start(s->world, write_tape, file, vtg_map(notes, COUNT(notes) / 2)) == VTG_OK;
    free(script);
    free(place);
    free(itself);
    return started || complain("%s: %s", path, vtg_last_error(s->world));
}

bool session_stop_recording(session *s) {
    return vtg_record_stop(s->world) == VTG_OK || complain("%s: %s", s->tape_path, vtg_last_error(s->world));
}

void session_close(session *s) {
    if (s->source) session_close(s->source);
    free(s->source);
    s->source = NULL;
    vtg_replay_close(s->replay);
    vtg_world_destroy(s->world);
    if (s->tape) fclose(s->tape);
    s->world = NULL;
    s->replay = NULL;
    s->tape = NULL;
    s->script = NULL;
}

void session_step(session *s, double dt) {
    if (s->level) game_step(&s->game, dt * vtg_time_scale(s->world));
    double started = now_seconds();
    vtg_world_step(s->world, dt);
    s->step_seconds += now_seconds() - started;
    s->dt = dt;
    s->frames++;
}

static bool step_by_stick(session *s) {
    bool has_frame = session_replay_step(s->source);
    s->status = s->source->status;
    if (!has_frame) {
        vtg_fail(s->world, VTG_ERROR_FORMAT, vtg_last_error(s->source->world));
        return false;
    }
    relay_views(s->source->world, s->world);
    session_step(s, s->source->dt);
    return true;
}

double session_progress(const session *s) {
    struct stat about;
    if (s->source) s = s->source;
    return fstat(fileno(s->tape), &about) == 0 ? (double)ftell(s->tape) / (double)about.st_size : 0;
}

bool session_replay_step(session *s) {
    if (s->source) return step_by_stick(s);

    /* A recording that was itself made with --set begins by setting those values. */
    if (s->frames == 1 && s->overrides) overrides_apply(s->overrides, s->world);
    double started = now_seconds(), before = session_time(s);
    s->status = vtg_replay_step(s->replay);
    if (s->status > VTG_REPLAY_DIFFERENT) return false;
    s->step_seconds += now_seconds() - started;
    s->dt = session_time(s) - before;
    s->frames++;
    if (s->status == VTG_REPLAY_DIFFERENT && !s->first_difference) s->first_difference = s->frames;
    return true;
}
