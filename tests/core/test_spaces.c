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
