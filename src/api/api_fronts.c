/* The typed public calls that stand for methods. Each only packs its arguments. */
#include "director/sequence.h"
#include "method/call.h"

#define NOTHING vtg_nil()

/* `out` is where the caller will put the results. */
static vtg_result query(vtg_world *world, vtg_id id, const char *name, vtg_value arguments, const void *out,
                        const vtg_value **results) {
    vtg_value list = vtg_nil();
    if (world && !out) return REFUSE(world, "%s: the result's pointer is NULL", name);
    TRY(method_call(world, id, name, arguments, false, &list));
    *results = list.items;
    return VTG_OK;
}

vtg_result vtg_camera_match(vtg_world *world, vtg_id id, vtg_value source) {
    return CALL_METHOD(world, id, "match", source);
}

vtg_result vtg_camera_snap(vtg_world *world, vtg_id id) { return CALL_METHOD(world, id, "snap", NOTHING); }

vtg_result vtg_camera_fit_box(vtg_world *world, vtg_id id, vtg_vec3 min, vtg_vec3 max, float padding) {
    return CALL_METHOD(world, id, "fit_box", vtg_vec3_value(min), vtg_vec3_value(max), vtg_number(padding));
}

vtg_result vtg_cursor_look_along(vtg_world *world, vtg_id id, vtg_vec3 direction) {
    return CALL_METHOD(world, id, "look_along", vtg_vec3_value(direction));
}

vtg_result vtg_remote_receive(vtg_world *world, vtg_id id, const void *packet, size_t size) {
    return CALL_METHOD(world, id, "receive", vtg_bytes(packet, packet ? size : 0));
}

vtg_result vtg_camera2d_move_by(vtg_world *world, vtg_id id, float dx, float dy) {
    return CALL_METHOD(world, id, "move_by", vtg_number(dx), vtg_number(dy));
}

vtg_result vtg_camera2d_zoom_by(vtg_world *world, vtg_id id, float amount, const float screen[2]) {
    if (!screen) return CALL_METHOD(world, id, "zoom_by", vtg_number(amount));
    return CALL_METHOD(world, id, "zoom_by", vtg_number(amount), vtg_number(screen[0]),
                       vtg_number(screen[1]));
}

vtg_result vtg_camera2d_fling(vtg_world *world, vtg_id id, float vx, float vy) {
    return CALL_METHOD(world, id, "fling", vtg_number(vx), vtg_number(vy));
}

vtg_result vtg_camera2d_fling_zoom(vtg_world *world, vtg_id id, float speed) {
    return CALL_METHOD(world, id, "fling_zoom", vtg_number(speed));
}

static vtg_result map_2d(vtg_world *world, vtg_id id, const char *name, float point[2]) {
    vtg_value given[] = {vtg_number(point ? point[0] : 0), vtg_number(point ? point[1] : 0)};
    const vtg_value *mapped = NULL;
    TRY(query(world, id, name, vtg_list(given, COUNT(given)), point, &mapped));
    for (int i = 0; point && mapped && i < 2; i++) point[i] = (float)mapped[i].number;
    return VTG_OK;
}

vtg_result vtg_camera2d_to_world(vtg_world *world, vtg_id id, float point[2]) {
    return map_2d(world, id, "to_world", point);
}

vtg_result vtg_camera2d_to_screen(vtg_world *world, vtg_id id, float point[2]) {
    return map_2d(world, id, "to_screen", point);
}

vtg_result vtg_target_sample(vtg_world *world, vtg_id id, double time, vtg_transform transform) {
    return CALL_METHOD(world, id, "sample", vtg_number(time), vtg_transform_value(transform));
}

vtg_result vtg_target_teleport(vtg_world *world, vtg_id id, vtg_vec3 position) {
    return CALL_METHOD(world, id, "teleport", vtg_vec3_value(position));
}

vtg_result vtg_target_portal(vtg_world *world, vtg_id id, vtg_transform transform) {
    return CALL_METHOD(world, id, "teleport", vtg_vec3_value(transform.position),
                       vtg_quat_value(transform.rotation));
}

vtg_result vtg_path_at(vtg_world *world, vtg_id id, double travel, vtg_transform *pose) {
    vtg_value given = vtg_number(travel);
    const vtg_value *result = NULL;
    TRY(query(world, id, "at", vtg_list(&given, 1), pose, &result));
    if (pose && result) *pose = result->transform;
    return VTG_OK;
}

/* Calls a method whose last argument is a blend. `arguments` has room for that. */
static vtg_result call_with_blend(vtg_world *world, vtg_id id, const char *name, vtg_value *arguments,
                                  size_t count, const vtg_blend *given) {
    if (!world || !given) return method_call(world, id, name, vtg_list(arguments, count), false, NULL);
    vtg_blend blend = vtg_default_blend();
    TRY(read_sized(HEAP(world), "blend", given, &blend, offsetof(vtg_blend, sample_count) + sizeof(size_t)));
    if ((unsigned)blend.clock > VTG_CLOCK_REAL) return REFUSE(world, "blend.clock: it is not a valid clock");

    vtg_value weights[MAX_CURVE_SAMPLES];
    size_t weight_count = blend.samples && blend.duration != 0 ? blend.sample_count : 0;
    if (weight_count > COUNT(weights))
        return REFUSE(world, "blend.samples: expected 2 to %d", MAX_CURVE_SAMPLES);
    for (size_t i = 0; i < weight_count; i++) weights[i] = vtg_number(blend.samples[i]);

    vtg_value pairs[][2] = {
        {vtg_string("duration"), vtg_number(blend.duration)},
        {vtg_string("curve"), blend.samples ? vtg_list(weights, weight_count) : vtg_string(blend.curve)},
        {vtg_string("freeze"), vtg_bool(blend.freeze)},
        {vtg_string("path"), vtg_string(blend.path)},
        {vtg_string("aim"), vtg_string(blend.aim)},
        {vtg_string("max_speed"), vtg_number(blend.max_speed)},
        {vtg_string("max_turn_speed"), vtg_number(blend.max_turn_speed)},
        {vtg_string("clock"), vtg_string(vtg_clock_names[blend.clock])},
        {vtg_string("inherit"), vtg_string(blend.inherit)},
    };
    arguments[count] = vtg_map((const vtg_value *)pairs, COUNT(pairs));
    return method_call(world, id, name, vtg_list(arguments, count + 1), false, NULL);
}

vtg_result vtg_view_activate(vtg_world *world, vtg_id id, vtg_id shown, const vtg_blend *blend) {
    return call_with_blend(world, id, "activate", (vtg_value[2]){vtg_object(shown)}, 1, blend);
}

vtg_result vtg_view_finish_blend(vtg_world *world, vtg_id id) {
    return CALL_METHOD(world, id, "finish_blend", NOTHING);
}

vtg_result vtg_view_direct(vtg_world *world, vtg_id id, vtg_id director, vtg_id shown,
                           const vtg_blend *blend) {
    return call_with_blend(world, id, "direct", (vtg_value[3]){vtg_object(director), vtg_object(shown)}, 2,
                           blend);
}

vtg_result vtg_view_borrow(vtg_world *world, vtg_id id, vtg_id borrower) {
    return CALL_METHOD(world, id, "borrow", vtg_object(borrower));
}

vtg_result vtg_view_give_back(vtg_world *world, vtg_id id, vtg_id borrower, const vtg_blend *blend) {
    return call_with_blend(world, id, "give_back", (vtg_value[2]){vtg_object(borrower)}, 1, blend);
}

vtg_result vtg_view_unpack_state(vtg_world *world, vtg_id id, const void *packet, size_t size) {
    return CALL_METHOD(world, id, "unpack_state", vtg_bytes(packet, packet ? size : 0));
}

vtg_result vtg_sequence_play(vtg_world *world, vtg_id id, double from) {
    return CALL_METHOD(world, id, "play", vtg_number(from));
}

vtg_result vtg_sequence_seek(vtg_world *world, vtg_id id, double time) {
    if (!world_read_class(world, id, &vtg_sequence_class)) return world_failure(world);
    return vtg_set(world, id, "time", vtg_number(time));
}

vtg_result vtg_sequence_skip(vtg_world *world, vtg_id id) { return CALL_METHOD(world, id, "skip", NOTHING); }

vtg_result vtg_sequence_duration(vtg_world *world, vtg_id id, double *seconds) {
    const vtg_value *result = NULL;
    TRY(query(world, id, "duration", vtg_list(NULL, 0), seconds, &result));
    if (seconds && result) *seconds = result->number;
    return VTG_OK;
}
