#include "world/function.h"

#include "world/create.h"

typedef struct function {
    derived base;
    output last;
    vtg_callback *callback; /* NULL in a copy from a save or a packet, which holds its last output */
    void *user;
    vtg_world *handle;
} function;

bool output_leaps(output *last, vtg_transform pose) {
    float step = vtg_distance(pose.position, last->pose.position);
    float turn =
        8 * (1 - quat_alike(pose.rotation, last->pose.rotation)); /* the angle squared, near enough */
    bool leaps = step > 1.5f * last->step + 0.1f || turn > 2 * last->turn + 0.002f;
    *last = (output){true, pose, step, turn};
    return leaps;
}

static vtg_value call(function *fn, store *s, bool locked, vtg_value argument) {
    object *self = &fn->base.base;
    vtg_value result = vtg_nil();
    if (!fn->callback || self->faults) return result;
    permission before = store_enter(s, locked, 0);
    if (fn->callback(fn->user, self->id, argument, &result) != VTG_OK) {
        self->faults = FAULT_UPDATE;
        result = vtg_nil();
    }
    store_leave(s, before);
    return result;
}

void function_notify(store *s, vtg_id id, vtg_value argument) {
    function *fn = (function *)store_get_class(s, id, &vtg_function_class);
    if (fn) call(fn, s, false, argument);
}

/* Only a step changes what it holds: reading it must leave no trace. */
static bool sample(object *self, const frame *f, vtg_transform *pose) {
    function *fn = (function *)self;
    vtg_value result = call(fn, f->store, true, vtg_nil());
    bool given = value_check(&f->store->heap, &result) == VTG_OK && value_transform(&result, pose);
    if (given) *pose = convert_pose(&fn->handle->in, *pose);
    if (!given || !pose_normalize(pose)) {
        *pose = fn->last.pose;
        return fn->last.known;
    }
    if (!f->suspicion || self->stepped == f->store->frame) return true;
    self->stepped = f->store->frame;
    if (output_leaps(&fn->last, *pose)) {
        self->disturbed = f->store->frame;
        frame_suspect(f, MAY_JUMP);
    }
    return true;
}

vtg_id vtg_function(vtg_world *world, vtg_callback *callback, void *user) {
    if (world_may_change(world) != VTG_OK) return 0;
    if (!callback) {
        REFUSE(world, "the callback is NULL");
        return 0;
    }
    function *fn = (function *)create_object(world->core, &vtg_function_class, NULL, NULL, 0);
    if (!fn) return 0;
    fn->callback = callback;
    fn->user = user;
    fn->handle = world;
    return fn->base.base.id;
}

#define SELF output
const field vtg_output_fields[] = {
    STATE(known, BOOL),  STATE_WITH(pose, TRANSFORM, .flags = VTG_MOTION),
    STATE(step, NUMBER), STATE(turn, NUMBER),
    END_FIELDS,
};
#undef SELF

#define SELF function
static const field state[] = {NESTED(last, vtg_output_fields), END_FIELDS};

const class vtg_function_class = {
    .name = "Function",
    .doc = "A function that serves as a provider or an event handler.",
    .base = &vtg_provider_class,
    .size = sizeof(function),
    .roles = VTG_ROLE_PROVIDER | VTG_ROLE_FUNCTION | NOT_MADE,
    .state = state,
    .sample = sample,
};
