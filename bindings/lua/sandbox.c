/* The standard library that a script gets: nothing that reaches outside, and nothing that can outrun a limit.
 */
#include "script.h"

#include <lualib.h>

/* Replaced functions keep the original in the registry, under this and their name. */
#define ORIGINAL "vantage original "

static int finish_call(lua_State *L, int status, lua_KContext context) { return lua_gettop(L); }

static int call_original(lua_State *L, const char *key) {
    lua_getfield(L, LUA_REGISTRYINDEX, key);
    lua_insert(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, finish_call);
    return lua_gettop(L);
}

static int log_values(lua_State *L, vtg_log_level level) {
    luaL_Buffer line;
    int count = lua_gettop(L);
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1) luaL_addchar(&line, '\t');
        luaL_tolstring(L, i, NULL);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    vtg_log(world_of(L), level, lua_tostring(L, -1));
    return 0;
}

static int print(lua_State *L) { return log_values(L, VTG_LOG_PRINT); }

static int warn(lua_State *L) { return log_values(L, VTG_LOG_WARNING); }

static int refuse_exit(lua_State *L) { return limits_stop(L, "a script cannot call os.exit"); }

static int load_text(lua_State *L) {
    if (lua_gettop(L) < 3) lua_settop(L, 3);
    lua_pushliteral(L, "t");
    lua_replace(L, 3);
    return call_original(L, ORIGINAL "load");
}

/* Hooks are off inside a finaliser, and when one runs is up to the collector. */
static int set_metatable(lua_State *L) {
    int count = lua_gettop(L);
    if (lua_istable(L, 2)) {
        lua_pushliteral(L, "__gc");
        if (lua_rawget(L, 2) != LUA_TNIL) return luaL_error(L, "a script cannot use __gc");
    }
    lua_settop(L, count);
    return call_original(L, ORIGINAL "setmetatable");
}

/* They are also off inside the handler of an error that a hook raised. */
static int run_handler(lua_State *L) {
    if (limits_of(L)->spent) return 1;
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int call_with_handler(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 2);
    lua_pushcclosure(L, run_handler, 1);
    lua_replace(L, 2);
    return call_original(L, ORIGINAL "xpcall");
}

/* And they stay off in the coroutine that such an error ended, so its __close handlers must not run. */
static int close_coroutine(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    if (!limits_stopped(lua_tothread(L, 1))) return call_original(L, ORIGINAL "close");
    lua_pushboolean(L, false);
    return 1;
}

static int resume_wrapped(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    int count = call_original(L, ORIGINAL "resume");
    if (lua_toboolean(L, 1)) return count - 1;
    if (lua_status(thread) > LUA_YIELD) {
        lua_pushcfunction(L, close_coroutine);
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_call(L, 1, 2);
        if (lua_isnil(L, -1)) lua_pop(L, 2); /* else it is the error that closing left */
    }
    if (!limits_of(L)->spent && lua_isstring(L, -1) && !strcmp(lua_tostring(L, -1), "not enough memory"))
        find_place(thread, limits_of(L)->place, sizeof limits_of(L)->place);
    return lua_error(L);
}

static int wrap_coroutine(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, resume_wrapped, 1);
    return 1;
}

/* SplitMix64. The top level has a stream of its own, so that a reload leaves the callbacks' alone. */
static uint64_t next_random(lua_State *L) {
    const vm *v = vm_of(L);
    uint64_t z = v->runner->script->random[v->module != NULL] += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

static int random_number(lua_State *L) {
    if (lua_gettop(L) == 0) {
        lua_pushnumber(L, (double)(next_random(L) >> 11) * 0x1p-53);
        return 1;
    }
    lua_Integer low = lua_gettop(L) > 1 ? luaL_checkinteger(L, 1) : 1;
    lua_Integer high = luaL_checkinteger(L, lua_gettop(L) > 1 ? 2 : 1);
    if (lua_gettop(L) == 1 && high == 0) {
        lua_pushinteger(L, (lua_Integer)next_random(L));
        return 1;
    }
    luaL_argcheck(L, low <= high, lua_gettop(L), "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    uint64_t bits = next_random(L);
    uint64_t drawn = (uint64_t)low + (span ? bits % span : bits);
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static int random_seed(lua_State *L) {
    const vm *v = vm_of(L);
    double number = luaL_optnumber(L, 1, 0);
    uint64_t seed = vtg_world_seed(world_of(L));
    if (!lua_isnoneornil(L, 1)) memcpy(&seed, &number, sizeof seed);
    if (!v->reloading) v->runner->script->random[0] = seed;
    v->runner->script->random[1] = ~seed;
    return 0;
}

/* Leaves the chunk on top. */
static void find_module(lua_State *L, vtg_script *script, const char *name) {
    size_t folder = strlen(script->path);
    while (folder && script->path[folder - 1] != '/' && script->path[folder - 1] != '\\') folder--;
    lua_pushlstring(L, script->path, folder);
    luaL_gsub(L, name, ".", "/");
    lua_concat(L, 2);
    const char *stem = lua_tostring(L, -1);
    if (load_file(L, script, lua_pushfstring(L, "%s.lua", stem))) return;
    const char *why = lua_tostring(L, -1);
    if (!load_file(L, script, lua_pushfstring(L, "%s/init.lua", stem)))
        luaL_error(L, "module '%s' is not found: %s", name, why);
}

static int require(lua_State *L) {
    vm *v = vm_of(L);
    const char *name = luaL_checkstring(L, 1), *outer = v->module;
    lua_settop(L, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (lua_getfield(L, 2, name) != LUA_TNIL)
        return lua_isuserdata(L, -1) && lua_touserdata(L, -1) == v
                   ? luaL_error(L, "module '%s' requires itself", name)
                   : 1;
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    if (lua_getfield(L, -1, name) == LUA_TNIL) find_module(L, v->runner->script, name);
    lua_pushlightuserdata(L, v);
    lua_setfield(L, 2, name);
    lua_pushcfunction(L, describe_error);
    lua_insert(L, -2);
    lua_pushvalue(L, 1);
    v->module = outer ? name : NULL;
    int status = lua_pcall(L, 1, 1, lua_gettop(L) - 2);
    v->module = outer;
    if (status == LUA_OK && lua_isnil(L, -1)) lua_pushboolean(L, true);
    if (status == LUA_OK)
        lua_pushvalue(L, -1);
    else
        lua_pushnil(L);
    lua_setfield(L, 2, name);
    return status == LUA_OK ? 1 : lua_error(L);
}

static void keep_original(lua_State *L, const char *key) {
    lua_getfield(L, -1, key + strlen(ORIGINAL));
    lua_setfield(L, LUA_REGISTRYINDEX, key);
}

/* Opens a library and leaves it on top, without the functions of a NULL-ended list. */
static void open_library(lua_State *L, const char *name, lua_CFunction open, const char *const *dropped) {
    luaL_requiref(L, name, open, true);
    for (; dropped && *dropped; dropped++) {
        lua_pushnil(L);
        lua_setfield(L, -2, *dropped);
    }
}

void open_sandbox(lua_State *L, void *unused) {
    open_library(L, LUA_GNAME, luaopen_base, (const char *[]){"dofile", "loadfile", NULL});
    keep_original(L, ORIGINAL "load");
    keep_original(L, ORIGINAL "setmetatable");
    keep_original(L, ORIGINAL "xpcall");
    add_functions(L, (luaL_Reg[]){{"print", print},
                                  {"warn", warn},
                                  {"load", load_text},
                                  {"setmetatable", set_metatable},
                                  {"xpcall", call_with_handler},
                                  {"require", require},
                                  {NULL, NULL}});
    open_library(L, LUA_COLIBNAME, luaopen_coroutine, NULL);
    keep_original(L, ORIGINAL "close");
    keep_original(L, ORIGINAL "resume");
    add_functions(L, (luaL_Reg[]){{"close", close_coroutine}, {"wrap", wrap_coroutine}, {NULL, NULL}});
    open_library(L, LUA_MATHLIBNAME, luaopen_math, NULL);
    add_functions(L, (luaL_Reg[]){{"random", random_number}, {"randomseed", random_seed}, {NULL, NULL}});
    open_library(L, LUA_OSLIBNAME, luaopen_os,
                 (const char *[]){"execute", "getenv", "remove", "rename", "setlocale", "tmpname", NULL});
    add_functions(L, (luaL_Reg[]){{"exit", refuse_exit}, {NULL, NULL}});
    open_library(L, LUA_STRLIBNAME, luaopen_string, (const char *[]){"dump", NULL});
    open_library(L, LUA_TABLIBNAME, luaopen_table, NULL);
    open_library(L, LUA_UTF8LIBNAME, luaopen_utf8, NULL);
    lua_settop(L, 0);

    lua_newtable(L);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    push_private(L, P_MODULE);
    lua_setfield(L, -2, "vantage");
    lua_setfield(L, -2, "loaded");
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    lua_setfield(L, -2, "preload");
    lua_setglobal(L, "package");
}
