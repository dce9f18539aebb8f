/* Steps the layers, and overlays what they change. A level may have thousands, so most are asleep.
 *
 * A survey steps them all, and learns each one's slack: how far its target is from its volume. The few with
 * the least slack stay awake, with all that have none. The rest sleep until some target has moved as far as
 * the least slack among them, or until a layer or a volume changes. Then there is another survey. */
#include "world/layering.h"

#include "world/value_layer.h"

enum { SPARE_AWAKE = 4 }; /* layers that could sleep but do not, so that surveys are rare */

static size_t awake_count(const layering *g) { return g->awake.size / sizeof(vtg_id); }

static value_layer *awake_at(const core *c, size_t index) {
    return (value_layer *)store_get_class(&c->store, ((vtg_id *)c->layering.awake.data)[index],
                                          &vtg_layer_class);
}

/* Keeps the list in order. */
static void wake(core *c, value_layer *l) {
    size_t index = awake_count(&c->layering);
    l->listed_order = l->order;
    l->is_awake = buffer_grow(&c->store.heap, &c->layering.awake, sizeof(vtg_id));
    c->store.layers_changed |= !l->is_awake;
    if (!l->is_awake) return;
    vtg_id *ids = c->layering.awake.data;
    for (; index > 0 && awake_at(c, index - 1)->order > l->order; index--) ids[index] = ids[index - 1];
    ids[index] = l->base.base.id;
}

/* False if there is no room to watch another. */
static bool watch(layering *g, const value_layer *l, const frame *f) {
    vtg_id id = layer_watched(l, f);
    for (int i = 0; i < g->watched_count; i++)
        if (g->watched[i].id == id) return true;
    vtg_transform pose;
    if (g->watched_count == MAX_WATCHED || !id_pose(id, f, &pose)) return false;
    g->watched[g->watched_count].id = id;
    g->watched[g->watched_count++].anchor = pose.position;
    return true;
}

/* Keeps the least values that it has been given, in order. */
static void keep_least(float kept[SPARE_AWAKE + 1], float value) {
    for (int i = SPARE_AWAKE; i >= 0 && value < kept[i]; i--) {
        if (i < SPARE_AWAKE) kept[i + 1] = kept[i];
        kept[i] = value;
    }
}

static void survey(core *c, const frame *f) {
    layering *g = &c->layering;
    float slacks[SPARE_AWAKE + 1];
    for (size_t i = 0; i < COUNT(slacks); i++) slacks[i] = INFINITY;
    c->store.layers_changed = false;
    EACH_LISTED (o, &c->store, LAYERS) {
        value_layer *l = (value_layer *)o;
        layer_step(l, f);
        if (l->slack > 0) keep_least(slacks, l->slack);
    }

    g->reach = slacks[SPARE_AWAKE];
    g->awake.size = 0;
    g->watched_count = 0;
    EACH_LISTED (o, &c->store, LAYERS) {
        value_layer *l = (value_layer *)o;
        l->is_awake = false;
        if (l->slack < g->reach || !watch(g, l, f)) wake(c, l);
    }
}

static bool needs_survey(const core *c, const frame *f) {
    const layering *g = &c->layering;
    if (c->store.layers_changed) return true;
    for (int i = 0; i < g->watched_count; i++) {
        vtg_transform pose;
        if (!id_pose(g->watched[i].id, f, &pose) ||
            vtg_distance(pose.position, g->watched[i].anchor) >= g->reach)
            return true;
    }
    return false;
}

void layering_step(core *c, const frame *f) {
    if (needs_survey(c, f)) {
        survey(c, f);
        return;
    }
    for (size_t i = 0; i < awake_count(&c->layering); i++) {
        value_layer *l = awake_at(c, i);
        if (l) layer_step(l, f);
    }
}

/* A camera may be in a picture twice, and is marked so that it is changed once. */
static void apply_to_shown(value_layer *l, store *s, vtg_id id, unsigned unless) {
    object *o = store_get_as(s, id, VTG_ROLE_CAMERA);
    if (!o || o->mark == s->mark) return;
    o->mark = s->mark;
    layer_apply(l, s, o, unless);
    const object *part;
    for (size_t i = 0; o->class->part && o->class->part(o, s, i, &part, &(float){0}); i++)
        if (part) apply_to_shown(l, s, part->id, unless);
}

static void apply_to_view(value_layer *l, store *s, view *v, unsigned unless) {
    s->mark++;
    for (int64_t i = 0; i <= v->stack.count; i++) {
        const blend_input *in = blend_input_at(&v->stack, i);
        apply_to_shown(l, s, in->lender ? in->lender : in->id, unless);
    }
}

/* Between steps, the list may lack a layer that has just been restored. */
static void list_strong(core *c) {
    c->layering.awake.size = 0;
    EACH_LISTED (o, &c->store, LAYERS)
        if (((value_layer *)o)->strength > 0) wake(c, (value_layer *)o);
}

void layering_overlay(core *c, unsigned unless) {
    store *s = &c->store;
    assert(!overlay_is_on(s));
    if (s->layers_changed) list_strong(c);
    for (size_t i = 0; i < awake_count(&c->layering); i++) {
        value_layer *l = awake_at(c, i);
        object *subject = l && l->strength > 0 ? layer_subject(l, &c->frame) : NULL;
        if (subject && subject->class->roles & VTG_ROLE_VIEW)
            apply_to_view(l, s, (view *)subject, unless);
        else if (subject)
            layer_apply(l, s, subject, unless);
    }
    overlay_put(s);
}

void layering_forget(core *c) {
    c->store.layers_changed = true;
    EACH_LISTED (o, &c->store, LAYERS) ((value_layer *)o)->terms.class = NULL;
}
