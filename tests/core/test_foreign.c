/* The calls for other languages, and scripts from text. */
#include "kit.h"

static vtg_world *world;
static ledger book;

static void begin(void) { world = counted_world(&book); }

static void end(void) {
    vtg_world_destroy(world);
    cr_assert_eq(book.bytes, 0);
}

TestSuite(foreign, .init = begin, .fini = end);

#define SAYS(words) cr_assert(strstr(vtg_last_error(world), words), "%s", vtg_last_error(world))

Test(foreign, defaults_fill_as_many_bytes_as_they_are_told) {
    struct {
        vtg_blend blend;
        int later;
    } grown = {.later = 7};

    vtg_blend_init(&grown.blend, offsetof(vtg_blend, aim));
    cr_assert(grown.blend.size == offsetof(vtg_blend, aim) && grown.blend.duration == 1 && !grown.blend.aim);
    vtg_blend_init(&grown.blend, sizeof grown);
    cr_assert(grown.later == 0 && !strcmp(grown.blend.aim, "rotation"));
    OK(vtg_view_activate(world, vtg_default_view(world), vtg_create(world, "FreeCamera", NULL, 0),
                         &grown.blend));
    cr_assert_str_eq(vtg_version(), VTG_VERSION);
}

Test(foreign, scalars_go_in_and_come_out_and_a_wrong_type_is_named) {
    vtg_id camera = vtg_create(world, "FlexiCam", NULL, 0);
    vtg_id other = 1;
    double number = 0;
    bool flag = true;
    const char *text = "";
    OK(vtg_get_object(world, camera, "target", &other));
    cr_assert_eq(other, 0);
    OK(vtg_set_number(world, camera, "fov", 0.5) | vtg_set_bool(world, camera, "collide", false) |
       vtg_set_string(world, camera, "binding", "full") |
       vtg_set_object(world, camera, "target", vtg_target(world, "car")));
    OK(vtg_set_number(world, camera, "collide_mask", 6));
    OK(vtg_get_number(world, camera, "fov", &number) | vtg_get_bool(world, camera, "collide", &flag) |
       vtg_get_object(world, camera, "target", &other));
    OK(vtg_get_string(world, camera, "binding", &text));
    cr_assert(number == 0.5 && !flag && other == vtg_target(world, "car") && !strcmp(text, "full"));
    cr_assert_eq(vtg_get_number(world, camera, "collide", &number), VTG_ERROR_ARGUMENT);
    SAYS("collide");
    cr_assert_eq(number, 0.5);
    cr_assert_eq(vtg_get_number(world, camera, "fov", NULL), VTG_ERROR_ARGUMENT);
    cr_assert_eq(vtg_set_floats(NULL, camera, "offset", NULL, 3), VTG_ERROR_ARGUMENT);
    cr_assert_eq(vtg_set_floats(world, camera, "ofset", (float[]){1, 2, 3}, 3), VTG_ERROR_NAME);
    SAYS("offset");
}

Test(foreign, floats_are_what_the_property_takes) {
    static const struct {
        const char *class_name, *name;
        size_t count;
        float floats[9];
    } cases[] = {{"FixedCamera", "position", 3, {1, 2, 3}},
                 {"Target", "rotation", 4, {0, 1, 0, 0}},
                 {"Target", "transform", 7, {1, 2, 3, 0, 1, 0, 0}},
                 {"Camera2D", "bounds", 4, {0, 0, 5000, 4000}},
                 {"Compose", "dead_zone", 2, {0.25f, 0.5f}},
                 {"Path", "points", 9, {0, 0, 0, 1, 0, 0, 1, 5, 0}}};

    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        float got[10];
        bool is_target = !strcmp(cases[i].class_name, "Target");
        vtg_id id = is_target ? vtg_target(world, "car") : vtg_create(world, cases[i].class_name, NULL, 0);
        OK(vtg_set_floats(world, id, cases[i].name, cases[i].floats, cases[i].count));
        OK(vtg_get_floats(world, id, cases[i].name, got, cases[i].count));
        for (size_t n = 0; n < cases[i].count; n++) CLOSE(got[n], cases[i].floats[n], 1e-6);
        cr_assert_eq(vtg_get_floats(world, id, cases[i].name, got, cases[i].count + 1), VTG_ERROR_ARGUMENT);
    }
}

static vtg_result stand_at(void *place, vtg_id self, const vtg_value *argument, vtg_value *result) {
    vtg_value_set_floats(result, place, 3);
    return VTG_OK;
}

static void count_lines(void *count, const float *points, const char *text, bool on_screen, uint32_t colour) {
    *(int *)count += !text;
}

Test(foreign, twins_serve_callbacks_and_nested_values) {
    float place[] = {4, 0, 0};
    vtg_closure closure = {stand_at, place};
    vtg_id camera = vtg_create(world, "FlexiCam", NULL, 0);
    vtg_transform eye;
    int lines = 0;
    OK(vtg_set_object(world, camera, "target", vtg_function_p(world, &closure)));
    OK(vtg_view_activate(world, vtg_default_view(world), camera, NULL) | vtg_world_step(world, 0.1));
    vtg_view_transform_p(world, vtg_default_view(world), &eye);
    CLOSE(eye.position.x, 4, 1e-5);
    OK(vtg_debug_draw_p(world, vtg_default_view(world), count_lines, &lines));
    cr_assert_gt(lines, 0);
    cr_assert_eq(vtg_target_set_p(world, vtg_target(world, "car"), NULL), VTG_ERROR_ARGUMENT);

    vtg_value pair[2], map;
    vtg_value_set_bytes(&pair[0], "hp", 2);
    vtg_value_set_integer(&pair[1], 9);
    vtg_value_set_map(&map, pair, 1);
    OK(vtg_param_set_p(world, "hero", &map));
    vtg_param_p(world, "hero", &map);
    cr_assert_str_eq(vtg_value_bytes(vtg_value_item(&map, 0)), "hp");
    cr_assert(vtg_value_number(vtg_value_item(&map, 1)) == 9 && !vtg_value_item(&map, 2) &&
              !vtg_value_object(&map));
}

Test(foreign, a_script_from_text_reloads_and_a_bad_text_changes_nothing) {
    char source[] = "require('vantage').FreeCamera { name = 'c', fov = 1 } return {}";
    vtg_script *script = vtg_script_load_text(world, "mine", source, strlen(source), NULL);
    cr_assert(script, "%s", vtg_last_error(world));
    vtg_id camera = vtg_find(world, "c");
    *strchr(source, '1') = '2';
    cr_assert_eq(vtg_script_poll(script), VTG_POLL_UNCHANGED);
    OK(vtg_script_reload_text(script, source, strlen(source)));
    cr_assert_eq(vtg_script_reload_text(script, source, 30), VTG_ERROR_SCRIPT);
    SAYS("mine:1:");
    cr_assert_eq(get(world, camera, "fov").number, 2);
    OK(vtg_script_restart(script));
    cr_assert_eq(get(world, vtg_find(world, "c"), "fov").number, 2);
    cr_assert_null(vtg_script_load_text(world, "none", NULL, 0, NULL));
    cr_assert_null(vtg_script_load_text(world, "huge", source, (size_t)1 << 30, NULL));
    SAYS("16 MB");
}

Test(foreign, values_are_made_and_read_by_calls) {
    vtg_value items[2], value;
    vtg_value_set_bool(&items[0], true);
    vtg_value_set_number(&items[1], 2.5);
    vtg_value_set_list(&value, items, 2);
    cr_assert(vtg_value_type(&value) == VTG_LIST && vtg_value_size(&value) == 2);
    cr_assert(vtg_value_bool(vtg_value_item(&value, 0)) &&
              vtg_value_number(vtg_value_item(&value, 1)) == 2.5);
    vtg_value_set_object(&value, 7);
    cr_assert(vtg_value_object(&value) == 7 && !vtg_value_pointer(&value) && !vtg_value_size(&value));
    vtg_value_set_pointer(&value, items);
    cr_assert(vtg_value_pointer(&value) == items && vtg_value_type(NULL) == VTG_NIL);
    vtg_value_set_bytes(&value, "abc", 3);
    cr_assert(vtg_value_size(&value) == 3 && vtg_value_sizeof() == sizeof value);
}

Test(foreign, structs_get_their_defaults_from_calls) {
    vtg_options options;
    vtg_class definition;
    vtg_personality personality;
    vtg_painter painter;
    vtg_options_init(&options, sizeof options);
    vtg_class_init(&definition, sizeof definition);
    vtg_personality_init(&personality, sizeof personality);
    vtg_painter_init(&painter, sizeof painter);
    cr_assert(options.size == sizeof options && options.space.units_per_metre == 1);
    cr_assert(definition.size == sizeof definition && !definition.update);
    cr_assert(personality.size == sizeof personality && !personality.update);
    cr_assert(painter.size == sizeof painter && !painter.line);
}
