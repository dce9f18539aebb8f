/* The methods of cameras. */
#include "vm.h"

static int match(lua_State *L) {
    vtg_id id = check_object(L, 1);
    vtg_value source = to_value(L, 2);
    if (!vm_of(L)->reloading) check(L, vtg_camera_match(world_of(L), id, source));
    return 0;
}

static int snap(lua_State *L) {
    if (!vm_of(L)->reloading) check(L, vtg_camera_snap(world_of(L), check_object(L, 1)));
    return 0;
}

static int fit_box(lua_State *L) {
    vtg_id id = check_object(L, 1);
    vtg_vec3 min = check_vec3(L, 2);
    vtg_vec3 max = check_vec3(L, 3);
    float padding = (float)luaL_optnumber(L, 4, 0);
    if (!vm_of(L)->reloading) check(L, vtg_camera_fit_box(world_of(L), id, min, max, padding));
    return 0;
}

static int receive(lua_State *L) {
    size_t size;
    const char *packet = luaL_checklstring(L, 2, &size);
    return push_outcome(L, vtg_remote_receive(world_of(L), check_object(L, 1), packet, size));
}

static int move_by(lua_State *L) {
    check(L, vtg_camera2d_move_by(world_of(L), check_object(L, 1), check_float(L, 2), check_float(L, 3)));
    return 0;
}

static int fling(lua_State *L) {
    check(L, vtg_camera2d_fling(world_of(L), check_object(L, 1), check_float(L, 2), check_float(L, 3)));
    return 0;
}

static int fling_zoom(lua_State *L) {
    check(L, vtg_camera2d_fling_zoom(world_of(L), check_object(L, 1), check_float(L, 2)));
    return 0;
}

static int zoom_by(lua_State *L) {
    bool anchored = !lua_isnoneornil(L, 3);
    float screen[] = {anchored ? check_float(L, 3) : 0, anchored ? check_float(L, 4) : 0};
    check(L,
          vtg_camera2d_zoom_by(world_of(L), check_object(L, 1), check_float(L, 2), anchored ? screen : NULL));
    return 0;
}

static int map_point(lua_State *L, vtg_result (*map)(vtg_world *, vtg_id, float[2])) {
    float point[] = {check_float(L, 2), check_float(L, 3)};
    check(L, map(world_of(L), check_object(L, 1), point));
    lua_pushnumber(L, point[0]);
    lua_pushnumber(L, point[1]);
    return 2;
}

static int to_world(lua_State *L) { return map_point(L, vtg_camera2d_to_world); }

static int to_screen(lua_State *L) { return map_point(L, vtg_camera2d_to_screen); }

static int fov_of(lua_State *L) {
    float focal_length = check_float(L, 1);
    float sensor_height = (float)luaL_optnumber(L, 2, 24);
    luaL_argcheck(L, focal_length > 0, 1, "expected millimetres, above 0");
    luaL_argcheck(L, sensor_height > 0, 2, "expected millimetres, above 0");
    lua_pushnumber(L, vtg_fov_of(focal_length, sensor_height));
    return 1;
}

void open_cameras(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"fov_of", fov_of}, {NULL, NULL}});
    add_methods(L, (luaL_Reg[]){{"match", match},
                                {"snap", snap},
                                {"fit_box", fit_box},
                                {"receive", receive},
                                {"move_by", move_by},
                                {"zoom_by", zoom_by},
                                {"fling", fling},
                                {"fling_zoom", fling_zoom},
                                {"to_world", to_world},
                                {"to_screen", to_screen},
                                {NULL, NULL}});
}
