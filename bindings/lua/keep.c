/* Puts a rewritten constructor in its file. A reload cannot be taken back, so the new file is written beside
 * the old one first, and takes its place last. */
#include "source.h"

#include <errno.h>
#include <math.h>

enum { COMPARED_PARTS = 4 };

/* Enough of a value to tell whether it has changed. */
typedef struct fingerprint {
    double parts[COMPARED_PARTS];
} fingerprint;

static fingerprint fingerprint_of(vtg_world *world, vtg_id object, const char *property) {
    vtg_value v = vtg_nil();
    vtg_get(world, object, property, &v);
    if (v.type == VTG_BOOL) return (fingerprint){{v.boolean}};
    if (v.type == VTG_VEC3) return (fingerprint){{v.vec3.x, v.vec3.y, v.vec3.z}};
    if (v.type == VTG_STRING)
        return (fingerprint){{(double)(text_digest((vtg_blob){v.string, v.size}) % 9973)}};
    fingerprint found = {{vtg_value_number(&v)}};
    for (size_t i = 0; v.type == VTG_LIST && i < v.size && i < COMPARED_PARTS; i++)
        found.parts[i] = vtg_value_number(&v.items[i]);
    return found;
}

/* A place is rounded on its way through a shifted origin. */
static bool are_alike(fingerprint a, fingerprint b) {
    for (int i = 0; i < COMPARED_PARTS; i++)
        if (fabs(a.parts[i] - b.parts[i]) > 1e-3 + 1e-6 * fabs(a.parts[i])) return false;
    return true;
}

static vtg_result set_values(vtg_script *script, const rewriting *r) {
    return vtg_set_many(script->runner.world, r->object, r->settings, r->count);
}

static vtg_result before_load(vtg_script *script, const void *data) { return set_values(script, data); }

/* If the load has left the values as they were set, setting them again changes nothing. */
static vtg_result after_load(vtg_script *script, const void *data) {
    const rewriting *r = data;
    vtg_world *world = script->runner.world;
    fingerprint loaded[MAX_KEPT_SETTINGS];
    for (size_t i = 0; i < r->count; i++) loaded[i] = fingerprint_of(world, r->object, r->settings[i].name);
    vtg_result result = set_values(script, r);
    for (size_t i = 0; result == VTG_OK && i < r->count; i++) {
        if (are_alike(loaded[i], fingerprint_of(world, r->object, r->settings[i].name))) continue;
        char message[sizeof script->runner.fault];
        snprintf(message, sizeof message, "%.700s: the script sets %.128s again after the constructor",
                 r->path, r->settings[i].name);
        result = vtg_fail(world, VTG_ERROR_SCRIPT, message);
    }
    return result;
}

static vtg_result refuse(vtg_script *script, vtg_result result, const char *path, const char *why) {
    char message[sizeof script->runner.fault];
    snprintf(message, sizeof message, "nothing was written: %.400s%s%.500s", path, *path ? ": " : "", why);
    return vtg_fail(script->runner.world, result, message);
}

/* A failure here is not the script's, whose files are as they were. */
static vtg_result reload_rewritten(vtg_script *script, const rewriting *r) {
    runner before = script->runner;
    script->trial = &(trial){r->path, {script->answer.bytes, r->size}, before_load, after_load, r};
    vtg_result result = vtg_script_reload(script);
    script->trial = NULL;
    if (result == VTG_OK) return result;
    script->runner = before;
    file_expect(script, r->path, r->digest);
    return refuse(script, result, "", vtg_last_error(before.world));
}

vtg_result vtg_script_keep(vtg_script *script, vtg_id object, const vtg_setting *settings, size_t count) {
    rewriting r = {object, settings, count};
    vtg_result result = rewrite_constructor(script, &r);
    if (result != VTG_OK) return result;
    char path[MAX_PATH_BYTES]; /* the reload may forget the file */
    snprintf(path, sizeof path, "%s", r.path);
    r.path = path;
    if (script->options.read || file_is_given(script, path))
        return refuse(script, VTG_ERROR_FILE, path, "its text came from the host, and not from a file");

    draft next;
    if (!draft_write(&next, path, script->answer.bytes, r.size))
        return refuse(script, VTG_ERROR_FILE, path, strerror(errno));
    result = reload_rewritten(script, &r);
    if (result == VTG_OK && !file_is_unchanged(script, path, r.digest, &(vtg_blob){0}))
        result = refuse(script, VTG_ERROR_FILE, path, "it has changed since it was loaded");
    if (result == VTG_OK && !draft_put(&next)) result = refuse(script, VTG_ERROR_FILE, path, strerror(errno));
    if (result != VTG_OK) draft_drop(&next);
    return result;
}
