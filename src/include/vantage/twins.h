/* For other languages: each call that takes or gives a struct by value has a twin here, which ends in _p and
 * uses pointers. A vec3 is 3 floats, a quat or a lens 4, and a transform 7. A twin that returns nothing does
 * nothing if a pointer is NULL. */
#ifndef VANTAGE_TWINS_H
#define VANTAGE_TWINS_H

#include <vantage/collision.h>
#include <vantage/object.h>
#include <vantage/storage.h>
#include <vantage/vector.h>

VTG_API vtg_result vtg_set_p(vtg_world *world, vtg_id id, const char *property, const vtg_value *value);
VTG_API vtg_result vtg_set_key_p(vtg_world *world, vtg_id id, vtg_key key, const vtg_value *value);
VTG_API vtg_result vtg_target_set_p(vtg_world *world, vtg_id id, const vtg_transform *transform);
VTG_API vtg_result vtg_target_teleport_p(vtg_world *world, vtg_id id, const vtg_vec3 *position);
VTG_API vtg_result vtg_target_portal_p(vtg_world *world, vtg_id id, const vtg_transform *transform);
VTG_API vtg_result vtg_target_sample_p(vtg_world *world, vtg_id id, double time,
                                       const vtg_transform *transform);
VTG_API vtg_result vtg_shift_origin_p(vtg_world *world, const vtg_vec3 *delta);
VTG_API vtg_result vtg_param_set_p(vtg_world *world, const char *name, const vtg_value *value);
VTG_API void vtg_param_p(vtg_world *world, const char *name, vtg_value *result);
VTG_API vtg_result vtg_emit_p(vtg_world *world, const char *name, const vtg_value *value);
VTG_API vtg_result vtg_notify_p(vtg_world *world, const char *name, const vtg_value *value);
VTG_API void vtg_view_transform_p(vtg_world *world, vtg_id id, vtg_transform *result);
VTG_API void vtg_view_lens_p(vtg_world *world, vtg_id id, vtg_lens *result);
VTG_API vtg_result vtg_view_project_p(vtg_world *world, vtg_id id, const vtg_vec3 *point, vtg_vec3 *screen);
VTG_API vtg_result vtg_camera_match_p(vtg_world *world, vtg_id id, const vtg_value *source);
VTG_API vtg_result vtg_camera_fit_box_p(vtg_world *world, vtg_id id, const vtg_vec3 *min, const vtg_vec3 *max,
                                        float padding);
VTG_API vtg_result vtg_cursor_look_along_p(vtg_world *world, vtg_id id, const vtg_vec3 *direction);
VTG_API vtg_result vtg_push_gyro_p(vtg_world *world, const vtg_vec3 *rate, const vtg_vec3 *gravity,
                                   int device);
VTG_API vtg_id vtg_add_box_p(vtg_world *world, const vtg_vec3 *min, const vtg_vec3 *max);
VTG_API vtg_result vtg_sweep_p(vtg_world *world, const vtg_vec3 *from, const vtg_vec3 *to, float radius,
                               const vtg_filter *filter, bool *blocked, vtg_hit *hit);
VTG_API void vtg_last_hit_p(vtg_world *world, vtg_value *result);
VTG_API vtg_result vtg_draw_line_p(vtg_world *world, const vtg_vec3 *from, const vtg_vec3 *to,
                                   uint32_t colour);
VTG_API vtg_result vtg_draw_sphere_p(vtg_world *world, const vtg_vec3 *centre, float radius, uint32_t colour);
VTG_API vtg_result vtg_draw_label_p(vtg_world *world, const vtg_vec3 *at, const char *text, uint32_t colour);
VTG_API vtg_result vtg_record_start_p(vtg_world *world, vtg_write_callback *write, void *user,
                                      const vtg_value *notes);
VTG_API void vtg_replay_notes_p(const vtg_replay *replay, vtg_value *result);

/* The function keeps the pointer, so the closure must last as long as it does. */
typedef struct vtg_closure {
    vtg_result (*call)(void *user, vtg_id function, const vtg_value *argument, vtg_value *result);
    void *user;
} vtg_closure;

VTG_API vtg_id vtg_function_p(vtg_world *world, vtg_closure *closure);

/* A line has two points of 3 floats, and no text. A label has one point. `on_screen` lines are in pixels. */
typedef void vtg_stroke_callback(void *user, const float *points, const char *text, bool on_screen,
                                 uint32_t colour);
VTG_API vtg_result vtg_debug_draw_p(vtg_world *world, vtg_id id, vtg_stroke_callback *stroke, void *user);

/* vector.h */
VTG_API void vtg_add_p(const vtg_vec3 *a, const vtg_vec3 *b, vtg_vec3 *result);
VTG_API void vtg_sub_p(const vtg_vec3 *a, const vtg_vec3 *b, vtg_vec3 *result);
VTG_API void vtg_scale_p(const vtg_vec3 *v, float s, vtg_vec3 *result);
VTG_API float vtg_dot_p(const vtg_vec3 *a, const vtg_vec3 *b);
VTG_API float vtg_length_p(const vtg_vec3 *v);
VTG_API float vtg_distance_p(const vtg_vec3 *a, const vtg_vec3 *b);
VTG_API void vtg_along_p(const vtg_vec3 *from, const vtg_vec3 *step, float amount, vtg_vec3 *result);
VTG_API void vtg_lerp_p(const vtg_vec3 *a, const vtg_vec3 *b, float t, vtg_vec3 *result);
VTG_API void vtg_cross_p(const vtg_vec3 *a, const vtg_vec3 *b, vtg_vec3 *result);
VTG_API void vtg_normalize_p(const vtg_vec3 *v, vtg_vec3 *result);
VTG_API void vtg_rotate_p(const vtg_quat *q, const vtg_vec3 *v, vtg_vec3 *result);
VTG_API void vtg_multiply_p(const vtg_quat *a, const vtg_quat *b, vtg_quat *result);
VTG_API void vtg_conjugate_p(const vtg_quat *q, vtg_quat *result);
VTG_API void vtg_place_p(const vtg_transform *frame, const vtg_vec3 *local, vtg_vec3 *result);
VTG_API void vtg_compose_p(const vtg_transform *a, const vtg_transform *b, vtg_transform *result);
VTG_API void vtg_invert_p(const vtg_transform *t, vtg_transform *result);
VTG_API void vtg_euler_p(float yaw, float pitch, float roll, vtg_quat *result);
VTG_API void vtg_angles_of_p(const vtg_quat *rotation, vtg_angles *result);
VTG_API void vtg_look_at_p(const vtg_vec3 *eye, const vtg_vec3 *point, const vtg_vec3 *up,
                           vtg_transform *result);
VTG_API void vtg_slerp_p(const vtg_quat *a, const vtg_quat *b, float t, vtg_quat *result);

#endif
