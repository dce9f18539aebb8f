#include "object/collector.h"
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

static object **bucket(const store *s, const char *name, uint64_t serial) {
    return &s->index[(name ? hash_name(name) : serial) & (s->bucket_count - 1)];
}

static const char *key_of(const object *o) {
    return o->name.value.type == VTG_STRING ? o->name.value.string : NULL;
}

object *store_find(const store *s, const char *name) {
    for (object *o = s->index ? *bucket(s, name, 0) : NULL; o; o = o->next_indexed)
        if (!o->dead && key_of(o) && !strcmp(key_of(o), name)) return o;
    return NULL;
}

object *store_next_numbered(const store *s, uint64_t serial, const object *after) {
    object *o = after ? after->next_indexed : s->index ? *bucket(s, NULL, serial) : NULL;
    while (o && (o->dead || key_of(o) || o->serial != serial)) o = o->next_indexed;
    return o;
}

static void add_to_index(store *s, object *o) {
    object **head = bucket(s, key_of(o), o->serial);
    o->next_indexed = *head;
    *head = o;
}

static void remove_from_index(store *s, object *o) {
    object **chain = bucket(s, key_of(o), o->serial);
    while (*chain != o) chain = &(*chain)->next_indexed;
    *chain = o->next_indexed;
}

void store_renumber(store *s, object *o, uint64_t serial) {
    remove_from_index(s, o);
    o->serial = serial;
    add_to_index(s, o);
}

static bool make_room(store *s) {
    if (s->count - s->doomed >= MAX_OBJECTS || s->count >= (size_t)2 * MAX_OBJECTS) {
        heap_report(&s->heap, VTG_ERROR_LIMIT, "a world holds at most %d objects", MAX_OBJECTS);
        return false;
    }
    if (s->count >= s->bucket_count) {
        size_t count = s->bucket_count ? s->bucket_count * 4 : 64;
        object **index = heap_new(&s->heap, count * sizeof(object *));
        if (!index) return false;
        heap_free(&s->heap, s->index, s->bucket_count * sizeof(object *));
        s->index = index;
        s->bucket_count = count;
        for (object *o = s->all.first; o; o = o->next) add_to_index(s, o);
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

bool class_keeps_motion(const class *c) {
    if (c->roles & (KEEPS_PLACE | VTG_ROLE_GROUP | VTG_ROLE_CONTROL)) return true;
    EACH_FIELD (d, c)
        if (d->flags & VTG_MOTION) return true;
    return c->roles & DEFINED && c->roles & VTG_ROLE_CURSOR && !(c->roles & VTG_ROLE_CAMERA);
}

void store_add_mover(store *s, object *o) {
    if (o->is_mover) return;
    o->is_mover = true;
    o->previous_mover = s->movers.last;
    o->next_mover = NULL;
    *(s->movers.last ? &s->movers.last->next_mover : &s->movers.first) = o;
    s->movers.last = o;
    s->links++;
}

void store_drop_mover(store *s, object *o) {
    if (!o->is_mover) return;
    o->is_mover = false;
    *(o->previous_mover ? &o->previous_mover->next_mover : &s->movers.first) = o->next_mover;
    *(o->next_mover ? &o->next_mover->previous_mover : &s->movers.last) = o->previous_mover;
    s->links++;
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
        o->users_above = replaced->users_above;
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
    add_to_index(s, o);
    if (class_keeps_motion(c) || (replaced && replaced->is_mover)) store_add_mover(s, o);
    collector_note_change(s, o);
    s->count++;
    s->maybe_garbage += owner_id != HOST_OWNER;
    s->collider_set += c->roster == COLLIDERS;
    return o;
}

void store_discard(store *s, object *o) {
    if (o->dead) return;
    o->dead = true;
    collector_doom(s, o);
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

void store_free_object(store *s, object *o) {
    slot *at = store_slot(s, o->id);
    if (at && at->object == o) {
        /* A slot whose generations have run out is retired, so that no id is ever used twice. */
        *at = (slot){.generation = at->generation + 1, .next_free = s->first_free};
        if (at->generation != UINT32_MAX) s->first_free = (uint32_t)o->id + 1;
    }
    remove_from_index(s, o);
    store_drop_mover(s, o);
    *(o->previous ? &o->previous->next : &s->all.first) = o->next;
    *(o->next ? &o->next->previous : &s->all.last) = o->previous;
    store_unlist(s, o);
    object_release_cells(s, o);
    s->count--;
    heap_refund(&s->heap, o->payer, o, o->class->size);
}

void store_free(store *s) {
    for (object *o = s->all.first, *next; o; o = next) {
        next = o->next;
        store_free_object(s, o);
    }
    heap_free(&s->heap, s->index, s->bucket_count * sizeof(object *));
    buffer_free(&s->heap, &s->slots);
    buffer_free(&s->heap, &s->overlay);
    buffer_free(&s->heap, &s->trace);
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
