/* vantage import: a glTF's cameras, as a Lua module. */
#include "base/output_file.h"
#include "commands/commands.h"
#include "import/baking.h"

#include <libgen.h>
#include <sys/stat.h>
#include <time.h>

static bool would_replace_input(const options *o, const gltf *g) {
    bool replaces = same_file(o->output, o->model);
    for (size_t i = 0; i < g->file_count; i++) replaces |= same_file(o->output, g->files[i]);
    return replaces && !complain("%s: this command reads it, and writing it would destroy it", o->output);
}

/* The module is whole in memory before its file is touched. */
static bool import_once(const options *o, gltf *g) {
    char *copies[] = {strdup(o->model), strdup(o->model)};
    char *text = NULL;
    size_t size = 0;
    size_t length = 0;
    FILE *memory = open_memstream(&text, &length);
    const uint8_t *bytes = gltf_load(g, o->model, &size);
    bool good = bytes && gltf_read(g, bytes, size, dirname(copies[0])) &&
                write_module(g, basename(copies[1]), memory);
    fclose(memory);
    if (!good) complain("%s%s%s", bytes ? o->model : "", bytes ? ": " : "", g->error);
    if (good && *g->dropped)
        complain(
            "%s: an earlier animation moves the same camera, so these are left out: %s. Choose one with --animation",
            o->model, g->dropped);

    output_file out = {0};
    good = good && !would_replace_input(o, g) && output_file_open(&out, o->output);
    if (good) fwrite(text, 1, length, out.file);
    good = output_file_close(&out, good ? OUTPUT_KEPT : OUTPUT_DROPPED) && good;
    if (good) printf("Wrote %s\n", o->output);
    fflush(stdout);
    free(text);
    free(copies[0]);
    free(copies[1]);
    return good;
}

static uint64_t stamp_of(const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) return 0;
    return ((uint64_t)about.st_ctim.tv_sec * 1000000007u + (uint64_t)about.st_ctim.tv_nsec) * 31 +
           (uint64_t)about.st_size + about.st_ino;
}

static uint64_t stamp_of_buffers(const gltf *g) {
    uint64_t stamp = 0;
    for (size_t i = 0; i < g->file_count; i++) stamp = stamp * 31 + stamp_of(g->files[i]);
    return stamp;
}

/* Until something has changed, and has then been left alone for a moment, as at the end of an export. */
static void wait_for_export(const options *o, const gltf *g, uint64_t model_stamp) {
    uint64_t imported = model_stamp + stamp_of_buffers(g);
    for (uint64_t last = imported;;) {
        nanosleep(&(struct timespec){0, 100000000}, NULL);
        uint64_t now = stamp_of(o->model) + stamp_of_buffers(g);
        if (now != imported && now == last) return;
        last = now;
    }
}

bool command_import(const options *o) {
    for (;;) {
        gltf g = {.animation = o->animation};
        uint64_t stamp = stamp_of(o->model);
        bool good = import_once(o, &g);
        if (o->watch) wait_for_export(o, &g, stamp);
        gltf_free(&g);
        if (!o->watch) return good;
    }
}
