#include "provider/function.h"

static vtg_value call(function *fn, store *s, bool locked, vtg_value argument) {
    object *self = &fn->base.base;
    vtg_value result = vtg_nil();
    if (!fn->callback || self->faults) return result;
    bool is_watched = s->watch_call && self->owner == HOST_OWNER;
    if (is_watched) s->watch_call(s, self, NULL);
    permission before = store_enter(s, locked, 0);
    if (fn->callback(fn->user, self->id, argument, &result) != VTG_OK) {
        self->faults = FAULT_UPDATE;
        result = vtg_nil();
    }
    store_leave(s, before);
    if (is_watched) s->watch_call(s, self, &result);
    return result;
}

vtg_value function_call(store *s, vtg_id id, vtg_value argument) {
    function *fn = (function *)store_get_as(s, id, VTG_ROLE_FUNCTION);
    return fn ? call(fn, s, false, argument) : vtg_nil();
}

vtg_value function_evaluate(store *s, const vtg_value *value) {
    if (!value) return vtg_nil();
    return value->type == VTG_OBJECT ? function_call(s, value->id, vtg_list(NULL, 0)) : *value;
}

/* Only a step changes what it holds: reading it must leave no trace. */
static bool sample(object *self, const frame *f, vtg_transform *pose) {
    function *fn = (function *)self;
    vtg_value result = call(fn, f->store, true, vtg_nil());
    bool given = value_check(&f->store->heap, &result) == VTG_OK && value_transform(&result, pose);
    if (given) *pose = convert_pose(fn->in, *pose);
    if (!given || !pose_normalize(pose)) {
        *pose = fn->last.pose;
        return fn->last.known;
    }
    if (!f->steps_cameras || self->stepped == f->store->frame) return true;
    self->stepped = f->store->frame;
    if (output_leaps(&fn->last, *pose)) object_say_jumped(self, f->store);
    return true;
}

#define SELF function
static const field state[] = {NESTED(last, vtg_output_fields), END_FIELDS};

const class vtg_function_class = {
    .name = "Function",
    .doc = "A function that serves as a provider or an event handler.",
    .base = &vtg_provider_class,
    .size = sizeof(function),
    .roles = VTG_ROLE_PROVIDER | VTG_ROLE_FUNCTION | NOT_MADE,
    .saving = SAVED_AS_LAST_RESULT,
    .state = state,
    .sample = sample,
};
