/* Stops a script that runs too long or holds too much. */
#include "script.h"

/* Instructions between looks at the clock. Large strings make each one slow, and then it looks more often. */
enum { USUAL_PACE = 200, WARY_PACE = 4, LARGE_BLOCK = 1 << 18 };

enum { MAX_SPARES = 512 };

static void look_at_clock(lua_State *L, lua_Debug *unused);

/* A frame makes and drops many vectors, so some blocks of each small size are kept for the next. */
static void *resize(limits *l, void *block, size_t old_size, size_t new_size) {
    size_t size = block ? old_size : new_size;
    spares *kept =
        size >= sizeof(void *) && size < 4 * COUNT(l->spares) && size % 4 == 0 ? &l->spares[size / 4] : NULL;
    if (kept && block && !new_size && kept->count < MAX_SPARES) {
        *(void **)block = kept->first;
        kept->first = block;
        kept->count++;
        return NULL;
    }
    if (!kept || block || !kept->first)
        return vtg_allocate(l->script->runner.world, block, old_size, new_size);
    block = kept->first;
    kept->first = *(void **)block;
    kept->count--;
    return block;
}

void limits_free(limits *l) {
    vtg_world *world = l->script->runner.world;
    for (size_t i = 0; i < COUNT(l->spares); i++)
        while (l->spares[i].first) vtg_allocate(world, resize(l, NULL, 0, 4 * i), 4 * i, 0);
    locale_free(&l->locale);
    vtg_allocate(world, l, sizeof *l, 0);
}

bool find_place(lua_State *L, char *out, size_t size) {
    lua_Debug frame;
    for (int level = 0; level < 32 && lua_getstack(L, level, &frame); level++) {
        if (!lua_getinfo(L, "Sl", &frame) || frame.source[0] != '@') continue;
        snprintf(out, size, "%s:%d: ", frame.short_src, frame.currentline);
        return true;
    }
    return false;
}

/* Lua calls no handler for a memory error, so its line is taken here. The stack cannot be read while it is
 * itself being moved; for a block that may be the stack, the line that the hook last saw has to do. */
static void note_refusal(limits *l, const void *block, size_t size) {
    const size_t slot = 2 * sizeof(lua_Number);
    bool may_be_stack = block && size % slot == 0 && size / slot <= LUAI_MAXSTACK + 1000;
    if (l->depth && !may_be_stack) find_place(l->main, l->place, sizeof l->place);
}

/* Setting a hook starts its count again, so one that is set at each turn of a loop would never run. */
static void be_wary(lua_State *L) {
    if (lua_gethookcount(L) > WARY_PACE) lua_sethook(L, look_at_clock, LUA_MASKCOUNT, WARY_PACE);
}

void *limited_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    limits *l = user;
    size_t most = l->script->options.memory;
    if (!block) old_size = 0; /* Lua passes the kind of object there */
    if (new_size > old_size && most && !l->unlimited &&
        (new_size > most || l->used - old_size > most - new_size)) {
        note_refusal(l, block, new_size);
        return NULL;
    }
    if (new_size >= LARGE_BLOCK && l->depth && !l->spent) be_wary(l->main);
    block = resize(l, block, old_size, new_size);
    if (block || !new_size) l->used += new_size - old_size;
    return block;
}

/* The longest gap between two looks does not count: that is a debugger, a busy machine or a large mesh. */
static void look_at_clock(lua_State *L, lua_Debug *unused) {
    limits *l = limits_of(L);
    char why[80];
    if (l->spent) limits_stop(L, "");
    size_t most = l->script->options.memory;
    if (most && l->used > most / 2) find_place(L, l->place, sizeof l->place);
    if (!l->depth || l->allowed <= 0) return;
    double now = monotonic_seconds();
    if (l->started == 0) l->started = l->last_look = now;
    l->longest_gap = fmax(l->longest_gap, now - l->last_look);
    if (now - l->last_look > 0.002) be_wary(L);
    l->last_look = now;
    if (now - l->started - l->longest_gap <= l->allowed) return;
    snprintf(why, sizeof why, "it ran for more than %g ms; is there an endless loop?", l->allowed * 1000);
    limits_stop(L, why);
}

void limits_watch(limits *l, lua_State *L) {
    *(limits **)lua_getextraspace(L) = l;
    l->main = L;
    lua_sethook(L, look_at_clock, LUA_MASKCOUNT, USUAL_PACE);
}

/* From now on every instruction raises, so the error climbs out of any pcall. */
int limits_stop(lua_State *L, const char *why) {
    limits *l = limits_of(L);
    char place[sizeof l->place] = "";
    if (!l->spent) {
        find_place(L, place, sizeof place);
        snprintf(l->reason, sizeof l->reason, "%s%s", place, why);
    }
    l->spent = true;
    lua_sethook(L, look_at_clock, LUA_MASKCOUNT, 1);
    lua_pushstring(L, l->reason);
    return lua_error(L);
}

bool limits_stopped(lua_State *thread) { return lua_gethookcount(thread) == 1; }

void limits_enter(limits *l, bool loading) {
    if (l->depth++) return;
    l->allowed = loading ? l->script->options.load_seconds : l->script->options.callback_seconds;
    l->started = l->longest_gap = 0;
    l->place[0] = 0;
    locale_enter(&l->locale);
}

const char *limits_explain_memory(limits *l, lua_State *thread) {
    if (thread) find_place(thread, l->place, sizeof l->place);
    snprintf(l->reason, sizeof l->reason, "%sout of memory: a script may hold %zu MB", l->place,
             l->script->options.memory >> 20);
    l->script->ran_out = true;
    return l->reason;
}

const char *limits_leave(limits *l, lua_State *L, int status, const char *error) {
    if (l->spent && !error) error = l->reason;
    if (status == LUA_ERRMEM && !l->spent) error = limits_explain_memory(l, NULL);
    if (--l->depth) return error;
    if (lua_gethookcount(L) != USUAL_PACE) limits_watch(l, L);
    l->spent = false;
    locale_leave(&l->locale);
    return error;
}
