#include "kit.h"

Test(memory, an_empty_world_is_under_64_kilobytes) {
    ledger l = {0};
    vtg_world *world = counted_world(&l);
    OK(play_frame(world));
    cr_assert_lt(l.bytes, 64000);
    vtg_world_destroy(world);
    cr_assert_eq(l.bytes, 0);
}

Test(memory, a_steady_frame_of_built_in_cameras_allocates_nothing) {
    static const char *source =
        "local vt = require 'vantage' local p = vt.target 'player' "
        "local group = vt.Group { members = { { target = p, radius = 1 }, { target = vt.target 'car' } } } "
        "local function live(class, t) t.always_live = true return vt[class](t) end "
        "for _, class in ipairs { 'FlexiCam', 'TrackingCamera', 'ThirdPersonCamera', 'ChaseCamera' } do live(class, { target = p }) end "
        "live('FreeCamera', { collide = true }) live('RemoteCamera', { name = 'remote' }) "
        "live('PathCamera', { path = vt.Path { points = { { 0, 2, 0 }, { 9, 2, 9 } } }, follow = p }) "
        "live('Camera2D', { controls = { vt.FollowControls { target = p }, vt.KeyControls {}, vt.EdgeControls {}, vt.DragControls {} } }) "
        "vt.FixedCamera { name = 'far', position = { 9, 3, 9 }, modifiers = { vt.Compose { target = p }, vt.FrameGroup { group = group }, "
        "vt.Confine {}, vt.Noise { position = 0.1 } } } "
        "vt.add_box({ 3, 0, 3 }, { 4, 9, 4 }) vt.add_box({ -50, -1, -50 }, { 50, 0, 50 }) vt.impulse { duration = 99 } return {}";
    ledger l = {0};
    vtg_world *world = counted_world(&l);
    vtg_blend blend = vtg_default_blend();
    uint8_t packet[VTG_POSE_PACKET_SIZE];
    cr_assert(load_source(world, &source), "%s", vtg_last_error(world));
    for (int frame = 0; frame < 3; frame++) OK(play_frame(world));
    size_t calls = l.calls;
    blend.duration = 3;
    OK(vtg_view_activate(world, vtg_default_view(world), vtg_find(world, "far"), &blend));
    for (int frame = 0; frame < 300; frame++) {
        OK(vtg_view_pack(world, vtg_default_view(world), packet));
        OK(vtg_remote_receive(world, vtg_find(world, "remote"), packet, sizeof packet));
        OK(play_frame(world));
    }
    cr_assert_eq(l.calls, calls);
    vtg_world_destroy(world);
}

Test(memory, reloads_and_garbage_leave_it_flat) {
    static const char *source =
        "local vt = require 'vantage' vt.add_box({ 0, 0, 0 }, { 1, 1, 1 }) "
        "local C = vt.define_camera('C', { properties = { x = 1 }, update = function() end }) C { name = 'c' } "
        "return { update = function() vt.camera(vt.FlexiCam { target = function() end }, 0.1) vt.impulse {} end }";
    ledger l = {0};
    vtg_world *world = counted_world(&l);
    vtg_script *script = load_source(world, &source);
    size_t settled = 0;
    for (int i = 0; i < 600; i++) {
        OK(play_frame(world));
        OK(vtg_script_reload(script));
        if (i == 100) settled = l.bytes;
    }
    cr_assert_leq(l.bytes, settled + 2048);
    vtg_world_destroy(world);
}

Test(memory, a_history_that_changes_its_length_frees_the_old_poses) {
    ledger l = {0};
    vtg_world *world = counted_world(&l);
    vtg_value player = vtg_object(vtg_target(world, "player"));
    vtg_id history = MAKE("History", {"targets", vtg_list(&player, 1)});
    for (int seconds = 1; seconds < 9; seconds++) {
        OK(vtg_set(world, history, "seconds", vtg_number(seconds)));
        OK(play_frame(world));
    }
    vtg_world_destroy(world);
    cr_assert_eq(l.bytes, 0);
}

static void live_a_life(vtg_world *world, tape *t) {
    static const char *sources[] = {
        "local vt = require 'vantage' vt.add_box({ 0, 0, 2 }, { 1, 3, 3 }) vt.add_box({ 5, 0, 2 }, { 6, 3, 3 }) "
        "local C = vt.define_camera('C', { properties = { x = 1, t = { 'a' } }, update = function() return vt.vec3() end }) "
        "local rail = vt.PathCamera { path = vt.Path { points = { { 0, 0, 0 }, { 1, 1, 1 } } }, look_at = function() end } "
        "return { init = function() vt.state.c = C { name = 'c' } vt.camera(vt.state.c) end, on_event = function(n, v) vt.notify(n, v) "
        "vt.camera(rail, { curve = function(t) return t end }) rail:ease({ fov = 1 }, 1) vt.params.p = { 1 } end }",
        "local vt = require 'vantage' vt.define_camera('C', { properties = { y = 2 }, update = function() end }) "
        "vt.View { name = 'v' } return {}"};
    const char *source = sources[0];
    vtg_blob blob;
    t->size = t->read = 0;
    vtg_record_start(world, tape_write, t, vtg_string("notes"));
    vtg_script *script = load_source(world, &source);
    vtg_emit(world, "go", vtg_string("text"));
    for (int frame = 0; frame < 3; frame++) cr_assert_eq(play_frame(world), VTG_OK);
    if (vtg_view_pack_state(world, vtg_default_view(world), &blob) == VTG_OK)
        vtg_view_unpack_state(world, vtg_default_view(world), blob.data, blob.size);
    if (vtg_world_save(world, &blob) == VTG_OK) vtg_world_restore(world, blob.data, blob.size);
    source = sources[1];
    vtg_script_reload(script);
    vtg_record_stop(world);
    vtg_replay *replay = vtg_replay_open(world, tape_read, t);
    while (vtg_replay_step(replay) < VTG_REPLAY_END) continue;
    vtg_replay_close(replay);
    cr_assert_eq(play_frame(world), VTG_OK);
    cr_assert(isfinite(vtg_length(eye_of(world).position)));
}

/* Lua collects and tries again when one fails, so two in a row are failed. */
Test(memory, failing_each_allocation_in_turn_neither_crashes_nor_leaks) {
    static tape t;
    size_t fail_at = 1;
    for (bool reached = true; reached; fail_at++) {
        ledger l = {.fail_at = fail_at, .fail_count = 2};
        vtg_world *world = counted_world(&l);
        if (world) live_a_life(world, &t);
        vtg_world_destroy(world);
        cr_assert_eq(l.bytes, 0, "failing allocation %zu", fail_at);
        reached = l.calls >= fail_at;
    }
    cr_assert_gt(fail_at, 1000);
}
