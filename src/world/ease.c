#include "world/ease.h"

#define DONE 1e-6      /* the share of the first gap at which it takes the goal itself */
#define OPPOSITE 1e-3f /* radians short of half a turn */

typedef struct ease {
    object base;
    vtg_id subject;
    cell property;
    double number; /* the goal is in whichever of these four suits the property */
    vtg_vec3 vector, point;
    vtg_quat rotation;
    double half_life, left; /* `left` is the share of the first gap */
    int clock;
    double last; /* what it left in a property that the player steers */
    bool has_last;
    vtg_id next; /* of the same subject */
} ease;

static ease *ease_of(const store *s, const object *subject, vtg_id id) {
    ease *e = (ease *)store_get_class(s, id, &vtg_ease_class);
    return e && e->subject == subject->id ? e : NULL;
}

object *ease_after(const store *s, const object *subject, const object *previous) {
    return (object *)ease_of(s, subject, previous ? ((const ease *)previous)->next : subject->first_ease);
}

vtg_id ease_subject(const object *self) { return ((const ease *)self)->subject; }

/* Puts it first in its subject's list. */
static void enlist(object *self, const frame *f) {
    ease *e = (ease *)self;
    object *subject = store_get(f->store, e->subject);
    if (!subject || subject->first_ease == self->id) return;
    e->next = subject->first_ease;
    subject->first_ease = self->id;
}

static void end(object *self, const frame *f) {
    object *subject = store_get(f->store, ((ease *)self)->subject);
    if (!subject) return;
    vtg_id *place = &subject->first_ease;
    for (ease *e; (e = ease_of(f->store, subject, *place)); place = &e->next) {
        if (&e->base != self) continue;
        *place = e->next;
        return;
    }
}

void ease_stop(const frame *f, object *o, const char *property) {
    for (ease *e = ease_of(f->store, o, o->first_ease); e; e = ease_of(f->store, o, e->next))
        if (value_is(&e->property.value, property)) store_destroy(&e->base, f);
}

vtg_result write_properties(core *c, object *o, const change *changes, size_t count) {
    frame f = frame_of(c, o);
    TRY(property_set(o, changes, count, &f, false));
    for (size_t i = 0; o->first_ease && i < count; i++) ease_stop(&f, o, changes[i].field->name);
    return VTG_OK;
}

static double gap_to_goal(const ease *e, object *o, const field *d, const frame *f, double now) {
    if (d->angle_from) return d->angle_from(o, f, (float)e->number, (float)now);
    return d->flags & ANGLE ? wrap_angle((float)(now - e->number)) : now - e->number;
}

/* Between opposites any way is as short. It goes about the line of sight, so that the view rolls over. */
static vtg_vec3 eased_direction(vtg_vec3 goal, vtg_vec3 now, const frame *f, float keep) {
    vtg_vec3 from = vtg_normalize(goal);
    vtg_vec3 to = vtg_normalize(now);
    if (keep == 0 || vec3_equal(from, ZERO) || vec3_equal(to, ZERO)) return vtg_lerp(goal, now, keep);
    vtg_vec3 gap = quat_log(quat_between(from, to));
    vtg_vec3 ahead = vec3_across(vtg_rotate(((view *)f->viewport)->steady.now.pose.rotation, FORWARD), from);
    bool is_opposite = vtg_distance(from, vtg_scale(to, -1)) < OPPOSITE;
    if (is_opposite && vtg_length(ahead) > OPPOSITE) gap = vtg_scale(vtg_normalize(ahead), PI);
    return vtg_scale(vtg_rotate(quat_exp(vtg_scale(gap, keep)), from),
                     mix(vtg_length(goal), vtg_length(now), keep));
}

static vtg_value eased(const ease *e, object *o, const field *d, const frame *f, double keep) {
    vtg_value now = field_read(d, (char *)o + d->offset);
    if (d->flags & DIRECTION) return vtg_vec3_value(eased_direction(e->vector, now.vec3, f, (float)keep));
    switch (d->kind) {
    case VTG_KIND_NUMBER: return vtg_number(e->number + gap_to_goal(e, o, d, f, now.number) * keep);
    case VTG_KIND_VECTOR: return vtg_vec3_value(vtg_lerp(e->vector, now.vec3, (float)keep));
    case VTG_KIND_POINT: return vtg_vec3_value(vtg_lerp(e->point, now.vec3, (float)keep));
    case VTG_KIND_ROTATION: return vtg_quat_value(vtg_slerp(e->rotation, now.quat, (float)keep));
    default: return now;
    }
}

static bool is_overruled(const ease *e, const object *o, const field *d, const frame *f) {
    if (!e->has_last || d->kind != VTG_KIND_NUMBER) return false;
    const player_look *look = &viewport_of(o, f)->look;
    bool is_playing = look->by_pointer || look->turned + look->turned_before > 0;
    return is_playing && field_read(d, (const char *)o + d->offset).number != e->last;
}

static void note_first_step(store *s, vtg_value from, vtg_value to) {
    float size = to.type == VTG_NUMBER ? (float)fabs(to.number - from.number)
                 : to.type == VTG_QUAT ? quat_angle(from.quat, to.quat)
                                       : vtg_distance(from.vec3, to.vec3);
    s->first_ease_step = most(s->ease_began_in == s->frame ? s->first_ease_step : 0, size);
    s->ease_began_in = s->frame;
}

static void tick(object *self, const frame *f) {
    ease *e = (ease *)self;
    object *o = store_get(f->store, e->subject);
    const field *d = o && e->property.box ? class_field(o->class, e->property.value.string) : NULL;
    if (d && is_overruled(e, o, d, f)) {
        store_destroy(self, f);
        return;
    }
    double keep = vtg_decay(e->half_life, frame_on_clock(f, e->clock).dt);
    bool is_first = e->left == 1;
    e->left *= keep;
    if (!d || e->left < DONE) {
        store_destroy(self, f);
        keep = 0;
    }
    if (!d || d->flags & VTG_READ_ONLY || keep == 1) return;
    frame own = frame_of(core_of(f), o);
    jump before = object_jump(o, f->store);
    vtg_value next = eased(e, o, d, &own, keep);
    if (is_first) note_first_step(f->store, field_read(d, (char *)o + d->offset), next);
    property_set(o, &(change){d, next}, 1, &own, false);
    if (e->half_life > 0) o->jump = before; /* it is motion, however quick */
    e->has_last = d->flags & STEERED && d->kind == VTG_KIND_NUMBER;
    if (e->has_last) e->last = field_read(d, (char *)o + d->offset).number;
}

static bool can_ease(const field *d) {
    return d->kind == VTG_KIND_NUMBER || d->kind == VTG_KIND_VECTOR || d->kind == VTG_KIND_POINT ||
           d->kind == VTG_KIND_ROTATION;
}

static vtg_result begin_ease(core *c, const object *o, const change *goal, double half_life,
                             vtg_clock clock) {
    store *s = &c->store;
    const field *d = goal->field;
    storage parsed;
    vtg_value name = vtg_string(d->name);
    if (!can_ease(d))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "%s.%s: only numbers, vectors and rotations can be eased",
                    o->class->name, d->name);
    TRY(field_parse(s, d, &goal->value, &parsed));
    ease *e = (ease *)store_make(s, &vtg_ease_class, WORLD_OWNER, NULL, NULL);
    if (!e) return s->heap.result;
    e->subject = o->id;
    e->half_life = half_life;
    e->clock = (int)clock;
    if (d->kind == VTG_KIND_NUMBER) e->number = field_read(d, &parsed).number;
    if (d->kind == VTG_KIND_VECTOR) e->vector = parsed.vec3;
    if (d->kind == VTG_KIND_POINT) e->point = parsed.vec3;
    if (d->kind == VTG_KIND_ROTATION) e->rotation = parsed.quat;
    return cell_keep(&s->heap, &e->property, &name);
}

vtg_result ease_start(core *c, object *o, const change *goals, size_t count, double half_life,
                      vtg_clock clock) {
    store *s = &c->store;
    frame f = frame_of(c, o);
    TRY(property_set(o, goals, count, &f, true));
    object *last_before = s->rosters[EASES].last;
    vtg_result result = VTG_OK;
    for (size_t i = 0; result == VTG_OK && i < count; i++)
        result = begin_ease(c, o, &goals[i], half_life, clock);

    /* Only now that all are made do they replace the old ones. */
    object *made = last_before ? last_before->next_listed : s->rosters[EASES].first;
    for (size_t i = 0; made; made = made->next_listed, i++) {
        if (result != VTG_OK) {
            store_discard(s, made);
            continue;
        }
        ease_stop(&f, o, goals[i].field->name);
        enlist(made, &f);
    }
    return result;
}

#define SELF ease
static const field state[] = {
    STATE_WITH(subject, OBJECT, .flags = WEAK),
    STATE(property, STRING),
    STATE_WITH(number, NUMBER, .flags = WIDE),
    STATE(vector, VECTOR),
    STATE(point, POINT),
    STATE(rotation, ROTATION),
    NUMBER(half_life, 0, 0, MAX_SECONDS, NULL, NULL, .flags = WIDE),
    NUMBER(left, 1, 0, 1, NULL, NULL, .flags = WIDE),
    STATE_WITH(last, NUMBER, .flags = WIDE),
    STATE(has_last, BOOL),
    CHOICE(clock, "game", vtg_clock_names, NULL),
    END_FIELDS,
};

const class vtg_ease_class = {
    .name = "Ease",
    .size = sizeof(ease),
    .roles = ROOT | INTERNAL,
    .roster = EASES,
    .saving = SAVED_WITH_SUBJECT,
    .state = state,
    .adjust = enlist,
    .end = end,
    .tick = tick,
};
