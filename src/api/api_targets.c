/* The calls that move things: targets, teleports and the origin. */
#include "provider/path.h"
#include "provider/target.h"
#include "storage/journal.h"

vtg_id vtg_target(vtg_world *world, const char *name) {
    if (!world || check_name(HEAP(world), "target", name) != VTG_OK) return 0;
    const object *o = store_find(STORE(world), name);
    if (o && o->class != &vtg_target_class) {
        heap_report(HEAP(world), VTG_ERROR_NAME, "target: the name '%s' is taken, by a %s", name,
                    class_name(o->class));
        return 0;
    }
    if (!o && world_may_change(world) == VTG_OK)
        o = store_make(STORE(world), &vtg_target_class, HOST_OWNER, name, NULL);
    return o ? o->id : 0;
}

vtg_result vtg_target_set(vtg_world *world, vtg_id id, vtg_transform transform) {
    target *t = (target *)world_write(world, id, VTG_ROLE_TARGET);
    if (!t) return world_failure(world);
    TRY(take_pose(world, "Target.transform", &transform));
    vtg_value now = vtg_transform_value((vtg_transform){t->position, t->rotation});
    vtg_value next = vtg_transform_value(transform);
    if (world->core->recorder && (!t->placed || t->sample_count || !value_equal(&now, &next)))
        JOURNAL(world, OP_PLACE, vtg_object(id), next);
    target_place(t, transform);
    return VTG_OK;
}

vtg_result vtg_target_sample(vtg_world *world, vtg_id id, double time, vtg_transform transform) {
    target *t = (target *)world_write(world, id, VTG_ROLE_TARGET);
    if (!t) return world_failure(world);
    if (!(fabs(time) <= 1e12)) return REFUSE(world, "Target.sample: expected a finite time, got %g", time);
    TRY(take_pose(world, "Target.sample", &transform));
    target_add_sample(t, &world->core->frame, (timed_pose){time, transform});
    JOURNAL(world, OP_SAMPLE, vtg_object(id), vtg_transform_value(transform), vtg_number(time));
    return VTG_OK;
}

vtg_result vtg_target_teleport(vtg_world *world, vtg_id id, vtg_vec3 position) {
    target *t = (target *)world_write(world, id, VTG_ROLE_TARGET);
    if (!t) return world_failure(world);
    TRY(take_point(world, "Target.teleport", &position));
    teleport_target(world->core, t, position, NULL);
    JOURNAL(world, OP_TELEPORT, vtg_object(id), vtg_vec3_value(position));
    return VTG_OK;
}

vtg_result vtg_target_portal(vtg_world *world, vtg_id id, vtg_transform transform) {
    target *t = (target *)world_write(world, id, VTG_ROLE_TARGET);
    if (!t) return world_failure(world);
    TRY(take_pose(world, "Target.teleport", &transform));
    teleport_target(world->core, t, transform.position, &transform.rotation);
    JOURNAL(world, OP_PORTAL, vtg_object(id), vtg_transform_value(transform));
    return VTG_OK;
}

vtg_result vtg_shift_origin(vtg_world *world, vtg_vec3 delta) {
    TRY(world_may_change(world));
    store *s = STORE(world);
    if (s->transaction)
        return FAIL(&s->heap, VTG_ERROR_STAGE, "cannot shift the origin inside a load or a transaction");
    TRY(take_point(world, "shift_origin", &delta));
    TRY(origin_shift(world->core, delta));
    JOURNAL(world, OP_SHIFT, vtg_vec3_value(delta));
    return VTG_OK;
}

vtg_result vtg_path_at(vtg_world *world, vtg_id id, double travel, vtg_transform *pose) {
    if (!world_read(world, id, VTG_ROLE_PATH)) return world_failure(world);
    const path *p = path_ready(STORE(world), id);
    if (!p || !pose || !isfinite(travel))
        return REFUSE(world, "Path.at: expected a path with points, and a finite travel");
    travel = path_limit(p, travel * world->in.scale);
    vtg_angles facing = angles_along(IDENTITY, path_heading(p, travel));
    *pose =
        convert_pose(&world->out, (vtg_transform){path_point(p, travel),
                                                  vtg_euler(facing.yaw, facing.pitch, path_roll(p, travel))});
    return VTG_OK;
}
