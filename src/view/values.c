#include "view/values.h"

typedef struct sum {
    store *store;
    size_t count;
    int depth;
} sum;

/* Past MAX_ANSWER / 2 names, more are left out. */
static void add_map(sum *s, const vtg_value *map, float weight) {
    vtg_value *pairs = s->store->answer;
    for (size_t i = 0; map->type == VTG_MAP && i < map->size; i++) {
        const vtg_value *name = &map->items[2 * i];
        double number;
        size_t at = 0;
        while (at < s->count && !value_equal(&pairs[2 * at], name)) at++;
        if (at == MAX_ANSWER / 2 || !value_number(name + 1, &number)) continue;
        pairs[2 * at + 1] = vtg_number((at < s->count ? pairs[2 * at + 1].number : 0) + number * weight);
        pairs[2 * at] = *name;
        s->count += at == s->count;
    }
}

static void add_object(sum *s, const object *o, float weight);

static void add_camera(sum *s, const camera *c, float weight) {
    if (c->settle.phase != AT_REST) {
        float left =
            c->settle.phase == MATCHED ? 1 : settle_offset(1, 0, c->settle_half_life, c->settle.time);
        add_map(s, &c->matched_values.value, weight * left);
        weight *= 1 - left;
    }
    add_map(s, &c->values.value, weight);

    const class *of = c->base.class;
    const object *part;
    float share;
    for (size_t i = 0; of->part && of->part(&c->base, s->store, i, &part, &share); i++)
        add_object(s, part, weight * share);
}

/* An input that is frozen, or gone, has the values that the view last held. */
static void add_input(sum *s, const view *v, const blend_input *in, float weight) {
    const object *o = store_get(s->store, in->lender ? in->lender : in->id);
    if (o)
        add_object(s, o, weight);
    else if (in->id != v->viewport.direction_cursor)
        add_map(s, &v->held_values.value, weight);
}

static void add_view(sum *s, const view *v, float weight) {
    for (int64_t i = v->stack.count; i-- > 0;) {
        float share = layer_weight(&v->stack.layers[i]);
        add_input(s, v, &v->stack.layers[i].to, weight * share);
        weight *= 1 - share;
    }
    add_input(s, v, &v->stack.base, weight);
}

static void add_object(sum *s, const object *o, float weight) {
    enum { DEEPEST = 4 };

    if (!o || s->depth == DEEPEST) return;
    s->depth++;
    if (o->class->roles & VTG_ROLE_CAMERA) add_camera(s, (const camera *)o, weight);
    if (o->class->roles & VTG_ROLE_VIEW) add_view(s, (const view *)o, weight);
    s->depth--;
}

vtg_value values_of(const frame *f, const object *o) {
    sum s = {f->store, 0, 0};
    add_object(&s, o, 1);
    return vtg_map(f->store->answer, s.count);
}

vtg_result values_keep(const frame *f, const object *o, cell *out) {
    vtg_value values = values_of(f, o);
    if (!values.size) values = vtg_nil();
    return cell_keep(&f->store->heap, out, &values);
}
