#include "director/editing.h"

#define LEAST_GROWTH 2.05f

/* What each fault costs. One outranks all those after it, and chance. */
#define HIDES 1e5f
#define CROSSES_LINE 1e4f
#define JUMPS 1e3f
#define UNWANTED 300.0f
#define NOT_OPENING 100.0f
#define CROSSES_OTHER_LINE 30.0f
#define LEAVES_OUT 10.0f
#define PER_VARIANT 0.7f
#define MATCHING                                                                                             \
    1.5f /* what an answer gains by mirroring the question's shot, so that the eyelines match                \
          */

float edit_chance(uint64_t dice, int throw) {
    uint64_t z = dice + 0x9e3779b97f4a7c15u * (uint64_t)(throw +1);
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return (float)((z ^ z >> 31) >> 40) / (1 << 24);
}

static bool crosses_other_line(const edit *e, vtg_vec3 eye) {
    for (int to = 1; to < e->cast->count; to++)
        for (int from = 0; from < to; from++)
            if (side_of_line(e->cast, from, to, eye) * side_of_line(e->cast, from, to, e->audience) < 0)
                return true;
    return false;
}

/* The least of these over the kinds picks each in proportion to its weight. */
static float luck_of(const edit *e, setup_kind kind) {
    float weight = kind == REACTION && !e->may_react ? 0 : e->weights[kind];
    if (!e->last) return (float)kind * NOT_OPENING;
    if (weight <= 0) return UNWANTED + (kind == REACTION ? JUMPS : 0);
    return logf(-logf(most(edit_chance(e->dice, (int)kind), 1e-7f)) + 1e-7f) - logf(weight);
}

/* All but what takes sweeps to know. */
static float cost_of(const edit *e, const setup *s) {
    const cast_list *cast = e->cast;
    float cost = luck_of(e, s->kind) + PER_VARIANT * (float)s->variant;
    if (!e->last) return cost + (s->side > 0) * (edit_chance(e->dice, SETUP_KINDS) - 0.5f) / 2;
    vtg_vec3 eye = s->shot.pose.position;
    if (side_of_line(cast, cast->speaker, cast->listener, eye) * e->side < 0) cost += CROSSES_LINE;
    if (!cut_is_clean(e->last, &s->shot, cast, LEAST_GROWTH)) cost += JUMPS;
    if (cast->count > 2 && crosses_other_line(e, eye)) cost += CROSSES_OTHER_LINE;
    bool mirrors = s->kind == e->last_kind && s->variant == e->last_variant && s->kind > TWO_SHOT;
    return e->answers && mirrors ? cost - MATCHING : cost;
}

static bool shows_all(const setup *s, const cast_list *cast) {
    for (int i = 0; i < cast->count; i++)
        if (!shot_sees(&s->shot, cast, i)) return false;
    return true;
}

bool edit_choose(const edit *e, setup *chosen) {
    float best = INFINITY;
    setup each;
    for (int option = 0; option < 2 * SETUP_KINDS; option++) {
        for (int variant = 0;
             setup_make(&each, e->cast, (setup_kind)(option / 2), variant, option % 2 ? -1 : 1); variant++) {
            float cost = cost_of(e, &each);
            if (cost < best && !setup_is_clear(&each, e->cast)) cost += HIDES;
            if (cost < best && each.kind == ESTABLISHING && !shows_all(&each, e->cast)) cost += LEAVES_OUT;
            if (!(cost < best)) continue;
            best = cost;
            *chosen = each;
        }
    }
    if (isinf(best)) chosen->kind = SETUP_KINDS;
    return best < HIDES / 2;
}
