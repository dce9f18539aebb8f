/* Foresight, routes and sight lines, through a host's own physics in a space of its own. */
#include "kit.h"

enum { BUDGET = 20, STEADY_SWEEPS = 24 };

/* The host's physics is a second world. It names what it hits by number. */
typedef struct physics {
    vtg_world *world;
    int sweeps;
} physics;

static bool ask_physics(void *user, const vtg_sweep_query *query, vtg_hit *hit) {
    physics *p = user;
    bool blocked = false;
    p->sweeps++;
    vtg_sweep(p->world, query->from, query->to, query->radius, NULL, &blocked, hit);
    if (blocked) *query->what = vtg_integer(42);
    return blocked;
}

/* X is forward, Y right and Z up, in centimetres. A wall stands behind the origin. */
static vtg_world *world_with_wall(physics *p) {
    vtg_options options = vtg_default_options();
    options.space = (vtg_space){{0, 1, 0}, {0, 0, 1}, {1, 0, 0}, 100};
    *p = (physics){vtg_world_create(&options)};
    vtg_add_box(p->world, vtg_vec(-250, -400, -400), vtg_vec(-200, 400, 600));
    vtg_world *world = vtg_world_create(&options);
    OK(vtg_set_sweep(world, ask_physics, p));
    return world;
}

Test(host_sweeps, a_route_keeps_to_its_budget) {
    physics p;
    vtg_world *world = world_with_wall(&p);
    vtg_id view = vtg_default_view(world);
    vtg_blend blend = vtg_default_blend();
    blend.max_speed = 800;
    OK(vtg_set(world, view, "route_budget", vtg_integer(BUDGET)));
    OK(vtg_view_activate(world, view, MAKE("FreeCamera", {"collide", vtg_bool(true)}), NULL));
    OK(vtg_world_step(world, 0));
    vtg_vec3 goal = {-500, 0, 0};
    OK(vtg_view_activate(world, view,
                         MAKE("FreeCamera", {"collide", vtg_bool(true)}, {"position", vtg_vec3_value(goal)}),
                         &blend));
    for (int frame = 0; frame < 600; frame++) {
        vtg_vec3 before = eye_of(world).position;
        p.sweeps = 0;
        OK(vtg_world_step(world, 1.0 / 60));
        cr_assert(!get(world, view, "cut").boolean);
        cr_assert_leq(p.sweeps, BUDGET + STEADY_SWEEPS);
        cr_assert_leq(vtg_distance(before, eye_of(world).position), 801.0f / 60);
    }
    CLOSE(vtg_distance(eye_of(world).position, goal), 0, 0.1);
    vtg_world_destroy(world);
    vtg_world_destroy(p.world);
}

Test(host_sweeps, foresight_glides_in) {
    physics p;
    vtg_world *world = world_with_wall(&p);
    vtg_id player = vtg_target(world, "player");
    vtg_id camera = MAKE("CursorCamera", {"target", vtg_object(player)}, {"foresight", vtg_number(0.45)});
    OK(vtg_view_activate(world, vtg_default_view(world), camera, NULL));
    double last = 400;
    for (int frame = 0; frame < 120; frame++) {
        OK(vtg_target_set(world, player, AT(0, -1000 + 8.0f * (float)frame, 0)));
        OK(vtg_world_step(world, 1.0 / 60));
        CLOSE(get(world, camera, "boom_length").number, last, 19);
        last = get(world, camera, "boom_length").number;
    }
    CLOSE(last, 179.4 - 10, 10); /* on the move it keeps a margin */
    cr_assert_leq(p.sweeps, 120 * STEADY_SWEEPS);
    for (int frame = 0; frame < 120; frame++) OK(vtg_world_step(world, 1.0 / 60));
    CLOSE(get(world, camera, "boom_length").number, 179.4, 1);
    vtg_world_destroy(world);
    vtg_world_destroy(p.world);
}

Test(host_sweeps, the_host_names_what_is_in_the_way) {
    physics p;
    vtg_world *world = world_with_wall(&p);
    vtg_id view = vtg_default_view(world);
    OK(vtg_view_activate(
        world, view,
        MAKE("CursorCamera", {"target", vtg_transform_value(AT(0, 0, 0))}, {"collide", vtg_bool(false)}),
        NULL));
    OK(vtg_world_step(world, 0));
    vtg_value found = get(world, view, "occluders");
    cr_assert(found.size == 1 && found.items[0].integer == 42);
    bool blocked = false;
    vtg_hit hit;
    OK(vtg_view_aim(world, view, 1000, UINT32_MAX, &blocked, &hit));
    cr_assert(blocked && vtg_last_hit(world).integer == 42);
    CLOSE(vtg_distance(hit.position, vtg_vec(-250, 0, 170)), 0, 0.1);
    vtg_world_destroy(world);
    vtg_world_destroy(p.world);
}

static void count_ours(void *count, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    *(int *)count += colour == 0x123456 && to.z == 200;
}

Test(drawing, a_script_draws_for_one_frame_from_any_stage) {
    physics p;
    vtg_world *world = world_with_wall(&p);
    const char *source =
        "local vt = require 'vantage' vt.camera(function()"
        "  if vt.time() < 2.5 then vt.draw.line({ 0, 0, 0 }, { 0, 2, 0 }, 0x123456) end end) return {}";
    cr_assert(load_source(world, &source));
    for (int frame = 1; frame <= 3; frame++) {
        int count = 0;
        vtg_painter painter = vtg_default_painter(&count);
        painter.line = count_ours;
        OK(vtg_world_step(world, 1));
        OK(vtg_debug_draw(world, vtg_default_view(world), &painter));
        cr_assert_eq(count, frame < 3);
    }
    vtg_world_destroy(world);
    vtg_world_destroy(p.world);
}
