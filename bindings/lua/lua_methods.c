/* The methods of objects. The core lists them, checks them and runs them; this only passes Lua's values. */
#include "vm.h"

enum { MAX_ARGUMENTS = 8, CURVE_SAMPLES = 257 };

/* A curve is sampled here, so that an error in it is the caller's. Replaces the blend with a copy that has
 * the weights. */
static void sample_curve(lua_State *L, int blend) {
    int curve = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, blend); lua_rawset(L, curve + 1)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_createtable(L, CURVE_SAMPLES, 0);
    for (int i = 0; i < CURVE_SAMPLES; i++) {
        lua_pushvalue(L, curve);
        lua_pushnumber(L, (double)i / (CURVE_SAMPLES - 1));
        lua_call(L, 1, 1);
        if (lua_type(L, -1) != LUA_TNUMBER)
            luaL_error(L, "blend.curve: expected it to return a number, got a %s", luaL_typename(L, -1));
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "curve");
    lua_replace(L, blend);
}

/* It allows what Lua's own functions do, such as a number in a string, or any table that has x, y and z. */
static vtg_value to_argument(lua_State *L, int index, const vtg_property *wanted) {
    vtg_transform pose;
    bool is_blend = wanted->flags & VTG_BLEND;
    if (!lua_toboolean(L, index) && wanted->kind != VTG_KIND_BOOL && wanted->flags & VTG_OPTIONAL)
        return vtg_nil();
    if ((wanted->kind == VTG_KIND_NUMBER || is_blend) && lua_isnumber(L, index))
        return vtg_number(lua_tonumber(L, index));
    if (wanted->flags & VTG_BYTES) luaL_checkstring(L, index);
    if (wanted->kind == VTG_KIND_OBJECT && wanted->roles == VTG_ROLE_PROVIDER)
        return vtg_object(check_provider(L, index));

    bool is_place = wanted->kind == VTG_KIND_POINT || wanted->kind == VTG_KIND_VECTOR ||
                    wanted->kind == VTG_KIND_TRANSFORM;
    if (is_place && test_vec3(L, index, &pose.position)) return vtg_vec3_value(pose.position);
    if (wanted->kind == VTG_KIND_ROTATION) return vtg_quat_value(check_quat(L, index));
    if (is_blend && lua_istable(L, index) &&
        (lua_getfield(L, index, "curve") == LUA_TFUNCTION || lua_isuserdata(L, -1)))
        sample_curve(L, index);
    return to_value(L, index);
}

/* Lua's results have no names, so it leaves out working state, and any nils at the end but the first. */
static int push_results(lua_State *L, const vtg_method *method, vtg_value results) {
    vtg_property described;
    int count = 0;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (size_t i = 0; vtg_result_at(world_of(L), method, i, &described); i++)
        if (!(described.flags & VTG_WORKING_STATE)) count += push_value(L, results.items[i]);
    for (; count > 1 && lua_isnil(L, -1); count--) lua_pop(L, 1);
    return count;
}

int call_method(lua_State *L, const char *name) {
    vtg_world *world = world_of(L);
    vtg_id id = check_object(L, 1);
    const vtg_method *method = vtg_method_of(world, id, name);
    if (!method) method = vtg_method_of(world, 0, name); /* the call will say what is wrong */

    vtg_value arguments[MAX_ARGUMENTS];
    vtg_property wanted;
    size_t count = 0;
    lua_settop(L, 1 + MAX_ARGUMENTS);
    for (; vtg_argument_at(world, method, count, &wanted); count++) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        arguments[count] = to_argument(L, (int)count + 2, &wanted);
    }

    vtg_value results;
    vtg_author previous = vm_author(vm_of(L));
    vtg_result result = vtg_call(world, id, name, arguments, count, &results);
    vtg_set_author(world, previous);
    if (method && method->flags & VTG_METHOD_RECEIVES) return push_outcome(L, result);
    check(L, result);
    return push_results(L, method, results);
}

static int named_method(lua_State *L) {
    return call_method(L, lua_tostring(L, lua_upvalueindex(UPVALUE_COUNT + 1)));
}

/* A defined class's own functions come first, and then those of the classes that it extends. */
static bool push_own_method(lua_State *L, const char *class_name) {
    push_private(L, P_CLASSES);
    int classes = lua_gettop(L);
    lua_pushstring(L, class_name);
    for (int depth = 0; depth < MAX_EXTENSIONS && lua_rawget(L, classes) == LUA_TTABLE; depth++) {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, -2) == LUA_TFUNCTION) return true;
        lua_pop(L, 1);
        push_parent_name(L, -1);
        lua_remove(L, -2);
    }
    return false;
}

bool push_method(lua_State *L, const char *class_name) {
    if (push_own_method(L, class_name)) return true;
    push_private(L, P_METHODS);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) == LUA_TFUNCTION) return true;

    const char *name = lua_tostring(L, 2);
    if (!vtg_method_of(world_of(L), 0, name)) return false;
    push_named_closure(L, named_method, name);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, name);
    return true;
}
