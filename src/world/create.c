#include "world/create.h"

#include "object/names.h"
#include "world/classes.h"
#include "world/ease.h"

#include <stdio.h>

typedef struct tally {
    uint64_t kind;
    unsigned count;
} tally;

/* An unnamed declaration is known by its owner, module, class and order. */
static vtg_result declaration_key(core *c, const class *of, char *key, size_t size) {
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

static vtg_result keep_declaration(heap *h, const change *changes, size_t count, cell *out) {
    vtg_value pairs[2 * MAX_SETTINGS];
    for (size_t i = 0; i < count; i++) {
        pairs[2 * i] = vtg_string(changes[i].field->name);
        pairs[2 * i + 1] = changes[i].value;
    }
    vtg_value map = vtg_map(count ? pairs : NULL, count);
    return cell_keep(h, out, &map);
}

/* Writes what differs from the last declaration, and resets what is gone from it. */
static vtg_result redeclare(core *c, object *o, const change *changes, size_t count, const vtg_value *now) {
    const vtg_value *before = &o->declared.value;
    change edits[MAX_WRITES];
    size_t edited = 0;
    for (size_t i = 0; before->type == VTG_MAP && i < before->size; i++) {
        const char *name = before->items[2 * i].string;
        const field *d = class_field(o->class, name);
        if (d && !value_entry(now, name)) edits[edited++] = (change){d, field_default(d)};
    }
    for (size_t i = 0; i < count; i++) {
        const vtg_value *was = value_entry(before, changes[i].field->name);
        if (!was || !value_equal(was, &changes[i].value)) edits[edited++] = changes[i];
    }
    return edited ? write_properties(c, o, edits, edited) : VTG_OK;
}

static object *make(core *c, const class *of, const char *name, object *replaced, const change *changes,
                    size_t count) {
    store *s = &c->store;
    bool same_roles = replaced && (replaced->class->roles & PUBLIC_ROLES) == (of->roles & PUBLIC_ROLES);
    if (replaced && !same_roles) store_destroy(replaced, &c->frame);
    object *o = store_make(s, of, c->author.owner, name, same_roles ? replaced : NULL);
    if (!o) return NULL;
    object_say_jumped(o, s);
    frame f = frame_of(c, o);
    if ((!of->begin || of->begin(o, &f) == VTG_OK) && property_set(o, changes, count, &f, false) == VTG_OK)
        return o;
    store_destroy(o, &f);
    if (!name) store_owner(s, o->owner)->serial--;
    if (same_roles) { /* it goes back in its place */
        replaced->dead = false;
        s->doomed--;
        store_slot(s, o->id)->object = replaced;
    }
    return NULL;
}

object *create_object(core *c, const class *of, const char *name, const change *changes, size_t count) {
    store *s = &c->store;
    heap *h = &s->heap;
    char key[4 * MAX_NAME];
    if (!store_owner(s, c->author.owner)) {
        heap_report(h, VTG_ERROR_ID, "the author's owner does not exist");
        return NULL;
    }
    bool declaring = s->transaction && c->author.module;
    if (declaring && !name && declaration_key(c, of, key, sizeof key) != VTG_OK) return NULL;
    if (declaring && !name) name = key;
    object *o = name ? store_find(s, name) : NULL;
    bool adoptable = o && o->owner == c->author.owner && !(o->class->roles & VTG_ROLE_TARGET) &&
                     (declaring ? o->declared_in != s->transaction : c->author.adopts && o->class == of);
    if (o && !adoptable) {
        heap_report(h, VTG_ERROR_NAME, "%s.name: '%s' is taken, by a %s", class_name(of), name,
                    class_name(o->class));
        return NULL;
    }
    if (!declaring && !o) return make(c, of, name, NULL, changes, count);
    if (!declaring) return write_properties(c, o, changes, count) == VTG_OK ? o : NULL;

    cell declaration;
    if (keep_declaration(h, changes, count, &declaration) != VTG_OK) return NULL;
    if (!o || o->class != of)
        o = make(c, of, name, o, changes, count);
    else if (redeclare(c, o, changes, count, &declaration.value) != VTG_OK)
        o = NULL;
    cell_release(h, o ? &o->declared : &declaration);
    if (o) {
        o->declared = declaration;
        o->declared_in = s->transaction;
    }
    return o;
}

static vtg_result take_name(heap *h, const class *of, const vtg_value *value, arena *scratch,
                            const char **name) {
    if (value->type == VTG_NIL) return VTG_OK;
    if (value->type != VTG_STRING || !value->string || value->size > MAX_NAME ||
        memchr(value->string, 0, value->size))
        return FAIL(h, VTG_ERROR_NAME, "%s.name: expected a string of 1 to %d bytes", class_name(of),
                    MAX_NAME);
    char *text = arena_new(h, scratch, value->size + 1);
    if (!text) return VTG_ERROR_MEMORY;
    text[value->size] = 0;
    *name = memcpy(text, value->string, value->size);
    return check_name(h, "name", text) == VTG_OK ? VTG_OK
                                                 : FAIL(h, VTG_ERROR_NAME, "%s.%s", class_name(of), h->error);
}

vtg_result take_settings(vtg_world *world, const class *of, const vtg_setting *settings, size_t *count,
                         change *changes, const char **name) {
    heap *h = HEAP(world);
    arena *scratch = &world->core->inbound;
    size_t given = *count;
    *count = 0;
    if (given > MAX_SETTINGS || (given && !settings))
        return FAIL(h, VTG_ERROR_LIMIT, "%s: expected a list of up to %d settings", class_name(of),
                    MAX_SETTINGS);
    arena_reset(h, scratch);
    for (size_t i = 0; i < given; i++) {
        change each = {class_expect_field(h, of, settings[i].name), settings[i].value};
        if (!each.field) return VTG_ERROR_NAME;
        if (name && !strcmp(each.field->name, "name")) {
            TRY(take_name(h, of, &each.value, scratch, name));
            continue;
        }
        if (convert_value(&world->in, h, scratch, each.field, &each.value) != VTG_OK)
            return heap_explain(h, "%s.%s", class_name(of), each.field->name);
        changes[(*count)++] = each;
    }
    return VTG_OK;
}
