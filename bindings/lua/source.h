/* Ties objects to the constructors that made them, and edits those. */
#ifndef VTG_BINDINGS_SOURCE_H
#define VTG_BINDINGS_SOURCE_H

#include "lexer.h"
#include "script.h"

/* origins.c. The first two are for a constructor that is being called. */
void origin_note(lua_State *L, vtg_id made);
/* Raises the core's last error, at the line of the property that it names if that can be found. */
int origin_blame(lua_State *L, const char *class_name, const vtg_setting *settings, size_t count);

typedef struct constructor {
    const char *path;
    lexer table; /* at its opening brace */
} constructor;

/* Pushes the text of its file, which the result points into. It raises if there is no one constructor. */
constructor origin_find(lua_State *L, vtg_id object);

/* literals.c: a copy of a text that is being edited from left to right. These raise if a value has no
 * literal. */
typedef struct editor {
    lua_State *lua;
    luaL_Buffer out;
    const char *text;
    size_t copied;
} editor;

/* Copies the text up to here. */
void editor_advance(editor *e, size_t to);
void editor_write_pair(editor *e, const vtg_value *key, const vtg_value *value);
/* Whether the item's value is made of constants alone. */
bool item_is_literal(const table_item *item);
/* Changes as little of a literal as it can. False if that would lose a comment. */
bool editor_replace(editor *e, const table_item *item, const vtg_value *value);

/* rewrite.c */
enum { MAX_KEPT_SETTINGS = 64 };

typedef struct rewriting {
    vtg_id object;
    const vtg_setting *settings;
    size_t count;

    /* The results. */
    const char *path;
    size_t size;     /* of the new text, which is the script's `answer` */
    uint64_t digest; /* of the old */
} rewriting;

vtg_result rewrite_constructor(vtg_script *script, rewriting *r);

#endif
