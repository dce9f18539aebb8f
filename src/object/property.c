#include "object/property.h"
#include "object/collector.h"
#include "object/continuity.h"

/* 0.7 is kept as the nearest float, and should read back as 0.7. Either stands for the same float. */
static double as_written(double stored) {
    double size = fabs(stored);
    double scale = size < 8 ? 1e6 : size < 800 ? 1e4 : 1e2;
    double rounded = size < 1e5 ? (double)(int64_t)(stored * scale + copysign(0.5, stored)) / scale : stored;
    return (float)rounded == stored ? rounded : stored;
}

vtg_value property_get(object *o, const field *d, const frame *f) {
    vtg_value v = d->get ? d->get(o, f) : field_read(d, (char *)o + d->offset);
    if (v.type == VTG_NUMBER && !(d->flags & WIDE) && v.number != 0) v.number = as_written(v.number);
    if (v.type == VTG_OBJECT && !store_get(f->store, v.id)) return vtg_nil();
    return v;
}

static bool is_dependency(const field *d) {
    return field_has_ids(d) && !(d->flags & (WEAK | NO_STORAGE)) && (d->kind != VTG_KIND_DATA || d->roles);
}

void object_each_dependency(object *o, void (*visit)(vtg_id id, void *context), void *context) {
    EACH_FIELD (d, o->class)
        if (is_dependency(d)) field_each_id(d, (char *)o + d->offset, visit, context);
}

typedef struct search {
    store *store;
    const object *start;
    int depth;
    vtg_result result;
} search;

static void search_id(vtg_id id, void *context) {
    search *in = context;
    object *o = store_get(in->store, id);
    if (!o || in->result != VTG_OK) return;
    if (o == in->start) {
        in->result = FAIL(&in->store->heap, VTG_ERROR_CYCLE, "it would depend on itself, which is a cycle");
    } else if (in->depth + 1 >= MAX_DEPTH) {
        in->result = FAIL(&in->store->heap, VTG_ERROR_LIMIT, "providers nest at most %d deep", MAX_DEPTH);
    } else if (o->mark != in->store->mark) {
        o->mark = in->store->mark;
        in->depth++;
        object_each_dependency(o, search_id, in);
        in->depth--;
    }
}

/* Makes all that it depends on count it among their users. */
static void count_user(vtg_id id, void *context) {
    search *in = context;
    object *o = store_get(in->store, id);
    if (!o || o->users_above > in->depth || in->result != VTG_OK) return;
    if (in->depth + 1 >= MAX_DEPTH) {
        in->result = VTG_ERROR_LIMIT;
        return;
    }
    o->users_above = ++in->depth;
    object_each_dependency(o, count_user, in);
    in->depth--;
}

static bool count_users_below(object *o, store *s) {
    search in = {s, o, o->users_above, VTG_OK};
    object_each_dependency(o, count_user, &in);
    return in.result == VTG_OK;
}

/* A chain is too deep from whichever end it was linked. Counts do not fall when a link is dropped, so before
 * anything is refused they are all made afresh. */
static vtg_result check_depth(object *o, store *s) {
    if (!s->must_count_users && count_users_below(o, s)) return VTG_OK;
    bool fits = true;
    EACH_OBJECT (each, s) each->users_above = 0;
    EACH_OBJECT (each, s) fits &= count_users_below(each, s);
    s->must_count_users = !fits;
    return fits ? VTG_OK : FAIL(&s->heap, VTG_ERROR_LIMIT, "providers nest at most %d deep", MAX_DEPTH);
}

vtg_result object_check_cycles(object *o, store *s) {
    search in = {s, o, 0, VTG_OK};
    s->mark++;
    object_each_dependency(o, search_id, &in);
    return in.result == VTG_OK ? check_depth(o, s) : in.result;
}

static vtg_result check_as(const class *c, object *o, store *s) {
    if (c->base) TRY(check_as(c->base, o, s));
    return c->check ? c->check(o, s) : VTG_OK;
}

vtg_result object_check(object *o, store *s) {
    if (check_as(o->class, o, s) == VTG_OK) return VTG_OK;
    return FAIL(&s->heap, s->heap.result, "%s.%s", o->class->name, s->heap.error);
}

static void adjust_as(const class *c, object *o, const frame *f) {
    if (c->base) adjust_as(c->base, o, f);
    if (c->adjust) c->adjust(o, f);
}

void object_adjust(object *o, const frame *f) { adjust_as(o->class, o, f); }

vtg_result check_order(store *s, const char *low_name, double low, const char *high_name, double high) {
    if (low <= high) return VTG_OK;
    return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "%s (%g) must not be above %s (%g)", low_name, low, high_name,
                high);
}

static void swap_in(object *o, const field *d, storage *other) {
    storage held;
    size_t size = field_size(d);
    memcpy(&held, (char *)o + d->offset, size);
    memcpy((char *)o + d->offset, other, size);
    memcpy(other, &held, size);
}

static vtg_result stage(object *o, const change *c, store *s, storage *previous) {
    const field *d = c->field;
    if (d->flags & VTG_READ_ONLY) return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "it is read-only");
    TRY(field_parse(s, d, &c->value, previous));
    swap_in(o, d, previous);
    if (!is_dependency(d) || object_check_cycles(o, s) == VTG_OK) return VTG_OK;
    swap_in(o, d, previous);
    if (field_is_cell(d)) cell_release(&s->heap, &previous->cell);
    return s->heap.result;
}

static void digest_id(vtg_id id, void *digest) { *(uint64_t *)digest = *(uint64_t *)digest * 31 + id; }

static bool holds_other_objects(const field *d, void *before, void *after) {
    uint64_t digests[2] = {0, 0};
    field_each_id(d, before, digest_id, &digests[0]);
    field_each_id(d, after, digest_id, &digests[1]);
    return digests[0] != digests[1];
}

static void note_change(object *o, const field *d, storage *previous, store *s) {
    void *at = (char *)o + d->offset;
    if (!field_has_ids(d) && !field_is_cell(d)) {
        bool may_move = !(d->flags & TRANSIENT) && memcmp(previous, at, field_size(d)) != 0;
        if (may_move) continuity_note_write(o, s, false);
        return;
    }
    vtg_value before = field_read(d, previous);
    vtg_value after = field_read(d, at);
    if (value_equal(&before, &after)) return;
    bool swapped = holds_other_objects(d, previous, at);
    continuity_note_write(o, s, swapped);
    if (!swapped) return;
    s->links += !(d->flags & WEAK);
    s->maybe_garbage++;
    collector_note_change(s, o);
}

static bool is_in_world(const object *o, const field *d) { return !d->is_relative || !d->is_relative(o); }

/* Data takes its one form only in its `wrote`, so it is moved after that. The rest is moved before the
 * checks. */
static void shift_changes(object *o, const change *changes, size_t count, const vtg_vec3 *shift, bool data) {
    for (size_t i = 0; shift && i < count; i++) {
        const field *d = changes[i].field;
        if ((d->kind == VTG_KIND_DATA) == data && is_in_world(o, d))
            field_move(d, (char *)o + d->offset, *shift);
    }
}

static vtg_result apply_changes(object *o, const change *changes, size_t count, const frame *f, bool trial,
                                const vtg_vec3 *shift) {
    assert(count <= MAX_WRITES);
    store *s = f->store;
    storage other[MAX_WRITES]; /* whichever of the old and new values is not in the object */
    size_t staged = 0;
    vtg_result result = VTG_OK;
    while (staged < count && stage(o, &changes[staged], s, &other[staged]) == VTG_OK) staged++;
    shift_changes(o, changes, staged, shift, false);
    if (staged < count)
        result = heap_explain(&s->heap, "%s.%s", o->class->name, changes[staged].field->name);
    else
        result = object_check(o, s);

    bool kept = result == VTG_OK && !trial;
    for (size_t i = staged; i-- > 0;) {
        const field *d = changes[i].field;
        if (kept)
            note_change(o, d, &other[i], s);
        else
            swap_in(o, d, &other[i]);
        if (field_is_cell(d)) cell_release(&s->heap, &other[i].cell);
    }
    if (!kept) return result;
    continuity_note_writer(o, s);
    for (size_t i = 0; i < count; i++)
        if (changes[i].field->wrote) changes[i].field->wrote(o, f);
    shift_changes(o, changes, count, shift, true);
    object_adjust(o, f);
    return VTG_OK;
}

vtg_result property_set(object *o, const change *changes, size_t count, const frame *f, bool trial) {
    return apply_changes(o, changes, count, f, trial, NULL);
}

vtg_result property_set_shifted(object *o, const change *changes, size_t count, const frame *f,
                                vtg_vec3 shift) {
    return apply_changes(o, changes, count, f, false, vec3_equal(shift, ZERO) ? NULL : &shift);
}

typedef struct moving {
    const object *object;
    vtg_vec3 delta;
} moving;

static void move_field(const field *d, void *at, void *context) {
    const moving *m = context;
    if (is_in_world(m->object, d)) field_move(d, at, m->delta);
}

void object_move(object *o, vtg_vec3 delta) {
    if (!vec3_equal(delta, ZERO)) object_each_field(o, move_field, &(moving){o, delta});
}
