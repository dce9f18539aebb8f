/* Between Lua's values and vtg_values. Scratch memory is userdata, so that a raise cannot leak it. */
#include "vm.h"

#include <stdlib.h>

enum { MAX_DEPTH = 32, MAX_ITEMS = 1000000 };

bool to_simple_value(lua_State *L, int index, vtg_value *value) {
    size_t size;
    tagged *t;
    *value = vtg_nil();
    switch (lua_type(L, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return true;
    case LUA_TBOOLEAN: *value = vtg_bool(lua_toboolean(L, index)); return true;
    case LUA_TNUMBER:
        *value = lua_isinteger(L, index) ? vtg_integer(lua_tointeger(L, index))
                                         : vtg_number(lua_tonumber(L, index));
        return true;
    case LUA_TLIGHTUSERDATA: *value = vtg_pointer(lua_touserdata(L, index)); return true;
    case LUA_TSTRING: {
        const char *text = lua_tolstring(L, index, &size);
        *value = vtg_bytes(text, size);
        return true;
    }
    default: break;
    }
    value->type = tagged_type(L, index, &t);
    if (value->type == VTG_OBJECT) {
        value->id = check_object(L, index);
        return true;
    }
    if (value->type != VTG_NIL)
        memcpy(&value->transform, (char *)t + offsetof(tagged, vec3),
               lua_rawlen(L, index) - offsetof(tagged, vec3));
    return value->type != VTG_NIL;
}

static int compare_keys(const void *left, const void *right) {
    const vtg_value *a = left, *b = right;
    if (a->type != b->type) return a->type < b->type ? -1 : 1;
    if (a->type == VTG_NUMBER) return (a->number > b->number) - (a->number < b->number);
    if (a->type == VTG_BOOL) return a->boolean - b->boolean;
    if (a->type != VTG_STRING) return (a->integer > b->integer) - (a->integer < b->integer);
    int order = memcmp(a->string, b->string, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

void sort_pairs(vtg_value *pairs, size_t count) { qsort(pairs, count, 2 * sizeof *pairs, compare_keys); }

typedef struct packing {
    int anchors; /* a table's place on the stack */
    size_t items;
} packing;

static vtg_value pack(lua_State *L, int index, packing *p, int depth);

static vtg_value pack_table(lua_State *L, int index, packing *p, int depth) {
    size_t count = 0, length = lua_rawlen(L, index), in_order = 0;
    if (depth >= MAX_DEPTH) luaL_error(L, "a table is nested more than %d deep, or holds itself", MAX_DEPTH);
    luaL_checkstack(L, 8, NULL);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1), count++) {
        in_order += lua_isinteger(L, -2) && (lua_Unsigned)lua_tointeger(L, -2) - 1 < length;
        if (++p->items > MAX_ITEMS) luaL_error(L, "a table holds more than %d values", MAX_ITEMS);
    }
    bool is_list = count == length && in_order == count;
    vtg_value *items = lua_newuserdatauv(L, count * (is_list ? 1 : 2) * sizeof *items, 0);
    lua_rawseti(L, p->anchors, (lua_Integer)lua_rawlen(L, p->anchors) + 1);
    if (!is_list) {
        size_t i = 0;
        for (lua_pushnil(L); i < count && lua_next(L, index); lua_pop(L, 1), i++)
            if (!to_simple_value(L, -2, &items[2 * i]) ||
                (items[2 * i].type > VTG_STRING && items[2 * i].type != VTG_OBJECT))
                luaL_error(L, "a key must be a string, number, boolean or object, not a %s",
                           luaL_typename(L, -2));
        lua_pop(L, i == count);
        sort_pairs(items, count = i);
    }
    for (size_t i = 0; i < count; i++) {
        push_value(L, is_list ? vtg_integer((int64_t)i + 1) : items[2 * i]);
        lua_rawget(L, index);
        items[is_list ? i : 2 * i + 1] = pack(L, lua_gettop(L), p, depth + 1);
        lua_pop(L, 1);
    }
    return is_list ? vtg_list(items, count) : vtg_map(items, count);
}

static vtg_value pack(lua_State *L, int index, packing *p, int depth) {
    vtg_value value;
    if (to_simple_value(L, index, &value)) return value;
    if (lua_isfunction(L, index)) return vtg_object(function_object(L, index));
    if (!lua_istable(L, index))
        luaL_error(L, "expected plain data, a value or an object, got a %s", luaL_typename(L, index));
    return pack_table(L, index, p, depth);
}

vtg_value to_value(lua_State *L, int index) {
    vtg_value value;
    if (to_simple_value(L, index, &value)) return value;
    index = lua_absindex(L, index);
    luaL_checkstack(L, 4, NULL);
    lua_newtable(L);
    return pack(L, index, &(packing){lua_gettop(L), 0}, 0);
}

vtg_setting *to_settings(lua_State *L, int index, const char *what, size_t *count) {
    if (!lua_isnoneornil(L, index) && !lua_istable(L, index))
        luaL_error(L, "%s: expected a table of properties, got a %s", what, luaL_typename(L, index));
    vtg_value table = to_value(L, index);
    vtg_setting *settings = lua_newuserdatauv(L, table.size * sizeof *settings, 0);
    for (size_t i = 0; i < table.size; i++) {
        if (table.type != VTG_MAP || table.items[2 * i].type != VTG_STRING)
            luaL_error(L, "%s: every property needs a name, as in { distance = 4 }", what);
        settings[i] = (vtg_setting){table.items[2 * i].string, table.items[2 * i + 1]};
    }
    *count = table.size;
    return settings;
}

int push_value(lua_State *L, vtg_value value) {
    switch (value.type) {
    case VTG_BOOL: lua_pushboolean(L, value.boolean); return 1;
    case VTG_INTEGER: lua_pushinteger(L, value.integer); return 1;
    case VTG_NUMBER: lua_pushnumber(L, value.number); return 1;
    case VTG_STRING: lua_pushlstring(L, value.string, value.size); return 1;
    case VTG_VEC3: return push_vec3(L, value.vec3);
    case VTG_QUAT: return push_quat(L, value.quat);
    case VTG_TRANSFORM: return push_transform(L, value.transform);
    case VTG_OBJECT: return push_object(L, value.id);
    case VTG_POINTER: lua_pushlightuserdata(L, value.pointer); return 1;
    case VTG_LIST:
    case VTG_MAP: break;
    default: lua_pushnil(L); return 1;
    }
    bool is_list = value.type == VTG_LIST;
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, is_list ? (int)value.size : 0, is_list ? 0 : (int)value.size);
    for (size_t i = 0; i < value.size; i++) {
        push_value(L, is_list ? vtg_integer((int64_t)i + 1) : value.items[2 * i]);
        push_value(L, value.items[is_list ? i : 2 * i + 1]);
        lua_rawset(L, -3);
    }
    return 1;
}
