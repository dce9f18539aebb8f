/* Personalities. The host knows each by a number, and reads their files. */
#include "caller.h"

static bool read_in_host(void *user, const char *path, vtg_blob *text) {
    vtg_value answer;
    ask_host(user, "read", LIST(vtg_string(path)), &answer);
    *text = (vtg_blob){answer.string, answer.size};
    return answer.type == VTG_STRING;
}

static uint64_t version_in_host(void *user, const char *path) {
    vtg_value answer;
    ask_host(user, "version", LIST(vtg_string(path)), &answer);
    return (uint64_t)vtg_value_integer(&answer);
}

static vtg_result take_limits(caller *c, vtg_value given, vtg_script_options *options) {
    static const char *const names[] = {"callback_seconds", "load_seconds", "memory", "world_memory", NULL};
    vtg_value f[4];
    TRY(take_fields(c, "the limits", given, names, "NNII", f));
    if (f[2].integer < 0 || f[3].integer < 0 || (uint64_t)f[2].integer > SIZE_MAX / 2 ||
        (uint64_t)f[3].integer > SIZE_MAX / 2)
        return refuse(c, "the limits: expected a number of bytes that this machine can address");
    if (!is_nil(f[0])) options->callback_seconds = f[0].number;
    if (!is_nil(f[1])) options->load_seconds = f[1].number;
    if (!is_nil(f[2])) options->memory = (size_t)f[2].integer;
    if (!is_nil(f[3])) options->world_memory = (size_t)f[3].integer;
    return VTG_OK;
}

/* The handle 0 finds a free slot. */
static size_t slot_of(const caller *c, int64_t handle) {
    size_t slot = 0;
    while (slot < MAX_SCRIPTS && c->scripts[slot].handle != handle) slot++;
    return slot;
}

static vtg_result take_script(caller *c, vtg_value handle, vtg_script **script) {
    size_t slot = slot_of(c, handle.integer);
    *script = slot < MAX_SCRIPTS ? c->scripts[slot].script : NULL;
    return *script ? VTG_OK : refuse(c, "the script has been destroyed");
}

/* With no text, the path is read. */
static vtg_result load(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script_options options = vtg_default_script_options();
    options.read = read_in_host;
    options.version = version_in_host;
    options.user = c;
    TRY(take_limits(c, a[2], &options));
    size_t slot = slot_of(c, 0);
    if (slot == MAX_SCRIPTS) return refuse(c, "a world may have up to %d scripts", MAX_SCRIPTS);

    vtg_script *script = is_nil(a[1])
                             ? vtg_script_load(c->world, a[0].string, &options)
                             : vtg_script_load_text(c->world, a[0].string, a[1].string, a[1].size, &options);
    if (!script) return VTG_ERROR_SCRIPT;
    c->scripts[slot].script = script;
    c->scripts[slot].handle = ++c->last_handle;
    *out = vtg_integer(c->last_handle);
    return VTG_OK;
}

static vtg_result unload(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    TRY(take_script(c, a[0], &script));
    if (vtg_world_busy(c->world)) return refuse(c, "a script cannot be destroyed inside a callback");
    memset(&c->scripts[slot_of(c, a[0].integer)], 0, sizeof *c->scripts);
    vtg_script_destroy(script);
    return VTG_OK;
}

static vtg_result reload(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    TRY(take_script(c, a[0], &script));
    return is_nil(a[1]) ? vtg_script_reload(script) : vtg_script_reload_text(script, a[1].string, a[1].size);
}

static vtg_result restart(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    TRY(take_script(c, a[0], &script));
    return vtg_script_restart(script);
}

static vtg_result poll_files(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    TRY(take_script(c, a[0], &script));
    vtg_poll outcome = vtg_script_poll(script);
    *out = vtg_bool(outcome == VTG_POLL_RELOADED);
    return outcome == VTG_POLL_FAILED ? VTG_ERROR_SCRIPT : VTG_OK;
}

static vtg_result script_error(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    TRY(take_script(c, a[0], &script));
    *out = vtg_string(vtg_script_error(script));
    return VTG_OK;
}

static vtg_result eval(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    const char *text;
    TRY(take_script(c, a[0], &script));
    TRY(vtg_script_eval(script, a[1].string, &text));
    *out = vtg_string(text);
    return VTG_OK;
}

static vtg_result complete(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    const char *text;
    TRY(take_script(c, a[0], &script));
    TRY(vtg_script_complete(script, a[1].string, &text));
    *out = vtg_string(text);
    return VTG_OK;
}

static vtg_result rewrite(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_script *script;
    vtg_setting settings[MAX_SETTINGS];
    vtg_blob text;
    const char *path;
    TRY(take_script(c, a[0], &script));
    TRY(take_settings(c, a[2], settings));
    TRY(vtg_script_rewrite(script, a[1].id, settings, a[2].size, &text, &path));
    return give(c, LIST(vtg_bytes(text.data, text.size), vtg_string(path)), out);
}

const call script_calls[] = {
    {"load", "sSM", load},     {"unload", "i", unload},      {"reload", "iS", reload},
    {"restart", "i", restart}, {"poll", "i", poll_files},    {"script_error", "i", script_error},
    {"eval", "is", eval},      {"complete", "is", complete}, {"rewrite", "iom", rewrite},
    {NULL, NULL, NULL},
};
