#include "provider/volume.h"

#include "object/method.h"
#include "object/sketch.h"

vtg_result volume_check_id(store *s, vtg_id id) {
    const object *o = store_get(s, id);
    if (!o || volume_of(s, id)) return VTG_OK;
    return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "volume: expected a Volume, got a %s", o->class->name);
}

bool volume_pose(const volume *v, const frame *f, vtg_transform *pose) {
    vtg_transform parent;
    say_for(f, &v->base);
    *pose = (vtg_transform){v->position, v->rotation};
    if (!link_is_set(&v->parent)) return true;
    if (!link_pose(&v->parent, f, &parent)) return false;
    *pose = vtg_compose(parent, *pose);
    return true;
}

static vtg_vec3 local_point(vtg_transform pose, vtg_vec3 point) {
    return vtg_rotate(vtg_conjugate(pose.rotation), vtg_sub(point, pose.position));
}

float volume_gap(const volume *v, vtg_transform pose, vtg_vec3 point) {
    if (v->radius > 0) return most(vtg_distance(point, pose.position) - v->radius, 0);
    vtg_vec3 local = local_point(pose, point);
    vtg_vec3 reach = vtg_vec(fabsf(local.x), fabsf(local.y), fabsf(local.z));
    return vtg_length(vec3_most(vtg_along(reach, v->size, -0.5f), ZERO));
}

float volume_weight(const volume *v, float gap) {
    if (gap == 0) return 1;
    return gap >= v->fade ? 0 : 1 - ramp(gap, 0, v->fade);
}

vtg_vec3 volume_confine(const volume *v, vtg_transform pose, vtg_vec3 point, float slowing) {
    vtg_vec3 local = local_point(pose, point);
    vtg_vec3 half = vtg_scale(v->size, 0.5f);
    vtg_vec3 held = v->radius > 0
                        ? vec3_limit(local, soft_clamp(vtg_length(local), -v->radius, v->radius, slowing))
                        : vec3_soft_clamp(local, vtg_scale(half, -1), half, slowing);
    return vec3_equal(held, local) ? point : vtg_place(pose, held);
}

static void draw_grown(const volume *v, vtg_transform pose, float margin, uint32_t colour,
                       const sketch *pen) {
    if (v->radius > 0) {
        sketch_sphere(pen, pose.position, v->radius + margin, colour);
        return;
    }
    vtg_vec3 half = vtg_along(vtg_vec(margin, margin, margin), v->size, 0.5f);
    vtg_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] =
            vtg_place(pose, vec3_times(half, vtg_vec((i + 1) & 2 ? 1 : -1, i & 4 ? 1 : -1, i & 2 ? 1 : -1)));
    sketch_cage(pen, corners, colour);
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const volume *v = (volume *)self;
    vtg_transform pose;
    if (!volume_pose(v, f, &pose)) return;
    draw_grown(v, pose, 0, COLOUR_VOLUME, pen);
    if (v->fade > 0) draw_grown(v, pose, v->fade, COLOUR_FADE, pen);
    if (object_name(self)) sketch_label(pen, pose.position, object_name(self), COLOUR_VOLUME);
}

/* One that changes once may do so in every frame, so no layer relies on it again. */
static void adjust(object *self, const frame *f) {
    volume *v = (volume *)self;
    if (!v->is_relied_on) return;
    v->is_relied_on = false;
    v->is_restless = true;
    f->store->layers_changed = true;
}

/* Whether `position` is a place in the world is not known until it has its parent. */
static vtg_result begin(object *self, const frame *f) {
    ((volume *)self)->position = ZERO;
    return VTG_OK;
}

static bool has_parent(const object *self) { return link_is_set(&((const volume *)self)->parent); }

static vtg_result call_weight_at(invocation *call) {
    const volume *v = (volume *)call->self;
    vtg_transform pose;
    bool is_placed = volume_pose(v, &call->frame, &pose);
    call->results[0] = vtg_number(is_placed ? volume_weight(v, volume_gap(v, pose, call->a[0].vec3)) : 0);
    return VTG_OK;
}

static const method methods[] = {
    {QUERY("weight_at", call_weight_at, "1 inside, falling smoothly to 0 at `fade` outside."),
     TAKES({ENTRY("point", POINT), .unit = "m"}), GIVES({ENTRY("weight", NUMBER)})},
    END_METHODS,
};

#define SELF volume
static const field properties[] = {
    POINT(position, "Its centre: in the world, or in its parent's frame.", .is_relative = has_parent),
    PROPERTY(rotation, ROTATION, "How it is turned."),
    VECTOR(size, 1, 1, 1, "m", "The box's full size.", .flags = PER_AXIS, .max = MAX_LENGTH),
    LENGTH(radius, 0, "Above 0, it is a sphere and not a box."),
    LENGTH(fade, 0, "How far outside it its weight falls to 0."),
    PROPERTY(parent, PROVIDER, "What it rides on."),
    END_FIELDS,
};

const class vtg_volume_class = {
    .name = "Volume",
    .doc = "A box or a sphere with a soft edge, for a Layer, a Confine or a region.",
    .base = &vtg_object_class,
    .size = sizeof(volume),
    .roles = SHADOWABLE_CLASS,
    .properties = properties,
    .methods = methods,
    .adjust = adjust,
    .begin = begin,
    .draw = draw,
};
