/* A script's part of a save. docs/formats.md lists the parts. */
#include "script.h"

/* The first version has only the first two. */
enum { STATE, RANDOM, GAME_AGE, REAL_AGE, AT_HOME, SEEDED, ENDED_TASKS, PART_COUNT };

static const vtg_type part_types[PART_COUNT] = {VTG_LIST,   VTG_INTEGER, VTG_NUMBER, VTG_NUMBER,
                                                VTG_STRING, VTG_STRING,  VTG_STRING};

/* Of the string on top, which is kept as long as the block is. */
static vtg_value keep_text(lua_State *L) {
    size_t size;
    const char *text = lua_tolstring(L, -1, &size);
    char *copy = (char *)new_block(L, size / sizeof(vtg_value) + 1);
    return vtg_bytes(memcpy(copy, text, size + 1), size);
}

static void pack_save(lua_State *L, void *save) {
    const vtg_script *script = vm_of(L)->runner->script;
    vtg_value state;
    pack_state(L, &state);
    vtg_value *parts = new_block(L, PART_COUNT);
    parts[STATE] = state;
    parts[RANDOM] = vtg_integer(script ? (int64_t)script->random[0] : 0);
    for (vtg_clock clock = 0; clock < 2; clock++)
        parts[GAME_AGE + clock] = vtg_number(script ? vtg_time(world_of(L), clock) - script->born[clock] : 0);
    push_at_home(L);
    parts[AT_HOME] = keep_text(L);
    push_seeded(L);
    parts[SEEDED] = keep_text(L);
    lua_pushliteral(L, "");
    if (vm_of(L)->uses_timers) {
        push_library(L, "_ended_tasks");
        lua_call(L, 0, 1);
    }
    parts[ENDED_TASKS] = keep_text(L);
    *(vtg_value *)save = vtg_list(parts, PART_COUNT);
}

static void check_save(lua_State *L, void *data) {
    const vtg_value *save = data;
    bool good = save->type == VTG_LIST && (save->size == GAME_AGE || save->size == PART_COUNT);
    for (size_t i = 0; good && i < save->size; i++) good = save->items[i].type == part_types[i];
    if (!good) luaL_error(L, "vt.state is damaged");
    check_state(L, &save->items[STATE]);
}

static void apply_save(lua_State *L, void *data) {
    const vtg_value *save = data;
    const vtg_value *parts = save->items;
    vtg_script *script = vm_of(L)->runner->script;
    bool is_first_version = save->size < PART_COUNT;
    refill_state(L, &parts[STATE], is_first_version ? NULL : &parts[AT_HOME],
                 is_first_version ? NULL : parts[SEEDED].string);

    double ages[2];
    for (vtg_clock clock = 0; clock < 2; clock++) {
        double now = vtg_time(world_of(L), clock);
        ages[clock] = is_first_version ? now : fmax(parts[GAME_AGE + clock].number, 0);
        if (script) script->born[clock] = now - ages[clock];
    }
    if (script) script->random[0] = (uint64_t)parts[RANDOM].integer;
    if (!vm_of(L)->uses_timers) return;
    push_library(L, "_rebase_timers");
    lua_pushnumber(L, ages[VTG_CLOCK_GAME]);
    lua_pushnumber(L, ages[VTG_CLOCK_REAL]);
    lua_pushstring(L, is_first_version ? "" : parts[ENDED_TASKS].string);
    lua_call(L, 3, 0);
}

static vtg_result save(void *r, vtg_value *state) { return vm_try(((runner *)r)->vm, pack_save, state); }

static vtg_result restore(void *r, vtg_value state, bool apply) {
    return apply ? vm_run(((runner *)r)->vm, apply_save, &state)
                 : vm_try(((runner *)r)->vm, check_save, &state);
}

void add_saving(vtg_personality *p) {
    p->save = save;
    p->restore = restore;
}
