#include "world/world.h"

#include "object/names.h"

vtg_result world_may_change(vtg_world *world) {
    if (!world) return VTG_ERROR_ARGUMENT;
    if (!STORE(world)->locked) return VTG_OK;
    return FAIL(
        HEAP(world), VTG_ERROR_STAGE,
        "not allowed at this stage of the frame: while cameras step, a callback may only read, sweep, notify and write its own properties");
}

vtg_result world_is_idle(vtg_world *world, const char *what) {
    if (!world) return VTG_ERROR_ARGUMENT;
    if (!STORE(world)->callbacks && !STORE(world)->transaction) return VTG_OK;
    return FAIL(HEAP(world), VTG_ERROR_STAGE, "cannot %s inside a callback, a load or a transaction", what);
}

object *world_read(vtg_world *world, vtg_id id, unsigned roles) {
    return world ? store_expect(STORE(world), id, roles) : NULL;
}

object *world_write(vtg_world *world, vtg_id id, unsigned roles) {
    object *o = world_read(world, id, roles);
    if (!o || id == STORE(world)->writer || world_may_change(world) == VTG_OK) return o;
    heap_explain(HEAP(world), "changing a %s", o->class->name);
    return NULL;
}

object *world_read_class(vtg_world *world, vtg_id id, const class *of) {
    object *o = world_read(world, id, 0);
    if (!o || class_is(o->class, of)) return o;
    heap_report(HEAP(world), VTG_ERROR_ID, "expected a %s, got a %s", of->name, o->class->name);
    return NULL;
}

vtg_result check_name(heap *h, const char *what, const char *name) {
    if (name && *name && *name != HIDDEN_MARK && memchr(name, 0, MAX_NAME + 1)) return VTG_OK;
    return FAIL(h, VTG_ERROR_NAME, "%s: expected a name of 1 to %d bytes", what, MAX_NAME);
}

vtg_result take_point(vtg_world *world, const char *what, vtg_vec3 *point) {
    *point = convert_point(&world->in, *point);
    return vec3_in_range(*point) ? VTG_OK : REFUSE(world, "%s: expected a finite vec3 within 1e9", what);
}

vtg_result take_pose(vtg_world *world, const char *what, vtg_transform *pose) {
    *pose = convert_pose(&world->in, *pose);
    return pose_normalize(pose)
               ? VTG_OK
               : REFUSE(world, "%s: expected a finite position within 1e9 and a rotation that is not zero",
                        what);
}

vtg_value give_value(vtg_world *world, const field *d, vtg_value v) {
    if (!world->out.needed) return v;
    arena_reset(HEAP(world), &world->core->outbound);
    return convert_value(&world->out, HEAP(world), &world->core->outbound, d, &v) == VTG_OK ? v : vtg_nil();
}
