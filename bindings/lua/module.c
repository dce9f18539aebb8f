/* vantage.so: Lua as the host, with a world of its own. */
#include "host.h"

#define SCRIPT_TYPE "vantage script"

static int step(lua_State *L) {
    check(L, vtg_world_step(world_of(L), luaL_checknumber(L, 1)));
    return 0;
}

static int script_index(lua_State *L);

static vtg_script *check_script(lua_State *L) {
    vtg_script **script = lua_touserdata(L, 1);
    bool is_script = luaL_getmetafield(L, 1, "__index") != LUA_TNIL && lua_tocfunction(L, -1) == script_index;
    luaL_argexpected(L, script && is_script, 1, SCRIPT_TYPE);
    lua_getiuservalue(L, 1, 1);
    if (!*script || !((vm *)lua_touserdata(L, -1))->runner->world)
        luaL_error(L, "the script has been destroyed");
    lua_pop(L, 2);
    return *script;
}

static int push_result(lua_State *L, const vtg_script *script, bool good) {
    if (good) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, vtg_last_error(script->runner.world));
    return 2;
}

static int reload(lua_State *L) {
    return push_result(L, check_script(L), vtg_script_reload(check_script(L)) == VTG_OK);
}

static int restart(lua_State *L) {
    return push_result(L, check_script(L), vtg_script_restart(check_script(L)) == VTG_OK);
}

static int poll(lua_State *L) {
    vtg_poll outcome = vtg_script_poll(check_script(L));
    if (outcome != VTG_POLL_UNCHANGED) return push_result(L, check_script(L), outcome == VTG_POLL_RELOADED);
    lua_pushboolean(L, false);
    return 1;
}

static int ask(lua_State *L, vtg_result (*call)(vtg_script *, const char *, const char **)) {
    const char *reply;
    if (call(check_script(L), luaL_checkstring(L, 2), &reply) != VTG_OK)
        return push_result(L, check_script(L), false);
    lua_pushstring(L, reply);
    return 1;
}

static int eval(lua_State *L) { return ask(L, vtg_script_eval); }

static int complete(lua_State *L) { return ask(L, vtg_script_complete); }

static int rewrite(lua_State *L) {
    size_t count;
    vtg_blob rewritten;
    const char *path;
    vtg_script *script = check_script(L);
    const vtg_setting *settings = to_settings(L, 3, "rewrite", &count);
    vtg_result result = vtg_script_rewrite(script, check_object(L, 2), settings, count, &rewritten, &path);
    if (result != VTG_OK) return push_result(L, script, false);
    lua_pushlstring(L, rewritten.data, rewritten.size);
    lua_pushstring(L, path);
    return 2;
}

static int keep(lua_State *L) {
    size_t count;
    vtg_script *script = check_script(L);
    const vtg_setting *settings = to_settings(L, 3, "keep", &count);
    return push_result(L, script, vtg_script_keep(script, check_object(L, 2), settings, count) == VTG_OK);
}

static int destroy(lua_State *L) {
    vtg_script *script = check_script(L);
    if (vtg_world_busy(script->runner.world)) return luaL_error(L, "cannot end a script inside a callback");
    vtg_script_destroy(script);
    *(vtg_script **)lua_touserdata(L, 1) = NULL;
    return 0;
}

static int script_index(lua_State *L) {
    static const char *const names[] = {"reload",  "restart", "poll",    "eval",  "complete",
                                        "rewrite", "keep",    "destroy", "error", NULL};
    static const lua_CFunction methods[] = {reload, restart, poll, eval, complete, rewrite, keep, destroy};
    const char *name = luaL_checkstring(L, 2);
    for (size_t i = 0; i < COUNT(methods); i++)
        if (!strcmp(name, names[i])) {
            push_named_closure(L, methods[i], name);
            return 1;
        }
    if (strcmp(name, "error") != 0) return refuse_name(L, "the script's field", name, names);
    lua_pushstring(L, vtg_script_error(check_script(L)));
    return 1;
}

static double limit_field(lua_State *L, const char *name, double otherwise) {
    int type = lua_isnil(L, 2) ? LUA_TNIL : lua_getfield(L, 2, name);
    double limit = type == LUA_TNIL ? otherwise : type == LUA_TNUMBER ? lua_tonumber(L, -1) : -1;
    if (!(limit >= 0 && limit <= 1e12)) luaL_error(L, "load: %s must be a number from 0 to 1e12", name);
    return limit;
}

static int load(lua_State *L) {
    static const char *const known[] = {"callback_seconds", "load_seconds", "memory", "world_memory", NULL};
    const char *path = luaL_checkstring(L, 1);
    vtg_script_options options = vtg_default_script_options();
    lua_settop(L, 2);
    if (!lua_isnil(L, 2)) {
        luaL_checktype(L, 2, LUA_TTABLE);
        check_keys(L, 2, "load: the option", known);
    }
    options.poll_seconds = 0;
    options.callback_seconds = limit_field(L, "callback_seconds", options.callback_seconds);
    options.load_seconds = limit_field(L, "load_seconds", options.load_seconds);
    options.memory = (size_t)limit_field(L, "memory", (double)options.memory);
    options.world_memory = (size_t)limit_field(L, "world_memory", (double)options.world_memory);
    vtg_script **script = lua_newuserdatauv(L, sizeof(vtg_script *), 1);
    *script = NULL;
    lua_pushvalue(L, lua_upvalueindex(UP_VM));
    lua_setiuservalue(L, -2, 1);
    /* Its methods take this world's objects, so each script has a metatable of its own. */
    lua_createtable(L, 0, 2);
    add_functions(L, (luaL_Reg[]){{"__index", script_index}, {NULL, NULL}});
    lua_pushliteral(L, SCRIPT_TYPE);
    lua_setfield(L, -2, "__name");
    lua_setmetatable(L, -2);
    *script = vtg_script_load(world_of(L), path, &options);
    return *script ? 1 : push_outcome(L, VTG_ERROR_SCRIPT);
}

static int next_notification(lua_State *L) {
    const char *name;
    vtg_value value;
    if (!vtg_next_notification(world_of(L), &name, &value)) return 0;
    lua_pushstring(L, name);
    return 1 + push_value(L, value);
}

static int notifications(lua_State *L) {
    lua_newtable(L);
    add_functions(L, (luaL_Reg[]){{"next", next_notification}, {NULL, NULL}});
    lua_getfield(L, -1, "next");
    return 1;
}

static int save(lua_State *L) {
    vtg_blob bytes;
    check(L, vtg_world_save(world_of(L), &bytes));
    lua_pushlstring(L, bytes.data, bytes.size);
    return 1;
}

static int restore(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    return push_outcome(L, vtg_world_restore(world_of(L), bytes, size));
}

static int last_fault(lua_State *L) {
    const runner *r = vm_of(L)->runner;
    lua_pushstring(L, r->faulted ? r->fault : NULL);
    return 1;
}

/* Here the module is the host, and the host prints. */
static void write_log(void *quiet, vtg_log_level level, const char *message) {
    if (!quiet) fprintf(level == VTG_LOG_PRINT ? stdout : stderr, "%s\n", message);
}

static int new_module(lua_State *L);

static void add_host_functions(lua_State *L, void *unused) {
    push_private(L, P_MODULE);
    add_functions(L, (luaL_Reg[]){{"new", new_module},
                                  {"step", step},
                                  {"load", load},
                                  {"notifications", notifications},
                                  {"save", save},
                                  {"restore", restore},
                                  {"last_fault", last_fault},
                                  {NULL, NULL}});
}

static int new_module(lua_State *L) {
    static const char *const known[] = {"seed", "quiet", NULL};
    vtg_options options = vtg_default_options();
    options.log = write_log;
    if (lua_istable(L, 1)) {
        check_keys(L, 1, "new: the option", known);
        lua_getfield(L, 1, "seed");
        options.seed = (uint64_t)luaL_optinteger(L, -1, 0);
        lua_getfield(L, 1, "quiet");
        options.user = lua_toboolean(L, -1) ? L : NULL;
    }
    hosted *h = hosted_new(L);
    vm_open(L);
    vtg_world *world = vtg_world_create(&options);
    h->owns_world = world && hosted_attach(h, world);
    if (!h->owns_world) vtg_world_destroy(world);
    if (!h->owns_world || vm_try(&h->vm, add_host_functions, NULL) != VTG_OK)
        return luaL_error(L, "not enough memory");
    return 1;
}

VTG_API int luaopen_vantage(lua_State *L);

int luaopen_vantage(lua_State *L) {
    luaL_checkversion(L);
    lua_settop(L, 0);
    return new_module(L);
}
