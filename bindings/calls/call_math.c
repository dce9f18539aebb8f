/* The arithmetic that a class needs to agree with the built-in ones. */
#include "caller.h"

static vtg_result euler(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_quat_value(vtg_euler(as_float(a[0]), as_float(a[1]), as_float(a[2])));
    return VTG_OK;
}

static vtg_result angles(caller *c, const vtg_value *a, vtg_value *out) {
    vtg_angles of = vtg_angles_of(a[0].quat);
    return give(c,
                MAP(PAIR("yaw", vtg_number(of.yaw)), PAIR("pitch", vtg_number(of.pitch)),
                    PAIR("roll", vtg_number(of.roll))),
                out);
}

static vtg_result look_at(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_transform_value(vtg_look_at(a[0].vec3, a[1].vec3, a[2].vec3));
    return VTG_OK;
}

static vtg_result fov_of(caller *c, const vtg_value *a, vtg_value *out) {
    if (!(a[0].number > 0 && a[1].number > 0)) return refuse(c, "fov_of: expected millimetres, above 0");
    *out = vtg_number(vtg_fov_of(as_float(a[0]), as_float(a[1])));
    return VTG_OK;
}

static vtg_result lag(caller *c, const vtg_value *a, vtg_value *out) {
    *out = vtg_number(vtg_lag(a[0].number, a[1].number, a[2].number, a[3].number));
    return VTG_OK;
}

const call math_calls[] = {
    {"euler", "nNN", euler},  {"angles", "q", angles}, {"look_at", "vvv", look_at},
    {"fov_of", "nn", fov_of}, {"lag", "nnnn", lag},    {NULL, NULL, NULL},
};
