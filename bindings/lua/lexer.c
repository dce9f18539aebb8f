#include "lexer.h"

#include <string.h>

static char peek(const lexer *l, size_t ahead) {
    return l->end + ahead < l->size ? l->text[l->end + ahead] : '\0';
}

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_in_name(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Lines are counted as Lua counts them: CR and LF in either order are one end. */
static void pass_byte(lexer *l) {
    char c = peek(l, 0);
    if (l->end < l->size) l->end++;
    if (!is_one_of(c, "\r\n")) return;
    l->end_line++;
    if (is_one_of(peek(l, 0), "\r\n") && peek(l, 0) != c) l->end++;
}

/* The length of a bracket such as [==[ that starts here, or 0. */
static size_t long_bracket(const lexer *l, char bracket) {
    size_t length = 1;
    if (peek(l, 0) != bracket) return 0;
    while (peek(l, length) == '=') length++;
    return peek(l, length) == bracket ? length + 1 : 0;
}

static bool pass_long_text(lexer *l) {
    size_t length = long_bracket(l, '[');
    if (!length) return false;
    l->end += length;
    while (l->end < l->size && long_bracket(l, ']') != length) pass_byte(l);
    if (l->end < l->size) l->end += length;
    return true;
}

static void pass_gap(lexer *l) {
    for (;;) {
        while (is_one_of(peek(l, 0), " \t\r\n\v\f")) pass_byte(l);
        if (peek(l, 0) != '-' || peek(l, 1) != '-') return;
        l->comments++;
        l->end += 2;
        if (pass_long_text(l)) continue;
        while (l->end < l->size && !is_one_of(peek(l, 0), "\r\n")) l->end++;
    }
}

static void pass_quoted(lexer *l) {
    char quote = l->text[l->end++];
    while (l->end < l->size && peek(l, 0) != quote) {
        if (peek(l, 0) == '\\') l->end++;
        pass_byte(l);
    }
    pass_byte(l);
}

static void pass_number(lexer *l) {
    const char *exponent = is_one_of(peek(l, 1), "xX") ? "pP" : "eE";
    while (is_in_name(peek(l, 0)) || peek(l, 0) == '.')
        l->end += is_one_of(peek(l, 0), exponent) && is_one_of(peek(l, 1), "+-") ? 2 : 1;
}

static token_kind pass_token(lexer *l) {
    char c = peek(l, 0);
    if (l->end == l->size) return END_TOKEN;
    if (is_digit(c) || (c == '.' && is_digit(peek(l, 1)))) {
        pass_number(l);
        return NUMBER_TOKEN;
    }
    if (is_in_name(c)) {
        while (is_in_name(peek(l, 0))) l->end++;
        return NAME_TOKEN;
    }
    if (is_one_of(c, "\"'")) {
        pass_quoted(l);
        return STRING_TOKEN;
    }
    if (pass_long_text(l)) return STRING_TOKEN;

    /* Only the symbols that could be taken for = or . need be kept whole. */
    bool is_pair = (is_one_of(c, "=~<>") && peek(l, 1) == '=') || (c == '.' && peek(l, 1) == '.');
    l->end += is_pair ? 2 : 1;
    return SYMBOL_TOKEN;
}

void lexer_next(lexer *l) {
    l->previous_end = l->end;
    pass_gap(l);
    l->start = l->end;
    l->line = l->end_line;
    l->kind = pass_token(l);
}

lexer lexer_start(const char *text, size_t size) {
    lexer l = {text, size, .end_line = 1};
    if (size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3)) l.end = 3;
    if (peek(&l, 0) == '#')
        while (l.end < size && peek(&l, 0) != '\n') l.end++;
    lexer_next(&l);
    return l;
}

static bool spells(const lexer *l, const char *bytes, size_t size) {
    return l->end - l->start == size && !memcmp(l->text + l->start, bytes, size);
}

bool lexer_is(const lexer *l, const char *word) {
    return l->kind != END_TOKEN && spells(l, word, strlen(word));
}

bool lexer_takes(lexer *l, const char *word) {
    if (!lexer_is(l, word)) return false;
    lexer_next(l);
    return true;
}

bool lexer_quotes(const lexer *l, const char *bytes, size_t size) {
    if (l->kind != STRING_TOKEN || l->text[l->start] == '[' || l->end - l->start != size + 2) return false;
    return !size || (!memchr(bytes, '\\', size) && !memcmp(l->text + l->start + 1, bytes, size));
}

static bool is_any(const lexer *l, const char *const *words) {
    while (*words && !lexer_is(l, *words)) words++;
    return *words != NULL;
}

bool is_plain_key(const char *bytes, size_t size) {
    static const char *const keywords[] = {
        "and",   "break", "do",  "else", "elseif", "end",    "false", "for",  "function", "goto",  "if", "in",
        "local", "nil",   "not", "or",   "repeat", "return", "then",  "true", "until",    "while", NULL};
    lexer l = lexer_start(bytes, size);
    return l.kind == NAME_TOKEN && l.end - l.start == size && !is_any(&l, keywords);
}

/* Stops at a separator or a closing bracket that is outside all brackets and blocks. */
static void pass_expression(lexer *l) {
    static const char *const openers[] = {"(", "{", "[", "function", "if", "do", "repeat", NULL};
    static const char *const closers[] = {")", "}", "]", "end", "until", NULL};
    for (size_t depth = 0; l->kind != END_TOKEN; lexer_next(l)) {
        bool closes = is_any(l, closers);
        if (!depth && (closes || lexer_is(l, ",") || lexer_is(l, ";"))) return;
        depth += is_any(l, openers);
        depth -= closes;
    }
}

bool lexer_item(lexer *l, table_item *item) {
    *item = (table_item){.first = *l};
    lexer ahead = *l;
    lexer_next(&ahead);
    if (lexer_takes(l, "[")) {
        item->key = *l;
        pass_expression(l);
        lexer_takes(l, "]");
        lexer_takes(l, "=");
    } else if (l->kind == NAME_TOKEN && lexer_takes(&ahead, "=")) {
        item->key = *l;
        *l = ahead;
    }
    item->value = *l;
    pass_expression(l);
    item->after = *l;
    if (l->start == item->value.start) return false;
    if (!lexer_takes(l, ",")) lexer_takes(l, ";");
    return true;
}

bool item_has_key(const table_item *item, const char *bytes, size_t size) {
    if (item->key.kind == NAME_TOKEN && item->key.start == item->first.start)
        return spells(&item->key, bytes, size);
    if (!lexer_quotes(&item->key, bytes, size)) return false;
    lexer ahead = item->key;
    lexer_next(&ahead);
    return lexer_is(&ahead, "]");
}

bool table_find(lexer table, const char *key, table_item *found) {
    bool has_key = false;
    table_item item;
    lexer_next(&table);
    while (lexer_item(&table, &item)) {
        if (!item_has_key(&item, key, strlen(key))) continue;
        *found = item;
        has_key = true;
    }
    return has_key;
}
