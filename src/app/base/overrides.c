#include "base/overrides.h"

enum { MOST_NUMBERS = 8, TEXT_SIZE = 256, MOST_SUGGESTED = 512 };

/* Up to a comma that is not in braces. */
static int value_length(const char *text) {
    int length = 0;
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++)
        depth += (text[length] == '{') - (text[length] == '}');
    return length;
}

bool overrides_add(overrides *all, const char *text) {
    const char *equals = strchr(text, '=');
    const char *dot = equals;
    while (dot && dot > text && *dot != '.') dot--;
    if (!dot || dot == text || dot + 1 == equals)
        return complain("--set: expected NAME.PROPERTY=VALUE, got '%s'", text);
    if (all->count == MAX_OVERRIDES) return complain("--set: it may be given up to %d times", MAX_OVERRIDES);

    override added = {{text, (int)(dot - text)}, {dot + 1, (int)(equals - dot - 1)}, equals + 1};
    for (const char *at = equals; *at; at += 1 + value_length(at + 1)) {
        if (!value_length(at + 1)) return complain("--set: a value is missing in '%s'", text);
        if (++added.value_count > MAX_ROWS_OF_FIGURES) break;
    }
    all->list[all->count++] = added;
    return overrides_rows(all) <= MAX_ROWS_OF_FIGURES ||
           complain("--set: the values may make up to %d rows", MAX_ROWS_OF_FIGURES);
}

int overrides_rows(const overrides *all) {
    int rows = 1;
    for (int i = 0; i < all->count; i++) rows *= all->list[i].value_count;
    return rows;
}

slice overrides_value(const overrides *all, int index) {
    int choice = all->row;
    for (int later = all->count - 1; later > index; later--) choice /= all->list[later].value_count;
    const char *at = all->list[index].values;
    for (choice %= all->list[index].value_count; choice > 0; choice--) at += value_length(at) + 1;
    return (slice){at, value_length(at)};
}

static const char *text_of(slice part, char text[TEXT_SIZE]) {
    snprintf(text, TEXT_SIZE, "%.*s", part.length, part.text);
    return text;
}

/* A number, true, false, nil, or numbers in braces. Anything else is text. */
static vtg_value value_of(const char *text, vtg_value items[MOST_NUMBERS]) {
    char *end;
    if (!strcmp(text, "nil")) return vtg_nil();
    if (!strcmp(text, "true") || !strcmp(text, "false")) return vtg_bool(*text == 't');
    double number = strtod(text, &end);
    if (!*end) return vtg_number(number);

    const char *at = text;
    for (size_t count = 0; *at == (count ? ',' : '{') && count < MOST_NUMBERS;) {
        items[count++] = vtg_number(strtod(at + 1, &end));
        if (end == at + 1) break;
        at = end + strspn(end, " ");
        if (!strcmp(at, "}")) return vtg_list(items, count);
    }
    return vtg_string(text);
}

static bool refuse_name(vtg_world *world, const char *name) {
    const char *names[MOST_SUGGESTED];
    size_t count = 0;
    for (vtg_id id = 0; count < MOST_SUGGESTED && (id = vtg_next_object(world, id));)
        if (property_of(world, id, "name").type == VTG_STRING)
            names[count++] = property_of(world, id, "name").string;
    const char *nearest = vtg_nearest_name(name, names, count);
    return nearest ? complain("--set: the script names no object '%s'; did you mean '%s'?", name, nearest)
                   : complain("--set: the script names no object '%s'", name);
}

/* The default view and its look have no names of their own. */
static vtg_id object_named(vtg_world *world, const char *name) {
    vtg_id view = vtg_default_view(world);
    if (vtg_find(world, name)) return vtg_find(world, name);
    if (!strcmp(name, "view")) return view;
    return strcmp(name, "direction_cursor") ? 0 : object_in(world, view, name);
}

static bool same_object(const override *a, const override *b) {
    return a->name.length == b->name.length && !memcmp(a->name.text, b->name.text, (size_t)a->name.length);
}

/* An object takes all of its values at once, so that a minimum and a maximum can both move. */
bool overrides_apply(const overrides *all, vtg_world *world) {
    for (int i = 0; i < all->count; i++) {
        char name[TEXT_SIZE], properties[MAX_OVERRIDES][TEXT_SIZE], texts[MAX_OVERRIDES][TEXT_SIZE];
        vtg_value items[MAX_OVERRIDES][MOST_NUMBERS];
        vtg_setting settings[MAX_OVERRIDES];
        size_t count = 0;
        for (int k = 0; k < all->count; k++)
            if (same_object(&all->list[i], &all->list[k]))
                settings[count++] =
                    (vtg_setting){text_of(all->list[k].property, properties[k]),
                                  value_of(text_of(overrides_value(all, k), texts[k]), items[k])};

        vtg_id object = object_named(world, text_of(all->list[i].name, name));
        if (!object) return refuse_name(world, name);
        if (vtg_set_many(world, object, settings, count) != VTG_OK)
            return complain("--set %s: %s", name, vtg_last_error(world));
    }
    return true;
}
