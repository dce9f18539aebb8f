/* Reads and writes Lua's literals. Calls of vec3 and quat on constants count as such. */
#include "source.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_LITERAL_DEPTH = 32, NUMBER_SIZE = 40 };

/* Moves past the opening bracket of a table, a vec3 or a quat, and gives the closing one. NULL for all else.
 */
static const char *enter_group(lexer *l) {
    if (lexer_takes(l, "{")) return "}";
    lexer call = *l;
    lexer_next(&call);
    if (l->kind != NAME_TOKEN || !lexer_takes(&call, ".")) call = *l;
    if (!(lexer_takes(&call, "vec3") || lexer_takes(&call, "quat")) || !lexer_takes(&call, "(")) return NULL;
    *l = call;
    return ")";
}

static bool pass_constant(lexer *l) {
    bool is_negative = lexer_takes(l, "-");
    bool is_word =
        l->kind == STRING_TOKEN || lexer_is(l, "nil") || lexer_is(l, "true") || lexer_is(l, "false");
    if (l->kind != NUMBER_TOKEN && (is_negative || !is_word)) return false;
    lexer_next(l);
    return true;
}

static bool has_constant_key(const table_item *item) {
    lexer key = item->key;
    return !lexer_is(&item->first, "[") || (pass_constant(&key) && lexer_is(&key, "]"));
}

static bool is_literal_within(const table_item *item, int depth) {
    lexer l = item->value;
    const char *closer = enter_group(&l);
    table_item inner;
    while (closer && lexer_item(&l, &inner))
        if (depth == MAX_LITERAL_DEPTH || !has_constant_key(&inner) || !is_literal_within(&inner, depth + 1))
            return false;
    return (closer ? lexer_takes(&l, closer) : pass_constant(&l)) && l.start == item->after.start;
}

bool item_is_literal(const table_item *item) { return is_literal_within(item, 0); }

void editor_advance(editor *e, size_t to) {
    luaL_addlstring(&e->out, e->text + e->copied, to - e->copied);
    e->copied = to;
}

/* Most properties are floats, so a number that is one needs only a float's digits. */
static bool reads_back(double read, double number) {
    return read == number || (fabs(read) < 1e38 && (double)(float)read == number);
}

static void write_number(editor *e, double number) {
    char text[NUMBER_SIZE];
    if (!isfinite(number)) luaL_error(e->lua, "a number that is not finite has no literal");
    int digits = 0;
    do snprintf(text, sizeof text, "%.*g", ++digits, number == 0 ? 0 : number);
    while (!reads_back(strtod(text, NULL), number) && digits < 17);
    if (strstr(text, "e+") && fabs(number) < 1e15) snprintf(text, sizeof text, "%.0f", strtod(text, NULL));
    luaL_addstring(&e->out, text);
}

static void write_string(editor *e, const vtg_value *string, char quote) {
    luaL_addchar(&e->out, quote);
    for (size_t i = 0; i < string->size; i++) {
        unsigned char byte = (unsigned char)string->string[i];
        char text[8] = {(char)byte};
        if (byte < ' ' || byte == 127) snprintf(text, sizeof text, byte == '\n' ? "\\n" : "\\%03d", byte);
        if (byte == '\\' || byte == (unsigned char)quote) luaL_addchar(&e->out, '\\');
        luaL_addstring(&e->out, text);
    }
    luaL_addchar(&e->out, quote);
}

/* A vec3 or a quat as a list of numbers, which go in `room`. Any other value is left as it is. */
static vtg_value as_list(const vtg_value *value, vtg_value room[4]) {
    if (value->type != VTG_VEC3 && value->type != VTG_QUAT) return *value;
    bool is_quat = value->type == VTG_QUAT;
    room[0] = vtg_number(value->vec3.x);
    room[1] = vtg_number(value->vec3.y);
    room[2] = vtg_number(value->vec3.z);
    room[3] = vtg_number(is_quat ? value->quat.w : 0);
    return vtg_list(room, is_quat ? 4 : 3);
}

static void write_value(editor *e, const vtg_value *given);

static void write_table(editor *e, const vtg_value *table) {
    luaL_addstring(&e->out, table->size ? "{ " : "{");
    for (size_t i = 0; i < table->size; i++) {
        if (table->type == VTG_LIST)
            write_value(e, &table->items[i]);
        else
            editor_write_pair(e, &table->items[2 * i], &table->items[2 * i + 1]);
        luaL_addstring(&e->out, i + 1 < table->size ? ", " : " ");
    }
    luaL_addchar(&e->out, '}');
}

static void write_value(editor *e, const vtg_value *given) {
    vtg_value room[4];
    vtg_value value = as_list(given, room);
    char text[NUMBER_SIZE];
    switch (value.type) {
    case VTG_NIL: luaL_addstring(&e->out, "nil"); break;
    case VTG_BOOL: luaL_addstring(&e->out, value.boolean ? "true" : "false"); break;
    case VTG_INTEGER:
        snprintf(text, sizeof text, LUA_INTEGER_FMT, (LUAI_UACINT)value.integer);
        luaL_addstring(&e->out, text);
        break;
    case VTG_NUMBER: write_number(e, value.number); break;
    case VTG_STRING: write_string(e, &value, '"'); break;
    case VTG_LIST:
    case VTG_MAP: write_table(e, &value); break;
    default: luaL_error(e->lua, "an object, a function or a transform has no literal");
    }
}

void editor_write_pair(editor *e, const vtg_value *key, const vtg_value *value) {
    if (key->type == VTG_STRING && is_plain_key(key->string, key->size)) {
        luaL_addlstring(&e->out, key->string, key->size);
    } else {
        luaL_addchar(&e->out, '[');
        write_value(e, key);
        luaL_addchar(&e->out, ']');
    }
    luaL_addstring(&e->out, " = ");
    write_value(e, value);
}

static bool already_says(lexer l, const vtg_value *value) {
    if (value->type == VTG_STRING) return lexer_quotes(&l, value->string, value->size);
    if (value->type != VTG_NUMBER && value->type != VTG_INTEGER) return false;
    double sign = lexer_takes(&l, "-") ? -1 : 1;
    char text[NUMBER_SIZE];
    if (l.kind != NUMBER_TOKEN || l.end - l.start >= sizeof text) return false;
    snprintf(text, sizeof text, "%.*s", (int)(l.end - l.start), l.text + l.start);
    double read = sign * strtod(text, NULL);
    return value->type == VTG_INTEGER ? read == (double)value->integer : reads_back(read, value->number);
}

/* The part of a list or a map that an item stands for, or NULL. */
static const vtg_value *part_for(const table_item *item, size_t index, const vtg_value *whole) {
    if (whole->type == VTG_LIST)
        return item->key.kind == END_TOKEN && index < whole->size ? &whole->items[index] : NULL;
    for (size_t i = 0; whole->type == VTG_MAP && i < whole->size; i++) {
        const vtg_value *key = &whole->items[2 * i];
        if (key->type == VTG_STRING && item_has_key(item, key->string, key->size)) return key + 1;
    }
    return NULL;
}

static bool has_shape(lexer inside, const vtg_value *whole) {
    table_item item;
    size_t count = 0;
    for (; lexer_item(&inside, &item); count++)
        if (!part_for(&item, count, whole)) return false;
    return count > 0 && count == whole->size;
}

bool editor_replace(editor *e, const table_item *item, const vtg_value *value) {
    vtg_value room[4];
    vtg_value whole = as_list(value, room);
    lexer l = item->value;
    table_item inner;
    if (enter_group(&l) && has_shape(l, &whole)) {
        for (size_t i = 0; lexer_item(&l, &inner); i++)
            if (!editor_replace(e, &inner, part_for(&inner, i, &whole))) return false;
        return true;
    }
    if (already_says(item->value, value)) return true;

    for (l = item->value; l.end < item->after.previous_end;) lexer_next(&l);
    if (l.comments != item->value.comments) return false;
    editor_advance(e, item->value.start);
    e->copied = l.end;
    if (value->type == VTG_STRING && e->text[item->value.start] == '\'')
        write_string(e, value, '\'');
    else
        write_value(e, value);
    return true;
}
