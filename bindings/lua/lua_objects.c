/* Objects in Lua: one userdata for each, whose fields are its properties. */
#include "source.h"

int push_object(lua_State *L, vtg_id id) {
    if (!id) {
        lua_pushnil(L);
        return 1;
    }
    if (lua_rawgeti(L, lua_upvalueindex(UP_OBJECTS), (lua_Integer)id) != LUA_TNIL) return 1;
    lua_pop(L, 1);
    tagged *t = lua_newuserdatauv(L, sizeof *t, 0);
    *t = (tagged){&vtg_lua_tags[VTG_OBJECT], .object = {id, vm_of(L)}};
    lua_pushvalue(L, lua_upvalueindex(UP_OBJECT));
    lua_setmetatable(L, -2);
    if (vtg_exists(world_of(L), id)) vtg_hold(world_of(L), id);
    lua_pushvalue(L, -1);
    lua_rawseti(L, lua_upvalueindex(UP_OBJECTS), (lua_Integer)id);
    return 1;
}

int push_made(lua_State *L, vtg_id id, vtg_author previous) {
    vtg_set_author(world_of(L), previous);
    check(L, id ? VTG_OK : VTG_ERROR_ID);
    return push_object(L, id);
}

vtg_id check_object(lua_State *L, int index) {
    tagged *t;
    if (tagged_type(L, index, &t) != VTG_OBJECT) return (vtg_id)luaL_typeerror(L, index, "object");
    if (t->object.vm != vm_of(L)) luaL_error(L, "the object belongs to another world");
    return t->object.id;
}

vtg_id check_provider(lua_State *L, int index) {
    vtg_transform constant;
    if (lua_isnoneornil(L, index)) return 0;
    if (lua_isfunction(L, index)) return function_object(L, index);
    if (!test_transform(L, index, &constant)) return check_object(L, index);
    vtg_author previous = vm_author(vm_of(L));
    push_made(L,
              vtg_create(world_of(L), "Offset", &(vtg_setting){"source", vtg_transform_value(constant)}, 1),
              previous);
    lua_replace(L, index);
    return check_object(L, index);
}

static int release(lua_State *L) {
    vtg_release(vm_of(L)->runner->world, ((tagged *)lua_touserdata(L, 1))->object.id);
    return 0;
}

/* The key of the name at index 2, if it has been seen before. It is 0 for a method's. */
static vtg_key known_key(lua_State *L) {
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(UP_KEYS));
    return (vtg_key)lua_tointeger(L, -1);
}

const char *remember_key(lua_State *L, int index) {
    vtg_world *world = world_of(L);
    if (lua_type(L, index) != LUA_TSTRING)
        luaL_error(L, "a property's name is a string, not a %s", luaL_typename(L, index));
    lua_pushvalue(L, index);
    bool is_method = lua_rawget(L, lua_upvalueindex(UP_KEYS)) == LUA_TBOOLEAN;
    lua_pop(L, 1);
    if (is_method) return lua_tostring(L, index);
    vtg_key key = vtg_key_of(world, lua_tostring(L, index));
    lua_pushvalue(L, index);
    lua_pushinteger(L, key);
    lua_rawset(L, lua_upvalueindex(UP_KEYS));
    return lua_tostring(L, index);
}

static int refuse_field(lua_State *L, vtg_world *world, vtg_id id, const char *name) {
    const char *names[256], *class_name = vtg_class_of(world, id);
    size_t count = 0;
    vtg_property property;
    if (!class_name) return luaL_error(L, "%s", vtg_last_error(world));
    for (const vtg_method *m; count < COUNT(names) && (m = vtg_method_at(world, class_name, count));)
        names[count++] = m->name;
    for (size_t i = 0; count < COUNT(names) && vtg_property_at(world, class_name, i, &property); i++)
        names[count++] = property.name;
    const char *nearest = vtg_nearest_name(name, names, count);
    return luaL_error(L, nearest ? "%s has no property '%s'; did you mean '%s'?" : "%s has no property '%s'",
                      class_name, name, nearest);
}

/* A Layer has a table called `set`, but reading that name must still give the method that every object has.
 */
static bool hides_method(lua_State *L, vtg_id id, const vtg_value *value) {
    bool may_be_table = value->type == VTG_NIL || value->type == VTG_LIST || value->type == VTG_MAP;
    return may_be_table && !strcmp(lua_tostring(L, 2), "set") &&
           !strcmp(vtg_class_of(world_of(L), id), "Layer");
}

static int object_index(lua_State *L) {
    vtg_world *world = world_of(L);
    vtg_id id = ((tagged *)lua_touserdata(L, 1))->object.id;
    vtg_key key = known_key(L);
    vtg_value value;
    if (lua_isnil(L, -1)) {
        remember_key(L, 2);
        key = known_key(L);
    }
    if (key && vtg_get_key(world, id, key, &value) == VTG_OK && !hides_method(L, id, &value))
        return push_value(L, value);
    if (push_method(L, vtg_class_of(world, id))) return 1;
    const char *name = remember_key(L, 2);
    return vtg_get(world, id, name, &value) == VTG_OK ? push_value(L, value)
                                                      : refuse_field(L, world, id, name);
}

/* It goes through `set`, which knows what a reload must leave alone. */
static int assign_in_reload(lua_State *L) {
    vtg_value pair[] = {vtg_string(remember_key(L, 2)), to_value(L, 3)};
    vtg_value properties = vtg_map(pair, 1);
    vtg_id id = check_object(L, 1);
    vtg_author previous = vm_author(vm_of(L));
    vtg_result result = vtg_call(world_of(L), id, "set", &properties, 1, NULL);
    vtg_set_author(world_of(L), previous);
    check(L, result);
    return 0;
}

static int object_newindex(lua_State *L) {
    if (vm_of(L)->reloading) return assign_in_reload(L);
    vtg_world *world = world_of(L);
    vtg_id id = ((tagged *)lua_touserdata(L, 1))->object.id;
    vtg_value value = to_value(L, 3);
    vtg_key key = known_key(L);
    check(L, key ? vtg_set_key(world, id, key, value) : vtg_set(world, id, remember_key(L, 2), value));
    return 0;
}

static int object_text(lua_State *L) {
    vtg_world *world = vm_of(L)->runner->world;
    vtg_id id = check_object(L, 1);
    vtg_value class_name, name;
    if (vtg_get(world, id, "class", &class_name) != VTG_OK || vtg_get(world, id, "name", &name) != VTG_OK) {
        lua_pushliteral(L, "destroyed object");
        return 1;
    }
    lua_pushfstring(L, name.type == VTG_STRING ? "%s '%s'" : "%s", class_name.string, name.string);
    return 1;
}

/* A function that was read back from a property can be called. So can view:direction_cursor(). */
static int object_call(lua_State *L) {
    vtg_id id = check_object(L, 1);
    tagged *t;
    if (tagged_type(L, 2, &t) == VTG_OBJECT && vtg_roles(world_of(L), t->object.id) & VTG_ROLE_VIEW &&
        !(vtg_roles(world_of(L), id) & VTG_ROLE_FUNCTION)) {
        lua_settop(L, 1);
        return 1;
    }
    if (!(vtg_roles(world_of(L), id) & VTG_ROLE_FUNCTION))
        return luaL_error(L, "%s cannot be called", luaL_tolstring(L, 1, NULL));
    push_private(L, P_FUNCTIONS);
    if (lua_rawgeti(L, -1, (lua_Integer)id) == LUA_TNIL) return 0;
    lua_replace(L, 1);
    lua_pop(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

static int construct(lua_State *L) {
    const char *class_name = lua_tostring(L, lua_upvalueindex(UPVALUE_COUNT + 1));
    size_t count;
    vtg_world *world = world_of(L);
    const vtg_setting *settings = to_settings(L, 1, class_name, &count);
    vtg_author previous = vm_author(vm_of(L));
    vtg_id made = vtg_create(world, class_name, settings, count);
    vtg_set_author(world, previous);
    if (!made) return origin_blame(L, class_name, settings, count);
    push_object(L, made);
    origin_note(L, made);
    return 1;
}

void push_constructor(lua_State *L, const char *class_name) { push_named_closure(L, construct, class_name); }

void push_parent_name(lua_State *L, int definition) {
    lua_pushliteral(L, "extends");
    lua_rawget(L, lua_absindex(L, definition < 0 ? definition - 1 : definition));
    if (lua_tocfunction(L, -1) != construct) return;
    lua_getupvalue(L, -1, UPVALUE_COUNT + 1);
    lua_remove(L, -2);
}

static int find(lua_State *L) { return push_object(L, vtg_find(world_of(L), luaL_checkstring(L, 1))); }

static int exists(lua_State *L) {
    tagged *t;
    lua_pushboolean(L, tagged_type(L, 1, &t) == VTG_OBJECT && t->object.vm == vm_of(L) &&
                           vtg_exists(world_of(L), t->object.id));
    return 1;
}

/* Unnamed ones are left out: which of those still exist depends on the collector. */
static int objects(lua_State *L) {
    vtg_world *world = world_of(L);
    vtg_value name;
    lua_Integer count = 0;
    lua_newtable(L);
    for (vtg_id id = 0; (id = vtg_next_object(world, id));)
        if (vtg_get(world, id, "name", &name) == VTG_OK && name.type == VTG_STRING) {
            push_object(L, id);
            lua_rawseti(L, -2, ++count);
        }
    return 1;
}

void open_objects(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(UP_OBJECT));
    add_functions(L, (luaL_Reg[]){{"__index", object_index},
                                  {"__newindex", object_newindex},
                                  {"__gc", release},
                                  {"__tostring", object_text},
                                  {"__call", object_call},
                                  {NULL, NULL}});
    lua_pushliteral(L, "object");
    lua_setfield(L, -2, "__name");
    lua_pushliteral(L, "object");
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 1);
    add_functions(L, (luaL_Reg[]){{"find", find}, {"exists", exists}, {"objects", objects}, {NULL, NULL}});
}
