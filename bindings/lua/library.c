/* Loads the files of lua/, which are built in, when a script first needs each. */
#include "script.h"

#include "lua_sources.h"

typedef struct library {
    const char *chunk, *source;
    size_t size;
    const char *exports[10]; /* one that starts with _ is for the bindings alone */
} library;

#define SOURCE(name) "=vantage/" #name ".lua", (const char *)name##_lua, sizeof name##_lua

static const library libraries[] = {
    {SOURCE(tasks),
     {"after", "every", "spawn", "wait", "wait_blend", "_gather_timers", "_run_timer", "_ended_tasks",
      "_rebase_timers"}},

    {SOURCE(console), {"describe", "_evaluate", "_complete"}},
};

static int note_timers(lua_State *L) {
    vm_of(L)->has_timers = lua_toboolean(L, 1);
    vm_of(L)->uses_timers = true;
    return 0;
}

static int is_loading(lua_State *L) {
    lua_pushboolean(L, vm_of(L)->loading);
    return 1;
}

/* Resumes a task. Its error is a fault of its own, except during a load, which it fails. */
static int resume_task(lua_State *L) {
    vm *v = vm_of(L);
    lua_State *task = lua_tothread(L, 1);
    int count = lua_gettop(L) - 1, results;
    if (!lua_checkstack(task, count + 1)) return luaL_error(L, "not enough memory");
    lua_xmove(L, task, count);
    int status = lua_resume(task, L, count, &results);
    if (status == LUA_OK || status == LUA_YIELD) {
        lua_pop(task, results);
        lua_pushboolean(L, status == LUA_YIELD);
        return 1;
    }
    const char *why = "a task raised an error that is not a string";
    if (lua_type(task, -1) == LUA_TSTRING) why = lua_tostring(task, -1);
    if (status == LUA_ERRMEM && v->limits && !v->limits->spent) {
        why = limits_explain_memory(v->limits, task);
    }
    luaL_traceback(L, task, why, 0);
    if (v->module || (v->limits && v->limits->spent)) return lua_error(L);
    char text[sizeof v->runner->fault];
    name_the_file(v->runner->script, lua_tostring(L, -1), text, sizeof text);
    report_fault(v->runner, text);
    return 0;
}

static void load_library(lua_State *L, size_t index) {
    const library *l = &libraries[index];
    if (vm_of(L)->libraries >> index & 1) return;
    luaL_checkstack(L, UPVALUE_COUNT + 8, NULL);
    if (luaL_loadbufferx(L, l->source, l->size, l->chunk, "t") != LUA_OK) lua_error(L);
    push_private(L, P_MODULE);
    push_private(L, P_LIBRARY);
    lua_newtable(L);
    add_functions(
        L, (luaL_Reg[]){
               {"note_timers", note_timers}, {"loading", is_loading}, {"resume", resume_task}, {NULL, NULL}});
    lua_call(L, 3, 0);
    vm_of(L)->libraries |= 1u << index;
}

bool push_library(lua_State *L, const char *name) {
    for (size_t i = 0; i < COUNT(libraries); i++) {
        for (size_t e = 0; e < COUNT(libraries[i].exports) && libraries[i].exports[e]; e++) {
            if (strcmp(libraries[i].exports[e], name) != 0) continue;
            load_library(L, i);
            push_private(L, P_LIBRARY);
            lua_getfield(L, -1, name);
            lua_remove(L, -2);
            return true;
        }
    }
    return false;
}

void add_library_names(lua_State *L, int set) {
    for (size_t i = 0; i < COUNT(libraries); i++)
        for (size_t e = 0; e < COUNT(libraries[i].exports) && libraries[i].exports[e]; e++)
            if (libraries[i].exports[e][0] != '_') {
                lua_pushboolean(L, true);
                lua_setfield(L, set, libraries[i].exports[e]);
            }
}
