/* Finds its way round Lua source that has already compiled. It never reads past the end of any text. */
#ifndef VTG_BINDINGS_LEXER_H
#define VTG_BINDINGS_LEXER_H

#include "binding_names.h"
#include <stdbool.h>
#include <stddef.h>

typedef enum token_kind { END_TOKEN, NAME_TOKEN, NUMBER_TOKEN, STRING_TOKEN, SYMBOL_TOKEN } token_kind;

/* A place in the text, at one token. Copy it to look ahead. */
typedef struct lexer {
    const char *text;
    size_t size;
    token_kind kind;
    size_t start, end;
    size_t previous_end; /* of the token before */
    int line, end_line;
    size_t comments; /* that it has passed */
} lexer;

/* At the first token, past any byte order mark and #! line. */
lexer lexer_start(const char *text, size_t size);
void lexer_next(lexer *l);
/* Whether the token is this name, keyword or symbol. */
bool lexer_is(const lexer *l, const char *word);
/* Moves on if it is. */
bool lexer_takes(lexer *l, const char *word);
/* Whether the token is a quoted string with no escapes, which holds these bytes. */
bool lexer_quotes(const lexer *l, const char *bytes, size_t size);
/* Whether these bytes can be written as a key with no brackets. */
bool is_plain_key(const char *bytes, size_t size);

/* One item of a table constructor, or one argument of a call. */
typedef struct table_item {
    lexer first; /* token */
    lexer key;   /* a name, or the first token in brackets. With no key it is an END_TOKEN */
    lexer value;
    lexer after; /* the separator or the closing bracket */
} table_item;

/* `l` is after the opening bracket or a separator, and is left after the next separator. False at the end. */
bool lexer_item(lexer *l, table_item *item);
bool item_has_key(const table_item *item, const char *bytes, size_t size);
/* `table` is at its opening brace. Of two with one key, the last is the one that counts. */
bool table_find(lexer table, const char *key, table_item *found);

#endif
