#include "kit.h"

static const vtg_space spaces[] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1},
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, 1},
    {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100},
    {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 40},
};

static vtg_vec3 place(const vtg_space *s, float right, float up, float forward) {
    return vtg_scale(vtg_along(vtg_along(vtg_scale(s->right, right), s->up, up), s->forward, forward),
                     s->units_per_metre);
}

/* Takes forward toward left, in any handedness. */
static vtg_quat left_turn(const vtg_space *s, float angle) {
    vtg_vec3 axis = vtg_scale(vtg_cross(s->right, s->forward), sinf(angle / 2));
    return (vtg_quat){axis.x, axis.y, axis.z, cosf(angle / 2)};
}

static vtg_vec3 to_clip(vtg_world *world, vtg_vec3 p) {
    float view[16];
    float projection[16];
    float v[] = {p.x, p.y, p.z, 1};
    float eye[4] = {0};
    float clip[4] = {0};
    OK(vtg_view_matrix(world, vtg_default_view(world), view));
    OK(vtg_view_projection(world, vtg_default_view(world), projection));
    for (int i = 0; i < 16; i++) eye[i % 4] += view[i] * v[i / 4];
    for (int i = 0; i < 16; i++) clip[i % 4] += projection[i] * eye[i / 4];
    cr_assert_gt(vtg_dot(vtg_cross(vtg_vec(view[0], view[1], view[2]), vtg_vec(view[4], view[5], view[6])),
                         vtg_vec(view[8], view[9], view[10])),
                 0.99f);
    return vtg_scale(vtg_vec(clip[0], clip[1], clip[2]), 1 / clip[3]);
}

Test(spaces, one_personality_gives_the_same_shots_in_each) {
    vtg_vec3 first[120];
    for (size_t i = 0; i < LENGTH_OF(spaces); i++) {
        const vtg_space *s = &spaces[i];
        vtg_options options = vtg_default_options();
        options.space = *s;
        vtg_world *world = vtg_world_create(&options);
        vtg_vec3 a = place(s, -9, 0, -3);
        vtg_vec3 b = place(s, 9, 5, -2.5f);
        vtg_vec3 screen;
        cr_assert(vtg_script_load(world, "scripts/default.lua", NULL));
        cr_assert(vtg_add_box(world, vtg_vec(fminf(a.x, b.x), fminf(a.y, b.y), fminf(a.z, b.z)),
                              vtg_vec(fmaxf(a.x, b.x), fmaxf(a.y, b.y), fmaxf(a.z, b.z))));
        for (int frame = 0; frame < 120; frame++) {
            float t = (float)frame / 60;
            OK(vtg_target_set(world, vtg_target(world, "player"),
                              (vtg_transform){place(s, t, 0, t / 2), left_turn(s, t / 3)}));
            OK(vtg_push_key(world, "tab", frame == 50, 0));
            OK(vtg_push_mouse(world, 1, 0.3f, 0, 0, 0));
            OK(vtg_world_step(world, 1.0 / 60));
            vtg_vec3 point = place(s, 2, 1, 9);
            vtg_vec3 clip = to_clip(world, point);
            if (!i) first[frame] = clip;
            CLOSE(vtg_distance(clip, first[frame]), 0, 1e-3);
            OK(vtg_view_project(world, vtg_default_view(world), point, &screen));
            CLOSE(screen.x, 640 + 640 * clip.x, 0.1);
            CLOSE(screen.y, 360 - 360 * clip.y, 0.1);
            CLOSE(vtg_dot(vtg_rotate(eye_of(world).rotation, s->forward),
                          vtg_sub(point, eye_of(world).position)),
                  screen.z, 1e-3 * s->units_per_metre);
        }
        CLOSE(get(world, vtg_find(world, "cursor"), "distance").number, 4 * s->units_per_metre, 1e-4);
        CLOSE(vtg_distance(get(world, vtg_find(world, "cursor"), "pivot").vec3, place(s, 0, 1.7f, 0)), 0,
              1e-4);
        vtg_world_destroy(world);
    }
}

Test(spaces, each_projection_convention_puts_the_planes_where_it_says) {
    for (unsigned bits = 0; bits < 32 * LENGTH_OF(spaces); bits++) {
        const vtg_space *s = &spaces[bits / 32];
        vtg_options options = vtg_default_options();
        vtg_projection p = options.projection = (vtg_projection){bits & 1, bits & 2, bits & 4, bits & 8};
        bool ortho = bits & 16;
        options.space = *s;
        vtg_world *world = vtg_world_create(&options);
        OK(vtg_view_activate(
            world, vtg_default_view(world),
            MAKE("FreeCamera", {"ortho_height", vtg_number(ortho ? 8 * s->units_per_metre : 0)}), NULL));
        OK(vtg_world_step(world, 0));
        float low = p.zero_to_one ? 0 : -1;
        float top = ortho ? 4 : 5 * tanf(3.14159265f / 6);
        CLOSE(to_clip(world, place(s, 0, 0, 0.1f)).z, p.reversed_z ? 1 : low, 1e-5);
        CLOSE(to_clip(world, place(s, 0, 0, p.infinite_far && !ortho ? 1e8f : 1000)).z,
              p.reversed_z ? low : 1, 1e-5);
        CLOSE(to_clip(world, place(s, top * 16 / 9, top, 5)).x, 1, 1e-5);
        CLOSE(to_clip(world, place(s, 0, top, 5)).y, p.flip_y ? -1 : 1, 1e-5);
        vtg_world_destroy(world);
    }
}

static bool note_query(void *user, const vtg_sweep_query *query, vtg_hit *hit) {
    *(vtg_sweep_query *)user = *query;
    *hit = (vtg_hit){150, .normal = {1, 0, 0}};
    return true;
}

Test(spaces, the_sweep_callback_speaks_the_hosts_space) {
    vtg_options options = vtg_default_options();
    vtg_sweep_query asked;
    options.space = spaces[2];
    vtg_world *world = vtg_world_create(&options);
    OK(vtg_set_sweep(world, note_query, &asked));
    OK(vtg_target_set(world, vtg_target(world, "player"), AT(0, 0, 0)));
    OK(vtg_world_step(world, 0.01));
    CLOSE(vtg_distance(asked.to, vtg_vec(-400, 0, 170)), 0, 0.01);
    CLOSE(asked.radius, 20.5, 0.5);
    CLOSE(vtg_distance(eye_of(world).position, vtg_vec(-150, 0, 170)), 0, 0.01);
    vtg_world_destroy(world);
    options.space.up = options.space.right;
    cr_assert_null(vtg_world_create(&options));
}

static vtg_world *world_in(const vtg_space *s) {
    vtg_options options = vtg_default_options();
    options.space = *s;
    return vtg_world_create(&options);
}

static bool is_length(const vtg_property *p) {
    return p->unit && (!strcmp(p->unit, "m") || !strcmp(p->unit, "m/s"));
}

static bool agrees(const vtg_space *s, const vtg_property *p, vtg_value ours, vtg_value theirs) {
    float scale = is_length(p) || p->kind != VTG_KIND_VECTOR ? 1 : 1 / s->units_per_metre;
    if (ours.type != theirs.type) return false;
    if (ours.type == VTG_NUMBER) {
        double want = ours.number * (is_length(p) ? s->units_per_metre : 1);
        return fabs(theirs.number - want) <= 1e-5 * fabs(want);
    }
    if (ours.type == VTG_QUAT) {
        vtg_vec3 ahead = vtg_rotate(ours.quat, vtg_vec(0, 0, -1 / s->units_per_metre));
        return vtg_distance(vtg_rotate(theirs.quat, s->forward), place(s, ahead.x, ahead.y, -ahead.z)) <
               1e-4f;
    }
    if (ours.type == VTG_TRANSFORM)
        return agrees(s, p, vtg_vec3_value(ours.transform.position),
                      vtg_vec3_value(theirs.transform.position)) &&
               agrees(s, p, vtg_quat_value(ours.transform.rotation),
                      vtg_quat_value(theirs.transform.rotation));
    if (ours.type == VTG_VEC3) {
        /* Half-lives, and the size of a shake, have no sign. */
        bool is_magnitude =
            p->kind == VTG_KIND_VECTOR && ((p->unit && !is_length(p)) || !strcmp(p->name, "position"));
        vtg_vec3 want = vtg_scale(place(s, ours.vec3.x, ours.vec3.y, -ours.vec3.z), scale);
        vtg_vec3 sizes = vtg_vec(fabsf(want.x), fabsf(want.y), fabsf(want.z));
        float slack = 1e-5f * (1 + vtg_length(want));
        return vtg_distance(theirs.vec3, want) < slack ||
               ((is_magnitude || p->max > 0) && vtg_distance(theirs.vec3, sizes) < slack);
    }
    for (size_t i = 0; ours.type == VTG_LIST && i < ours.size; i++)
        if (!agrees(s, p, ours.items[i], theirs.items[i])) return false;
    return true;
}

/* Nil for a kind that no space changes. */
static vtg_value sample_of(const vtg_property *p, vtg_value now, vtg_value items[4]) {
    vtg_transform pose = {{0.25f, 0.5f, 0.75f}, vtg_euler(0.3f, 0.2f, 0.1f)};
    for (size_t i = 0; i < 4; i++)
        items[i] = p->kind == VTG_KIND_POINTS ? vtg_vec3_value(vtg_vec((float)i, (float)(i * i), 3))
                                              : vtg_number(0.125 * (double)(i + 1));
    switch (p->kind) {
    case VTG_KIND_NUMBER:
        return vtg_number(now.number != 0 ? 0.875 * now.number : fmin(0.25, p->max > 0 ? p->max : 1));
    case VTG_KIND_VECTOR:
    case VTG_KIND_POINT: return vtg_vec3_value(pose.position);
    case VTG_KIND_ROTATION: return vtg_quat_value(pose.rotation);
    case VTG_KIND_TRANSFORM:
    case VTG_KIND_PROVIDER: return vtg_transform_value(pose);
    case VTG_KIND_POINTS:
    case VTG_KIND_NUMBERS: return vtg_list(items, now.type == VTG_LIST && now.size == 2 ? 2 : 4);
    default: return vtg_nil();
    }
}

/* Each property is written as a script would, read as the host, and written back. */
static bool check_property(const vtg_space *s, const char *class_name, const vtg_property *p) {
    vtg_world *world = world_in(s);
    vtg_world *native = vtg_world_native(world);
    vtg_id id = vtg_create(world, class_name, NULL, 0);
    vtg_value items[4];
    vtg_value sample = id ? sample_of(p, get(native, id, p->name), items) : vtg_nil();
    bool is_corner =
        p->kind == VTG_KIND_POINT && (!strncmp(p->name, "min", 3) || !strncmp(p->name, "max", 3));
    bool written = sample.type != VTG_NIL && !is_corner && vtg_set(native, id, p->name, sample) == VTG_OK;
    if (id && !is_corner)
        cr_expect(agrees(s, p, get(native, id, p->name), get(world, id, p->name)), "%s.%s reads wrongly",
                  class_name, p->name);
    if (written) {
        vtg_id twin = vtg_create(world, class_name, &(vtg_setting){p->name, get(world, id, p->name)}, 1);
        cr_expect(twin && agrees(s, p, get(native, twin, p->name), get(world, id, p->name)),
                  "%s.%s is written wrongly", class_name, p->name);
    }
    vtg_world_destroy(world);
    return written;
}

Test(spaces, every_property_of_every_class_is_converted) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_class_info info;
    vtg_property p;
    int written = 0;
    for (size_t c = 0; vtg_class_at(world, c, &info); c++)
        for (size_t i = 0; info.creatable && vtg_property_at(world, info.name, i, &p); i++)
            written += check_property(&spaces[2], info.name, &p);
    cr_assert_gt(written, 250);
    vtg_world_destroy(world);
}

Test(spaces, an_aim_reaches_as_far_as_the_hosts_units_say) {
    vtg_world *world = world_in(&spaces[2]);
    vtg_id view = vtg_default_view(world);
    bool blocked = false;
    vtg_hit hit;
    cr_assert(vtg_add_box(world, vtg_vec(500, -900, -900), vtg_vec(600, 900, 900)));
    OK(vtg_view_activate(world, view, vtg_create(world, "FreeCamera", NULL, 0), NULL));
    OK(vtg_world_step(world, 0.1));
    OK(vtg_view_aim(world, view, 450, UINT32_MAX, &blocked, &hit));
    cr_assert_not(blocked);
    OK(vtg_view_aim(world, view, 550, UINT32_MAX, &blocked, &hit));
    cr_assert(blocked);
    CLOSE(hit.distance, 500, 0.1);
    vtg_world_destroy(world);
}

Test(spaces, a_box_keeps_its_corners_in_order) {
    vtg_world *world = world_in(&spaces[2]);
    vtg_id confine = MAKE("Confine", {"max", vtg_vec3_value(vtg_vec(100, 200, 300))});
    vtg_id camera = MAKE("FreeCamera", {"position", vtg_vec3_value(vtg_vec(900, -900, 900))},
                         {"modifiers", vtg_list(&(vtg_value){.type = VTG_OBJECT, .id = confine}, 1)});
    OK(vtg_view_activate(world, vtg_default_view(world), camera, NULL));
    OK(vtg_world_step(world, 0.1));
    CLOSE(vtg_distance(eye_of(world).position, vtg_vec(100, -900, 300)), 0, 0.01);
    cr_assert_eq(vtg_set(world, confine, "min", vtg_vec3_value(vtg_vec(101, 0, 0))), VTG_ERROR_ARGUMENT);
    vtg_world_destroy(world);
}

Test(spaces, regions_are_in_the_hosts_space) {
    vtg_world *world = world_in(&spaces[2]);
    vtg_value cameras[] = {vtg_object(vtg_create(world, "FreeCamera", NULL, 0)),
                           vtg_object(vtg_create(world, "FreeCamera", NULL, 0))};
    vtg_value box[] = {vtg_string("camera"), cameras[0],
                       vtg_string("min"),    vtg_vec3_value(vtg_vec(100, 100, -50)),
                       vtg_string("max"),    vtg_vec3_value(vtg_vec(300, 300, 50))};
    vtg_value ball[] = {vtg_string("camera"), cameras[1],
                        vtg_string("centre"), vtg_vec3_value(vtg_vec(2000, 0, 0)),
                        vtg_string("radius"), vtg_number(150)};
    vtg_value regions[] = {vtg_map(box, 3), vtg_map(ball, 3)};
    vtg_id player = vtg_target(world, "player");
    cr_assert(MAKE("RegionDirector", {"target", vtg_object(player)}, {"regions", vtg_list(regions, 2)}), "%s",
              vtg_last_error(world));
    const vtg_transform places[] = {AT(200, 200, 0), AT(1500, 0, 0), AT(1900, 0, 0)};
    for (size_t i = 0; i < LENGTH_OF(places); i++) {
        OK(vtg_target_set(world, player, places[i]));
        OK(vtg_world_step(world, 1));
        cr_assert_eq(get(world, vtg_default_view(world), "camera").id, cameras[i / 2].id);
    }
    vtg_world_destroy(world);
}

Test(spaces, a_layer_speaks_the_units_of_each_property) {
    for (size_t i = 0; i < LENGTH_OF(spaces); i++) {
        const vtg_space *s = &spaces[i];
        vtg_options options = vtg_default_options();
        options.space = *s;
        vtg_world *world = vtg_world_create(&options);
        vtg_id player = vtg_target(world, "player");
        OK(vtg_target_set(world, player, AT(0, 0, 0)));
        vtg_id camera = MAKE("CursorCamera", {"target", vtg_object(player)});
        vtg_value set[] = {vtg_string("distance"), vtg_number(8 * s->units_per_metre),
                           vtg_string("fov"),      vtg_number(0.5),
                           vtg_string("pivot"),    vtg_vec3_value(place(s, 1, 2, 3))};
        vtg_value scale[] = {vtg_string("distance"), vtg_number(2)};
        vtg_id volume = MAKE("Volume", {"position", vtg_vec3_value(place(s, 0, 0, 5))},
                             {"size", vtg_vec3_value(place(s, 1, 1, 11))});
        vtg_id layer = MAKE("Layer", {"set", vtg_map(set, 3)}, {"scale", vtg_map(scale, 1)},
                            {"camera", vtg_object(camera)}, {"volume", vtg_object(volume)});
        OK(vtg_view_activate(world, vtg_default_view(world), camera, NULL));
        OK(vtg_world_step(world, 0.1));
        vtg_vec3 eye = vtg_view_transform(world, vtg_default_view(world)).position;
        CLOSE(vtg_distance(eye, place(s, 1, 2, -13)) / s->units_per_metre, 0, 1e-4);
        CLOSE(vtg_view_lens(world, vtg_default_view(world)).fov, 0.5, 1e-6);

        vtg_value got;
        OK(vtg_call(world, camera, "effective", &set[0], 1, &got));
        CLOSE(got.items[0].number / s->units_per_metre, 16, 1e-4);
        OK(vtg_get(world, layer, "set", &got));
        for (size_t pair = 0; pair < got.size; pair++)
            if (!strcmp(got.items[2 * pair].string, "distance"))
                CLOSE(got.items[2 * pair + 1].number, set[1].number, 1e-3);
        vtg_world_destroy(world);
    }
}
