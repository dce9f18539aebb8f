/* The public calls on owners, which are scripts and the like, and on their transactions. */
#include "object/collector.h"
#include "storage/identity.h"
#include "world/classes.h"
#include "world/succession.h"

#include <stdio.h>

vtg_owner vtg_owner_create(vtg_world *world, const vtg_personality *personality) {
    owner made = {.personality = vtg_default_personality(NULL, NULL), .handle = world};
    if (world_is_idle(world, "load a script") != VTG_OK) return 0;
    store *s = STORE(world);
    if (read_sized(&s->heap, "personality", personality, &made.personality,
                   offsetof(vtg_personality, end) + sizeof made.personality.end) != VTG_OK)
        return 0;
    if (s->owners.size >= MAX_OWNERS * sizeof made) {
        heap_report(&s->heap, VTG_ERROR_LIMIT, "a world runs at most %d scripts", MAX_SCRIPTS);
        return 0;
    }
    const char *name = made.personality.name ? made.personality.name : "owner";
    snprintf(made.name, sizeof made.name, "%.48s", name);
    for (int copy = 2; owner_labelled(s, made.name); copy++)
        snprintf(made.name, sizeof made.name, "%.48s %d", name, copy);
    made.name_length = strlen(name) < 48 ? strlen(name) : 48;
    const char *source = made.personality.source ? made.personality.source : "";
    size_t too_long = strlen(source) < sizeof made.source ? 0 : strlen(source) + 1 - sizeof made.source;
    snprintf(made.source, sizeof made.source, "%s", source + too_long);

    account *opened = buffer_grow(&s->heap, &s->heap.accounts, sizeof *opened);
    if (!opened) return 0;
    owner *added = buffer_grow(&s->heap, &s->owners, sizeof made);
    if (!added) {
        s->heap.accounts.size -= sizeof *opened;
        return 0;
    }
    made.id = ++world->core->last_owner;
    *added = made;
    *opened = (account){.owner = made.id};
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
    store_owner(STORE(world), id)->colliders = 0;
    store_owner(STORE(world), id)->loaded_in = 0;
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
    s->heap.accounts.size -= sizeof(account);
    account *last = (account *)((char *)s->heap.accounts.data + s->heap.accounts.size);
    account *closed = heap_account(&s->heap, id);
    if (closed) *closed = *last;
    if (world->core->author.owner == id) vtg_set_author(world, (vtg_author){0});
    return VTG_OK;
}

vtg_result vtg_owner_prune(vtg_world *world, vtg_owner id) {
    TRY(check_owner(world, id));
    store *s = STORE(world);
    if (!s->transaction) return FAIL(&s->heap, VTG_ERROR_STAGE, "pruning needs an open transaction");
    store_owner(s, id)->loaded_in = s->transaction;
    succession_note_losses(world->core, id);
    EACH_OBJECT (o, s) {
        if (o->owner != id) continue;
        o->faults = 0;
        if (o->declared_in && o->declared_in != s->transaction) store_destroy(o, &world->core->frame);
    }
    succession_fill(world->core, id);
    return VTG_OK;
}

vtg_result vtg_view_nominate(vtg_world *world, vtg_id id, vtg_id camera) {
    view *v = (view *)world_write(world, id, VTG_ROLE_VIEW);
    if (!v || (camera && !world_read(world, camera, VTG_ROLE_PROVIDER))) return world_failure(world);
    v->lost_camera.nominee = camera;
    v->lost_camera.nominated_in = STORE(world)->transaction;
    return VTG_OK;
}

vtg_result vtg_owner_limit_memory(vtg_world *world, vtg_owner id, size_t bytes) {
    TRY(check_owner(world, id));
    account *a = heap_account(HEAP(world), id);
    a->limit = bytes;
    a->refused = false;
    return VTG_OK;
}

size_t vtg_owner_memory(vtg_world *world, vtg_owner id, bool *refused) {
    const account *a = world ? heap_account(HEAP(world), id) : NULL;
    if (refused) *refused = a && a->refused;
    return a ? a->used : 0;
}

vtg_author vtg_set_author(vtg_world *world, vtg_author author) {
    if (!world) return (vtg_author){0};
    vtg_author previous = world->core->author;
    world->core->author = author;
    HEAP(world)->payer = author.owner;
    return previous;
}

vtg_result vtg_hold(vtg_world *world, vtg_id id) {
    if (!world_read(world, id, 0)) return world_failure(world);
    store_slot(STORE(world), id)->holds++;
    return VTG_OK;
}

void vtg_release(vtg_world *world, vtg_id id) {
    slot *at = world ? store_slot(STORE(world), id) : NULL;
    if (at && at->holds && --at->holds == 0 && !collector_is_root(STORE(world), at->object))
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

vtg_result vtg_as_declared(vtg_world *world, vtg_id id, const char *property, vtg_value *value) {
    object *o = world_read(world, id, 0);
    const field *d = o ? class_expect_field(HEAP(world), o->class, property) : NULL;
    if (!d) return world_failure(world);
    if (!value) return REFUSE(world, "the value is NULL");
    if (d->flags & VTG_READ_ONLY) return REFUSE(world, "%s.%s: it is read-only", o->class->name, d->name);
    storage parsed;
    if (value_check(HEAP(world), value) != VTG_OK || field_parse(STORE(world), d, value, &parsed) != VTG_OK)
        return heap_explain(HEAP(world), "%s.%s", o->class->name, d->name);

    /* A value that has not moved keeps the form that it was given in. */
    vtg_vec3 shift = store_owner(STORE(world), o->owner)->origin;
    bool is_place = d->kind == VTG_KIND_POINT || d->kind == VTG_KIND_POINTS || d->kind == VTG_KIND_PROVIDER ||
                    d->kind == VTG_KIND_TRANSFORM || d->flags & (IN_WORLD | WORLD_X | WORLD_Y);
    bool moves = is_place && !vec3_equal(shift, ZERO) && !(d->is_relative && d->is_relative(o));
    if (moves) {
        field_move(d, &parsed, vtg_sub(ZERO, shift));
        *value = field_read(d, &parsed);
    }
    if (!field_is_cell(d)) return VTG_OK;
    cell_release(HEAP(world), moves ? &world->core->lent : &parsed.cell);
    if (moves) world->core->lent = parsed.cell;
    return VTG_OK;
}
