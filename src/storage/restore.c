/* Brings a save into a world whose scripts may have been patched since, and whose origin may have moved.
 *
 * It is one transaction, so a save that is refused at any point changes nothing. The save's table of objects
 * is read first, and each entry is paired with the world's object of the same identity, or a new one. Only
 * then are the fields read, since they refer to each other. Constructors that have been edited since are
 * applied on top, as a reload would. Last, each script is asked whether it can take its state, and none is
 * given it until all can. */
#include "storage/labels.h"
#include "storage/save.h"
#include "world/classes.h"
#include "world/declare.h"

#define MAX_TIME 1e15 /* seconds */

enum { FIRST_WITH_PATCHES = 2 }; /* the version that added the origin, labels and constructors */

/* One object of the save. The graph's table has the world's own, or NULL. */
typedef struct entry {
    bool has_fields, has_declaration;
    bool is_filled;     /* the world's object takes those fields */
    cell declaration;   /* as it was when the save was made */
    vtg_id was_showing; /* for a view: its camera before the restore */
} entry;

typedef struct owner_state {
    owner *owner;
    vtg_value state;
} owner_state;

typedef struct restore {
    graph graph;
    store *store;
    int version;
    double game_time, real_time, time_scale;
    vtg_vec3 shift; /* from the save's coordinates to the world's */
    buffer labels, entries, states;
    size_t skipped;
    char first_skipped[MAX_NAME + 1];
    object *hint, *last_view; /* the last collider, and view, that were found */
} restore;

static entry *entry_at(const restore *r, size_t index) {
    assert(index < r->entries.size / sizeof(entry));
    return (entry *)r->entries.data + index;
}

/* NULL unless it takes the save's fields. */
static object *filled_at(const restore *r, size_t index) {
    return entry_at(r, index)->is_filled ? graph_at(&r->graph, index) : NULL;
}

static vtg_result read_heading(restore *r) {
    reader *in = &r->graph.reader;
    r->game_time = read_number(in);
    r->real_time = read_number(in);
    r->time_scale = read_number(in);
    bool times_fit =
        r->game_time >= 0 && r->game_time < MAX_TIME && r->real_time >= 0 && r->real_time < MAX_TIME;
    if (!times_fit || !(r->time_scale >= 0 && r->time_scale <= MAX_TIME_SCALE))
        reader_refuse(in, "a clock is out of range");
    if (r->version < FIRST_WITH_PATCHES) return in->result;

    /* Positions are stored as they were, and move by however far the origin has since. */
    const double *origin = r->graph.core->origin;
    r->shift.x = (float)(origin[0] - read_number(in));
    r->shift.y = (float)(origin[1] - read_number(in));
    r->shift.z = (float)(origin[2] - read_number(in));
    if (!vec3_in_range(r->shift)) reader_refuse(in, "its origin is out of range");
    return labels_read(in, r->store, &r->labels);
}

static void skip(restore *r, const char *class_name, const identity *id) {
    const char *name = id->name && id->name[0] != HIDDEN_MARK ? id->name : class_name;
    if (!r->skipped++) strncat(r->first_skipped, name, MAX_NAME);
}

static vtg_result remake(restore *r, const class *of, const owner *by, const identity *id, object **o) {
    store *s = r->store;
    const frame *f = &r->graph.core->frame;
    bool makeable = !(of->roles & NOT_MADE) || of->roles & PART_OF_ANOTHER ||
                    of->saving == SAVED_AS_LAST_RESULT || (of->saving == SAVED_BY_NAME && id->name);
    if (!makeable || id->part != ITSELF || (*o && (*o)->permanent))
        return FAIL(&s->heap, VTG_ERROR_FORMAT, "it holds a %s that cannot be made", of->name);
    if (*o) store_destroy(*o, f);
    *o = store_make(s, of, by->id, id->name, NULL);
    if (!*o) return s->heap.result;
    store_renumber(s, *o, id->serial);
    return of->begin ? of->begin(*o, f) : VTG_OK;
}

/* Finds or makes the world's object for one of the save's. It may be NULL, or stand in and keep its own
 * fields. */
static vtg_result place_entry(restore *r, const char *class_name, const owner *by, const identity *id,
                              bool was_declared, entry *e, object **o) {
    core *c = r->graph.core;
    const class *of = class_find(c, by->id, class_name);
    *o = identity_find(r->store, id, r->hint);
    if (graph_has(&r->graph, *o)) return FAIL(&r->store->heap, VTG_ERROR_FORMAT, "it holds one object twice");
    if (*o && (*o)->roster == COLLIDERS) r->hint = *o;

    /* A collider is only referred to. */
    bool is_same = *o && (*o)->class == of;
    e->has_fields = !of || of->saving != SAVED_AS_REFERENCE;
    if (!e->has_fields) { /* the host has loaded it, or it is missing */
        if (!is_same) *o = NULL;
        return VTG_OK;
    }

    /* What a patch has removed is skipped. What it has given another class of the same kind stands in. */
    bool has_new_class = *o && !is_same && (*o)->declared_in;
    bool is_gone = !*o && was_declared && !(id->name && is_declared(c, by, id->name));
    if (!of || has_new_class || is_gone) {
        unsigned roles = of ? of->roles & PUBLIC_ROLES : CAMERA_ROLES;
        if (!has_new_class || ((*o)->class->roles & PUBLIC_ROLES) != roles) *o = NULL;
        skip(r, class_name, id);
        return VTG_OK;
    }

    /* What the game had made, or has destroyed since, is made again. */
    if (!is_same) {
        TRY(remake(r, of, by, id, o));
        if (was_declared) (*o)->declared_in = by->loaded_in;
    }
    assert(*o && (*o)->class == of);
    e->is_filled = true;
    if (!(of->roles & VTG_ROLE_VIEW)) return VTG_OK;
    r->last_view = *o;
    e->was_showing = ((view *)*o)->camera;
    return VTG_OK;
}

static vtg_result read_entry(restore *r, bool *view_is_gone) {
    reader *in = &r->graph.reader;
    const char *class_name = read_name(in);
    const char *label = read_name(in);
    identity id = identity_read(in);
    entry e = {.has_declaration = r->version >= FIRST_WITH_PATCHES && read_count(in)};
    TRY(in->result);
    const owner *by = labels_find(&r->labels, r->store, label);
    const owner *named_by = id.owner ? labels_find(&r->labels, r->store, id.owner) : by;
    if (!by || !named_by) return VTG_ERROR_NAME;

    /* A view's cursors come right after it, and go by its name, which may hold its own owner's label. */
    char key[DECLARATION_KEY_SIZE];
    bool was_declared = e.has_declaration || is_declaration_key(id.name, label);
    if (id.owner) id.owner = named_by->name;
    id.name = declaration_rekey(id.name, label, by->name, key);
    bool follows_view = id.part != ITSELF && r->last_view && r->last_view->name.value.type == VTG_STRING;
    if (id.name && follows_view) id.name = r->last_view->name.value.string;

    /* The cursors of a view that is skipped are skipped with it. */
    object *o = NULL;
    e.has_fields = true;
    if (id.part == ITSELF || !*view_is_gone) TRY(place_entry(r, class_name, by, &id, was_declared, &e, &o));
    if (id.part == ITSELF) *view_is_gone = !e.is_filled;

    entry *added = buffer_grow(in->heap, &r->entries, sizeof e);
    if (!added) return VTG_ERROR_MEMORY;
    *added = e;
    return graph_add(&r->graph, o);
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

static vtg_result read_table(restore *r) {
    reader *in = &r->graph.reader;
    uint64_t count = read_count(in);
    bool view_is_gone = false;
    if (count > MAX_OBJECTS) reader_refuse(in, "it holds too many objects");
    for (uint64_t i = 0; i < count && in->result == VTG_OK; i++) TRY(read_entry(r, &view_is_gone));
    TRY(in->result);
    assert(graph_count(&r->graph) == r->entries.size / sizeof(entry));

    /* Destroying one object can destroy another, which must not be one that the save goes on to fill. */
    drop_the_rest(&r->graph);
    for (size_t i = 0; i < graph_count(&r->graph); i++)
        if (filled_at(r, i) && filled_at(r, i)->dead)
            return FAIL(in->heap, VTG_ERROR_FORMAT, "its objects contradict each other");
    return VTG_OK;
}

static vtg_result read_objects(restore *r) {
    graph *g = &r->graph;

    /* The fields of a skipped object are read too, to get past them. */
    for (size_t i = 0; i < graph_count(g); i++) {
        entry *e = entry_at(r, i);
        if (!e->has_fields) continue;
        vtg_value declaration = e->has_declaration ? read_value(&g->reader) : vtg_nil();
        TRY(g->reader.result);
        TRY(cell_keep(&r->store->heap, &e->declaration, &declaration));
        TRY(graph_read_fields(g, filled_at(r, i)));
    }

    /* A check may look at other objects, so it waits until all have their fields. */
    for (size_t i = 0; i < graph_count(g); i++) {
        object *o = filled_at(r, i);
        if (!o) continue;
        TRY(graph_check(g, o));
        if (!origin_can_move(o, r->shift))
            return FAIL(&r->store->heap, VTG_ERROR_FORMAT, "it is too far from the world's origin");
        object_move(o, r->shift);
    }
    for (size_t i = 0; i < graph_count(g); i++)
        if (filled_at(r, i)) graph_adjust(g, filled_at(r, i));
    return VTG_OK;
}

/* As in a reload, a setting that has changed in a constructor takes its new value. If that does not go with
 * what was saved, the whole constructor does. */
static vtg_result apply_patch(restore *r, object *o, const cell *saved) {
    core *c = r->graph.core;
    if (!o->declared_in || saved->value.type != VTG_MAP) return VTG_OK;
    if (o->declared.value.type != VTG_MAP) { /* it was destroyed, and is made again */
        o->declared = *saved;
        cell_retain(saved);
        return VTG_OK;
    }
    vtg_result result = declaration_apply(c, o, &saved->value, &o->declared.value);
    if (result != VTG_OK && result != VTG_ERROR_MEMORY)
        result = declaration_apply(c, o, &(vtg_value){.type = VTG_NIL}, &o->declared.value);
    return result == VTG_ERROR_MEMORY ? result : VTG_OK;
}

static vtg_result apply_patches(restore *r) {
    for (size_t i = 0; i < graph_count(&r->graph); i++) {
        const entry *e = entry_at(r, i);
        object *o = filled_at(r, i);
        if (!o) continue;
        TRY(apply_patch(r, o, &e->declaration));

        /* A view whose saved camera was skipped keeps the one that it has. */
        view *v = o->class->roles & VTG_ROLE_VIEW ? (view *)o : NULL;
        bool lost_its_camera = v && r->skipped && v->camera && !store_get(r->store, v->camera);
        if (lost_its_camera && store_get(r->store, e->was_showing))
            view_activate(v, &r->graph.core->frame, e->was_showing, NO_BLEND);
    }
    return VTG_OK;
}

static vtg_result read_owners(restore *r) {
    reader *in = &r->graph.reader;
    for (uint64_t count = read_count(in); count && in->result == VTG_OK; count--) {
        const char *label = read_name(in);
        uint64_t serial = read_count(in);
        vtg_value state = read_value(in);
        TRY(in->result);
        owner *by = labels_find(&r->labels, r->store, label);
        if (!by) return VTG_ERROR_NAME;
        if (serial > by->serial) by->serial = serial;
        owner_state *added = buffer_grow(in->heap, &r->states, sizeof *added);
        if (!added) return VTG_ERROR_MEMORY;
        *added = (owner_state){by, state};
    }
    if (in->at != in->end) reader_refuse(in, "it has bytes left over");
    return in->result;
}

/* Without `apply`, it only asks. */
static vtg_result restore_owners(const restore *r, bool apply) {
    vtg_result result = VTG_OK;
    for (size_t i = 0; (apply || result == VTG_OK) && i < r->states.size / sizeof(owner_state); i++) {
        const owner_state *each = (owner_state *)r->states.data + i;
        const vtg_personality *p = &each->owner->personality;
        permission before = store_enter(r->store, !apply, 0);
        if (p->restore) result = p->restore(p->user, each->state, apply);
        store_leave(r->store, before);
    }
    return result;
}

static vtg_result read_save(restore *r) {
    TRY(read_heading(r));
    TRY(read_table(r));
    TRY(read_objects(r));
    TRY(apply_patches(r));
    TRY(read_owners(r));
    return restore_owners(r, false);
}

/* Nothing here can fail. */
static void finish(restore *r) {
    core *c = r->graph.core;
    assert(c->store.transaction);
    snapshot_drop(c);
    c->frame.game_time = r->game_time;
    c->frame.time = r->game_time;
    c->frame.real_time = r->real_time;
    c->time_scale = r->time_scale;
    c->store.maybe_garbage++;
    restore_owners(r, true);
    if (r->skipped)
        store_warn(
            r->store,
            "the save has objects that the scripts no longer have, which are skipped: '%s' and %zu more",
            r->first_skipped, r->skipped - 1);
}

vtg_result save_restore(core *c, const void *save, size_t size, bool keeps_settings) {
    heap *h = &c->store.heap;
    if (size > MAX_SAVE_BYTES) return FAIL(h, VTG_ERROR_LIMIT, "a save holds at most 256 MB");
    restore r = {.store = &c->store};
    vtg_result result = graph_begin(&r.graph, c);
    r.graph.keeps_settings = keeps_settings;
    if (result == VTG_OK)
        result = envelope_open(&r.graph.reader, save, size, SAVE_MAGIC, SAVE_VERSION, "save");
    if (result == VTG_OK) result = snapshot_take(c);
    if (result == VTG_OK) {
        r.version = ((const uint8_t *)save)[sizeof SAVE_MAGIC - 1];
        if (read_save(&r) == VTG_OK) {
            finish(&r);
        } else {
            result = heap_explain(h, "the save cannot be restored");
            snapshot_restore(c);
        }
    }

    for (size_t i = 0; i < r.entries.size / sizeof(entry); i++)
        cell_release(h, &entry_at(&r, i)->declaration);
    buffer_free(h, &r.labels);
    buffer_free(h, &r.entries);
    buffer_free(h, &r.states);
    graph_end(&r.graph);
    return result;
}
