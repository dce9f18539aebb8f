/* Lua gives only the line of a call, and the name that it was made by. So a load notes those for each object,
 * and the order of the calls that share them. A constructor's table is complete before it runs, so that is
 * the order in which they close in the text. If there were more calls than constructors, one has run in a
 * loop.
 *
 * An object that the last load did not make is looked for by its class and name. */
#include "source.h"

enum { MOST_ON_A_LINE = 16, MAX_CALLEE = 128, MAX_NESTING = 200 };

/* The calls that one load has made by one name on one line. */
typedef struct site {
    const watched *file; /* it lasts as long as the VM that loaded it */
    uint64_t digest;
    int line;
    size_t runs;
    vtg_id made[MOST_ON_A_LINE];
    char callee[MAX_CALLEE];
} site;

/* False unless the running C function was called by name, from one of the script's files. */
static bool calling_site(lua_State *L, site *here) {
    const vtg_script *script = vm_of(L)->runner->script;
    lua_Debug called, caller;
    if (!script || !lua_getstack(L, 0, &called) || !lua_getstack(L, 1, &caller)) return false;
    lua_getinfo(L, "n", &called);
    lua_getinfo(L, "Sl", &caller);
    if (!called.name || caller.source[0] != '@') return false;

    const watched *file = script->files;
    while (file && strcmp(file->path, caller.source + 1) != 0) file = file->next;
    *here = (site){file, file ? file->digest : 0, caller.currentline};
    snprintf(here->callee, sizeof here->callee, "%s", called.name);
    return file != NULL;
}

void origin_note(lua_State *L, vtg_id made) {
    site here;
    if (!vm_of(L)->loading || !calling_site(L, &here)) return;
    int top = lua_gettop(L);
    luaL_checkstack(L, 6, NULL);
    push_private(L, P_ORIGINS);
    const char *key = lua_pushfstring(L, "%p %d %s", (const void *)here.file, here.line, here.callee);
    if (lua_getfield(L, top + 1, key) == LUA_TNIL) {
        *(site *)lua_newuserdatauv(L, sizeof here, 0) = here;
        lua_pushvalue(L, -1);
        lua_setfield(L, top + 1, key);
    }
    site *known = lua_touserdata(L, -1);
    if (known->runs < MOST_ON_A_LINE) known->made[known->runs] = made;
    known->runs++;

    /* If `init` asks for a name again, the top level's constructor is still the one that a reload runs. */
    bool is_new = lua_rawgeti(L, top + 1, (lua_Integer)made) == LUA_TNIL;
    lua_pop(L, 1);
    if (is_new) lua_rawseti(L, top + 1, (lua_Integer)made);
    lua_settop(L, top);
}

typedef struct call_search {
    const char *callee;
    int line;         /* or 0 for any */
    const char *name; /* that its table must give, or NULL */
    size_t count;
    lexer found[MOST_ON_A_LINE]; /* each at the bracket after the callee */
} call_search;

/* Moves from there to the brace of a table that is the only argument. */
static bool enter_table(lexer *l) {
    table_item item;
    if (!lexer_takes(l, "(")) return true;
    lexer inside = *l;
    if (!lexer_takes(&inside, "{")) return false;
    while (lexer_item(&inside, &item)) continue;
    return lexer_takes(&inside, "}") && lexer_is(&inside, ")");
}

static bool gives_name(lexer call, const char *name) {
    table_item item;
    return enter_table(&call) && table_find(call, "name", &item) && item_is_literal(&item) &&
           lexer_quotes(&item.value, name, strlen(name));
}

/* Versions of Lua differ in which of a call's lines they give, from its first name to its bracket. */
static void find_calls(const char *text, size_t size, call_search *search) {
    struct {
        lexer bracket;
        size_t depth;
    } open[MAX_NESTING];

    size_t open_count = 0, depth = 0;
    int first_line = 0;
    lexer before = {0};
    for (lexer l = lexer_start(text, size); l.kind != END_TOKEN; before = l, lexer_next(&l)) {
        if (l.kind == NAME_TOKEN && !lexer_is(&before, ".")) first_line = l.line;
        if (lexer_is(&l, "(") || lexer_is(&l, "{")) {
            bool is_on_line = !search->line || (first_line <= search->line && search->line <= l.line);
            if (is_on_line && lexer_is(&before, search->callee) && open_count < MAX_NESTING) {
                open[open_count].bracket = l;
                open[open_count++].depth = depth;
            }
            depth++;
        }
        if (!lexer_is(&l, ")") && !lexer_is(&l, "}")) continue;
        depth--;
        if (open_count == 0 || open[open_count - 1].depth != depth) continue;
        lexer call = open[--open_count].bracket;
        if (search->name && !gives_name(call, search->name)) continue;
        if (search->count < MOST_ON_A_LINE) search->found[search->count] = call;
        search->count++;
    }
}

/* Pushes the text, or gives NULL if it is not the one that was loaded. */
static const char *push_source(lua_State *L, const char *path, uint64_t digest, size_t *size) {
    vtg_blob contents;
    if (!file_is_unchanged(vm_of(L)->runner->script, path, digest, &contents)) return NULL;
    *size = contents.size;
    return lua_pushlstring(L, contents.data, contents.size);
}

/* The core's errors begin with the class and the property, or else quote it. */
static const char *property_in(lua_State *L, const char *error, const char *class_name,
                               const vtg_setting *settings, size_t count) {
    const char *dotted = lua_pushfstring(L, "%s.", class_name);
    const char *unknown = lua_pushfstring(L, "%s has no property '", class_name);
    const char *lead = !strncmp(error, dotted, strlen(dotted)) ? dotted : unknown;
    if (strncmp(error, lead, strlen(lead)) != 0) return NULL;
    const char *named = error + strlen(lead);
    size_t length = strcspn(named, lead == dotted ? " :.[" : "'");
    for (size_t i = 0; i < count; i++)
        if (strlen(settings[i].name) == length && !strncmp(named, settings[i].name, length))
            return settings[i].name;
    return NULL;
}

int origin_blame(lua_State *L, const char *class_name, const vtg_setting *settings, size_t count) {
    luaL_checkstack(L, 8, NULL);
    const char *error = lua_pushstring(L, vtg_last_error(world_of(L)));
    const char *property = property_in(L, error, class_name, settings, count);
    site here;
    size_t size = 0;
    const char *text =
        property && calling_site(L, &here) ? push_source(L, here.file->path, here.digest, &size) : NULL;
    if (!text) return luaL_error(L, "%s", error);

    call_search search = {here.callee, here.line};
    find_calls(text, size, &search);
    int line = here.line;
    table_item item;
    for (size_t i = 0; i < search.count && i < MOST_ON_A_LINE; i++)
        if (enter_table(&search.found[i]) && table_find(search.found[i], property, &item))
            line = item.first.line;
    lua_pushfstring(L, "%s:%d: %s", here.file->path, line, error);
    return lua_error(L);
}

static const char *name_of(lua_State *L, vtg_id object) {
    vtg_value name;
    check(L, vtg_get(world_of(L), object, "name", &name));
    return name.type == VTG_STRING ? lua_pushstring(L, name.string) : NULL;
}

static const char *push_unchanged(lua_State *L, const char *path, uint64_t digest, size_t *size) {
    const char *text = push_source(L, path, digest, size);
    if (!text) luaL_error(L, "%s: it has changed since it was loaded", path);
    return text;
}

static constructor find_by_name(lua_State *L, vtg_id object) {
    const char *name = name_of(L, object);
    const char *class_name = lua_pushstring(L, vtg_class_of(world_of(L), object));
    call_search search = {class_name, 0, name};
    constructor found = {0};
    for (const watched *file = vm_of(L)->runner->script->files; name && file; file = file->next) {
        size_t size = 0, before = search.count;
        if (!file->digest) continue; /* it was only looked for */
        const char *text = push_unchanged(L, file->path, file->digest, &size);
        find_calls(text, size, &search);
        if (before == 0 && search.count > 0)
            found = (constructor){file->path, search.found[0]};
        else
            lua_pop(L, 1);
    }
    if (search.count != 1)
        luaL_error(
            L,
            "this %s was not made by a constructor when the script loaded, and %s constructor has its name",
            class_name, search.count ? "more than one" : "no");
    enter_table(&found.table);
    return found;
}

constructor origin_find(lua_State *L, vtg_id object) {
    const char *name = name_of(L, object);
    push_private(L, P_ORIGINS);
    if (lua_rawgeti(L, -1, (lua_Integer)object) == LUA_TNIL) return find_by_name(L, object);
    const site *from = lua_touserdata(L, -1);
    const char *path = from->file->path;
    size_t size = 0, order = 0;
    const char *text = push_unchanged(L, path, from->digest, &size);
    while (order < MOST_ON_A_LINE && from->made[order] != object) order++;

    /* If some did not run, only a name can tell which did. */
    call_search search = {from->callee, from->line};
    find_calls(text, size, &search);
    if (search.count && from->runs > search.count)
        luaL_error(L, "%s:%d: this constructor runs %d times, as in a loop, so it is left alone", path,
                   from->line, (int)from->runs);
    if (name && (from->runs < search.count || order == MOST_ON_A_LINE)) {
        search = (call_search){from->callee, from->line, name};
        find_calls(text, size, &search);
        order = search.count == 1 ? 0 : MOST_ON_A_LINE;
    } else if (from->runs != search.count) {
        order = MOST_ON_A_LINE;
    }
    if (order == MOST_ON_A_LINE)
        luaL_error(L, "%s:%d: cannot tell which constructor here made it", path, from->line);
    if (!enter_table(&search.found[order]))
        luaL_error(L, "%s:%d: this constructor is not given a table in braces, so it is left alone", path,
                   from->line);
    return (constructor){path, search.found[order]};
}
