#include "mirror.h"

vtg_world *twin;

static vtg_id twin_of(vtg_world *world, vtg_id target) { return vtg_target(twin, label_of(world, target)); }

vtg_result mirror_push_key(vtg_world *world, const char *key, bool down, int device) {
    if (!strcmp(key, "left_shift")) return VTG_OK; /* the autopilot's sprints are too hectic to watch */
    vtg_push_key(twin, key, down, device);
    return vtg_push_key(world, key, down, device);
}

vtg_result mirror_push_axis(vtg_world *world, const char *axis, float value, int device) {
    vtg_push_axis(twin, axis, value, device);
    return vtg_push_axis(world, axis, value, device);
}

vtg_result mirror_push_mouse(vtg_world *world, float dx, float dy, float x, float y, int device) {
    vtg_push_mouse(twin, dx, dy, x, y, device);
    return vtg_push_mouse(world, dx, dy, x, y, device);
}

vtg_result mirror_push_look(vtg_world *world, float yaw, float pitch, int device) {
    vtg_push_look(twin, yaw, pitch, device);
    return vtg_push_look(world, yaw, pitch, device);
}

vtg_result mirror_target_set(vtg_world *world, vtg_id target, vtg_transform transform) {
    vtg_target_set(twin, twin_of(world, target), transform);
    return vtg_target_set(world, target, transform);
}

vtg_result mirror_target_teleport(vtg_world *world, vtg_id target, vtg_vec3 position) {
    vtg_target_teleport(twin, twin_of(world, target), position);
    return vtg_target_teleport(world, target, position);
}

vtg_result mirror_emit(vtg_world *world, const char *name, vtg_value value) {
    vtg_emit(twin, name, value.type == VTG_OBJECT ? vtg_object(twin_of(world, value.id)) : value);
    return vtg_emit(world, name, value);
}

vtg_result mirror_param_set(vtg_world *world, const char *name, vtg_value value) {
    vtg_param_set(twin, name, value);
    return vtg_param_set(world, name, value);
}
