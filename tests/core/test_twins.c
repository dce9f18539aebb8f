/* Each twin does what its original does, and takes a NULL pointer calmly. */
#include "kit.h"

/* The twin's last argument is its result. */
#define GIVES(type, original, twin, ...)                                                                     \
    do {                                                                                                     \
        type got;                                                                                            \
        type want = original;                                                                                \
        twin(__VA_ARGS__, &got);                                                                             \
        twin(__VA_ARGS__, NULL);                                                                             \
        for (size_t i = 0; i < sizeof got / sizeof(float); i++)                                              \
            CLOSE(((float *)&got)[i], ((float *)&want)[i], 1e-3);                                            \
    } while (0)
#define REFUSED(call) cr_assert_eq(call, VTG_ERROR_ARGUMENT)

static const vtg_vec3 a = {1, -2, 3};
static const vtg_vec3 b = {0.5f, 7, -4};
static const vtg_vec3 up = {0, 0.6f, 0.8f};

Test(twins, of_the_maths) {
    vtg_quat p = vtg_euler(0.3f, -0.2f, 1);
    vtg_quat q = vtg_euler(2, 0.7f, 0);
    vtg_transform s = {a, p};
    vtg_transform t = {b, q};
    GIVES(vtg_vec3, vtg_add(a, b), vtg_add_p, &a, &b);
    GIVES(vtg_vec3, vtg_sub(a, b), vtg_sub_p, &a, &b);
    GIVES(vtg_vec3, vtg_scale(a, 3), vtg_scale_p, &a, 3);
    GIVES(vtg_vec3, vtg_along(a, b, 3), vtg_along_p, &a, &b, 3);
    GIVES(vtg_vec3, vtg_lerp(a, b, 0.2f), vtg_lerp_p, &a, &b, 0.2f);
    GIVES(vtg_vec3, vtg_cross(a, b), vtg_cross_p, &a, &b);
    GIVES(vtg_vec3, vtg_normalize(a), vtg_normalize_p, &a);
    GIVES(vtg_vec3, vtg_rotate(p, a), vtg_rotate_p, &p, &a);
    GIVES(vtg_vec3, vtg_place(s, b), vtg_place_p, &s, &b);
    GIVES(vtg_quat, vtg_multiply(p, q), vtg_multiply_p, &p, &q);
    GIVES(vtg_quat, vtg_conjugate(p), vtg_conjugate_p, &p);
    GIVES(vtg_quat, p, vtg_euler_p, 0.3f, -0.2f, 1);
    GIVES(vtg_quat, vtg_slerp(p, q, 0.2f), vtg_slerp_p, &p, &q, 0.2f);
    GIVES(vtg_angles, vtg_angles_of(p), vtg_angles_of_p, &p);
    GIVES(vtg_transform, vtg_compose(s, t), vtg_compose_p, &s, &t);
    GIVES(vtg_transform, vtg_invert(s), vtg_invert_p, &s);
    GIVES(vtg_transform, vtg_look_at(a, b, up), vtg_look_at_p, &a, &b, &up);
    CLOSE(vtg_dot_p(&a, &b), -25.5, 1e-6);
    CLOSE(vtg_length_p(&a), sqrt(14), 1e-6);
    CLOSE(vtg_distance_p(&a, &b), sqrt(130.25), 1e-5);
    cr_assert(isnan(vtg_dot_p(&a, NULL)) && isnan(vtg_length_p(NULL)) && isnan(vtg_distance_p(NULL, &b)));
}

static void expect_at(vtg_world *world, vtg_id id, const char *name, vtg_vec3 want) {
    CLOSE(vtg_distance(get(world, id, name).vec3, want), 0, 1e-4);
}

Test(twins, of_targets_and_cameras) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    vtg_id player = vtg_target(world, "player");
    vtg_transform at_a = {a, vtg_euler(1, 0, 0)};
    OK(vtg_target_set_p(world, player, &at_a));
    expect_at(world, player, "position", a);
    OK(vtg_target_teleport_p(world, player, &b));
    expect_at(world, player, "position", b);
    OK(vtg_target_portal_p(world, player, &at_a));
    OK(vtg_shift_origin_p(world, &b));
    expect_at(world, player, "position", vtg_add(a, b));
    OK(vtg_target_sample_p(world, player, 0, &at_a));
    expect_at(world, player, "position", a);

    vtg_id orbit = MAKE("OrbitCamera", {"distance", vtg_number(3)});
    vtg_id free = MAKE("FreeCamera", {"speed", vtg_number(3)});
    vtg_value value = vtg_number(0.5);
    OK(vtg_set_p(world, free, "fov", &value));
    OK(vtg_set_key_p(world, free, vtg_key_of(world, "near_clip"), &value));
    OK(vtg_camera_fit_box_p(world, orbit, &(vtg_vec3){0, 0, 0}, &(vtg_vec3){2, 4, 6}, 0));
    expect_at(world, orbit, "point", vtg_vec(1, 2, 3));
    value = vtg_transform_value(at_a);
    OK(vtg_camera_match_p(world, free, &value));
    OK(vtg_view_activate(world, view, free, NULL));
    OK(vtg_world_step(world, 0));
    GIVES(vtg_transform, at_a, vtg_view_transform_p, world, view);
    GIVES(vtg_lens, ((vtg_lens){0.5f, 0.5f, vtg_view_lens(world, view).far_clip, 0}), vtg_view_lens_p, world,
          view);
    vtg_vec3 ahead = vtg_place(at_a, vtg_vec(0, 0, -5));
    GIVES(vtg_vec3, vtg_vec(640, 360, 5), vtg_view_project_p, world, view, &ahead);
    vtg_id look = get(world, view, "direction_cursor").id;
    OK(vtg_cursor_look_along_p(world, look, &up));
    expect_at(world, look, "direction", up);

    REFUSED(vtg_target_set_p(world, player, NULL));
    REFUSED(vtg_camera_fit_box_p(world, orbit, &a, NULL, 0));
    vtg_world_destroy(world);
}

static vtg_result give_b(void *user, vtg_id function, const vtg_value *argument, vtg_value *result) {
    *result = vtg_vec3_value(b);
    return VTG_OK;
}

static void count_own_strokes(void *user, const float *points, const char *text, bool on_screen,
                              uint32_t colour) {
    int *counts = user;
    if (colour < 3 && !on_screen && (colour == 1 || points[1] == a.y))
        counts[colour] += (colour == 2) == (text != NULL);
}

Test(twins, of_sweeps_messages_drawing_and_recordings) {
    static tape reel;
    vtg_world *world = vtg_world_create(NULL);
    vtg_value seven = vtg_integer(7);
    vtg_value got;
    OK(vtg_record_start_p(world, tape_write, &reel, &seven));
    OK(vtg_record_stop(world));
    vtg_replay *replay = vtg_replay_open(world, tape_read, &reel);
    vtg_replay_notes_p(replay, &got);
    cr_assert_eq(got.integer, 7);
    vtg_replay_close(replay);

    vtg_id box = vtg_add_box_p(world, &(vtg_vec3){4, -1, -1}, &(vtg_vec3){5, 1, 1});
    bool blocked = false;
    vtg_hit hit;
    OK(vtg_sweep_p(world, &(vtg_vec3){0, 0, 0}, &(vtg_vec3){9, 0, 0}, 0.5f, NULL, &blocked, &hit));
    CLOSE(hit.distance, 3.5, 1e-4);
    vtg_last_hit_p(world, &got);
    cr_assert(blocked && got.id == box && !vtg_add_box_p(world, NULL, &a));

    const char *name;
    OK(vtg_param_set_p(world, "level", &seven));
    vtg_param_p(world, "level", &got);
    cr_assert_eq(got.integer, 7);
    OK(vtg_notify_p(world, "done", &seven));
    cr_assert(vtg_next_notification(world, &name, &got) && got.integer == 7);
    const char *source =
        "local vt = require 'vantage' return { on_event = function(_, value) vt.params.heard = value end }";
    cr_assert(load_source(world, &source));
    OK(vtg_emit_p(world, "ping", &seven));

    vtg_closure closure = {give_b, NULL};
    int counts[3] = {0};
    expect_at(world, vtg_function_p(world, &closure), "position", b);
    OK(vtg_draw_line_p(world, &a, &b, 0));
    OK(vtg_draw_sphere_p(world, &a, 1, 1));
    OK(vtg_draw_label_p(world, &a, "here", 2));
    OK(vtg_world_step(world, 0));
    OK(vtg_debug_draw_p(world, vtg_default_view(world), count_own_strokes, counts));
    cr_assert(counts[0] == 1 && counts[1] > 8 && counts[2] == 1);
    cr_assert_eq(vtg_param(world, "heard").integer, 7);
    vtg_world_destroy(world);
}

Test(twins, refuse_a_null_pointer) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    vtg_id player = vtg_target(world, "player");
    vtg_id camera = MAKE("OrbitCamera", {"distance", vtg_number(3)});
    REFUSED(vtg_set_p(world, camera, "fov", NULL));
    REFUSED(vtg_set_key_p(world, camera, vtg_key_of(world, "fov"), NULL));
    REFUSED(vtg_target_teleport_p(world, player, NULL));
    REFUSED(vtg_target_portal_p(world, player, NULL));
    REFUSED(vtg_target_sample_p(world, player, 0, NULL));
    REFUSED(vtg_shift_origin_p(world, NULL));
    REFUSED(vtg_param_set_p(world, "level", NULL));
    REFUSED(vtg_emit_p(world, "ping", NULL));
    REFUSED(vtg_notify_p(world, "done", NULL));
    REFUSED(vtg_view_project_p(world, view, NULL, &(vtg_vec3){0}));
    REFUSED(vtg_camera_match_p(world, camera, NULL));
    REFUSED(vtg_cursor_look_along_p(world, get(world, view, "direction_cursor").id, NULL));
    REFUSED(vtg_push_gyro_p(world, &a, NULL, 0));
    REFUSED(vtg_push_gyro_p(world, NULL, &a, 0));
    OK(vtg_push_gyro_p(world, &a, &b, 0));
    REFUSED(vtg_sweep_p(world, &a, NULL, 0, NULL, &(bool){false}, &(vtg_hit){0}));
    REFUSED(vtg_draw_line_p(world, &a, NULL, 0));
    REFUSED(vtg_draw_sphere_p(world, NULL, 1, 0));
    REFUSED(vtg_draw_label_p(world, NULL, "here", 0));
    REFUSED(vtg_record_start_p(world, tape_write, NULL, NULL));
    vtg_world_destroy(world);
}
