/* vec3, quat and transform: immutable values of 32-bit floats. */
#include "vm.h"

#include <stdio.h>

const char vtg_lua_tags[VTG_OBJECT + 1] = {0};

static const vtg_quat identity = {0, 0, 0, 1};
static const vtg_vec3 forward = {0, 0, -1}, upward = {0, 1, 0};

static int push_tagged(lua_State *L, vtg_type type, const void *bytes, size_t size) {
    const char **block = lua_newuserdatauv(L, offsetof(tagged, vec3) + size, 0);
    *block = &vtg_lua_tags[type];
    memcpy((char *)block + offsetof(tagged, vec3), bytes, size);
    lua_pushvalue(L, lua_upvalueindex(UP_VEC3 + (int)type - VTG_VEC3));
    lua_setmetatable(L, -2);
    return 1;
}

int push_vec3(lua_State *L, vtg_vec3 v) { return push_tagged(L, VTG_VEC3, &v, sizeof v); }

int push_quat(lua_State *L, vtg_quat q) { return push_tagged(L, VTG_QUAT, &q, sizeof q); }

int push_transform(lua_State *L, vtg_transform t) { return push_tagged(L, VTG_TRANSFORM, &t, sizeof t); }

static int push_float(lua_State *L, float x) {
    lua_pushnumber(L, x);
    return 1;
}

/* A value's userdata is only as long as its own member, so the member is copied out as bytes. */
static vtg_type read_tagged(lua_State *L, int index, vtg_type wanted, void *out, size_t size) {
    tagged *t;
    vtg_type type = tagged_type(L, index, &t);
    if (type == wanted) memcpy(out, (char *)t + offsetof(tagged, vec3), size);
    return type;
}

/* {1, 2, 3} or {x = 1, y = 2, z = 3} */
static bool read_components(lua_State *L, int index, int count, float *out) {
    static const char *const names[] = {"x", "y", "z", "w"};
    if (!lua_istable(L, index)) return false;
    lua_Unsigned length = lua_rawlen(L, index);
    bool good = length == 0 || length == (lua_Unsigned)count;
    for (int i = 0; good && i < count; i++) {
        good = (length ? lua_rawgeti(L, index, i + 1) : lua_getfield(L, index, names[i])) == LUA_TNUMBER;
        out[i] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
    return good;
}

bool test_vec3(lua_State *L, int index, vtg_vec3 *v) {
    float c[3];
    if (read_tagged(L, index, VTG_VEC3, v, sizeof *v) == VTG_VEC3) return true;
    if (!read_components(L, index, 3, c)) return false;
    *v = vtg_vec(c[0], c[1], c[2]);
    return true;
}

static bool test_quat(lua_State *L, int index, vtg_quat *q) {
    float c[4];
    if (read_tagged(L, index, VTG_QUAT, q, sizeof *q) == VTG_QUAT) return true;
    if (!read_components(L, index, 4, c)) return false;
    *q = (vtg_quat){c[0], c[1], c[2], c[3]};
    return true;
}

bool test_transform(lua_State *L, int index, vtg_transform *t) {
    if (read_tagged(L, index, VTG_TRANSFORM, t, sizeof *t) == VTG_TRANSFORM) return true;
    t->rotation = identity;
    return test_vec3(L, index, &t->position);
}

vtg_vec3 check_vec3(lua_State *L, int index) {
    vtg_vec3 v = {0, 0, 0};
    if (!test_vec3(L, index, &v)) luaL_typeerror(L, index, "vec3");
    return v;
}

vtg_quat check_quat(lua_State *L, int index) {
    vtg_quat q = identity;
    if (!test_quat(L, index, &q)) luaL_typeerror(L, index, "quat");
    return q;
}

static vtg_transform check_transform(lua_State *L, int index) {
    vtg_transform t;
    if (!test_transform(L, index, &t)) luaL_typeerror(L, index, "transform");
    return t;
}

static vtg_type type_at(lua_State *L, int index) { return tagged_type(L, index, &(tagged *){NULL}); }

static float optional_float(lua_State *L, int index) { return (float)luaL_optnumber(L, index, 0); }

static int new_vec3(lua_State *L) {
    if (lua_type(L, 1) != LUA_TNUMBER && lua_gettop(L) == 1) return push_vec3(L, check_vec3(L, 1));
    if (lua_gettop(L) == 0) return push_vec3(L, vtg_vec(0, 0, 0));
    return push_vec3(L, vtg_vec(check_float(L, 1), check_float(L, 2), check_float(L, 3)));
}

static vtg_quat unit(lua_State *L, vtg_quat q) {
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    if (length == 0) luaL_error(L, "a quat of zeros is not a rotation");
    return fabsf(length - 1) < 1e-6f ? q : (vtg_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

static int new_quat(lua_State *L) {
    if (lua_gettop(L) == 0) return push_quat(L, identity);
    return push_quat(
        L, unit(L, (vtg_quat){check_float(L, 1), check_float(L, 2), check_float(L, 3), check_float(L, 4)}));
}

static int new_euler(lua_State *L) {
    return push_quat(L, vtg_euler(optional_float(L, 1), optional_float(L, 2), optional_float(L, 3)));
}

static int new_transform(lua_State *L) {
    vtg_vec3 position = lua_isnoneornil(L, 1) ? vtg_vec(0, 0, 0) : check_vec3(L, 1);
    return push_transform(
        L, (vtg_transform){position, lua_isnoneornil(L, 2) ? identity : unit(L, check_quat(L, 2))});
}

static int look_at(lua_State *L) {
    return push_transform(L, vtg_look_at(check_vec3(L, 1), check_vec3(L, 2),
                                         lua_isnoneornil(L, 3) ? upward : check_vec3(L, 3)));
}

static int mixed(lua_State *L, float t) {
    if (type_at(L, 1) == VTG_QUAT) return push_quat(L, vtg_slerp(check_quat(L, 1), check_quat(L, 2), t));
    if (type_at(L, 1) != VTG_TRANSFORM) return push_vec3(L, vtg_lerp(check_vec3(L, 1), check_vec3(L, 2), t));
    vtg_transform a = check_transform(L, 1);
    vtg_transform b = check_transform(L, 2);
    return push_transform(
        L, (vtg_transform){vtg_lerp(a.position, b.position, t), vtg_slerp(a.rotation, b.rotation, t)});
}

static int lerp(lua_State *L) { return mixed(L, check_float(L, 3)); }

static double check_seconds(lua_State *L, int index, const char *name) {
    double seconds = luaL_checknumber(L, index);
    if (!(seconds >= 0)) luaL_argerror(L, index, lua_pushfstring(L, "%s must not be negative or NaN", name));
    return seconds;
}

static int damp(lua_State *L) {
    double keep = vtg_decay(check_seconds(L, 3, "half_life"), check_seconds(L, 4, "dt"));
    if (lua_type(L, 1) != LUA_TNUMBER) return mixed(L, (float)(1 - keep));
    double goal = luaL_checknumber(L, 2);
    lua_pushnumber(L, goal + (lua_tonumber(L, 1) - goal) * keep);
    return 1;
}

static int follow(lua_State *L) {
    double half_life = check_seconds(L, 4, "half_life");
    double dt = check_seconds(L, 5, "dt");
    double keep = vtg_decay(half_life, dt);
    double trail = vtg_lag(0, 1, half_life, dt);
    if (lua_type(L, 1) == LUA_TNUMBER) {
        double from = luaL_checknumber(L, 2);
        double to = luaL_checknumber(L, 3);
        lua_pushnumber(L, to + (lua_tonumber(L, 1) - from) * keep + (to - from) * trail);
        return 1;
    }
    vtg_vec3 from = check_vec3(L, 2), to = check_vec3(L, 3);
    return push_vec3(L, vtg_along(vtg_along(to, vtg_sub(check_vec3(L, 1), from), (float)keep),
                                  vtg_sub(to, from), (float)trail));
}

static int add(lua_State *L) { return push_vec3(L, vtg_add(check_vec3(L, 1), check_vec3(L, 2))); }

static int subtract(lua_State *L) { return push_vec3(L, vtg_sub(check_vec3(L, 1), check_vec3(L, 2))); }

static int negate(lua_State *L) { return push_vec3(L, vtg_scale(check_vec3(L, 1), -1)); }

static int length(lua_State *L) { return push_float(L, vtg_length(check_vec3(L, 1))); }

static int normalized(lua_State *L) { return push_vec3(L, vtg_normalize(check_vec3(L, 1))); }

static int dot(lua_State *L) { return push_float(L, vtg_dot(check_vec3(L, 1), check_vec3(L, 2))); }

static int cross(lua_State *L) { return push_vec3(L, vtg_cross(check_vec3(L, 1), check_vec3(L, 2))); }

static int distance(lua_State *L) { return push_float(L, vtg_distance(check_vec3(L, 1), check_vec3(L, 2))); }

static int divide(lua_State *L) {
    vtg_vec3 v = check_vec3(L, 1);
    float by = check_float(L, 2);
    return push_vec3(L, vtg_vec(v.x / by, v.y / by, v.z / by));
}

static int multiply(lua_State *L) {
    vtg_transform left;
    vtg_vec3 v;
    tagged *t;
    vtg_type type = tagged_type(L, 1, &t);
    if (type == VTG_QUAT) {
        memcpy(&left.rotation, (char *)t + offsetof(tagged, vec3), sizeof left.rotation);
        if (test_vec3(L, 2, &v)) return push_vec3(L, vtg_rotate(left.rotation, v));
        return push_quat(L, unit(L, vtg_multiply(left.rotation, check_quat(L, 2))));
    }
    if (type == VTG_TRANSFORM) {
        memcpy(&left, (char *)t + offsetof(tagged, vec3), sizeof left);
        if (test_vec3(L, 2, &v)) return push_vec3(L, vtg_place(left, v));
        return push_transform(L, vtg_compose(left, check_transform(L, 2)));
    }
    if (lua_type(L, 1) == LUA_TNUMBER) return push_vec3(L, vtg_scale(check_vec3(L, 2), check_float(L, 1)));
    if (lua_type(L, 2) == LUA_TNUMBER) return push_vec3(L, vtg_scale(check_vec3(L, 1), check_float(L, 2)));
    vtg_vec3 a = check_vec3(L, 1), b = check_vec3(L, 2);
    return push_vec3(L, vtg_vec(a.x * b.x, a.y * b.y, a.z * b.z));
}

static int inverse(lua_State *L) {
    if (type_at(L, 1) == VTG_QUAT) return push_quat(L, vtg_conjugate(check_quat(L, 1)));
    return push_transform(L, vtg_invert(check_transform(L, 1)));
}

static int floats_of(lua_State *L, int index, float out[7]) {
    tagged *t;
    vtg_type type = tagged_type(L, index, &t);
    int count = type == VTG_VEC3 ? 3 : type == VTG_QUAT ? 4 : type == VTG_TRANSFORM ? 7 : 0;
    if (count) memcpy(out, (char *)t + offsetof(tagged, vec3), (size_t)count * sizeof *out);
    return count;
}

static int unpack(lua_State *L) {
    float c[7];
    int count = floats_of(L, 1, c);
    for (int i = 0; i < count; i++) push_float(L, c[i]);
    return count;
}

static int equal(lua_State *L) {
    float a[7], b[7];
    int count = floats_of(L, 1, a);
    bool same = count == floats_of(L, 2, b);
    for (int i = 0; same && i < count; i++) same = a[i] == b[i];
    lua_pushboolean(L, same);
    return 1;
}

/* As Lua that makes the value again. */
static int to_text(lua_State *L) {
    float c[7] = {0};
    char text[200];
    int count = floats_of(L, 1, c);
    snprintf(text, sizeof text,
             count == 3   ? "vt.vec3(%.7g, %.7g, %.7g)"
             : count == 4 ? "vt.quat(%.7g, %.7g, %.7g, %.7g)"
                          : "vt.transform({ %.7g, %.7g, %.7g }, vt.quat(%.7g, %.7g, %.7g, %.7g))",
             (double)c[0], (double)c[1], (double)c[2], (double)c[3], (double)c[4], (double)c[5],
             (double)c[6]);
    lua_pushstring(L, text);
    return 1;
}

/* A vec3 or a transform is a constant provider, so each has a provider's fields. */
static int pose_field(lua_State *L, vtg_transform t, const char *name) {
    if (!strcmp(name, "position")) return push_vec3(L, t.position);
    if (!strcmp(name, "rotation")) return push_quat(L, t.rotation);
    if (!strcmp(name, "direction")) return push_vec3(L, vtg_rotate(t.rotation, forward));
    if (!strcmp(name, "up")) return push_vec3(L, vtg_rotate(t.rotation, upward));
    if (!strcmp(name, "right")) return push_vec3(L, vtg_rotate(t.rotation, vtg_vec(1, 0, 0)));
    if (!strcmp(name, "yaw")) return push_float(L, vtg_angles_of(t.rotation).yaw);
    if (!strcmp(name, "pitch")) return push_float(L, vtg_angles_of(t.rotation).pitch);
    if (!strcmp(name, "roll")) return push_float(L, vtg_angles_of(t.rotation).roll);
    if (!strcmp(name, "transform")) return push_transform(L, t);
    if (strcmp(name, "placed") != 0) return 0;
    lua_pushboolean(L, true);
    return 1;
}

static int value_index(lua_State *L) {
    static const char *const known[] = {"position", "rotation", "direction", "up",     "right",      "yaw",
                                        "pitch",    "roll",     "transform", "length", "normalized", "dot",
                                        "cross",    "distance", "lerp",      "unpack", "inverse",    NULL};
    float c[7];
    int count = floats_of(L, 1, c);
    if (lua_type(L, 2) != LUA_TSTRING) {
        lua_Integer i = lua_tointeger(L, 2);
        return count != 7 && i >= 1 && i <= count ? push_float(L, c[i - 1]) : 0;
    }
    const char *name = lua_tostring(L, 2);
    int axis = name[0] == 'w' ? 3 : name[0] - 'x';
    if (name[0] && !name[1] && axis >= 0 && axis < count && count != 7) return push_float(L, c[axis]);
    int metatable = lua_upvalueindex(count == 3 ? UP_VEC3 : count == 4 ? UP_QUAT : UP_TRANSFORM);
    lua_pushvalue(L, 2);
    if (name[0] != '_' && lua_rawget(L, metatable) != LUA_TNIL) return 1;
    if (pose_field(L, count == 4 ? (vtg_transform){{0, 0, 0}, check_quat(L, 1)} : check_transform(L, 1),
                   name))
        return 1;
    return refuse_name(L,
                       count == 3   ? "the vec3 field"
                       : count == 4 ? "the quat field"
                                    : "the transform field",
                       name, known);
}

static int refuse_write(lua_State *L) {
    return luaL_error(L, "a vec3, quat or transform cannot be changed: make a new one");
}

void open_values(lua_State *L) {
    static const luaL_Reg shared[] = {{"__index", value_index}, {"__newindex", refuse_write},
                                      {"__mul", multiply},      {"__eq", equal},
                                      {"__tostring", to_text},  {"lerp", lerp},
                                      {"unpack", unpack},       {NULL, NULL}};
    static const luaL_Reg vector[] = {{"__add", add},    {"__sub", subtract}, {"__div", divide},
                                      {"__unm", negate}, {"length", length},  {"normalized", normalized},
                                      {"dot", dot},      {"cross", cross},    {"distance", distance},
                                      {NULL, NULL}};
    static const luaL_Reg turning[] = {{"inverse", inverse}, {NULL, NULL}};
    static const luaL_Reg makers[] = {
        {"vec3", new_vec3},   {"quat", new_quat}, {"euler", new_euler}, {"transform", new_transform},
        {"look_at", look_at}, {"damp", damp},     {"follow", follow},   {NULL, NULL}};
    static const char *const names[] = {"vec3", "quat", "transform"};
    for (int i = 0; i < 3; i++) {
        lua_pushvalue(L, lua_upvalueindex(UP_VEC3 + i));
        add_functions(L, shared);
        add_functions(L, i ? turning : vector);
        lua_pushstring(L, names[i]);
        lua_setfield(L, -2, "__name");
        lua_pushstring(L, names[i]);
        lua_setfield(L, -2, "__metatable");
        lua_pop(L, 1);
    }
    add_functions(L, makers);
}
