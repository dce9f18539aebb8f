/* Puts a class in the place of its earlier definition. If only its code has changed, the old class takes
 * that. If its tables have, each of its objects is made again under the same id, with all that still fits. */
#include "world/classes.h"

static void retain_field(const field *d, void *at, void *context) {
    if (field_is_cell(d)) cell_retain(at);
}

static const class *built_in_base(const class *c) {
    while (as_defined(c)) c = c->base;
    return c;
}

/* The bytes at the start of an object that mean the same in both classes. */
static size_t shared_size(const class *from, const class *to) {
    const class *shared = built_in_base(to);
    if (shared == built_in_base(from)) return as_defined(to)->built_in_size;
    while (!class_is(from, shared)) shared = shared->base;
    return shared->size;
}

/* A property keeps its value if that still fits and is not just the old default. */
static void carry_property(const frame *f, const object *from, const field *old, object *to, const field *d) {
    vtg_value value = field_read(old, (const char *)from + old->offset);
    storage parsed;
    field_reset(old, &parsed);
    vtg_value initial = field_read(old, &parsed); /* rounded as the value was when it was stored */
    if (value.type == VTG_OBJECT && !store_get(f->store, value.id)) value.id = GONE_ID;
    if (value_equal(&value, &initial)) value = field_default(d);
    if (field_parse(f->store, d, &value, &parsed) != VTG_OK) return;

    void *at = (char *)to + d->offset;
    if (field_is_cell(d)) cell_release(&f->store->heap, at);
    memcpy(at, &parsed, field_size(d));
}

static void carry_over(const frame *f, const object *from, object *to) {
    size_t start = offsetof(object, declared);
    size_t shared = shared_size(from->class, to->class);
    memcpy((char *)to + start, (const char *)from + start, shared - start);
    cell_retain(&to->declared);
    object_each_field(to, retain_field, NULL);
    to->dead = false;
    to->faults = 0;
    object_say_jumped(to, f->store);
    if (built_in_base(from->class) != built_in_base(to->class))
        to->stepped = 0; /* its new motion has no past */

    EACH_FIELD (d, to->class) {
        const field *old = class_field(from->class, d->name);
        if (!old || (old->flags | d->flags) & NO_STORAGE || class_field(to->class, d->name) != d) continue;
        bool was_copied = d->offset < shared;
        if (!was_copied || (old != d && old->offset == d->offset)) carry_property(f, from, old, to, d);
    }
}

static vtg_result rebuild_objects(core *c, const defined *old, const defined *made) {
    bool same_role = (old->class.roles & PUBLIC_ROLES) == (made->class.roles & PUBLIC_ROLES);
    EACH_OBJECT (o, &c->store) {
        if (o->class != &old->class) continue;
        object *rebuilt = same_role ? store_make(&c->store, &made->class, o->owner, NULL, o) : NULL;
        if (same_role && !rebuilt) return c->store.heap.result;
        store_destroy(o, &c->frame);
        if (!rebuilt) continue;
        frame f = frame_of(c, rebuilt);
        carry_over(&f, o, rebuilt);
        TRY(object_check(rebuilt, &c->store));
        EACH_FIELD (d, rebuilt->class)
            if (d->wrote && !(d->flags & NO_STORAGE)) d->wrote(rebuilt, &f);
        object_adjust(rebuilt, &f);
    }
    return VTG_OK;
}

static void rebind(core *c, defined *d, binding code) {
    if (d->bound_in != c->store.transaction) d->old_code = d->code;
    d->bound_in = c->store.transaction;
    d->code = code;
    EACH_OBJECT (o, &c->store)
        if (class_is(o->class, &d->class)) o->faults = 0;
}

vtg_result class_install(core *c, defined *old, defined *made) {
    bool own_transaction = old && !c->store.transaction;
    made->next = c->defined;
    made->retired = c->has_retired = true;
    c->defined = made;
    if (old && old->digest == made->digest && old->class.base == made->class.base) {
        rebind(c, old, made->code);
        return VTG_OK;
    }
    if (old && c->store.callbacks)
        return FAIL(&c->store.heap, VTG_ERROR_STAGE, "class %s cannot be changed inside a callback",
                    old->class.name);
    if (own_transaction) TRY(snapshot_take(c));
    made->retired = false;
    made->born = c->store.transaction;
    if (!old) return VTG_OK;
    old->retired = true;
    old->retired_in = c->store.transaction;
    vtg_result result = rebuild_objects(c, old, made);
    if (own_transaction) (result == VTG_OK ? snapshot_drop : snapshot_restore)(c);
    return result;
}
