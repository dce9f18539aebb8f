/* Directors, cutscenes and classes, in a world that has no Lua. */
#include "kit.h"

static vtg_world *world;

static void begin(void) { world = vtg_world_create(NULL); }

static void end(void) { vtg_world_destroy(world); }

TestSuite(directors, .init = begin, .fini = end);

static vtg_id camera_at(float x) {
    return MAKE("FreeCamera", {"position", vtg_vec3_value(vtg_vec(x, 0, 0))});
}

static float x_after(double seconds) {
    OK(vtg_world_step(world, seconds));
    return eye_of(world).position.x;
}

static vtg_id two_shots(void) {
    vtg_value first[] = {vtg_string("camera"), vtg_object(camera_at(1)), vtg_string("duration"),
                         vtg_number(2)};
    vtg_value second[] = {vtg_string("camera"), vtg_object(camera_at(2)), vtg_string("duration"),
                          vtg_integer(3)};
    vtg_value shots[] = {vtg_map(first, 2), vtg_map(second, 2)};
    return MAKE("Sequence", {"shots", vtg_list(shots, 2)});
}

Test(directors, c_plays_seeks_and_skips_a_sequence_and_a_replay_agrees) {
    static tape t;
    OK(vtg_record_start(world, tape_write, &t, vtg_nil()));
    vtg_value states[] = {vtg_string("walk"), vtg_object(camera_at(7))};
    vtg_id director = MAKE("StateDirector", {"cameras", vtg_map(states, 1)}, {"state", vtg_string("walk")});
    vtg_id sequence = two_shots();
    vtg_id view = vtg_default_view(world);
    double duration;
    OK(vtg_sequence_duration(world, sequence, &duration));
    cr_assert_eq(duration, 5);
    OK(vtg_sequence_play(world, sequence, 0));
    cr_assert_eq(x_after(0.1), 1);
    OK(vtg_sequence_seek(world, sequence, 4));
    cr_assert_eq(x_after(0.1), 2);
    OK(vtg_sequence_skip(world, sequence));
    cr_assert_eq(x_after(0.1), 7);
    OK(vtg_set(world, director, "active", vtg_bool(false)));
    OK(vtg_view_borrow(world, view, director));
    OK(vtg_view_direct(world, view, sequence, camera_at(8), NULL));
    cr_assert_eq(x_after(0.1), 7);
    OK(vtg_view_give_back(world, view, director, NULL));
    cr_assert_eq(x_after(0.1), 8);
    cr_assert_eq(vtg_sequence_play(world, director, 0), VTG_ERROR_ID);
    cr_assert_eq(vtg_sequence_play(world, sequence, NAN), VTG_ERROR_ARGUMENT);

    end();
    begin();
    vtg_replay *replay = vtg_replay_open(world, tape_read, &t);
    for (int frame = 0; frame < 5; frame++)
        cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_SAME, "frame %d", frame);
    vtg_replay_close(replay);
}

static vtg_result film(void *user, vtg_update *update) {
    update->transform.position = vtg_vec(0, 0, 300);
    update->has_subject = true;
    update->subject = vtg_vec(100, 0, 0);
    update->shake = vtg_vec(0, 0, 50);
    *vtg_update_lens(update, "near_clip") *= 3;
    return vtg_update_lens(update, "nothing") ? VTG_ERROR_NAME : VTG_OK;
}

Test(directors, a_class_in_c_gives_a_whole_shot_in_the_hosts_space) {
    vtg_options options = vtg_default_options();
    options.space = (vtg_space){{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100};
    end();
    world = vtg_world_create(&options);
    vtg_class definition = vtg_default_class("Rig", VTG_ROLE_CAMERA);
    definition.update = film;
    OK(vtg_define(world, &definition));
    vtg_id rig = vtg_create(world, "Rig", NULL, 0);
    OK(vtg_view_activate(world, vtg_default_view(world), rig, NULL));
    OK(vtg_world_step(world, 0.1));
    CLOSE(eye_of(world).position.z, 350, 1e-3);
    CLOSE(get(world, rig, "subject").vec3.x, 100, 1e-3);
    CLOSE(vtg_view_lens(world, vtg_default_view(world)).near_clip, 30, 1e-3);
    CLOSE(get(vtg_world_native(world), vtg_default_view(world), "position").vec3.y, 3.5, 1e-5);
}

Test(directors, only_a_behaviour_may_borrow) {
    vtg_id camera = vtg_create(world, "FreeCamera", NULL, 0);
    cr_assert_eq(vtg_view_borrow(world, vtg_default_view(world), camera), VTG_ERROR_ID);
    cr_assert_eq(get(world, vtg_default_view(world), "borrower").type, VTG_NIL);
}
