/* Recordings that a host makes from C. */
#include "kit.h"

#include <stdio.h>

static tape reel;

static void load_reel(const char *path) {
    FILE *file = fopen(path, "rb");
    cr_assert(file);
    reel.size = fread(reel.bytes, 1, sizeof reel.bytes, file);
    reel.read = 0;
    fclose(file);
}

static vtg_result circle(void *world, vtg_id self, vtg_value argument, vtg_value *result) {
    float t = (float)vtg_time(world, VTG_CLOCK_GAME);
    *result = vtg_transform_value(AT(cosf(t), 0, sinf(t)));
    return VTG_OK;
}

static vtg_result widen(void *world, vtg_id self, vtg_value camera, vtg_value *result) {
    return vtg_set(world, camera.id, "fov", vtg_number(1.5));
}

/* Its camera, a key that is held and a handler are all from before the recording starts. */
static vtg_transform record_game(void) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    vtg_id flexi = MAKE("FlexiCam", {"target", vtg_object(vtg_function(world, circle, world))});
    OK(vtg_view_activate(world, view, MAKE("FreeCamera", {"name", vtg_string("free")}), NULL));
    OK(vtg_set(world, view, "on_blend_finish", vtg_object(vtg_function(world, widen, world))));
    OK(vtg_push_key(world, "w", true, 0));
    for (int frame = 0; frame < 100; frame++) {
        vtg_blend blend = vtg_default_blend();
        blend.duration = 0.3;
        if (frame == 10) OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
        if (frame == 40) OK(vtg_view_activate(world, view, flexi, &blend));
        OK(play_frame(world));
    }
    OK(vtg_record_stop(world));
    vtg_transform eye = eye_of(world);
    vtg_world_destroy(world);
    return eye;
}

static vtg_transform replay_game(vtg_replay_status worst) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_replay *replay = vtg_replay_open(world, tape_read, &reel);
    cr_assert(replay, "%s", vtg_last_error(world));
    for (int frame = 10; frame < 100; frame++)
        cr_assert_leq(vtg_replay_step(replay), worst, "frame %d", frame);
    cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_END);
    CLOSE(vtg_view_lens(world, vtg_default_view(world)).fov, 1.5, 1e-6);
    vtg_transform eye = eye_of(world);
    vtg_replay_close(replay);
    vtg_world_destroy(world);
    return eye;
}

Test(recordings, hold_functions_handlers_and_what_came_before) {
    vtg_transform eye = record_game();
    CLOSE(vtg_distance(replay_game(VTG_REPLAY_SAME).position, eye.position), 0, 0);
}

Test(recordings, hold_touches_with_their_devices) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_value devices = vtg_integer(3);
    vtg_id second = MAKE("View", {"name", vtg_string("second")}, {"devices", vtg_list(&devices, 1)});
    OK(vtg_view_activate(world, second, MAKE("OrbitCamera", {"distance", vtg_number(5)}), NULL));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    for (int frame = 0; frame < 30; frame++) {
        OK(vtg_push_touch(world, 7, frame ? VTG_TOUCH_MOVE : VTG_TOUCH_DOWN, 5.0f * (float)frame, 300, 3));
        OK(play_frame(world));
    }
    OK(vtg_record_stop(world));
    vtg_vec3 eye = vtg_view_transform(world, second).position;
    cr_assert_gt(fabsf(eye.x), 1);
    vtg_world_destroy(world);

    world = vtg_world_create(NULL);
    vtg_replay *replay = vtg_replay_open(world, tape_read, &reel);
    for (int frame = 0; frame < 30; frame++) cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_SAME);
    CLOSE(vtg_distance(vtg_view_transform(world, vtg_find(world, "second")).position, eye), 0, 0);
    vtg_replay_close(replay);
    vtg_world_destroy(world);
}

Test(recordings, the_stored_one_of_version_2_plays) {
    vtg_transform eye = record_game();
    load_reel("tests/formats/recording-2.bin");
    CLOSE(vtg_distance(replay_game(VTG_REPLAY_DIFFERENT).position, eye.position), 0, 1e-3);
}

static void expect_same_to_the_end(vtg_world *world, vtg_replay *replay, int frames) {
    cr_assert(replay, "%s", vtg_last_error(world));
    for (int frame = 0; frame < frames; frame++)
        cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_SAME, "frame %d", frame);
    cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_END);
    vtg_replay_close(replay);
    vtg_world_destroy(world);
}

static vtg_world *scripted_world(const char **source) {
    vtg_world *world = vtg_world_create(NULL);
    cr_assert(load_source(world, source));
    return world;
}

static vtg_id add_door(vtg_world *world) {
    return vtg_add_box(world, vtg_vec(-9, 0, 2), vtg_vec(9, 5, 2.2f));
}

Test(recordings, move_colliders_that_are_loaded_after_the_replay_is_opened) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id player = vtg_target(world, "player");
    OK(vtg_view_activate(world, vtg_default_view(world), MAKE("CursorCamera", {"target", vtg_object(player)}),
                         NULL));
    OK(vtg_target_set(world, player, AT(0, 0, 0)));
    OK(vtg_set(world, add_door(world), "transform", vtg_vec3_value(vtg_vec(0, 0, 1))));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    MAKE("FreeCamera", {"speed", vtg_number(1)});
    vtg_id door = add_door(world);
    for (int frame = 0; frame < 60; frame++) {
        OK(vtg_set(world, door, "transform", vtg_vec3_value(vtg_vec(0, 0, (float)frame / 20))));
        OK(vtg_world_step(world, 0.1));
    }
    CLOSE(eye_of(world).position.z, 2.794, 1e-3);
    vtg_world_destroy(world);

    world = vtg_world_create(NULL);
    vtg_replay *replay = vtg_replay_open(world, tape_read, &reel);
    add_door(world);
    add_door(world);
    expect_same_to_the_end(world, replay, 60);
}

/* The first frames put a finger down, and hold a key across a switch, so that the new camera does not have
 * it. */
static void record_from_mid_gesture(const char *class_name) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    OK(vtg_push_key(world, "left", true, 0));
    OK(play_frame(world));
    vtg_id camera = vtg_create(world, class_name, NULL, 0);
    vtg_value controls[] = {vtg_object(vtg_create(world, "DragControls", NULL, 0)),
                            vtg_object(vtg_create(world, "KeyControls", NULL, 0))};
    if (!strcmp(class_name, "Camera2D")) OK(vtg_set(world, camera, "controls", vtg_list(controls, 2)));
    OK(vtg_view_activate(world, view, camera, NULL));
    reel.size = reel.read = 0;
    for (int frame = 0; frame < 40; frame++) {
        if (frame == 10) OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
        vtg_touch_phase phase = frame == 0 ? VTG_TOUCH_DOWN : frame == 13 ? VTG_TOUCH_UP : VTG_TOUCH_MOVE;
        if (frame <= 13) OK(vtg_push_touch(world, 7, phase, 9.0f * (float)frame, 300, 0));
        OK(vtg_world_step(world, 1.0 / 60));
    }
    vtg_world_destroy(world);
}

Test(recordings, start_with_a_finger_down_and_a_key_that_the_camera_was_not_given) {
    static const char *const classes[] = {"FreeCamera", "OrbitCamera", "Camera2D"};
    for (size_t i = 0; i < LENGTH_OF(classes); i++) {
        record_from_mid_gesture(classes[i]);
        vtg_world *world = vtg_world_create(NULL);
        expect_same_to_the_end(world, vtg_replay_open(world, tape_read, &reel), 30);
    }
}

Test(recordings, keep_a_gyro_that_is_turning_at_their_start_and_looks_and_kicks) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    vtg_id look = get(world, view, "direction_cursor").id;
    OK(vtg_target_set(world, vtg_target(world, "player"), AT(0, 0, 0)));
    OK(vtg_view_activate(world, view,
                         MAKE("CursorCamera", {"target", vtg_object(vtg_target(world, "player"))}), NULL));
    OK(vtg_set(world, look, "gyro_sensitivity", vtg_number(1)));
    OK(vtg_push_gyro(world, vtg_vec(0.1f, 0.2f, 0), vtg_vec(0, 0, 0), 3));
    OK(vtg_push_gyro(world, vtg_vec(0, 0.6f, 0), vtg_vec(0, 0, 0), 3));
    OK(vtg_push_look(world, 0.1f, 0, 2));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    vtg_value kick[] = {vtg_string("pitch"), vtg_number(0.2)};
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 5) OK(vtg_push_look(world, 0.3f, -0.1f, 1));
        if (frame == 8) OK(vtg_call(world, look, "kick", (vtg_value[]){vtg_map(kick, 1)}, 1, NULL));
        if (frame == 10) OK(vtg_push_gyro(world, vtg_vec(0.1f, 0, 0.5f), vtg_vec(0, 0, 1), 3));
        OK(vtg_world_step(world, 0.1));
    }
    CLOSE(get(world, look, "yaw").number, 0.4 + 0.04 + 0.54 - 0.5, 1e-4);
    vtg_world_destroy(world);

    world = vtg_world_create(NULL);
    expect_same_to_the_end(world, vtg_replay_open(world, tape_read, &reel), 20);
}

/* Its door was numbered among all of the host's objects, and closes to 1.05 m from the head. */
Test(recordings, a_stored_one_of_version_2_finds_its_unnamed_collider) {
    vtg_world *world = vtg_world_create(NULL);
    load_reel("tests/formats/recording-2-colliders.bin");
    vtg_id floor = vtg_add_box(world, vtg_vec(-9, -1, -9), vtg_vec(9, 0, 9));
    vtg_id door = add_door(world);
    vtg_replay *replay = vtg_replay_open(world, tape_read, &reel);
    for (int frame = 0; frame < 20; frame++) cr_assert_leq(vtg_replay_step(replay), VTG_REPLAY_DIFFERENT);
    cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_END);
    CLOSE(get(world, door, "transform").transform.position.z, -0.95, 1e-6);
    CLOSE(get(world, floor, "transform").transform.position.z, 0, 0);
    CLOSE(eye_of(world).position.z, 0.844, 1e-3);
    vtg_replay_close(replay);
    vtg_world_destroy(world);
}

Test(recordings, start_with_a_stick_held_a_target_delayed_and_an_event_waiting) {
    const char *source = "local vt = require 'vantage'\n"
                         "local camera = vt.CursorCamera { target = vt.target 'player' }\n"
                         "vt.camera(camera)\n"
                         "return { on_event = function(_, far) camera.distance = far end }";
    vtg_world *world = scripted_world(&source);
    OK(vtg_set(world, vtg_target(world, "player"), "delay", vtg_number(0.1)));
    OK(vtg_emit(world, "zoom", vtg_number(9)));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    for (int frame = 0; frame < 20; frame++) OK(play_frame(world));
    OK(vtg_record_stop(world));
    vtg_world *again = scripted_world(&source);
    expect_same_to_the_end(again, vtg_replay_open(again, tape_read, &reel), 20);

    reel.size = reel.read = 0;
    OK(vtg_push_axis(world, "right_x", 0.8f, 1));
    OK(play_frame(world));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    for (int frame = 0; frame < 20; frame++) OK(play_frame(world));
    vtg_world_destroy(world);
    again = scripted_world(&source);
    expect_same_to_the_end(again, vtg_replay_open(again, tape_read, &reel), 20);
}

Test(recordings, start_with_the_size_of_a_second_view) {
    const char *source = "local vt = require 'vantage' vt.View { name = 'map' } return {}";
    vtg_world *world = scripted_world(&source);
    OK(vtg_view_resize(world, vtg_find(world, "map"), 300, 200));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    OK(play_frame(world));
    vtg_world_destroy(world);

    world = scripted_world(&source);
    vtg_replay *replay = vtg_replay_open(world, tape_read, &reel);
    cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_SAME);
    CLOSE(get(world, vtg_find(world, "map"), "width").number, 300, 0);
    vtg_replay_close(replay);
    vtg_world_destroy(world);
}

Test(recordings, start_with_a_key_and_a_stick_that_a_class_has_consumed) {
    const char *source = "local vt = require 'vantage'\n"
                         "local function zoom(self, e) self.fov = e.down and 1 or 0.5 return true end\n"
                         "local Deaf = { extends = 'FreeCamera', on_key = zoom, on_axis = zoom }\n"
                         "vt.camera(vt.define_camera('Deaf', Deaf) {}) return {}";
    vtg_world *world = scripted_world(&source);
    OK(vtg_push_axis(world, "right_x", 0.8f, 1));
    OK(vtg_push_key(world, "w", true, 0));
    OK(play_frame(world));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 10) OK(vtg_push_key(world, "w", false, 0));
        if (frame == 15)
            OK(vtg_view_activate(world, vtg_default_view(world), MAKE("FreeCamera", {"fov", vtg_number(1)}),
                                 NULL));
        OK(play_frame(world));
    }
    vtg_world_destroy(world);
    world = scripted_world(&source);
    expect_same_to_the_end(world, vtg_replay_open(world, tape_read, &reel), 20);
}

Test(recordings, say_why_they_cannot_start_or_open) {
    vtg_world *world = vtg_world_create(NULL);
    cr_assert_eq(vtg_record_start(world, NULL, NULL, vtg_nil()), VTG_ERROR_ARGUMENT);
    cr_assert(strstr(vtg_last_error(world), "write is NULL"));
    OK(vtg_record_start(world, tape_write, &reel, vtg_nil()));
    cr_assert_eq(vtg_record_start(world, tape_write, &reel, vtg_nil()), VTG_ERROR_ARGUMENT);
    cr_assert(strstr(vtg_last_error(world), "already recording"));
    OK(vtg_record_stop(world));
    cr_assert(!vtg_replay_open(world, NULL, NULL) && strstr(vtg_last_error(world), "read is NULL"));
    vtg_world_destroy(world);
}
