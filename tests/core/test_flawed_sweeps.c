/* Hosts whose physics is inexact, blind to overlaps, or plainly wrong. */
#include "kit.h"

#define LATENESS 0.017f

/* A second world gives the true answer, which is then spoiled in the ways that `flaws` says. */
typedef struct flawed {
    vtg_world *truth;
    unsigned flaws;
    bool gives_fractions;
    int asked[4]; /* for each purpose */
} flawed;

static bool starts_in_contact(const flawed *f, const vtg_sweep_query *query) {
    for (int i = 0; i < 6; i++) {
        float way[3] = {0, 0, 0};
        bool blocked = false;
        vtg_hit hit;
        way[i / 2] = i % 2 ? -0.01f : 0.01f;
        vtg_sweep(f->truth, query->from, vtg_add(query->from, vtg_vec(way[0], way[1], way[2])), query->radius,
                  NULL, &blocked, &hit);
        if (blocked && hit.distance == 0) return true;
    }
    return false;
}

static bool ask_flawed(void *user, const vtg_sweep_query *query, vtg_hit *hit) {
    flawed *f = user;
    bool blocked = false;
    f->asked[query->purpose]++;
    if (f->flaws & VTG_FLAW_MISSES) return false;
    if (f->flaws & (VTG_FLAW_BLIND | VTG_FLAW_STICKS) && starts_in_contact(f, query))
        return f->flaws & VTG_FLAW_STICKS;
    float radius = f->flaws & VTG_FLAW_RADIUS ? 0 : query->radius;
    if (f->flaws & VTG_FLAW_DISTANCE && radius > LATENESS) radius -= LATENESS;
    vtg_vec3 to = f->flaws & VTG_FLAW_GHOSTS ? vtg_lerp(query->from, query->to, 9) : query->to;
    vtg_filter filter = {f->flaws & VTG_FLAW_MASK ? UINT32_MAX : query->mask, NULL, 0};
    vtg_sweep(f->truth, query->from, to, radius, &filter, &blocked, hit);
    if (f->flaws & VTG_FLAW_NORMAL) hit->normal = vtg_scale(hit->normal, -1);
    if (f->gives_fractions) hit->distance /= vtg_distance(query->from, query->to);
    return blocked;
}

static const vtg_vec3 low = {1, -2, -2}, high = {3, 4, 2};

static vtg_world *world_with_flaws(flawed *f, unsigned flaws) {
    *f = (flawed){vtg_world_create(NULL), flaws};
    vtg_add_box(f->truth, low, high);
    vtg_world *world = vtg_world_create(NULL);
    OK(vtg_set_sweep(world, ask_flawed, f));
    return world;
}

static void end(vtg_world *world, flawed *f) {
    vtg_world_destroy(world);
    vtg_world_destroy(f->truth);
}

/* The greatest x of an eye that goes right round a pivot at this x. The wall is at 1. */
static float deepest_eye(vtg_world *world, float pivot_x) {
    vtg_id view = vtg_default_view(world);
    vtg_id cursor = get(world, view, "direction_cursor").id;
    OK(vtg_view_activate(world, view,
                         MAKE("CursorCamera", {"target", vtg_transform_value(AT(pivot_x, 0, 0))},
                              {"distance", vtg_number(1.5)}, {"recover_half_life", vtg_number(0)}),
                         NULL));
    float deepest = -INFINITY;
    for (int frame = 0; frame < 200; frame++) {
        OK(vtg_set(world, cursor, "yaw", vtg_number(frame * 0.0314)));
        OK(vtg_world_step(world, 1.0 / 60));
        deepest = fmaxf(deepest, eye_of(world).position.x);
    }
    return deepest;
}

Test(flawed_sweeps, a_blind_host_that_says_so_keeps_the_eye_on_the_pivots_side) {
    static const float pivots[] = {0.82f, 0.88f, 0.97f};
    for (size_t i = 0; i < 3; i++) {
        flawed f;
        vtg_world *world = world_with_flaws(&f, VTG_FLAW_BLIND);
        cr_assert_gt(deepest_eye(world, pivots[i]), 2);
        OK(vtg_set_sweep_quality(world, 0, false));
        /* Along the wall, the half-sized core is the first to meet it. */
        cr_assert_lt(deepest_eye(world, pivots[i]), i < 2 ? 0.91f : 1);
        end(world, &f);
    }
}

Test(flawed_sweeps, a_blind_sphere_that_leaves_one_wall_still_stops_at_the_next) {
    flawed f;
    vtg_world *world = world_with_flaws(&f, VTG_FLAW_BLIND);
    vtg_add_box(f.truth, vtg_vec(-4, -1, 0.15f), vtg_vec(-3, 1, 1)); /* only the sphere's rim clips it */
    OK(vtg_set_sweep_quality(world, 0, false));
    bool blocked = false;
    vtg_hit hit;
    OK(vtg_sweep(world, vtg_vec(0.9f, 0, 0), vtg_vec(-3.5f, 0, 0), 0.2f, NULL, &blocked, &hit));
    cr_assert(blocked);
    CLOSE(hit.position.x, -3 + sqrt(0.2 * 0.2 - 0.15 * 0.15), 1e-3);
    end(world, &f);
}

Test(flawed_sweeps, a_declared_error_keeps_the_cameras_room) {
    flawed f;
    vtg_world *world = world_with_flaws(&f, VTG_FLAW_DISTANCE);
    CLOSE(deepest_eye(world, 0), 0.794 + LATENESS, 1e-3);
    OK(vtg_set_sweep_quality(world, LATENESS, true));
    CLOSE(deepest_eye(world, 0), 0.794, 1e-3);
    cr_assert_eq(vtg_set_sweep_quality(world, NAN, true), VTG_ERROR_ARGUMENT);
    cr_assert_eq(vtg_set_sweep_quality(world, -1, true), VTG_ERROR_ARGUMENT);
    end(world, &f);
}

Test(flawed_sweeps, a_query_says_what_it_is_for) {
    flawed f;
    vtg_world *world = world_with_flaws(&f, 0);
    vtg_id player = vtg_target(world, "player");
    OK(vtg_view_activate(world, vtg_default_view(world), MAKE("FollowCamera", {"target", vtg_object(player)}),
                         NULL));
    for (int frame = 0; frame < 30; frame++) {
        OK(vtg_target_set(world, player, AT(0, 0, -0.05f * (float)frame)));
        OK(vtg_world_step(world, 1.0 / 60));
    }
    cr_assert(f.asked[VTG_SWEEP_EXACT] >= 30 && f.asked[VTG_SWEEP_FORESIGHT] && f.asked[VTG_SWEEP_WHISKER]);
    cr_assert_eq(f.asked[VTG_SWEEP_PLAN], 0);
    end(world, &f);
}

Test(flawed_sweeps, the_check_names_each_flaw_and_no_other) {
    static const char *const words[] = {"misses a face", "nothing is", "out by 0.017", "radius",
                                        "normal",        "starts in",  "move away",    "mask"};
    for (unsigned i = 0; i < 8; i++) {
        flawed f;
        vtg_world *world = world_with_flaws(&f, 1u << i);
        unsigned flaws = 0;
        cr_assert_eq(vtg_check_sweep(world, &low, &high, &flaws, NULL), VTG_ERROR_ARGUMENT);
        cr_assert_eq(flaws, 1u << i, "%s", vtg_last_error(world));
        cr_assert(strstr(vtg_last_error(world), words[i]), "%s", vtg_last_error(world));
        end(world, &f);
    }
}

Test(flawed_sweeps, the_check_passes_what_is_right_or_declared) {
    flawed f;
    vtg_world *world = world_with_flaws(&f, 0);
    float error = 1;
    OK(vtg_check_sweep(world, &low, &high, NULL, &error));
    CLOSE(error, 0, 1e-4);
    f.flaws = VTG_FLAW_BLIND | VTG_FLAW_DISTANCE;
    OK(vtg_set_sweep_quality(world, LATENESS, false));
    OK(vtg_check_sweep(world, &low, &high, NULL, &error));
    CLOSE(error, LATENESS, 1e-4);
    f.gives_fractions = true;
    cr_assert(vtg_check_sweep(world, &low, &high, NULL, NULL) && strstr(vtg_last_error(world), "fraction"));
    cr_assert(vtg_check_sweep(world, &high, &low, NULL, NULL) && strstr(vtg_last_error(world), "corners"));
    end(world, &f);
}
