/* Saving and restoring a world's camera state. The format is in docs/formats.md. */

#include "world/classes.h"

#include "storage/graph.h"
#include "storage/journal.h"

#define MAGIC "VTGS"

enum { VERSION = 1 };

static vtg_result write_owner(graph *g, const owner *each) {
    store *s = &g->core->store;
    vtg_value state = vtg_nil();
    permission before = store_enter(s, true, 0);
    vtg_result result =
        each->personality.save ? each->personality.save(each->personality.user, &state) : VTG_OK;
    store_leave(s, before);
    TRY(result);
    TRY(value_check(&s->heap, &state));
    write_value(&g->writer, vtg_string(each->name));
    write_count(&g->writer, each->serial);
    write_value(&g->writer, state);
    return VTG_OK;
}

static vtg_result write_save(graph *g) {
    core *c = g->core;
    store *s = &c->store;
    writer *w = &g->writer;
    EACH_OBJECT (o, s) TRY(graph_add(g, o));
    envelope_begin(w, MAGIC, VERSION);
    double clocks[] = {c->frame.game_time, c->frame.real_time, c->time_scale};
    for (size_t i = 0; i < COUNT(clocks); i++) write_value(w, vtg_number(clocks[i]));
    write_count(w, graph_count(g));
    EACH_OBJECT (o, s) {
        write_value(w, vtg_string(o->class->name));
        write_value(w, vtg_string(store_owner(s, o->owner)->name));
        identity_write(w, s, o);
    }
    EACH_OBJECT (o, s)
        if (o->class->saving != SAVED_AS_REFERENCE) graph_write_fields(g, o);
    write_count(w, s->owners.size / sizeof(owner));
    for (size_t i = 0; i < s->owners.size / sizeof(owner); i++)
        TRY(write_owner(g, (owner *)s->owners.data + i));
    envelope_end(w);
    TRY(w->result);
    return c->blob.size <= MAX_SAVE_BYTES ? VTG_OK
                                          : FAIL(&s->heap, VTG_ERROR_LIMIT, "a save holds at most 256 MB");
}

vtg_result vtg_world_save(vtg_world *world, vtg_blob *save) {
    graph g;
    TRY(world_is_idle(world, "save"));
    if (!save) return REFUSE(world, "save is NULL");
    world_collect(world->core);
    vtg_result result = graph_begin(&g, world->core);
    if (result == VTG_OK) result = write_save(&g);
    graph_end(&g);
    if (result == VTG_OK) *save = (vtg_blob){world->core->blob.data, world->core->blob.size};
    return result;
}

static vtg_result remake(graph *g, const class *of, const owner *by, const identity *id, object **o) {
    store *s = &g->core->store;
    bool makeable = !(of->roles & NOT_MADE) || of->saving == SAVED_AS_LAST_RESULT ||
                    (of->saving == SAVED_BY_NAME && id->name);
    if (!makeable || id->part != ITSELF || (*o && (*o)->permanent))
        return FAIL(&s->heap, VTG_ERROR_FORMAT, "it holds a %s that cannot be made", of->name);
    if (*o) store_destroy(*o, &g->core->frame);
    *o = store_make(s, of, by->id, id->name, NULL);
    if (!*o) return s->heap.result;
    (*o)->serial = id->serial;
    return of->begin ? of->begin(*o, &g->core->frame) : VTG_OK;
}

/* Colliders are only referred to: the host has loaded them, or they are missing. */
static vtg_result read_table(graph *g, buffer *has_fields) {
    reader *r = &g->reader;
    store *s = &g->core->store;
    object *hint = NULL, *last_view = NULL;
    uint64_t count = read_count(r);
    if (count > MAX_OBJECTS) reader_refuse(r, "it holds too many objects");
    for (uint64_t i = 0; i < count && r->result == VTG_OK; i++) {
        const char *class_name = read_name(r), *label = read_name(r);
        identity id = identity_read(r);
        TRY(r->result);
        const owner *by = owner_labelled(s, label);
        const class *of = by ? class_find(g->core, by->id, class_name) : NULL;
        if (!by)
            return FAIL(&s->heap, VTG_ERROR_NAME, "it needs the script '%.64s', which is not loaded", label);
        if (!of)
            return FAIL(&s->heap, VTG_ERROR_NAME, "it needs the class '%.64s', which is not defined",
                        class_name);
        object *o = identity_find(s, &id, id.part == ITSELF ? hint : last_view);
        if (graph_has(g, o)) return FAIL(&s->heap, VTG_ERROR_FORMAT, "it holds one object twice");
        if (o && o->born != s->transaction) hint = o;
        bool is_reference = of->saving == SAVED_AS_REFERENCE;
        if (is_reference && o && o->class != of) o = NULL;
        if (!is_reference && (!o || o->class != of)) TRY(remake(g, of, by, &id, &o));
        if (of->roles & VTG_ROLE_VIEW) last_view = o;
        bool *filled = buffer_grow(&s->heap, has_fields, sizeof *filled);
        if (!filled) return VTG_ERROR_MEMORY;
        *filled = !is_reference;
        TRY(graph_add(g, o));
    }
    return r->result;
}

/* What a script or the world made after the save goes. What is declared, or is the host's, stays. */
static void drop_the_rest(graph *g) {
    EACH_OBJECT (o, &g->core->store) {
        bool lasting = o->declared_in || o->permanent ||
                       o->class->roles & (VTG_ROLE_COLLIDER | VTG_ROLE_FUNCTION | VTG_ROLE_VIEW);
        bool passing = o->class->roster == IMPULSES;
        if (!graph_has(g, o) && (passing || (!lasting && o->owner != HOST_OWNER)))
            store_destroy(o, &g->core->frame);
    }
}

typedef struct owner_state {
    owner *owner;
    vtg_value state;
} owner_state;

static vtg_result restore_owners(store *s, const buffer *states, bool apply) {
    vtg_result result = VTG_OK;
    for (size_t i = 0; (apply || result == VTG_OK) && i < states->size / sizeof(owner_state); i++) {
        const owner_state *each = (owner_state *)states->data + i;
        const vtg_personality *p = &each->owner->personality;
        permission before = store_enter(s, !apply, 0);
        if (p->restore) result = p->restore(p->user, each->state, apply);
        store_leave(s, before);
    }
    return result;
}

static vtg_result read_owners(graph *g, buffer *states) {
    reader *r = &g->reader;
    store *s = &g->core->store;
    for (uint64_t count = read_count(r); count && r->result == VTG_OK; count--) {
        const char *label = read_name(r);
        uint64_t serial = read_count(r);
        owner_state each = {owner_labelled(s, label), read_value(r)};
        TRY(r->result);
        if (!each.owner)
            return FAIL(&s->heap, VTG_ERROR_NAME, "it needs the script '%.64s', which is not loaded", label);
        if (serial > each.owner->serial) each.owner->serial = serial;
        owner_state *added = buffer_grow(&s->heap, states, sizeof each);
        if (!added) return VTG_ERROR_MEMORY;
        *added = each;
    }
    if (r->at != r->end) reader_refuse(r, "it has bytes left over");
    return r->result;
}

static vtg_result read_save(graph *g, buffer *has_fields, buffer *states, double clocks[3]) {
    for (int i = 0; i < 3; i++) clocks[i] = read_number(&g->reader);
    if (!(clocks[0] >= 0 && clocks[0] < 1e15 && clocks[1] >= 0 && clocks[1] < 1e15 && clocks[2] >= 0 &&
          clocks[2] <= 1000))
        reader_refuse(&g->reader, "a clock is out of range");
    TRY(read_table(g, has_fields));
    drop_the_rest(g);
    const bool *filled = has_fields->data;
    size_t count = has_fields->size / sizeof *filled;
    for (size_t i = 0; i < count; i++)
        if (filled[i] && graph_at(g, i)->dead)
            return FAIL(&g->core->store.heap, VTG_ERROR_FORMAT, "its objects contradict each other");
    for (size_t i = 0; i < count; i++)
        if (filled[i]) TRY(graph_read_fields(g, graph_at(g, i)));
    for (size_t i = 0; i < count; i++)
        if (filled[i]) TRY(graph_check(g, graph_at(g, i)));
    for (size_t i = 0; i < count; i++)
        if (filled[i]) graph_adjust(g, graph_at(g, i));
    TRY(read_owners(g, states));
    return restore_owners(&g->core->store, states, false);
}

vtg_result vtg_world_restore(vtg_world *world, const void *save, size_t size) {
    TRY(world_is_idle(world, "restore a save"));
    core *c = world->core;
    heap *h = HEAP(world);
    if (size > MAX_SAVE_BYTES) return FAIL(h, VTG_ERROR_LIMIT, "a save holds at most 256 MB");
    graph g;
    buffer has_fields = {0}, states = {0};
    double clocks[3];
    vtg_result result = graph_begin(&g, c);
    if (result == VTG_OK) result = envelope_open(&g.reader, save, size, MAGIC, VERSION, "save");
    if (result == VTG_OK) result = snapshot_take(c);
    if (result == VTG_OK && read_save(&g, &has_fields, &states, clocks) != VTG_OK) {
        result = heap_explain(h, "the save cannot be restored");
        snapshot_restore(c);
    } else if (result == VTG_OK) {
        snapshot_drop(c);
        c->frame.time = c->frame.game_time = clocks[0];
        c->frame.real_time = clocks[1];
        c->time_scale = clocks[2];
        c->store.maybe_garbage++;
        JOURNAL(world, OP_RESTORE, vtg_bytes(save, size));
        restore_owners(&c->store, &states, true);
    }
    buffer_free(h, &has_fields);
    buffer_free(h, &states);
    graph_end(&g);
    return result;
}
