#include "world/space.h"

static bool is_axis(vtg_vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z) == 1 && vtg_dot(v, v) == 1; }

bool space_conversions(const vtg_space *space, conversion *in, conversion *out) {
    vtg_vec3 r = space->right;
    vtg_vec3 u = space->up;
    vtg_vec3 back = vtg_sub(ZERO, space->forward);
    float handedness = vtg_dot(vtg_cross(r, u), back);
    float units = space->units_per_metre;
    if (!is_axis(r) || !is_axis(u) || !is_axis(back) || handedness == 0 || !(units >= 1e-6f && units <= 1e6f))
        return false;
    bool needed = r.x != 1 || u.y != 1 || back.z != 1 || units != 1;
    *out = (conversion){{r, u, back}, handedness, units, needed};
    *in = (conversion){
        {{r.x, u.x, back.x}, {r.y, u.y, back.y}, {r.z, u.z, back.z}}, handedness, 1.0 / units, needed};
    return true;
}

/* A rotation's axis is not a true vector: a mirror flips it once more. */
static vtg_quat convert_rotation(const conversion *c, vtg_quat q) {
    vtg_vec3 axis = vtg_scale(convert_direction(c, vtg_vec(q.x, q.y, q.z)), c->handedness);
    return (vtg_quat){axis.x, axis.y, axis.z, q.w};
}

vtg_transform convert_pose(const conversion *c, vtg_transform pose) {
    return c->needed ? (vtg_transform){convert_point(c, pose.position), convert_rotation(c, pose.rotation)}
                     : pose;
}

bool unit_is_length(const char *unit) { return unit && (!strcmp(unit, "m") || !strcmp(unit, "m/s")); }

static vtg_result convert_tree(const conversion *c, heap *h, arena *scratch, vtg_kind kind, bool lengths,
                               vtg_value *v) {
    bool places = kind == VTG_KIND_POINT || kind == VTG_KIND_POINTS || kind == VTG_KIND_PROVIDER ||
                  kind == VTG_KIND_TRANSFORM;
    vtg_value as;
    double number;
    if ((places || kind == VTG_KIND_VECTOR) && value_vec3(v, &as.vec3)) *v = vtg_vec3_value(as.vec3);
    if (kind == VTG_KIND_ROTATION && value_quat(v, &as.quat)) *v = vtg_quat_value(as.quat);
    if (v->type == VTG_VEC3)
        v->vec3 =
            kind != VTG_KIND_VECTOR || lengths ? convert_point(c, v->vec3) : convert_direction(c, v->vec3);
    if (v->type == VTG_QUAT) v->quat = convert_rotation(c, v->quat);
    if (v->type == VTG_TRANSFORM) v->transform = convert_pose(c, v->transform);
    if (lengths && kind != VTG_KIND_DATA && value_number(v, &number)) *v = vtg_number(number * c->scale);

    size_t count = value_items(v);
    if (!count) return VTG_OK;
    vtg_value *items = arena_new(h, scratch, count * sizeof *items);
    if (!items) return VTG_ERROR_MEMORY;
    v->items = memcpy(items, v->items, count * sizeof *items);
    for (size_t i = 0; i < count; i++) {
        bool is_radius = v->type == VTG_MAP && i % 2 && value_is(&items[i - 1], "radius");
        TRY(convert_tree(c, h, scratch, is_radius ? VTG_KIND_NUMBER : kind, lengths, &items[i]));
    }
    return VTG_OK;
}

vtg_result convert_value(const conversion *c, heap *h, arena *scratch, const field *d, vtg_value *v) {
    TRY(value_check(h, v));
    if (!c->needed) return VTG_OK;
    TRY(convert_tree(c, h, scratch, d ? d->kind : VTG_KIND_DATA, d && unit_is_length(d->unit), v));
    if (d && d->flags & PER_AXIS && v->type == VTG_VEC3)
        v->vec3 = vtg_vec(fabsf(v->vec3.x), fabsf(v->vec3.y), fabsf(v->vec3.z));
    return VTG_OK;
}
