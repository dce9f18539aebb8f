#include "object/store.h"

#include "object/names.h"
#include <stdarg.h>
#include <stdio.h>

object *store_expect(store *s, vtg_id id, unsigned roles) {
    object *o = store_get(s, id);
    if (!o || o->class->roles & INTERNAL)
        heap_report(&s->heap, VTG_ERROR_ID, "expected %s, got %s", role_noun(roles),
                    id ? "an object that has been destroyed" : "none");
    else if (roles && !(o->class->roles & roles))
        heap_report(&s->heap, VTG_ERROR_ID, "expected %s, got a %s", role_noun(roles), o->class->name);
    else
        return o;
    return NULL;
}

owner *store_owner(const store *s, vtg_owner id) {
    owner *owners = s->owners.data;
    for (size_t i = 0; i < s->owners.size / sizeof *owners; i++)
        if (owners[i].id == id) return &owners[i];
    return NULL;
}

static object **bucket(const store *s, const char *name) {
    return &s->named[hash_name(name) & (s->bucket_count - 1)];
}

object *store_find(const store *s, const char *name) {
    for (object *o = s->named ? *bucket(s, name) : NULL; o; o = o->next_named)
        if (!o->dead && !strcmp(o->name.value.string, name)) return o;
    return NULL;
}

static void index_name(store *s, object *o) {
    if (o->name.value.type != VTG_STRING) return;
    object **head = bucket(s, o->name.value.string);
    o->next_named = *head;
    *head = o;
}

static void store_reindex(store *s) {
    if (!s->named) return;
    memset(s->named, 0, s->bucket_count * sizeof(object *));
    for (object *o = s->all.first; o; o = o->next) index_name(s, o);
}

static bool make_room(store *s) {
    if (s->count - s->doomed >= MAX_OBJECTS || s->count >= (size_t)2 * MAX_OBJECTS) {
        heap_report(&s->heap, VTG_ERROR_LIMIT, "a world holds at most %d objects", MAX_OBJECTS);
        return false;
    }
    if (s->count >= s->bucket_count) {
        size_t count = s->bucket_count ? s->bucket_count * 4 : 64;
        object **named = heap_new(&s->heap, count * sizeof(object *));
        if (!named) return false;
        heap_free(&s->heap, s->named, s->bucket_count * sizeof(object *));
        s->named = named;
        s->bucket_count = count;
        store_reindex(s);
    }
    if (s->first_free) return true;
    slot *added = buffer_grow(&s->heap, &s->slots, sizeof *added);
    if (!added) return false;
    *added = (slot){.generation = 1};
    s->first_free = (uint32_t)(s->slots.size / sizeof *added);
    return true;
}

static void list_after(store *s, object *o, object *before, roster which) {
    list *r = &s->rosters[which];
    o->roster = which;
    o->previous_listed = before;
    o->next_listed = before ? before->next_listed : NULL;
    *(before ? &before->next_listed : &r->first) = o;
    *(o->next_listed ? &o->next_listed->previous_listed : &r->last) = o;
}

void store_list(store *s, object *o, roster which) {
    if (which != UNLISTED && o->roster == UNLISTED) list_after(s, o, s->rosters[which].last, which);
}

void store_unlist(store *s, object *o) {
    list *r = &s->rosters[o->roster];
    if (o->roster == UNLISTED) return;
    *(o->previous_listed ? &o->previous_listed->next_listed : &r->first) = o->next_listed;
    *(o->next_listed ? &o->next_listed->previous_listed : &r->last) = o->previous_listed;
    o->roster = UNLISTED;
}

static void reset_field(const field *d, void *at, void *context) { field_reset(d, at); }

static bool may_follow(const class *c) {
    assert(c);
    return c->roles & PUBLIC_ROLES & ~(unsigned)VTG_ROLE_COLLIDER;
}

object *store_make(store *s, const class *c, vtg_owner owner_id, const char *name, object *replaced) {
    assert(c->size >= sizeof(object));
    if (!make_room(s)) return NULL;
    object *o = heap_buy(&s->heap, c->size);
    vtg_value text = replaced ? replaced->name.value : vtg_string(name);
    if (!o || cell_keep(&s->heap, &o->name, &text) != VTG_OK) {
        heap_refund(&s->heap, s->heap.payer, o, c->size);
        return NULL;
    }
    o->class = c;
    o->owner = owner_id;
    o->payer = s->heap.payer;
    o->born = s->transaction;
    object_each_field(o, reset_field, NULL);

    if (replaced) {
        o->id = replaced->id;
        o->serial = replaced->serial;
        o->view = replaced->view;
        o->first_ease = replaced->first_ease;
        store_discard(s, replaced);
    } else {
        const slot *free_slot = (slot *)s->slots.data + s->first_free - 1;
        o->id = (vtg_id)free_slot->generation << 32 | (s->first_free - 1);
        s->first_free = free_slot->next_free;
        if (!name) o->serial = ++store_owner(s, owner_id)->serial;
    }
    store_slot(s, o->id)->object = o;
    o->previous = replaced ? replaced : s->all.last;
    o->next = o->previous ? o->previous->next : NULL;
    *(o->previous ? &o->previous->next : &s->all.first) = o;
    *(o->next ? &o->next->previous : &s->all.last) = o;
    if (replaced && c->roster != UNLISTED && replaced->roster == c->roster)
        list_after(s, o, replaced, c->roster);
    else
        store_list(s, o, c->roster);
    index_name(s, o);
    s->count++;
    s->links += may_follow(c);
    s->maybe_garbage += owner_id != HOST_OWNER;
    s->collider_set += c->roster == COLLIDERS;
    return o;
}

void store_discard(store *s, object *o) {
    if (o->dead) return;
    o->dead = true;
    s->doomed++;
    s->links += may_follow(o->class);
    s->maybe_garbage++;
    s->collider_set += o->roster == COLLIDERS;
}

void store_destroy(object *o, const frame *f) {
    if (o->dead) return;
    for (const class *c = o->class; c; c = c->base)
        if (c->end) c->end(o, f);
    store_discard(f->store, o);
}

static void retain_field(const field *d, void *at, void *context) {
    if (field_is_cell(d)) cell_retain(at);
}

static void release_field(const field *d, void *at, void *h) {
    if (field_is_cell(d)) cell_release(h, at);
}

void object_retain_cells(object *o) {
    cell_retain(&o->name);
    cell_retain(&o->declared);
    object_each_field(o, retain_field, NULL);
}

void object_release_cells(store *s, object *o) {
    cell_release(&s->heap, &o->name);
    cell_release(&s->heap, &o->declared);
    object_each_field(o, release_field, &s->heap);
}

static void free_object(store *s, object *o) {
    slot *at = store_slot(s, o->id);
    if (at && at->object == o) {
        /* A slot whose generations have run out is retired, so that no id is ever used twice. */
        *at = (slot){.generation = at->generation + 1, .next_free = s->first_free};
        if (at->generation != UINT32_MAX) s->first_free = (uint32_t)o->id + 1;
    }
    if (o->name.value.type == VTG_STRING) {
        object **chain = bucket(s, o->name.value.string);
        while (*chain != o) chain = &(*chain)->next_named;
        *chain = o->next_named;
    }
    *(o->previous ? &o->previous->next : &s->all.first) = o->next;
    *(o->next ? &o->next->previous : &s->all.last) = o->previous;
    store_unlist(s, o);
    object_release_cells(s, o);
    s->count--;
    heap_refund(&s->heap, o->payer, o, o->class->size);
}

typedef struct marking {
    store *store;
    object *pending;
} marking;

static void mark_id(vtg_id id, void *context) {
    marking *m = context;
    object *o = store_get(m->store, id);
    if (!o || o->mark == m->store->mark) return;
    o->mark = m->store->mark;
    o->next_pending = m->pending;
    m->pending = o;
}

static void mark_field(const field *d, void *at, void *context) { field_each_id(d, at, mark_id, context); }

static void mark_leaf(vtg_value *leaf, void *context) {
    if (leaf->type == VTG_OBJECT) mark_id(leaf->id, context);
}

bool store_is_root(const store *s, const object *o) {
    return o->owner == HOST_OWNER || o->class->roles & ROOT || o->name.value.type != VTG_NIL ||
           o->permanent || o->roster == ALWAYS_LIVE || store_slot(s, o->id)->holds;
}

static void discard_unreachable(store *s, const buffer *queued, size_t queue_count) {
    marking m = {s, NULL};
    s->mark++;
    EACH_OBJECT (o, s)
        if (store_is_root(s, o)) mark_id(o->id, &m);
    for (size_t q = 0; q < queue_count; q++)
        for (size_t i = 0; i < queued[q].size / sizeof(cell); i++)
            value_each(&((cell *)queued[q].data)[i].value, mark_leaf, &m);
    while (m.pending) {
        object *o = m.pending;
        m.pending = o->next_pending;
        object_each_field(o, mark_field, &m);
    }
    EACH_OBJECT (o, s)
        if (o->mark != s->mark) store_discard(s, o);
    s->maybe_garbage = 0;
}

static bool is_short_of_memory(const heap *h) {
    const account *accounts = h->accounts.data;
    for (size_t i = 0; i < h->accounts.size / sizeof *accounts; i++)
        if (accounts[i].limit && accounts[i].used > accounts[i].limit / 2) return true;
    return false;
}

void store_collect(store *s, const buffer *queued, size_t queue_count) {
    /* Both walks visit every object, so a large world waits until there is enough to gain. */
    size_t enough = is_short_of_memory(&s->heap) ? 0 : s->count / 64;
    if (s->maybe_garbage > enough) discard_unreachable(s, queued, queue_count);
    if (s->doomed > enough) store_free_dead(s);
}

void store_free_dead(store *s) {
    for (object *o = s->all.first, *next; o; o = next) {
        next = o->next;
        if (o->dead) free_object(s, o);
    }
    s->doomed = 0;
}

void store_free(store *s) {
    for (object *o = s->all.first, *next; o; o = next) {
        next = o->next;
        free_object(s, o);
    }
    heap_free(&s->heap, s->named, s->bucket_count * sizeof(object *));
    buffer_free(&s->heap, &s->slots);
    buffer_free(&s->heap, &s->owners);
    buffer_free(&s->heap, &s->heap.accounts);
}

void store_call_later(const frame *f, vtg_id function, vtg_value argument) {
    cell *call = function ? buffer_grow(&f->store->heap, f->calls, 2 * sizeof *call) : NULL;
    if (!call) return;
    call[0] = (cell){vtg_object(function), NULL};
    call[1] = (cell){argument, NULL};
}

void store_log(store *s, vtg_log_level level, const char *message) {
    if (!s->log) return;
    permission before = store_enter(s, true, 0);
    s->log(s->log_user, level, message);
    store_leave(s, before);
}

void store_warn(store *s, const char *format, ...) {
    char text[sizeof s->heap.error + 2 * MAX_NAME];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    store_log(s, VTG_LOG_WARNING, text);
}
