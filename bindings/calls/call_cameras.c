/* The methods of cameras and cursors. */
#include "caller.h"

static vtg_result match(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_camera_match(c->world, a[0].id, a[1]);
}

static vtg_result snap(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_camera_snap(c->world, a[0].id);
}

static vtg_result fit_box(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_camera_fit_box(c->world, a[0].id, a[1].vec3, a[2].vec3, as_float(a[3]));
}

static vtg_result receive(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_remote_receive(c->world, a[0].id, a[1].string, a[1].size);
}

static vtg_result look_along(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_cursor_look_along(c->world, a[0].id, a[1].vec3);
}

static vtg_result move_by(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_camera2d_move_by(c->world, a[0].id, as_float(a[1]), as_float(a[2]));
}

static vtg_result zoom_by(caller *c, const vtg_value *a, vtg_value *out) {
    float anchor[] = {as_float(a[2]), as_float(a[3])};
    return vtg_camera2d_zoom_by(c->world, a[0].id, as_float(a[1]), is_nil(a[2]) ? NULL : anchor);
}

static vtg_result fling(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_camera2d_fling(c->world, a[0].id, as_float(a[1]), as_float(a[2]));
}

static vtg_result fling_zoom(caller *c, const vtg_value *a, vtg_value *out) {
    return vtg_camera2d_fling_zoom(c->world, a[0].id, as_float(a[1]));
}

static vtg_result to_world(caller *c, const vtg_value *a, vtg_value *out) {
    float point[] = {as_float(a[1]), as_float(a[2])};
    TRY(vtg_camera2d_to_world(c->world, a[0].id, point));
    return give(c, LIST(vtg_number(point[0]), vtg_number(point[1])), out);
}

static vtg_result to_screen(caller *c, const vtg_value *a, vtg_value *out) {
    float point[] = {as_float(a[1]), as_float(a[2])};
    TRY(vtg_camera2d_to_screen(c->world, a[0].id, point));
    return give(c, LIST(vtg_number(point[0]), vtg_number(point[1])), out);
}

const call camera_calls[] = {
    {"match", "ox", match},           {"snap", "o", snap},
    {"fit_box", "ovvN", fit_box},     {"receive", "os", receive},
    {"look_along", "ov", look_along}, {"move_by", "onn", move_by},
    {"zoom_by", "onNN", zoom_by},     {"fling", "onn", fling},
    {"fling_zoom", "on", fling_zoom}, {"to_world", "onn", to_world},
    {"to_screen", "onn", to_screen},  {NULL, NULL, NULL},
};
