/* A call of any method, from C, a binding or a replay, takes these steps:
 *
 * 1. Find the object and its row, and refuse a change at a stage that may only read.
 * 2. Convert each argument to Vantage's space, and check it as a property's value is checked.
 * 3. At a script's top level, apply the row's rule for reloads.
 * 4. Record it, and run its function.
 * 5. Convert the results to the caller's space. */
#include "method/call.h"

#include "object/names.h"
#include "storage/journal.h"
#include "world/classes.h"
#include "world/load_calls.h"

const method *method_named(const core *c, const char *name, const class **home) {
    const class *each;
    for (size_t i = 0; (each = class_at(c, i)); i++) {
        const method *found = class_method(each, name);
        if (found && home) *home = each;
        if (found) return found;
    }
    return NULL;
}

static vtg_result refuse_method(core *c, const class *of, const char *name) {
    heap *h = &c->store.heap;
    const class *home = NULL;
    const method *other = method_named(c, name, &home);
    if (other && other->roles)
        return FAIL(h, VTG_ERROR_ID, "%s: expected %s, got a %s", name, role_noun(other->roles), of->name);
    if (other) {
        unsigned role = home->roles & (VTG_ROLE_TARGET | VTG_ROLE_VIEW | VTG_ROLE_COLLIDER);
        if (home == &vtg_camera_class) role = VTG_ROLE_CAMERA;
        return FAIL(h, VTG_ERROR_ID, "%s: expected %s%s, got a %s", name, role ? "" : "a ",
                    role ? role_noun(role) : home->name, of->name);
    }
    guess g = guess_start(name);
    EACH_METHOD (m, of) guess_offer(&g, m->listed.name);
    return FAIL(h, VTG_ERROR_NAME, "%s has no method '%.64s'%s", of->name, name, guess_hint(&g));
}

static size_t field_count(const field *table) {
    size_t count = 0;
    while (table && table[count].name) count++;
    return count;
}

static vtg_result convert_arguments(invocation *call, vtg_value arguments) {
    vtg_world *world = call->handle;
    const field *table = call->method->arguments;
    size_t count = field_count(table);
    assert(count <= MAX_METHOD_VALUES);
    for (size_t i = 0; i < arguments.size; i++) {
        vtg_value given = arguments.items[i];
        if (given.type == VTG_NIL) continue;
        if (i >= count) return REFUSE(world, "expected up to %zu arguments, got %zu", count, i + 1);
        const conversion *in = table[i].flags & UNCONVERTED ? &world->core->native.in : &world->in;
        if (convert_value(in, HEAP(world), &world->core->inbound, &table[i], &given) != VTG_OK)
            return heap_explain(HEAP(world), "%s", table[i].name);
        call->given[i] = given;

        bool ends_box = i && table[i - 1].flags & LOW_CORNER && given.type == VTG_VEC3 &&
                        call->given[i - 1].type == VTG_VEC3;
        if (ends_box) order_corners(in, &call->given[i - 1].vec3, &call->given[i].vec3);
    }
    return VTG_OK;
}

/* Strings and data are borrowed. A cell of any other kind is the caller's to release. */
static vtg_result parse_value(store *s, const field *d, const vtg_value *given, storage *out) {
    if (given->type == VTG_NIL && d->flags & VTG_OPTIONAL) {
        field_reset(d, out);
        return VTG_OK;
    }
    if (d->kind == VTG_KIND_OBJECT && (given->type == VTG_NIL || given->type == VTG_OBJECT)) {
        out->id = given->id;
        return store_expect(s, given->id, d->roles) ? VTG_OK : VTG_ERROR_ID;
    }
    if (d->kind == VTG_KIND_PROVIDER && given->type == VTG_NIL)
        return value_refuse(&s->heap, "a provider", given);
    if (d->kind == VTG_KIND_STRING && given->type != VTG_STRING)
        return value_refuse(&s->heap, "a string", given);
    if (d->kind != VTG_KIND_STRING && d->kind != VTG_KIND_DATA) return field_parse(s, d, given, out);
    out->cell = (cell){.value = *given};
    return VTG_OK;
}

static vtg_result parse_argument(store *s, const field *d, const vtg_value *given, storage *out) {
    if (d->flags & VTG_BLEND) return blend_check(s, d->name, given);
    if (d->entries) return field_parse_options(s, d->name, d->entries, given, out);
    return parse_value(s, d, given, out) == VTG_OK ? VTG_OK : heap_explain(&s->heap, "%s", d->name);
}

static void release_arguments(invocation *call, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const field *d = &call->method->arguments[i];
        if (field_is_cell(d) && !d->entries) cell_release(HEAP(call->handle), &call->a[i].cell);
    }
}

static void record(const invocation *call) {
    vtg_value arguments = vtg_list(call->given, field_count(call->method->arguments));
    JOURNAL(call->handle, OP_CALL, vtg_object(call->self->id), vtg_string(call->method->listed.name),
            arguments);
}

/* A call is recorded before it runs, since the host's functions that it calls are recorded after it. Bytes
 * from outside are recorded only once they have proved good. */
static vtg_result record_and_run(invocation *call) {
    const method *m = call->method;
    bool is_recorded = !m->unrecorded && !(m->listed.flags & VTG_METHOD_READS);
    bool receives = m->listed.flags & VTG_METHOD_RECEIVES;
    if (is_recorded && !receives) record(call);
    TRY(m->run(call));
    if (is_recorded && receives) record(call);
    return VTG_OK;
}

static vtg_result run_in_load(invocation *call) {
    const method *m = call->method;
    core *c = call->handle->core;
    call->reloading = load_is_reload(c);
    if (m->reload == IGNORED && call->reloading) return m->instead ? m->instead(call) : VTG_OK;

    /* A call that gives something cannot be left out. */
    bool is_repeat = false;
    if (m->reload == IF_EDITED && !m->results) TRY(load_note_call(c, call, &is_repeat));
    return is_repeat ? VTG_OK : record_and_run(call);
}

static vtg_result check_and_run(invocation *call, vtg_value arguments, bool heeds_loads) {
    core *c = call->handle->core;
    const field *table = call->method->arguments;
    size_t parsed = 0;
    vtg_result result = convert_arguments(call, arguments);
    while (result == VTG_OK && table && table[parsed].name) {
        result = parse_argument(&c->store, &table[parsed], &call->given[parsed], &call->a[parsed]);
        parsed += result == VTG_OK;
    }
    if (result != VTG_OK)
        heap_explain(&c->store.heap, "%s.%s", call->self->class->name, call->method->listed.name);
    else
        result = heeds_loads && load_is_running(c) ? run_in_load(call) : record_and_run(call);
    release_arguments(call, parsed);
    return result;
}

static vtg_result give_results(const invocation *call, vtg_value *results) {
    vtg_world *world = call->handle;
    core *c = world->core;
    size_t count = field_count(call->method->results);
    assert(count <= MAX_METHOD_VALUES);
    memcpy(c->results, call->results, count * sizeof *c->results);
    *results = vtg_list(c->results, count);
    if (!world->out.needed) return VTG_OK;

    arena_reset(HEAP(world), &c->outbound);
    for (size_t i = 0; i < count; i++)
        if (!(call->method->results[i].flags & UNCONVERTED))
            TRY(convert_value(&world->out, HEAP(world), &c->outbound, &call->method->results[i],
                              &c->results[i]));
    return VTG_OK;
}

vtg_result method_call(vtg_world *world, vtg_id id, const char *name, vtg_value arguments, bool heeds_loads,
                       vtg_value *results) {
    if (!world) return VTG_ERROR_ARGUMENT;
    core *c = world->core;
    heap *h = HEAP(world);
    object *self = world_read(world, id, 0);
    if (!self) return heap_explain(h, "%.64s", name);
    const method *m = class_method(self->class, name);
    if (!m) return refuse_method(c, self->class, name);
    if (!(m->listed.flags & VTG_METHOD_READS) && !world_write(world, id, 0)) return h->result;

    invocation call = {.self = self, .method = m, .frame = frame_of(c, self), .handle = world};
    arena_reset(h, &c->inbound);
    h->arena_holds++;
    vtg_result result = check_and_run(&call, arguments, heeds_loads);
    h->arena_holds--;
    return result == VTG_OK && results ? give_results(&call, results) : result;
}

vtg_result method_refuse(const invocation *call, const char *message) {
    return REFUSE(call->handle, "%s.%s: %s", call->self->class->name, call->method->listed.name, message);
}

vtg_result method_write(const invocation *call, const vtg_setting *settings, size_t count) {
    return vtg_set_many(&call->handle->core->native, call->self->id, settings, count);
}
