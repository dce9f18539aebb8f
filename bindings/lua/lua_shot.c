/* `shot`, the last argument of a camera's or modifier's update: all of its result that is not returned. */
#include "vm.h"

static vtg_update *update_of(lua_State *L) {
    vtg_update *u = vm_of(L)->update;
    if (!u) luaL_error(L, "a shot can be used only during the update that was given it");
    return u;
}

/* NULL if the name is not a vector's. */
static vtg_vec3 *vector_named(vtg_update *u, const char *name) {
    if (!strcmp(name, "subject")) return &u->subject;
    if (!strcmp(name, "pivot")) return &u->pivot;
    if (!strcmp(name, "shake")) return &u->shake;
    return !strcmp(name, "shake_turn") ? &u->shake_turn : NULL;
}

static float *lens_value(lua_State *L, vtg_update *u, const char *name) {
    static const char *const others[] = {"pose", "subject", "pivot", "shake", "shake_turn", "jumped", NULL};
    float *value = vtg_update_lens(u, name);
    if (!value) refuse_name(L, "the shot's field", name, others);
    return value;
}

static int shot_index(lua_State *L) {
    vtg_update *u = update_of(L);
    const char *name = luaL_checkstring(L, 2);
    if (!strcmp(name, "pose")) return push_transform(L, u->transform);
    const vtg_vec3 *vector = vector_named(u, name);
    if (vector == &u->subject && !u->has_subject) return 0;
    if (vector) return push_vec3(L, *vector);
    return push_value(L, !strcmp(name, "jumped") ? vtg_bool(u->jumped) : vtg_number(*lens_value(L, u, name)));
}

static int shot_newindex(lua_State *L) {
    vtg_update *u = update_of(L);
    const char *name = luaL_checkstring(L, 2);
    if (!strcmp(name, "pose")) return luaL_error(L, "shot.pose is read-only: return the new pose");
    vtg_vec3 *vector = vector_named(u, name);
    if (vector == &u->subject) {
        u->has_subject = !lua_isnil(L, 3);
        if (!u->has_subject) return 0;
    }
    u->has_pivot |= vector == &u->pivot;
    if (vector)
        *vector = check_vec3(L, 3);
    else if (!strcmp(name, "jumped"))
        u->jumped = lua_toboolean(L, 3);
    else
        *lens_value(L, u, name) = check_float(L, 3);
    return 0;
}

void open_shot(lua_State *L) {
    lua_newuserdatauv(L, 0, 0);
    lua_newtable(L);
    add_functions(L, (luaL_Reg[]){{"__index", shot_index}, {"__newindex", shot_newindex}, {NULL, NULL}});
    lua_setmetatable(L, -2);
    lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), P_SHOT);
}
