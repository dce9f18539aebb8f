/* The order of a frame. */
#include "object/collector.h"
#include "provider/function.h"
#include "world/classes.h"
#include "world/drawing.h"
#include "world/layering.h"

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

static void step_cameras(const frame *step) {
    frame f = *step;
    f.steps_cameras = true;
    if (f.store->teleported_in == f.store->frame) teleport_groups(core_of(&f));
    EACH_LISTED (o, f.store, VIEWS) {
        f.viewport = (viewport *)o;
        view_review_loans((view *)o, &f);
        view_sample((view *)o, &f);
    }
    f.viewport = step->viewport;
    EACH_LISTED (o, f.store, ALWAYS_LIVE) provider_pose(o, &f, &(vtg_transform){0});
}

static void publish_views(const frame *f) {
    EACH_LISTED (o, f->store, VIEWS) {
        frame own = frame_for(f, (view *)o);
        view_publish((view *)o, &own);
    }
}

static void begin_trace(store *s) {
    s->traces = false;
    EACH_LISTED (o, s, VIEWS) s->traces |= ((view *)o)->explaining;
    trace_begin_frame(s);
}

/* Handlers that these handlers cause wait for the next frame. */
static void run_calls(core *c) {
    size_t size = c->queues[CALLS].size;
    for (size_t i = 0; i < size / sizeof(cell); i += 2) {
        const cell *call = (cell *)c->queues[CALLS].data + i;
        function_call(&c->store, call[0].value.id, call[1].value);
    }
    queue_drop(c, CALLS, 0, size);
}

void world_collect(core *c) {
    store *s = &c->store;
    if (s->doomed || s->maybe_garbage || s->collector.running) collector_run(s, c->queues, QUEUE_COUNT);
    s->collector.earned = 0;
    s->collector.interrupted = false;
    if (!c->has_retired) return;
    collector_free_doomed(s);
    classes_free(c, false);
    layering_forget(c);
}

void world_step(core *c, double dt) {
    assert(!c->store.callbacks && !c->store.transaction && c->store.depth == 0);
    c->last_dt = dt;
    c->frame.real_time += dt;
    c->frame.game_time += dt * c->time_scale;
    c->frame.time = c->frame.game_time;
    frame f = c->frame;
    f.real_dt = dt;
    f.game_dt = dt * c->time_scale;
    f.dt = f.game_dt;

    if (c->strokes_shown) drawing_begin_frame(c);
    if (c->store.traces) begin_trace(&c->store);
    tick_all(&f, TICKING);
    messages_deliver(c);
    input_deliver(c, &f);
    update_owners(&f, false);
    tick_all(&f, BEHAVIOURS);
    tick_all(&f, EASES);
    tick_all(&f, IMPULSES);
    if (has_layers(c)) {
        layering_step(c, &f);
        layering_overlay(c, 0);
    }
    input_drive(c, &f);
    tick_all(&f, CURSORS);
    step_cameras(&f);
    publish_views(&f);
    if (overlay_is_on(&c->store)) overlay_lift(&c->store);
    c->store.frame++;
    if (c->queues[CALLS].size) run_calls(c);
    update_owners(&f, true);
    c->strokes_shown = c->strokes.size;
}
