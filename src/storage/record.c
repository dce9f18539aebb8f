#include "provider/function.h"
#include "provider/target.h"
#include "storage/identity.h"
#include "storage/journal.h"
#include "storage/save.h"
#include "storage/view_summary.h"

typedef struct recorder {
    vtg_write_callback *write;
    void *user;
    buffer frame; /* its size, then its operations */
    writer writer;
    double dt; /* of the step that is running */
    bool in_step, told_of_step;
    int depth; /* of callbacks, inside the function of the host's that is running; else 0 */
    int outer_depths[2 * MAX_DEPTH];
    size_t nested;
    dictionary dictionary;
} recorder;

/* The first release's lens values are always there, and later ones unless they are at their defaults. So a
 * new value leaves the digests of older recordings as they were. */
static uint32_t digest_view(uint32_t digest, const view *v) {
    enum { POSE_WORDS = sizeof v->shaken / 4, MOST_WORDS = 1 + POSE_WORDS + LENS_COUNT };

    uint32_t words[MOST_WORDS] = {digest};
    size_t count = 1 + POSE_WORDS;
    memcpy(words + 1, &v->shaken, sizeof v->shaken);
    for (int i = 0; i < LENS_COUNT; i++) {
        const float *value = &v->steady.now.lens.value[i];
        if (i < FIRST_LENS_COUNT || *value != vtg_lens_rows[i].initial) memcpy(&words[count++], value, 4);
    }
    uint8_t bytes[sizeof words];
    for (size_t i = 0; i < count; i++) store_u32(bytes + 4 * i, words[i]);
    return checksum(bytes, 4 * count);
}

uint32_t journal_digest(const core *c) {
    uint32_t digest = 0;
    EACH_LISTED (o, &c->store, VIEWS) digest = digest_view(digest, (view *)o);
    return digest;
}

/* A target is marked, so that a replay can make it. */
static void write_reference(writer *w, vtg_id id) {
    const object *o = store_get(w->context, id);
    if (!o)
        write_count(w, 0);
    else
        write_count(w, o->class->saving == SAVED_BY_NAME ? 1 : 2);
    if (o) identity_write(w, w->context, o);
}

static void write_operation(writer *w, operation op, const vtg_value *arguments, size_t count,
                            const change *changes, size_t change_count) {
    write_count(w, op);
    write_count(w, count + (MAX_ARGUMENTS + 1) * change_count);
    for (size_t i = 0; i < count; i++) write_value(w, arguments[i]);
    for (size_t i = 0; i < change_count; i++) {
        write_value(w, vtg_string(changes[i].field->name));
        write_value(w, changes[i].value);
    }
}

void journal_note(core *c, operation op, const vtg_value *arguments, size_t count, const change *changes,
                  size_t change_count) {
    if (c->store.callbacks == c->recorder->depth && c->author.owner == HOST_OWNER)
        write_operation(&c->recorder->writer, op, arguments, count, changes, change_count);
}

void journal_input(core *c, const event *e) {
    vtg_world *world = &c->native;
    if (e->type == VTG_EVENT_MOUSE)
        JOURNAL(world, OP_MOUSE, vtg_quat_value((vtg_quat){e->dx, e->dy, e->x, e->y}),
                vtg_integer(e->device));
    else if (e->type == VTG_EVENT_LOOK)
        JOURNAL(world, OP_LOOK, vtg_vec3_value(vtg_vec(e->dx, e->dy, 0)), vtg_integer(e->device));
    else if (e->type == VTG_EVENT_TOUCH)
        JOURNAL(world, OP_TOUCH, vtg_integer(e->finger), vtg_integer(e->code),
                vtg_vec3_value(vtg_vec(e->x, e->y, 0)), vtg_integer(e->device));
    else
        JOURNAL(world, OP_INPUT, vtg_integer(e->type), vtg_string(input_name(e)),
                vtg_number(e->down ? 1 : e->value), vtg_integer(e->device));
}

/* All that the core reads of a result: a pose, a number, or whether it is true. */
static vtg_value plain_result(const function *fn, heap *h, const vtg_value *result) {
    vtg_transform pose;
    if (result->type == VTG_NIL || value_check(h, result) != VTG_OK) return vtg_nil();
    if (value_transform(result, &pose)) return vtg_transform_value(convert_pose(fn->in, pose));
    return value_number(result, &(double){0}) ? *result : vtg_bool(value_is_true(result));
}

/* A replay has none of the host's code, so what a function did and gave is recorded in its place. */
static void watch_call(store *s, const object *called, const vtg_value *result) {
    recorder *r = ((core *)s)->recorder;
    if (result) {
        vtg_value plain = plain_result((const function *)called, &s->heap, result);
        write_operation(&r->writer, OP_RESULT, &plain, 1, NULL, 0);
        if (--r->nested < COUNT(r->outer_depths)) r->depth = r->outer_depths[r->nested];
        return;
    }
    if (r->in_step && !r->told_of_step)
        write_operation(&r->writer, OP_STEPPING, &(vtg_value)NUMBER_VALUE(r->dt), 1, NULL, 0);
    r->told_of_step = r->in_step;
    write_operation(&r->writer, OP_CALLED, &(vtg_value){.type = VTG_OBJECT, .id = called->id}, 1, NULL, 0);
    if (r->nested < COUNT(r->outer_depths)) {
        r->outer_depths[r->nested] = r->depth;
        r->depth = s->callbacks + 1;
    }
    r->nested++;
}

void journal_begin_frame(core *c, double dt) {
    c->recorder->dt = dt;
    c->recorder->in_step = true;
}

/* Puts the size in front and the checksum behind, and starts the next. */
static void send_frame(core *c, size_t start) {
    recorder *r = c->recorder;
    writer *w = &r->writer;
    if (w->result == VTG_OK && r->frame.size > MAX_FRAME_BYTES) w->result = VTG_ERROR_LIMIT;
    if (w->result == VTG_OK)
        store_u32((uint8_t *)r->frame.data + start, (uint32_t)(r->frame.size - start - 4));
    if (w->result == VTG_OK) write_u32(w, checksum((uint8_t *)r->frame.data + start, r->frame.size - start));
    permission before = store_enter(&c->store, true, 0);
    if (w->result == VTG_OK && !r->write(r->user, r->frame.data, r->frame.size)) w->result = VTG_ERROR_FILE;
    store_leave(&c->store, before);
    r->frame.size = 0;
    write_u32(w, 0);
}

void journal_end_frame(core *c, double dt) {
    writer *w = &c->recorder->writer;
    c->recorder->in_step = false;
    c->recorder->told_of_step = false;
    write_operation(w, OP_STEP, &(vtg_value){.type = VTG_NUMBER, .number = dt}, 1, NULL, 0);
    write_u32(w, journal_digest(c));
    view_summary_write(w, c);
    send_frame(c, 0);
}

/* What a host usually sets up before it starts to record. */
static void note_setting_up(vtg_world *world) {
    const viewport *s = &world->core->default_view->viewport;
    change size[] = {{class_field(&vtg_view_class, "width"), vtg_number(s->width)},
                     {class_field(&vtg_view_class, "height"), vtg_number(s->height)}};
    JOURNAL_CHANGES(world, OP_SET, size, COUNT(size), vtg_object(s->base.id));
    for (const char *name = NULL; (name = vtg_param_next(world, name));)
        JOURNAL(world, OP_PARAM, vtg_string(name), vtg_param(world, name));
    EACH_LISTED (o, STORE(world), TICKING) {
        const target *t = o->class->roles & VTG_ROLE_TARGET ? (target *)o : NULL;
        if (t && t->placed)
            JOURNAL(world, OP_PLACE, vtg_object(o->id),
                    vtg_transform_value((vtg_transform){t->position, t->rotation}));
        if (t && t->delay > 0)
            JOURNAL_CHANGES(world, OP_SET, (&(change){class_field(o->class, "delay"), vtg_number(t->delay)}),
                            1, vtg_object(o->id));
    }
}

/* What a device holds, and how much of that its view's InputCursor has been given. A key that the
 * cursor's handler consumed has the integer 1 in place of true, and such an axis has its value in z. */
static void note_held(vtg_world *world, int number) {
    const device *d = &world->core->devices[number];
    view *v = input_view_of(world->core, number);
    const viewport *in = &v->viewport;
    bool has_keys = in->holder == view_cursor(v, STORE(world))->id;
    vtg_value held[2 * (64 * KEY_WORDS + AXIS_COUNT)];
    size_t count = 0;
    for (int key = 1; vtg_key_names[key]; key++) {
        if (!key_set_has(&d->keys, key)) continue;
        held[count++] = vtg_string(vtg_key_names[key]);
        bool is_consumed = has_keys && key_set_has(&in->consumed_keys, key);
        held[count++] = is_consumed ? vtg_integer(1) : vtg_bool(has_keys && key_set_has(&in->held, key));
    }
    for (int axis = 1; axis < AXIS_COUNT; axis++) {
        if (d->axes[axis] == 0) continue;
        held[count++] = vtg_string(vtg_axis_names[axis]);
        float consumed = has_keys ? in->consumed_axes[axis] : 0;
        held[count++] =
            vtg_vec3_value(vtg_vec(d->axes[axis], viewport_given_axis(in, axis) - consumed, consumed));
    }
    if (count) JOURNAL(world, OP_HELD, vtg_integer(number), vtg_map(held, count / 2));
}

static void note_gyro(vtg_world *world, int number) {
    const gyro_samples *g = &world->core->gyros.of[number];
    vtg_quat rates = {g->newest.yaw, g->newest.pitch, g->mean.yaw, g->mean.pitch};
    if (g->count || is_turn(g->newest))
        JOURNAL(world, OP_GYRO_HELD, vtg_quat_value(rates), vtg_integer(g->count), vtg_integer(number));
}

static void note_fingers(vtg_world *world, const touches *t, bool are_cursors) {
    for (const finger *each = t->fingers; each < t->fingers + t->count; each++)
        JOURNAL(world, OP_FINGER, vtg_integer(each->id), vtg_bool(are_cursors), vtg_vec3_value(each->at),
                vtg_integer(each->device));
}

/* A replay loads the colliders again, but does not know what the game has done to them since. */
static void note_colliders(vtg_world *world) {
    EACH_LISTED (o, STORE(world), COLLIDERS) {
        change changes[MAX_ARGUMENTS];
        size_t count = 0;
        for (const field *d = o->class->properties; d->name; d++) {
            if (d->flags & VTG_READ_ONLY) continue;
            vtg_value now = field_read(d, (char *)o + d->offset);
            vtg_value initial = field_default(d);
            if (!value_equal(&now, &initial)) changes[count++] = (change){d, now};
        }
        if (count && o->owner == HOST_OWNER)
            JOURNAL_CHANGES(world, OP_SET, changes, count, vtg_object(o->id));
    }
}

/* What is on its way to the next step. The scripts will emit their own first events again. */
static void note_waiting(vtg_world *world, bool has_events) {
    core *c = world->core;
    for (int number = 0; number < VTG_MAX_DEVICES; number++) note_held(world, number);
    EACH_LISTED (o, &c->store, VIEWS) {
        note_fingers(world, &((viewport *)o)->all_touches, false);
        note_fingers(world, &((viewport *)o)->touches, true);
    }
    for (size_t i = 0; i < c->input.size / sizeof(event); i++) journal_input(c, (event *)c->input.data + i);
    for (int number = 0; number < VTG_MAX_DEVICES; number++) note_gyro(world, number);
    const cell *events = c->queues[EVENTS].data;
    for (size_t i = 0; has_events && i < c->queues[EVENTS].size / sizeof *events; i += 2)
        JOURNAL(world, OP_EMIT, events[i].value, events[i + 1].value);
}

/* A world that is as its scripts and note_setting_up would make it needs no save, which lets an edited script
 * begin in its own way. */
static bool needs_save(const core *c) {
    uint64_t noted = 1 << OP_PARAM | 1 << OP_PLACE | 1 << OP_EMIT;
    return c->unrecorded & ~noted;
}

static vtg_result write_start(core *c, vtg_value notes) {
    recorder *r = c->recorder;
    vtg_value save = vtg_nil();
    if (needs_save(c)) {
        TRY(save_write(c));
        save = vtg_bytes(c->blob.data, c->blob.size);
    }
    /* A replay restores the save before it loads scripts, unless they were loaded before it was made. */
    bool has_scripts = c->store.owners.size > (WORLD_OWNER + 1) * sizeof(owner);
    envelope_begin(&r->writer, RECORDING_MAGIC, RECORDING_VERSION);
    size_t start = r->frame.size;
    write_u32(&r->writer, 0);
    write_count(&r->writer, c->options.seed);
    write_value(&r->writer, notes);
    write_value(&r->writer, has_scripts ? vtg_nil() : save);
    send_frame(c, start);

    if (has_scripts || save.type == VTG_NIL) note_setting_up(&c->native);
    if (has_scripts && save.type != VTG_NIL) JOURNAL(&c->native, OP_BEGIN, save);
    note_colliders(&c->native);
    note_waiting(&c->native, c->unrecorded & (1 << OP_EMIT | 1 << OP_STEP));
    return VTG_OK;
}

vtg_result vtg_record_start(vtg_world *world, vtg_write_callback *write, void *user, vtg_value notes) {
    TRY(world_is_idle(world, "start recording"));
    core *c = world->core;
    if (!write || c->recorder)
        return REFUSE(world, write ? "the world is already recording" : "write is NULL");
    TRY(value_check(HEAP(world), &notes));
    recorder *r = c->recorder = heap_new(HEAP(world), sizeof *r);
    if (!r) return VTG_ERROR_MEMORY;
    r->write = write;
    r->user = user;
    r->writer = (writer){HEAP(world), &r->frame, &r->dictionary, write_reference, &c->store, VTG_OK};
    c->store.watch_call = watch_call;
    if (write_start(c, notes) != VTG_OK) {
        vtg_result result = heap_explain(HEAP(world), "the recording cannot start from the world as it is");
        r->writer.result = VTG_OK;
        vtg_record_stop(world);
        return result;
    }
    return r->writer.result == VTG_OK ? VTG_OK : vtg_record_stop(world);
}

vtg_result vtg_record_stop(vtg_world *world) {
    if (!world) return VTG_ERROR_ARGUMENT;
    recorder *r = world->core->recorder;
    if (!r) return VTG_OK;
    TRY(world_is_idle(world, "stop recording"));
    vtg_result result = r->writer.result;
    buffer_free(HEAP(world), &r->frame);
    heap_free(HEAP(world), r, sizeof *r);
    world->core->recorder = NULL;
    world->core->unrecorded = UINT64_MAX;
    STORE(world)->watch_call = NULL;
    if (result == VTG_OK) return VTG_OK;
    return FAIL(HEAP(world), result, "the recording stopped early: %s",
                result == VTG_ERROR_FILE    ? "a write failed"
                : result == VTG_ERROR_LIMIT ? "a frame was larger than 16 MB"
                                            : "out of memory");
}
