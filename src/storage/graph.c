#include "storage/graph.h"

/* Bits that say what the store's frame numbers mean for the next step. */
enum { HAS_STEPPED = 1, IS_LIVE = 2, HAS_JUMPED = 4, IS_EASING = 8, IS_SWAPPED = 16, WAS_WRITTEN = 32 };

bool graph_has(const graph *g, const object *o) { return o && o->mark >= g->first_mark; }

static void write_reference(writer *w, vtg_id id) {
    const graph *g = w->context;
    const object *o = store_get(&g->core->store, id);
    write_count(w, graph_has(g, o) ? o->mark - g->first_mark + 1 : 0);
}

static vtg_id read_reference(reader *r) {
    const graph *g = r->context;
    uint64_t place = read_count(r);
    if (place > graph_count(g)) {
        reader_refuse(r, "it refers to an object that it does not hold");
        return GONE_ID;
    }
    return place && graph_at(g, place - 1) ? graph_at(g, place - 1)->id : GONE_ID;
}

vtg_result graph_begin(graph *g, core *c) {
    heap *h = &c->store.heap;
    *g = (graph){.core = c, .first_mark = c->store.mark + 1, .dictionary = heap_new(h, sizeof(dictionary))};
    g->writer = (writer){h, &c->blob, g->dictionary, write_reference, g, VTG_OK};
    g->reader = (reader){.heap = h,
                         .arena = &g->arena,
                         .dictionary = g->dictionary,
                         .read_object = read_reference,
                         .context = g};
    return g->dictionary ? VTG_OK : VTG_ERROR_MEMORY;
}

void graph_end(graph *g) {
    heap *h = &g->core->store.heap;
    buffer_free(h, &g->table);
    arena_free(h, &g->arena);
    heap_free(h, g->dictionary, sizeof *g->dictionary);
}

vtg_result graph_add(graph *g, object *o) {
    object **added = buffer_grow(&g->core->store.heap, &g->table, sizeof(object *));
    if (!added) return VTG_ERROR_MEMORY;
    *added = o;
    g->core->store.mark++;
    if (o) o->mark = g->core->store.mark;
    return VTG_OK;
}

static bool is_stored(const field *d) { return !(d->flags & (NO_STORAGE | TRANSIENT)); }

/* Motion that is at its default is left out, and so is any that has gone out of range. */
static bool is_worth_writing(graph *g, const field *d, const void *at) {
    vtg_value value = field_read(d, at);
    vtg_value initial = field_default(d);
    if (value_equal(&value, &initial)) return false;
    return field_is_cell(d) || field_has_ids(d) ||
           field_parse(&g->core->store, d, &value, &(storage){0}) == VTG_OK;
}

/* Such a property is left out, so that it follows the default if the script changes that. */
static bool is_scripts_default(const class *c, const field *d, const void *at) {
    const field *own = c->roles & DEFINED ? class_field(c, d->name) : NULL;
    if (!own || own->offset != d->offset) return false;
    storage initial;
    field_reset(own, &initial);
    vtg_value value = field_read(d, at);
    vtg_value unset = field_read(own, &initial);
    bool moves_with_origin = d->kind == VTG_KIND_POINT || d->kind == VTG_KIND_TRANSFORM;
    return !moves_with_origin && value_equal(&value, &unset);
}

static void write_packed(graph *g, const field *d, const void *at) {
    writer *w = &g->writer;
    vtg_value packed = vtg_nil();
    if (w->result == VTG_OK) w->result = d->pack(at, w->heap, &g->arena, &packed);
    if (packed.type == VTG_NIL) return;
    write_value(w, vtg_string(d->name));
    write_count(w, 0);
    write_value(w, packed);
}

/* An entry is a name, an index, and a value or nested entries. An empty name ends them. */
static void write_entries(graph *g, const field *table, const char *base, const class *properties_of) {
    writer *w = &g->writer;
    for (const field *d = table; d && d->name; d++) {
        for (size_t i = 0; is_stored(d) && !(d->flags & OLD_NAME) && i < (d->count ? d->count : 1); i++) {
            const char *at = base + d->offset + i * d->stride;
            if (d->pack) {
                write_packed(g, d, at);
                continue;
            }
            if (properties_of ? is_scripts_default(properties_of, d, at)
                              : !d->members && !is_worth_writing(g, d, at))
                continue;
            write_value(w, vtg_string(d->name));
            write_count(w, 2 * i + (d->members != NULL));
            if (d->members) write_entries(g, d->members, at, NULL);
            write_value(w, d->members ? vtg_string("") : field_read(d, at));
        }
    }
}

static bool stores_fields(const class *c) {
    for (const field *d = c->properties; d && d->name; d++)
        if (is_stored(d)) return true;
    return c->state != NULL;
}

void graph_write_fields(graph *g, object *o) {
    writer *w = &g->writer;
    uint64_t now = g->core->store.frame;
    jump said = object_jump(o, &g->core->store);
    write_count(w, (o->stepped ? HAS_STEPPED : 0) | (o->stepped + 1 >= now ? IS_LIVE : 0) |
                       (said != NO_JUMP ? HAS_JUMPED : 0) | (said == SWAPPED ? IS_SWAPPED : 0) |
                       (o->first_ease ? IS_EASING : 0) | (o->written_in + 1 == now ? WAS_WRITTEN : 0));
    write_reference(w, o->view);
    for (const class *c = o->class; c; c = c->base) {
        if (!stores_fields(c)) continue;
        write_value(w, vtg_string(c->name));
        write_entries(g, c->properties, (char *)o, o->class);
        write_entries(g, c->state, (char *)o, NULL);
        write_value(w, vtg_string(""));
    }
    write_value(w, vtg_string(""));
}

static const field *find_field(const field *table, const char *name, uint64_t index, bool nests) {
    for (const field *d = table; d && d->name; d++) {
        bool has_index = index >= d->first && index - d->first < (d->count ? d->count : 1);
        if (has_index && is_stored(d) && (d->members != NULL) == nests && !strcmp(d->name, name)) return d;
    }
    return NULL;
}

static vtg_result fill(graph *g, const field *d, char *at, vtg_value value, bool may_differ) {
    store *s = &g->core->store;
    storage parsed;
    if (field_parse(s, d, &value, &parsed) != VTG_OK)
        return may_differ && s->heap.result != VTG_ERROR_MEMORY ? VTG_OK
                                                                : heap_explain(&s->heap, "%s", d->name);
    if (field_is_cell(d)) cell_release(&s->heap, (cell *)at);
    memcpy(at, &parsed, field_size(d));
    return VTG_OK;
}

typedef struct reading {
    heap *heap;
    unsigned skipped; /* the flags of fields to leave as they are */
    bool may_differ;  /* a script may have changed its class: a value that no longer fits is dropped */
} reading;

/* Entries that this release does not know are skipped. */
static vtg_result read_entries(graph *g, const field *first, const field *second, char *base, reading how,
                               int depth) {
    reader *r = &g->reader;
    for (const char *name; *(name = read_name(r));) {
        uint64_t form = read_count(r), index = form / 2;
        const field *d = find_field(first, name, index, form % 2);
        if (!d) d = find_field(second, name, index, form % 2);
        if (d && d->flags & how.skipped) d = NULL;
        char *at = d ? base + d->offset + (index - d->first) * d->stride : NULL;
        if (form % 2 && depth >= 8) reader_refuse(r, "its fields nest too deep");
        if (form % 2) {
            TRY(read_entries(g, d ? d->members : NULL, NULL, at, (reading){0}, depth + 1));
        } else {
            vtg_value value = read_value(r);
            TRY(r->result);
            if (d && at) TRY(fill(g, d, at, value, how.may_differ));
        }
    }
    return r->result;
}

static void reset(const field *d, void *at, void *context) {
    const reading *how = context;
    if (!is_stored(d) || d->flags & how->skipped) return;
    if (field_is_cell(d)) cell_release(how->heap, at);
    field_reset(d, at);
}

vtg_result graph_read_fields(graph *g, object *o) {
    reader *r = &g->reader;
    store *s = &g->core->store;
    uint64_t bits = read_count(r);
    vtg_id shown_by = read_reference(r);
    reading how = {&s->heap};
    if (o) {
        if (g->keeps_settings && o->born != s->transaction) how.skipped = PLAYERS;
        object_each_field(o, reset, &how);
        o->stepped = bits & HAS_STEPPED ? s->frame - 2 : 0;
        if (bits & IS_LIVE) o->stepped = s->frame - 1;
        if (bits & IS_LIVE) store_add_mover(s, o);
        o->written_in = bits & WAS_WRITTEN ? s->frame - 1 : 0;
        o->jumped_in = bits & HAS_JUMPED ? s->frame : 0;
        o->jump = bits & IS_SWAPPED ? SWAPPED : MAY_JUMP;
        if (bits & IS_SWAPPED) s->teleported_in = s->frame;
        o->first_ease = 0; /* each ease enlists itself again */
        s->links++;
        if (!o->permanent) o->view = store_get_as(s, shown_by, VTG_ROLE_VIEW) ? shown_by : 0;
    }
    for (const char *name; *(name = read_name(r));) {
        const class *c = o ? o->class : NULL;
        while (c && strcmp(c->name, name) != 0) c = c->base;
        how.may_differ = c && c->roles & DEFINED;
        if (read_entries(g, c ? c->properties : NULL, c ? c->state : NULL, (char *)o, how, 0) != VTG_OK)
            return r->result != VTG_OK ? r->result : heap_explain(&s->heap, "%.64s", name);
    }
    arena_reset(&s->heap, &g->arena);
    r->value_count = 0;
    return r->result;
}

vtg_result graph_check(graph *g, object *o) {
    frame f = frame_of(g->core, o);
    f.store->reads_stored = true;
    vtg_result checked = object_check(o, f.store);
    f.store->reads_stored = false;
    TRY(checked);
    EACH_FIELD (d, o->class)
        if (d->kind == VTG_KIND_DATA && d->wrote) d->wrote(o, &f);
    return object_check_cycles(o, f.store);
}

void graph_adjust(graph *g, object *o) {
    frame f = frame_of(g->core, o);
    permission before = store_enter(f.store, true, 0);
    object_adjust(o, &f);
    store_leave(f.store, before);
}
