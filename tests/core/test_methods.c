/* Methods by name, and classes that extend others, from C. */
#include "kit.h"
#include "method_tour.h"

#include <stdio.h>

static tape reel;

static void expect_same_play(void) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_replay *replay = vtg_replay_open(world, tape_read, &reel);
    cr_assert(replay, "%s", vtg_last_error(world));
    for (int frame = 0; frame < TOUR_FRAMES; frame++)
        cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_SAME, "frame %d", frame);
    cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_END);
    vtg_replay_close(replay);
    vtg_world_destroy(world);
}

Test(methods, are_recorded) {
    vtg_world *world = vtg_world_create(NULL);
    OK(tour_record(world, tape_write, &reel));
    vtg_world_destroy(world);
    expect_same_play();
}

Test(methods, play_from_the_stored_recordings) {
    static const char *const paths[] = {"tests/formats/recording-2-methods.bin",
                                        "tests/formats/recording-3.bin"};
    for (size_t i = 0; i < LENGTH_OF(paths); i++) {
        FILE *file = fopen(paths[i], "rb");
        cr_assert(file);
        reel.size = fread(reel.bytes, 1, sizeof reel.bytes, file);
        reel.read = 0;
        fclose(file);
        cr_assert_eq(reel.bytes[4], 2 + i);
        expect_same_play();
    }
}

static vtg_world *world_in_centimetres(void) {
    vtg_options options = vtg_default_options();
    options.space =
        (vtg_space){.right = {0, 1, 0}, .up = {0, 0, 1}, .forward = {1, 0, 0}, .units_per_metre = 100};
    return vtg_world_create(&options);
}

Test(methods, speak_the_hosts_space) {
    vtg_world *world = world_in_centimetres();
    vtg_id view = vtg_default_view(world);
    vtg_id orbit = MAKE("OrbitCamera", {"half_life", vtg_number(0)});
    vtg_value box[] = {vtg_vec3_value(vtg_vec(0, 0, 0)), vtg_vec3_value(vtg_vec(200, 400, 600))};
    OK(vtg_call(world, orbit, "fit_box", box, 2, NULL));
    CLOSE(vtg_distance(get(vtg_world_native(world), orbit, "point").vec3, vtg_vec(2, 3, -1)), 0, 1e-5);
    cr_assert_eq(vtg_call(world, orbit, "fit_box", (vtg_value[]){box[1], box[0]}, 2, NULL),
                 VTG_ERROR_ARGUMENT);

    vtg_value results;
    vtg_value settings[] = {vtg_string("distance"), vtg_number(900)};
    OK(vtg_call(world, orbit, "set", (vtg_value[]){vtg_map(settings, 1)}, 1, NULL));
    OK(vtg_call(world, view, "activate", (vtg_value[]){vtg_object(orbit)}, 1, NULL));
    OK(vtg_world_step(world, 0.1));
    OK(vtg_call(world, view, "project", (vtg_value[]){vtg_vec3_value(vtg_vec(100, 200, 300))}, 1, &results));
    cr_assert_eq(results.size, 3);
    CLOSE(results.items[0].number, 640, 0.01);
    CLOSE(results.items[2].number, 900, 0.01);

    vtg_value range[] = {vtg_string("range"), vtg_number(900)};
    OK(vtg_call(world, view, "aim", (vtg_value[]){vtg_map(range, 1)}, 1, &results));
    CLOSE(vtg_distance(results.items[0].vec3, vtg_vec(100, 200, 300)), 0, 0.01);
    vtg_property option;
    cr_assert(vtg_option_at(world, vtg_method_of(world, view, "aim"), 0, 0, &option));
    CLOSE(option.initial.number, 100000, 0);
    vtg_world_destroy(world);
}

Test(methods, refuse_with_the_cause) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id flat = MAKE("Camera2D", {"x", vtg_number(5)});
    vtg_value numbers[] = {vtg_number(1), vtg_number(NAN), vtg_number(3)};
    cr_assert_eq(vtg_call(world, flat, "mvoe_by", numbers, 1, NULL), VTG_ERROR_NAME);
    cr_assert(strstr(vtg_last_error(world), "did you mean 'move_by'"));
    cr_assert_eq(vtg_call(world, flat, "move_by", numbers, 2, NULL), VTG_ERROR_ARGUMENT);
    cr_assert(strstr(vtg_last_error(world), "Camera2D.move_by: dy"));
    cr_assert_eq(vtg_call(world, flat, "move_by", numbers, 1, NULL), VTG_ERROR_ARGUMENT);
    cr_assert_eq(vtg_call(world, flat, "fling_zoom", numbers, 3, NULL), VTG_ERROR_ARGUMENT);
    cr_assert_eq(vtg_call(world, flat, "skip", NULL, 0, NULL), VTG_ERROR_ID);
    cr_assert_eq(vtg_call(world, flat, NULL, NULL, 0, NULL), VTG_ERROR_ARGUMENT);
    cr_assert_eq(vtg_call(world, flat, "move_by", NULL, 2, NULL), VTG_ERROR_ARGUMENT);
    cr_assert_eq(vtg_call(NULL, flat, "snap", NULL, 0, NULL), VTG_ERROR_ARGUMENT);
    CLOSE(get(world, flat, "x").number, 5, 0);
    cr_assert(!vtg_method_of(world, flat, "skip") && vtg_method_of(world, 0, "skip") &&
              !vtg_method_at(world, "Nothing", 0));
    vtg_world_destroy(world);
}

static vtg_result lift(void *world, vtg_update *update) {
    cr_assert_str_eq(vtg_running_class(world), "Lifted");
    update->transform.position.z += 100;
    return VTG_OK;
}

Test(methods, a_script_extends_the_hosts_class_which_extends_a_built_in_one) {
    vtg_world *world = world_in_centimetres();
    vtg_class lifted = vtg_default_class("Lifted", VTG_ROLE_CAMERA);
    lifted.extends = "CursorCamera";
    lifted.defaults = &(vtg_setting){"distance", vtg_number(600)};
    lifted.default_count = 1;
    lifted.update = lift;
    lifted.user = world;
    OK(vtg_define(world, &lifted));
    const char *source =
        "local vt = require 'vantage'\n"
        "local function aside(_, _, _, shot) return shot.pose * vt.transform { 2, 0, 0 } end\n"
        "vt.camera(vt.define_camera('Aside', { extends = 'Lifted', update = aside }) { target = vt.target 'player' })\n"
        "return {}";
    cr_assert(load_source(world, &source), "%s", vtg_last_error(world));
    OK(vtg_target_teleport(world, vtg_target(world, "player"), vtg_vec(0, 0, 0)));
    OK(vtg_world_step(world, 0.1));
    CLOSE(vtg_distance(eye_of(world).position, vtg_vec(-600, 200, 270)), 0, 0.01);
    cr_assert(!vtg_running_class(world));

    /* The script's class goes on with the parent that it was given. */
    lifted.default_count = 0;
    OK(vtg_define(world, &lifted));
    for (int frame = 0; frame < 3; frame++) OK(vtg_world_step(world, 0.1));
    CLOSE(eye_of(world).position.x, -600, 0.01);
    vtg_world_destroy(world);
}
