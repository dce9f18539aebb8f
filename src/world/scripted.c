/* The slots of a defined class, which call its code. */
#include "camera/camera2d.h"
#include "modifier/modifier.h"
#include "world/classes.h"
#include "world/function.h"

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

typedef struct behaviour {
    object base;
    bool active;
    int clock;
} behaviour;

static const binding *code_of(const object *o) { return &((const defined *)o->class)->code; }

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

static bool run(object *self, const frame *f, vtg_update *update, bool locked) {
    const binding *code = code_of(self);
    if (!code->update || self->faults & FAULT_UPDATE) return false;
    update->self = self->id;
    update->dt = f->dt;
    update->fresh = f->fresh;
    update->answered = true;
    update->transform = convert_pose(&code->handle->out, update->transform);
    permission before = store_enter(f->store, locked, self->id);
    vtg_result result = code->update(code->user, update);
    store_leave(f->store, before);
    update->transform = convert_pose(&code->handle->in, update->transform);
    update->pivot = convert_point(&code->handle->in, update->pivot);
    bool finite = pose_normalize(&update->transform) && vec3_in_range(update->pivot) &&
                  isfinite(update->fov) && vec3_in_range(vtg_vec(update->pan_x, update->pan_y, update->zoom));
    if (result == VTG_OK && (finite || !update->answered)) return update->answered;
    self->faults |= FAULT_UPDATE;
    if (result != VTG_OK) return false;
    char text[400];
    snprintf(text, sizeof text, "%s: update gave a result that is not finite, so it is switched off",
             self->class->name);
    vtg_log(code->handle, VTG_LOG_FAULT, text);
    return false;
}

static bool input(object *self, const frame *f, const event *e) {
    const binding *code = code_of(self);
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
    vtg_update update = {.transform = s->pose, .fov = s->lens.fov};
    if (!self->view) self->view = f->seat->base.id;
    if (!sample_sources(self, f) || !run(self, f, &update, true)) return false;
    s->pose = update.transform;
    s->lens = camera_lens(&c->base);
    if (update.has_pivot)
        shot_from_pivot(s, update.pivot);
    else
        shot_from_eye(s, s->pose.position);
    if (output_leaps(&c->last, s->pose) || fabsf(s->lens.fov - c->base.shown.now.lens.fov) > 0.1f)
        frame_suspect(f, MAY_JUMP);
    return true;
}

static bool step_modifier(object *self, const frame *f, shot *s) {
    scripted_modifier *m = (scripted_modifier *)self;
    vtg_update update = {.transform = s->pose, .fov = s->lens.fov, .camera = m->base.camera};
    self->view = f->seat->base.id;
    if (!sample_sources(self, f) || !run(self, f, &update, true)) return false;
    if (output_leaps(&m->last, update.transform) || update.fov != s->lens.fov) frame_suspect(f, MAY_JUMP);
    s->pose = update.transform;
    s->lens.fov = update.fov;
    return true;
}

static bool steer(object *self, const frame *f, steering *plan) {
    vtg_update update = {.transform.rotation = IDENTITY, .camera = plan->camera->base.base.id};
    self->view = f->seat->base.id;
    if (!sample_sources(self, f) || !run(self, f, &update, true)) return false;
    plan->pan = vtg_vec(update.pan_x, update.pan_y, 0);
    plan->zoom = clamp(update.zoom, -30, 30);
    frame_suspect(f, MAY_JUMP);
    return true;
}

static bool control_input(object *self, const frame *f, const event *e) {
    self->view = f->seat->base.id;
    return input(self, f, e);
}

static void drive_cursor(object *self, const frame *f) {
    scripted_cursor *c = (scripted_cursor *)self;
    frame own = frame_on_clock(f, VTG_CLOCK_REAL);
    vtg_update update = {.transform = c->last.pose};
    own.fresh = self->stepped + 1 != f->store->frame;
    self->stepped = f->store->frame;
    drive_camera(self, f);
    if (run(self, &own, &update, true) && output_leaps(&c->last, update.transform))
        self->disturbed = f->store->frame;
}

static bool sample_cursor(object *self, const frame *f, vtg_transform *pose) {
    *pose = ((scripted_cursor *)self)->last.pose;
    return true;
}

static void tick_behaviour(object *self, const frame *f) {
    if (!((behaviour *)self)->active) return;
    frame own = frame_on_clock(f, ((behaviour *)self)->clock);
    own.fresh = self->stepped + 1 != f->store->frame;
    self->stepped = f->store->frame;
    run(self, &own, &(vtg_update){.transform.rotation = IDENTITY}, false);
}

#define SELF behaviour
static const field behaviour_properties[] = {
    BOOLEAN(active, true, "False skips it."),
    CHOICE(clock, "game", vtg_clock_names, "The clock that it runs on."),
    END_FIELDS,
};

const class vtg_behaviour_class = {
    .name = "Behaviour",
    .doc =
        "What directors, sequences and classes from `vt.define_behaviour` have. They update in every frame.",
    .base = &vtg_object_class,
    .size = sizeof(behaviour),
    .roles = VTG_ROLE_BEHAVIOUR | NOT_MADE,
    .properties = behaviour_properties,
};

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
     .step = step_camera},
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
