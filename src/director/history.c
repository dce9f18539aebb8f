#include "director/history.h"

#include "object/method.h"
#include "provider/target.h"

#define LEAST_LEAP 2.0f /* metres in a frame, below which an unannounced jump is taken for a dash */
#define ROUNDING 1e-6   /* seconds */

enum { MAX_TARGET_SECONDS = 20000 }; /* 48 MB */

typedef struct ghost {
    derived base;
    vtg_id history, target;
} ghost;

typedef struct span {
    double oldest, newest;
} span;

/* Both are 0 while it is empty. */
static span span_of(const history *h) {
    span all = {INFINITY, -INFINITY};
    for (size_t i = 0; i < reel_track_count(&h->live); i++) {
        const reel_track *t = reel_track_at(&h->live, i);
        if (t->count)
            all = (span){fmin(all.oldest, track_sample(t, 0)->time), fmax(all.newest, track_newest(t)->time)};
    }
    return isinf(all.newest) ? (span){0, 0} : (span){fmax(all.oldest, all.newest - h->seconds), all.newest};
}

static bool is_held(const history *h, double time) {
    return h->held.bytes.box && time >= h->held_from - ROUNDING && time <= h->held_to + ROUNDING;
}

static bool track_covers(const reel_track *t, double time) {
    return t && t->count && track_sample(t, 0)->time <= time + ROUNDING;
}

static bool has_jumped(const target *t, const reel_track *track, const store *s) {
    jump said = object_jump(&t->base, s);
    if (said == NO_JUMP || said == SWAPPED || !track->count) return said == SWAPPED;
    vtg_vec3 last = track_newest(track)->pose.position;
    float step = vtg_distance(last, t->position);
    float step_before =
        track->count > 1 ? vtg_distance(track_sample(track, track->count - 2)->pose.position, last) : step;
    return step > LEAST_LEAP && step_leaps(step, step_before, 0);
}

static void tick(object *self, const frame *step) {
    history *h = (history *)self;
    frame f;
    if (!behaviour_begin(&h->base, step, &f) || f.time > MAX_REEL_TIME) return;
    if (reel_fit(&h->live, &f.store->heap, &h->targets, h->seconds) != VTG_OK) return;
    for (size_t i = 0; i < reel_track_count(&h->live); i++) {
        const target *t = (target *)store_get_as(f.store, h->targets.value.items[i].id, VTG_ROLE_TARGET);
        reel_track *track = reel_track_at(&h->live, i);
        if (!t || !t->placed || (track->count && track_newest(track)->time > f.time)) continue;
        track_add(track, (reel_sample){f.time, {t->position, t->rotation}, has_jumped(t, track, f.store)});
    }
}

vtg_result history_hold(history *h, const frame *f, vtg_id holder, vtg_id subject, double from, double to) {
    heap *errors = &f->store->heap;
    span kept = span_of(h);
    /* Scripts run before it in a frame, and may ask for a clip that ends now. */
    if (h->base.active && frame_on_clock(f, h->base.clock).time > kept.newest) tick(&h->base.base, f);
    kept.newest = span_of(h).newest;
    const reel_track *track = reel_track_of(&h->live, subject);
    bool is_kept =
        from >= kept.oldest - ROUNDING && to <= kept.newest + ROUNDING && track_covers(track, from);
    bool plays_again =
        is_held(h, from) && is_held(h, to) && track_covers(reel_track_of(&h->held, subject), from);
    if (to <= from)
        return FAIL(errors, VTG_ERROR_ARGUMENT, "the clip from %g to %g s %s", from, to,
                    to < from ? "runs backwards" : "is empty");
    if (!is_kept && !plays_again) {
        if (!track || !track->count)
            return FAIL(errors, VTG_ERROR_ARGUMENT,
                        "the history has nothing of the subject, which must be one of its `targets`");
        return FAIL(
            errors, VTG_ERROR_ARGUMENT,
            "the clip from %g to %g s is not kept: the history has the subject from %g to %g, and its `seconds` is %g",
            from, to, fmax(kept.oldest, track_sample(track, 0)->time), kept.newest, h->seconds);
    }
    h->holder = holder;
    if (!is_kept) return VTG_OK;
    reel_share(&h->held, errors, &h->live);
    h->held_from = from;
    h->held_to = to;
    return VTG_OK;
}

static bool sample_ghost(object *self, const frame *f, vtg_transform *pose) {
    const ghost *g = (ghost *)self;
    const history *h = (history *)store_get_class(f->store, g->history, &vtg_history_class);
    if (!h) return false;
    const reel *r = is_held(h, h->time) ? &h->held : &h->live;
    const reel_track *t = reel_track_of(r, g->target);
    double time = h->time;
    if (r == &h->live) time = fmax(time, span_of(h).oldest);
    if (!track_covers(t, time)) return false;
    say_for(f, &h->base.base);
    *pose = (vtg_transform){vtg_add(track_position(t, time), r->origin), track_rotation(t, time)};
    return true;
}

static vtg_id ghost_of(const history *h, const store *s, vtg_id target_id) {
    for (size_t i = 0; i < value_items(&h->ghosts.value); i++) {
        const ghost *g = (ghost *)store_get_class(s, h->ghosts.value.items[i].id, &vtg_ghost_class);
        if (g && g->target == target_id) return g->base.base.id;
    }
    return 0;
}

static vtg_id make_ghost(const history *h, store *s, vtg_id target_id) {
    ghost *g = (ghost *)store_make(s, &vtg_ghost_class, WORLD_OWNER, NULL, NULL);
    if (!g) return 0;
    g->history = h->base.base.id;
    g->target = target_id;
    return g->base.base.id;
}

/* Each target has its ghost from the start, so that asking for one changes nothing. */
static void wrote_targets(object *self, const frame *f) {
    history *h = (history *)self;
    vtg_value ghosts[MAX_TRACKS];
    size_t count = 0;
    for (size_t i = 0; i < value_items(&h->targets.value); i++) {
        vtg_id each = h->targets.value.items[i].id;
        vtg_id id = ghost_of(h, f->store, each);
        id = id ? id : make_ghost(h, f->store, each);
        if (id) ghosts[count++] = vtg_object(id);
    }
    cell kept;
    vtg_value list = vtg_list(count ? ghosts : NULL, count);
    if (cell_keep(&f->store->heap, &kept, &list) != VTG_OK) return;
    cell_release(&f->store->heap, &h->ghosts);
    h->ghosts = kept;
}

static vtg_result check(object *self, store *s) {
    const history *h = (history *)self;
    if (s->reads_stored && !(reel_is_sound(&h->live) && reel_is_sound(&h->held)))
        return FAIL(&s->heap, VTG_ERROR_FORMAT, "its samples are damaged");
    if ((double)value_items(&h->targets.value) * h->seconds <= MAX_TARGET_SECONDS) return VTG_OK;
    return FAIL(&s->heap, VTG_ERROR_LIMIT, "`targets` times `seconds` must be at most %d",
                MAX_TARGET_SECONDS);
}

static vtg_value get_oldest(object *self, const frame *f) {
    return vtg_number(span_of((history *)self).oldest);
}

static vtg_value get_newest(object *self, const frame *f) {
    return vtg_number(span_of((history *)self).newest);
}

static vtg_result call_ghost(invocation *call) {
    vtg_id id = ghost_of((history *)call->self, call->frame.store, call->a[0].id);
    call->results[0] = vtg_object(id);
    return id ? VTG_OK : method_refuse(call, "that is not one of its `targets`");
}

static vtg_result call_add(invocation *call) {
    history *h = (history *)call->self;
    TRY(reel_fit(&h->live, &call->frame.store->heap, &h->targets, h->seconds));
    reel_track *track = reel_track_of(&h->live, call->a[0].id);
    if (!track) return method_refuse(call, "that is not one of its `targets`");
    if (track->count && call->a[1].wide < track_newest(track)->time)
        return method_refuse(call, "the time is before the target's newest. Call `forget` to start again");
    track_add(track, (reel_sample){call->a[1].wide, call->a[2].transform, call->a[3].boolean});
    return VTG_OK;
}

static vtg_result call_forget(invocation *call) {
    reel_empty(&((history *)call->self)->live, &call->frame.store->heap);
    return VTG_OK;
}

#define TARGET_ARGUMENT                                                                                      \
    { ENTRY("target", OBJECT), .roles = VTG_ROLE_TARGET }
static const method methods[] = {
    {QUERY("ghost", call_ghost, "A provider of where the target was at `time`."), TAKES(TARGET_ARGUMENT),
     GIVES({ENTRY("ghost", OBJECT), .roles = VTG_ROLE_PROVIDER})},
    {METHOD("add_pose", call_add,
            "Adds a pose from the host's own data, in order of time. Turn `active` off first."),
     TAKES(TARGET_ARGUMENT,
           {ENTRY("time", NUMBER), .min = -MAX_REEL_TIME, .max = MAX_REEL_TIME, .unit = "s", .flags = WIDE},
           {ENTRY("transform", TRANSFORM)}, {ENTRY("teleported", BOOL), .flags = VTG_OPTIONAL})},
    {METHOD("forget", call_forget, "Drops all its poses, except those of the clip that was last played.")},
    END_METHODS,
};

#define SELF history
#define TIME(member, ...) NUMBER(member, 0, -MAX_REEL_TIME, MAX_REEL_TIME, "s", __VA_ARGS__)
static const field properties[] = {
    PROPERTY(targets, OBJECTS, "Up to 256 whose poses it keeps.", .roles = VTG_ROLE_TARGET, .flags = WEAK,
             .most = MAX_TRACKS, .wrote = wrote_targets),
    NUMBER(seconds, 10, 0.1, 3600, "s",
           "How far back it keeps them. Each second of each target takes 2.4 KB.", .flags = WIDE),
    TIME(time, "The moment that its ghosts show.", .flags = WIDE),
    COMPUTED("oldest", NUMBER, get_oldest, "The earliest moment that it has, or 0.", .unit = "s"),
    COMPUTED("newest", NUMBER, get_newest, "The latest, or 0.", .unit = "s"),
    END_FIELDS,
};

static const field state[] = {
    STATE_WITH(ghosts, OBJECTS, .most = MAX_TRACKS),
    NESTED(live, vtg_reel_fields),
    NESTED(held, vtg_reel_fields),
    TIME(held_from, NULL, .flags = WIDE),
    TIME(held_to, NULL, .flags = WIDE),
    STATE_WITH(holder, OBJECT, .flags = WEAK),
    END_FIELDS,
};
#undef SELF

const class vtg_history_class = {
    .name = "History",
    .doc = "Keeps the poses of some targets for the last few seconds, for a replay.",
    .base = &vtg_behaviour_class,
    .size = sizeof(history),
    .roles = VTG_ROLE_BEHAVIOUR | ROOT | SHADOWABLE_CLASS,
    .roster = BEHAVIOURS,
    .properties = properties,
    .methods = methods,
    .state = state,
    .check = check,
    .tick = tick,
};

#define SELF ghost
static const field ghost_properties[] = {
    PROPERTY(history, OBJECT, "Whose `time` it shows.", .flags = WEAK | VTG_READ_ONLY),
    PROPERTY(target, OBJECT, "Whose ghost it is.", .flags = WEAK | VTG_READ_ONLY),
    END_FIELDS,
};

const class vtg_ghost_class = {
    .name = "Ghost",
    .doc = "Where a target was, from `history:ghost(target)`. It has no pose before the target had one.",
    .base = &vtg_provider_class,
    .size = sizeof(ghost),
    .roles = VTG_ROLE_PROVIDER | NOT_MADE | PART_OF_ANOTHER | SHADOWABLE_CLASS,
    .properties = ghost_properties,
    .sample = sample_ghost,
};
