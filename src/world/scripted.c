/* The slots of a defined class, which call its code. */
#include "camera2d/camera2d.h"
#include "modifier/modifier.h"
#include "world/classes.h"

#include "director/behaviour.h"

#include <stdio.h>

typedef struct scripted_camera {
    camera base;
    output last;
} scripted_camera;

typedef struct scripted_modifier {
    modifier base;
    output last;
} scripted_modifier;

typedef struct scripted_cursor {
    derived base;
    output last;
} scripted_cursor;

static const vtg_class *code_of(const object *o) { return &((const defined *)o->class)->code.definition; }

static vtg_world *handle_of(const object *o) { return ((const defined *)o->class)->code.handle; }

static void sample_provider(vtg_id id, void *f) { id_pose(id, f, &(vtg_transform){0}); }

/* Steps the cameras that it reads. False if what it follows has no pose. */
static bool sample_sources(object *self, const frame *f) {
    bool ready = true;
    for (const field *d = self->class->properties; d->name; d++) {
        void *at = (char *)self + d->offset;
        if (d->kind == VTG_KIND_PROVIDER)
            ready &= link_pose(at, f, &(vtg_transform){0}) || !(d->flags & VTG_FOLLOWED);
        else if (d->kind == VTG_KIND_OBJECT || d->kind == VTG_KIND_OBJECTS)
            field_each_id(d, at, sample_provider, (void *)f);
    }
    return ready;
}

static void convert_update(const conversion *c, full_update *whole) {
    vtg_update *u = &whole->public;
    if (!c->needed) return;
    u->transform = convert_pose(c, u->transform);
    u->pivot = convert_point(c, u->pivot);
    u->subject = convert_point(c, u->subject);
    u->shake = convert_point(c, u->shake);
    u->shake_turn = convert_turn(c, u->shake_turn);
    whole->lens = convert_lens(c, whole->lens);
}

static bool is_finite(full_update *whole) {
    vtg_update *u = &whole->public;
    float lens = u->fov;
    for (int i = 0; i < LENS_COUNT; i++) lens += whole->lens.value[i];
    return pose_normalize(&u->transform) && isfinite(lens) && vec3_in_range(u->pivot) &&
           vec3_in_range(u->subject) && vec3_in_range(u->shake) && vec3_in_range(u->shake_turn) &&
           vec3_in_range(vtg_vec(u->pan_x, u->pan_y, u->zoom));
}

typedef vtg_result update_callback(void *user, vtg_update *update);

/* False if there is no answer. A failure switches the object's callbacks off. */
static bool run_callback(object *self, const frame *f, update_callback *callback, full_update *whole) {
    vtg_update *u = &whole->public;
    if (!callback || self->faults & FAULT_UPDATE) return false;
    u->self = self->id;
    u->dt = f->dt;
    u->fresh = f->fresh;
    u->answered = true;

    bool may_change_world = self->class->roles & VTG_ROLE_BEHAVIOUR;
    convert_update(&handle_of(self)->out, whole);
    permission before = store_enter(f->store, !may_change_world, self->id);
    vtg_result result = callback(code_of(self)->user, u);
    store_leave(f->store, before);
    convert_update(&handle_of(self)->in, whole);
    if (u->jumped) say_jumped(f);
    if (result == VTG_OK && (!u->answered || is_finite(whole))) return u->answered;

    self->faults |= FAULT_UPDATE;
    if (result != VTG_OK) return false;
    char text[400];
    snprintf(text, sizeof text, "%s: update gave a result that is not finite, so it is switched off",
             self->class->name);
    store_log(f->store, VTG_LOG_FAULT, text);
    return false;
}

static bool run(object *self, const frame *f, full_update *whole) {
    return run_callback(self, f, code_of(self)->update, whole);
}

static full_update update_of(const shot *s) {
    vtg_update u = {
        .transform = s->pose,
        .fov = s->lens.fov,
        .pivot = s->pivot,
        .has_subject = s->has_subject,
        .subject = s->subject,
        .shake = s->shake,
        .shake_turn = s->shake_turn,
    };
    return (full_update){u, s->lens};
}

/* Takes an answer into the shot that it was given. A lens value that it left alone is `otherwise`'s. */
static void take_update(const object *self, const full_update *whole, full_lens otherwise, shot *s) {
    const vtg_update *u = &whole->public;
    const vtg_world *handle = handle_of(self);
    full_lens given =
        handle->in.needed ? convert_lens(&handle->in, convert_lens(&handle->out, s->lens)) : s->lens;
    for (int i = 0; i < LENS_COUNT; i++)
        s->lens.value[i] = whole->lens.value[i] != given.value[i] ? whole->lens.value[i] : otherwise.value[i];
    s->pose = u->transform;
    s->has_subject = u->has_subject;
    s->subject = u->subject;
    s->shake = u->shake;
    s->shake_turn = u->shake_turn;
}

/* For a modifier and for `finish`, which can also change `fov` and the pivot in place. */
static void take_changes(const object *self, const full_update *whole, shot *s) {
    full_lens otherwise = s->lens;
    otherwise.fov = whole->public.fov;
    take_update(self, whole, otherwise, s);
    if (whole->public.has_pivot) s->pivot = whole->public.pivot;
}

static bool input(object *self, const frame *f, const event *e) {
    const vtg_class *code = code_of(self);
    bool consumed = false;
    if (code->input && !(self->faults & FAULT_INPUT)) {
        vtg_event described = input_describe(f, e);
        permission before = store_enter(f->store, false, self->id);
        if (code->input(code->user, self->id, &described, &consumed) != VTG_OK) self->faults |= FAULT_INPUT;
        store_leave(f->store, before);
    }
    return consumed || (self->class->roles & LOOKS && source_input(&(link){0}, f, e));
}

static void drive_camera(object *self, const frame *f) {
    if (self->class->roles & LOOKS) source_drive(&(link){0}, f);
}

static bool step_camera(object *self, const frame *f, shot *s) {
    scripted_camera *c = (scripted_camera *)self;
    full_update whole = update_of(s);
    if (!self->view) self->view = f->viewport->base.id;
    if (!sample_sources(self, f) || !run(self, f, &whole)) return false;
    take_update(self, &whole, camera_lens(&c->base, f), s); /* it may have written its own lens */
    s->pivot = whole.public.has_pivot ? whole.public.pivot : s->pose.position;
    if (whole.public.has_pivot && !s->has_subject) shot_from_pivot(s, s->pivot);
    bool zoomed = s->lens.fov != c->base.raw.now.lens.fov;
    if (output_leaps(&c->last, s->pose) || zoomed) say_jumped(f);
    return true;
}

static void finish_camera(object *self, const frame *f, shot *s, bool alone) {
    if (!code_of(self)->finish) return;
    full_update whole = update_of(s);
    whole.public.alone = alone;
    if (run_callback(self, f, code_of(self)->finish, &whole)) take_changes(self, &whole, s);
}

static void seek_camera(object *self, const frame *f, double time) {
    const vtg_class *code = code_of(self);
    if (!code->seek || self->faults & FAULT_UPDATE) return;
    permission before = store_enter(f->store, true, self->id);
    if (code->seek(code->user, self->id, time) != VTG_OK) self->faults |= FAULT_UPDATE;
    store_leave(f->store, before);
}

static bool adopt_camera(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    const vtg_class *code = code_of(self);
    const conversion *out = &handle_of(self)->out;
    bool takes_velocity = false;
    if (!code->match || self->faults & FAULT_UPDATE) return false;
    permission before = store_enter(f->store, true, self->id);
    vtg_result result = code->match(code->user, self->id, convert_pose(out, pose),
                                    convert_point(out, velocity), &takes_velocity);
    store_leave(f->store, before);
    if (result != VTG_OK) self->faults |= FAULT_UPDATE;
    return result == VTG_OK && takes_velocity;
}

/* False if a provider that it must follow has been set to nil. */
static bool follows_something(const object *self) {
    for (const field *d = self->class->properties; d->name; d++) {
        bool is_followed = d->kind == VTG_KIND_PROVIDER && d->flags & VTG_FOLLOWED;
        if (is_followed && !link_is_set((const link *)((const char *)self + d->offset))) return false;
    }
    return true;
}

static bool step_modifier(object *self, const frame *f, shot *s) {
    scripted_modifier *m = (scripted_modifier *)self;
    full_update whole = update_of(s);
    float fov = s->lens.fov;
    whole.public.camera = m->base.camera;
    self->view = f->viewport->base.id;
    if (!sample_sources(self, f)) return follows_something(self) && modifier_hold(&m->base, f, s);
    if (!run(self, f, &whole)) return false;
    take_changes(self, &whole, s);
    if (output_leaps(&m->last, s->pose) || s->lens.fov != fov) say_jumped(f);
    return true;
}

static bool steer(object *self, const frame *f, steering *plan) {
    full_update whole = {.public = {.transform.rotation = IDENTITY, .camera = plan->camera->base.base.id}};
    self->view = f->viewport->base.id;
    if (!sample_sources(self, f) || !run(self, f, &whole)) return false;
    plan->pan = vtg_vec(whole.public.pan_x, whole.public.pan_y, 0);
    plan->zoom = clamp(whole.public.zoom, -MAX_ZOOM_STEP, MAX_ZOOM_STEP);
    plan->only_zooms = plan->zoom != 0 && vec3_equal(plan->pan, ZERO);
    say_jumped(f);
    return true;
}

static bool control_input(object *self, const frame *f, const event *e) {
    self->view = f->viewport->base.id;
    return input(self, f, e);
}

static void drive_cursor(object *self, const frame *f) {
    scripted_cursor *c = (scripted_cursor *)self;
    frame own = frame_on_clock(f, VTG_CLOCK_REAL);
    full_update whole = {.public.transform = c->last.pose};
    own.fresh = self->stepped + 1 != f->store->frame;
    self->stepped = f->store->frame;
    drive_camera(self, f);
    if (!run(self, &own, &whole)) return;
    if (output_leaps(&c->last, whole.public.transform) || whole.public.jumped)
        object_say_jumped(self, f->store);
}

static bool sample_cursor(object *self, const frame *f, vtg_transform *pose) {
    *pose = ((scripted_cursor *)self)->last.pose;
    return true;
}

static void tick_behaviour(object *self, const frame *f) {
    frame own;
    if (behaviour_begin((behaviour *)self, f, &own))
        run(self, &own, &(full_update){.public.transform.rotation = IDENTITY});
}

#define LAST_OUTPUT(type)                                                                                    \
    (const field[]) {                                                                                        \
        {.name = "last output",                                                                              \
         .kind = VTG_KIND_DATA,                                                                              \
         .offset = offsetof(type, last),                                                                     \
         .members = vtg_output_fields},                                                                      \
            END_FIELDS                                                                                       \
    }

static const class templates[] = {
    {.base = &vtg_camera_class,
     .size = sizeof(scripted_camera),
     .roles = CAMERA_ROLES,
     .state = LAST_OUTPUT(scripted_camera),
     .sample = camera_sample,
     .input = input,
     .drive = drive_camera,
     .step = step_camera,
     .finish = finish_camera,
     .seek = seek_camera,
     .adopt = adopt_camera},
    {.base = &vtg_provider_class,
     .size = sizeof(scripted_cursor),
     .roles = VTG_ROLE_CURSOR | VTG_ROLE_PROVIDER,
     .state = LAST_OUTPUT(scripted_cursor),
     .sample = sample_cursor,
     .input = input,
     .drive = drive_cursor},
    {.base = &vtg_modifier_class,
     .size = sizeof(scripted_modifier),
     .roles = VTG_ROLE_MODIFIER,
     .state = LAST_OUTPUT(scripted_modifier),
     .step = step_modifier},
    {.base = &vtg_control_class,
     .size = sizeof(control),
     .roles = VTG_ROLE_CONTROL,
     .input = control_input,
     .steer = steer},
    {.base = &vtg_behaviour_class,
     .size = sizeof(behaviour),
     .roles = VTG_ROLE_BEHAVIOUR | ROOT,
     .roster = BEHAVIOURS,
     .tick = tick_behaviour},
};

const class *scripted_template(unsigned role) {
    static const unsigned roles[] = {VTG_ROLE_CAMERA, VTG_ROLE_CURSOR, VTG_ROLE_MODIFIER, VTG_ROLE_CONTROL,
                                     VTG_ROLE_BEHAVIOUR};
    for (size_t i = 0; i < COUNT(roles); i++)
        if (role & roles[i]) return &templates[i];
    return NULL;
}
