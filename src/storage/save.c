#include "storage/save.h"

static vtg_result write_owner(graph *g, const owner *each) {
    store *s = &g->core->store;
    vtg_value state = vtg_nil();
    permission before = store_enter(s, true, 0);
    vtg_result result =
        each->personality.save ? each->personality.save(each->personality.user, &state) : VTG_OK;
    store_leave(s, before);
    TRY(result);
    TRY(value_check(&s->heap, &state));
    write_value(&g->writer, vtg_string(each->name));
    write_count(&g->writer, each->serial);
    write_value(&g->writer, state);
    return VTG_OK;
}

static bool share_a_name(const owner *a, const owner *b) {
    return a != b && a->name_length == b->name_length && !strncmp(a->name, b->name, a->name_length);
}

/* A path is stored only where a name is not enough. */
static void write_labels(graph *g) {
    const store *s = &g->core->store;
    const owner *owners = s->owners.data;
    size_t count = s->owners.size / sizeof *owners;
    write_count(&g->writer, count);
    for (size_t i = 0; i < count; i++) {
        bool has_twin = false;
        for (size_t other = 0; other < count; other++) has_twin |= share_a_name(&owners[i], &owners[other]);
        write_value(&g->writer, vtg_string(owners[i].name));
        write_count(&g->writer, owners[i].name_length);
        write_value(&g->writer, vtg_string(has_twin ? owners[i].source : ""));
    }
}

static vtg_result write_save(graph *g) {
    core *c = g->core;
    store *s = &c->store;
    writer *w = &g->writer;
    EACH_OBJECT (o, s) TRY(graph_add(g, o));
    envelope_begin(w, SAVE_MAGIC, SAVE_VERSION);
    double numbers[] = {c->frame.game_time, c->frame.real_time, c->time_scale,
                        c->origin[0],       c->origin[1],       c->origin[2]};
    for (size_t i = 0; i < COUNT(numbers); i++) write_value(w, vtg_number(numbers[i]));
    write_labels(g);

    write_count(w, graph_count(g));
    EACH_OBJECT (o, s) {
        write_value(w, vtg_string(o->class->name));
        write_value(w, vtg_string(store_owner(s, o->owner)->name));
        identity_write(w, s, o);
        write_count(w, o->declared_in != 0);
    }
    EACH_OBJECT (o, s) {
        if (o->class->saving == SAVED_AS_REFERENCE) continue;
        if (o->declared_in) write_value(w, o->declared.value);
        graph_write_fields(g, o);
    }

    write_count(w, s->owners.size / sizeof(owner));
    for (size_t i = 0; i < s->owners.size / sizeof(owner); i++)
        TRY(write_owner(g, (owner *)s->owners.data + i));
    envelope_end(w);
    TRY(w->result);
    return c->blob.size <= MAX_SAVE_BYTES ? VTG_OK
                                          : FAIL(&s->heap, VTG_ERROR_LIMIT, "a save holds at most 256 MB");
}

vtg_result save_write(core *c) {
    graph g;
    world_collect(c);
    vtg_result result = graph_begin(&g, c);
    if (result == VTG_OK) result = write_save(&g);
    graph_end(&g);
    return result;
}
