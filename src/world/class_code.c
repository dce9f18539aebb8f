#include "world/class_code.h"

#include <stdio.h>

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

typedef struct outer_code {
    permission permission;
    const class *running;
} outer_code;

static outer_code enter_code(const defined *level, const object *self, const frame *f, bool locked) {
    outer_code outer = {store_enter(f->store, locked, self->id), core_of(f)->running_class};
    core_of(f)->running_class = &level->class;
    return outer;
}

static void leave_code(const frame *f, outer_code outer) {
    core_of(f)->running_class = outer.running;
    store_leave(f->store, outer.permission);
}

typedef vtg_result update_callback(void *user, vtg_update *update);

static bool run_callback(const defined *level, object *self, const frame *f, update_callback *callback,
                         full_update *whole) {
    vtg_update *u = &whole->public;
    if (!callback || self->faults & FAULT_UPDATE) return false;
    u->self = self->id;
    u->dt = f->dt;
    u->fresh = f->fresh;
    u->answered = true;

    bool may_change_world = self->class->roles & VTG_ROLE_BEHAVIOUR;
    convert_update(&level->code.handle->out, whole);
    outer_code outer = enter_code(level, self, f, !may_change_world);
    vtg_result result = callback(level->code.definition.user, u);
    leave_code(f, outer);
    convert_update(&level->code.handle->in, whole);
    u->answered |= whole->has_parent;
    if (u->jumped) say_jumped(f);
    if (result == VTG_OK && (!u->answered || is_finite(whole))) return u->answered;

    self->faults |= FAULT_UPDATE;
    if (result != VTG_OK) return false;
    char text[400];
    snprintf(text, sizeof text, "%s: update gave a result that is not finite, so it is switched off",
             level->class.name);
    store_log(f->store, VTG_LOG_FAULT, text);
    return false;
}

bool code_update(const defined *level, object *self, const frame *f, full_update *whole) {
    return run_callback(level, self, f, level->code.definition.update, whole);
}

bool code_finish(const defined *level, object *self, const frame *f, full_update *whole) {
    return run_callback(level, self, f, level->code.definition.finish, whole);
}

bool code_input(const defined *level, object *self, const frame *f, const event *e) {
    const vtg_class *code = &level->code.definition;
    if (!code->input || self->faults & FAULT_INPUT || e->type == VTG_EVENT_LOOK) return false;
    bool consumed = false;
    vtg_event described = input_describe(f, e);
    outer_code outer = enter_code(level, self, f, false);
    if (code->input(code->user, self->id, &described, &consumed) != VTG_OK) self->faults |= FAULT_INPUT;
    leave_code(f, outer);
    return consumed;
}

void code_seek(const defined *level, object *self, const frame *f, double time) {
    const vtg_class *code = &level->code.definition;
    if (!code->seek || self->faults & FAULT_UPDATE) return;
    outer_code outer = enter_code(level, self, f, true);
    if (code->seek(code->user, self->id, time) != VTG_OK) self->faults |= FAULT_UPDATE;
    leave_code(f, outer);
}

bool code_match(const defined *level, object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    const vtg_class *code = &level->code.definition;
    const conversion *out = &level->code.handle->out;
    if (!code->match || self->faults & FAULT_UPDATE) return false;
    bool takes_velocity = false;
    outer_code outer = enter_code(level, self, f, true);
    vtg_result result = code->match(code->user, self->id, convert_pose(out, pose),
                                    convert_point(out, velocity), &takes_velocity);
    leave_code(f, outer);
    if (result != VTG_OK) self->faults |= FAULT_UPDATE;
    return result == VTG_OK && takes_velocity;
}

full_update update_of_shot(const shot *s) {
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

void update_take(const defined *level, const full_update *whole, full_lens otherwise, shot *s) {
    const vtg_update *u = &whole->public;
    const vtg_world *handle = level->code.handle;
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

void update_take_changes(const defined *level, const full_update *whole, shot *s) {
    full_lens otherwise = s->lens;
    otherwise.fov = whole->public.fov;
    update_take(level, whole, otherwise, s);
    if (whole->public.has_pivot) s->pivot = whole->public.pivot;
}
