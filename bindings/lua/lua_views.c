/* The functions that are short for the default view's properties and methods. */
#include "vm.h"

static int default_view(lua_State *L) { return push_object(L, vtg_default_view(world_of(L))); }

static int default_field(lua_State *L, const char *name) {
    default_view(L);
    lua_getfield(L, -1, name);
    return 1;
}

static int default_method(lua_State *L, const char *method) {
    default_view(L);
    lua_insert(L, 1);
    return call_method(L, method);
}

static int camera(lua_State *L) {
    return lua_gettop(L) ? default_method(L, "activate") : default_field(L, "camera");
}

static int cursor(lua_State *L) { return default_field(L, "cursor"); }

static int pin_cursor(lua_State *L) { return default_method(L, "set_cursor"); }

static int direction_cursor(lua_State *L) { return default_field(L, "direction_cursor"); }

static int mouse_cursor(lua_State *L) { return default_field(L, "mouse_cursor"); }

static int fov_of(lua_State *L) {
    float focal_length = check_float(L, 1);
    float sensor_height = (float)luaL_optnumber(L, 2, 24);
    luaL_argcheck(L, focal_length > 0, 1, "expected millimetres, above 0");
    luaL_argcheck(L, sensor_height > 0, 2, "expected millimetres, above 0");
    lua_pushnumber(L, vtg_fov_of(focal_length, sensor_height));
    return 1;
}

void open_views(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"view", default_view},
                                  {"camera", camera},
                                  {"cursor", cursor},
                                  {"set_cursor", pin_cursor},
                                  {"direction_cursor", direction_cursor},
                                  {"mouse_cursor", mouse_cursor},
                                  {"fov_of", fov_of},
                                  {NULL, NULL}});
    push_constructor(L, "Impulse");
    lua_setfield(L, -2, "impulse");
}
