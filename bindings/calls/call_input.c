/* Queuing input, and reading its state. */
#include "caller.h"

/* A number that no int holds becomes one that is refused. */
static int device_of(vtg_value device) {
    return device.integer >= -1 && device.integer <= VTG_MAX_DEVICES ? (int)device.integer : VTG_MAX_DEVICES;
}

static vtg_result push_key(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_key(c->world, a[0].string, a[1].boolean, device_of(a[2]));
}

static vtg_result push_mouse(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_mouse(c->world, as_float(a[0]), as_float(a[1]), as_float(a[2]), as_float(a[3]),
                          device_of(a[4]));
}

static vtg_result push_wheel(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_wheel(c->world, as_float(a[0]), device_of(a[1]));
}

static vtg_result push_axis(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_axis(c->world, a[0].string, as_float(a[1]), device_of(a[2]));
}

static vtg_result push_touch(caller *c, const vtg_value *a, vtg_value *out) {
    static const char *const phases[] = {"down", "move", "up", NULL};
    int phase = 0;
    TRY(take_choice(c, "the phase", a[1].string, phases, &phase));
    return vtg_push_touch(c->world, a[0].integer, (vtg_touch_phase)phase, as_float(a[2]), as_float(a[3]),
                          device_of(a[4]));
}

static vtg_result push_look(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_look(c->world, as_float(a[0]), as_float(a[1]), device_of(a[2]));
}

static vtg_result push_gyro(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_gyro(c->world, a[0].vec3, a[1].vec3, device_of(a[2]));
}

static vtg_result push_focus(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_focus(c->world, a[0].boolean, device_of(a[1]));
}

static vtg_result push_leave(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_push_leave(c->world, device_of(a[0]));
}

static vtg_result is_down(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_bool(false);
    return vtg_key_down(c->world, a[0].string, device_of(a[1]), &out->boolean);
}

static vtg_result axis(caller *c, const vtg_value *a, vtg_value *out) {
    float value = 0;
    TRY(vtg_axis(c->world, a[0].string, device_of(a[1]), &value));
    *out = vtg_number(value);
    return VTG_OK;
}

const call input_calls[] = {
    {"push_key", "sbI", push_key},
    {"push_mouse", "nnNNI", push_mouse},
    {"push_wheel", "nI", push_wheel},
    {"push_axis", "snI", push_axis},
    {"push_touch", "isnnI", push_touch},
    {"push_look", "nnI", push_look},
    {"push_gyro", "vvI", push_gyro},
    {"push_focus", "bI", push_focus},
    {"push_leave", "I", push_leave},
    {"is_down", "si", is_down},
    {"axis", "si", axis},
    {NULL, NULL, NULL},
};
