/* The queues of events and notifications. */
#include "world/world.h"

#define KEPT_NOTIFICATIONS 1024

void queue_drop(core *c, int which, size_t from, size_t to) {
    buffer *queue = &c->queues[which];
    if (from >= to) return;
    for (size_t at = from; at < to; at += sizeof(cell)) {
        cell *each = (cell *)((char *)queue->data + at);
        c->store.maybe_garbage += value_may_hold_ids(&each->value);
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
    if (unread > KEPT_NOTIFICATIONS * MESSAGE_SIZE) unread = KEPT_NOTIFICATIONS * MESSAGE_SIZE;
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
