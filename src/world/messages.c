/* Between the game and its scripts: params, events and notifications. */
#include "object/names.h"
#include "world/journal.h"

#define KEPT_NOTIFICATIONS 1024
#define MESSAGE (2 * sizeof(cell))

/* A param is an object, so that transactions, saves and the collector need know nothing of it. */
typedef struct param {
    object base;
    cell value;
} param;

#define SELF param
static const field state[] = {STATE(value, DATA), END_FIELDS};

const class vtg_param_class = {
    .name = "Param", .size = sizeof(param), .roles = ROOT | INTERNAL, .roster = PARAMS, .state = state};

enum { PREFIX = 2 };

typedef struct param_key {
    char text[PREFIX + MAX_NAME + 1];
} param_key;

static param *find_param(vtg_world *world, const char *name, param_key *key) {
    key->text[0] = key->text[1] = HIDDEN_MARK;
    memcpy(key->text + PREFIX, name, strlen(name) + 1);
    object *found = store_find(STORE(world), key->text);
    return found && found->class == &vtg_param_class ? (param *)found : NULL;
}

static vtg_result keep_message(vtg_world *world, const char *what, const char *name, vtg_value *value,
                               cell *kept) {
    heap *h = HEAP(world);
    TRY(check_name(h, what, name));
    arena_reset(h, &world->core->inbound);
    if (convert_value(&world->in, h, &world->core->inbound, NULL, value) == VTG_OK &&
        cell_keep(h, kept, value) == VTG_OK)
        return VTG_OK;
    return heap_explain(h, "%s '%s'", what, name);
}

vtg_result vtg_param_set(vtg_world *world, const char *name, vtg_value value) {
    cell kept;
    param_key key;
    TRY(world_may_change(world));
    TRY(keep_message(world, "param", name, &value, &kept));
    param *p = find_param(world, name, &key);
    bool changed = p ? !value_equal(&p->value.value, &kept.value) || p->value.value.type != value.type
                     : value.type != VTG_NIL;
    if (changed && !p) p = (param *)store_make(STORE(world), &vtg_param_class, WORLD_OWNER, key.text, NULL);
    if (!changed || !p) {
        cell_release(HEAP(world), &kept);
        return changed ? world_failure(world) : VTG_OK;
    }
    JOURNAL(world, OP_PARAM, vtg_string(name), kept.value);
    STORE(world)->maybe_garbage += p->value.value.type >= VTG_OBJECT;
    cell_release(HEAP(world), &p->value);
    p->value = kept;
    if (value.type == VTG_NIL) store_discard(STORE(world), &p->base);
    return VTG_OK;
}

vtg_value vtg_param(vtg_world *world, const char *name) {
    const param *p =
        world && name && strlen(name) <= MAX_NAME ? find_param(world, name, &(param_key){{0}}) : NULL;
    return p ? give_value(world, NULL, p->value.value) : vtg_nil();
}

const char *vtg_param_next(vtg_world *world, const char *name) {
    if (!world || (name && strlen(name) > MAX_NAME)) return NULL;
    const param *last = name ? find_param(world, name, &(param_key){{0}}) : NULL;
    const object *next = last ? last->base.next_listed : name ? NULL : STORE(world)->rosters[PARAMS].first;
    while (next && next->dead) next = next->next_listed;
    return next ? next->name.value.string + PREFIX : NULL;
}

static vtg_result enqueue(vtg_world *world, int which, const char *name, vtg_value value) {
    heap *h = HEAP(world);
    buffer *queue = &world->core->queues[which];
    const char *what = which == EVENTS ? "event" : "notification";
    if (queue->size >= MAX_QUEUED * MESSAGE)
        return FAIL(h, VTG_ERROR_LIMIT, "at most %d %ss wait for a step", MAX_QUEUED, what);
    cell pair[2] = {{.box = NULL}, {.box = NULL}};
    vtg_value text = vtg_string(name);
    TRY(keep_message(world, what, name, &value, &pair[1]));
    void *added = cell_keep(h, &pair[0], &text) == VTG_OK ? buffer_grow(h, queue, MESSAGE) : NULL;
    if (!added) {
        cell_release(h, &pair[0]);
        cell_release(h, &pair[1]);
        return VTG_ERROR_MEMORY;
    }
    memcpy(added, pair, MESSAGE);
    if (which == EVENTS) JOURNAL(world, OP_EMIT, pair[0].value, pair[1].value);
    return VTG_OK;
}

vtg_result vtg_emit(vtg_world *world, const char *name, vtg_value value) {
    TRY(world_may_change(world));
    return enqueue(world, EVENTS, name, value);
}

vtg_result vtg_notify(vtg_world *world, const char *name, vtg_value value) {
    return world ? enqueue(world, NOTIFICATIONS, name, value) : VTG_ERROR_ARGUMENT;
}

bool vtg_next_notification(vtg_world *world, const char **name, vtg_value *value) {
    core *c = world ? world->core : NULL;
    if (!c || c->notifications_read >= c->queues[NOTIFICATIONS].size) return false;
    cell *pair = (cell *)((char *)c->queues[NOTIFICATIONS].data + c->notifications_read);
    c->notifications_read += MESSAGE;
    for (int i = 0; i < 2; i++) {
        cell_release(HEAP(world), &c->taken[i]);
        c->taken[i] = pair[i];
        pair[i] = (cell){.box = NULL};
    }
    cell converted;
    vtg_value given = give_value(world, NULL, c->taken[1].value);
    if (world->out.needed && cell_keep(HEAP(world), &converted, &given) == VTG_OK) {
        cell_release(HEAP(world), &c->taken[1]);
        given = (c->taken[1] = converted).value;
    }
    if (name) *name = c->taken[0].value.string;
    if (value) *value = given;
    return true;
}

void queue_drop(core *c, int which, size_t from, size_t to) {
    buffer *queue = &c->queues[which];
    if (from >= to) return;
    for (size_t at = from; at < to; at += sizeof(cell)) {
        cell *each = (cell *)((char *)queue->data + at);
        c->store.maybe_garbage += each->value.type >= VTG_OBJECT;
        cell_release(&c->store.heap, each);
    }
    memmove((char *)queue->data + from, (char *)queue->data + to, queue->size - to);
    queue->size -= to - from;
}

/* Events that handlers emit wait for the next step. */
void messages_deliver(core *c) {
    store *s = &c->store;
    size_t unread = c->queues[NOTIFICATIONS].size - c->notifications_read;
    size_t size = c->queues[EVENTS].size;
    if (unread > KEPT_NOTIFICATIONS * MESSAGE) unread = KEPT_NOTIFICATIONS * MESSAGE;
    queue_drop(c, NOTIFICATIONS, 0, c->queues[NOTIFICATIONS].size - unread);
    c->notifications_read = 0;
    for (size_t i = 0; i < size / sizeof(cell); i += 2) {
        for (size_t o = WORLD_OWNER + 1; o < s->owners.size / sizeof(owner); o++) {
            const owner *each = (owner *)s->owners.data + o;
            const cell *pair = (cell *)c->queues[EVENTS].data + i;
            vtg_value value = pair[1].value;
            arena converted = {0};
            permission before = store_enter(s, false, 0);
            if (each->personality.event &&
                convert_value(&each->handle->out, &s->heap, &converted, NULL, &value) == VTG_OK)
                each->personality.event(each->personality.user, pair[0].value.string, value);
            store_leave(s, before);
            arena_free(&s->heap, &converted);
        }
    }
    queue_drop(c, EVENTS, 0, size);
}
