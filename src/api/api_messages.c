/* The public calls on params, events and notifications. */
#include "object/collector.h"
#include "object/param.h"
#include "storage/journal.h"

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
    cell kept = {0};
    TRY(world_may_change(world));
    TRY(keep_message(world, "param", name, &value, &kept));
    param *p = param_find(STORE(world), name);
    bool changed = p ? !value_equal(&p->value.value, &kept.value) || p->value.value.type != value.type
                     : value.type != VTG_NIL;
    if (changed && !p) p = param_make(STORE(world), name);
    if (!changed || !p) {
        cell_release(HEAP(world), &kept);
        return changed ? world_failure(world) : VTG_OK;
    }
    JOURNAL(world, OP_PARAM, vtg_string(name), kept.value);
    STORE(world)->maybe_garbage += value_may_hold_ids(&p->value.value);
    cell_release(HEAP(world), &p->value);
    p->value = kept;
    if (value_may_hold_ids(&kept.value)) collector_note_change(STORE(world), &p->base);
    if (value.type == VTG_NIL) store_discard(STORE(world), &p->base);
    return VTG_OK;
}

vtg_value vtg_param(vtg_world *world, const char *name) {
    const param *p = world && name ? param_find(STORE(world), name) : NULL;
    return p ? give_value(world, NULL, p->value.value) : vtg_nil();
}

const char *vtg_param_next(vtg_world *world, const char *name) {
    const param *last = world && name ? param_find(STORE(world), name) : NULL;
    if (!world || (name && !last)) return NULL;
    const object *next = last ? last->base.next_listed : STORE(world)->rosters[PARAMS].first;
    while (next && next->dead) next = next->next_listed;
    return next ? param_name(next) : NULL;
}

static vtg_result enqueue(vtg_world *world, int which, const char *name, vtg_value value) {
    heap *h = HEAP(world);
    buffer *queue = &world->core->queues[which];
    const char *what = which == EVENTS ? "event" : "notification";
    if (queue->size >= MAX_QUEUED * MESSAGE_SIZE)
        return FAIL(h, VTG_ERROR_LIMIT, "at most %d %ss wait for a step", MAX_QUEUED, what);
    cell pair[2] = {{.box = NULL}, {.box = NULL}};
    vtg_value text = vtg_string(name);
    TRY(keep_message(world, what, name, &value, &pair[1]));
    void *added = cell_keep(h, &pair[0], &text) == VTG_OK ? buffer_grow(h, queue, MESSAGE_SIZE) : NULL;
    if (!added) {
        cell_release(h, &pair[0]);
        cell_release(h, &pair[1]);
        return VTG_ERROR_MEMORY;
    }
    memcpy(added, pair, MESSAGE_SIZE);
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
    c->notifications_read += MESSAGE_SIZE;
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
