/* An explanation as plain data. */
#include "explain/explanation.h"

typedef struct builder {
    heap *heap;
    arena *room;
    const conversion *out;
    bool failed;
} builder;

static void *keep(builder *b, const void *bytes, size_t size) {
    void *kept = size ? arena_new(b->heap, b->room, size) : NULL;
    b->failed |= size && !kept;
    return kept ? memcpy(kept, bytes, size) : NULL;
}

static vtg_value kept_list(builder *b, const vtg_value *items, size_t count) {
    return vtg_list(keep(b, items, count * sizeof *items), count);
}

/* Leaves out the pairs whose value is nil. */
static vtg_value kept_map(builder *b, vtg_value *items, size_t count) {
    size_t used = 0;
    for (size_t i = 0; i < count; i += 2) {
        if (items[i + 1].type == VTG_NIL) continue;
        memmove(&items[used], &items[i], 2 * sizeof *items);
        used += 2;
    }
    return vtg_map(keep(b, items, used * sizeof *items), used / 2);
}

static vtg_value length_of(const builder *b, float metres) {
    return vtg_number(convert_length(b->out, metres));
}

static vtg_value id_of(const object *o) { return vtg_object(o ? o->id : 0); }

static vtg_value boom_value(builder *b, const boom_account *boom) {
    static const char *const causes[] = {
        [AT_WALL] = "wall", [WALL_AHEAD] = "foresight", [HELD_IN] = "hold", [RECOVERING] = "recovering"};
    vtg_value pairs[] = {
        vtg_string("wanted"),   length_of(b, boom->wanted),
        vtg_string("free"),     length_of(b, boom->free),
        vtg_string("length"),   length_of(b, boom->length),
        vtg_string("aside"),    length_of(b, boom->aside),
        vtg_string("cause"),    vtg_string(causes[boom->cause]),
        vtg_string("collider"), boom->collider,
        vtg_string("ahead"),    boom->cause == WALL_AHEAD ? vtg_number(boom->ahead) : vtg_nil(),
    };
    return kept_map(b, pairs, COUNT(pairs));
}

static vtg_value stages_value(builder *b, const explanation *e) {
    vtg_value items[MAX_EXPLAINED_STAGES];
    for (size_t i = 0; i < e->stage_count; i++) {
        const explained_stage *each = &e->stages[i];
        vtg_value pairs[] = {vtg_string("name"),        vtg_string(each->name), vtg_string("moved"),
                             length_of(b, each->moved), vtg_string("turned"),   vtg_number(each->turned)};
        items[i] = kept_map(b, pairs, COUNT(pairs));
    }
    return kept_list(b, items, e->stage_count);
}

static vtg_value turns_value(builder *b, const explanation *e) {
    vtg_value pairs[2 * TURN_CAUSES];
    for (size_t cause = 0; cause < TURN_CAUSES; cause++) {
        pairs[2 * cause] = vtg_string(vtg_turn_cause_names[cause]);
        pairs[2 * cause + 1] = vtg_number(e->turns[cause]);
    }
    return kept_map(b, pairs, COUNT(pairs));
}

static vtg_value layers_value(builder *b, const explanation *e) {
    vtg_value items[MAX_EXPLAINED_LAYERS];
    for (size_t i = 0; i < e->layer_count; i++) {
        vtg_value pairs[] = {vtg_string("layer"), vtg_object(e->layers[i].id), vtg_string("strength"),
                             vtg_number(e->layers[i].amount)};
        items[i] = kept_map(b, pairs, COUNT(pairs));
    }
    return kept_list(b, items, e->layer_count);
}

static vtg_value plots_value(builder *b, const explanation *e) {
    vtg_value pairs[2 * MAX_PLOTS];
    for (size_t i = 0; i < e->plot_count; i++) {
        pairs[2 * i] = vtg_string(e->plots[i].name);
        pairs[2 * i + 1] = vtg_number(e->plots[i].amount);
    }
    return kept_map(b, pairs, 2 * e->plot_count);
}

vtg_result explanation_to_value(const explanation *e, vtg_world *handle, vtg_value *out) {
    arena room = {0};
    builder b = {HEAP(handle), &room, &handle->out};
    char text[EXPLANATION_TEXT_SIZE];
    explanation_describe(e, STORE(handle), text);
    vtg_value pairs[] = {
        vtg_string("camera"),    id_of(e->camera),
        vtg_string("chosen_by"), id_of(e->chosen_by),
        vtg_string("reason"),    vtg_string(e->reason),
        vtg_string("stages"),    stages_value(&b, e),
        vtg_string("boom"),      e->has_boom ? boom_value(&b, &e->boom) : vtg_nil(),
        vtg_string("turn"),      turns_value(&b, e),
        vtg_string("layers"),    layers_value(&b, e),
        vtg_string("plots"),     plots_value(&b, e),
        vtg_string("text"),      vtg_string(text),
    };
    vtg_value whole = kept_map(&b, pairs, COUNT(pairs));

    cell kept;
    vtg_result result = b.failed ? VTG_ERROR_MEMORY : cell_keep(b.heap, &kept, &whole);
    arena_free(b.heap, &room);
    TRY(result);
    cell_release(b.heap, &handle->core->lent);
    handle->core->lent = kept;
    *out = kept.value;
    return VTG_OK;
}
