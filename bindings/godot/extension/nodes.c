#include "nodes.h"

#include <math.h>

#define TYPE(name) GDEXTENSION_VARIANT_TYPE_##name

enum { MOST_ARGUMENTS = 4 };

typedef struct transform2d {
    pair x, y, origin;
} transform2d;

bool node_find(int64_t id, variant *node) {
    GDExtensionObjectPtr object = godot.object_get_instance_from_id((GDObjectInstanceID)id);
    if (object) *node = variant_pack(TYPE(OBJECT), &object);
    return object != NULL;
}

variant node_call(const variant *node, const string_name *method, const variant *arguments, size_t count) {
    GDExtensionConstVariantPtr pointers[MOST_ARGUMENTS] = {0};
    for (size_t i = 0; i < count; i++) pointers[i] = &arguments[i];
    variant result;
    GDExtensionCallError error;
    godot.variant_call((variant *)node, method, pointers, (GDExtensionInt)count, &result, &error);
    return result;
}

void node_tell(const variant *node, const string_name *method, variant argument) {
    node_call(node, method, &argument, 1);
    godot.variant_destroy(&argument);
}

double node_number(const variant *node, const string_name *getter) {
    variant answer = node_call(node, getter, NULL, 0);
    double number = 0;
    variant_unpack(TYPE(FLOAT), &answer, &number);
    return number;
}

pair node_pair(const variant *node, const string_name *getter) {
    variant answer = node_call(node, getter, NULL, 0);
    pair result = {0};
    variant_unpack(TYPE(VECTOR2), &answer, &result);
    return result;
}

variant variant_of_pair(float x, float y) { return variant_pack(TYPE(VECTOR2), &(pair){x, y}); }

static vtg_transform flat_pose(const variant *from) {
    transform2d t;
    variant_unpack(TYPE(TRANSFORM2D), from, &t);
    /* A sprite that is flipped to face left has not turned. */
    bool is_mirrored = t.x.x * t.y.y < t.x.y * t.y.x;
    float half = (is_mirrored ? atan2f(-t.y.x, t.y.y) : atan2f(t.x.y, t.x.x)) / 2;
    return (vtg_transform){{t.origin.x, t.origin.y, 0}, {0, 0, sinf(half), cosf(half)}};
}

vtg_transform node_pose(const variant *node, const string_name *getter) {
    variant answer = node_call(node, getter, NULL, 0);
    bool is_flat = godot.variant_get_type(&answer) == TYPE(TRANSFORM2D);
    vtg_transform pose = is_flat ? flat_pose(&answer) : variant_to_pose(&answer);
    godot.variant_destroy(&answer);
    return pose;
}

void node_place(const variant *node, vtg_transform pose) {
    node_tell(node, &godot.set_global_transform, variant_of(vtg_transform_value(pose)));
}

void node_place_flat(const variant *node, pair position, float angle) {
    transform2d t = {{cosf(angle), sinf(angle)}, {-sinf(angle), cosf(angle)}, position};
    node_tell(node, &godot.set_global_transform, variant_pack(TYPE(TRANSFORM2D), &t));
}

static bool same_place(vtg_vec3 a, vtg_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static bool same_turn(vtg_quat a, vtg_quat b) { return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w; }

bool same_pose(vtg_transform a, vtg_transform b) {
    return same_place(a.position, b.position) && same_turn(a.rotation, b.rotation);
}

/* What has changed since the tick was moved by the frame, and needs no smoothing. */
vtg_transform ticks_show(ticks *t, vtg_transform now, float fraction) {
    if (!same_place(now.position, t->after.position)) t->before.position = now.position;
    if (!same_turn(now.rotation, t->after.rotation)) t->before.rotation = now.rotation;
    t->after = now;
    if (same_pose(t->before, now)) return now;
    return (vtg_transform){vtg_lerp(t->before.position, now.position, fraction),
                           vtg_slerp(t->before.rotation, now.rotation, fraction)};
}
