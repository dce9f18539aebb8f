/* Writes values into the constructor that made an object. */
#include "source.h"

static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/* Where the blanks before a token begin, if it is the first on its line. Else 0. */
static size_t indent_of(const lexer *token) {
    size_t at = token->start;
    while (at > 0 && (token->text[at - 1] == ' ' || token->text[at - 1] == '\t')) at--;
    return at > 0 && is_line_end(token->text[at - 1]) ? at : 0;
}

/* How a table ends. */
typedef struct table_end {
    bool has_items, has_separator; /* after the last */
    size_t last_value_end;
    lexer indented; /* the last item that begins a line, or an END_TOKEN */
    lexer brace;
} table_end;

static table_end end_of(lexer table) {
    table_end end = {0};
    table_item item;
    lexer_next(&table);
    while (lexer_item(&table, &item)) {
        end.has_items = true;
        end.has_separator = item.after.start != table.start;
        end.last_value_end = item.after.previous_end;
        if (indent_of(&item.first)) end.indented = item.first;
    }
    end.brace = table;
    return end;
}

/* A new item goes last: on a line of its own if the closing brace has one, and else beside the others. */
static void add_item(editor *e, lexer table, const vtg_value *key, const vtg_value *value) {
    table_end end = end_of(table);
    if (end.has_items && !end.has_separator) {
        editor_advance(e, end.last_value_end);
        luaL_addchar(&e->out, ',');
    }
    size_t line = indent_of(&end.brace);
    if (line) {
        const lexer *model = end.indented.kind != END_TOKEN ? &end.indented : &end.brace;
        editor_advance(e, line);
        luaL_addlstring(&e->out, e->text + indent_of(model), model->start - indent_of(model));
        if (model == &end.brace) luaL_addstring(&e->out, "  ");
    } else {
        editor_advance(e, end.brace.previous_end);
        luaL_addchar(&e->out, ' ');
    }

    editor_write_pair(e, key, value);
    if (end.has_separator || (line && !end.has_items)) luaL_addchar(&e->out, ',');
    size_t ending = line && e->text[line - 1] == '\n' && e->text[line - 2] == '\r' ? 2 : 1;
    if (line) luaL_addlstring(&e->out, e->text + line - ending, ending);
    if (!end.has_items && end.brace.previous_end == end.brace.start) luaL_addchar(&e->out, ' ');
}

/* Pushes the edited text. */
static void write_setting(lua_State *L, const constructor *in, const char *name, const vtg_value *value) {
    editor e = {.lua = L, .text = in->table.text};
    table_item item;
    bool has_key = table_find(in->table, name, &item);
    if (has_key && !item_is_literal(&item))
        luaL_error(L, "%s:%d: %s is an expression, so it is left alone", in->path, item.first.line, name);

    luaL_buffinit(L, &e.out);
    if (has_key && !editor_replace(&e, &item, value))
        luaL_error(L, "%s:%d: %s has a comment in it that would be lost, so it is left alone", in->path,
                   item.first.line, name);
    vtg_value key = vtg_string(name);
    if (!has_key && value->type != VTG_NIL) add_item(&e, in->table, &key, value);
    editor_advance(&e, in->table.size);
    luaL_pushresult(&e.out);
}

static void rewrite_source(lua_State *L, void *data) {
    rewriting *r = data;
    vtg_script *script = vm_of(L)->runner->script;
    constructor in = origin_find(L, r->object);
    r->digest = text_digest((vtg_blob){in.table.text, in.table.size});
    lua_pushnil(L);
    for (size_t i = 0; i < r->count; i++) {
        vtg_value value = r->settings[i].value;
        check(L, vtg_as_declared(world_of(L), r->object, r->settings[i].name, &value));
        write_setting(L, &in, r->settings[i].name, &value);

        /* All edits come after the brace, so it stays where it was. */
        lua_replace(L, -2);
        in.table.text = lua_tolstring(L, -1, &in.table.size);
    }
    if (!text_reserve(world_of(L), &script->answer, in.table.size + 1)) luaL_error(L, "out of memory");
    memcpy(script->answer.bytes, in.table.text, in.table.size + 1);
    r->path = in.path;
    r->size = in.table.size;
}

vtg_result rewrite_constructor(vtg_script *script, rewriting *r) {
    vtg_result result = script_is_idle(script);
    if (result != VTG_OK) return result;
    if (r->count > MAX_KEPT_SETTINGS || (r->count && !r->settings))
        return vtg_fail(script->runner.world, VTG_ERROR_ARGUMENT,
                        "rewrite: expected a list of up to 64 settings");

    /* The copies of the text are the host's, and not the script's to pay for. */
    vm *v = script->runner.vm;
    v->limits->unlimited = true;
    result = vm_try(v, rewrite_source, r);
    lua_gc(v->lua, LUA_GCSTEP, 0);
    v->limits->unlimited = false;
    return result;
}

vtg_result vtg_script_rewrite(vtg_script *script, vtg_id object, const vtg_setting *settings, size_t count,
                              vtg_blob *rewritten, const char **path) {
    rewriting r = {object, settings, count};
    vtg_result result = rewrite_constructor(script, &r);
    if (result != VTG_OK) return result;
    if (rewritten) *rewritten = (vtg_blob){script->answer.bytes, r.size};
    if (path) *path = r.path;
    return VTG_OK;
}
