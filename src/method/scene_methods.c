/* The methods of the game's own things: targets and colliders. */
#include "method/call.h"

#define MAX_SAMPLE_TIME 1e12 /* seconds */

static bool has_rotation(const invocation *call, size_t index) { return call->given[index].type != VTG_NIL; }

static vtg_result call_teleport(invocation *call) {
    const vtg_quat *rotation = has_rotation(call, 1) ? &call->a[1].quat : NULL;
    teleport_target(call->handle->core, (target *)call->self, call->a[0].vec3, rotation);
    return VTG_OK;
}

static vtg_result call_sample(invocation *call) {
    timed_pose sampled = {call->a[0].wide, call->a[1].transform};
    if (has_rotation(call, 2)) sampled.pose.rotation = call->a[2].quat;
    return target_add_sample((target *)call->self, &call->handle->core->frame, sampled);
}

const method vtg_target_methods[] = {
    {METHOD("teleport", call_teleport,
            "Moves it, and carries its followers along. A rotation turns them too, as a portal does."),
     TAKES({ENTRY("position", POINT), .unit = "m"}, {ENTRY("rotation", ROTATION), .flags = VTG_OPTIONAL})},
    {METHOD("sample", call_sample,
            "Gives a fixed tick's state at a game time, which is shown `delay` seconds late."),
     TAKES(
         {ENTRY("time", NUMBER), .min = -MAX_SAMPLE_TIME, .max = MAX_SAMPLE_TIME, .unit = "s", .flags = WIDE},
         {ENTRY("position", TRANSFORM)}, {ENTRY("rotation", ROTATION), .flags = VTG_OPTIONAL})},
    END_METHODS,
};

static vtg_result call_instance(invocation *call) {
    vtg_id made = vtg_add_instance(call->handle, call->self->id);
    call->results[0] = vtg_object(made);
    return made ? VTG_OK : world_failure(call->handle);
}

const method vtg_collider_methods[] = {
    {METHOD("instance", call_instance, "Another collider that shares its mesh."),
     GIVES({ENTRY("collider", OBJECT), .roles = VTG_ROLE_COLLIDER}), .listed.flags = VTG_METHOD_MAKES,
     .reload = REPEATED, .unrecorded = true},
    END_METHODS,
};
