/* Defining classes in Lua. */
#include "vm.h"

enum { MAX_PROPERTIES = 64 };

const char *const vtg_lua_kinds[] = {"boolean", "integer",  "number",    "choice",   "string", "vector",
                                     "point",   "rotation", "transform", "provider", "object", "function",
                                     "objects", "points",   "numbers",   "data",     NULL};
const char *const vtg_lua_roles[] = {"provider",  "cursor",   "camera", "modifier", "control",
                                     "behaviour", "target",   "view",   "collider", "path",
                                     "group",     "function", NULL};

/* Each leaves what it reads on the stack, which keeps it alive. */
static const char *text_field(lua_State *L, int table, const char *name) {
    int type = lua_getfield(L, table, name);
    if (type != LUA_TNIL && type != LUA_TSTRING)
        luaL_error(L, "%s: expected a string, got a %s", name, luaL_typename(L, -1));
    return lua_tostring(L, -1);
}

static double number_field(lua_State *L, int table, const char *name, double otherwise) {
    int type = lua_getfield(L, table, name);
    if (type != LUA_TNIL && type != LUA_TNUMBER)
        luaL_error(L, "%s: expected a number, got a %s", name, luaL_typename(L, -1));
    return type == LUA_TNIL ? otherwise : lua_tonumber(L, -1);
}

static bool flag_field(lua_State *L, int table, const char *name, bool otherwise) {
    return lua_getfield(L, table, name) == LUA_TNIL ? otherwise : lua_toboolean(L, -1);
}

static vtg_kind kind_of(lua_State *L, int index, const vtg_value *initial) {
    static const vtg_kind by_type[] = {VTG_KIND_DATA,     VTG_KIND_BOOL,     VTG_KIND_NUMBER,
                                       VTG_KIND_NUMBER,   VTG_KIND_STRING,   VTG_KIND_VECTOR,
                                       VTG_KIND_ROTATION, VTG_KIND_TRANSFORM};
    if (initial->type == VTG_LIST && test_vec3(L, index, &(vtg_vec3){0})) return VTG_KIND_VECTOR;
    return initial->type < COUNT(by_type) ? by_type[initial->type] : VTG_KIND_DATA;
}

static const char *const *choices_of(lua_State *L, int spec) {
    if (lua_getfield(L, spec, "choices") == LUA_TNIL) return NULL;
    vtg_value list = to_value(L, -1);
    const char **choices = lua_newuserdatauv(L, (list.size + 1) * sizeof *choices, 0);
    for (size_t i = 0; i < list.size; i++)
        choices[i] = list.type == VTG_LIST && list.items[i].type == VTG_STRING ? list.items[i].string : NULL;
    choices[list.size] = NULL;
    return choices;
}

/* The value on top is a default, or comes from vt.property. */
static vtg_property read_property(lua_State *L, const char *name) {
    int spec = lua_gettop(L);
    vtg_property p = {.name = name};
    luaL_checkstack(L, 24, NULL);
    push_private(L, P_PROPERTY);
    if (!lua_getmetatable(L, spec) || !lua_rawequal(L, -1, -2)) {
        if (lua_isfunction(L, spec))
            luaL_error(L, "%s: a default cannot be a function; use vt.property { type = \"function\" }",
                       name);
        p.initial = to_value(L, spec);
        p.kind = kind_of(L, spec, &p.initial);
        return p;
    }
    lua_getfield(L, spec, "default");
    int initial = lua_gettop(L);
    p.initial = to_value(L, initial);
    p.choices = choices_of(L, spec);
    const char *type = text_field(L, spec, "type");
    const char *role = text_field(L, spec, "role");
    p.kind = type        ? (vtg_kind)index_in(L, "the type", type, vtg_lua_kinds)
             : p.choices ? VTG_KIND_CHOICE
                         : kind_of(L, initial, &p.initial);
    p.roles = role ? 1u << index_in(L, "the role", role, vtg_lua_roles) : 0;
    p.min = number_field(L, spec, "min", -1e30);
    p.max = number_field(L, spec, "max", 1e30);
    if (p.min == -1e30 && p.max == 1e30) p.min = p.max = 0;
    p.unit = text_field(L, spec, "unit");
    p.doc = text_field(L, spec, "doc");
    if (flag_field(L, spec, "followed", p.kind == VTG_KIND_PROVIDER && !strcmp(name, "target")))
        p.flags |= VTG_FOLLOWED;
    if (flag_field(L, spec, "motion", false)) p.flags |= VTG_MOTION;
    return p;
}

static size_t read_properties(lua_State *L, int table, vtg_property *properties) {
    vtg_value names[2 * MAX_PROPERTIES];
    size_t count = 0;
    if (lua_isnil(L, table)) return 0;
    if (!lua_istable(L, table))
        luaL_error(L, "properties: expected a table, got a %s", luaL_typename(L, table));
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1), count++) {
        if (count == MAX_PROPERTIES || lua_type(L, -2) != LUA_TSTRING)
            luaL_error(L, "properties: expected up to %d, each with a name", MAX_PROPERTIES);
        to_simple_value(L, -2, &names[2 * count]);
    }
    sort_pairs(names, count);
    for (size_t i = 0; i < count; i++) {
        lua_getfield(L, table, names[2 * i].string);
        properties[i] = read_property(L, names[2 * i].string);
    }
    return count;
}

static bool is_optional_callback(const char *name) {
    return !strcmp(name, "on_seek") || !strcmp(name, "on_match") || !strcmp(name, "on_publish") ||
           !strcmp(name, "on_touch");
}

/* Any other function is a method, unless its name is so near to a callback's that it must be a slip. */
static void check_definition(lua_State *L, const char *class_name) {
    static const char *const known[] = {"update", "on_key", "on_mouse", "on_axis",  "on_focus", "properties",
                                        "look",   "doc",    "extends",  "defaults", NULL};

    enum { OLDEST = 8 }; /* a method that is near only to a later one is older than that */

    bool has_update = lua_getfield(L, 2, "update") == LUA_TFUNCTION;
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : luaL_typename(L, -2);
        const char *nearest = vtg_nearest_name(name, known, OLDEST);
        bool is_handler = !strncmp(name, "on_", 3);
        bool is_method = lua_isfunction(L, -1) &&
                         (is_optional_callback(name) || !(nearest && (is_handler || !has_update)));
        if (!is_method) {
            index_in(L, lua_pushfstring(L, "%s: the field", class_name), name, known);
            lua_pop(L, 1);
        }
    }
}

/* A method may be older than a property of its base, so its name is not taken for that property's. */
static void reserve_methods(lua_State *L, const vtg_class *definition) {
    vtg_property p;
    for (size_t i = 0; vtg_property_at(world_of(L), definition->name, i, &p); lua_pop(L, 1), i++) {
        if (lua_getfield(L, 2, p.name) != LUA_TFUNCTION) continue;
        lua_pushboolean(L, false);
        lua_setfield(L, lua_upvalueindex(UP_KEYS), p.name);
    }
}

/* A function of either name is a method. */
static void read_inheritance(lua_State *L, vtg_class *definition) {
    push_parent_name(L, 2);
    if (lua_type(L, -1) == LUA_TSTRING)
        definition->extends = lua_tostring(L, -1);
    else if (!lua_isnil(L, -1) && !lua_isfunction(L, -1))
        luaL_error(L, "%s.extends: expected a class or its name, got a %s", definition->name,
                   luaL_typename(L, -1));
    if (lua_getfield(L, 2, "defaults") != LUA_TFUNCTION)
        definition->defaults = to_settings(L, lua_gettop(L), "defaults", &definition->default_count);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
}

static int define(lua_State *L, unsigned role) {
    vtg_property properties[MAX_PROPERTIES];
    vtg_world *world = world_of(L);
    vtg_class definition = vtg_default_class(luaL_checkstring(L, 1), role);
    luaL_checktype(L, 2, LUA_TTABLE);
    check_definition(L, definition.name);
    read_inheritance(L, &definition);
    int update = lua_getfield(L, 2, "update");
    if (role != VTG_ROLE_CURSOR && update != LUA_TFUNCTION && !(definition.extends && update == LUA_TNIL))
        return luaL_error(L, "%s: expected an update function", definition.name);
    bind_callbacks(L, 2, &definition);
    definition.doc = text_field(L, 2, "doc");
    definition.look = flag_field(L, 2, "look", false);
    lua_getfield(L, 2, "properties");
    definition.property_count = read_properties(L, lua_gettop(L), properties);
    definition.properties = properties;
    vtg_author previous = vm_author(vm_of(L));
    vtg_result result = vtg_define(world, &definition);
    vtg_set_author(world, previous);
    check(L, result);
    luaL_checkstack(L, 8, NULL);
    for (size_t i = 0; i < definition.property_count; i++) {
        lua_pushstring(L, properties[i].name);
        remember_key(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    reserve_methods(L, &definition);
    push_private(L, P_CLASSES);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, definition.name);
    push_constructor(L, definition.name);
    return 1;
}

static int define_camera(lua_State *L) { return define(L, VTG_ROLE_CAMERA); }

static int define_modifier(lua_State *L) { return define(L, VTG_ROLE_MODIFIER); }

static int define_cursor(lua_State *L) { return define(L, VTG_ROLE_CURSOR); }

static int define_control(lua_State *L) { return define(L, VTG_ROLE_CONTROL); }

static int define_behaviour(lua_State *L) { return define(L, VTG_ROLE_BEHAVIOUR); }

static int property(lua_State *L) {
    static const char *const known[] = {"type",    "default", "min",      "max",    "unit", "doc",
                                        "choices", "role",    "followed", "motion", NULL};
    luaL_checktype(L, 1, LUA_TTABLE);
    check_keys(L, 1, "property: the field", known);
    push_private(L, P_PROPERTY);
    lua_setmetatable(L, 1);
    lua_settop(L, 1);
    return 1;
}

void open_classes(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"define_camera", define_camera},
                                  {"define_modifier", define_modifier},
                                  {"define_cursor", define_cursor},
                                  {"define_control", define_control},
                                  {"define_behaviour", define_behaviour},
                                  {"property", property},

                                  {NULL, NULL}});
    lua_newtable(L);
    lua_pushliteral(L, "provider");
    lua_setfield(L, -2, "type");
    push_private(L, P_PROPERTY);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "provider");
}
