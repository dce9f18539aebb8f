/* Recordings of versions 1 and 2 gave each method a code and a layout of its own. */
#include "storage/calls.h"

#define CALL(name, ...)                                                                                      \
    vtg_call(world, a->id, name, (const vtg_value[]){__VA_ARGS__},                                           \
             COUNT(((const vtg_value[]){__VA_ARGS__})), NULL)

static vtg_value setting_of(const call *c, const char *name) {
    for (size_t i = 0; i < c->count; i++)
        if (!strcmp(c->settings[i].name, name)) return c->settings[i].value;
    return vtg_nil();
}

static void switch_view(vtg_world *world, const call *c) {
    const vtg_value *a = c->a;
    vtg_value keeps_subject = setting_of(c, "aim");
    vtg_value pairs[][2] = {
        {vtg_string("duration"), a[2]},
        {vtg_string("curve"), value_items(&a[7]) ? a[7] : a[3]},
        {vtg_string("path"), vtg_string(a[4].boolean ? "orbit" : "line")},
        {vtg_string("freeze"), a[5]},
        {vtg_string("clock"), vtg_string(vtg_clock_names[a[6].integer & 1])},
        {vtg_string("aim"), vtg_string(value_is_true(&keeps_subject) ? "subject" : "rotation")},
        {vtg_string("max_speed"), setting_of(c, "max_speed")},
        {vtg_string("max_turn_speed"), setting_of(c, "max_turn_speed")},
    };
    vtg_value blend = vtg_map((const vtg_value *)pairs, COUNT(pairs));
    if (c->op == OP_ACTIVATE) CALL("activate", a[1], blend);
    if (c->op == OP_DIRECT) CALL("direct", setting_of(c, "by"), a[1], blend);
    if (c->op == OP_GIVE_BACK) CALL("give_back", setting_of(c, "by"), blend);
}

/* Each has its numbers in a vec3. */
static void steer_2d(vtg_world *world, const call *c) {
    const vtg_value *a = c->a;
    vtg_vec3 numbers = a[1].vec3;
    if (c->op == OP_MOVE_BY) vtg_camera2d_move_by(world, a->id, numbers.x, numbers.y);
    if (c->op == OP_FLING) vtg_camera2d_fling(world, a->id, numbers.x, numbers.y);
    if (c->op == OP_FLING_ZOOM) vtg_camera2d_fling_zoom(world, a->id, numbers.x);
    if (c->op == OP_ZOOM_BY)
        vtg_camera2d_zoom_by(world, a->id, numbers.z, a[2].boolean ? (float[]){numbers.x, numbers.y} : NULL);
}

void call_perform_old(vtg_world *world, const call *c) {
    const vtg_value *a = c->a;
    switch (c->op) {
    case OP_SAMPLE: CALL("sample", a[2], a[1]); break;
    case OP_TELEPORT: CALL("teleport", a[1]); break;
    case OP_PORTAL: vtg_target_portal(world, a->id, a[1].transform); break;
    case OP_ACTIVATE:
    case OP_DIRECT:
    case OP_GIVE_BACK: switch_view(world, c); break;
    case OP_BORROW: CALL("borrow", a[1]); break;
    case OP_PLAY: CALL("play", a[1]); break;
    case OP_SKIP: vtg_sequence_skip(world, a->id); break;
    case OP_FINISH_BLEND: vtg_view_finish_blend(world, a->id); break;
    case OP_MATCH: CALL("match", a[1]); break;
    case OP_SNAP: vtg_camera_snap(world, a->id); break;
    case OP_RECEIVE: CALL("receive", a[1]); break;
    case OP_UNPACK: CALL("unpack_state", a[1]); break;
    case OP_MOVE_BY:
    case OP_ZOOM_BY:
    case OP_FLING:
    case OP_FLING_ZOOM: steer_2d(world, c); break;
    default: break;
    }
}
