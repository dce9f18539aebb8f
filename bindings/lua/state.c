/* vt.state as plain values, for the next VM or a save, and back again. */
#include "script.h"

#include <stdlib.h>

enum { MAX_ENTRIES = 500000 };

/* Places on the stack. TABLES lists each table once, and also maps it to its place in that list. */
enum { TABLES = 1, BLOCKS };

/* A table is written as a list that holds its place. */
static bool pack_item(lua_State *L, int index, vtg_value *item, vtg_value *place) {
    if (!lua_istable(L, index)) return to_simple_value(L, index, item) && item->type != VTG_POINTER;
    lua_pushvalue(L, index);
    lua_rawget(L, TABLES);
    *place = vtg_integer(lua_tointeger(L, -1));
    *item = vtg_list(place, 1);
    lua_pop(L, 1);
    return true;
}

static void note_table(lua_State *L, int index) {
    if (!lua_istable(L, index)) return;
    lua_pushvalue(L, index);
    if (lua_rawget(L, TABLES) == LUA_TNIL) {
        lua_Integer place = (lua_Integer)lua_rawlen(L, TABLES) + 1;
        lua_pushvalue(L, index);
        lua_rawseti(L, TABLES, place);
        lua_pushvalue(L, index);
        lua_pushinteger(L, place);
        lua_rawset(L, TABLES);
    }
    lua_pop(L, 1);
}

vtg_value *new_block(lua_State *L, size_t count) {
    vtg_value *block = lua_newuserdatauv(L, count * sizeof *block, 0);
    lua_rawseti(L, BLOCKS, (lua_Integer)lua_rawlen(L, BLOCKS) + 1);
    return block;
}

static size_t gather_tables(lua_State *L) {
    size_t entries = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, TABLES, i) == LUA_TTABLE; lua_pop(L, 1), i++) {
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
            if (++entries > MAX_ENTRIES)
                luaL_error(L, "vt.state holds more than %d values; restart the script", MAX_ENTRIES);
            note_table(L, lua_gettop(L) - 1);
            note_table(L, lua_gettop(L));
        }
    }
    lua_pop(L, 1);
    return entries;
}

/* Fills TABLES and BLOCKS, and counts the entries. */
static size_t list_tables(lua_State *L) {
    lua_newtable(L);
    lua_newtable(L);
    push_private(L, P_MODULE);
    lua_pushliteral(L, "state");
    lua_rawget(L, -2);
    note_table(L, lua_gettop(L));
    lua_settop(L, BLOCKS);
    return gather_tables(L);
}

void pack_state(lua_State *L, void *state) {
    size_t entries = list_tables(L);
    size_t count = lua_rawlen(L, TABLES);
    size_t dropped = 0;
    vtg_value *maps = new_block(L, count);
    vtg_value *items = new_block(L, 2 * entries);
    vtg_value *places = new_block(L, 2 * entries);
    for (size_t i = 0; i < count; lua_pop(L, 1), i++) {
        size_t kept = 0;
        lua_rawgeti(L, TABLES, (lua_Integer)i + 1);
        for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), places += 2) {
            bool plain = pack_item(L, lua_gettop(L) - 1, &items[2 * kept], places) &&
                         pack_item(L, lua_gettop(L), &items[2 * kept + 1], places + 1);
            kept += plain;
            dropped += !plain;
        }
        sort_pairs(items, kept);
        maps[i] = vtg_map(items, kept);
        items += 2 * kept;
    }
    if (dropped)
        vtg_log(world_of(L), VTG_LOG_WARNING,
                lua_pushfstring(
                    L,
                    "vt.state holds %I functions or other values that are not plain data, which are not kept",
                    (lua_Integer)dropped));
    lua_pushvalue(L, BLOCKS);
    lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), P_KEPT);
    *(vtg_value *)state = vtg_list(maps, count);
}

/* 0 unless it stands for a table. */
static lua_Integer place_of(const vtg_value *item) {
    bool is_place = item->type == VTG_LIST && item->size == 1 && item->items[0].type == VTG_INTEGER;
    return is_place ? item->items[0].integer : 0;
}

static size_t table_count(const vtg_value *state) { return state->type == VTG_LIST ? state->size : 0; }

static void unpack_item(lua_State *L, const vtg_value *item) {
    lua_Integer place = place_of(item);
    if (place ? lua_rawgeti(L, TABLES, place) != LUA_TTABLE : item->type >= VTG_LIST)
        luaL_error(L, "vt.state is damaged");
    if (!place) push_value(L, *item);
}

/* Makes the tables that TABLES still lacks, and fills them all. */
static void fill_tables(lua_State *L, const vtg_value *state) {
    for (size_t i = 0; i < table_count(state) || i == 0; lua_pop(L, 1), i++) {
        if (lua_rawgeti(L, TABLES, (lua_Integer)i + 1) != LUA_TNIL) continue;
        lua_newtable(L);
        lua_rawseti(L, TABLES, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < table_count(state); lua_pop(L, 1), i++) {
        const vtg_value *map = &state->items[i];
        lua_rawgeti(L, TABLES, (lua_Integer)i + 1);
        for (size_t pair = 0; map->type == VTG_MAP && pair < map->size; pair++) {
            unpack_item(L, &map->items[2 * pair]);
            unpack_item(L, &map->items[2 * pair + 1]);
            lua_rawset(L, -3);
        }
    }
}

void check_state(lua_State *L, const vtg_value *state) {
    lua_newtable(L);
    fill_tables(L, state);
}

/* P_SEEDED has each key of vt.state that the load left, and whether the load itself added it. */
static int push_seeded_keys(lua_State *L) {
    if (push_private(L, P_SEEDED) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
    }
    return lua_gettop(L);
}

static void note_keys(lua_State *L, bool added) {
    int seeded = push_seeded_keys(L);
    lua_rawgeti(L, TABLES, 1);
    for (lua_pushnil(L); lua_next(L, seeded + 1); lua_settop(L, seeded + 2)) {
        lua_pushvalue(L, seeded + 2);
        if (lua_type(L, -1) != LUA_TSTRING || lua_rawget(L, seeded) != LUA_TNIL) continue;
        lua_pushvalue(L, seeded + 2);
        lua_pushboolean(L, added);
        lua_rawset(L, seeded);
    }
    lua_settop(L, seeded);
    lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), P_SEEDED);
}

void unpack_state(lua_State *L, void *state) {
    check_state(L, state);
    note_keys(L, false);
    push_private(L, P_MODULE);
    lua_rawgeti(L, TABLES, 1);
    lua_setfield(L, -2, "state");
}

/* P_HOMES maps each table to the tables that it held, by key. */
void note_homes(lua_State *L, void *unused) {
    enum { HOMES = BLOCKS + 1, PARENT, CHILDREN, KEY };

    if (!list_tables(L)) return;
    note_keys(L, true);
    push_weak_table(L, "k");
    for (lua_Integer i = 1; lua_rawgeti(L, TABLES, i) == LUA_TTABLE; lua_settop(L, HOMES), i++) {
        lua_pushnil(L);
        for (lua_pushnil(L); lua_next(L, PARENT); lua_settop(L, KEY)) {
            if (!lua_istable(L, -1) || lua_istable(L, KEY)) continue;
            if (lua_isnil(L, CHILDREN)) {
                push_weak_table(L, "v");
                lua_replace(L, CHILDREN);
            }
            lua_pushvalue(L, KEY);
            lua_insert(L, -2);
            lua_rawset(L, CHILDREN);
        }
        lua_rawset(L, HOMES);
    }
    lua_settop(L, HOMES);
    lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), P_HOMES);
}

/* Pushes two values. True if the second is the tables that the load left in the one at this place. */
static bool push_children(lua_State *L, size_t index) {
    bool has_homes = push_private(L, P_HOMES) == LUA_TTABLE;
    return lua_rawgeti(L, TABLES, (lua_Integer)index + 1) == LUA_TTABLE && has_homes &&
           lua_rawget(L, -2) == LUA_TTABLE;
}

void push_at_home(lua_State *L) {
    size_t count = lua_rawlen(L, TABLES);
    char *at_home = lua_newuserdatauv(L, count, 0);
    for (size_t i = 0; i < count; i++) at_home[i] = '0';
    int top = lua_gettop(L);
    for (size_t i = 0; i < count; lua_settop(L, top), i++) {
        if (!push_children(L, i)) continue;
        lua_rawgeti(L, TABLES, (lua_Integer)i + 1);
        for (lua_pushnil(L); lua_next(L, top + 2); lua_settop(L, top + 4)) {
            lua_pushvalue(L, top + 4);
            lua_rawget(L, top + 3);
            if (!lua_rawequal(L, -1, -2)) continue;
            lua_rawget(L, TABLES);
            at_home[lua_tointeger(L, -1) - 1] = '1';
        }
    }
    lua_pushlstring(L, at_home, count);
}

static int by_text(const void *a, const void *b) {
    return strcmp(((const vtg_value *)a)->string, ((const vtg_value *)b)->string);
}

void push_seeded(lua_State *L) {
    size_t count = 0;
    int seeded = push_seeded_keys(L);
    for (lua_pushnil(L); lua_next(L, seeded); lua_pop(L, 1)) count++;
    vtg_value *keys = new_block(L, count);
    count = 0;
    for (lua_pushnil(L); lua_next(L, seeded); lua_pop(L, 1)) keys[count++] = vtg_string(lua_tostring(L, -2));
    qsort(keys, count, sizeof *keys, by_text);

    luaL_Buffer lines;
    luaL_buffinit(L, &lines);
    for (size_t i = 0; i < count; i++) {
        luaL_addchar(&lines, '\n');
        luaL_addstring(&lines, keys[i].string);
    }
    luaL_addchar(&lines, '\n');
    luaL_pushresult(&lines);
}

/* Gives a place in TABLES to each table that the script may still hold. Parents come before children. */
static void find_homes(lua_State *L, const vtg_value *state, const vtg_value *at_home) {
    int top = lua_gettop(L);
    for (size_t i = 0; i < table_count(state); lua_settop(L, top), i++) {
        const vtg_value *map = &state->items[i];
        if (map->type != VTG_MAP || !push_children(L, i)) continue;
        for (size_t pair = 0; pair < map->size; lua_settop(L, top + 2), pair++) {
            const vtg_value *key = &map->items[2 * pair];
            lua_Integer place = place_of(key + 1);
            if (!place || place_of(key) || lua_rawgeti(L, TABLES, place) != LUA_TNIL) continue;
            if (at_home && ((size_t)place > at_home->size || at_home->string[place - 1] != '1')) continue;
            push_value(L, *key);
            if (lua_rawget(L, top + 2) == LUA_TNIL) continue;
            lua_pushvalue(L, -1);
            if (lua_rawget(L, TABLES) != LUA_TNIL) continue; /* it has another place */
            lua_pushvalue(L, -2);
            lua_rawseti(L, TABLES, place);
            lua_pop(L, 1);
            lua_pushboolean(L, true);
            lua_rawset(L, TABLES);
        }
    }
}

/* Whether the key on top is one that this load added to vt.state, and the save's did not. */
static bool is_new_key(lua_State *L, const char *seeded) {
    int key = lua_gettop(L);
    bool is_new = false;
    if (lua_type(L, key) == LUA_TSTRING && push_private(L, P_SEEDED) == LUA_TTABLE) {
        lua_getfield(L, -1, lua_tostring(L, key));
        is_new = lua_toboolean(L, -1) && !strstr(seeded, lua_pushfstring(L, "\n%s\n", lua_tostring(L, key)));
    }
    lua_settop(L, key);
    return is_new;
}

/* Functions stay, since no save can hold them. */
static void empty_table(lua_State *L, int table, const char *seeded) {
    for (lua_pushnil(L); lua_next(L, table);) {
        bool is_function = lua_isfunction(L, -1);
        lua_pop(L, 1);
        if (is_function || (seeded && is_new_key(L, seeded))) continue;
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
}

void refill_state(lua_State *L, const vtg_value *state, const vtg_value *at_home, const char *seeded) {
    lua_newtable(L);
    push_private(L, P_MODULE);
    luaL_getsubtable(L, -1, "state");
    lua_pushvalue(L, -1);
    lua_rawseti(L, TABLES, 1);
    lua_pushboolean(L, true);
    lua_rawset(L, TABLES);
    find_homes(L, state, at_home);
    for (size_t i = 0; i < table_count(state) || i == 0; lua_pop(L, 1), i++)
        if (lua_rawgeti(L, TABLES, (lua_Integer)i + 1) == LUA_TTABLE)
            empty_table(L, lua_gettop(L), i == 0 ? seeded : NULL);
    fill_tables(L, state);
}
