/* Builds the API's table, and is the one protected way from C into Lua. */
#include "script.h"

#include <stdio.h>

/* Its address is the registry's key for a weak table from each vm to its trampoline. */
static const char trampolines = 0;

typedef struct entry {
    job *work;
    void *data;
} entry;

static int trampoline(lua_State *L) {
    const entry *e = lua_touserdata(L, 1);
    lua_settop(L, 0);
    e->work(L, e->data);
    return 0;
}

static void push_closure(lua_State *L, lua_CFunction function) {
    for (int i = 1; i <= UPVALUE_COUNT; i++) lua_pushvalue(L, lua_upvalueindex(i));
    lua_pushcclosure(L, function, UPVALUE_COUNT);
}

void add_functions(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        push_closure(L, functions->func);
        lua_setfield(L, -2, functions->name);
    }
}

void push_named_closure(lua_State *L, lua_CFunction function, const char *name) {
    luaL_checkstack(L, UPVALUE_COUNT + 2, NULL);
    for (int i = 1; i <= UPVALUE_COUNT; i++) lua_pushvalue(L, lua_upvalueindex(i));
    lua_pushstring(L, name);
    lua_pushcclosure(L, function, UPVALUE_COUNT + 1);
}

void push_weak_table(lua_State *L, const char *mode) {
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, mode);
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
}

/* Every name of the module, loaded or not, as the keys of a table. */
static void push_names(lua_State *L) {
    vtg_class_info info;
    lua_newtable(L);
    int set = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushboolean(L, true);
        lua_rawset(L, set);
    }
    for (size_t i = 0; vtg_class_at(world_of(L), i, &info); i++)
        if (info.creatable) {
            lua_pushboolean(L, true);
            lua_setfield(L, set, info.name);
        }
    add_library_names(L, set);
}

/* Constructors and the Lua half of the API are made on first use, which keeps a reload quick. */
static int module_index(lua_State *L) {
    const char *name = luaL_checkstring(L, 2), *names[512];
    vtg_class_info info;
    bool found = name[0] != '_' && push_library(L, name);
    for (size_t i = 0; !found && vtg_class_at(world_of(L), i, &info); i++)
        if (info.creatable && !strcmp(info.name, name)) {
            push_constructor(L, name);
            found = true;
        }
    if (found) {
        lua_pushvalue(L, 2);
        lua_pushvalue(L, -2);
        lua_rawset(L, 1);
        return 1;
    }
    /* A script may ask whether Lua is the host. */
    if (!strcmp(name, "step") || !strcmp(name, "load") || !strcmp(name, "new")) return 0;
    size_t count = 0;
    push_names(L);
    for (lua_pushnil(L); count < COUNT(names) && lua_next(L, -2); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING) names[count++] = lua_tostring(L, -2);
    const char *nearest = vtg_nearest_name(name, names, count);
    return nearest ? luaL_error(L, "vantage has no '%s'; did you mean '%s'?", name, nearest) : 0;
}

int next_field(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    return lua_next(L, 1) ? 2 : 0;
}

static int module_pairs(lua_State *L) {
    push_names(L);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 2)) {
        lua_pushvalue(L, -2);
        lua_gettable(L, 1);
    }
    lua_pushcfunction(L, next_field);
    lua_pushvalue(L, 1);
    return 2;
}

static int build_module(lua_State *L) {
    for (int slot = P_MODULE; slot < P_TRAMPOLINE; slot++) {
        lua_createtable(L, 0, slot == P_MODULE ? 64 : 0);
        lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), slot);
    }
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &trampolines) == LUA_TNIL) {
        push_weak_table(L, "v");
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &trampolines);
    }
    push_closure(L, trampoline);
    lua_pushvalue(L, -1);
    lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), P_TRAMPOLINE);
    lua_rawsetp(L, -2, vm_of(L));

    push_private(L, P_MODULE);
    void (*const parts[])(lua_State *) = {open_values, open_objects,   open_classes, open_world, open_input,
                                          open_views,  open_collision, open_listing, open_shot,  open_draw};
    for (size_t i = 0; i < COUNT(parts); i++) parts[i](L);
    lua_newtable(L);
    add_functions(L, (luaL_Reg[]){{"__index", module_index}, {"__pairs", module_pairs}, {NULL, NULL}});
    lua_setmetatable(L, -2);
    return 1;
}

void vm_open(lua_State *L) {
    luaL_checkstack(L, UPVALUE_COUNT + 4, NULL);
    for (int i = UP_VM + 1; i <= UPVALUE_COUNT; i++) {
        if (i == UP_OBJECTS)
            push_weak_table(L, "v");
        else
            lua_newtable(L);
    }
    lua_pushcclosure(L, build_module, UPVALUE_COUNT);
    lua_call(L, 0, 1);
}

vtg_author vm_author(const vm *v) {
    const runner *r = v->runner;
    return vtg_set_author(r->world, (vtg_author){r->owner, v->module, r->script != NULL});
}

/* Whether a message starts with a file and line of the user's. */
static bool starts_with_place(const char *text) {
    for (const char *at = text; *at && *at != '\n'; at++)
        if (at[0] == ':' && at[1] >= '0' && at[1] <= '9') return strncmp(text, "vantage/", 8) != 0;
    return false;
}

int describe_error(lua_State *L) {
    lua_Debug frame;
    const char *text = lua_type(L, 1) == LUA_TSTRING || lua_type(L, 1) == LUA_TNUMBER
                           ? lua_tostring(L, 1)
                           : lua_pushfstring(L, "an error whose value is a %s", luaL_typename(L, 1));
    for (int level = 1; !starts_with_place(text) && level < 32 && lua_getstack(L, level, &frame); level++)
        if (lua_getinfo(L, "Sl", &frame) && frame.source[0] == '@' && frame.currentline > 0)
            text = lua_pushfstring(L, "%s:%d: %s", frame.source + 1, frame.currentline, text);
    if (strstr(text, "\nstack traceback:")) {
        lua_pushstring(L, text);
        return 1;
    }
    luaL_traceback(L, L, text, 1);
    return 1;
}

void report_fault(runner *r, const char *text) {
    char copy[sizeof r->fault];
    snprintf(copy, sizeof copy, "%s", text);
    char *trace = strstr(copy, "\nstack traceback:");
    char *last = strrchr(copy, '\n');
    if (trace && !strcmp(last, "\n\t[C]: in ?")) *last = 0; /* the trampoline */
    if (trace && !strchr(trace + 1, '\n')) *trace = 0;
    snprintf(r->fault, sizeof r->fault, "%.*s", trace ? (int)(trace - copy) : (int)sizeof copy, copy);
    r->faulted = true;
    vtg_log(r->world, VTG_LOG_FAULT, copy);
}

static vtg_result enter(vm *v, job *work, void *data, bool is_fault) {
    lua_State *L = v->lua;
    runner *r = v->runner;
    if (!lua_checkstack(L, 8)) return vtg_fail(r->world, VTG_ERROR_MEMORY, "out of memory");
    int top = lua_gettop(L);
    lua_pushcfunction(L, describe_error);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &trampolines);
    lua_rawgetp(L, -1, v);
    lua_pushlightuserdata(L, &(entry){work, data});
    vtg_author previous = vm_author(v);
    if (v->limits) limits_enter(v->limits, v->module != NULL);
    int status = lua_pcall(L, 1, 0, top + 1);
    const char *text = status == LUA_OK                 ? NULL
                       : lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1)
                                                        : "an error with no message";
    if (v->limits) text = limits_leave(v->limits, L, status, text);
    vtg_set_author(r->world, previous);
    if (text) {
        char full[sizeof r->fault];
        name_the_file(r->script, text, full, sizeof full);
        if (is_fault) report_fault(r, full);
        char *trace = strstr(full, "\nstack traceback:");
        if (trace) *trace = 0;
        vtg_fail(r->world, VTG_ERROR_SCRIPT, full);
    }
    lua_settop(L, top);
    return !text ? VTG_OK : status == LUA_ERRMEM ? VTG_ERROR_MEMORY : VTG_ERROR_SCRIPT;
}

vtg_result vm_try(vm *v, job *work, void *data) { return enter(v, work, data, false); }

vtg_result vm_run(vm *v, job *work, void *data) { return enter(v, work, data, true); }

int push_outcome(lua_State *L, vtg_result result) {
    if (result == VTG_OK) {
        lua_pushboolean(L, true);
        return 1;
    }
    lua_pushnil(L);
    lua_pushstring(L, vtg_last_error(world_of(L)));
    return 2;
}

int refuse_name(lua_State *L, const char *what, const char *name, const char *const *known) {
    size_t count = 0;
    while (known[count]) count++;
    const char *nearest = vtg_nearest_name(name, known, count);
    return luaL_error(L, nearest ? "%s '%s' is unknown; did you mean '%s'?" : "%s '%s' is unknown", what,
                      name, nearest);
}

unsigned index_in(lua_State *L, const char *what, const char *name, const char *const *known) {
    for (unsigned i = 0; known[i]; i++)
        if (!strcmp(known[i], name)) return i;
    return (unsigned)refuse_name(L, what, name, known);
}

void check_keys(lua_State *L, int table, const char *what, const char *const *known) {
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : luaL_typename(L, -2);
        index_in(L, what, name, known);
    }
}

vtg_clock check_clock(lua_State *L, int index) {
    static const char *const names[] = {[VTG_CLOCK_GAME] = "game", [VTG_CLOCK_REAL] = "real", NULL};
    const char *name = lua_isnoneornil(L, index)           ? "game"
                       : lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index)
                                                           : luaL_typename(L, index);
    return (vtg_clock)index_in(L, "the clock", name, names);
}
