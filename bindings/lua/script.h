/* The script host: a sandboxed VM with limits, the files that it came from, and what outlives a reload. */
#ifndef VTG_BINDINGS_SCRIPT_H
#define VTG_BINDINGS_SCRIPT_H

#include "platform.h"
#include "vm.h"

#define MAX_SCRIPT_BYTES ((size_t)16 << 20)

enum { MAX_PATH_BYTES = 4096, MAX_FILES = 1024 };

typedef struct spares {
    void *first;
    size_t count;
} spares;

typedef struct limits {
    vtg_script *script;
    lua_State *main;
    size_t used;
    bool unlimited; /* while the host reads the VM's state out */
    int depth;
    double allowed, started, last_look, longest_gap;
    bool spent; /* nothing more runs until the outermost call returns */
    char reason[400];
    char place[LUA_IDSIZE + 16]; /* where memory was last refused, or was last seen running low */
    plain_locale locale;
    spares spares[20]; /* by size / 4 */
} limits;

typedef struct watched {
    struct watched *next;
    uint64_t version, digest; /* a digest of 0 means missing or empty */
    unsigned load;            /* the last that asked for it */
    double absent_since;
    char path[];
} watched;

typedef struct text {
    char *bytes;
    size_t capacity;
} text;

/* A reload with one file's text in place of what is on disk. The two calls come inside its transaction. */
typedef struct trial {
    const char *path;
    vtg_blob text;
    vtg_result (*before)(vtg_script *script, const void *data),
        (*after)(vtg_script *script, const void *data);
    const void *data;
} trial;

struct vtg_script {
    runner runner;
    vtg_script_options options;
    const char *path;
    watched *files;
    unsigned loads;
    double last_poll;
    text contents, answer;
    text given;         /* that stands for its own file, with a zero byte added; or none */
    const trial *trial; /* or NULL */
    uint64_t random[2]; /* math.random's streams: for callbacks, and for the top level */
    double born[2];     /* by clock: when it was first loaded, or restarted */
    bool ran_out;       /* of memory, since the last good load */
    bool filled_world;  /* it met `world_memory`, since then */
    bool state_failed;  /* the last load could not carry vt.state over */
};

/* limits.c */
void *limited_allocate(void *user, void *block, size_t old_size, size_t new_size);
/* After its VM has closed. */
void limits_free(limits *l);
void limits_watch(limits *l, lua_State *L);
void limits_enter(limits *l, bool loading);
/* Returns the error to report, which may be one that the script swallowed, or NULL. */
const char *limits_leave(limits *l, lua_State *L, int status, const char *error);
/* Raises an error that nothing can catch. */
int limits_stop(lua_State *L, const char *why);
/* The message for a memory error, which may have ended a coroutine. */
const char *limits_explain_memory(limits *l, lua_State *thread);
/* Writes "file:line: " for the innermost call in a file of the user's, if there is one. */
bool find_place(lua_State *L, char *out, size_t size);
/* Whether a limit stopped this coroutine, which leaves its hook off. */
bool limits_stopped(lua_State *thread);

static inline limits *limits_of(lua_State *L) { return *(limits **)lua_getextraspace(L); }

/* sandbox.c: a job */
void open_sandbox(lua_State *L, void *unused);

/* files.c */
bool text_reserve(vtg_world *world, text *t, size_t size);
/* Pushes the file's chunk and returns true; or, if it cannot be read, pushes why and returns false. */
bool load_file(lua_State *L, vtg_script *script, const char *path);
bool file_is_given(const vtg_script *script, const char *path);
uint64_t text_digest(vtg_blob contents);
/* Reads it, until the next file is read, and compares it with a digest. */
bool file_is_unchanged(vtg_script *script, const char *path, uint64_t digest, vtg_blob *contents);
/* Makes a poll take this for the digest of what was loaded. */
void file_expect(vtg_script *script, const char *path, uint64_t digest);
bool files_changed(vtg_script *script);
/* Drops the files that the last load did not use, or all. */
void files_forget(vtg_script *script, bool all);
/* Copies an error, making sure that it starts with a whole path. The script may be NULL. */
void name_the_file(const vtg_script *script, const char *error, char *out, size_t size);

/* state.c: vt.state as a flat list of its tables, so that shared tables and cycles survive. Both are jobs
 * on a vtg_value, which stays valid until the next packing. */
void pack_state(lua_State *L, void *state);
void unpack_state(lua_State *L, void *state);
/* A job for the end of a load. The script may hold the tables that vt.state has now, so a restore refills
 * these and does not replace them. */
void note_homes(lua_State *L, void *unused);
/* After pack_state in the same job: a byte for each table, which is '1' if it is where the load left it. */
void push_at_home(lua_State *L);
/* Makes vt.state hold `state`. `at_home` is what push_at_home gave, or NULL to take every table to be. A key
 * that the load added stays if the save's load did not add it; those are the lines of `seeded`. */
void refill_state(lua_State *L, const vtg_value *state, const vtg_value *at_home, const char *seeded);
void push_seeded(lua_State *L);
/* A block of values that lasts as the packed state does. */
vtg_value *new_block(lua_State *L, size_t count);
/* Raises if the state is damaged, or too large to build. */
void check_state(lua_State *L, const vtg_value *state);

/* saving.c */
void add_saving(vtg_personality *p);

/* script.c. The first refuses a Lua other than 5.4, and the second a script that is NULL or is running. */
vtg_result check_lua(vtg_world *world);
vtg_result script_is_idle(const vtg_script *script);

#endif
