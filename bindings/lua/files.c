/* Reads a script's files and notices when they change. What counts is a change of contents: a stamp only
 * says when to look. */
#include "script.h"

#include <errno.h>

#define PATIENCE 1.0 /* seconds that a file may be missing or empty, as it is in the middle of a save */

bool text_reserve(vtg_world *world, text *t, size_t size) {
    char *bytes = size > t->capacity ? vtg_allocate(world, t->bytes, t->capacity, size) : t->bytes;
    if (bytes && size > t->capacity) *t = (text){bytes, size};
    return bytes != NULL;
}

static size_t entry_size(const char *path) { return sizeof(watched) + strlen(path) + 1; }

/* NULL without the memory. */
static watched *watch_file(vtg_script *script, const char *path) {
    watched **at = &script->files;
    size_t count = 0;
    for (; *at && strcmp((*at)->path, path) != 0; at = &(*at)->next) count++;
    if (!*at && count < MAX_FILES && (*at = vtg_allocate(script->runner.world, NULL, 0, entry_size(path)))) {
        memset(*at, 0, sizeof **at);
        memcpy((*at)->path, path, strlen(path) + 1);
    }
    return *at;
}

void files_forget(vtg_script *script, bool all) {
    for (watched **at = &script->files; *at;) {
        watched *file = *at;
        bool kept = !all && file->load == script->loads;
        if (kept) at = &file->next;
        if (!kept) {
            *at = file->next;
            vtg_allocate(script->runner.world, file, entry_size(file->path), 0);
        }
    }
}

bool file_is_given(const vtg_script *script, const char *path) {
    return script->given.bytes && !strcmp(path, script->path);
}

static bool is_on_trial(const vtg_script *script, const char *path) {
    return script->trial && !strcmp(path, script->trial->path);
}

/* 0 means that only reading it can tell. */
static uint64_t version_of(const vtg_script *script, const char *path) {
    const vtg_script_options *o = &script->options;
    file_facts facts;
    if (is_on_trial(script, path)) return 0;
    if (o->read || o->version) return o->version ? 2 * o->version(o->user, path) + 1 : 0;
    return !examine_file(path, &facts) ? 2 : facts.recent ? 0 : 2 * facts.stamp + 1;
}

/* Returns why it failed, or NULL. */
static const char *read_text(vtg_script *script, const char *path, vtg_blob *contents) {
    static const char *const too_large = "a script is at most 16 MB";
    const vtg_script_options *o = &script->options;
    file_facts facts;
    *contents = (vtg_blob){NULL, 0};
    if (is_on_trial(script, path)) {
        *contents = script->trial->text;
        return NULL;
    }
    if (file_is_given(script, path)) {
        *contents = (vtg_blob){script->given.bytes, script->given.capacity - 1};
        return NULL;
    }
    if (o->read)
        return !o->read(o->user, path, contents)   ? "the host has no such file"
               : contents->size > MAX_SCRIPT_BYTES ? too_large
                                                   : NULL;
    if (!examine_file(path, &facts)) return strerror(errno);
    if (facts.size > MAX_SCRIPT_BYTES) return too_large;
    if (!text_reserve(script->runner.world, &script->contents, (size_t)facts.size + 1))
        return "out of memory";
    FILE *file = open_file(path);
    if (!file) return strerror(errno);
    *contents =
        (vtg_blob){script->contents.bytes, fread(script->contents.bytes, 1, (size_t)facts.size, file)};
    bool failed = ferror(file);
    fclose(file);
    return failed ? "reading it failed" : NULL;
}

uint64_t text_digest(vtg_blob contents) {
    uint64_t digest = 0xcbf29ce484222325u;
    for (size_t i = 0; i < contents.size; i++)
        digest = (digest ^ ((const uint8_t *)contents.data)[i]) * 0x100000001b3u;
    return digest | 1;
}

static uint64_t digest_of(const char *why_not, vtg_blob contents) {
    return why_not || !contents.size ? 0 : text_digest(contents);
}

bool file_is_unchanged(vtg_script *script, const char *path, uint64_t digest, vtg_blob *contents) {
    const char *why_not = read_text(script, path, contents);
    return digest && digest_of(why_not, *contents) == digest;
}

void file_expect(vtg_script *script, const char *path, uint64_t digest) {
    watched *file = watch_file(script, path);
    if (file) file->digest = digest;
}

bool load_file(lua_State *L, vtg_script *script, const char *path) {
    vtg_blob contents;
    const char *chunk_name = lua_pushfstring(L, "@%s", path);
    watched *file = strlen(path) < MAX_PATH_BYTES ? watch_file(script, path) : NULL;
    if (!file) return luaL_error(L, "%s: out of memory, or a script has more than %d files", path, MAX_FILES);
    file->version = version_of(script, path);
    const char *why_not = read_text(script, path, &contents);
    const char *at = contents.data;
    file->digest = digest_of(why_not, contents);
    file->load = script->loads;
    file->absent_since = 0;
    if (why_not) {
        lua_pushfstring(L, "%s: %s", path, why_not);
        return false;
    }
    size_t size = contents.size;
    if (size >= 2 && (!memcmp(at, "\xff\xfe", 2) || !memcmp(at, "\xfe\xff", 2) || !at[0] || !at[1]))
        luaL_error(L, "%s:1: it is saved as UTF-16; save it as UTF-8", path);
    if (size >= 3 && !memcmp(at, "\xef\xbb\xbf", 3)) {
        at += 3;
        size -= 3;
    }
    if (size && *at == '#')
        while (size && *at != '\n') {
            at++;
            size--;
        }
    if (luaL_loadbufferx(L, at, size, chunk_name, "t") != LUA_OK) lua_error(L);
    return true;
}

static bool has_changed(vtg_script *script, watched *file, double now) {
    vtg_blob contents;
    if (file_is_given(script, file->path)) return false;
    uint64_t version = version_of(script, file->path);
    if (version && version == file->version) return false;
    const char *why_not = read_text(script, file->path, &contents);
    uint64_t digest = digest_of(why_not, contents);
    if (!digest && file->digest) {
        if (file->absent_since == 0) file->absent_since = now;
        if (now - file->absent_since < PATIENCE) return false;
    }
    bool changed = digest != file->digest;
    file->version = version;
    file->digest = digest;
    file->absent_since = 0;
    return changed;
}

bool files_changed(vtg_script *script) {
    double now = monotonic_seconds();
    bool changed = false;
    if (now - script->last_poll < script->options.poll_seconds) return false;
    script->last_poll = now;
    for (watched *file = script->files; file; file = file->next) changed |= has_changed(script, file, now);
    return changed;
}

/* Lua shortens a long path to "..." and its end. */
void name_the_file(const vtg_script *script, const char *error, char *out, size_t size) {
    enum { KEPT = LUA_IDSIZE - 4 };

    for (const watched *file = script ? script->files : NULL; file; file = file->next) {
        size_t length = strlen(file->path);
        bool shortened = length > KEPT && !strncmp(error, "...", 3) &&
                         !strncmp(error + 3, file->path + length - KEPT, KEPT);
        if (!shortened && (strncmp(error, file->path, length) != 0 || error[length] != ':')) continue;
        snprintf(out, size, "%s%s", file->path, error + (shortened ? 3 + KEPT : length));
        return;
    }
    bool prefixed = script && strncmp(error, "console:", 8) != 0;
    snprintf(out, size, "%s%s%s", prefixed ? script->path : "", prefixed ? ": " : "", error);
}
