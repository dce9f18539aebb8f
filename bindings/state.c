/* Carries vt.state to the next VM, and in and out of saves. */
#include "script.h"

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

static vtg_value *new_block(lua_State *L, size_t count) {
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

void pack_state(lua_State *L, void *state) {
    lua_newtable(L);
    lua_newtable(L);
    push_private(L, P_MODULE);
    lua_pushliteral(L, "state");
    lua_rawget(L, -2);
    note_table(L, lua_gettop(L));
    size_t entries = gather_tables(L);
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

static void unpack_item(lua_State *L, const vtg_value *item) {
    bool is_place = item->type == VTG_LIST && item->size == 1 && item->items[0].type == VTG_INTEGER;
    if (is_place ? lua_rawgeti(L, TABLES, item->items[0].integer) != LUA_TTABLE : item->type >= VTG_LIST)
        luaL_error(L, "vt.state is damaged");
    if (!is_place) push_value(L, *item);
}

/* Leaves the new table on top. */
static void build_state(lua_State *L, const vtg_value *state) {
    size_t count = state->type == VTG_LIST ? state->size : 0;
    lua_newtable(L);
    for (size_t i = 0; i < count || i == 0; i++) {
        lua_newtable(L);
        lua_rawseti(L, TABLES, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < count; lua_pop(L, 1), i++) {
        const vtg_value *map = &state->items[i];
        lua_rawgeti(L, TABLES, (lua_Integer)i + 1);
        for (size_t pair = 0; map->type == VTG_MAP && pair < map->size; pair++) {
            unpack_item(L, &map->items[2 * pair]);
            unpack_item(L, &map->items[2 * pair + 1]);
            lua_rawset(L, -3);
        }
    }
    lua_rawgeti(L, TABLES, 1);
}

void unpack_state(lua_State *L, void *state) {
    build_state(L, state);
    push_private(L, P_MODULE);
    lua_insert(L, -2);
    lua_setfield(L, -2, "state");
}

/* A save holds the state and math.random's stream. */
static void pack_save(lua_State *L, void *data) {
    vtg_value *save = data, state;
    const vtg_script *script = vm_of(L)->runner->script;
    pack_state(L, &state);
    vtg_value *parts = new_block(L, 2);
    parts[0] = state;
    parts[1] = vtg_integer(script ? (int64_t)script->random[0] : 0);
    *save = vtg_list(parts, 2);
}

static void stage_restore(lua_State *L, void *data) {
    const vtg_value *save = data;
    if (save->type != VTG_LIST || save->size < 2 || save->items[1].type != VTG_INTEGER)
        luaL_error(L, "vt.state is damaged");
    build_state(L, &save->items[0]);
    lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), P_KEPT);
}

/* The table stays the same one, since the script may hold it in a local. */
static void finish_restore(lua_State *L, void *data) {
    vtg_script *script = vm_of(L)->runner->script;
    if (script) script->random[0] = (uint64_t)((vtg_value *)data)->items[1].integer;
    push_private(L, P_KEPT);
    push_private(L, P_MODULE);
    luaL_getsubtable(L, 2, "state");
    for (lua_pushnil(L); lua_next(L, 3); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, 3);
    }
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushvalue(L, -2);
        lua_rawset(L, 3);
    }
    if (vm_of(L)->has_timers) {
        push_library(L, "_rebase_timers");
        lua_call(L, 0, 0);
    }
}

static vtg_result save(void *r, vtg_value *state) { return vm_try(((runner *)r)->vm, pack_save, state); }

static vtg_result restore(void *r, vtg_value state, bool apply) {
    return apply ? vm_run(((runner *)r)->vm, finish_restore, &state)
                 : vm_try(((runner *)r)->vm, stage_restore, &state);
}

void add_saving(vtg_personality *p) {
    p->save = save;
    p->restore = restore;
}
