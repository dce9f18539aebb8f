/* The public calls on a world: its life, its errors and its clocks. */
#include "object/names.h"
#include "storage/journal.h"
#include "world/classes.h"

#include <stdlib.h>

static void *library_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

static vtg_result add_defaults(core *c) {
    store *s = &c->store;
    owner *owners = buffer_grow(&s->heap, &s->owners, 2 * sizeof *owners);
    if (!owners) return VTG_ERROR_MEMORY;
    owners[0] = (owner){.id = HOST_OWNER, .name = "(host)"};
    owners[1] = (owner){.id = c->last_owner = WORLD_OWNER, .name = "(world)"};
    object *first = store_make(s, &vtg_view_class, WORLD_OWNER, "\1view", NULL);
    if (!first) return VTG_ERROR_MEMORY;
    first->permanent = true;
    c->default_view = (view *)first;
    c->frame.viewport = (viewport *)first;
    TRY(vtg_view_class.begin(first, &c->frame));

    vtg_id player = vtg_target(&c->native, "player");
    c->author.owner = WORLD_OWNER;
    vtg_id follow =
        player ? vtg_create(&c->native, "CursorCamera", &(vtg_setting){"target", vtg_object(player)}, 1) : 0;
    c->author.owner = HOST_OWNER;
    if (!follow) return VTG_ERROR_MEMORY;
    return vtg_set_many(&c->native, first->id,
                        (vtg_setting[]){{"control", vtg_object(player)}, {"camera", vtg_object(follow)}}, 2);
}

static vtg_world *refuse_world(const vtg_options *options, const char *why) {
    if (options->log) options->log(options->user, VTG_LOG_FAULT, why);
    return NULL;
}

vtg_world *vtg_world_create(const vtg_options *given) {
    vtg_options options = vtg_default_options();
    heap h = {0};
    if (given &&
        read_sized(&h, "options", given, &options, offsetof(vtg_options, user) + sizeof(void *)) != VTG_OK)
        return NULL;
    vtg_world host = {0};
    if (!space_conversions(&options.space, &host.in, &host.out))
        return refuse_world(
            &options,
            "space: right, up and forward must be three different axes, and units_per_metre from 1e-6 to 1e6");
    h.allocate = options.allocate ? options.allocate : library_allocate;
    h.user = options.user;
    core *c = host.core = heap_new(&h, sizeof *c);
    if (!c) return refuse_world(&options, h.error);
    c->store.heap = h;
    c->store.log = options.log;
    c->store.log_user = options.user;
    c->store.frame = 2; /* so that an object which never stepped did not do so in the frame before */

    c->frame = (frame){.store = &c->store, .scene = &c->scene, .calls = &c->queues[CALLS]};
    c->host = host;
    c->native = (vtg_world){c, NO_CONVERSION, NO_CONVERSION};
    c->options = options;
    c->time_scale = 1;
    if (add_defaults(c) == VTG_OK) {
        c->unrecorded = 0;
        return &c->host;
    }
    vtg_world_destroy(&c->host);
    return refuse_world(&options, "out of memory");
}

void vtg_world_destroy(vtg_world *world) {
    if (!world || vtg_world_busy(world)) return;
    core *c = world->core;
    heap *h = HEAP(world);
    vtg_transaction_rollback(world);
    vtg_record_stop(world);
    while (c->store.owners.size > 2 * sizeof(owner)) {
        owner last = ((owner *)c->store.owners.data)[c->store.owners.size / sizeof last - 1];
        if (last.personality.end) last.personality.end(last.personality.user);
        vtg_owner_destroy(world, last.id);
    }
    for (int i = 0; i < QUEUE_COUNT; i++) {
        queue_drop(c, i, 0, c->queues[i].size);
        buffer_free(h, &c->queues[i]);
    }
    for (size_t i = 0; i < c->keys.size / sizeof(cell); i++) cell_release(h, (cell *)c->keys.data + i);
    cell_release(h, &c->taken[0]);
    cell_release(h, &c->taken[1]);
    cell_release(h, &c->lent);
    buffer *buffers[] = {&c->input,   &c->keys,         &c->snapshot.objects, &c->snapshot.owners,
                         &c->tallies, &c->declarations, &c->load_calls,       &c->blob,
                         &c->listing, &c->strokes,      &c->layering.awake};
    for (size_t i = 0; i < COUNT(buffers); i++) buffer_free(h, buffers[i]);
    arena_free(h, &c->inbound);
    arena_free(h, &c->outbound);
    tree_free(&c->scene.tree, h);
    store_free(&c->store);
    classes_free(c, true);
    heap last = *h;
    heap_free(&last, c, sizeof *c);
}

vtg_world *vtg_world_native(vtg_world *world) { return world ? &world->core->native : NULL; }

bool vtg_world_busy(vtg_world *world) { return world && STORE(world)->callbacks > 0; }

uint64_t vtg_world_seed(vtg_world *world) { return world ? world->core->options.seed : 0; }

const char *vtg_last_error(vtg_world *world) { return world ? HEAP(world)->error : "the world is NULL"; }

vtg_result vtg_fail(vtg_world *world, vtg_result result, const char *message) {
    if (world) heap_report(HEAP(world), result, "%s", message ? message : "");
    return result;
}

void vtg_log(vtg_world *world, vtg_log_level level, const char *message) {
    if (world && message) store_log(STORE(world), level, message);
}

void *vtg_allocate(vtg_world *world, void *block, size_t old_size, size_t new_size) {
    return world && (block || new_size) ? HEAP(world)->allocate(HEAP(world)->user, block, old_size, new_size)
                                        : NULL;
}

double vtg_time(vtg_world *world, vtg_clock clock) {
    return world ? frame_on_clock(&world->core->frame, (int)clock).time : 0;
}

double vtg_time_scale(vtg_world *world) { return world ? world->core->time_scale : 0; }

vtg_result vtg_set_time_scale(vtg_world *world, double scale) {
    TRY(world_may_change(world));
    if (!(scale >= 0 && scale <= MAX_TIME_SCALE))
        return REFUSE(world, "time scale: expected a number from 0 to %d, got %g", MAX_TIME_SCALE, scale);
    world->core->time_scale = scale;
    JOURNAL(world, OP_TIME_SCALE, vtg_number(scale));
    return VTG_OK;
}

vtg_result vtg_world_step(vtg_world *world, double dt) {
    TRY(world_is_idle(world, "step"));
    if (!(dt >= 0 && dt <= MAX_SECONDS)) return REFUSE(world, "dt: expected 0 to 1e6 seconds, got %g", dt);
    core *c = world->core;
    if (c->recorder)
        journal_begin_frame(c, dt);
    else
        journal_miss(c, OP_STEP);
    world_step(c, dt);
    if (c->recorder) journal_end_frame(c, dt);
    world_collect(c);
    return VTG_OK;
}
