#include "object/space.h"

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

static vtg_quat convert_rotation(const conversion *c, vtg_quat q) {
    vtg_vec3 axis = convert_turn(c, vtg_vec(q.x, q.y, q.z));
    return (vtg_quat){axis.x, axis.y, axis.z, q.w};
}

vtg_transform convert_pose(const conversion *c, vtg_transform pose) {
    return c->needed ? (vtg_transform){convert_point(c, pose.position), convert_rotation(c, pose.rotation)}
                     : pose;
}

bool unit_is_length(const char *unit) { return unit && (!strcmp(unit, "m") || !strcmp(unit, "m/s")); }

static void swap(float *a, float *b) {
    float held = *a;
    *a = *b;
    *b = held;
}

void order_corners(const conversion *c, vtg_vec3 *low, vtg_vec3 *high) {
    vtg_vec3 signs = convert_direction(c, vtg_vec(1, 1, 1));
    if (signs.x < 0) swap(&low->x, &high->x);
    if (signs.y < 0) swap(&low->y, &high->y);
    if (signs.z < 0) swap(&low->z, &high->z);
}

const field *low_corner_of(const class *of, const field *d) {
    EACH_FIELD (each, d->kind == VTG_KIND_POINT ? of : NULL)
        if (each->flags & LOW_CORNER && (d == each || d == each + 1)) return each;
    return NULL;
}

static void order_entry(const conversion *c, const field *keys, const vtg_value *map) {
    for (const field *key = keys; key && key->name; key++) {
        if (!(key->flags & LOW_CORNER)) continue;
        vtg_value *low = (vtg_value *)value_entry(map, key->name);
        vtg_value *high = (vtg_value *)value_entry(map, key[1].name);
        if (low && high && low->type == VTG_VEC3 && high->type == VTG_VEC3)
            order_corners(c, &low->vec3, &high->vec3);
    }
}

/* Two numbers are a point on the ground: the host's two level axes, in order. Only a host writes one. */
static bool read_ground_point(const conversion *c, const vtg_value *v, vtg_vec3 *out) {
    double a, b;
    if (v->type != VTG_LIST || v->size != 2 || !value_number(&v->items[0], &a) ||
        !value_number(&v->items[1], &b))
        return false;
    if (c->axes[0].y != 0)
        *out = vtg_vec(0, (float)a, (float)b);
    else if (c->axes[1].y != 0)
        *out = vtg_vec((float)a, 0, (float)b);
    else
        *out = vtg_vec((float)a, (float)b, 0);
    return true;
}

static bool is_place(vtg_kind kind) {
    return kind == VTG_KIND_POINT || kind == VTG_KIND_POINTS || kind == VTG_KIND_PROVIDER ||
           kind == VTG_KIND_TRANSFORM;
}

/* Plain data: its vec3s are taken for places, and its numbers are left alone. */
static const field plain_data = {.kind = VTG_KIND_DATA};

static const field *entry_field(const field *d, const vtg_value *key) {
    for (const field *entry = d->entries; entry && entry->name; entry++)
        if (value_is(key, entry->name) ||
            (d->flags & IN_ORDER && key->type == VTG_INTEGER && key->integer == entry - d->entries + 1))
            return entry;
    return d->entries ? &plain_data : d;
}

static vtg_result convert_tree(const conversion *c, heap *h, arena *scratch, const field *d, vtg_value *v) {
    bool is_length = unit_is_length(d->unit);
    bool is_direction = d->kind == VTG_KIND_VECTOR && !is_length;
    vtg_value as;
    double number;
    bool has_vectors =
        is_place(d->kind) || d->kind == VTG_KIND_VECTOR || (d->kind == VTG_KIND_DATA && d->flags & IN_WORLD);
    if (has_vectors && value_vec3(v, &as.vec3)) *v = vtg_vec3_value(as.vec3);
    if (d->kind == VTG_KIND_POINTS && read_ground_point(c, v, &as.vec3)) *v = vtg_vec3_value(as.vec3);
    if (d->kind == VTG_KIND_ROTATION && value_quat(v, &as.quat)) *v = vtg_quat_value(as.quat);
    if (v->type == VTG_VEC3)
        v->vec3 = is_direction ? convert_direction(c, v->vec3) : convert_point(c, v->vec3);
    if (v->type == VTG_QUAT) v->quat = convert_rotation(c, v->quat);
    if (v->type == VTG_TRANSFORM) v->transform = convert_pose(c, v->transform);
    if (is_length && d->kind != VTG_KIND_DATA && value_number(v, &number)) *v = vtg_number(number * c->scale);

    size_t count = value_items(v);
    if (!count) return VTG_OK;
    vtg_value *items = arena_new(h, scratch, count * sizeof *items);
    if (!items) return VTG_ERROR_MEMORY;
    v->items = memcpy(items, v->items, count * sizeof *items);
    bool is_entry_in_order = d->flags & IN_ORDER && v->type == VTG_LIST && items->type < VTG_LIST;
    for (size_t i = 0; i < count; i++) {
        bool has_key = v->type == VTG_MAP && i % 2;
        const field *part = has_key ? entry_field(d, &items[i - 1]) : d;
        if (is_entry_in_order)
            part = entry_field(d, &(vtg_value){.type = VTG_INTEGER, .integer = (int64_t)i + 1});
        TRY(convert_tree(c, h, scratch, part, &items[i]));
    }
    order_entry(c, d->entries, v);
    return VTG_OK;
}

full_lens convert_lens(const conversion *c, full_lens lens) {
    for (int i = 0; c->needed && i < LENS_COUNT; i++)
        if (unit_is_length(vtg_lens_rows[i].unit)) lens.value[i] = convert_length(c, lens.value[i]);
    return lens;
}

vtg_result convert_value(const conversion *c, heap *h, arena *scratch, const field *d, vtg_value *v) {
    TRY(value_check(h, v));
    if (!c->needed) return VTG_OK;
    TRY(convert_tree(c, h, scratch, d ? d : &plain_data, v));
    if (d && d->flags & PER_AXIS && v->type == VTG_VEC3)
        v->vec3 = vtg_vec(fabsf(v->vec3.x), fabsf(v->vec3.y), fabsf(v->vec3.z));
    return VTG_OK;
}
