#include "kit.h"

static vtg_world *world;

static void begin(void) { world = vtg_world_create(NULL); }

static void end(void) { vtg_world_destroy(world); }

TestSuite(api, .init = begin, .fini = end);

Test(api, makes_any_class_by_name_and_lists_its_properties) {
    vtg_class_info info;
    vtg_property property;
    size_t made = 0;
    for (size_t i = 0; vtg_class_at(world, i, &info); i++) {
        vtg_id object = vtg_create(world, info.name, NULL, 0);
        cr_assert_eq(object != 0, info.creatable, "%s", info.name);
        for (size_t p = 0; object && vtg_property_at(world, info.name, p, &property); p++) {
            cr_assert(property.doc && vtg_has_key(world, object, vtg_key_of(world, property.name)), "%s.%s",
                      info.name, property.name);
            get(world, object, property.name);
        }
        made += object != 0;
    }
    cr_assert_geq(made, 27);
    OK(vtg_world_step(world, 0.1));
}

Test(api, a_key_serves_every_class_that_has_the_property) {
    vtg_key key = vtg_key_of(world, "distance");
    vtg_id cameras[] = {vtg_create(world, "CursorCamera", NULL, 0),
                        vtg_create(world, "ChaseCamera", NULL, 0)};
    for (size_t i = 0; i < 2; i++) {
        OK(vtg_set_key(world, cameras[i], key, vtg_integer(7)));
        cr_assert_eq(get(world, cameras[i], "distance").number, 7);
    }
    cr_assert_eq(vtg_set_key(world, vtg_default_view(world), key, vtg_number(1)), VTG_ERROR_NAME);
    cr_assert_eq(vtg_key_of(world, "nothing"), 0);
}

Test(api, a_stale_id_is_refused_after_its_slot_is_used_again) {
    vtg_id old = vtg_create(world, "FreeCamera", NULL, 0);
    OK(vtg_destroy(world, old));
    OK(vtg_world_step(world, 0));
    vtg_id fresh = vtg_create(world, "FreeCamera", NULL, 0);
    cr_assert(fresh != old && (uint32_t)fresh == (uint32_t)old);
    cr_assert_eq(vtg_set(world, old, "speed", vtg_number(1)), VTG_ERROR_ID);
    cr_assert_eq(vtg_view_activate(world, vtg_default_view(world), old, NULL), VTG_ERROR_ID);
}

Test(api, nulls_and_nans_are_errors) {
    vtg_id view = vtg_default_view(world);
    vtg_id player = vtg_target(world, "player");
    vtg_result results[] = {
        vtg_world_step(NULL, 0),
        vtg_world_step(world, NAN),
        vtg_get(world, view, NULL, &(vtg_value){0}),
        vtg_get(world, view, "fov", NULL),
        vtg_set(world, view, "up", vtg_list(NULL, 3)),
        vtg_set(world, view, "width", vtg_typed((vtg_type)99, 0)),
        vtg_set_many(world, view, NULL, 2),
        vtg_target_set(world, player, AT(NAN, 0, 0)),
        vtg_target_set(world, player, (vtg_transform){0}),
        vtg_target_set(world, view, AT(0, 0, 0)),
        vtg_view_matrix(world, view, NULL),
        vtg_view_matrix(world, player, (float[16]){0}),
        vtg_view_activate(world, view, player, &(vtg_blend){0}),
        vtg_push_key(world, NULL, true, 0),
        vtg_push_mouse(world, INFINITY, 0, 0, 0, 0),
        vtg_push_wheel(world, 1, 16),
        vtg_define(world, NULL),
        vtg_sweep(world, vtg_vec(0, 0, 0), vtg_vec(1, 0, 0), -1, NULL, &(bool){0}, NULL),
        vtg_world_restore(world, NULL, 9),
        vtg_emit(world, NULL, vtg_nil()),
        vtg_view_unpack_state(world, view, NULL, 0),
        vtg_debug_draw(world, view, NULL),
        vtg_script_reload(NULL),
        vtg_camera_match(world, 0, vtg_nil()),
    };
    for (size_t i = 0; i < LENGTH_OF(results); i++) cr_assert_neq(results[i], VTG_OK, "call %zu", i);
    cr_assert(!vtg_create(world, NULL, NULL, 0) && !vtg_target(world, NULL) &&
              !vtg_script_load(world, NULL, NULL));
    cr_assert(!vtg_add_mesh(world, (float[9]){0}, 3, (uint32_t[]){0, 1, 3}, 1) &&
              !vtg_add_mesh(world, (float[9]){0}, 3, NULL, 1u << 30));
    cr_assert(strstr(vtg_last_error(world), "at most 16000000"));
}

Test(api, a_world_refuses_more_objects_than_its_limit) {
    size_t made = 0;
    while (vtg_create(world, "Noise", NULL, 0)) made++;
    cr_assert(made > 262000 && strstr(vtg_last_error(world), "at most 262144"));
}

static vtg_result hover(void *user, vtg_update *update) {
    update->transform.position.y = (float)get(world, update->self, "height").number;
    *(vtg_result *)user = vtg_world_step(world, 0);
    return VTG_OK;
}

Test(api, a_host_can_define_a_camera) {
    vtg_result nested = VTG_OK;
    vtg_class definition = vtg_default_class("Hover", VTG_ROLE_CAMERA);
    definition.properties =
        &(vtg_property){"height", VTG_KIND_NUMBER, .initial = vtg_number(3), .max = 10, .unit = "m"};
    definition.property_count = 1;
    definition.update = hover;
    definition.user = &nested;
    OK(vtg_define(world, &definition));
    vtg_id camera = MAKE("Hover", {"height", vtg_number(8)});
    OK(vtg_view_activate(world, vtg_default_view(world), camera, NULL));
    OK(vtg_world_step(world, 0.01));
    cr_assert(eye_of(world).position.y == 8 && nested == VTG_ERROR_STAGE);
    cr_assert_eq(vtg_set(world, camera, "height", vtg_number(11)), VTG_ERROR_ARGUMENT);
}

Test(api, a_rollback_brings_back_what_was_destroyed) {
    vtg_id camera = MAKE("FreeCamera", {"name", vtg_string("old")});
    OK(vtg_transaction_begin(world));
    OK(vtg_destroy(world, camera));
    vtg_id usurper = MAKE("FlexiCam", {"name", vtg_string("old")});
    cr_assert_eq(vtg_world_step(world, 0), VTG_ERROR_STAGE);
    vtg_transaction_rollback(world);
    cr_assert(usurper && !vtg_exists(world, usurper) && vtg_find(world, "old") == camera);
}

static bool wall_at_two(void *user, const vtg_sweep_query *query, vtg_hit *hit) {
    *(bool *)user = query->ignore_count == 1 && query->ignore[0] == user && query->mask == 5;
    *hit = (vtg_hit){2 - query->radius - query->from.z, .normal = {0, 0, -1}};
    return true;
}

Test(api, the_hosts_sweep_gets_the_filter_and_the_nearer_hit_wins) {
    bool filtered = false;
    vtg_id player = vtg_target(world, "player");
    OK(vtg_set_sweep(world, wall_at_two, &filtered));
    OK(vtg_set(world, player, "user_data", vtg_pointer(&filtered)));
    OK(vtg_set(world, get(world, vtg_default_view(world), "camera").id, "collide_mask", vtg_integer(5)));
    OK(vtg_target_set(world, player, AT(0, 0, 0)));
    OK(vtg_world_step(world, 0.01));
    cr_assert(filtered);
    CLOSE(eye_of(world).position.z, 1.795, 0.005);
    vtg_add_box(world, vtg_vec(-5, -5, 1), vtg_vec(5, 5, 1.5f));
    OK(vtg_world_step(world, 0.01));
    CLOSE(eye_of(world).position.z, 0.795, 0.005);
}

static void note_line(void *reached, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    *(bool *)reached |=
        vtg_distance(from, vtg_vec(0, 1.7f, 0)) < 1e-4f && vtg_distance(to, vtg_vec(0, 1.7f, 4)) < 1e-4f;
}

Test(api, debug_draw_shows_the_boom) {
    bool reached = false;
    vtg_painter painter = vtg_default_painter(&reached);
    painter.line = note_line;
    OK(vtg_target_set(world, vtg_target(world, "player"), AT(0, 0, 0)));
    OK(vtg_world_step(world, 0.01));
    OK(vtg_debug_draw(world, vtg_default_view(world), &painter));
    cr_assert(reached);
}

static void keep_warning(void *text, vtg_log_level level, const char *message) {
    strncat(text, message, 399 - strlen(text));
}

Test(warnings, a_target_that_is_never_set_is_named_once) {
    char warnings[400] = "";
    vtg_options options = vtg_default_options();
    options.log = keep_warning;
    options.user = warnings;
    vtg_world *world = vtg_world_create(&options);
    for (int frame = 0; frame < 120; frame++) {
        OK(vtg_target_set(world, vtg_target(world, "Player"), AT(0, 0, 0)));
        OK(vtg_world_step(world, 1.0 / 60));
    }
    cr_assert_str_eq(
        warnings, "the target 'player' is followed, but the game has never set it; did you mean 'Player'?");
    vtg_world_destroy(world);
}

Test(warnings, a_target_that_nothing_follows_need_not_be_set) {
    char warnings[400] = "";
    vtg_options options = vtg_default_options();
    options.log = keep_warning;
    options.user = warnings;
    vtg_world *world = vtg_world_create(&options);
    vtg_id camera = vtg_create(world, "FreeCamera", NULL, 0);
    OK(vtg_set(world, vtg_default_view(world), "camera", vtg_object(camera)));
    for (int frame = 0; frame < 120; frame++) OK(vtg_world_step(world, 1.0 / 60));
    cr_assert_str_eq(warnings, "");
    vtg_world_destroy(world);
}
