/* Plays a clip of a History. While one shot is on show, it looks for the next. */
#include "camera/replay_camera.h"
#include "director/director.h"
#include "director/history.h"
#include "director/scouting.h"
#include "object/method.h"
#include "provider/function.h"

#define EYE_ROOM 0.29f       /* for a subject of a person's height or more */
#define DRAWS_PER_SECOND 110 /* of the shot that is on show */
#define SEARCH_SHARE 0.8     /* of that shot, over which the search is spread */

enum { FEWEST_DRAWS = 24, MOST_DRAWS = 240, OPENING_DRAWS = 96, OPENING_SWEEPS = 450, MAX_SPOTS = 256 };

typedef struct replay_director {
    behaviour base;
    vtg_id history, subject, other, view, after, on_finish;
    cell spots, blend, blend_out;
    float height, f_stop;
    double min_duration, max_duration, speed;
    int64_t seed, collide_mask;
    bool playing;

    vtg_id camera, borrowed;
    double from, to, played;
    int64_t cuts;
    replay_rig shown;
    search_state next;
} replay_director;

/* All that a frame of it works with. */
typedef struct set {
    frame frame;
    view *view;
    history *history;
    probe probe;
    clip clip;
} set;

static history *history_of(const replay_director *d, const store *s) {
    return (history *)store_get_class(s, d->history, &vtg_history_class);
}

static view *borrowed_view(const replay_director *d, const frame *f) {
    view *v = (view *)store_get_as(f->store, d->borrowed, VTG_ROLE_VIEW);
    return v && view_loan_of(v, d->base.base.id) ? v : NULL;
}

/* The bodies of the history's targets are where they are now, and not where they were. */
static void start_probe(const replay_director *d, set *s) {
    probe *p = &s->probe;
    probe_start(p, &s->frame, EYE_ROOM * least(d->height / 1.8f, 1), (uint32_t)d->collide_mask,
                &(vtg_value){.type = VTG_NIL});
    const vtg_value *all = &s->history->held.targets.value;
    for (size_t i = 0; i < value_items(all) + 2 && p->filter.ignore_count < MAX_IGNORED; i++) {
        vtg_id id = i == 0 ? d->subject : i == 1 ? d->other : all->items[i - 2].id;
        bool is_listed = i >= 2 && (id == d->subject || id == d->other);
        if (!is_listed && store_get_as(s->frame.store, id, VTG_ROLE_TARGET))
            p->ignored[p->filter.ignore_count++] = id;
    }
}

/* False if it has lost its clip: the history is gone, or another director has it. */
static bool open_set(const replay_director *d, const frame *f, set *s) {
    s->view = behaviour_view(f, d->view);
    s->frame = frame_for(f, s->view);
    s->history = history_of(d, f->store);
    if (!s->history || s->history->holder != d->base.base.id) return false;
    const reel *held = &s->history->held;
    const reel_track *other = d->other != d->subject ? reel_track_of(held, d->other) : NULL;
    s->clip = (clip){reel_track_of(held, d->subject),
                     other && other->count ? other : NULL,
                     held->origin,
                     d->height,
                     &s->view->viewport,
                     &s->probe};
    start_probe(d, s);
    return s->clip.subject && s->clip.subject->count;
}

static brief brief_for(const replay_director *d, const set *s, const replay_rig *last, double from) {
    float speed = d->next.speed;
    uint64_t dice = (uint64_t)d->seed * 0x100000001b3u + (uint64_t)d->cuts * 0x2545f4914f6cdd1du;
    return (brief){
        &s->clip,        last, from, d->to, d->min_duration * speed, d->max_duration * speed, speed,
        &d->spots.value, dice};
}

static float planning_speed(const replay_director *d) {
    return d->speed > 0 ? most((float)d->speed, 1e-3f) : 1;
}

static void take_best(replay_director *d, const set *s) {
    const replay_rig *best = &d->next.best;
    camera *c = camera_by_id(s->frame.store, d->camera);
    if (c) c->snapped |= !rig_goes_on(&d->shown, best);
    d->shown = *best;
    d->cuts++;
    double seconds = (best->until - best->from) / planning_speed(d);
    d->next = search_begin((int)fmin(fmax(DRAWS_PER_SECOND * seconds, FEWEST_DRAWS), MOST_DRAWS),
                           planning_speed(d));
}

/* Nothing has been planned for this moment, so the search is a short one. `last` may be NULL. */
static void open_at(replay_director *d, const set *s, const replay_rig *last, double time) {
    d->next = search_begin(OPENING_DRAWS, planning_speed(d));
    brief b = brief_for(d, s, last, time);
    search_advance(&d->next, &b, search_length(&d->next), OPENING_SWEEPS);
    d->shown.kind = NO_RIG;
    take_best(d, s);
}

static void plan_ahead(replay_director *d, const set *s, double time) {
    const replay_rig *r = &d->shown;
    if (r->until >= d->to) return;
    double share = fmin(fmax((time - r->from) / (SEARCH_SHARE * fmax(r->until - r->from, 1e-9)), 0), 1);
    brief b = brief_for(d, s, r, r->until);
    search_advance(&d->next, &b, (int64_t)ceil(share * (double)search_length(&d->next)), INT32_MAX);
}

/* The level may have changed since the shot was planned: a door has swung to where the eye is. */
static bool is_walled_in(const set *s, const replay_rig *r, vtg_vec3 eye) {
    return r->kind != SAFE &&
           scene_overlaps(&s->frame, eye, ASSURED_ROOM * s->probe.radius, &s->probe.filter, &(vtg_vec3){0});
}

static void show(replay_director *d, const set *s, double time) {
    if (is_walled_in(s, &d->shown, rig_eye(&d->shown, &s->clip, time))) open_at(d, s, &d->shown, time);
    d->played = s->history->time = time;
    replay_camera *c = (replay_camera *)store_get_class(s->frame.store, d->camera, &vtg_replay_camera_class);
    if (!c) return;
    c->framed = DEFAULT_SHOT;
    rig_frame(&d->shown, &s->clip, time, &c->framed);
    c->framed.lens.f_stop = d->f_stop;
    c->room = ASSURED_ROOM * s->probe.radius;
}

static void finish(replay_director *d, const frame *f, const vtg_value *settings) {
    vtg_id id = d->base.base.id;
    view *v = borrowed_view(d, f);
    d->playing = false;
    d->borrowed = 0;
    d->shown.kind = NO_RIG;
    if (v)
        view_give_back(v, f, id, store_get(f->store, d->after) ? d->after : 0,
                       blend_read(f->store, settings));
    function_call(f->store, d->on_finish, vtg_object(id));
}

static vtg_result begin(object *self, const frame *f) {
    replay_director *d = (replay_director *)self;
    if (store_get(f->store, d->camera)) return VTG_OK;
    const object *made = store_make(f->store, &vtg_replay_camera_class, WORLD_OWNER, NULL, NULL);
    d->camera = made ? made->id : 0;
    return made ? VTG_OK : f->store->heap.result;
}

static vtg_result borrow(replay_director *d, const frame *f) {
    vtg_id id = d->base.base.id;
    view *v = behaviour_view(f, d->view);
    view *other = borrowed_view(d, f);
    TRY(begin(&d->base.base, f));
    TRY(view_borrow(v, f, id));
    if (other && other != v) view_give_back(other, f, id, 0, NO_BLEND);
    d->borrowed = v->viewport.base.id;
    if (v->camera != d->camera)
        view_show_borrowed(v, f, id, d->camera, blend_read(f->store, &d->blend.value));
    return VTG_OK;
}

/* A frame may step over whole shots. One that steps over many starts afresh. */
static void advance(replay_director *d, const set *s) {
    bool has_sought = s->history->time != d->played || d->shown.kind == NO_RIG;
    double time = has_sought ? fmax(s->history->time, d->from) : d->played + s->frame.dt * d->speed;
    time = fmin(time, d->to);
    for (int cuts = 0; !has_sought; cuts++) {
        plan_ahead(d, s, time);
        if (time < d->shown.until || d->shown.until >= d->to) break;
        take_best(d, s);
        has_sought = cuts == 3;
    }
    if (has_sought) open_at(d, s, NULL, time);
    show(d, s, time);
}

static void tick(object *self, const frame *step) {
    replay_director *d = (replay_director *)self;
    frame f;
    set s;
    if (!behaviour_begin(&d->base, step, &f) || !d->playing) return;
    /* The clip's last moment has had a frame of its own. */
    if (!open_set(d, &f, &s) || (d->played >= d->to && s.history->time >= d->to && f.dt > 0))
        finish(d, &f, &d->blend_out.value);
    else if (borrowed_view(d, &f) == s.view || borrow(d, &f) == VTG_OK)
        advance(d, &s);
}

static vtg_result call_play(invocation *call) {
    replay_director *d = (replay_director *)call->self;
    const frame *f = &call->frame;
    history *h = history_of(d, f->store);
    if (!h || !d->subject) return method_refuse(call, "it needs a `history` and a `subject`");
    view *v = behaviour_view(f, d->view);
    if (v->loans.count == MAX_LOANS && !view_loan_of(v, call->self->id))
        return borrow(d, f); /* which says why not */
    if (history_hold(h, f, call->self->id, d->subject, call->a[0].wide, call->a[1].wide) != VTG_OK)
        return heap_explain(&f->store->heap, "ReplayDirector.play");
    TRY(borrow(d, f));
    d->from = call->a[0].wide;
    d->to = call->a[1].wide;
    d->speed = call->a[2].wide;
    d->playing = true;
    d->cuts = 0;
    object_say_jumped(&h->base.base, f->store);
    set s;
    if (!open_set(d, f, &s)) return VTG_OK;
    open_at(d, &s, NULL, d->from);
    show(d, &s, d->from);
    return VTG_OK;
}

static vtg_result call_skip(invocation *call) {
    replay_director *d = (replay_director *)call->self;
    history *h = history_of(d, call->frame.store);
    if (!d->playing) return VTG_OK;
    if (h && h->holder == call->self->id) h->time = d->to;
    finish(d, &call->frame, NULL);
    return VTG_OK;
}

/* One that is stopped by hand leaves its shot on show, as a Sequence does. */
static void adjust(object *self, const frame *f) {
    replay_director *d = (replay_director *)self;
    view *v = borrowed_view(d, f);
    if (v && !(d->playing && d->base.active)) view_drop_loan(v, f, self->id);
}

/* What is planned was for another cast, or other places. */
static void replan(object *self, const frame *f) { ((replay_director *)self)->shown.kind = NO_RIG; }

static void give_reason(const object *self, char *text, size_t size) {
    const replay_director *d = (const replay_director *)self;
    snprintf(text, size, "shot %d of the replay, %s", (int)d->cuts, vtg_rig_kinds[d->shown.kind]);
}

static vtg_result check(object *self, store *s) {
    const replay_director *d = (replay_director *)self;
    if (store_get(s, d->history) && !history_of(d, s))
        return FAIL(&s->heap, VTG_ERROR_ID, "history: expected a History, got a %s",
                    store_get(s, d->history)->class->name);
    TRY(check_order(s, "min_duration", (float)d->min_duration, "max_duration", (float)d->max_duration));
    TRY(blend_check(s, "blend", &d->blend.value));
    return blend_check(s, "blend_out", &d->blend_out.value);
}

static vtg_value get_shot(object *self, const frame *f) {
    return vtg_string(vtg_rig_kinds[((replay_director *)self)->shown.kind]);
}

#define SELF replay_director
static const field properties[] = {
    PROPERTY(history, OBJECT, "The History that it plays.", .roles = VTG_ROLE_BEHAVIOUR),
    PROPERTY(subject, OBJECT, "Whom it films: one of the history's targets, by their feet.",
             .roles = VTG_ROLE_TARGET, .wrote = replan),
    PROPERTY(other, OBJECT,
             "Another of them, who shares the picture where that can be, and at the end above all.",
             .roles = VTG_ROLE_TARGET, .wrote = replan),
    NUMBER(height, 1.8, 0.01, 1000, "m", "How tall the subject is. For a car, give about half its length."),
    NUMBER(min_duration, 1.5, 0.1, 60, "s",
           "The shortest shot on the screen, unless the subject teleports or would be hidden.",
           .flags = WIDE),
    NUMBER(max_duration, 6, 0.1, 60, "s", "The longest.", .flags = WIDE),
    PROPERTY(spots, POINTS,
             "Up to 256 places to film from. It leaves them only while none can see the subject.",
             .unit = "m", .most = MAX_SPOTS),
    INTEGER(seed, 0, 0, 0, "The same seed and the same clip give the same edit."),
    NUMBER(speed, 1, 0, 1000, NULL, "How fast the clip runs; 0 pauses. `play` sets it.", .flags = WIDE),
    NUMBER(f_stop, 0, 0, 1e4, NULL, "The aperture of its camera, which focuses on the subject; 0 for none."),
    INTEGER(collide_mask, UINT32_MAX, 0, UINT32_MAX, "The collider layers that hide the subject."),
    PROPERTY(view, OBJECT, "The view to borrow; nil for the default one.", .roles = VTG_ROLE_VIEW),
    PROPERTY(after, OBJECT, "The camera to end on. Nil is the director's choice, or else what it found.",
             .roles = VTG_ROLE_PROVIDER),
    PROPERTY(blend, DATA, "The blend into the first shot; nil cuts.", AS_BLEND),
    PROPERTY(blend_out, DATA, "The blend into the camera that it ends on; nil cuts.", AS_BLEND),
    PROPERTY(on_finish, FUNCTION, "Called with the director when the clip ends or is skipped."),
    BOOLEAN(playing, false, "True from `play` until it ends."),
    COMPUTED("shot", CHOICE, get_shot, "The kind of shot that is on show.", .choices = vtg_rig_kinds),
    PROPERTY(camera, OBJECT, "The camera that it films with, for its `modifiers`, `values` and clips.",
             .roles = VTG_ROLE_CAMERA, .flags = VTG_READ_ONLY),
    {ALIAS("clock", base.clock, CHOICE), .initial = TEXT_VALUE("real"), .choices = vtg_clock_names,
     .doc = "The clock that it runs on."},
    END_FIELDS,
};

#define TIME(member) NUMBER(member, 0, -MAX_REEL_TIME, MAX_REEL_TIME, NULL, NULL, .flags = WIDE)
static const field state[] = {
    STATE_WITH(borrowed, OBJECT, .roles = VTG_ROLE_VIEW),
    TIME(from),
    TIME(to),
    TIME(played),
    INTEGER(cuts, 0, 0, 1e15, NULL),
    NESTED(shown, vtg_rig_fields),
    NESTED(next, vtg_search_fields),
    END_FIELDS,
};

#define TIME_ARGUMENT(text)                                                                                  \
    { ENTRY(text, NUMBER), .min = -MAX_REEL_TIME, .max = MAX_REEL_TIME, .unit = "s", .flags = WIDE }
static const method methods[] = {
    {METHOD("play", call_play, "Films what happened between two of the history's times."),
     TAKES(TIME_ARGUMENT("from"), TIME_ARGUMENT("to"),
           {ENTRY("speed", NUMBER), .initial = NUMBER_VALUE(1), .max = 1000, .flags = WIDE | VTG_OPTIONAL}),
     .reload = IGNORED},
    {METHOD("skip", call_skip, "Cuts to its end.")},
    END_METHODS,
};

const class vtg_replay_director_class = {
    .name = "ReplayDirector",
    .doc = "Borrows a view, and films a clip of a History. It chooses its own places, lenses and cuts.",
    .base = &vtg_behaviour_class,
    .size = sizeof(replay_director),
    .roles = DIRECTOR_ROLES,
    .roster = BEHAVIOURS,
    .properties = properties,
    .methods = methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .begin = begin,
    .tick = tick,
    .give_reason = give_reason,
};
