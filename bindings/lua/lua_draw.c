/* vt.draw and vt.plot. */
#include "vm.h"

static uint32_t colour_at(lua_State *L, int index) {
    return (uint32_t)luaL_optinteger(L, index, 0xffffff) & 0xffffff;
}

static int line(lua_State *L) {
    check(L, vtg_draw_line(world_of(L), check_vec3(L, 1), check_vec3(L, 2), colour_at(L, 3)));
    return 0;
}

static int sphere(lua_State *L) {
    check(L, vtg_draw_sphere(world_of(L), check_vec3(L, 1), check_float(L, 2), colour_at(L, 3)));
    return 0;
}

static int label(lua_State *L) {
    check(L, vtg_draw_label(world_of(L), check_vec3(L, 1), luaL_checkstring(L, 2), colour_at(L, 3)));
    return 0;
}

static int plot(lua_State *L) {
    check(L, vtg_plot(world_of(L), luaL_checkstring(L, 1), luaL_checknumber(L, 2)));
    return 0;
}

void open_draw(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"plot", plot}, {NULL, NULL}});
    lua_newtable(L);
    add_functions(L, (luaL_Reg[]){{"line", line}, {"sphere", sphere}, {"label", label}, {NULL, NULL}});
    lua_setfield(L, -2, "draw");
}
