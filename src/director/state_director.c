/* Shows the camera of the game's state. */
#include "director/director.h"
#include "object/param.h"

typedef struct state_director {
    director base;
    cell state, param, blends;

    cell shown_state;
} state_director;

/* Without the memory, it keeps the old value until the next frame. */
static void keep(heap *h, cell *place, const vtg_value *value) {
    cell kept;
    if (value_equal(&place->value, value) || cell_keep(h, &kept, value) != VTG_OK) return;
    cell_release(h, place);
    *place = kept;
}

/* A table whose states are 1, 2, 3 and so on arrives as a list. */
static vtg_id camera_of(const vtg_value *cameras, const vtg_value *state) {
    bool is_list = cameras->type == VTG_LIST;
    for (size_t i = 0; value_items(cameras) && i < cameras->size; i++) {
        vtg_value key = is_list ? vtg_integer((int64_t)i + 1) : cameras->items[2 * i];
        const vtg_value *item = &cameras->items[is_list ? i : 2 * i + 1];
        if (value_equal(&key, state)) return item->type == VTG_OBJECT ? item->id : 0;
    }
    return 0;
}

static bool fits(const vtg_value *rule, const char *end, const vtg_value *state) {
    const vtg_value *wanted = value_entry(rule, end);
    return !wanted || value_equal(wanted, state);
}

/* A rule with no blend cuts. */
static const vtg_value *blend_of(const state_director *d) {
    static const vtg_value cut = NUMBER_VALUE(0);
    for (size_t i = 0; i < value_items(&d->blends.value); i++) {
        const vtg_value *rule = &d->blends.value.items[i];
        if (!fits(rule, "from", &d->shown_state.value) || !fits(rule, "to", &d->state.value)) continue;
        return value_is_true(value_entry(rule, "blend")) ? value_entry(rule, "blend") : &cut;
    }
    return NULL;
}

static choice choose(director *base, const frame *f, const vtg_value *cameras) {
    state_director *d = (state_director *)base;
    heap *h = &f->store->heap;
    if (d->param.value.type == VTG_STRING) {
        const param *p = param_find(f->store, d->param.value.string);
        keep(h, &d->state, p ? &p->value.value : &(vtg_value){.type = VTG_NIL});
    }
    vtg_id wanted = camera_of(cameras, &d->state.value);
    if (!store_get(f->store, wanted)) return (choice){0};
    if (wanted != base->current) return (choice){wanted, blend_of(d)};
    keep(h, &d->shown_state, &d->state.value);
    return (choice){wanted, NULL};
}

static void tick(object *self, const frame *f) { director_tick((director *)self, f, choose); }

static void give_reason(const object *self, char *text, size_t size) {
    const vtg_value *state = &((const state_director *)self)->shown_state.value;
    double number;
    if (state->type == VTG_STRING)
        snprintf(text, size, "state '%.64s'", state->string);
    else if (value_number(state, &number))
        snprintf(text, size, "state %g", number);
    else
        snprintf(text, size, "state %s", value_is_true(state) ? "true" : "false");
}

static vtg_result check(object *self, store *s) {
    const vtg_value *cameras = &((director *)self)->entries.value;
    TRY(director_check((director *)self, s));
    TRY(director_check_list(self, s, "blends"));
    if (cameras->type == VTG_NIL || cameras->type == VTG_LIST || cameras->type == VTG_MAP) return VTG_OK;
    value_refuse(&s->heap, "a table from state to camera", cameras);
    return heap_explain(&s->heap, "cameras");
}

static const field rule_keys[] = {BLEND_ENTRY, END_FIELDS};

#define SELF state_director
static const field properties[] = {
    DIRECTOR_ENTRIES("cameras", "A table from state to camera. A state that is not in it changes nothing.",
                     NULL),
    PROPERTY(state, DATA, "The state. It is read from `param` if that is set."),
    PROPERTY(param, STRING, "The name of a param that holds the state."),
    PROPERTY(
        blends, DATA,
        "A list of `{from, to, blend}`. The first that fits wins; a missing `from` or `to` fits any state.",
        .entries = rule_keys),
    PROPERTY(shown_state, DATA, "The state whose camera is on show.", .flags = VTG_WORKING_STATE),
    DIRECTOR_PROPERTIES,
    END_FIELDS,
};

const class vtg_state_director_class = {
    .name = "StateDirector",
    .doc = "Shows the camera of the game's state, with a blend for each pair of states.",
    .base = &vtg_behaviour_class,
    .size = sizeof(state_director),
    .roles = DIRECTOR_ROLES,
    .roster = BEHAVIOURS,
    .properties = properties,
    .check = check,
    .tick = tick,
    .give_reason = give_reason,
};
