/* Queues input, and delivers it to the personalities and then to each view's active InputCursor. */
#include "object/names.h"
#include "world/journal.h"

static vtg_result find_code(vtg_world *world, const char *const *names, const char *name, int *code) {
    if (!world) return VTG_ERROR_ARGUMENT;
    *code = name ? choice_index(names, name, strlen(name)) : -1;
    if (*code > 0) return VTG_OK;
    guess g = guess_start(name ? name : "");
    for (size_t i = 1; names[i]; i++) guess_offer(&g, names[i]);
    return FAIL(HEAP(world), VTG_ERROR_NAME, "there is no %s '%.64s'%s",
                names == vtg_key_names ? "key" : "axis", g.typed, guess_hint(&g));
}

static vtg_result check_device(vtg_world *world, int device, int lowest) {
    if (device >= lowest && device < VTG_MAX_DEVICES) return VTG_OK;
    return REFUSE(world, "device: expected 0 to %d, got %d", VTG_MAX_DEVICES - 1, device);
}

static const char *name_of(const event *e) {
    return e->type == VTG_EVENT_KEY    ? vtg_key_names[e->code]
           : e->type == VTG_EVENT_AXIS ? vtg_axis_names[e->code]
                                       : NULL;
}

static vtg_result input_queue(vtg_world *world, event e) {
    TRY(world_may_change(world));
    TRY(check_device(world, e.device, 0));
    if (!(fabsf(e.dx) + fabsf(e.dy) + fabsf(e.x) + fabsf(e.y) + fabsf(e.value) <= 1e7f))
        return REFUSE(world, "input: expected finite numbers within 1e7");
    buffer *queue = &world->core->input;
    if (queue->size >= MAX_QUEUED * sizeof e)
        return FAIL(HEAP(world), VTG_ERROR_LIMIT, "at most %d input events wait for a step", MAX_QUEUED);
    event *added = buffer_grow(HEAP(world), queue, sizeof e);
    if (!added) return VTG_ERROR_MEMORY;
    *added = e;
    if (e.type == VTG_EVENT_MOUSE)
        JOURNAL(world, OP_MOUSE, vtg_quat_value((vtg_quat){e.dx, e.dy, e.x, e.y}), vtg_integer(e.device));
    else
        JOURNAL(world, OP_INPUT, vtg_integer(e.type), vtg_string(name_of(&e)),
                vtg_number(e.down ? 1 : e.value), vtg_integer(e.device));
    return VTG_OK;
}

vtg_result vtg_push_key(vtg_world *world, const char *key, bool down, int device) {
    event e = {VTG_EVENT_KEY, device, .down = down};
    TRY(find_code(world, vtg_key_names, key, &e.code));
    return input_queue(world, e);
}

vtg_result vtg_push_mouse(vtg_world *world, float dx, float dy, float x, float y, int device) {
    return input_queue(world, (event){VTG_EVENT_MOUSE, device, .dx = dx, .dy = dy, .x = x, .y = y});
}

vtg_result vtg_push_wheel(vtg_world *world, float steps, int device) {
    return input_queue(world, (event){VTG_EVENT_WHEEL, device, .value = steps});
}

vtg_result vtg_push_axis(vtg_world *world, const char *axis, float value, int device) {
    event e = {VTG_EVENT_AXIS, device, .value = isfinite(value) ? clamp(value, -1, 1) : value};
    TRY(find_code(world, vtg_axis_names, axis, &e.code));
    return input_queue(world, e);
}

vtg_result vtg_push_focus(vtg_world *world, bool has_focus, int device) {
    return input_queue(world, (event){VTG_EVENT_FOCUS, device, .down = has_focus});
}

vtg_result vtg_key_down(vtg_world *world, const char *key, int device, bool *down) {
    int code;
    TRY(find_code(world, vtg_key_names, key, &code));
    TRY(check_device(world, device, -1));
    if (!down) return REFUSE(world, "down is NULL");
    *down = false;
    for (int i = 0; i < VTG_MAX_DEVICES; i++)
        *down |= (device < 0 || i == device) && key_set_has(&world->core->devices[i].keys, code);
    return VTG_OK;
}

vtg_result vtg_axis(vtg_world *world, const char *axis, int device, float *value) {
    int code;
    TRY(find_code(world, vtg_axis_names, axis, &code));
    TRY(check_device(world, device, -1));
    if (!value) return REFUSE(world, "value is NULL");
    *value = 0;
    for (int i = 0; i < VTG_MAX_DEVICES; i++) {
        float each = world->core->devices[i].axes[code];
        if ((device < 0 || i == device) && fabsf(each) > fabsf(*value)) *value = each;
    }
    return VTG_OK;
}

/* The seat whose held input is this cursor's, or NULL. A 2D control shares its camera's. */
static vtg_result holding_seat(vtg_world *world, vtg_id cursor, const void *out, const seat **found) {
    const object *o = world_read(world, cursor, VTG_ROLE_CURSOR | VTG_ROLE_CONTROL);
    if (!o) return world_failure(world);
    if (!out) return REFUSE(world, "the result's pointer is NULL");
    const seat *s = frame_of(world->core, o).seat;
    const object *holder = store_get(STORE(world), s->holder);
    bool shares = holder && o->class->roles & VTG_ROLE_CONTROL && holder->id == ((const view *)s)->camera;
    *found = holder == o || shares ? s : NULL;
    return VTG_OK;
}

vtg_result vtg_cursor_key_down(vtg_world *world, vtg_id cursor, const char *key, bool *down) {
    const seat *s = NULL;
    int code;
    TRY(holding_seat(world, cursor, down, &s));
    TRY(find_code(world, vtg_key_names, key, &code));
    *down = s && key_set_has(&s->held, code);
    return VTG_OK;
}

vtg_result vtg_cursor_axis(vtg_world *world, vtg_id cursor, const char *axis, float *value) {
    const seat *s = NULL;
    int code;
    TRY(holding_seat(world, cursor, value, &s));
    TRY(find_code(world, vtg_axis_names, axis, &code));
    *value = s ? s->axes[code] : 0;
    return VTG_OK;
}

vtg_event input_describe(const frame *f, const event *e) {
    return (vtg_event){e->type, e->device, f->seat->base.id, name_of(e), e->down, e->dx, e->dy,
                       e->x,    e->y,      e->value};
}

static void give(const frame *f, const event *e) {
    object *cursor = store_get(f->store, f->seat->holder);
    if (cursor && cursor->class->input && !f->seat->base.dead) cursor->class->input(cursor, f, e);
}

/* A cursor that stops being active lets go of its keys. Sticks stay where they are. */
static void hand_over(const frame *f) {
    seat *s = f->seat;
    if (s->holder == view_cursor((view *)s, f->store)->id) return;
    for (int key = 1; vtg_key_names[key]; key++) {
        if (!key_set_has(&s->held, key)) continue;
        key_set_put(&s->held, key, false);
        give(f, &(event){VTG_EVENT_KEY, .code = key, .x = seat_mouse(f)->x, .y = seat_mouse(f)->y});
    }
    s->holder = view_cursor((view *)s, f->store)->id;
}

static bool offer_to_owners(const frame *f, const event *e) {
    store *s = f->store;
    bool consumed = false;
    for (size_t i = WORLD_OWNER + 1; !consumed && i < s->owners.size / sizeof(owner); i++) {
        const vtg_personality *p = &((owner *)s->owners.data)[i].personality;
        vtg_event described = input_describe(f, e);
        permission before = store_enter(s, false, 0);
        consumed = p->input && p->input(p->user, &described);
        store_leave(s, before);
    }
    return consumed;
}

static view *view_of_device(core *c, int number) {
    EACH_LISTED (o, &c->store, VIEWS)
        if (view_takes((view *)o, number)) return (view *)o;
    return c->default_view;
}

static void deliver(core *c, const frame *step, event e) {
    frame f = frame_for(step, view_of_device(c, e.device));
    device *d = &c->devices[e.device];
    seat *s = f.seat;
    if (e.type == VTG_EVENT_KEY && key_set_has(&d->keys, e.code) == e.down) return; /* a repeat */
    if (e.type == VTG_EVENT_KEY) key_set_put(&d->keys, e.code, e.down);
    if (e.type == VTG_EVENT_AXIS) d->axes[e.code] = e.value;
    if (e.type == VTG_EVENT_MOUSE) mouse_cursor_move(seat_mouse(&f), s, e.x, e.y);
    if (e.type == VTG_EVENT_FOCUS && !e.down) seat_mouse(&f)->inside = false;
    e.x = seat_mouse(&f)->x;
    e.y = seat_mouse(&f)->y;

    bool wanted = !offer_to_owners(&f, &e);
    hand_over(&f);
    if (e.type == VTG_EVENT_KEY) {
        if (!e.down) wanted = key_set_has(&s->held, e.code);
        if (wanted) key_set_put(&s->held, e.code, e.down);
    }
    if (e.type == VTG_EVENT_AXIS) s->axes[e.code] = wanted ? e.value : 0;
    if (wanted && (e.type == VTG_EVENT_MOUSE || e.type == VTG_EVENT_WHEEL)) s->steered = c->store.frame;
    if (wanted) give(&f, &e);
}

static void let_go(core *c, const frame *f, int number) {
    for (int key = 1; vtg_key_names[key]; key++)
        if (key_set_has(&c->devices[number].keys, key))
            deliver(c, f, (event){VTG_EVENT_KEY, number, .code = key});
    for (int axis = 1; axis < AXIS_COUNT; axis++)
        if (c->devices[number].axes[axis] != 0) deliver(c, f, (event){VTG_EVENT_AXIS, number, .code = axis});
}

/* Events that handlers push wait for the next step. */
void input_deliver(core *c, const frame *f) {
    size_t size = c->input.size;
    if (!size) return;
    for (size_t i = 0; i < size / sizeof(event); i++) {
        event e = ((event *)c->input.data)[i];
        if (e.type == VTG_EVENT_FOCUS && !e.down) let_go(c, f, e.device);
        deliver(c, f, e);
    }
    memmove(c->input.data, (char *)c->input.data + size, c->input.size -= size);
}

void input_drive(core *c, const frame *f) {
    EACH_LISTED (o, &c->store, VIEWS) {
        frame own = frame_for(f, (view *)o);
        hand_over(&own);
        object *cursor = store_get(&c->store, own.seat->holder);
        if (cursor && cursor->class->drive) cursor->class->drive(cursor, &own);
    }
}
