/* The slots of a defined class. One that extends another runs its parent's slot and then its own code, so
 * most slots here take the class that they stand for, and call themselves for a parent that is defined too.
 */
#include "camera2d/camera2d.h"
#include "director/behaviour.h"
#include "world/class_code.h"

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

static const defined *own_class(const object *o) { return (const defined *)o->class; }

static output *last_output(object *o) { return (output *)((char *)o + own_class(o)->output_offset); }

/* NULL unless it extends one. */
static const class *parent_of(const defined *level) {
    return level->class.base->step ? level->class.base : NULL;
}

static void sample_provider(vtg_id id, void *f) { id_pose(id, f, &(vtg_transform){0}); }

/* Steps the cameras that it reads. False if what it follows has no pose. */
static bool sample_sources(const defined *level, object *self, const frame *f) {
    bool ready = true;
    for (const field *d = level->class.properties; d->name; d++) {
        void *at = (char *)self + d->offset;
        if (d->kind == VTG_KIND_PROVIDER)
            ready &= link_pose(at, f, &(vtg_transform){0}) || !(d->flags & VTG_FOLLOWED);
        else if (d->kind == VTG_KIND_OBJECT || d->kind == VTG_KIND_OBJECTS)
            field_each_id(d, at, sample_provider, (void *)f);
    }
    return ready;
}

/* A default is only stored, so one whose property does more when it is written must be written as well. */
static vtg_result begin(object *self, const frame *f) {
    for (const class *c = self->class; as_defined(c); c = c->base) {
        for (const field *d = c->properties; d->name; d++)
            if (d->wrote && class_field(self->class, d->name) == d)
                TRY(property_set(self, &(change){d, field_default(d)}, 1, f, false));
    }
    return VTG_OK;
}

static bool adds_look(const class *c) { return c->roles & LOOKS && !(c->base->roles & LOOKS); }

/* Built-in code reads held keys and sticks in every frame, so to keep their events from it is not enough. */
static void withhold(const object *self, viewport *s, const event *e) {
    if (self->id != s->holder) return;
    if (e->type == VTG_EVENT_KEY) viewport_put_key(s, e->code, e->down, true);
    if (e->type == VTG_EVENT_AXIS) viewport_put_axis(s, e->code, e->value, true);
}

static bool input_as(const class *c, object *self, const frame *f, const event *e) {
    if (!as_defined(c)) return c->input && c->input(self, f, e);
    if (code_input(as_defined(c), self, f, e)) {
        withhold(self, f->viewport, e);
        return true;
    }
    if (parent_of(as_defined(c)) && input_as(c->base, self, f, e)) return true;
    return adds_look(c) && source_input(&(link){0}, f, e);
}

static bool input(object *self, const frame *f, const event *e) { return input_as(self->class, self, f, e); }

static void drive(object *self, const frame *f) {
    const class *c = self->class;
    for (; as_defined(c); c = c->base)
        if (adds_look(c)) source_drive(&(link){0}, f);
    if (c->drive) c->drive(self, f);
}

static bool step_own_camera(const defined *level, object *self, const frame *f, shot *s) {
    full_update whole = update_of_shot(s);
    if (!sample_sources(level, self, f) || !code_update(level, self, f, &whole)) return false;
    update_take(level, &whole, camera_lens((camera *)self, f), s); /* it may have written its own lens */
    s->pivot = whole.public.has_pivot ? whole.public.pivot : s->pose.position;
    if (whole.public.has_pivot && !s->has_subject) shot_from_pivot(s, s->pivot);
    return true;
}

/* `has_code` gets true if any code made or changed the shot. */
static bool step_camera_as(const class *c, object *self, const frame *f, shot *s, bool *has_code) {
    const defined *level = as_defined(c);
    if (!level) return c->step(self, f, s);
    *has_code |= level->code.definition.update != NULL;
    if (!parent_of(level)) return step_own_camera(level, self, f, s);
    if (!step_camera_as(c->base, self, f, s, has_code) || !sample_sources(level, self, f)) return false;

    /* A parent with no boom has its pivot at its eye, and still has once the eye is moved. */
    full_update whole = update_of_shot(s);
    whole.has_parent = true;
    whole.public.has_pivot = !vec3_equal(s->pivot, s->pose.position);
    if (!code_update(level, self, f, &whole)) return true;
    update_take_changes(level, &whole, s);
    if (!whole.public.has_pivot) s->pivot = s->pose.position;
    return true;
}

static bool step_camera(object *self, const frame *f, shot *s) {
    bool has_code = false;
    if (!self->view) self->view = f->viewport->base.id;
    if (!step_camera_as(self->class, self, f, s, &has_code)) return false;
    if (has_code) continuity_note_writer(self, f->store);
    bool zoomed = s->lens.fov != ((camera *)self)->raw.now.lens.fov;
    bool leaps = has_code && (output_leaps(last_output(self), s->pose) || zoomed);
    if (leaps && !object_surges(self, f->store)) say_jumped(f);
    return true;
}

static void finish_as(const class *c, object *self, const frame *f, shot *s, bool alone) {
    const defined *level = as_defined(c);
    if (!level) {
        if (c->finish) c->finish(self, f, s, alone);
        return;
    }
    finish_as(c->base, self, f, s, alone);
    if (!level->code.definition.finish) return;
    full_update whole = update_of_shot(s);
    whole.public.alone = alone;
    if (code_finish(level, self, f, &whole)) update_take_changes(level, &whole, s);
}

static void finish_camera(object *self, const frame *f, shot *s, bool alone) {
    finish_as(self->class, self, f, s, alone);
}

static void seek_as(const class *c, object *self, const frame *f, double time) {
    if (as_defined(c)) {
        seek_as(c->base, self, f, time);
        code_seek(as_defined(c), self, f, time);
    } else if (c->seek) {
        c->seek(self, f, time);
    }
}

static void seek_camera(object *self, const frame *f, double time) { seek_as(self->class, self, f, time); }

static bool adopt_as(const class *c, object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    if (!as_defined(c)) return c->adopt && c->adopt(self, f, pose, velocity);
    bool parent_takes_velocity = adopt_as(c->base, self, f, pose, velocity);
    return code_match(as_defined(c), self, f, pose, velocity) || parent_takes_velocity;
}

static bool adopt_camera(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    return adopt_as(self->class, self, f, pose, velocity);
}

/* False if a provider that it must follow has been set to nil. */
static bool follows_something(const defined *level, const object *self) {
    for (const field *d = level->class.properties; d->name; d++) {
        bool is_followed = d->kind == VTG_KIND_PROVIDER && d->flags & VTG_FOLLOWED;
        if (is_followed && !link_is_set((const link *)((const char *)self + d->offset))) return false;
    }
    return true;
}

/* `has_code` gets true if any code changed the shot. */
static bool step_modifier_as(const class *c, object *self, const frame *f, shot *s, bool *has_code) {
    const defined *level = as_defined(c);
    if (!level) return c->step && c->step(self, f, s);
    modifier *m = (modifier *)self;
    if (!sample_sources(level, self, f)) return follows_something(level, self) && modifier_hold(m, f, s);
    bool parent_changed_it = step_modifier_as(c->base, self, f, s, has_code);

    full_update whole = update_of_shot(s);
    whole.has_parent = parent_of(level);
    whole.public.camera = m->camera;
    if (!code_update(level, self, f, &whole)) return parent_changed_it;
    update_take_changes(level, &whole, s);
    *has_code = true;
    return true;
}

static bool step_modifier(object *self, const frame *f, shot *s) {
    float fov = s->lens.fov;
    bool has_code = false;
    self->view = f->viewport->base.id;
    if (!step_modifier_as(self->class, self, f, s, &has_code)) return false;
    bool leaps = has_code && (output_leaps(last_output(self), s->pose) || s->lens.fov != fov);
    const object *served = store_get(f->store, ((modifier *)self)->camera);
    if (leaps && !object_surges(served ? served : self, f->store)) say_jumped(f);
    return true;
}

static bool steer(object *self, const frame *f, steering *plan) {
    full_update whole = {.public = {.transform.rotation = IDENTITY, .camera = plan->camera->base.base.id}};
    self->view = f->viewport->base.id;
    if (!sample_sources(own_class(self), self, f) || !code_update(own_class(self), self, f, &whole))
        return false;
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
    drive(self, f);
    if (!code_update(own_class(self), self, &own, &whole)) return;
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
        code_update(own_class(self), self, &own, &(full_update){.public.transform.rotation = IDENTITY});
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
     .begin = begin,
     .sample = camera_sample,
     .input = input,
     .drive = drive,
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

class scripted_extension(const class *parent) {
    const class *template = scripted_template(parent->roles);
    class made = *parent;
    made.base = parent;
    made.shown_as_base = false;
    made.roles &= ~(unsigned)SHADOWABLE_CLASS;

    /* Each of these is found through `base`. */
    made.state = NULL;
    made.methods = NULL;
    made.check = NULL;
    made.adjust = made.end = NULL;
    made.draw = NULL;

    assert(!parent->begin || parent->begin == begin);
    made.begin = begin;
    made.step = template->step;
    made.input = template->input;
    made.drive = template->drive;
    made.finish = template->finish;
    made.seek = template->seek;
    made.adopt = template->adopt;
    return made;
}
