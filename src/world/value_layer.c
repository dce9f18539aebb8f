#include "world/value_layer.h"

#include "director/director.h"
#include "provider/volume.h"

/* A strength surges if it gains this many times what it did a frame before, or this much in all. */
#define SURGE_GROWTH 1.5f
#define SURGE 0.1f
#define ROUNDING 1e-9 /* of a sum of steps */

object *layer_subject(const value_layer *l, const frame *f) {
    if (l->camera) return store_get_as(f->store, l->camera, LAYERED_ROLES);
    return l->view ? store_get_as(f->store, l->view, VTG_ROLE_VIEW)
                   : &core_of(f)->default_view->viewport.base;
}

vtg_id layer_watched(const value_layer *l, const frame *f) {
    if (link_is_set(&l->target)) return l->target.id;
    const object *subject = l->camera && !l->view ? store_get(f->store, l->camera) : NULL;
    return (subject ? viewport_of(subject, f) : &behaviour_view(f, l->view)->viewport)->control;
}

/* What its volume says. */
typedef struct reading {
    float weight;
    bool is_hard; /* it has no fade of its own, so the layer's serves */
    float slack;
} reading;

/* False while the target or the volume has no pose. */
static bool read_volume(const value_layer *l, const frame *f, reading *out) {
    *out = (reading){l->volume ? 0 : 1, true, 0};
    volume *v = volume_of(f->store, l->volume);
    if (!v && l->volume) say_jumped(f); /* it has been destroyed */
    if (!v) return true;
    vtg_transform place, target;
    bool is_constant = l->target.constant_type != VTG_NIL;
    bool has_target =
        is_constant ? link_pose(&l->target, f, &target) : id_pose(layer_watched(l, f), f, &target);
    if (!has_target || !volume_pose(v, f, &place)) return false;
    float gap = volume_gap(v, place, target.position);
    v->is_relied_on = !v->is_restless && !link_is_set(&v->parent);
    *out = (reading){volume_weight(v, gap), v->fade == 0,
                     v->is_relied_on && !is_constant ? most(gap - v->fade, 0) : 0};
    return true;
}

static void fade(value_layer *l, const frame *f, bool is_on) {
    double goal = is_on ? 1 : 0;
    float seconds = is_on ? l->blend_in : l->blend_out;
    if (l->progress == goal) return;
    if (!l->begun || seconds == 0) {
        l->progress = goal;
        say_jumped(f);
        return;
    }
    double step = (l->base.clock == VTG_CLOCK_REAL ? f->real_dt : f->game_dt) / seconds;
    bool arrives = fabs(goal - l->progress) <= step + ROUNDING;
    l->progress = arrives ? goal : l->progress + (is_on ? step : -step);
}

static void say_on(vtg_id id, const store *s) {
    object *o = store_get(s, id);
    if (o) object_say_jumped(o, s);
}

/* A fade is motion, however quick. Any other change may be a jump. */
static void take_strength(value_layer *l, const frame *f, float strength) {
    float gained = fabsf(strength - l->strength);
    if (gained == 0 && l->gained == 0 && !l->is_edited) return;
    object *subject = layer_subject(l, f);
    vtg_id id = subject ? subject->id : 0;
    if (id != l->served && l->strength > 0) say_on(l->served, f->store);
    if (subject && (strength > 0 || l->strength > 0)) {
        bool is_edited =
            l->is_edited && object_jump(&l->base.base, f->store) != NO_JUMP; /* and not by an ease */
        if (is_edited || (gained > 0 && may_have_jumped(f)))
            object_say_jumped(subject, f->store);
        else if (gained > SURGE_GROWTH * l->gained || gained > SURGE)
            object_note_surge(subject, f->store);
    }
    l->is_edited = false;
    l->served = id;
    l->strength = strength;
    l->gained = gained;
}

void layer_step(value_layer *l, const frame *step) {
    jump said = NO_JUMP;
    frame f = *step;
    f.jump = &said;
    reading place;
    l->slack = 0;
    if (!read_volume(l, &f, &place)) return;
    if (said == SWAPPED) l->begun = false; /* after a teleport there is nothing to fade from */

    /* Beyond a soft volume nothing else matters, and it comes back as if in its first frame. */
    bool is_beyond = place.weight == 0 && !place.is_hard;
    const vtg_value *when = l->when.value.type == VTG_NIL ? NULL : &l->when.value;
    if (is_beyond) {
        l->progress = 0;
    } else {
        bool is_on = l->base.active && place.weight > 0 && condition_holds(f.store, when);
        if (!l->begun && !place.is_hard && l->base.base.stepped)
            l->progress = is_on; /* its volume fades it in */
        fade(l, &f, is_on);
    }
    l->begun = !is_beyond;
    l->base.base.stepped = f.store->frame;
    take_strength(l, &f, l->weight * smoothstep((float)l->progress) * (place.is_hard ? 1 : place.weight));
    if (l->progress == 0) l->slack = place.slack;
}

/* A layer never switches the projection, which would be a cut. */
static bool switches_projection(const term *t, const object *o) {
    if (!(o->class->roles & VTG_ROLE_CAMERA) || t->field->offset != offsetof(camera, lens.ortho_height))
        return false;
    return !is_ortho(((const camera *)o)->lens) || (t->kind != ADDS && t->operand.part[0] <= 0);
}

void layer_apply(value_layer *l, store *s, object *o, unsigned unless) {
    if (l->terms.class != o->class) terms_read(&l->terms, o->class, l->tables, l->origin);
    for (int i = 0; i < l->terms.count; i++) {
        const term *t = &l->terms.each[i];
        amount *value =
            t->field->flags & unless || switches_projection(t, o) ? NULL : overlay_open(s, o, t->field);
        if (value) term_apply(t, l->strength, value);
    }
}

static vtg_result check(object *self, store *s) {
    const value_layer *l = (value_layer *)self;
    const object *subject = store_get(s, l->camera);
    const vtg_value *when = &l->when.value;
    if (s->reads_stored) return VTG_OK; /* a patch may have taken a property away */
    if (subject && !(subject->class->roles & LAYERED_ROLES))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT,
                    "camera: expected a camera, a modifier, a cursor or a control, got a %s",
                    subject->class->name);
    bool is_function = when->type == VTG_OBJECT && store_get_as(s, when->id, VTG_ROLE_FUNCTION);
    if (!is_function && when->type != VTG_NIL && when->type != VTG_BOOL && when->type != VTG_STRING) {
        value_refuse(&s->heap, "a param's name or a function", when);
        return heap_explain(&s->heap, "when");
    }
    TRY(volume_check_id(s, l->volume));
    if (l->camera && !subject) return VTG_OK;
    return terms_check((core *)s, subject ? subject->class : NULL, l->tables);
}

static void adjust(object *self, const frame *f) {
    value_layer *l = (value_layer *)self;
    l->terms.class = NULL;
    if (!l->is_awake || l->order != l->listed_order) f->store->layers_changed = true;
}

/* For the properties that act at once, and not through a fade. */
static void wrote(object *self, const frame *f) { ((value_layer *)self)->is_edited = true; }

static void end(object *self, const frame *f) {
    const value_layer *l = (value_layer *)self;
    if (l->strength > 0) say_on(l->served, f->store);
}

term_kind layer_table_kind(const class *of, const field *d) {
    size_t index = (d->offset - offsetof(value_layer, tables)) / sizeof(cell);
    return of == &vtg_layer_class && d->kind == VTG_KIND_DATA && index < TERM_KINDS ? (term_kind)index
                                                                                    : TERM_KINDS;
}

#define SELF value_layer
static const field properties[] = {
    PROPERTY(camera, OBJECT, "What it changes: a camera, a modifier, a cursor or a 2D control.",
             .flags = WEAK, .wrote = wrote),
    PROPERTY(view, OBJECT,
             "With no `camera`, it changes every camera that this view shows. Nil is the default view.",
             .roles = VTG_ROLE_VIEW, .flags = WEAK, .wrote = wrote),
    {ALIAS("set", tables[SETS], DATA), .wrote = wrote,
     .doc = "Numbers, pairs and vectors by property name, which it fades to."},
    {ALIAS("scale", tables[SCALES], DATA), .wrote = wrote,
     .doc = "Factors by property name, which apply after `set`."},
    {ALIAS("add", tables[ADDS], DATA), .wrote = wrote,
     .doc = "Amounts by property name, which it adds last."},
    NUMBER(order, 0, -1e6, 1e6, NULL, "Lower orders apply first, and equal ones as they were made.",
           .wrote = wrote),
    {ALIAS("active", base.active, BOOL), .initial = {.type = VTG_BOOL, .boolean = true},
     .doc = "False fades it out."},
    PROPERTY(when, DATA, "A param's name or a function. While that is false, it fades out."),
    NUMBER(blend_in, 0, 0, MAX_SECONDS, "s",
           "How long it takes to fade in. In its first frame it does not fade."),
    NUMBER(blend_out, 0, 0, MAX_SECONDS, "s", "How long it takes to fade out."),
    PROPERTY(volume, OBJECT,
             "A Volume, whose weight at the target scales it. One that has no `fade` acts as `when` does.",
             .wrote = wrote),
    PROPERTY(target, PROVIDER, "Whose place in the volume counts; nil for the view's control.",
             .wrote = wrote),
    NUMBER(weight, 1, 0, 1, NULL, "A factor of its strength, for scripts.", .wrote = wrote),
    POINT(origin, "What the places in `set` are measured from. It moves with `shift_origin`.",
          .wrote = wrote),
    NUMBER(strength, 0, 0, 1, NULL, "The product of its fade, its volume's weight and `weight`.",
           .flags = VTG_READ_ONLY),
    END_FIELDS,
};

static const field state[] = {
    STATE(gained, NUMBER),
    NUMBER(progress, 0, 0, 1, NULL, NULL, .flags = WIDE),
    STATE(begun, BOOL),
    STATE(is_edited, BOOL),
    STATE_WITH(served, OBJECT, .flags = WEAK),
    END_FIELDS,
};

const class vtg_layer_class = {
    .name = "Layer",
    .doc = "Changes properties while it is on, and leaves their base values alone.",
    .base = &vtg_behaviour_class,
    .size = sizeof(value_layer),
    .roles = VTG_ROLE_BEHAVIOUR | ROOT | SHADOWABLE_CLASS,
    .roster = LAYERS,
    .saving = SAVED_WITH_SUBJECT,
    .properties = properties,
    .state = state,
    .check = check,
    .adjust = adjust,
    .end = end,
};
