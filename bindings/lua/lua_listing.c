/* Lists of classes, their properties and their methods, for editors and the reference. */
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

static void push_property(lua_State *L, const vtg_property *p) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    put(L, "name", vtg_string(p->name));
    put(L, "type", vtg_string(vtg_lua_kinds[p->kind]));
    put(L, "default", p->initial);
    put(L, "unit", vtg_string(p->unit));
    put(L, "doc", vtg_string(p->doc));
    put(L, "read_only", vtg_bool(p->flags & VTG_READ_ONLY));
    put(L, "working_state", vtg_bool(p->flags & VTG_WORKING_STATE));
    put(L, "optional", vtg_bool(p->flags & VTG_OPTIONAL));
    put(L, "bytes", vtg_bool(p->flags & VTG_BYTES));
    put(L, "blend", vtg_bool(p->flags & VTG_BLEND));
    if (p->min != 0 || p->max != 0) {
        put(L, "min", vtg_number(p->min));
        put(L, "max", vtg_number(p->max));
    }
    put_roles(L, p->roles);
    if (!p->choices) return;
    lua_newtable(L);
    for (lua_Integer c = 0; p->choices[c]; c++) {
        lua_pushstring(L, p->choices[c]);
        lua_rawseti(L, -2, c + 1);
    }
    lua_setfield(L, -2, "choices");
}

static void append(lua_State *L) { lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1); }

/* The first argument is a class's name, or an object. */
static const char *check_class(lua_State *L) {
    vtg_world *world = world_of(L);
    const char *name =
        lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : vtg_class_of(world, check_object(L, 1));
    check(L, vtg_property_at(world, name, 0, &(vtg_property){0}) ? VTG_OK : VTG_ERROR_NAME);
    return name;
}

static int list_properties(lua_State *L) {
    const char *class_name = check_class(L);
    vtg_property p;
    lua_newtable(L);
    for (size_t i = 0; vtg_property_at(world_of(L), class_name, i, &p); append(L), i++) push_property(L, &p);
    lua_pushstring(L, class_name);
    return 2;
}

static void push_argument(lua_State *L, const vtg_method *method, size_t index,
                          const vtg_property *argument) {
    vtg_property option;
    push_property(L, argument);
    if (!vtg_option_at(world_of(L), method, index, 0, &option)) return;
    lua_newtable(L);
    for (size_t i = 0; vtg_option_at(world_of(L), method, index, i, &option); append(L), i++)
        push_property(L, &option);
    lua_setfield(L, -2, "options");
}

static void push_listed_method(lua_State *L, const vtg_method *method) {
    vtg_property p;
    lua_newtable(L);
    put(L, "name", vtg_string(method->name));
    put(L, "doc", vtg_string(method->doc));
    put(L, "read_only", vtg_bool(method->flags & VTG_METHOD_READS));
    put(L, "receives", vtg_bool(method->flags & VTG_METHOD_RECEIVES));
    lua_newtable(L);
    for (size_t i = 0; vtg_argument_at(world_of(L), method, i, &p); append(L), i++)
        push_argument(L, method, i, &p);
    lua_setfield(L, -2, "arguments");
    lua_newtable(L);
    for (size_t i = 0; vtg_result_at(world_of(L), method, i, &p); append(L), i++) push_property(L, &p);
    lua_setfield(L, -2, "results");
}

static int list_methods(lua_State *L) {
    const char *class_name = check_class(L);
    const vtg_method *method;
    lua_newtable(L);
    for (size_t i = 0; (method = vtg_method_at(world_of(L), class_name, i)); append(L), i++)
        push_listed_method(L, method);
    lua_pushstring(L, class_name);
    return 2;
}

void open_listing(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"classes", list_classes},
                                  {"properties", list_properties},
                                  {"methods", list_methods},
                                  {NULL, NULL}});
}
