/* Loading and reloading: each load is a fresh VM inside a transaction. */
#include "script.h"

typedef enum load_kind { FIRST, RELOAD, RESTART, TRIAL } load_kind;

/* A process that already holds another Lua may bind this library's calls to that one. The first four calls
 * exist, and mean the same, in every version. They tell 5.1, 5.2 and LuaJIT, where the last is not safe. */
vtg_result check_lua(vtg_world *world) {
    lua_State *L = luaL_newstate();
    if (!L) return vtg_fail(world, VTG_ERROR_MEMORY, "out of memory");
    lua_pushnumber(L, 1);
    const char *one = lua_tolstring(L, -1, NULL);
    bool has_floats = one && one[1];
    lua_close(L);
    /* 5.3 returns a pointer instead, and leaves the register of a number as it is. */
    if (has_floats && lua_version(NULL) == LUA_VERSION_NUM) return VTG_OK;
    return vtg_fail(
        world, VTG_ERROR_VERSION,
        "libvantage-lua is bound to a Lua that is not 5.4, probably the host's own. Open the library with "
        "dlopen(path, RTLD_NOW | RTLD_DEEPBIND) before anything else loads it");
}

static void close_vm(vm *v) {
    if (!v) return;
    limits *l = v->limits;
    lua_close(v->lua);
    limits_free(l);
}

static int open_api(lua_State *L) {
    vm **made = lua_touserdata(L, 1);
    vm *v = lua_newuserdatauv(L, sizeof *v, 0);
    *v = (vm){.runner = &limits_of(L)->script->runner, .lua = L, .limits = limits_of(L)};
    vm_open(L);
    luaL_ref(L, LUA_REGISTRYINDEX);
    *made = v;
    return 0;
}

static vm *open_vm(vtg_script *script) {
    vm *v = NULL;
    limits *l = vtg_allocate(script->runner.world, NULL, 0, sizeof *l);
    if (!l) return NULL;
    *l = (limits){.script = script};
    lua_State *L = lua_newstate(limited_allocate, l);
    if (L) {
        limits_watch(l, L);
        lua_gc(L, LUA_GCSTOP); /* all that a new VM holds is live */
        lua_pushcfunction(L, open_api);
        lua_pushlightuserdata(L, &v);
        lua_pcall(L, 1, 0, 0);
    }
    if (L && !v) lua_close(L);
    if (!v) limits_free(l);
    return v;
}

static void check_personality(lua_State *L, const vtg_script *script, int table) {
    if (!lua_istable(L, table))
        luaL_error(L, "%s: a personality must end by returning a table of callbacks", script->path);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        const char *nearest = vtg_nearest_name(name, vtg_lua_callbacks, FINI + 1);
        if (!nearest || strlen(name) > strlen(nearest) + 1) continue;
        if (!strcmp(name, nearest) && !lua_isfunction(L, -1))
            luaL_error(L, "%s: %s must be a function, not a %s", script->path, name, luaL_typename(L, -1));
        if (!strcmp(name, nearest) || !lua_isfunction(L, -1)) continue;
        vtg_log(
            world_of(L), VTG_LOG_WARNING,
            lua_pushfstring(L, "%s: '%s' is never called; did you mean '%s'?", script->path, name, nearest));
        lua_pop(L, 1);
    }
}

static void run_top_level(lua_State *L, void *unused) {
    vtg_script *script = vm_of(L)->runner->script;
    if (script->options.open) script->options.open(script->options.user, L);
    lua_settop(L, 0);

    if (!load_file(L, script, script->path)) lua_error(L);
    lua_gc(L, LUA_GCRESTART);
    lua_gc(L, LUA_GCGEN, 20,
           100); /* most garbage is a frame's vectors, and small collections keep frames even */
    lua_call(L, 0, 1);
    check_personality(L, script, lua_gettop(L));
    set_personality(L);
}

static vtg_result carry_state(vm *from, vm *to) {
    vtg_value state;
    from->limits->unlimited = true;
    vtg_result result = vm_run(from, pack_state, &state);
    from->limits->unlimited = false;
    if (result == VTG_OK) result = vm_run(to, unpack_state, &state);
    from->runner->script->state_failed = result != VTG_OK;
    return result;
}

static vtg_result run_script(vtg_script *script, vm *old, vm *fresh, load_kind kind) {
    runner *r = &script->runner;
    const trial *tried = kind == RELOAD ? script->trial : NULL;

    vtg_result result = kind == RELOAD ? VTG_OK : vtg_owner_clear(r->world, r->owner);
    fresh->module = "";
    fresh->loading = true;
    fresh->reloading = kind == RELOAD;
    script->random[1] = ~vtg_world_seed(r->world);
    if (kind != RELOAD) script->random[0] = vtg_world_seed(r->world);
    if (result == VTG_OK) result = vm_run(fresh, open_sandbox, NULL);
    if (result == VTG_OK && kind == RELOAD) result = carry_state(old, fresh);
    if (result == VTG_OK && tried) result = tried->before(script, tried->data);
    if (result == VTG_OK) result = vm_run(fresh, run_top_level, NULL);
    fresh->module = NULL;
    fresh->reloading = false;
    if (result == VTG_OK) result = vtg_owner_prune(r->world, r->owner);
    if (result == VTG_OK && tried) result = tried->after(script, tried->data);
    if (result == VTG_OK && kind != RELOAD) result = vm_run(fresh, call_personality, &(callback){INIT});
    fresh->loading = false;
    return result;
}

static vtg_result out_of_memory(vtg_script *script) {
    char message[sizeof script->runner.fault];
    name_the_file(script, "out of memory", message, sizeof message);
    report_fault(&script->runner, message);
    return vtg_fail(script->runner.world, VTG_ERROR_MEMORY, message);
}

/* What the last load made is freed only once the next has succeeded, so a load may take as much again. */
static void allow_world_memory(const vtg_script *script, bool loading) {
    const runner *r = &script->runner;
    size_t most = script->options.world_memory;
    if (most && loading) most += vtg_owner_memory(r->world, r->owner, NULL);
    vtg_owner_limit_memory(r->world, r->owner, most < script->options.world_memory ? 0 : most);
}

static void finish_load(vtg_script *script, load_kind kind) {
    vm *fresh = script->runner.vm;
    files_forget(script, false);
    script->ran_out = script->filled_world = false;
    for (vtg_clock clock = 0; kind != RELOAD && clock < 2; clock++)
        script->born[clock] = vtg_time(script->runner.world, clock);
    if (kind == RELOAD) vm_run(fresh, call_personality, &(callback){ON_RELOAD});
    fresh->limits->unlimited = true;
    vm_try(fresh, note_homes, NULL);
    fresh->limits->unlimited = false;
}

static vtg_result load(vtg_script *script, load_kind kind) {
    runner *r = &script->runner;
    uint64_t random = script->random[0];
    bool was_faulted = r->faulted;

    vtg_result result = vtg_transaction_begin(r->world);
    if (result != VTG_OK) return result == VTG_ERROR_MEMORY ? out_of_memory(script) : result;
    vm *old = r->vm, *fresh = r->vm = open_vm(script);
    script->loads++;
    script->state_failed = false;
    r->faulted = false;
    allow_world_memory(script, true);
    result = fresh ? run_script(script, old, fresh, kind) : out_of_memory(script);
    allow_world_memory(script, false);
    if (result != VTG_OK || kind == TRIAL) {
        vtg_transaction_rollback(r->world);
        close_vm(fresh);
        r->vm = old;
        r->faulted |= was_faulted;
        script->random[0] = random;
        return result;
    }
    vtg_transaction_commit(r->world);
    close_vm(old);
    finish_load(script, kind);
    return VTG_OK;
}

static void end_script(void *user) {
    vtg_script *script = user;
    runner *r = &script->runner;
    vtg_world *world = r->world;
    if (r->vm) vm_run(r->vm, call_personality, &(callback){FINI});
    vtg_owner_destroy(world, r->owner);
    close_vm(r->vm);
    files_forget(script, true);
    vtg_allocate(world, script->contents.bytes, script->contents.capacity, 0);
    vtg_allocate(world, script->given.bytes, script->given.capacity, 0);
    vtg_allocate(world, script->answer.bytes, script->answer.capacity, 0);
    vtg_allocate(world, script, sizeof *script + strlen(script->path) + 1, 0);
}

static vtg_result copy_text(vtg_world *world, vtg_blob source, text *copy) {
    *copy = (text){0};
    if (!source.data) return vtg_fail(world, VTG_ERROR_ARGUMENT, "the script's text is NULL");
    if (source.size > MAX_SCRIPT_BYTES) return vtg_fail(world, VTG_ERROR_LIMIT, "a script is at most 16 MB");
    if (!text_reserve(world, copy, source.size + 1))
        return vtg_fail(world, VTG_ERROR_MEMORY, "out of memory");
    memcpy(copy->bytes, source.data, source.size);
    copy->bytes[source.size] = 0;
    return VTG_OK;
}

/* With no `source`, it reads the file. */
static vtg_script *begin_script(vtg_world *handle, const char *path, const vtg_blob *source,
                                const vtg_script_options *given) {
    vtg_world *world = vtg_world_native(handle);
    vtg_script_options options = vtg_default_script_options();
    if (!world) return NULL;
    if (!path || !*path || strlen(path) >= MAX_PATH_BYTES) {
        vtg_fail(world, VTG_ERROR_ARGUMENT, "expected a script's path, of 1 to 4095 bytes");
        return NULL;
    }
    if (given &&
        (given->size < offsetof(vtg_script_options, poll_seconds) + sizeof(double) || given->size > 4096)) {
        vtg_fail(world, VTG_ERROR_ARGUMENT,
                 "vtg_script_options has a bad size: start from vtg_default_script_options()");
        return NULL;
    }
    if (given) memcpy(&options, given, given->size < sizeof options ? given->size : sizeof options);
    if (check_lua(world) != VTG_OK) return NULL;

    size_t size = sizeof(vtg_script) + strlen(path) + 1;
    vtg_script *script = vtg_allocate(world, NULL, 0, size);
    if (!script) {
        vtg_fail(world, VTG_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    *script =
        (vtg_script){{.world = world, .script = script}, options, memcpy(script + 1, path, strlen(path) + 1)};
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') name--;
    vtg_personality personality = personality_of(&script->runner, name);
    add_saving(&personality);
    personality.end = end_script;
    personality.source = path;
    script->runner.owner = vtg_owner_create(world, &personality);
    if (!script->runner.owner) {
        vtg_allocate(world, script, size, 0);
        return NULL;
    }
    bool has_text = !source || copy_text(world, *source, &script->given) == VTG_OK;
    if (has_text && load(script, FIRST) == VTG_OK) return script;
    end_script(script);
    return NULL;
}

vtg_script *vtg_script_load(vtg_world *world, const char *path, const vtg_script_options *options) {
    return begin_script(world, path, NULL, options);
}

vtg_script *vtg_script_load_text(vtg_world *world, const char *name, const char *source, size_t size,
                                 const vtg_script_options *options) {
    return begin_script(world, name, &(vtg_blob){source, size}, options);
}

void vtg_script_options_init(vtg_script_options *options, size_t size) {
    vtg_script_options defaults = vtg_default_script_options();
    if (!options || size < sizeof size) return;
    defaults.size = size;
    memset(options, 0, size);
    memcpy(options, &defaults, size < sizeof defaults ? size : sizeof defaults);
}

/* A script's own code can run outside the world's callbacks too: its top level, or a console's line. */
vtg_result script_is_idle(const vtg_script *script) {
    if (!script) return VTG_ERROR_ARGUMENT;
    const runner *r = &script->runner;
    if (!vtg_world_busy(r->world) && !r->vm->limits->depth) return VTG_OK;
    return vtg_fail(r->world, VTG_ERROR_STAGE, "cannot reload, restart or end a script inside a callback");
}

void vtg_script_destroy(vtg_script *script) {
    /* Beginning a transaction is how to learn that the host has none open. */
    if (script_is_idle(script) != VTG_OK || vtg_transaction_begin(script->runner.world) == VTG_ERROR_STAGE)
        return;
    vtg_transaction_rollback(script->runner.world);
    end_script(script);
}

static void find_fini(lua_State *L, void *found) {
    push_private(L, P_PERSONALITY);
    *(bool *)found = lua_getfield(L, -1, "fini") != LUA_TNIL;
}

/* `fini` cannot be taken back, so it runs only once the new script has been tried. */
vtg_result vtg_script_restart(vtg_script *script) {
    bool has_fini = false;
    vtg_result result = script_is_idle(script);
    if (result == VTG_OK) vm_try(script->runner.vm, find_fini, &has_fini);
    if (has_fini) result = load(script, TRIAL);
    if (has_fini && result == VTG_OK) vm_run(script->runner.vm, call_personality, &(callback){FINI});
    return result == VTG_OK ? load(script, RESTART) : result;
}

/* If what filled the memory is in vt.state or in the world, only a restart can recover. */
vtg_result vtg_script_reload(vtg_script *script) {
    vtg_result result = script_is_idle(script);
    if (result != VTG_OK) return result;
    bool refused;
    size_t held = vtg_owner_memory(script->runner.world, script->runner.owner, &refused);
    script->filled_world |= refused;
    if (script->filled_world && held > script->options.world_memory / 2) return load(script, RESTART);

    bool ran_out = script->ran_out;
    result = load(script, RELOAD);
    script->ran_out = ran_out && result != VTG_OK;
    bool state_failed = result == VTG_ERROR_MEMORY || script->state_failed;
    return result != VTG_OK && ran_out && state_failed ? load(script, RESTART) : result;
}

vtg_result vtg_script_reload_text(vtg_script *script, const char *source, size_t size) {
    text fresh;
    vtg_result result = script_is_idle(script);
    if (result == VTG_OK) result = copy_text(script->runner.world, (vtg_blob){source, size}, &fresh);
    if (result != VTG_OK) return result;
    text old = script->given;
    script->given = fresh;
    result = vtg_script_reload(script);
    text unwanted = result == VTG_OK ? old : fresh;
    if (result != VTG_OK) script->given = old;
    vtg_allocate(script->runner.world, unwanted.bytes, unwanted.capacity, 0);
    return result;
}

vtg_poll vtg_script_poll(vtg_script *script) {
    if (script_is_idle(script) != VTG_OK) return VTG_POLL_FAILED;
    if (!files_changed(script)) return VTG_POLL_UNCHANGED;
    return vtg_script_reload(script) == VTG_OK ? VTG_POLL_RELOADED : VTG_POLL_FAILED;
}

const char *vtg_script_error(const vtg_script *script) {
    return script && script->runner.faulted ? script->runner.fault : NULL;
}

const char *vtg_script_file(const vtg_script *script, size_t index) {
    for (const watched *file = script ? script->files : NULL; file; file = file->next)
        if (index-- == 0) return file->path;
    return NULL;
}

typedef struct question {
    const char *function, *code;
} question;

static void answer(lua_State *L, void *data) {
    const question *q = data;
    vtg_script *script = vm_of(L)->runner->script;
    size_t size;
    push_library(L, q->function);
    lua_pushstring(L, q->code);
    lua_call(L, 1, 1);
    const char *reply = luaL_checklstring(L, -1, &size);
    if (!text_reserve(world_of(L), &script->answer, size + 1)) luaL_error(L, "out of memory");
    memcpy(script->answer.bytes, reply, size + 1);
}

static vtg_result ask(vtg_script *script, question q, const char **reply) {
    vtg_result result = script_is_idle(script);
    if (result != VTG_OK) return result;
    if (!q.code || !reply) return vtg_fail(script->runner.world, VTG_ERROR_ARGUMENT, "code or text is NULL");
    result = vm_try(script->runner.vm, answer, &q);
    *reply = result == VTG_OK ? script->answer.bytes : "";
    return result;
}

vtg_result vtg_script_eval(vtg_script *script, const char *code, const char **reply) {
    return ask(script, (question){"_evaluate", code}, reply);
}

vtg_result vtg_script_complete(vtg_script *script, const char *code, const char **reply) {
    return ask(script, (question){"_complete", code}, reply);
}
