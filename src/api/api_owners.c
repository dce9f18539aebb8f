/* The public calls on owners, which are scripts and the like, and on their transactions. */
#include "storage/identity.h"
#include "world/classes.h"

#include <stdio.h>

#define MAX_OWNERS 256

vtg_owner vtg_owner_create(vtg_world *world, const vtg_personality *personality) {
    owner made = {.personality = vtg_default_personality(NULL, NULL), .handle = world};
    if (world_is_idle(world, "load a script") != VTG_OK) return 0;
    store *s = STORE(world);
    if (read_sized(&s->heap, "personality", personality, &made.personality,
                   offsetof(vtg_personality, end) + sizeof made.personality.end) != VTG_OK)
        return 0;
    if (s->owners.size >= (MAX_OWNERS + 2) * sizeof made) {
        heap_report(&s->heap, VTG_ERROR_LIMIT, "a world runs at most %d scripts", MAX_OWNERS);
        return 0;
    }
    const char *name = made.personality.name ? made.personality.name : "owner";
    snprintf(made.name, sizeof made.name, "%.48s", name);
    for (int copy = 2; owner_labelled(s, made.name); copy++)
        snprintf(made.name, sizeof made.name, "%.48s %d", name, copy);
    owner *added = buffer_grow(&s->heap, &s->owners, sizeof made);
    if (!added) return 0;
    made.id = ++world->core->last_owner;
    *added = made;
    return made.id;
}

static vtg_result check_owner(vtg_world *world, vtg_owner id) {
    TRY(world_may_change(world));
    return id > WORLD_OWNER && store_owner(STORE(world), id)
               ? VTG_OK
               : FAIL(HEAP(world), VTG_ERROR_ID, "there is no owner %u", (unsigned)id);
}

vtg_result vtg_owner_clear(vtg_world *world, vtg_owner id) {
    TRY(check_owner(world, id));
    EACH_OBJECT (o, STORE(world))
        if (o->owner == id) store_destroy(o, &world->core->frame);
    store_owner(STORE(world), id)->serial = 0;
    return VTG_OK;
}

vtg_result vtg_owner_destroy(vtg_world *world, vtg_owner id) {
    TRY(world_is_idle(world, "end a script"));
    TRY(vtg_owner_clear(world, id));
    store *s = STORE(world);
    classes_retire(world->core, id);
    owner *gone = store_owner(s, id);
    s->owners.size -= sizeof *gone;
    memmove(gone, gone + 1, s->owners.size - (size_t)((char *)gone - (char *)s->owners.data));
    if (world->core->author.owner == id) world->core->author = (vtg_author){0};
    return VTG_OK;
}

vtg_result vtg_owner_prune(vtg_world *world, vtg_owner id) {
    TRY(check_owner(world, id));
    store *s = STORE(world);
    if (!s->transaction) return FAIL(&s->heap, VTG_ERROR_STAGE, "pruning needs an open transaction");
    EACH_OBJECT (o, s) {
        if (o->owner != id) continue;
        o->faults = 0;
        if (o->declared_in && o->declared_in != s->transaction) store_destroy(o, &world->core->frame);
    }
    return VTG_OK;
}

vtg_author vtg_set_author(vtg_world *world, vtg_author author) {
    if (!world) return (vtg_author){0};
    vtg_author previous = world->core->author;
    world->core->author = author;
    return previous;
}

vtg_result vtg_hold(vtg_world *world, vtg_id id) {
    if (!world_read(world, id, 0)) return world_failure(world);
    store_slot(STORE(world), id)->holds++;
    return VTG_OK;
}

void vtg_release(vtg_world *world, vtg_id id) {
    slot *at = world ? store_slot(STORE(world), id) : NULL;
    if (at && at->holds && --at->holds == 0 && !store_is_root(STORE(world), at->object))
        STORE(world)->maybe_garbage++;
}

vtg_result vtg_transaction_begin(vtg_world *world) {
    TRY(world_is_idle(world, "begin a transaction"));
    world_collect(world->core); /* a host may reload many times between steps */
    return snapshot_take(world->core);
}

vtg_result vtg_transaction_commit(vtg_world *world) {
    if (!world) return VTG_ERROR_ARGUMENT;
    if (!STORE(world)->transaction || vtg_world_busy(world))
        return FAIL(HEAP(world), VTG_ERROR_STAGE, "there is no transaction to commit here");
    snapshot_drop(world->core);
    return VTG_OK;
}

void vtg_transaction_rollback(vtg_world *world) {
    if (world && STORE(world)->transaction && !vtg_world_busy(world)) snapshot_restore(world->core);
}
