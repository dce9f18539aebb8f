#include "world/declare.h"

#include "object/names.h"
#include "world/ease.h"

#include <stdio.h>

typedef struct tally {
    uint64_t kind;
    unsigned count;
} tally;

vtg_result declaration_key(core *c, const class *of, char key[DECLARATION_KEY_SIZE]) {
    const size_t size = DECLARATION_KEY_SIZE;
    int used = snprintf(key, size, "%c%s/%.200s/%s/", HIDDEN_MARK,
                        store_owner(&c->store, c->author.owner)->name, c->author.module, of->name);
    uint64_t kind = hash_name(key);
    tally *at = c->tallies.data;
    size_t left = c->tallies.size / sizeof *at;
    while (left && at->kind != kind) {
        at++;
        left--;
    }
    if (!left) {
        at = buffer_grow(&c->store.heap, &c->tallies, sizeof *at);
        if (!at) return VTG_ERROR_MEMORY;
        *at = (tally){kind, 0};
    }
    snprintf(key + used, size - (size_t)used, "%u", ++at->count);
    return VTG_OK;
}

bool is_declaration_key(const char *name, const char *label) {
    size_t length = strlen(label);
    return name && name[0] == HIDDEN_MARK && !strncmp(name + 1, label, length) && name[1 + length] == '/';
}

const char *declaration_rekey(const char *name, const char *from, const char *to,
                              char key[DECLARATION_KEY_SIZE]) {
    if (!is_declaration_key(name, from)) return name;
    snprintf(key, DECLARATION_KEY_SIZE, "%c%s%s", HIDDEN_MARK, to, name + 1 + strlen(from));
    return key;
}

typedef struct declared_name {
    uint64_t hash, transaction;
    vtg_owner owner;
} declared_name;

vtg_result declaration_keep(core *c, const char *name, const change *changes, size_t count, cell *out) {
    heap *h = &c->store.heap;
    declared_name *noted = buffer_grow(h, &c->declarations, sizeof *noted);
    if (!noted) return VTG_ERROR_MEMORY;
    *noted = (declared_name){hash_name(name), c->store.transaction, c->author.owner};

    vtg_value pairs[2 * MAX_SETTINGS];
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = vtg_string(changes[i].field->name);
        pairs[2 * i + 1] = changes[i].value;
    }
    vtg_value map = vtg_map(count ? pairs : NULL, count);
    return cell_keep(h, out, &map);
}

bool is_declared(const core *c, const owner *by, const char *name) {
    const declared_name *names = c->declarations.data;
    uint64_t hash = hash_name(name);
    for (size_t i = 0; i < c->declarations.size / sizeof *names; i++)
        if (names[i].hash == hash && names[i].owner == by->id && names[i].transaction == by->loaded_in)
            return true;
    return false;
}

void declarations_tidy(core *c) {
    declared_name *names = c->declarations.data;
    size_t kept = 0;
    for (size_t i = 0; i < c->declarations.size / sizeof *names; i++) {
        const owner *by = store_owner(&c->store, names[i].owner);
        if (by && by->loaded_in == names[i].transaction) names[kept++] = names[i];
    }
    c->declarations.size = kept * sizeof *names;
}

/* NULL unless the pair at this index names a property that can be written. */
static const field *field_of_pair(const object *o, const vtg_value *map, size_t index) {
    const vtg_value *key = &map->items[2 * index];
    const field *d = key->type == VTG_STRING ? class_field(o->class, key->string) : NULL;
    return d && !(d->flags & VTG_READ_ONLY) ? d : NULL;
}

static size_t pair_count(const vtg_value *map) {
    return map->type == VTG_MAP && map->size <= MAX_SETTINGS ? map->size : 0;
}

vtg_result declaration_apply(core *c, object *o, const vtg_value *before, const vtg_value *now) {
    change edits[MAX_WRITES];
    size_t count = 0;
    for (size_t i = 0; i < pair_count(before); i++) {
        const field *d = field_of_pair(o, before, i);
        if (d && !value_entry(now, d->name)) edits[count++] = (change){d, field_default(d)};
    }
    for (size_t i = 0; i < pair_count(now); i++) {
        const vtg_value *key = &now->items[2 * i];
        const field *d = key->type == VTG_STRING ? class_field(o->class, key->string) : NULL;
        const vtg_value *was = d ? value_entry(before, d->name) : NULL;
        const vtg_value *value = &now->items[2 * i + 1];
        if (d && (!was || !value_equal(was, value))) edits[count++] = (change){d, *value};
    }
    /* A function may have new code, though it is the same object, and a director checks its curves. */
    if (!count) return o->class->roles & VTG_ROLE_BEHAVIOUR ? object_check(o, &c->store) : VTG_OK;

    frame f = frame_of(c, o);
    TRY(property_set_shifted(o, edits, count, &f, store_owner(&c->store, o->owner)->origin));
    for (size_t i = 0; i < count; i++) ease_stop(&f, o, edits[i].field->name);
    return VTG_OK;
}
