#include "director/sequence.h"

#include "director/director.h"
#include "object/method.h"
#include "provider/function.h"

#define MAX_SEQUENCE_TIME 1e9

typedef struct sequence {
    behaviour base;
    cell shots, blend_out;
    double time, speed;
    bool loop, playing;
    vtg_id view, after, on_finish;

    int64_t shot; /* from 1 */
    vtg_id previous, shown;
    double played;
    vtg_id borrowed; /* the view, while the loan lasts */
} sequence;

static size_t shot_count(const sequence *q) { return value_items(&q->shots.value); }

static const vtg_value *shot_at(const sequence *q, size_t index) { return &q->shots.value.items[index]; }

static double length_of(const vtg_value *entry) { return fmax(value_number_at(entry, "duration", 0), 0); }

static double sequence_duration(const object *self) {
    const sequence *q = (const sequence *)self;
    double total = 0;
    for (size_t i = 0; i < shot_count(q); i++) total += length_of(shot_at(q, i));
    return total;
}

/* The last shot that starts by `time`. There must be one. */
static size_t index_at(const sequence *q, double time, double *start) {
    assert(shot_count(q) > 0);
    size_t index = 0;
    *start = 0;
    while (index + 1 < shot_count(q) && *start + length_of(shot_at(q, index)) <= time)
        *start += length_of(shot_at(q, index++));
    return index;
}

static view *borrowed_view(const sequence *q, const frame *f) {
    view *v = (view *)store_get_as(f->store, q->borrowed, VTG_ROLE_VIEW);
    return v && view_loan_of(v, q->base.base.id) ? v : NULL;
}

/* One that was paused, or saved by the first release, has shown a shot and still knows what it found. */
static vtg_result borrow(sequence *q, const frame *f, bool resumes) {
    vtg_id id = q->base.base.id;
    view *v = behaviour_view(f, q->view);
    view *other = borrowed_view(q, f);
    if (other && other != v) {
        view_give_back(other, f, id, 0, NO_BLEND);
        resumes = false;
        q->shown = 0;
    }
    TRY(view_borrow(v, f, id));
    q->borrowed = v->viewport.base.id;
    loan *own = view_loan_of(v, id);
    bool knows_way_back = !q->previous || store_get_as(f->store, q->previous, VTG_ROLE_PROVIDER);
    if (resumes && knows_way_back && v->loans.count == 1) own->found = q->previous;
    q->previous = own->found;
    return VTG_OK;
}

static vtg_result call_play(invocation *call) {
    sequence *q = (sequence *)call->self;
    const frame *f = &call->frame;
    TRY(borrow(q, f, q->playing && q->shot && !borrowed_view(q, f)));
    q->playing = true;
    q->time = call->a[0].wide;
    q->played = 0;
    q->shot = 0;
    return VTG_OK;
}

static void finish(sequence *q, const frame *f, const vtg_value *settings) {
    layer blend = blend_read(f->store, settings);
    vtg_id id = q->base.base.id;
    view *v = borrowed_view(q, f);
    q->playing = false;
    q->shot = 0;
    q->borrowed = 0;
    if (v)
        view_give_back(v, f, id, store_get(f->store, q->after) ? q->after : 0, blend);
    else
        cell_release(&f->store->heap, &blend.samples);
    function_call(f->store, q->on_finish, vtg_object(id));
}

static vtg_result call_skip(invocation *call) {
    sequence *q = (sequence *)call->self;
    const frame *f = &call->frame;
    if (!q->playing) return VTG_OK;
    if (!borrowed_view(q, f)) borrow(q, f, q->shot > 0);
    q->time = sequence_duration(call->self);
    finish(q, f, NULL);
    return VTG_OK;
}

/* False if the handler stopped, sought or edited the sequence, which makes this frame's plans stale. */
static bool announce(sequence *q, const frame *f, size_t index) {
    const vtg_value *handler = value_entry(shot_at(q, index), "on_start");
    const vtg_value *shots = q->shots.value.items;
    double time = q->time;
    q->shot = (int64_t)index + 1;
    if (handler && handler->type == VTG_OBJECT)
        function_call(f->store, handler->id, vtg_object(q->base.base.id));
    return q->playing && q->time == time && q->shots.value.items == shots && index < shot_count(q) &&
           !q->base.base.dead;
}

/* A long frame may step over whole shots. Each still starts, in order. */
static bool announce_up_to(sequence *q, const frame *f, size_t end) {
    for (size_t i = (size_t)q->shot; i < end; i++)
        if (entry_camera(shot_at(q, i), f->store) && !announce(q, f, i)) return false;
    return true;
}

typedef struct seeking {
    const frame *frame;
    double time;
    bool is_shown; /* the shot's own camera, and not something that it uses */
} seeking;

/* A shot's camera runs on the shot's time, and so does every Animation or AnimatedCamera that it uses. */
static void seek_all(vtg_id id, void *context) {
    seeking *by = context;
    store *s = by->frame->store;
    object *o = store_get(s, id);
    if (!o || o->mark == s->mark || o->class->roles & VTG_ROLE_VIEW) return;
    bool is_timeline = by->is_shown || o->class->roles & TIMELINE;
    o->mark = s->mark;
    by->is_shown = false;
    object_each_dependency(o, seek_all, by);
    if (is_timeline && o->class->seek) o->class->seek(o, by->frame, by->time);
}

static void show_shot(sequence *q, const frame *f, size_t index, double elapsed, bool sought) {
    object *shown = entry_camera(shot_at(q, index), f->store);
    if (!shown) return;
    vtg_id id = q->base.base.id;
    bool enters = q->shot != (int64_t)index + 1;
    f->store->mark++;
    seek_all(shown->id, &(seeking){f, elapsed, true});
    if (enters || shown->id != q->shown) {
        layer blend = blend_read(f->store, sought ? NULL : value_entry(shot_at(q, index), "blend"));
        view_show_borrowed(behaviour_view(f, q->view), f, id, shown->id, blend);
    }
    view *v = behaviour_view(f, q->view);
    if (sought && v->loans.count && v->loans.stack[v->loans.count - 1].borrower == id) view_skip_blend(v, f);
    q->shown = shown->id;
    if (enters && index < shot_count(q)) announce(q, f, index);
}

static void advance(sequence *q, const frame *f) {
    bool sought = q->time != q->played;
    double duration = sequence_duration(&q->base.base);
    double time = q->time + f->dt * q->speed;
    bool passes_end = time >= duration;
    bool wraps = passes_end && q->loop && duration > 0;
    q->time = wraps ? fmod(time, duration) : fmin(time, duration);
    q->played = q->time;

    if (passes_end && !sought && !announce_up_to(q, f, shot_count(q))) return;
    if (passes_end && !wraps) {
        finish(q, f, &q->blend_out.value);
        return;
    }
    if (wraps && shot_count(q) > 1) q->shot = 0;
    double start;
    size_t index = index_at(q, q->time, &start);
    if (sought || announce_up_to(q, f, index)) show_shot(q, f, index, q->time - start, sought);
}

static void tick(object *self, const frame *f) {
    sequence *q = (sequence *)self;
    frame own;
    if (!behaviour_begin(&q->base, f, &own) || !q->playing) return;
    if (borrowed_view(q, f) != behaviour_view(f, q->view) && borrow(q, f, q->shot > 0) != VTG_OK) return;
    advance(q, &own);
}

/* One that is stopped by hand leaves its shot on show, as if paused. */
static void adjust(object *self, const frame *f) {
    sequence *q = (sequence *)self;
    view *v = borrowed_view(q, f);
    if (v && !(q->playing && q->base.active)) view_drop_loan(v, f, self->id);
}

static void wrote_previous(object *self, const frame *f) {
    const sequence *q = (sequence *)self;
    view *v = borrowed_view(q, f);
    if (!v || !store_get_as(f->store, q->previous, VTG_ROLE_PROVIDER)) return;
    view_loan_of(v, self->id)->found = q->previous;
    v->loans.insists |= v->loans.stack[0].borrower == self->id;
}

static void give_reason(const object *self, char *text, size_t size) {
    const sequence *q = (const sequence *)self;
    snprintf(text, size, "shot %d of %zu", (int)q->shot, shot_count(q));
}

static vtg_result check(object *self, store *s) {
    sequence *q = (sequence *)self;
    TRY(director_check_list(self, s, "shots"));
    return blend_check(s, "blend_out", &q->blend_out.value);
}

static const field shot_keys[] = {
    CAMERA_ENTRY,
    {ENTRY("duration", NUMBER), .flags = REQUIRED | WIDE, .min = -INFINITY, .max = INFINITY},
    BLEND_ENTRY,
    END_FIELDS,
};

#define SELF sequence
static const field properties[] = {
    PROPERTY(
        shots, DATA,
        "A list of `{camera, duration, blend, on_start}`. A PathCamera, an AnimatedCamera, and each Animation that a camera uses run on the shot's time.",
        .entries = shot_keys),
    NUMBER(time, 0, 0, MAX_SEQUENCE_TIME, "s", "Where it has got to. Write it to seek.", .flags = WIDE),
    NUMBER(speed, 1, 0, 1000, NULL, "How fast `time` runs; 0 pauses.", .flags = WIDE),
    BOOLEAN(loop, false, "Starts again at the end."),
    PROPERTY(view, OBJECT, "The view to borrow; nil for the default one.", .roles = VTG_ROLE_VIEW),
    PROPERTY(after, OBJECT, "The camera to end on. Nil is the director's choice, or else what it found.",
             .roles = VTG_ROLE_PROVIDER),
    PROPERTY(blend_out, DATA, "The blend into the camera that it ends on; nil cuts.", AS_BLEND),
    PROPERTY(on_finish, FUNCTION, "Called with the sequence when it ends or is skipped."),
    BOOLEAN(playing, false, "True from `play` until it ends."),
    INTEGER(shot, 0, 0, 0, "The index of the shot on show, or 0."),
    PROPERTY(previous, OBJECT, "The camera that it found.", .flags = VTG_WORKING_STATE,
             .wrote = wrote_previous),
    PROPERTY(shown, OBJECT, "The camera that it last activated.", .flags = VTG_WORKING_STATE),
    NUMBER(played, 0, 0, 0, "s", "`time` as it last left it, by which it tells a seek.",
           .flags = WIDE | VTG_WORKING_STATE),
    END_FIELDS,
};

static const field state[] = {STATE_WITH(borrowed, OBJECT, .roles = VTG_ROLE_VIEW), END_FIELDS};

static vtg_result call_duration(invocation *call) {
    call->results[0] = vtg_number(sequence_duration(call->self));
    return VTG_OK;
}

static const method methods[] = {
    {METHOD("play", call_play, "Starts it, at 0 seconds by default."),
     TAKES({ENTRY("from", NUMBER), .max = MAX_SEQUENCE_TIME, .unit = "s", .flags = WIDE | VTG_OPTIONAL}),
     .reload = IGNORED},
    {METHOD("skip", call_skip, "Cuts to its end.")},
    {QUERY("duration", call_duration, "The seconds of all its shots."),
     GIVES({ENTRY("seconds", NUMBER), .unit = "s"})},
    END_METHODS,
};

const class vtg_sequence_class = {
    .name = "Sequence",
    .doc = "Borrows a view, shows shots one after another, and gives it back.",
    .base = &vtg_behaviour_class,
    .size = sizeof(sequence),
    .roles = DIRECTOR_ROLES,
    .roster = BEHAVIOURS,
    .properties = properties,
    .methods = methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .tick = tick,
    .give_reason = give_reason,
};
