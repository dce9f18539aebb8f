/* Delivers queued input to the personalities, and then to each view's active InputCursor. */
#include "world/layering.h"

const char *input_name(const event *e) {
    if (e->type == VTG_EVENT_TOUCH) return vtg_phase_names[e->code];
    if (e->type == VTG_EVENT_AXIS) return vtg_axis_names[e->code];
    return e->type == VTG_EVENT_KEY ? vtg_key_names[e->code] : NULL;
}

vtg_event input_describe(const frame *f, const event *e) {
    return (vtg_event){e->type,       e->device, f->viewport->base.id,
                       input_name(e), e->down,   e->dx,
                       e->dy,         e->x,      e->y,
                       e->value,      e->finger, e->fingers};
}

static void give(const frame *f, const event *e) {
    object *cursor = store_get(f->store, f->viewport->holder);
    if (!cursor || !cursor->class->input || f->viewport->base.dead) return;

    /* What the player steers, such as a distance by the wheel, is the base value. */
    bool overlays = has_layers(core_of(f)) && !overlay_is_on(f->store);
    if (overlays) layering_overlay(core_of(f), STEERED);
    cursor->class->input(cursor, f, e);
    if (overlays) overlay_lift(f->store);
}

/* A cursor that stops being active lets go of its keys. Sticks stay where they are. */
static void hand_over(const frame *f) {
    viewport *s = f->viewport;
    if (s->holder == view_cursor((view *)s, f->store)->id) return;
    for (int key = 1; vtg_key_names[key]; key++) {
        if (!viewport_holds(s, key)) continue;
        viewport_put_key(s, key, false, false);
        give(f, &(event){VTG_EVENT_KEY, .code = key, .x = viewport_mouse(f)->x, .y = viewport_mouse(f)->y});
    }
    for (int axis = 1; axis < AXIS_COUNT; axis++)
        viewport_put_axis(s, axis, viewport_given_axis(s, axis), false);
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

view *input_view_of(core *c, int number) {
    EACH_LISTED (o, &c->store, VIEWS)
        if (view_takes((view *)o, number)) return (view *)o;
    return c->default_view;
}

/* The InputCursor makes its gestures of the fingers that personalities leave to it, so a thumb on a stick is
 * no part of a pinch. A finger that they let go of in mid-move joins only if there is no other. */
static bool pass_touch(viewport *s, event *e, bool wanted) {
    bool is_joining = e->code == VTG_TOUCH_MOVE && !touches_have(&s->touches, e);
    if (is_joining && s->touches.count) return false;
    if (!wanted) e->code = VTG_TOUCH_UP;
    return touches_take(&s->touches, e);
}

/* Then what it does to the picture is known exactly, and needs no allowance. */
static bool only_turns_look(const frame *f, const event *e) {
    const object *holder = store_get(f->store, f->viewport->holder);
    return event_looks(e) && holder && (holder->class->roles & (LOOKS | DEFINED)) == LOOKS;
}

static void deliver(core *c, const frame *step, event e) {
    frame f = frame_for(step, input_view_of(c, e.device));
    device *d = &c->devices[e.device];
    viewport *s = f.viewport;
    if (e.type == VTG_EVENT_KEY && key_set_has(&d->keys, e.code) == e.down) return; /* a repeat */
    if (e.type == VTG_EVENT_KEY) key_set_put(&d->keys, e.code, e.down);
    if (e.type == VTG_EVENT_AXIS) d->axes[e.code] = e.value;
    if (e.type == VTG_EVENT_MOUSE) mouse_cursor_move(viewport_mouse(&f), s, e.x, e.y);
    if (e.type == VTG_EVENT_LEAVE || (e.type == VTG_EVENT_FOCUS && !e.down))
        viewport_mouse(&f)->inside = false;
    if (e.type == VTG_EVENT_LEAVE) return;
    if (e.type == VTG_EVENT_TOUCH) {
        if (!touches_take(&s->all_touches, &e)) return;
    } else {
        e.x = viewport_mouse(&f)->x;
        e.y = viewport_mouse(&f)->y;
    }

    bool wanted = e.type == VTG_EVENT_LOOK || !offer_to_owners(&f, &e);
    hand_over(&f);
    if (e.type == VTG_EVENT_KEY) {
        if (!e.down) wanted = viewport_holds(s, e.code);
        if (wanted) viewport_put_key(s, e.code, e.down, false);
    }
    if (e.type == VTG_EVENT_AXIS) viewport_put_axis(s, e.code, wanted ? e.value : 0, false);
    if (e.type == VTG_EVENT_TOUCH) wanted = pass_touch(s, &e, wanted);
    if (e.type == VTG_EVENT_WHEEL) s->look.wheeled += fabsf(e.value);
    bool points = e.type == VTG_EVENT_MOUSE || e.type == VTG_EVENT_WHEEL || e.type == VTG_EVENT_TOUCH;
    if (wanted && points) s->look.by_pointer = true;
    if (wanted && points && !only_turns_look(&f, &e)) s->look.pointed += fabsf(e.dx) + fabsf(e.dy);
    if (wanted) give(&f, &e);
}

static void let_go(core *c, const frame *f, int number) {
    for (int key = 1; vtg_key_names[key]; key++)
        if (key_set_has(&c->devices[number].keys, key))
            deliver(c, f, (event){VTG_EVENT_KEY, number, .code = key});
    for (int axis = 1; axis < AXIS_COUNT; axis++)
        if (c->devices[number].axes[axis] != 0) deliver(c, f, (event){VTG_EVENT_AXIS, number, .code = axis});
    touches held = input_view_of(c, number)->viewport.all_touches;
    for (const finger *each = held.fingers; each < held.fingers + held.count; each++)
        if (each->device == number)
            deliver(c, f,
                    (event){VTG_EVENT_TOUCH, number, VTG_TOUCH_UP, .x = each->at.x, .y = each->at.y,
                            .finger = each->id});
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

static void take_gyros(core *c) {
    for (int number = 0; number < VTG_MAX_DEVICES; number++) {
        vtg_angles rates = gyro_take(&c->gyros.of[number]);
        if (!is_turn(rates)) continue;
        viewport *s = &input_view_of(c, number)->viewport;
        s->gyro = angles_add(s->gyro, rates, 1);
    }
}

void input_drive(core *c, const frame *f) {
    if (c->gyros.in_use) take_gyros(c);
    EACH_LISTED (o, &c->store, VIEWS) {
        frame own = frame_for(f, (view *)o);
        hand_over(&own);
        object *cursor = store_get(&c->store, own.viewport->holder);
        own.viewport->picture = ((view *)o)->published ? view_framed((view *)o) : NULL;
        if (cursor && cursor->class->drive) cursor->class->drive(cursor, &own);
        own.viewport->picture = NULL;
        own.viewport->gyro = NO_TURN;
    }
}
