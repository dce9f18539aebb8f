#include "host.h"

static void world_ended(void *r) { ((runner *)r)->world = NULL; }

static int finalise(lua_State *L) {
    hosted *h = lua_touserdata(L, 1);
    vtg_world *world = h->runner.world;
    if (h->owns_world)
        vtg_world_destroy(world);
    else if (world)
        vtg_owner_destroy(world, h->runner.owner);
    h->runner.world = NULL;
    return 0;
}

hosted *hosted_new(lua_State *L) {
    hosted *h = lua_newuserdatauv(L, sizeof *h, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    *h = (hosted){.vm = {.runner = &h->runner, .lua = lua_tothread(L, -1)}, .runner.vm = &h->vm};
    lua_pop(L, 1);
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, finalise);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return h;
}

bool hosted_attach(hosted *h, vtg_world *world) {
    vtg_personality personality = personality_of(&h->runner, "(lua)");
    add_saving(&personality);
    personality.end = world_ended;
    h->runner.owner = vtg_owner_create(vtg_world_native(world), &personality);
    if (h->runner.owner) h->runner.world = vtg_world_native(world);
    return h->runner.owner != 0;
}

/* The world calls back for as long as both exist, so the table is kept from the collector. */
static int open_in_host(lua_State *L) {
    hosted *h = hosted_new(L);
    vm_open(L);
    lua_pushvalue(L, -1);
    luaL_ref(L, LUA_REGISTRYINDEX);
    return hosted_attach(h, lua_touserdata(L, 1)) ? 1 : 0;
}

vtg_result vtg_lua_open(vtg_world *world, lua_State *L) {
    if (!world || !L) return vtg_fail(world, VTG_ERROR_ARGUMENT, "the lua_State is NULL");
    vtg_result result = check_lua(world);
    if (result != VTG_OK) return result;
    if (!lua_checkstack(L, 2)) return vtg_fail(world, VTG_ERROR_MEMORY, "out of memory");
    lua_pushcfunction(L, open_in_host);
    lua_pushlightuserdata(L, world);
    int status = lua_pcall(L, 1, 1, 0);
    if (status == LUA_OK && lua_istable(L, -1)) return VTG_OK;
    lua_pop(L, 1);
    return status == LUA_OK ? VTG_ERROR_STAGE : vtg_fail(world, VTG_ERROR_MEMORY, "out of memory");
}
