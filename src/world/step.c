/* The order of a frame. */
#include "world/classes.h"
#include "world/ease.h"
#include "world/function.h"
#include "world/journal.h"

static void tick_all(const frame *f, roster which) {
    EACH_LISTED (o, f->store, which) o->class->tick(o, f);
}

static void update_owners(const frame *f, bool late) {
    store *s = f->store;
    for (size_t i = WORLD_OWNER + 1; i < s->owners.size / sizeof(owner); i++) {
        const vtg_personality *p = &((owner *)s->owners.data)[i].personality;
        permission before = store_enter(s, false, 0);
        if (!late && p->update) p->update(p->user, f->game_dt, f->real_dt);
        if (late && p->late_update) p->late_update(p->user, f->game_dt);
        store_leave(s, before);
    }
}

static void step_cameras(const frame *f) {
    EACH_LISTED (o, f->store, VIEWS) {
        frame own = frame_for(f, (view *)o);
        view_sample((view *)o, &own);
    }
    EACH_LISTED (o, f->store, ALWAYS_LIVE) {
        frame own = *f;
        own.suspicion = &(suspicion){SMOOTH};
        provider_pose(o, &own, &(vtg_transform){0});
    }
}

static void publish_views(const frame *f) {
    EACH_LISTED (o, f->store, VIEWS) {
        frame own = frame_for(f, (view *)o);
        view_publish((view *)o, &own);
    }
}

/* Handlers that these handlers cause wait for the next frame. */
static void run_calls(core *c) {
    size_t size = c->queues[CALLS].size;
    for (size_t i = 0; i < size / sizeof(cell); i += 2) {
        const cell *call = (cell *)c->queues[CALLS].data + i;
        function_notify(&c->store, call[0].value.id, call[1].value);
    }
    queue_drop(c, CALLS, 0, size);
}

void world_collect(core *c) {
    if (c->store.doomed || c->store.maybe_garbage) store_collect(&c->store, c->queues, QUEUE_COUNT);
    if (!c->has_retired) return;
    store_free_dead(&c->store);
    classes_free(c, false);
}

vtg_result vtg_world_step(vtg_world *world, double dt) {
    TRY(world_is_idle(world, "step"));
    if (!(dt >= 0 && dt <= MAX_SECONDS)) return REFUSE(world, "dt: expected 0 to 1e6 seconds, got %g", dt);
    core *c = world->core;
    c->frame.real_time += dt;
    c->frame.time = c->frame.game_time += dt * c->time_scale;
    frame f = c->frame;
    f.real_dt = dt;
    f.dt = f.game_dt = dt * c->time_scale;

    tick_all(&f, TICKING);
    messages_deliver(c);
    input_deliver(c, &f);
    update_owners(&f, false);
    tick_all(&f, BEHAVIOURS);
    tick_all(&f, EASES);
    tick_all(&f, IMPULSES);
    input_drive(c, &f);
    tick_all(&f, CURSORS);
    step_cameras(&f);
    publish_views(&f);
    c->store.frame++;
    if (c->queues[CALLS].size) run_calls(c);
    update_owners(&f, true);

    if (c->recorder) journal_end_frame(c, dt);
    world_collect(c);
    return VTG_OK;
}
