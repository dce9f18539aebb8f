/* vt.input. */
#include "vm.h"

static int device_at(lua_State *L, int index, int otherwise) {
    lua_Integer device = luaL_optinteger(L, index, otherwise);
    luaL_argcheck(L, device >= otherwise && device < VTG_MAX_DEVICES, index, "device must be from 0 to 15");
    return (int)device;
}

static bool check_boolean(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TBOOLEAN);
    return lua_toboolean(L, index);
}

static int push_key(lua_State *L) {
    check(L, vtg_push_key(world_of(L), luaL_checkstring(L, 1), check_boolean(L, 2), device_at(L, 3, 0)));
    return 0;
}

static int push_wheel(lua_State *L) {
    check(L, vtg_push_wheel(world_of(L), check_float(L, 1), device_at(L, 2, 0)));
    return 0;
}

static int push_axis(lua_State *L) {
    check(L, vtg_push_axis(world_of(L), luaL_checkstring(L, 1), check_float(L, 2), device_at(L, 3, 0)));
    return 0;
}

static int push_look(lua_State *L) {
    check(L, vtg_push_look(world_of(L), check_float(L, 1), check_float(L, 2), device_at(L, 3, 0)));
    return 0;
}

static int push_gyro(lua_State *L) {
    vtg_vec3 gravity = lua_isnoneornil(L, 2) ? vtg_vec(0, 0, 0) : check_vec3(L, 2);
    check(L, vtg_push_gyro(world_of(L), check_vec3(L, 1), gravity, device_at(L, 3, 0)));
    return 0;
}

static int push_focus(lua_State *L) {
    check(L, vtg_push_focus(world_of(L), check_boolean(L, 1), device_at(L, 2, 0)));
    return 0;
}

static int push_leave(lua_State *L) {
    check(L, vtg_push_leave(world_of(L), device_at(L, 1, 0)));
    return 0;
}

static int push_touch(lua_State *L) {
    static const char *const phases[] = {"down", "move", "up", NULL};
    vtg_touch_phase phase = (vtg_touch_phase)index_in(L, "the phase", luaL_checkstring(L, 2), phases);
    check(L, vtg_push_touch(world_of(L), luaL_checkinteger(L, 1), phase, check_float(L, 3), check_float(L, 4),
                            device_at(L, 5, 0)));
    return 0;
}

static int push_mouse(lua_State *L) {
    float x = (float)luaL_optnumber(L, 3, 0);
    float y = (float)luaL_optnumber(L, 4, 0);
    check(L, vtg_push_mouse(world_of(L), check_float(L, 1), check_float(L, 2), x, y, device_at(L, 5, 0)));
    return 0;
}

static int is_down(lua_State *L) {
    bool down = false;
    check(L, vtg_key_down(world_of(L), luaL_checkstring(L, 1), device_at(L, 2, -1), &down));
    lua_pushboolean(L, down);
    return 1;
}

static int axis(lua_State *L) {
    float value = 0;
    check(L, vtg_axis(world_of(L), luaL_checkstring(L, 1), device_at(L, 2, -1), &value));
    lua_pushnumber(L, value);
    return 1;
}

void open_input(lua_State *L) {
    lua_newtable(L);
    add_functions(L, (luaL_Reg[]){{"push_key", push_key},
                                  {"push_mouse", push_mouse},
                                  {"push_wheel", push_wheel},
                                  {"push_axis", push_axis},
                                  {"push_look", push_look},
                                  {"push_gyro", push_gyro},
                                  {"push_focus", push_focus},
                                  {"push_leave", push_leave},
                                  {"push_touch", push_touch},
                                  {"is_down", is_down},
                                  {"axis", axis},
                                  {NULL, NULL}});
    lua_setfield(L, -2, "input");
}
