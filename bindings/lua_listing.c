/* Lists of classes and their properties, for editors and the reference. */
#include "vm.h"

static void put(lua_State *L, const char *name, vtg_value value) {
    push_value(L, value);
    lua_setfield(L, -2, name);
}

static void put_roles(lua_State *L, unsigned bits) {
    lua_newtable(L);
    for (unsigned i = 0; vtg_lua_roles[i]; i++)
        if (bits >> i & 1) put(L, vtg_lua_roles[i], vtg_bool(true));
    lua_setfield(L, -2, "roles");
}

static int list_classes(lua_State *L) {
    vtg_class_info info;
    lua_newtable(L);
    for (size_t i = 0; vtg_class_at(world_of(L), i, &info); i++) {
        lua_newtable(L);
        put(L, "name", vtg_string(info.name));
        put(L, "doc", vtg_string(info.doc));
        put(L, "base", vtg_string(info.base));
        put(L, "creatable", vtg_bool(info.creatable));
        put_roles(L, info.roles);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int list_properties(lua_State *L) {
    vtg_world *world = world_of(L);
    const char *class_name =
        lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : vtg_class_of(world, check_object(L, 1));
    vtg_property p;
    check(L, vtg_property_at(world, class_name, 0, &p) ? VTG_OK : VTG_ERROR_NAME);
    lua_newtable(L);
    for (size_t i = 0; vtg_property_at(world, class_name, i, &p); i++) {
        lua_newtable(L);
        put(L, "name", vtg_string(p.name));
        put(L, "type", vtg_string(vtg_lua_kinds[p.kind]));
        put(L, "default", p.initial);
        put(L, "unit", vtg_string(p.unit));
        put(L, "doc", vtg_string(p.doc));
        put(L, "read_only", vtg_bool(p.flags & VTG_READ_ONLY));
        put(L, "working_state", vtg_bool(p.flags & VTG_WORKING_STATE));
        if (p.min != 0 || p.max != 0) {
            put(L, "min", vtg_number(p.min));
            put(L, "max", vtg_number(p.max));
        }
        put_roles(L, p.roles);
        if (p.choices) lua_newtable(L);
        for (lua_Integer c = 0; p.choices && p.choices[c]; c++) {
            lua_pushstring(L, p.choices[c]);
            lua_rawseti(L, -2, c + 1);
        }
        if (p.choices) lua_setfield(L, -2, "choices");
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_pushstring(L, class_name);
    return 2;
}

void open_listing(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"classes", list_classes}, {"properties", list_properties}, {NULL, NULL}});
}
