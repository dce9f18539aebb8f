/* Films a talk with cameras of its own. It says when to cut, and editing.c says to what. */
#include "director/director.h"
#include "director/editing.h"

#define FOLLOW_HALF_LIFE 0.12
#define RETRY_SECONDS 0.2 /* between searches, while no shot can see the speaker */
#define EYE_ROOM 0.2f

typedef struct dialogue_director {
    behaviour base;
    cell actors, heights, weights, blend, blend_out;
    vtg_id speaker, listener, view;
    double min_duration, max_duration;
    float reach, f_stop;
    int64_t seed, collide_mask;

    vtg_id camera, borrowed;
    vtg_id subject, other;  /* of the shot on show */
    vtg_id heard, previous; /* the speaker in the last frame, and the one before */
    int shot;               /* a setup_kind, or SETUP_KINDS */
    int64_t variant, cuts, company;
    double shown_for, planned, spoken_for, retry_in;
    vtg_vec3 audience;
} dialogue_director;

static const char *const kinds[] = {"establishing", "two_shot", "over_shoulder", "close_up", "reaction",
                                    "none",         NULL};

static int place_in(const cast_list *cast, vtg_id id) {
    for (int i = 0; i < cast->count; i++)
        if (cast->actors[i].id == id) return i;
    return -1;
}

/* Those who have a pose, and are within reach of the speaker. */
static void gather_cast(const dialogue_director *d, const frame *f, cast_list *cast) {
    vtg_transform speaker, pose;
    bool speaks = id_pose(d->speaker, f, &speaker);
    for (size_t i = 0; i < value_items(&d->actors.value); i++) {
        vtg_id id = d->actors.value.items[i].id;
        if (place_in(cast, id) >= 0 || !id_pose(id, f, &pose)) continue;
        if (speaks && vtg_distance(pose.position, speaker.position) > d->reach) continue;
        float height = i < value_items(&d->heights.value) ? cell_number(&d->heights, i) : 1.8f;
        cast->actors[cast->count++] =
            (actor){id, pose.position,
                    vtg_along(pose.position, viewport_up(f->viewport), EYE_HEIGHT * height), height};
    }
}

/* The listener is the one that is named, else whoever spoke before, else the nearest. If the speaker has
 * left, another stands in. */
static void choose_pair(const dialogue_director *d, cast_list *cast) {
    cast->speaker = place_in(cast, d->speaker) < 0 ? 0 : place_in(cast, d->speaker);
    float best = INFINITY;
    for (int i = 0; i < cast->count; i++) {
        const actor *each = &cast->actors[i];
        float rank = vtg_distance(each->feet, cast->actors[cast->speaker].feet);
        if (each->id == d->previous) rank = -1;
        if (each->id == d->listener) rank = -2;
        if (i == cast->speaker || rank >= best) continue;
        best = rank;
        cast->listener = i;
    }
}

typedef struct settings {
    const class *of;
    change changes[16];
    size_t count;
    vtg_value numbers[4];
} settings;

static void put(settings *s, const char *name, vtg_value value) {
    s->changes[s->count++] = (change){class_field(s->of, name), value};
}

static void put_place(settings *s, const char *name, vtg_vec3 place, size_t which) {
    vtg_value *numbers = &s->numbers[2 * which];
    numbers[0] = vtg_number(clamp((1 + place.x) / 2, -1, 2));
    numbers[1] = vtg_number(clamp((1 - place.y) / 2, -1, 2));
    put(s, name, vtg_list(numbers, 2));
}

static void describe_pair(settings *s, const setup *chosen, const cast_list *cast) {
    static const char *const names[2][3] = {{"a", "offset_a", "screen_a"}, {"b", "offset_b", "screen_b"}};
    for (size_t i = 0; i < 2; i++) {
        bool is_subject = vec3_equal(chosen->pair.points[i], cast->actors[chosen->subject].eyes);
        const actor *each = &cast->actors[is_subject ? chosen->subject : chosen->other];
        put(s, names[i][0], vtg_object(each->id));
        put(s, names[i][1], vtg_vec3_value(vtg_scale(UP, EYE_HEIGHT * each->height)));
        put_place(s, names[i][2], chosen->pair.places[i], i);
    }
    put(s, "distance", vtg_number(chosen->pair.distance));
}

static void describe_single(settings *s, const setup *chosen, const cast_list *cast) {
    const actor *other = &cast->actors[chosen->other];
    put(s, "subject", vtg_object(cast->actors[chosen->subject].id));
    put(s, "height", vtg_number(chosen->single.height));
    put(s, "size", vtg_string(vtg_size_names[chosen->single.size]));
    put(s, "side", vtg_number(chosen->turn));
    put(s, chosen->kind == OVER_SHOULDER ? "over" : "toward", vtg_object(other->id));
    put(s, "over_height", vtg_number(other->height));
    put_place(s, "screen", chosen->single.place, 0);
}

/* It is freed once no view shows it. */
static object *make_camera(const dialogue_director *d, const frame *f, const setup *chosen,
                           const cast_list *cast) {
    bool is_pair = chosen->kind <= TWO_SHOT;
    settings s = {is_pair ? &vtg_two_shot_camera_class : &vtg_shot_camera_class};
    (is_pair ? describe_pair : describe_single)(&s, chosen, cast);
    put(&s, "fov", vtg_number(chosen->fov));
    put(&s, "half_life", vtg_number(FOLLOW_HALF_LIFE));
    put(&s, "collide", vtg_bool(true));
    put(&s, "collide_mask", vtg_integer(d->collide_mask));
    put(&s, "clock", vtg_string(vtg_clock_names[d->base.clock]));
    put(&s, "focus", vtg_object(cast->actors[chosen->subject].id));
    put(&s, "f_stop", vtg_number(d->f_stop));
    vtg_value bodies[MAX_ACTORS];
    for (size_t i = 0; i < cast->probe->filter.ignore_count; i++)
        bodies[i] = vtg_object(cast->probe->ignored[i]);
    put(&s, "ignore", vtg_list(bodies, cast->probe->filter.ignore_count));

    object *made = store_make(f->store, s.of, WORLD_OWNER, NULL, NULL);
    if (!made || property_set(made, s.changes, s.count, f, false) == VTG_OK) return made;
    store_discard(f->store, made);
    return NULL;
}

static edit edit_for(const dialogue_director *d, const cast_list *cast, const camera *shown) {
    static const float usual[SETUP_KINDS] = {
        [ESTABLISHING] = 0.15f, [TWO_SHOT] = 1, [OVER_SHOULDER] = 3, [CLOSE_UP] = 2, [REACTION] = 3};
    uint64_t dice[] = {(uint64_t)d->seed, (uint64_t)d->cuts};
    edit e = {cast,
              shown ? &shown->shown.now : NULL,
              (setup_kind)d->shot,
              (int)d->variant,
              d->audience,
              .answers = d->subject != cast->actors[cast->speaker].id,
              .may_react = d->spoken_for >= most((float)d->max_duration / 2, (float)d->min_duration) &&
                           d->shot != REACTION && d->subject == d->speaker,
              .dice = dice[0] * 0x100000001b3u + dice[1] * 0x2545f4914f6cdd1du};
    for (int kind = 0; kind < SETUP_KINDS; kind++)
        e.weights[kind] = usual[kind] * (float)value_number_at(&d->weights.value, kinds[kind], 1);
    if (d->company != cast->count) e.weights[ESTABLISHING] *= 1000; /* someone has come or gone */
    if (!shown) return e;
    e.side = side_of_line(cast, cast->speaker, cast->listener, shown->shown.now.pose.position);
    if (fabsf(e.side) < 1e-3f) e.side = side_of_line(cast, cast->speaker, cast->listener, d->audience);
    return e;
}

static void cut_to_next(dialogue_director *d, const frame *f, const cast_list *cast, const camera *shown,
                        view *v) {
    edit e = edit_for(d, cast, shown);
    setup chosen;
    bool is_clear = edit_choose(&e, &chosen);
    d->retry_in = RETRY_SECONDS;
    if (chosen.kind == SETUP_KINDS || (shown && !is_clear)) return;
    object *made = make_camera(d, f, &chosen, cast);
    if (!made) return;

    double shortest = fmax(d->min_duration, d->max_duration / 2);
    d->planned = shortest + (d->max_duration - shortest) * edit_chance(e.dice, SETUP_KINDS + 1);
    if (chosen.kind == REACTION || !shown)
        d->planned = fmin(d->min_duration * (shown ? 1 : 1.5), d->max_duration);
    if (!shown) d->audience = chosen.shot.pose.position;
    d->camera = made->id;
    d->subject = cast->actors[chosen.subject].id;
    d->other = cast->actors[chosen.other].id;
    d->shot = (int)chosen.kind;
    d->variant = chosen.variant;
    d->company = cast->count;
    d->shown_for = 0;
    d->cuts++;
    view_show_borrowed(v, f, d->base.base.id, made->id, blend_read(f->store, shown ? NULL : &d->blend.value));
}

/* A shot that has lost whom it is of ends at once. Otherwise it has its time, unless the speaker is not its
 * subject, and it is not a group that shows them. */
static bool is_time_to_cut(const dialogue_director *d, const cast_list *cast, const camera *shown,
                           double dt) {
    int subject = place_in(cast, d->subject);
    if (subject < 0 || place_in(cast, d->other) < 0) return true;
    if (d->retry_in > 0) return false;
    const shot *s = &shown->shown.now;
    bool is_group = d->shot <= TWO_SHOT;
    if (!shot_sees(s, cast, subject) ||
        (is_group && subject != cast->speaker && place_in(cast, d->other) == cast->speaker &&
         !shot_sees(s, cast, cast->speaker)))
        return true;
    if (d->shown_for < d->min_duration - 1e-9) return false;
    bool suits = subject == cast->speaker || (is_group && shot_sees(s, cast, cast->speaker));
    return !suits || d->company != cast->count || d->shown_for + dt > d->planned;
}

static void give_back(dialogue_director *d, const frame *f) {
    view *v = (view *)store_get_as(f->store, d->borrowed, VTG_ROLE_VIEW);
    d->borrowed = d->camera = d->subject = d->other = d->heard = d->previous = 0;
    d->shot = SETUP_KINDS;
    if (v) view_give_back(v, f, d->base.base.id, 0, blend_read(f->store, &d->blend_out.value));
}

static void start_probe(const dialogue_director *d, const frame *f, const cast_list *cast, probe *p) {
    probe_start(p, f, EYE_ROOM, (uint32_t)d->collide_mask, &(vtg_value){.type = VTG_NIL});
    for (int i = 0; i < cast->count; i++) {
        const object *body = provider_anchor(store_known(f->store, cast->actors[i].id), f->store);
        if (body) p->ignored[p->filter.ignore_count++] = body->id;
    }
}

static void tick(object *self, const frame *step) {
    dialogue_director *d = (dialogue_director *)self;
    frame f;
    bool is_active = behaviour_begin(&d->base, step, &f);
    view *v = behaviour_view(step, d->view);
    f = frame_for(is_active ? &f : step, v);
    probe sphere;
    cast_list cast = {.viewport = &v->viewport, .probe = &sphere};
    if (is_active && d->speaker) gather_cast(d, &f, &cast);
    if (d->borrowed && (cast.count < 2 || d->borrowed != v->viewport.base.id)) give_back(d, &f);
    if (cast.count < 2 || (!view_loan_of(v, self->id) && view_borrow(v, &f, self->id) != VTG_OK)) return;
    d->borrowed = v->viewport.base.id;

    if (d->speaker != d->heard) {
        d->previous = d->heard;
        d->heard = d->speaker;
        d->spoken_for = 0;
    }
    d->spoken_for += f.dt;
    d->shown_for += f.dt;
    d->retry_in = fmax(d->retry_in - f.dt, 0);
    choose_pair(d, &cast);
    start_probe(d, &f, &cast, &sphere);

    /* Under a newer loan its camera does not step, and there is nothing to judge. */
    const camera *shown = (camera *)store_get_as(f.store, d->camera, VTG_ROLE_CAMERA);
    bool is_on_show = shown && shown->base.stepped + 1 == f.store->frame;
    if (!shown || (is_on_show && is_time_to_cut(d, &cast, shown, f.dt))) cut_to_next(d, &f, &cast, shown, v);
}

static void give_reason(const object *self, char *text, size_t size) {
    const dialogue_director *d = (const dialogue_director *)self;
    snprintf(text, size, "cut %d of the talk, %s", (int)d->cuts, kinds[d->shot]);
}

static vtg_result check(object *self, store *s) {
    const dialogue_director *d = (dialogue_director *)self;
    const vtg_value *weights = &d->weights.value;
    TRY(check_order(s, "min_duration", (float)d->min_duration, "max_duration", (float)d->max_duration));
    TRY(blend_check(s, "blend", &d->blend.value));
    TRY(blend_check(s, "blend_out", &d->blend_out.value));
    if (weights->type != VTG_MAP && value_is_true(weights) && (weights->type != VTG_LIST || weights->size))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "weights: expected a table from kinds of shot to numbers");
    for (size_t i = 0; weights->type == VTG_MAP && i < weights->size; i++) {
        const vtg_value *pair = &weights->items[2 * i];
        if (field_parse(s, &(field){.kind = VTG_KIND_CHOICE, .choices = kinds}, pair, &(storage){0}) !=
                VTG_OK ||
            field_parse(s, &(field){.kind = VTG_KIND_NUMBER, .max = 1e6}, pair + 1, &(storage){0}) != VTG_OK)
            return heap_explain(&s->heap, "weights");
    }
    return VTG_OK;
}

#define SELF dialogue_director
static const field properties[] = {
    PROPERTY(actors, OBJECTS,
             "Two to four, by their feet. With fewer than two there, it gives the view back.",
             .roles = VTG_ROLE_PROVIDER, .most = MAX_ACTORS),
    PROPERTY(heights, NUMBERS, "Each actor's height; 1.8 m where there is none.", .most = MAX_ACTORS,
             .min = 0.01, .max = 1000, .unit = "m"),
    PROPERTY(speaker, OBJECT, "Who speaks. Nil ends the talk, and gives the view back.",
             .roles = VTG_ROLE_PROVIDER),
    PROPERTY(listener, OBJECT, "Who is spoken to. Nil is whoever spoke before, or else the nearest.",
             .roles = VTG_ROLE_PROVIDER),
    NUMBER(min_duration, 2, 0.1, MAX_SECONDS, "s",
           "The shortest shot, unless its subject is hidden or leaves.", .flags = WIDE),
    NUMBER(max_duration, 8, 0.1, MAX_SECONDS, "s", "The longest shot.", .flags = WIDE),
    PROPERTY(
        weights, DATA,
        "Multiplies the chance of each kind of `shot`, by its name. 0 keeps one for when no other can see."),
    INTEGER(seed, 0, 0, 0, "The same seed and the same talk give the same film."),
    LENGTH(reach, 10, "An actor who is further than this from the speaker has left."),
    NUMBER(f_stop, 0, 0, 1e4, NULL,
           "The aperture of its cameras, which focus on their subjects; 0 for none."),
    INTEGER(collide_mask, UINT32_MAX, 0, UINT32_MAX, "The collider layers that hide an actor."),
    PROPERTY(view, OBJECT, "The view to borrow; nil for the default one.", .roles = VTG_ROLE_VIEW),
    PROPERTY(blend, DATA, "The blend into the first shot; nil cuts.", AS_BLEND),
    PROPERTY(blend_out, DATA, "The blend when it gives the view back; nil cuts.", AS_BLEND),
    CHOICE(shot, "none", kinds, "The kind of shot that is on show.", .flags = VTG_READ_ONLY),
    PROPERTY(subject, OBJECT, "Whom the shot on show favours.", .flags = VTG_READ_ONLY),
    END_FIELDS,
};

static const field state[] = {
    STATE_WITH(camera, OBJECT, .roles = VTG_ROLE_CAMERA),
    STATE_WITH(borrowed, OBJECT, .roles = VTG_ROLE_VIEW),
    STATE(other, OBJECT),
    STATE(heard, OBJECT),
    STATE(previous, OBJECT),
    INTEGER(variant, 0, 0, 100, NULL),
    INTEGER(cuts, 0, 0, 1e15, NULL),
    INTEGER(company, 0, 0, MAX_ACTORS, NULL),
    STATE_WITH(shown_for, NUMBER, .flags = WIDE),
    STATE_WITH(planned, NUMBER, .flags = WIDE),
    STATE_WITH(spoken_for, NUMBER, .flags = WIDE),
    STATE_WITH(retry_in, NUMBER, .flags = WIDE),
    STATE(audience, POINT),
    END_FIELDS,
};

const class vtg_dialogue_director_class = {
    .name = "DialogueDirector",
    .doc = "Borrows a view, and films a talk with cameras of its own. The game only says who speaks.",
    .base = &vtg_behaviour_class,
    .size = sizeof(dialogue_director),
    .roles = DIRECTOR_ROLES,
    .roster = BEHAVIOURS,
    .properties = properties,
    .state = state,
    .check = check,
    .tick = tick,
    .give_reason = give_reason,
};
