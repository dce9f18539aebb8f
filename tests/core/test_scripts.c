#include "kit.h"

#include <lauxlib.h>
#include <locale.h>
#include <lualib.h>

static char logged[1024];

static void note_log(void *user, vtg_log_level level, const char *message) {
    snprintf(logged, sizeof logged, "%d %s", (int)level, message);
}

static int answer(lua_State *L) {
    lua_pushinteger(L, 42);
    return 1;
}

static void add_answer(void *user, lua_State *L) { lua_register(L, "answer", answer); }

static uint64_t pak_version;

static uint64_t version_of(void *user, const char *path) { return pak_version; }

Test(scripts, come_from_a_pak_with_the_hosts_bindings_and_log) {
    const char *source = "print(answer()) return {}";
    vtg_options options = vtg_default_options();
    vtg_script_options loading = vtg_default_script_options();
    options.log = note_log;
    loading.read = read_source;
    loading.version = version_of;
    loading.open = add_answer;
    loading.user = (void *)&source;
    loading.poll_seconds = 0;
    vtg_world *world = vtg_world_create(&options);
    vtg_script *script = vtg_script_load(world, "pak/test.lua", &loading);
    cr_assert_str_eq(logged, "0 42");
    source = "print(answer() + 1) return { update = function() answer()() end }";
    cr_assert_eq(vtg_script_poll(script), VTG_POLL_UNCHANGED);
    pak_version++;
    cr_assert_eq(vtg_script_poll(script), VTG_POLL_RELOADED);
    cr_assert_str_eq(logged, "0 43");
    OK(vtg_world_step(world, 0));
    cr_assert(strstr(logged, "2 pak/test.lua:1: attempt to call") && strstr(logged, "stack traceback"));
    vtg_script_destroy(script);
    vtg_world_destroy(world);
}

Test(scripts, the_api_opens_in_the_hosts_own_state_and_either_may_end_first) {
    for (int world_first = 0; world_first < 2; world_first++) {
        vtg_world *world = vtg_world_create(NULL);
        lua_State *L = luaL_newstate();
        luaL_openlibs(L);
        OK(vtg_lua_open(world, L));
        lua_setglobal(L, "vt");
        cr_assert_eq(
            luaL_dostring(L, "vt.after(0, function() vt.camera(function() return vt.vec3(1, 2, 3) end) end)"),
            LUA_OK);
        OK(vtg_world_step(world, 0.1));
        cr_assert_eq(eye_of(world).position.z, 3);
        if (world_first) {
            vtg_world_destroy(world);
            cr_assert(luaL_dostring(L, "vt.view()") && strstr(lua_tostring(L, -1), "has ended"));
        }
        lua_close(L);
        if (world_first) continue;
        OK(vtg_world_step(world, 0.1));
        vtg_world_destroy(world);
    }
}

Test(scripts, do_not_depend_on_the_hosts_locale) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8")) cr_skip_test("the de_DE.UTF-8 locale is not installed");
    const char *source = "require('vantage').params.text = 1.5 .. ('%.1f'):format(tonumber '2.5') return {}";
    vtg_world *world = vtg_world_create(NULL);
    cr_assert(load_source(world, &source), "%s", vtg_last_error(world));
    cr_assert_str_eq(vtg_param(world, "text").string, "1.52.5");
    cr_assert_str_eq(localeconv()->decimal_point, ",");
    vtg_world_destroy(world);
}

Test(scripts, a_recording_replays_every_kind_of_call_exactly) {
    static tape t;
    vtg_world *world = vtg_world_create(NULL);
    vtg_id view = vtg_default_view(world);
    vtg_id player = vtg_target(world, "player");
    vtg_blend blend = vtg_default_blend();
    uint8_t packet[VTG_POSE_PACKET_SIZE];
    vtg_blob blob;
    cr_assert(vtg_script_load(world, SAMPLE_SCRIPT, NULL));
    OK(vtg_record_start(world, tape_write, &t, vtg_string("notes")));
    vtg_id mine = MAKE("ChaseCamera", {"target", vtg_object(player)});
    vtg_id flat = get(world, vtg_find(world, "map"), "camera").id;
    for (int frame = 0; frame < 200; frame++) {
        if (frame == 10)
            OK(vtg_camera_match(world, mine, vtg_object(view)) | vtg_view_activate(world, view, mine, NULL));
        if (frame == 12)
            OK(vtg_ease(world, mine, &(vtg_setting){"distance", vtg_number(9)}, 1, 0.1, VTG_CLOCK_REAL) |
               vtg_set_time_scale(world, 0.5));
        if (frame == 20)
            OK(vtg_cursor_look_along(world, get(world, view, "direction_cursor").id, vtg_vec(1, 1, 0)) |
               vtg_camera_snap(world, mine));
        if (frame == 30)
            OK(vtg_shift_origin(world, vtg_vec(1, 2, 3)) |
               vtg_target_teleport(world, player, vtg_vec(9, 9, 9)) | vtg_push_wheel(world, 1, 0));
        if (frame == 40)
            OK(vtg_camera2d_zoom_by(world, flat, 1, (float[]){9, 9}) |
               vtg_camera2d_fling(world, flat, 99, 0) | vtg_push_key(world, "up", true, 2));
        if (frame == 50)
            OK(vtg_view_pack(world, view, packet) |
               vtg_remote_receive(world, vtg_find(world, "remote"), packet, sizeof packet));
        if (frame == 51)
            OK(vtg_view_activate(world, view, vtg_find(world, "remote"), &blend) | vtg_destroy(world, mine) |
               vtg_push_axis(world, "right_x", 1, 1));
        if (frame == 80)
            OK(vtg_view_pack_state(world, view, &blob) ||
               vtg_view_unpack_state(world, view, blob.data, blob.size));
        if (frame == 90) OK(vtg_world_save(world, &blob));
        if (frame == 150)
            OK(vtg_world_restore(world, blob.data, blob.size) | vtg_push_focus(world, false, 1));
        OK(play_frame(world));
    }
    vtg_world_destroy(world);

    for (int cut = 0; cut < 2; cut++, t.size -= 3, t.read = 0) {
        world = vtg_world_create(NULL);
        vtg_replay *replay = vtg_replay_open(world, tape_read, &t);
        cr_assert_str_eq(vtg_replay_notes(replay).string, "notes");
        cr_assert(vtg_script_load(world, SAMPLE_SCRIPT, NULL));
        for (int frame = 0; frame < 200 - cut; frame++)
            cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_SAME, "frame %d", frame);
        cr_assert_eq(vtg_replay_step(replay), cut ? VTG_REPLAY_CUT : VTG_REPLAY_END);
        if (cut) cr_assert(strstr(vtg_last_error(world), "cut short"));
        vtg_replay_close(replay);
        vtg_world_destroy(world);
    }
}

Test(scripts, the_stored_recording_of_version_1_still_plays_whole) {
    static tape t;
    FILE *file = fopen("tests/formats/recording-1.bin", "rb");
    cr_assert(file);
    t.size = fread(t.bytes, 1, sizeof t.bytes, file);
    fclose(file);
    vtg_world *world = vtg_world_create(NULL);
    vtg_replay *replay = vtg_replay_open(world, tape_read, &t);
    cr_assert(replay && vtg_script_load(world, SAMPLE_SCRIPT, NULL));
    for (int frame = 0; frame < 200; frame++) cr_assert_leq(vtg_replay_step(replay), VTG_REPLAY_DIFFERENT);
    cr_assert_eq(vtg_replay_step(replay), VTG_REPLAY_END);
    /* The restore at frame 150 took it back to frame 90, and it ran at half speed from frame 12. */
    CLOSE(vtg_time(world, VTG_CLOCK_GAME), (12 + (78 + 50) / 2.0) / 60, 1e-9);
    CLOSE(get(world, vtg_find(world, "car"), "position").vec3.x, 9 * sin((12 + (78 + 49) / 2.0) / 60), 1e-4);
    vtg_replay_close(replay);
    vtg_world_destroy(world);
}
