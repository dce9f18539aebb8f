/* Recordings that a host makes from C. */
#include "kit.h"

#include <stdio.h>

static tape reel;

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
    FILE *file = fopen("tests/formats/recording-2.bin", "rb");
    cr_assert(file);
    reel.size = fread(reel.bytes, 1, sizeof reel.bytes, file);
    fclose(file);
    CLOSE(vtg_distance(replay_game(VTG_REPLAY_DIFFERENT).position, eye.position), 0, 1e-3);
}
