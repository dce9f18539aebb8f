/* A transaction copies every object when it begins. Big values are shared, so a mesh costs nothing. */
#include "world/classes.h"
#include "world/declare.h"
#include "world/load_calls.h"

/* Each copy follows the address of its object. */
#define EACH_COPY(at, buffer)                                                                                \
    for (char *(at) = (buffer).data, *end_ = (at) + (buffer).size; (at) < end_;                              \
         (at) += sizeof(object *) + copy_at(at)->class->size)

static object *copy_at(char *at) { return (object *)(at + sizeof(object *)); }

vtg_result snapshot_take(core *c) {
    assert(!c->store.transaction);
    store *s = &c->store;
    snapshot *taken = &c->snapshot;
    size_t size = 0;
    declarations_tidy(c);
    load_calls_tidy(c);
    EACH_OBJECT (o, s) size += sizeof o + o->class->size;
    taken->objects.size = taken->owners.size = c->tallies.size = 0;
    char *at = buffer_grow(&s->heap, &taken->objects, size);
    if (!at || !buffer_grow(&s->heap, &taken->owners, s->owners.size)) return VTG_ERROR_MEMORY;
    memcpy(taken->owners.data, s->owners.data, s->owners.size);
    EACH_OBJECT (o, s) {
        memcpy(at, &o, sizeof(object *));
        memcpy(copy_at(at), o, o->class->size);
        object_retain_cells(o);
        at += sizeof(object *) + o->class->size;
    }
    for (int i = 0; i < QUEUE_COUNT; i++) taken->queue_sizes[i] = c->queues[i].size;
    taken->input_size = c->input.size;
    taken->gyros = c->gyros;
    taken->time_scale = c->time_scale;
    s->collector.interrupted = true;
    s->transaction = ++c->transactions;
    return VTG_OK;
}

void snapshot_drop(core *c) {
    EACH_COPY(at, c->snapshot.objects)
    object_release_cells(&c->store, copy_at(at));
    c->store.transaction = 0;
}

void snapshot_restore(core *c) {
    assert(c->store.transaction);
    store *s = &c->store;
    const snapshot *taken = &c->snapshot;
    EACH_OBJECT (o, s)
        if (o->born == s->transaction) store_discard(s, o);
    EACH_COPY(at, taken->objects) {
        object *o = *(object **)at;
        const object *copy = copy_at(at);
        object_release_cells(s, o);
        s->doomed -= o->dead;
        memcpy(&o->name, &copy->name, o->class->size - offsetof(object, name));
        store_slot(s, o->id)->object = o;
        if (o->roster != copy->roster) {
            store_unlist(s, o);
            store_list(s, o, copy->roster);
        }
    }
    s->collider_set++;
    s->links++;
    s->layers_changed = true;
    s->must_count_users = true;
    memcpy(s->owners.data, taken->owners.data, s->owners.size);
    for (int i = 0; i < QUEUE_COUNT; i++) queue_drop(c, i, taken->queue_sizes[i], c->queues[i].size);
    if (c->notifications_read > c->queues[NOTIFICATIONS].size)
        c->notifications_read = c->queues[NOTIFICATIONS].size;
    c->input.size = taken->input_size;
    c->gyros = taken->gyros;
    c->time_scale = taken->time_scale;
    classes_roll_back(c);
    s->transaction = 0;
}
