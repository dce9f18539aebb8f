/* Lua personalities. pkg-config: vantage-lua. Scripts always speak Vantage's own space. */
#ifndef VANTAGE_LUA_H
#define VANTAGE_LUA_H

#include <vantage/object.h>
#include <vantage/storage.h>
#include <vantage/types.h>

typedef struct vtg_script vtg_script;
struct lua_State;

typedef struct vtg_script_options {
    size_t size; /* set by vtg_default_script_options */
    /* For scripts in a pak. False if there is no such file. The text is borrowed until the next call.
     * NULL reads the file system, with UTF-8 paths. */
    bool (*read)(void *user, const char *path, vtg_blob *text);
    /* A number that changes when the file does. With `read` but not this, a poll reads every file. */
    uint64_t (*version)(void *user, const char *path);
    /* Adds the host's own bindings to each new VM. It runs protected, so it may raise. */
    void (*open)(void *user, struct lua_State *lua);
    void *user;
    double callback_seconds, load_seconds; /* 0 is no limit */
    size_t memory;                         /* bytes per VM; 0 is no limit */
    double poll_seconds;                   /* the least time between two looks at the files */
    size_t world_memory;                   /* bytes of objects, meshes, params and messages; 0 is no limit */
} vtg_script_options;

static inline vtg_script_options vtg_default_script_options(void) {
    vtg_script_options options = {sizeof options,   NULL, NULL, NULL, NULL, 0.1, 0.5, (size_t)64 << 20, 0.05,
                                  (size_t)256 << 20};
    return options;
}

/* The same for other languages. It fills `size` bytes. */
VTG_API void vtg_script_options_init(vtg_script_options *options, size_t size);

/* Runs the file and its `init`. On failure the world is as it was. NULL options are the defaults. */
VTG_API vtg_script *vtg_script_load(vtg_world *world, const char *path, const vtg_script_options *options);
/* The same for a script with no file. The text is copied. `name` stands for its path: in messages, in saves
 * and to find its modules. */
VTG_API vtg_script *vtg_script_load_text(vtg_world *world, const char *name, const char *source, size_t size,
                                         const vtg_script_options *options);
/* Runs `fini` and destroys the script's objects. Destroying the world does this too, and frees the script. It
 * is refused inside a callback or a transaction. */
VTG_API void vtg_script_destroy(vtg_script *script);

/* Both are all or nothing. A reload keeps objects and vt.state; a restart drops them and runs `init`. */
VTG_API vtg_result vtg_script_reload(vtg_script *script);
VTG_API vtg_result vtg_script_restart(vtg_script *script);
/* A reload with this text, which from then on stands for the script's file. A failure keeps the old text. */
VTG_API vtg_result vtg_script_reload_text(vtg_script *script, const char *source, size_t size);

typedef enum vtg_poll { VTG_POLL_UNCHANGED, VTG_POLL_RELOADED, VTG_POLL_FAILED } vtg_poll;

/* Reloads if the script, or a module that it required, has changed. Call it in every frame. */
VTG_API vtg_poll vtg_script_poll(vtg_script *script);

/* The last fault or failed reload, as "file:line: message". NULL if there was none since a good load. */
VTG_API const char *vtg_script_error(const vtg_script *script);

/* The paths that it has read or looked for: its own, and then its modules'. NULL past the last. */
VTG_API const char *vtg_script_file(const vtg_script *script, size_t index);

/* For a console. Each gives text that is valid until the next of these two calls; an error is in
 * vtg_last_error and is not a fault. `eval` runs an expression or statements in the script's VM, under
 * its limits. `complete` gives the ways to finish the name that ends `code`, one whole line each. */
VTG_API vtg_result vtg_script_eval(vtg_script *script, const char *code, const char **text);
VTG_API vtg_result vtg_script_complete(vtg_script *script, const char *code, const char **text);

/* Gives the text and the path of the file whose constructor made the object, with these values changed or
 * added and every other byte as it was. It writes nothing. Both are valid until the next call on this script.
 * The values are in Vantage's own space. It refuses a value that is an expression there, a constructor that
 * runs in a loop, and a file that has changed since it was loaded. */
VTG_API vtg_result vtg_script_rewrite(vtg_script *script, vtg_id object, const vtg_setting *settings,
                                      size_t count, vtg_blob *text, const char **path);
/* Reloads with that text, and replaces the file with it. If the text does not load, or the script would not
 * keep the values, nothing is written. A script whose text comes from the host has no file to replace. */
VTG_API vtg_result vtg_script_keep(vtg_script *script, vtg_id object, const vtg_setting *settings,
                                   size_t count);

/* Pushes the API's table onto a state of the host's own, with no sandbox, limits or reload. Either may
 * end first. */
VTG_API vtg_result vtg_lua_open(vtg_world *world, struct lua_State *lua);

#endif
