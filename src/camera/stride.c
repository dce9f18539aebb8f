#include "camera/stride.h"

#include "modifier/tracking.h"
#include "provider/target.h"

/* A base is not in the picture, so nothing that it does is a jump. */
static bool base_pose(vtg_id base, const frame *f, vtg_transform *pose) {
    if (!base) return false;
    frame quiet = *f;
    quiet.jump = NULL;
    return id_pose(base, &quiet, pose);
}

static void note_base(stride_state *state, const link *subject, const frame *f) {
    object *followed = store_get(f->store, subject->id);
    if (followed && !(followed->class->roles & VTG_ROLE_TARGET))
        followed = provider_anchor(followed, f->store);
    vtg_transform base;
    state->base = followed ? ((target *)followed)->stands_on.id : 0;
    if (base_pose(state->base, f, &base))
        state->on_base = vtg_compose(vtg_invert(base), (vtg_transform){state->place, IDENTITY});
    else
        state->base = 0;
}

bool stride_take(stride_state *state, const object *self, const link *subject, const frame *f, stride *out) {
    *out = (stride){.velocity = f->drift};
    if (!follow_subject(self, subject, f, &out->pose, &out->moved)) return false;

    /* Where it would be now, had it stood still. */
    vtg_transform carried = {state->place, IDENTITY};
    vtg_transform base;
    if (base_pose(state->base, f, &base)) carried = vtg_compose(base, state->on_base);

    float dt = (float)f->dt;
    if (f->fresh || !state->known) {
        state->speed = vtg_length(f->drift);
    } else if (out->moved) {
        vtg_vec3 step = vtg_sub(out->pose.position, carried.position);
        out->moved = !step_leaps(vtg_length(step), state->speed * dt, 0);
        if (dt > NO_TIME)
            state->speed = least(vtg_length(step) / dt, MAX_LENGTH); /* two leaps in a row are speed */
        if (out->moved) out->step = step;
        if (out->moved && dt > NO_TIME) out->velocity = vtg_scale(step, 1 / dt);
        if (out->moved && state->base)
            out->base_turn = vtg_dot(quat_log(carried.rotation), viewport_up(f->viewport));
    }

    state->known = true;
    state->place = out->pose.position;
    note_base(state, subject, f);
    return true;
}

#define SELF stride_state
const field vtg_stride_fields[] = {
    STATE(known, BOOL),
    MOTION(place, POINT),
    STATE(speed, NUMBER),
    STATE_WITH(base, OBJECT, .roles = VTG_ROLE_PROVIDER, .flags = WEAK),
    STATE_WITH(on_base, TRANSFORM, .flags = RELATIVE),
    END_FIELDS,
};
