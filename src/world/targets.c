/* The calls that move things: targets, teleports and the origin. */
#include "provider/path.h"
#include "provider/target.h"
#include "world/journal.h"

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

static void move_any(const field *d, void *at, void *delta) { field_move(d, at, *(vtg_vec3 *)delta); }

static void move_motion(const field *d, void *at, void *delta) {
    if (d->flags & VTG_MOTION && !field_is_cell(d)) move_any(d, at, delta);
}

static bool follows(const store *s, vtg_id id, const target *t) {
    object *o = store_get(s, id);
    return o && provider_anchor(o, s) == &t->base;
}

/* A camera's modifiers go with it. So do the frozen shots of a blend into it. */
static void carry_followers(store *s, target *t, vtg_vec3 delta) {
    uint64_t carried = ++s->mark;
    EACH_OBJECT (o, s) {
        if (o->class->roles & VTG_ROLE_VIEW) {
            blend_stack *b = &((view *)o)->stack;
            for (int64_t i = 0; i <= b->count && follows(s, ((view *)o)->camera, t); i++)
                if (!blend_feed(b, i)->id) shot_move(&blend_feed(b, i)->last, delta);
        } else if (follows(s, o->id, t)) {
            o->mark = carried;
            const vtg_value *list =
                o->class->roles & VTG_ROLE_CAMERA ? &((camera *)o)->modifiers.value : NULL;
            for (size_t i = 0; list && i < value_items(list); i++) {
                object *each = store_get(s, list->items[i].id);
                if (each && !provider_anchor(each, s)) each->mark = carried;
            }
        }
    }
    EACH_OBJECT (o, s) {
        if (o->mark != carried) continue;
        object_each_field(o, move_motion, &delta);
        if (o->class->roles & VTG_ROLE_CAMERA) camera_jar(o, NULL);
    }
}

vtg_result vtg_target_teleport(vtg_world *world, vtg_id id, vtg_vec3 position) {
    target *t = (target *)world_write(world, id, VTG_ROLE_TARGET);
    if (!t) return world_failure(world);
    TRY(take_point(world, "Target.teleport", &position));
    if (t->placed) carry_followers(STORE(world), t, vtg_sub(position, t->position));
    t->position = position;
    t->placed = true;
    t->base.disturbed = STORE(world)->frame;
    JOURNAL(world, OP_TELEPORT, vtg_object(id), vtg_vec3_value(position));
    return VTG_OK;
}

typedef struct shift_check {
    vtg_vec3 delta;
    bool fits;
} shift_check;

static void check_place(vtg_value *leaf, void *context) {
    shift_check *check = context;
    if (leaf->type == VTG_VEC3 || leaf->type == VTG_TRANSFORM)
        check->fits &= vec3_in_range(vtg_add(leaf->vec3, check->delta));
}

static void check_shift(const field *d, void *at, void *context) {
    shift_check *check = context;
    vtg_value value = field_read(d, at);
    bool is_place = d->kind == VTG_KIND_POINT || d->kind == VTG_KIND_TRANSFORM ||
                    d->kind == VTG_KIND_PROVIDER || d->kind == VTG_KIND_POINTS;
    if ((is_place || d->flags & IN_WORLD) && !(d->flags & RELATIVE)) value_each(&value, check_place, check);
    for (size_t i = 0; d->kind == VTG_KIND_NUMBERS && d->flags & IN_WORLD && i < value_items(&value); i++)
        check->fits &=
            fabs(value.items[i].number + (i % 2 ? check->delta.y : check->delta.x)) <= MAX_COORDINATE;
}

vtg_result vtg_shift_origin(vtg_world *world, vtg_vec3 delta) {
    TRY(world_may_change(world));
    store *s = STORE(world);
    if (s->transaction)
        return FAIL(&s->heap, VTG_ERROR_STAGE, "cannot shift the origin inside a load or a transaction");
    TRY(take_point(world, "shift_origin", &delta));
    shift_check check = {delta, true};
    EACH_OBJECT (o, s) object_each_field(o, check_shift, &check);
    if (!check.fits) return REFUSE(world, "shift_origin: it would take a position past 1e9");
    EACH_OBJECT (o, s) {
        object_each_field(o, move_any, &delta);
        if (o->class->roles & VTG_ROLE_VIEW)
            view_count_cut((view *)o); /* a RemoteCamera must not glide across */
    }
    s->collider_poses++;
    JOURNAL(world, OP_SHIFT, vtg_vec3_value(delta));
    return VTG_OK;
}

vtg_result vtg_path_at(vtg_world *world, vtg_id id, double travel, vtg_transform *pose) {
    if (!world_read(world, id, VTG_ROLE_PATH)) return world_failure(world);
    const path *p = path_ready(STORE(world), id);
    if (!p || !pose || !isfinite(travel))
        return REFUSE(world, "Path.at: expected a path with points, and a finite travel");
    travel = path_limit(p, travel);
    vtg_angles facing = angles_along(IDENTITY, path_heading(p, travel));
    *pose =
        convert_pose(&world->out, (vtg_transform){path_point(p, travel),
                                                  vtg_euler(facing.yaw, facing.pitch, path_roll(p, travel))});
    return VTG_OK;
}
