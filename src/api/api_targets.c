/* The calls that move things: targets and the origin. */
#include "provider/target.h"
#include "storage/journal.h"

vtg_id vtg_target(vtg_world *world, const char *name) {
    if (!world || check_name(HEAP(world), "target", name) != VTG_OK) return 0;
    const object *o = store_find(STORE(world), name);
    if (o && o->class != &vtg_target_class) {
        heap_report(HEAP(world), VTG_ERROR_NAME, "target: the name '%s' is taken, by a %s", name,
                    o->class->name);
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
