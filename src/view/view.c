#include "view/view.h"
#include "object/method.h"
#include "view/sight.h"
#include "view/values.h"

/* A cutscene shows even in first person. */
static vtg_id shown_id(const view *v) {
    bool through_own_eyes = !v->camera || (v->first_person && !v->loans.count);
    return through_own_eyes ? v->viewport.direction_cursor : v->camera;
}

static vtg_id lender_of(const view *v) { return shown_id(v) == v->viewport.direction_cursor ? v->camera : 0; }

/* A camera that a teleport has just carried is no longer where the view last showed it. */
static shot frozen_shot(view *v, const frame *f) {
    const camera *shown = (camera *)store_get_as(f->store, v->alone, VTG_ROLE_CAMERA);
    if (!shown || !shown->carried) return v->steady.now;
    object_say_jumped(&v->viewport.base, f->store);
    return shown->shown.now;
}

static void announce_finish(view *v, const frame *f) {
    if (v->stack.count) store_call_later(f, v->on_blend_finish, vtg_object(v->camera));
}

/* Without the memory, it keeps the last. */
static void hold_values(view *v, const frame *f) {
    cell values;
    if (values_keep(f, &v->viewport.base, &values) != VTG_OK) return;
    cell_release(&f->store->heap, &v->held_values);
    v->held_values = values;
}

/* Brings the stack into line with the settings. */
static void show(view *v, const frame *f, layer next) {
    heap *h = &f->store->heap;
    next.to = (blend_input){shown_id(v), v->steady.now, false, lender_of(v)};
    f->store->maybe_garbage++;
    if (blend_inputs_match(blend_goal(&v->stack, v->stack.count), &next.to)) {
        cell_release(h, &next.samples);
        return;
    }
    if (next.duration == 0 || (next.freeze && !v->published)) {
        cell_release(h, &next.samples);
        announce_finish(v, f);
        if (next.to.id == v->viewport.direction_cursor) v->alone = 0; /* its lender may be another */
        blend_reset(&v->stack, h, next.to);
        v->switched = true;
        hold_values(v, f);
        return;
    }
    hold_values(v, f);
    if (next.freeze) {
        blend_reset(&v->stack, h, (blend_input){0, frozen_shot(v, f), true});
        guard_reset(&v->guard, h, false);
        v->switched = false;
    }
    frame own = frame_for(f, v);
    blend_push(&v->stack, &own, next);
    v->guard.replan = true;
    store_call_later(f, v->on_blend_start, vtg_object(v->camera));
}

/* Takes an object from the view that had it. Views and their own cursors can be shown by any. */
static void claim(view *v, const frame *f, vtg_id id) {
    object *o = store_get(f->store, id);
    view *last = o ? (view *)store_get_as(f->store, o->view, VTG_ROLE_VIEW) : NULL;
    if (!o || o->class->roles & VTG_ROLE_VIEW ||
        (last && (id == last->viewport.direction_cursor || id == last->viewport.mouse_cursor)))
        return;
    f->store->layers_changed |= last != v; /* a layer goes by the control of its camera's view */
    o->view = v->viewport.base.id;
    if (!last || last == v) return;
    if (last->viewport.control == id) {
        last->viewport.control = 0;
        object_say_jumped(&last->viewport.base, f->store);
    }
    if (last->cursor == id) last->cursor = 0;
    if (last->camera == id) {
        last->camera = 0;
        show(last, f, NO_BLEND);
    }
    for (int64_t i = 0; i <= last->stack.count; i++)
        if (blend_input_at(&last->stack, i)->id == id) blend_input_at(&last->stack, i)->id = 0;
}

void view_activate(view *v, const frame *f, vtg_id id, layer blend) {
    handover_begin(v, f, id, &blend);
    claim(v, f, id);
    v->camera = id;
    object *chosen = store_get_as(f->store, id, VTG_ROLE_CAMERA);
    if (chosen) store_add_mover(f->store, chosen);
    show(v, f, blend);
}

void view_skip_blend(view *v, const frame *f) {
    if (!v->stack.count) return;
    announce_finish(v, f);
    blend_reset(&v->stack, &f->store->heap, *blend_goal(&v->stack, v->stack.count));
    v->switched = true;
}

object *view_cursor(const view *v, const store *s) {
    object *pinned = store_get(s, v->cursor);
    object *shown = store_get_as(s, shown_id(v), VTG_ROLE_CURSOR);
    return pinned ? pinned : shown ? shown : store_known(s, v->viewport.direction_cursor);
}

static bool is_listed_in(const object *o, const char *property, vtg_id id) {
    const field *d = o ? class_field(o->class, property) : NULL;
    vtg_value list =
        d && d->kind == VTG_KIND_OBJECTS ? field_read(d, (const char *)o + d->offset) : vtg_nil();
    for (size_t i = 0; i < value_items(&list); i++)
        if (list.items[i].id == id) return true;
    return false;
}

bool view_shows_part(const view *v, const store *s, vtg_id id) {
    const object *active = store_get(s, v->camera);
    return id == v->camera || is_listed_in(active, "modifiers", id) || is_listed_in(active, "controls", id) ||
           is_listed_in(&v->viewport.base, "modifiers", id);
}

bool view_takes(const view *v, int device) {
    for (size_t i = 0; i < value_items(&v->devices.value); i++)
        if (cell_number(&v->devices, i) == (float)device) return true;
    return false;
}

static void wrote_camera(object *self, const frame *f) {
    view *v = (view *)self;
    v->handover.inherits = INHERITS_NOTHING;
    view_activate(v, f, v->camera, NO_BLEND);
}

static void wrote_control(object *self, const frame *f) {
    claim((view *)self, f, ((viewport *)self)->control);
    f->store->layers_changed = true;
}

static void wrote_cursor(object *self, const frame *f) { claim((view *)self, f, ((view *)self)->cursor); }

static void wrote_explaining(object *self, const frame *f) { f->store->traces |= ((view *)self)->explaining; }

static void wrote_up(object *self, const frame *f) {
    viewport *s = (viewport *)self;
    vtg_vec3 up = vtg_normalize(s->up);
    if (vtg_distance(up, viewport_up(s)) < 1e-6f) return;
    s->basis = vtg_multiply(quat_between(viewport_up(s), up), s->basis);
    quat_normalize(&s->basis);
}

static vtg_result check(object *self, store *s) {
    const view *v = (view *)self;
    for (size_t i = 0; i < value_items(&v->devices.value); i++)
        if (cell_number(&v->devices, i) != floorf(cell_number(&v->devices, i)))
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "devices: expected whole numbers");
    TRY(handover_check((view *)self, s));
    return vtg_length(v->viewport.up) > 1e-6f
               ? VTG_OK
               : FAIL(&s->heap, VTG_ERROR_ARGUMENT, "up: expected a direction, got zero");
}

static void adjust(object *self, const frame *f) {
    view *v = (view *)self;
    shot_repair(&v->steady.now);

    /* A save need not name the lender. */
    blend_input *goal = blend_goal(&v->stack, v->stack.count);
    if (goal->id == shown_id(v) && !goal->lender) goal->lender = lender_of(v);
}

static vtg_result make_cursor(object *self, const frame *f, const class *c, vtg_id *id) {
    object *made = store_make(f->store, c, WORLD_OWNER, NULL, NULL);
    if (!made) return f->store->heap.result;
    made->view = self->id;
    made->permanent = true;
    *id = made->id;
    return VTG_OK;
}

static vtg_result begin(object *self, const frame *f) {
    view *v = (view *)self;
    TRY(make_cursor(self, f, &vtg_direction_cursor_class, &v->viewport.direction_cursor));
    TRY(make_cursor(self, f, &vtg_mouse_cursor_class, &v->viewport.mouse_cursor));
    v->stack.base.id = v->viewport.direction_cursor;
    return VTG_OK;
}

static void end(object *self, const frame *f) {
    const viewport *s = (viewport *)self;
    if (s->direction_cursor) store_discard(f->store, store_known(f->store, s->direction_cursor));
    if (s->mouse_cursor) store_discard(f->store, store_known(f->store, s->mouse_cursor));
}

static bool sample(object *self, const frame *f, vtg_transform *pose) {
    const view *v = (view *)self;
    if (v->cut) say_jumped(f);
    *pose = v->steady.now.pose;
    return v->published;
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const view *v = (view *)self;
    if (f->viewport == &v->viewport) route_draw(&v->guard.route, v->steady.now.pose.position, pen);
}

#define GETTER(name, value)                                                                                  \
    static vtg_value name(object *self, const frame *f) {                                                    \
        view *v = (view *)self;                                                                              \
        return value;                                                                                        \
    }
GETTER(get_transform, vtg_transform_value(v->shaken))
GETTER(get_position, vtg_vec3_value(v->shaken.position))
GETTER(get_rotation, vtg_quat_value(v->shaken.rotation))
GETTER(get_direction, vtg_vec3_value(vtg_rotate(v->shaken.rotation, FORWARD)))
GETTER(get_steady, vtg_transform_value(v->steady.now.pose))
#define LENS_GETTER(name, ...) GETTER(get_##name, vtg_number(view_lens(v)->name))
LENS_VALUES(LENS_GETTER)
GETTER(get_borrower, vtg_object(v->loans.count ? v->loans.stack[v->loans.count - 1].borrower : 0))
GETTER(get_blending, vtg_bool(v->stack.count > 0))
GETTER(get_occluders, sight_occluders(v, f))
GETTER(get_values, values_of(f, &v->viewport.base))
GETTER(get_shift, store_pair(f->store, view_lens(v)->shift_x, view_lens(v)->shift_y))
GETTER(get_weight, vtg_number(blend_weight(&v->stack)))
GETTER(get_routing, vtg_bool(v->guard.route.phase != NO_ROUTE))
GETTER(get_cursor, vtg_object(view_cursor(v, f->store)->id))
GETTER(get_direction_cursor, vtg_object(v->viewport.direction_cursor))
GETTER(get_mouse_cursor, vtg_object(v->viewport.mouse_cursor))
GETTER(get_scope, vtg_object(store_get(f->store, v->camera) ? v->camera : v->viewport.control))
GETTER(get_captures, vtg_bool(view_cursor(v, f->store)->class->roles &LOOKS))

static vtg_value get_split(object *self, const frame *f) {
    const camera *active = (camera *)store_get_as(f->store, ((view *)self)->camera, VTG_ROLE_CAMERA);
    for (size_t i = 0; active && i < value_items(&active->modifiers.value); i++) {
        const modifier *each =
            (modifier *)store_get_class(f->store, active->modifiers.value.items[i].id, &vtg_split_class);
        if (each && each->active) return vtg_object(each->base.id);
    }
    return vtg_nil();
}

static vtg_value get_progress(object *self, const frame *f) {
    const blend_stack *b = &((view *)self)->stack;
    const layer *top = b->count ? &b->layers[b->count - 1] : NULL;
    return vtg_number(!top ? 1 : top->backwards ? 1 - top->progress : top->progress);
}

static vtg_value get_outgoing(object *self, const frame *f) {
    blend_stack *b = &((view *)self)->stack;
    layer *top = b->count ? &b->layers[b->count - 1] : NULL;
    return vtg_object(!top ? 0 : (top->backwards ? &top->to : blend_goal(b, b->count - 1))->id);
}

#define SELF view
#define PIXELS(text, member, value, low, sentence)                                                           \
    {                                                                                                        \
        ALIAS(text, viewport.member, NUMBER), .initial = NUMBER_VALUE(value), .min = (low), .max = 1e6,      \
                                              .flags = PLAYERS, .unit = "pixels", .doc = (sentence)          \
    }
#define LENS_PROPERTY(name, value, low, high, in, blending, sentence)                                        \
    COMPUTED(#name, NUMBER, get_##name, sentence, .unit = (in)),
static const field properties[] = {
    PROPERTY(camera, OBJECT, "The active camera. Writing it cuts; nil shows the control's eye.",
             .roles = VTG_ROLE_PROVIDER, .flags = WEAK, .wrote = wrote_camera),
    {ALIAS("control", viewport.control, OBJECT), .roles = VTG_ROLE_PROVIDER, .flags = WEAK,
     .wrote = wrote_control, .doc = "What the player controls."},
    PROPERTY(cursor, OBJECT,
             "The active InputCursor. Writing it pins one; nil goes back to the active camera.",
             .roles = VTG_ROLE_CURSOR, .flags = WEAK, .get = get_cursor, .wrote = wrote_cursor),
    BOOLEAN(first_person, false, "Shows the control's eye, through the active camera's lens and modifiers.",
            .wrote = wrote_camera),
    {ALIAS("eye_offset", viewport.eye_offset, VECTOR), .initial = {.type = VTG_VEC3, .vec3 = {0, 1.7f, 0}},
     .unit = "m", .doc = "The control's eye, in its frame."},
    {ALIAS("up", viewport.up, VECTOR), .initial = {.type = VTG_VEC3, .vec3 = {0, 1, 0}}, .wrote = wrote_up,
     .flags = DIRECTION, .doc = "Gravity's opposite, which yaw, pitch and level horizons refer to."},
    PIXELS("x", x, 0, -1e6, "Its left edge in the window."),
    PIXELS("y", y, 0, -1e6, "Its top edge in the window."),
    PIXELS("width", width, 1280, 1, "The width of its picture."),
    PIXELS("height", height, 720, 1, "The height of its picture."),
    PROPERTY(devices, NUMBERS,
             "The devices whose input it takes. The default view takes those that no view lists.",
             .most = VTG_MAX_DEVICES, .max = VTG_MAX_DEVICES - 1, .flags = PLAYERS),
    NUMBER(shake_scale, 1, 0, 100, NULL, "Scales impulses and Noise; 0 turns them off.", .flags = PLAYERS),
    NUMBER(fov_scale, 1, 0.1, 10, NULL,
           "For the player's comfort: scales the tangent of every camera's field of view.", .flags = PLAYERS),
    NUMBER(roll_scale, 1, 0, 1, NULL,
           "For the player's comfort: scales roll and `dutch`; 0 keeps the horizon level.", .flags = PLAYERS),
    {ALIAS("auto_turn", viewport.auto_turn, NUMBER), .initial = NUMBER_VALUE(1), .max = 1, .flags = PLAYERS,
     .doc = "For the player's comfort: scales recentring, and all that a FollowCamera turns by itself."},
    PROPERTY(modifiers, OBJECTS,
             "Applied to the blended picture, whatever the camera. Their moves are swept.",
             .roles = VTG_ROLE_MODIFIER, .most = 32, .flags = WEAK),
    PROPERTY(
        blends, DATA,
        "A list of `{from, to, blend}`, for switches that give no blend. An end that is left out fits any camera.",
        .entries = vtg_blend_pair_keys, .flags = WEAK),
    {ALIAS("channel_mask", viewport.channel_mask, INTEGER),
     .initial = {.type = VTG_INTEGER, .integer = UINT32_MAX}, .max = UINT32_MAX,
     .doc = "The channels of the impulses that shake it."},
    LENGTH(avatar_radius, 0.4,
           "How near to the line from the control's feet to its eye counts as inside it."),
    LENGTH(fade_distance, 0.6, "How far outside `avatar_radius` the control starts to fade."),
    {ALIAS("occluder_mask", viewport.occluder_mask, INTEGER),
     .initial = {.type = VTG_INTEGER, .integer = UINT32_MAX}, .max = UINT32_MAX,
     .doc = "The collider layers that block sight, for `occluders`, `pick`, a lock and aim assist."},
    INTEGER(
        route_budget, 300, 1, 100000,
        "The sweeps that a frame may spend on finding a way round walls. Fewer may make a blend late, but never unsafe.",
        .flags = PLAYERS),
    BOOLEAN(explaining, false, "Notes what each stage does, for `explain`. It never changes the motion.",
            .flags = PLAYERS | TRANSIENT, .wrote = wrote_explaining),
    PROPERTY(always_interested, OBJECTS, "Targets that `interests` always lists.", .roles = VTG_ROLE_TARGET,
             .most = 4096),
    PROPERTY(on_blend_start, FUNCTION,
             "Called with the new camera, at the end of the frame in which a blend starts.", .flags = WEAK),
    PROPERTY(on_blend_finish, FUNCTION, "Called with the active camera once no blend is left.",
             .flags = WEAK),
    COMPUTED("transform", TRANSFORM, get_transform, "The eye to render from, shake included."),
    COMPUTED("position", POINT, get_position, "Where the eye is, shake included.", .unit = "m"),
    COMPUTED("rotation", ROTATION, get_rotation, "How the eye is turned, shake included."),
    COMPUTED("direction", VECTOR, get_direction, "The unit vector that it looks along."),
    COMPUTED(
        "steady", TRANSFORM, get_steady,
        "The eye before shake, `dutch`, its own modifiers and comfort. This is what it gives as a provider."),

    COMPUTED("shift", NUMBERS, get_shift,
             "How far the frustum is slid right and up, in fractions of the picture."),
    COMPUTED("values", DATA, get_values, "Its cameras' named numbers, blended."),
    COMPUTED("blending", BOOL, get_blending, "A blend is in progress."),
    COMPUTED("blend_progress", NUMBER, get_progress, "From 0 to 1, toward the active camera."),
    COMPUTED("blend_weight", NUMBER, get_weight, "The active camera's share of the picture."),
    COMPUTED("routing", BOOL, get_routing,
             "The eye is finding its way round walls. It can go on after a late blend has ended."),
    COMPUTED("outgoing", OBJECT, get_outgoing, "The live camera that the blend is leaving, or nil.",
             .roles = VTG_ROLE_PROVIDER),
    BOOLEAN(cut, false, "The picture jumped in the last frame.", .flags = VTG_READ_ONLY),
    BOOLEAN(forced_cut, false, "The last frame's cut was a blend or a settle that found no way past a wall.",
            .flags = VTG_READ_ONLY),
    BOOLEAN(show_control, true, "False while the eye is inside the avatar.", .flags = VTG_READ_ONLY),
    NUMBER(control_opacity, 1, 0, 1, NULL, "1, falling smoothly to 0 as the eye nears the avatar.",
           .flags = VTG_READ_ONLY),
    COMPUTED("occluders", DATA, get_occluders,
             "Up to 16 colliders, or things that the host's sweep named, between the eye and the subject."),
    COMPUTED("captures_mouse", BOOL, get_captures, "The active InputCursor wants the mouse captured."),
    COMPUTED("scope", OBJECT, get_scope, "The camera if there is one, else the control.",
             .roles = VTG_ROLE_PROVIDER),
    COMPUTED("direction_cursor", OBJECT, get_direction_cursor, "Its DirectionCursor.",
             .roles = VTG_ROLE_CURSOR),
    COMPUTED("mouse_cursor", OBJECT, get_mouse_cursor, "Its MouseCursor.", .roles = VTG_ROLE_CURSOR),
    COMPUTED("split", OBJECT, get_split,
             "The Split modifier of its camera, which says what part of the window is this view's; or nil.",
             .roles = VTG_ROLE_MODIFIER),
    COMPUTED("borrower", OBJECT, get_borrower, "The Sequence or behaviour that has borrowed it, or nil."),
    LENS_VALUES(LENS_PROPERTY) END_FIELDS,
};

/* A view's own cursors are not in a save as references: they come with the view. */
static const field state[] = {
    STORED_AS("seat.basis", viewport.basis, ROTATION),
    STORED_AS("looked", viewport.look.turned_before, NUMBER),
    STORED_AS("zoomed", viewport.zoomed, NUMBER),
    STORED_AS("steered", viewport.steered, NUMBER),
    STATE_WITH(viewport.direction_cursor, OBJECT, .flags = TRANSIENT),
    STATE_WITH(viewport.mouse_cursor, OBJECT, .flags = TRANSIENT),
    NESTED(stack, vtg_blend_fields),
    NESTED(loans, vtg_loan_fields),
    NESTED(handover, vtg_handover_fields),
    NESTED(retouch, vtg_retouch_fields),
    NESTED(guard, vtg_guard_fields),
    {ALIAS("sounding", wall_sample, DATA), .members = vtg_wall_sample_fields},
    NESTED(steady, vtg_track_fields),
    STATE(shaken, TRANSFORM),
    STATE(held_values, DATA),
    STATE(published, BOOL),
    STATE(switched, BOOL),
    STATE(alone, OBJECT),
    INTEGER(cuts, 0, 0, 63, NULL),
    END_FIELDS,
};

const class vtg_view_class = {
    .name = "View",
    .doc = "One picture, with its own camera, control, cursors and devices.",
    .base = &vtg_provider_class,
    .size = sizeof(view),
    .roles = VTG_ROLE_PROVIDER | VTG_ROLE_VIEW | ROOT,
    .roster = VIEWS,
    .properties = properties,
    .methods = vtg_view_methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .begin = begin,
    .end = end,
    .sample = sample,
    .draw = draw,
};
