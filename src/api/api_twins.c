/* The public calls again, with pointers in place of structs. Written by `./dev generate` from twins.h. */
#include <vantage/vantage.h>

static vtg_result refuse_null(vtg_world *world) {
    return vtg_fail(world, VTG_ERROR_ARGUMENT, "a pointer is NULL");
}

vtg_result vtg_set_p(vtg_world *world, vtg_id id, const char *property, const vtg_value *value) {
    if (value) return vtg_set(world, id, property, *value);
    return refuse_null(world);
}

vtg_result vtg_set_key_p(vtg_world *world, vtg_id id, vtg_key key, const vtg_value *value) {
    if (value) return vtg_set_key(world, id, key, *value);
    return refuse_null(world);
}

vtg_result vtg_target_set_p(vtg_world *world, vtg_id id, const vtg_transform *transform) {
    if (transform) return vtg_target_set(world, id, *transform);
    return refuse_null(world);
}

vtg_result vtg_target_teleport_p(vtg_world *world, vtg_id id, const vtg_vec3 *position) {
    if (position) return vtg_target_teleport(world, id, *position);
    return refuse_null(world);
}

vtg_result vtg_target_portal_p(vtg_world *world, vtg_id id, const vtg_transform *transform) {
    if (transform) return vtg_target_portal(world, id, *transform);
    return refuse_null(world);
}

vtg_result vtg_target_sample_p(vtg_world *world, vtg_id id, double time, const vtg_transform *transform) {
    if (transform) return vtg_target_sample(world, id, time, *transform);
    return refuse_null(world);
}

vtg_result vtg_shift_origin_p(vtg_world *world, const vtg_vec3 *delta) {
    if (delta) return vtg_shift_origin(world, *delta);
    return refuse_null(world);
}

vtg_result vtg_param_set_p(vtg_world *world, const char *name, const vtg_value *value) {
    if (value) return vtg_param_set(world, name, *value);
    return refuse_null(world);
}

void vtg_param_p(vtg_world *world, const char *name, vtg_value *result) {
    if (result) *result = vtg_param(world, name);
}

vtg_result vtg_emit_p(vtg_world *world, const char *name, const vtg_value *value) {
    if (value) return vtg_emit(world, name, *value);
    return refuse_null(world);
}

vtg_result vtg_notify_p(vtg_world *world, const char *name, const vtg_value *value) {
    if (value) return vtg_notify(world, name, *value);
    return refuse_null(world);
}

void vtg_view_transform_p(vtg_world *world, vtg_id id, vtg_transform *result) {
    if (result) *result = vtg_view_transform(world, id);
}

void vtg_view_lens_p(vtg_world *world, vtg_id id, vtg_lens *result) {
    if (result) *result = vtg_view_lens(world, id);
}

vtg_result vtg_view_project_p(vtg_world *world, vtg_id id, const vtg_vec3 *point, vtg_vec3 *screen) {
    if (point) return vtg_view_project(world, id, *point, screen);
    return refuse_null(world);
}

vtg_result vtg_camera_match_p(vtg_world *world, vtg_id id, const vtg_value *source) {
    if (source) return vtg_camera_match(world, id, *source);
    return refuse_null(world);
}

vtg_result vtg_camera_fit_box_p(vtg_world *world, vtg_id id, const vtg_vec3 *min, const vtg_vec3 *max,
                                float padding) {
    if (min && max) return vtg_camera_fit_box(world, id, *min, *max, padding);
    return refuse_null(world);
}

vtg_result vtg_cursor_look_along_p(vtg_world *world, vtg_id id, const vtg_vec3 *direction) {
    if (direction) return vtg_cursor_look_along(world, id, *direction);
    return refuse_null(world);
}

vtg_result vtg_push_gyro_p(vtg_world *world, const vtg_vec3 *rate, const vtg_vec3 *gravity, int device) {
    if (rate && gravity) return vtg_push_gyro(world, *rate, *gravity, device);
    return refuse_null(world);
}

vtg_id vtg_add_box_p(vtg_world *world, const vtg_vec3 *min, const vtg_vec3 *max) {
    if (min && max) return vtg_add_box(world, *min, *max);
    refuse_null(world);
    return 0;
}

vtg_result vtg_sweep_p(vtg_world *world, const vtg_vec3 *from, const vtg_vec3 *to, float radius,
                       const vtg_filter *filter, bool *blocked, vtg_hit *hit) {
    if (from && to) return vtg_sweep(world, *from, *to, radius, filter, blocked, hit);
    return refuse_null(world);
}

void vtg_last_hit_p(vtg_world *world, vtg_value *result) {
    if (result) *result = vtg_last_hit(world);
}

vtg_result vtg_draw_line_p(vtg_world *world, const vtg_vec3 *from, const vtg_vec3 *to, uint32_t colour) {
    if (from && to) return vtg_draw_line(world, *from, *to, colour);
    return refuse_null(world);
}

vtg_result vtg_draw_sphere_p(vtg_world *world, const vtg_vec3 *centre, float radius, uint32_t colour) {
    if (centre) return vtg_draw_sphere(world, *centre, radius, colour);
    return refuse_null(world);
}

vtg_result vtg_draw_label_p(vtg_world *world, const vtg_vec3 *at, const char *text, uint32_t colour) {
    if (at) return vtg_draw_label(world, *at, text, colour);
    return refuse_null(world);
}

vtg_result vtg_record_start_p(vtg_world *world, vtg_write_callback *write, void *user,
                              const vtg_value *notes) {
    if (notes) return vtg_record_start(world, write, user, *notes);
    return refuse_null(world);
}

void vtg_replay_notes_p(const vtg_replay *replay, vtg_value *result) {
    if (result) *result = vtg_replay_notes(replay);
}

void vtg_add_p(const vtg_vec3 *a, const vtg_vec3 *b, vtg_vec3 *result) {
    if (a && b && result) *result = vtg_add(*a, *b);
}

void vtg_sub_p(const vtg_vec3 *a, const vtg_vec3 *b, vtg_vec3 *result) {
    if (a && b && result) *result = vtg_sub(*a, *b);
}

void vtg_scale_p(const vtg_vec3 *v, float s, vtg_vec3 *result) {
    if (v && result) *result = vtg_scale(*v, s);
}

float vtg_dot_p(const vtg_vec3 *a, const vtg_vec3 *b) {
    if (a && b) return vtg_dot(*a, *b);
    return NAN;
}

float vtg_length_p(const vtg_vec3 *v) {
    if (v) return vtg_length(*v);
    return NAN;
}

float vtg_distance_p(const vtg_vec3 *a, const vtg_vec3 *b) {
    if (a && b) return vtg_distance(*a, *b);
    return NAN;
}

void vtg_along_p(const vtg_vec3 *from, const vtg_vec3 *step, float amount, vtg_vec3 *result) {
    if (from && step && result) *result = vtg_along(*from, *step, amount);
}

void vtg_lerp_p(const vtg_vec3 *a, const vtg_vec3 *b, float t, vtg_vec3 *result) {
    if (a && b && result) *result = vtg_lerp(*a, *b, t);
}

void vtg_cross_p(const vtg_vec3 *a, const vtg_vec3 *b, vtg_vec3 *result) {
    if (a && b && result) *result = vtg_cross(*a, *b);
}

void vtg_normalize_p(const vtg_vec3 *v, vtg_vec3 *result) {
    if (v && result) *result = vtg_normalize(*v);
}

void vtg_rotate_p(const vtg_quat *q, const vtg_vec3 *v, vtg_vec3 *result) {
    if (q && v && result) *result = vtg_rotate(*q, *v);
}

void vtg_multiply_p(const vtg_quat *a, const vtg_quat *b, vtg_quat *result) {
    if (a && b && result) *result = vtg_multiply(*a, *b);
}

void vtg_conjugate_p(const vtg_quat *q, vtg_quat *result) {
    if (q && result) *result = vtg_conjugate(*q);
}

void vtg_place_p(const vtg_transform *frame, const vtg_vec3 *local, vtg_vec3 *result) {
    if (frame && local && result) *result = vtg_place(*frame, *local);
}

void vtg_compose_p(const vtg_transform *a, const vtg_transform *b, vtg_transform *result) {
    if (a && b && result) *result = vtg_compose(*a, *b);
}

void vtg_invert_p(const vtg_transform *t, vtg_transform *result) {
    if (t && result) *result = vtg_invert(*t);
}

void vtg_euler_p(float yaw, float pitch, float roll, vtg_quat *result) {
    if (result) *result = vtg_euler(yaw, pitch, roll);
}

void vtg_angles_of_p(const vtg_quat *rotation, vtg_angles *result) {
    if (rotation && result) *result = vtg_angles_of(*rotation);
}

void vtg_look_at_p(const vtg_vec3 *eye, const vtg_vec3 *point, const vtg_vec3 *up, vtg_transform *result) {
    if (eye && point && up && result) *result = vtg_look_at(*eye, *point, *up);
}

void vtg_slerp_p(const vtg_quat *a, const vtg_quat *b, float t, vtg_quat *result) {
    if (a && b && result) *result = vtg_slerp(*a, *b, t);
}
