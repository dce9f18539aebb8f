#include "storage/state_packet.h"

#include "world/classes.h"

#include "storage/graph.h"
#include "world/ease.h"
#include "world/value_layer.h"

#define MAGIC "VTGC"
#define MAX_PACKET_BYTES ((size_t)4 << 20)

enum { VERSION = 1, MAX_PACKED = 4096 };

/* What an entry of the table stands for. */
enum { LEFT_OUT = -1, COPY, TARGET, THE_VIEW, ITS_DIRECTION_CURSOR };

static bool can_copy(const class *c) {
    if (c->saving == SAVED_WITH_SUBJECT) return true;
    return !(c->roles & ROOT) &&
           (!(c->roles & NOT_MADE) || c->roles & PART_OF_ANOTHER || c->saving == SAVED_AS_LAST_RESULT);
}

static int form_of(const view *v, const object *o) {
    if (o->class->saving == SAVED_BY_NAME) return TARGET;
    if (o == &v->viewport.base) return THE_VIEW;
    if (o->id == v->viewport.direction_cursor) return ITS_DIRECTION_CURSOR;
    return can_copy(o->class) ? COPY : LEFT_OUT;
}

typedef struct gathering {
    graph *graph;
    const view *view;
    vtg_result result;
} gathering;

static void gather_id(vtg_id id, void *context) {
    gathering *in = context;
    object *o = store_get(&in->graph->core->store, id);
    if (in->result == VTG_OK && o && !graph_has(in->graph, o) && form_of(in->view, o) != LEFT_OUT)
        in->result = graph_add(in->graph, o);
}

static void gather_layers(const object *subject, gathering *in) {
    if (!(subject->class->roles & LAYERED_ROLES)) return;
    EACH_LISTED (o, &in->graph->core->store, LAYERS)
        if (((value_layer *)o)->camera == subject->id) gather_id(o->id, in);
}

static vtg_result write_packet(graph *g, view *v) {
    gathering in = {g, v, VTG_OK};
    writer *w = &g->writer;
    gather_id(v->camera, &in);
    if (in.result == VTG_OK && !graph_count(g))
        return FAIL(w->heap, VTG_ERROR_ARGUMENT, "the view has no camera to pack");
    gather_id(v->viewport.base.id, &in);
    for (size_t i = 0; i < graph_count(g); i++) {
        object *o = graph_at(g, i);
        EACH_FIELD (d, form_of(v, o) == COPY ? o->class : NULL)
            if (!(d->flags & NO_STORAGE)) field_each_id(d, (char *)o + d->offset, gather_id, &in);
        for (const object *e = NULL; form_of(v, o) == COPY && (e = ease_after(&g->core->store, o, e));)
            gather_id(e->id, &in);
        if (form_of(v, o) == COPY) gather_layers(o, &in);
    }
    TRY(in.result);
    envelope_begin(w, MAGIC, VERSION);
    write_count(w, graph_count(g));
    for (size_t i = 0; i < graph_count(g); i++) {
        int form = form_of(v, graph_at(g, i));
        write_count(w, (uint64_t)form);
        if (form <= TARGET)
            write_value(w,
                        form == COPY ? vtg_string(graph_at(g, i)->class->name) : graph_at(g, i)->name.value);
    }
    for (size_t i = 0; i < graph_count(g); i++)
        if (form_of(v, graph_at(g, i)) == COPY) graph_write_fields(g, graph_at(g, i));
    envelope_end(w);
    TRY(w->result);
    if (graph_count(g) <= MAX_PACKED && w->bytes->size <= MAX_PACKET_BYTES) return VTG_OK;
    return FAIL(w->heap, VTG_ERROR_LIMIT, "a state packet holds at most %d objects and 4 MB", MAX_PACKED);
}

vtg_result vtg_view_pack_state(vtg_world *world, vtg_id id, vtg_blob *packet) {
    view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v) return world_failure(world);
    if (!packet) return REFUSE(world, "packet is NULL");
    graph g;
    vtg_result result = graph_begin(&g, world->core);
    if (result == VTG_OK) result = write_packet(&g, v);
    graph_end(&g);
    if (result == VTG_OK) *packet = (vtg_blob){world->core->blob.data, world->core->blob.size};
    return result;
}

static object *read_entry(graph *g, view *v) {
    reader *r = &g->reader;
    core *c = g->core;
    uint64_t form = read_count(r);
    const char *name = form <= TARGET ? read_name(r) : NULL;
    if (form > ITS_DIRECTION_CURSOR) reader_refuse(r, "an object has an unknown form");
    if (r->result != VTG_OK) return NULL;
    if (form == TARGET) return store_get(&c->store, vtg_target(&c->native, name));
    if (form != COPY)
        return form == THE_VIEW ? &v->viewport.base : store_get(&c->store, v->viewport.direction_cursor);
    const class *of = class_find(c, c->author.owner, name);
    if (!of) of = class_expect(c, name); /* which words the error */
    if (of && !can_copy(of)) {
        reader_refuse(r, "it holds an object that cannot be copied");
        return NULL;
    }
    return of ? store_make(&c->store, of, WORLD_OWNER, NULL, NULL) : NULL;
}

static const object *subject_of(const object *o, const store *s) {
    if (o->class->saving != SAVED_WITH_SUBJECT) return o;
    return store_get(s, o->roster == LAYERS ? ((const value_layer *)o)->camera : ease_subject(o));
}

/* The copies of layers last for as long as the camera that they came with. */
static vtg_result keep_layers(graph *g) {
    heap *h = &g->core->store.heap;
    camera *unpacked = (camera *)store_get_as(&g->core->store, graph_at(g, 0)->id, VTG_ROLE_CAMERA);
    buffer *ids = &g->core->listing;
    ids->size = 0;
    for (size_t i = 0; unpacked && i < graph_count(g); i++) {
        if (graph_at(g, i)->roster != LAYERS) continue;
        vtg_value *added = buffer_grow(h, ids, sizeof *added);
        if (!added) return VTG_ERROR_MEMORY;
        *added = vtg_object(graph_at(g, i)->id);
    }
    if (!unpacked || !ids->size) return VTG_OK;
    vtg_value list = vtg_list(ids->data, ids->size / sizeof list);
    cell_release(h, &unpacked->unpacked_layers);
    return cell_keep(h, &unpacked->unpacked_layers, &list);
}

static vtg_result read_packet(graph *g, view *v) {
    reader *r = &g->reader;
    uint64_t count = read_count(r);
    if (!count || count > MAX_PACKED) {
        reader_refuse(r, "it holds no object, or too many");
        return r->result;
    }
    for (uint64_t i = 0; i < count; i++) {
        object *o = read_entry(g, v);
        if (!o) return r->heap->result;
        TRY(graph_add(g, o));
    }
    for (size_t i = 0; i < count; i++) {
        object *o = graph_at(g, i);
        if (form_of(v, o) != COPY) continue;
        TRY(graph_read_fields(g, o));
        const object *subject = subject_of(o, &g->core->store);
        if (!subject || form_of(v, subject) != COPY)
            reader_refuse(r, "it changes an object that it does not hold");
        if (o->class->roles & VTG_ROLE_CAMERA)
            ((camera *)o)->always_live = false; /* or it would outlive its use */
    }
    if (r->at != r->end || !(graph_at(g, 0)->class->roles & VTG_ROLE_PROVIDER))
        reader_refuse(r, "it does not hold just a camera");
    TRY(r->result);
    for (size_t i = 0; i < count; i++)
        if (form_of(v, graph_at(g, i)) == COPY) TRY(graph_check(g, graph_at(g, i)));
    TRY(keep_layers(g));
    for (size_t i = 0; i < count; i++)
        if (form_of(v, graph_at(g, i)) == COPY) graph_adjust(g, graph_at(g, i));
    return VTG_OK;
}

vtg_result state_packet_read(core *c, view *v, const void *packet, size_t size) {
    heap *h = &c->store.heap;
    if (size > MAX_PACKET_BYTES) return FAIL(h, VTG_ERROR_LIMIT, "a state packet holds at most 4 MB");
    graph g;
    object *last_before = c->store.all.last;
    vtg_result result = graph_begin(&g, c);
    if (result == VTG_OK) result = envelope_open(&g.reader, packet, size, MAGIC, VERSION, "state packet");
    if (result == VTG_OK && read_packet(&g, v) != VTG_OK)
        result = heap_explain(h, "the state packet is refused");
    if (result == VTG_OK) view_activate(v, &c->frame, graph_at(&g, 0)->id, NO_BLEND);
    for (object *o = last_before->next; result != VTG_OK && o; o = o->next) store_discard(&c->store, o);
    graph_end(&g);
    return result;
}
