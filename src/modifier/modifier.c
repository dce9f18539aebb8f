#include "modifier/modifier.h"

/* NULL for one that has been destroyed. */
static modifier *modifier_at(const cell *modifiers, const store *s, size_t index) {
    return (modifier *)store_get_as(s, modifiers->value.items[index].id, VTG_ROLE_MODIFIER);
}

bool modifier_hold(modifier *m, const frame *f, shot *s) {
    if (f->fresh) return false;
    shot_delta change = shot_between(&m->given, &m->made, f->viewport->basis, NULL);
    shot_apply(s, &change, 1, f->viewport->basis);
    s->subject = m->made.subject;
    s->has_subject = m->made.has_subject;
    m->holding = true;
    return true;
}

/* Takes back all but the modifier's share of a change. */
static void weigh(const modifier *m, const frame *f, const shot *given, shot *made) {
    if (m->weight == 1) return;
    shot_delta change = shot_between(given, made, f->viewport->basis, NULL);
    shot weighed = *given;
    shot_apply(&weighed, &change, m->weight, f->viewport->basis);
    weighed.pivot = vtg_lerp(given->pivot, made->pivot, m->weight);
    weighed.subject = given->has_subject ? vtg_lerp(given->subject, made->subject, m->weight) : made->subject;
    weighed.has_subject |= made->has_subject && m->weight > 0;
    *made = shot_repair(&weighed) ? weighed : *given;
}

static void reframe(modifier *m, const frame *f, const shot *was, shot *s, bool by_wall) {
    shot reframed = *s;
    if (m->holding || !m->base.class->reframe) return;
    m->base.class->reframe(&m->base, f, was, &reframed, by_wall);
    if (!shot_repair(&reframed)) return;
    weigh(m, f, s, &reframed);
    *s = reframed;
}

static void apply(modifier *m, vtg_id camera, const probe *p, const frame *f, shot *s) {
    assert(m->active);
    uint64_t now = f->store->frame;
    bool running = m->base.stepped + 1 >= now && m->camera == camera;
    bool was_holding = m->holding;
    frame own = *f;
    own.fresh |= !running;
    if (running && m->base.stepped == now) own.dt = 0; /* it serves both ends of a blend to first person */
    m->camera = camera;
    m->holding = false;

    shot changed = *s;
    bool applied = m->base.class->step(&m->base, &own, &changed) && shot_repair(&changed);
    if (applied != running || m->holding != was_holding) say_jumped(f);
    if (!applied) return;
    m->base.stepped = now;
    if (!m->base.is_mover) store_add_mover(f->store, &m->base);
    if (!m->holding) {
        m->given = *s;
        m->made = changed;
    }

    weigh(m, f, s, &changed);
    vtg_vec3 reached = p ? probe_slide(p, s->pose.position, changed.pose.position) : changed.pose.position;
    *s = changed;
    s->pose.position = reached;
    if (vec3_equal(reached, changed.pose.position)) return;
    say_jumped(f); /* a long move may slip off the wall that held it */
    reframe(m, f, &changed, s, true);
}

void modifiers_apply(const cell *modifiers, modifier_stage stage, vtg_id camera, const probe *p,
                     const frame *f, shot *s) {
    for (size_t i = 0; i < value_items(&modifiers->value); i++) {
        modifier *m = modifier_at(modifiers, f->store, i);
        if (!m) {
            say_jumped(f);
            continue;
        }
        say_for(f, &m->base);
        if (!m->active || m->stage != (int)stage) continue;
        vtg_transform given = s->pose;
        apply(m, camera, p, f, s);
        if (f->store->traces) trace_stage(f->store, camera, NULL, m->base.id, given, s->pose);
    }
}

void modifiers_reframe(const cell *modifiers, const frame *f, const shot *was, shot *s, bool by_wall) {
    for (size_t i = 0; i < value_items(&modifiers->value); i++) {
        modifier *m = modifier_at(modifiers, f->store, i);
        if (m && m->stage == EARLY && m->base.stepped == f->store->frame) reframe(m, f, was, s, by_wall);
    }
}

vtg_vec3 modifiers_bound(const cell *modifiers, const store *s, vtg_vec3 eye, bool is_wish) {
    for (size_t i = 0; i < value_items(&modifiers->value); i++) {
        const modifier *m = modifier_at(modifiers, s, i);
        /* One with less than its whole weight only pulls. */
        if (m && m->active && m->weight == 1 && m->base.class->bound)
            eye = m->base.class->bound(&m->base, s, eye, is_wish);
    }
    return eye;
}

bool modifiers_have_stage(const cell *modifiers, const store *s, modifier_stage stage) {
    for (size_t i = 0; i < value_items(&modifiers->value); i++) {
        const modifier *m = modifier_at(modifiers, s, i);
        if (m && m->stage == (int)stage) return true;
    }
    return false;
}

bool modifiers_are_scripted(const cell *modifiers, const store *s) {
    for (size_t i = 0; i < value_items(&modifiers->value); i++) {
        const modifier *m = modifier_at(modifiers, s, i);
        if (m && m->active && m->base.class->roles & DEFINED) return true;
    }
    return false;
}

static const char *const stages[] = {"early", "late", NULL};

#define SELF modifier
static const field properties[] = {
    BOOLEAN(active, true, "False skips it."),
    CHOICE(stage, "early", stages,
           "Whether it runs before the boom or after. A late one's move of the eye is swept.",
           .flags = SHADOWABLE_IF_UNLIKE),
    NUMBER(weight, 1, 0, 1, NULL, "The share of its change that it makes. Fade this to switch it smoothly.",
           .flags = SHADOWABLE),
    COMPUTED("view", OBJECT, provider_get_view, "For a class that a script defines: the view being served.",
             .roles = VTG_ROLE_VIEW),
    END_FIELDS,
};

static const field state[] = {
    STATE_WITH(camera, OBJECT, .flags = WEAK),
    STATE(holding, BOOL),
    NESTED(given, vtg_shot_fields),
    NESTED(made, vtg_shot_fields),
    END_FIELDS,
};

const class vtg_modifier_class = {
    .name = "Modifier",
    .doc = "What every modifier has. One that has a half-life or a dead zone should serve one camera.",
    .base = &vtg_object_class,
    .size = sizeof(modifier),
    .roles = VTG_ROLE_MODIFIER | NOT_MADE,
    .properties = properties,
    .state = state,
};
