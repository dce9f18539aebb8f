/* Classes written in Lua, and lists of classes and properties. */
#include "vm.h"

enum { MAX_PROPERTIES = 64 };

static const char *const kinds[] = {"boolean", "integer",  "number",    "choice",   "string", "vector",
                                    "point",   "rotation", "transform", "provider", "object", "function",
                                    "objects", "points",   "numbers",   "data",     NULL};
static const char *const roles[] = {"provider",  "cursor",   "camera", "modifier", "control",
                                    "behaviour", "target",   "view",   "collider", "path",
                                    "group",     "function", NULL};

/* Leaves the function and then `self` on the stack. */
static bool push_code(lua_State *L, vtg_id self, const char *name) {
    const char *class_name = vtg_class_of(world_of(L), self);
    push_private(L, P_CLASSES);
    if (!class_name) return false;
    if (lua_getfield(L, -1, class_name) == LUA_TNIL)
        luaL_error(L, "the script no longer defines the class %s at its top level", class_name);
    if (lua_getfield(L, -1, name) == LUA_TNIL) return false;
    lua_pushvalue(L, -1);
    push_object(L, self);
    return true;
}

enum { CODE = 3, FIRST_RESULT }; /* places on the stack, after push_code and the call */

static void refuse_result(lua_State *L, vtg_id self, const char *expected) {
    blame(L, CODE,
          lua_pushfstring(L, "%s: update must return %s", vtg_class_of(world_of(L), self), expected));
}

static void take_pose(lua_State *L, vtg_update *u) {
    tagged *t;
    u->answered = !lua_isnil(L, FIRST_RESULT);
    if (tagged_type(L, FIRST_RESULT, &t) == VTG_OBJECT) {
        lua_getfield(L, FIRST_RESULT, "transform");
        lua_replace(L, FIRST_RESULT);
    }
    if (u->answered && !(test_transform(L, FIRST_RESULT, &u->transform) && pose_is_finite(u->transform)))
        refuse_result(L, u->self, "nil or a finite transform, and this one has a NaN or is something else");
}

static float take_number(lua_State *L, vtg_update *u, int index, float otherwise) {
    float x = lua_isnil(L, index) ? otherwise : (float)lua_tonumber(L, index);
    if (!(lua_isnil(L, index) || lua_type(L, index) == LUA_TNUMBER) || !(fabsf(x) <= 1e9f))
        refuse_result(L, u->self, "finite numbers");
    return x;
}

static void run_update(lua_State *L, void *data) {
    vtg_update *u = data;
    unsigned role = vtg_roles(world_of(L), u->self);
    u->answered = false;
    if (!push_code(L, u->self, "update")) return;
    if (role & VTG_ROLE_MODIFIER) push_transform(L, u->transform);
    lua_pushnumber(L, u->dt);
    if (role & VTG_ROLE_MODIFIER) lua_pushnumber(L, u->fov);
    if (role & VTG_ROLE_CONTROL) push_object(L, u->camera);
    lua_pushboolean(L, u->fresh);
    lua_call(L, lua_gettop(L) - FIRST_RESULT, 3);
    if (role & (VTG_ROLE_CURSOR | VTG_ROLE_MODIFIER)) take_pose(L, u);
    if (role & VTG_ROLE_MODIFIER) u->fov = take_number(L, u, FIRST_RESULT + 1, u->fov);
    u->has_pivot = role & VTG_ROLE_CAMERA && !lua_isnil(L, FIRST_RESULT + 1);
    if (u->has_pivot && !(test_vec3(L, FIRST_RESULT + 1, &u->pivot) &&
                          pose_is_finite((vtg_transform){u->pivot, {0, 0, 0, 1}})))
        refuse_result(L, u->self, "a finite vec3 as its pivot");
    if (!(role & VTG_ROLE_CONTROL)) return;
    u->answered = !lua_isnil(L, FIRST_RESULT);
    u->pan_x = take_number(L, u, FIRST_RESULT, 0);
    u->pan_y = take_number(L, u, FIRST_RESULT + 1, 0);
    u->zoom = take_number(L, u, FIRST_RESULT + 2, 0);
}

static vtg_result update(void *r, vtg_update *u) { return vm_run(((runner *)r)->vm, run_update, u); }

typedef struct input_call {
    vtg_id self;
    const vtg_event *event;
    bool *consumed;
} input_call;

static void run_input(lua_State *L, void *data) {
    const input_call *call = data;
    if (!push_code(L, call->self, push_event(L, call->event))) return;
    lua_pushvalue(L, 1);
    lua_call(L, 2, 1);
    *call->consumed = lua_toboolean(L, -1);
}

static vtg_result input(void *r, vtg_id self, const vtg_event *event, bool *consumed) {
    return vm_run(((runner *)r)->vm, run_input, &(input_call){self, event, consumed});
}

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
    p.kind = type        ? (vtg_kind)index_in(L, "the type", type, kinds)
             : p.choices ? VTG_KIND_CHOICE
                         : kind_of(L, initial, &p.initial);
    p.roles = role ? 1u << index_in(L, "the role", role, roles) : 0;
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

/* Any other function is a method, unless its name is so near to a callback's that it must be a slip. */
static bool check_definition(lua_State *L, const char *class_name) {
    static const char *const known[] = {"update",     "on_key", "on_mouse", "on_axis", "on_focus",
                                        "properties", "look",   "doc",      NULL};
    bool takes_input = false;
    bool has_update = lua_getfield(L, 2, "update") == LUA_TFUNCTION;
    for (lua_pushnil(L); lua_next(L, 2); lua_pop(L, 1)) {
        const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : luaL_typename(L, -2);
        const char *nearest = vtg_nearest_name(name, known, COUNT(known) - 1);
        bool is_handler = !strncmp(name, "on_", 3);
        bool is_method = lua_isfunction(L, -1) && !(nearest && (is_handler || !has_update));
        if (!is_method) {
            index_in(L, lua_pushfstring(L, "%s: the field", class_name), name, known);
            lua_pop(L, 1);
        }
        takes_input |= is_handler;
    }
    return takes_input;
}

static int define(lua_State *L, unsigned role) {
    vtg_property properties[MAX_PROPERTIES];
    vtg_world *world = world_of(L);
    vtg_class definition = vtg_default_class(luaL_checkstring(L, 1), role);
    luaL_checktype(L, 2, LUA_TTABLE);
    definition.input = check_definition(L, definition.name) ? input : NULL;
    if (role != VTG_ROLE_CURSOR && lua_getfield(L, 2, "update") != LUA_TFUNCTION)
        return luaL_error(L, "%s: expected an update function", definition.name);
    definition.update = update;
    definition.user = vm_of(L)->runner;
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

static void put(lua_State *L, const char *name, vtg_value value) {
    push_value(L, value);
    lua_setfield(L, -2, name);
}

static void put_roles(lua_State *L, unsigned bits) {
    lua_newtable(L);
    for (unsigned i = 0; roles[i]; i++)
        if (bits >> i & 1) put(L, roles[i], vtg_bool(true));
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
        put(L, "type", vtg_string(kinds[p.kind]));
        put(L, "default", p.initial);
        put(L, "unit", vtg_string(p.unit));
        put(L, "doc", vtg_string(p.doc));
        put(L, "read_only", vtg_bool(p.flags & VTG_READ_ONLY));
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

void open_classes(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"define_camera", define_camera},
                                  {"define_modifier", define_modifier},
                                  {"define_cursor", define_cursor},
                                  {"define_control", define_control},
                                  {"define_behaviour", define_behaviour},
                                  {"property", property},
                                  {"classes", list_classes},
                                  {"properties", list_properties},
                                  {NULL, NULL}});
    lua_newtable(L);
    put(L, "type", vtg_string("provider"));
    push_private(L, P_PROPERTY);
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "provider");
}
