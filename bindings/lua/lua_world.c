/* Clocks, targets, params and messages. */
#include "vm.h"

static int get_time(lua_State *L) {
    lua_pushnumber(L, vtg_time(world_of(L), check_clock(L, 1)));
    return 1;
}

static int time_scale(lua_State *L) {
    lua_pushnumber(L, vtg_time_scale(world_of(L)));
    return 1;
}

static int set_time_scale(lua_State *L) {
    check(L, vtg_set_time_scale(world_of(L), luaL_checknumber(L, 1)));
    return 0;
}

static int shift_origin(lua_State *L) {
    check(L, vtg_shift_origin(world_of(L), check_vec3(L, 1)));
    return 0;
}

static int target(lua_State *L) {
    vtg_id id = vtg_target(world_of(L), luaL_checkstring(L, 1));
    check(L, id ? VTG_OK : VTG_ERROR_NAME);
    return push_object(L, id);
}

static int send(lua_State *L, int name, vtg_result (*call)(vtg_world *, const char *, vtg_value)) {
    const char *text = luaL_checkstring(L, name);
    vtg_value value = to_value(L, name + 1);
    check(L, call(world_of(L), text, value));
    return 0;
}

static int emit(lua_State *L) { return send(L, 1, vtg_emit); }

static int notify(lua_State *L) { return send(L, 1, vtg_notify); }

static int set_param(lua_State *L) { return send(L, 2, vtg_param_set); }

static int get_param(lua_State *L) { return push_value(L, vtg_param(world_of(L), luaL_checkstring(L, 2))); }

/* Walks a copy, so that the loop may change them. */
static int each_param(lua_State *L) {
    vtg_world *world = world_of(L);
    lua_pushcfunction(L, next_field);
    lua_newtable(L);
    for (const char *name = NULL; (name = vtg_param_next(world, name));) {
        push_value(L, vtg_param(world, name));
        lua_setfield(L, -2, name);
    }
    return 2;
}

void open_world(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"time", get_time},
                                  {"time_scale", time_scale},
                                  {"set_time_scale", set_time_scale},
                                  {"shift_origin", shift_origin},
                                  {"target", target},
                                  {"emit", emit},
                                  {"notify", notify},
                                  {NULL, NULL}});
    lua_newtable(L);
    lua_newtable(L);
    add_functions(
        L, (luaL_Reg[]){
               {"__index", get_param}, {"__newindex", set_param}, {"__pairs", each_param}, {NULL, NULL}});
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "params");
    lua_newtable(L);
    lua_setfield(L, -2, "state");
    lua_pushliteral(L, VTG_VERSION);
    lua_setfield(L, -2, "version");
}
