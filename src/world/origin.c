/* Moves the origin: every place in the world, by the same amount. */
#include "world/layering.h"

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

bool origin_can_move(object *o, vtg_vec3 delta) {
    shift_check check = {delta, true};
    object_each_field(o, check_shift, &check);
    return check.fits;
}

vtg_result origin_shift(core *c, vtg_vec3 delta) {
    store *s = &c->store;
    EACH_OBJECT (o, s)
        if (!origin_can_move(o, delta))
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "shift_origin: it would take a position past 1e9");

    EACH_OBJECT (o, s) object_move(o, delta);
    EACH_LISTED (o, s, VIEWS) view_count_cut((view *)o); /* a RemoteCamera must not glide across */
    s->collider_poses++;
    for (size_t i = 0; i < trace_count(s); i++)
        trace_at(s, i)->made.position = vtg_add(trace_at(s, i)->made.position, delta);
    layering_forget(c);
    c->origin[0] += delta.x;
    c->origin[1] += delta.y;
    c->origin[2] += delta.z;
    owner *owners = s->owners.data;
    for (size_t i = 0; i < s->owners.size / sizeof *owners; i++)
        owners[i].origin = vtg_add(owners[i].origin, delta);
    return VTG_OK;
}
