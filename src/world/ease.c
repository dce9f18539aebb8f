#include "world/ease.h"

#include "world/create.h"
#include "world/journal.h"

typedef struct ease {
    object base;
    vtg_id subject;
    cell property;
    double number; /* the goal is in whichever of these four suits the property */
    vtg_vec3 vector, point;
    vtg_quat rotation;
    double half_life, left; /* `left` is the share of the first gap */
    int clock;
} ease;

static void end_eases(store *s, const object *o, const field *d, const object *spared) {
    EACH_LISTED (each, s, EASES) {
        const ease *e = (ease *)each;
        if (each != spared && e->subject == o->id && value_is(&e->property.value, d->name))
            store_discard(s, each);
    }
}

vtg_result write_properties(core *c, object *o, const change *changes, size_t count) {
    frame f = frame_of(c, o);
    TRY(property_set(o, changes, count, &f, false));
    for (size_t i = 0; o->easing && i < count; i++) end_eases(&c->store, o, changes[i].field, NULL);
    return VTG_OK;
}

static vtg_value eased(const ease *e, const field *d, vtg_value now, double keep) {
    switch (d->kind) {
    case VTG_KIND_NUMBER:
        return vtg_number(
            e->number +
            (d->flags & ANGLE ? wrap_angle((float)(now.number - e->number)) : now.number - e->number) * keep);
    case VTG_KIND_VECTOR: return vtg_vec3_value(vtg_lerp(e->vector, now.vec3, (float)keep));
    case VTG_KIND_POINT: return vtg_vec3_value(vtg_lerp(e->point, now.vec3, (float)keep));
    case VTG_KIND_ROTATION: return vtg_quat_value(vtg_slerp(e->rotation, now.quat, (float)keep));
    default: return now;
    }
}

static void tick(object *self, const frame *f) {
    ease *e = (ease *)self;
    object *o = store_get(f->store, e->subject);
    const field *d = o && e->property.box ? class_field(o->class, e->property.value.string) : NULL;
    double keep = vtg_decay(e->half_life, frame_on_clock(f, e->clock).dt);
    e->left *= keep;
    if (!d || e->left < 1e-6) {
        store_discard(f->store, self);
        keep = 0;
    }
    if (!d || d->flags & VTG_READ_ONLY || keep == 1) return;
    frame own = frame_of(core_of(f), o);
    uint64_t disturbed = o->disturbed;
    o->easing = true;
    property_set(o, &(change){d, eased(e, d, field_read(d, (char *)o + d->offset), keep)}, 1, &own, false);
    if (e->half_life > 0) o->disturbed = disturbed; /* it is motion, however quick */
}

static vtg_result begin_ease(core *c, const object *o, const change *goal, double half_life,
                             vtg_clock clock) {
    store *s = &c->store;
    const field *d = goal->field;
    storage parsed;
    vtg_value name = vtg_string(d->name);
    if (d->kind != VTG_KIND_NUMBER && (d->kind < VTG_KIND_VECTOR || d->kind > VTG_KIND_ROTATION))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "%s.%s: only numbers, vectors and rotations can be eased",
                    class_name(o->class), d->name);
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

vtg_result vtg_ease(vtg_world *world, vtg_id id, const vtg_setting *goals, size_t count, double half_life,
                    vtg_clock clock) {
    change changes[MAX_WRITES];
    object *o = world_write(world, id, 0);
    if (!o) return world_failure(world);
    store *s = STORE(world);
    frame f = frame_of(world->core, o);
    if (!(half_life >= 0 && half_life <= MAX_SECONDS) || (unsigned)clock > VTG_CLOCK_REAL)
        return REFUSE(world, "ease: expected a half_life from 0 to 1e6 s and a clock, got %g", half_life);
    TRY(take_settings(world, o->class, goals, &count, changes, NULL));
    TRY(property_set(o, changes, count, &f, true));

    object *last_before = s->rosters[EASES].last;
    vtg_result result = VTG_OK;
    for (size_t i = 0; result == VTG_OK && i < count; i++)
        result = begin_ease(world->core, o, &changes[i], half_life, clock);
    object *made = last_before ? last_before->next_listed : s->rosters[EASES].first;
    for (size_t i = 0; made; made = made->next_listed, i++) {
        if (result != VTG_OK)
            store_discard(s, made);
        else if (!made->dead)
            end_eases(s, o, changes[i].field, made);
    }
    TRY(result);
    o->easing = true;
    JOURNAL_CHANGES(world, OP_EASE, changes, count, vtg_object(id), vtg_number(half_life),
                    vtg_integer(clock));
    return VTG_OK;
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
    CHOICE(clock, "game", vtg_clock_names, NULL),
    END_FIELDS,
};

const class vtg_ease_class = {.name = "Ease",
                              .size = sizeof(ease),
                              .roles = ROOT | INTERNAL,
                              .roster = EASES,
                              .state = state,
                              .tick = tick};
