/* Colliders and sweeps. */
#include "vm.h"

static int add_box(lua_State *L) {
    vtg_world *world = world_of(L);
    vtg_vec3 min = check_vec3(L, 1), max = check_vec3(L, 2);
    vtg_author previous = vm_author(vm_of(L));
    return push_made(L, vtg_add_box(world, min, max), previous);
}

static size_t check_triples(lua_State *L, int index) {
    luaL_checktype(L, index, LUA_TTABLE);
    size_t length = lua_rawlen(L, index);
    luaL_argcheck(L, length % 3 == 0 && length <= 150000000, index, "expected a flat list of threes");
    return length;
}

static int add_mesh(lua_State *L) {
    vtg_world *world = world_of(L);
    bool indexed = !lua_isnoneornil(L, 2);
    size_t numbers = check_triples(L, 1);
    size_t corners = indexed ? check_triples(L, 2) : numbers / 3;
    luaL_argcheck(L, corners % 3 == 0, 1, "without indices, expected nine numbers for each triangle");
    float *xyz = lua_newuserdatauv(L, numbers * sizeof *xyz, 0);
    uint32_t *indices = indexed ? lua_newuserdatauv(L, corners * sizeof *indices, 0) : NULL;
    for (size_t i = 0; i < numbers; lua_pop(L, 1), i++) {
        if (lua_rawgeti(L, 1, (lua_Integer)i + 1) != LUA_TNUMBER)
            return luaL_error(L, "add_mesh: xyz[%I] is a %s, not a number", (lua_Integer)i + 1,
                              luaL_typename(L, -1));
        xyz[i] = (float)lua_tonumber(L, -1);
    }
    for (size_t i = 0; indexed && i < corners; lua_pop(L, 1), i++) {
        lua_rawgeti(L, 2, (lua_Integer)i + 1);
        lua_Unsigned vertex = (lua_Unsigned)lua_tointeger(L, -1) - 1;
        if (vertex >= numbers / 3)
            return luaL_error(L, "add_mesh: indices[%I] is not an index from 1 to %I", (lua_Integer)i + 1,
                              (lua_Integer)numbers / 3);
        indices[i] = (uint32_t)vertex;
    }
    vtg_author previous = vm_author(vm_of(L));
    return push_made(L, vtg_add_mesh(world, xyz, numbers / 3, indices, corners / 3), previous);
}

static uint32_t check_mask(lua_State *L, int index) {
    if (lua_getfield(L, index, "mask") == LUA_TNIL) return UINT32_MAX;
    luaL_argcheck(L, lua_isinteger(L, -1), index, "mask must be an integer");
    return (uint32_t)lua_tointeger(L, -1);
}

static void check_filter(lua_State *L, int index, vtg_filter *filter, vtg_id ignored[16]) {
    static const char *const known[] = {"mask", "ignore", NULL};
    luaL_checktype(L, index, LUA_TTABLE);
    check_keys(L, index, "sweep: the filter's field", known);
    filter->mask = check_mask(L, index);
    lua_getfield(L, index, "ignore");
    vtg_value list = to_value(L, -1);
    luaL_argcheck(L, list.type == VTG_NIL || (list.type == VTG_LIST && list.size <= 16), index,
                  "ignore must be a list of up to 16 targets");
    for (; filter->ignore_count < list.size; filter->ignore_count++) {
        luaL_argcheck(L, list.items[filter->ignore_count].type == VTG_OBJECT, index,
                      "ignore must hold targets");
        ignored[filter->ignore_count] = list.items[filter->ignore_count].id;
    }
}

static int sweep(lua_State *L) {
    vtg_id ignored[16];
    vtg_filter filter = {UINT32_MAX, ignored, 0};
    vtg_vec3 from = check_vec3(L, 1), to = check_vec3(L, 2);
    float radius = (float)luaL_optnumber(L, 3, 0);
    bool blocked = false;
    vtg_hit hit;
    if (!lua_isnoneornil(L, 4)) check_filter(L, 4, &filter, ignored);
    check(L, vtg_sweep(world_of(L), from, to, radius, &filter, &blocked, &hit));
    if (!blocked) {
        lua_pushnil(L);
        return 1;
    }
    vtg_value what = vtg_last_hit(world_of(L));
    lua_createtable(L, 0, 4);
    push_value(L, what);
    lua_setfield(L, -2, "collider");
    lua_pushnumber(L, hit.distance);
    lua_setfield(L, -2, "distance");
    push_vec3(L, hit.position);
    lua_setfield(L, -2, "position");
    push_vec3(L, hit.normal);
    lua_setfield(L, -2, "normal");
    return 1;
}

void open_collision(lua_State *L) {
    add_functions(L,
                  (luaL_Reg[]){{"add_box", add_box}, {"add_mesh", add_mesh}, {"sweep", sweep}, {NULL, NULL}});
}
