/* Checking what a call is given, and making what it gives. */
#include "caller.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

static const char *const type_names[] = {"nothing",   "a boolean", "a whole number", "a number",
                                         "a string",  "a vector",  "a rotation",     "a transform",
                                         "an object", "a list",    "a table",        "a pointer"};

static bool is_number(vtg_value value) { return value.type == VTG_NUMBER || value.type == VTG_INTEGER; }

static bool is_numbers(vtg_value value, size_t count) {
    bool fits = value.type == VTG_LIST && value.size == count;
    for (size_t i = 0; fits && i < count; i++) fits = is_number(value.items[i]);
    return fits;
}

/* The value as this type, if it can be one without loss. Otherwise it is unchanged. */
static vtg_value converted(vtg_value value, vtg_type type) {
    float floats[4];
    if (type == VTG_NUMBER && is_number(value)) return vtg_number(vtg_value_number(&value));
    if (type == VTG_INTEGER && value.type == VTG_NUMBER && fabs(value.number) < 9e15 &&
        value.number == floor(value.number))
        return vtg_integer((int64_t)value.number);
    if (type == VTG_MAP && value.type == VTG_LIST && !value.size) return vtg_map(NULL, 0);

    size_t count = type == VTG_QUAT ? 4 : 3;
    if ((type == VTG_VEC3 || type == VTG_QUAT || type == VTG_TRANSFORM) && is_numbers(value, count)) {
        for (size_t i = 0; i < count; i++) floats[i] = (float)vtg_value_number(&value.items[i]);
        vtg_value_set_floats(&value, floats, count);
    }
    if (type == VTG_TRANSFORM && value.type == VTG_VEC3)
        return vtg_transform_value((vtg_transform){value.vec3, {0, 0, 0, 1}});
    return value;
}

vtg_result expect(caller *c, const char *what, char letter, vtg_value *value) {
    static const char letters[] = "xbinsvqtolm"; /* in the order of vtg_type */
    if (letter == 'x') return VTG_OK;
    if (isupper(letter) && is_nil(*value)) {
        *value = (vtg_value){0};
        return VTG_OK;
    }
    vtg_type type = (vtg_type)(strchr(letters, tolower(letter)) - letters);
    *value = converted(*value, type);
    if (value->type == type) return VTG_OK;
    return refuse(c, "%s: expected %s, got %s", what, type_names[type], type_names[value->type]);
}

vtg_result take_choice(caller *c, const char *what, const char *text, const char *const *choices,
                       int *index) {
    char listed[256] = "";
    for (*index = 0; choices[*index]; ++*index) {
        if (!strcmp(text, choices[*index])) return VTG_OK;
        size_t used = strlen(listed);
        snprintf(listed + used, sizeof listed - used, "%s%s", used ? ", " : "", choices[*index]);
    }
    return refuse(c, "%s: '%.60s' is not one of %s", what, text, listed);
}

vtg_result take_fields(caller *c, const char *what, vtg_value map, const char *const *names,
                       const char *signature, vtg_value *fields) {
    memset(fields, 0, strlen(signature) * sizeof *fields);
    TRY(expect(c, what, 'M', &map));
    for (size_t i = 0; i < map.size; i++) {
        vtg_value key = map.items[2 * i];
        int index = 0;
        TRY(expect(c, what, 's', &key));
        TRY(take_choice(c, what, key.string, names, &index));
        fields[index] = map.items[2 * i + 1];
    }
    for (size_t i = 0; signature[i]; i++) TRY(expect(c, names[i], signature[i], &fields[i]));
    return VTG_OK;
}

vtg_result take_settings(caller *c, vtg_value map, vtg_setting *settings) {
    if (map.size > MAX_SETTINGS) return refuse(c, "expected up to %d settings", MAX_SETTINGS);
    for (size_t i = 0; i < map.size; i++) {
        vtg_value name = map.items[2 * i];
        TRY(expect(c, "a property's name", 's', &name));
        settings[i] = (vtg_setting){name.string, map.items[2 * i + 1]};
    }
    return VTG_OK;
}

vtg_result take_clock(caller *c, vtg_value name, vtg_clock *clock) {
    static const char *const clocks[] = {"game", "real", NULL};
    int index = VTG_CLOCK_GAME;
    if (!is_nil(name)) TRY(take_choice(c, "the clock", name.string, clocks, &index));
    *clock = (vtg_clock)index;
    return VTG_OK;
}

vtg_result give(caller *c, vtg_value value, vtg_value *out) {
    *out = value;
    if (value.type == VTG_STRING) {
        char *text = caller_scratch(c, (size_t)value.size + 1);
        if (!text) return no_memory(c);
        memcpy(text, value.string, value.size);
        text[value.size] = '\0';
        out->string = text;
    } else if (value.type == VTG_LIST || value.type == VTG_MAP) {
        size_t count = (size_t)value.size * (value.type == VTG_MAP ? 2 : 1);
        vtg_value *items = caller_scratch(c, count * sizeof *items);
        if (!items) return no_memory(c);
        for (size_t i = 0; i < count; i++) TRY(give(c, value.items[i], &items[i]));
        out->items = items;
    }
    return VTG_OK;
}

vtg_result give_bytes(caller *c, const void *bytes, size_t size, vtg_value *out) {
    TRY(give(c, vtg_bytes(bytes, size), out));
    out->type = VTG_POINTER;
    return VTG_OK;
}

vtg_result give_made(caller *c, vtg_id id, vtg_author previous, vtg_value *out) {
    vtg_set_author(c->world, previous);
    *out = vtg_object(id);
    return id ? VTG_OK : VTG_ERROR_ARGUMENT;
}

vtg_result collect(caller *c, collection *list, vtg_value item) {
    if (list->count == list->room) {
        list->room = 2 * list->room + 16;
        vtg_value *items = caller_scratch(c, list->room * sizeof *items);
        if (!items) return no_memory(c);
        if (list->count) memcpy(items, list->items, list->count * sizeof *items);
        list->items = items;
    }
    return give(c, item, &list->items[list->count++]);
}
