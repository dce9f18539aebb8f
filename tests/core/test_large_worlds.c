/* What is done a piece at a time in a large world must come to the same as doing it whole. */
#include "kit.h"

static float dice(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (float)(*state >> 40) / (1 << 24);
}

static vtg_vec3 scattered(uint64_t *state, float x) {
    float y = dice(state);
    float z = dice(state);
    return vtg_vec(x + 60 * dice(state), 10 * y, 60 * z);
}

/* The distance along +X from a point to the first of these unit boxes, or 60. */
static float reach_among(const vtg_vec3 *corners, const vtg_id *boxes, size_t count, vtg_vec3 from) {
    float reach = 60;
    for (size_t i = 0; i < count; i++) {
        vtg_vec3 gap = vtg_sub(from, corners[i]);
        if (boxes[i] && gap.y > 0 && gap.y < 1 && gap.z > 0 && gap.z < 1 && gap.x < 1)
            reach = fminf(reach, gap.x < 0 ? -gap.x : 1 - gap.x);
    }
    return reach;
}

Test(large_worlds, colliders_that_stream_in_move_and_go_are_all_that_a_sweep_meets) {
    enum { BOXES = 400 };

    vtg_world *world = vtg_world_create(NULL);
    vtg_id boxes[BOXES] = {0};
    vtg_vec3 corners[BOXES] = {0};
    uint64_t state = 1;
    int hits = 0;
    for (int round = 0; round < 6000; round++) {
        float x = (float)round / 50;
        size_t index = (size_t)(dice(&state) * BOXES);
        vtg_vec3 corner = corners[index] = scattered(&state, x);
        if (boxes[index] && round % 4) {
            OK(vtg_destroy(world, boxes[index]));
            boxes[index] = 0;
        }
        bool is_emptying = round / 1000 == 3;
        if (!boxes[index] && !is_emptying)
            boxes[index] = vtg_add_box(world, vtg_vec(0, 0, 0), vtg_vec(1, 1, 1));
        if (boxes[index]) OK(vtg_set(world, boxes[index], "transform", vtg_vec3_value(corner)));
        if (round % 7 == 0) OK(vtg_world_step(world, 0));
        if (round % 500 == 0) OK(vtg_shift_origin(world, vtg_vec(0, 0, 0)));

        bool blocked;
        vtg_hit hit;
        vtg_vec3 from = scattered(&state, x - 30);
        OK(vtg_sweep(world, from, vtg_add(from, vtg_vec(60, 0, 0)), 0, NULL, &blocked, &hit));
        CLOSE(blocked ? hit.distance : 60, reach_among(corners, boxes, BOXES, from), 0.01);
        hits += blocked;
    }
    cr_assert_gt(hits, 1000);
    vtg_world_destroy(world);
}

/* Each thing that is kept is handed from one keeper to another in every frame, so that a cycle is always in
 * danger of missing it. */
Test(large_worlds, the_collector_frees_all_garbage_and_nothing_else) {
    enum { KEEPERS = 1500, FRAMES = 600 };

    vtg_world *world = vtg_world_create(NULL);
    static vtg_id keepers[KEEPERS];
    for (size_t i = 0; i < KEEPERS; i++) keepers[i] = vtg_create(world, "Offset", NULL, 0);
    vtg_personality script = vtg_default_personality("script", NULL);
    vtg_set_author(world, (vtg_author){vtg_owner_create(world, &script), NULL, false});
    vtg_id in_property = MAKE("Offset", {"source", vtg_object(vtg_create(world, "Offset", NULL, 0))});
    vtg_id in_turns = vtg_create(world, "FreeCamera", NULL, 0);
    vtg_id view = vtg_default_view(world);
    vtg_id garbage[FRAMES];
    uint64_t state = 1;
    size_t keeper = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        OK(vtg_set(world, keepers[keeper], "source", vtg_nil()));
        keeper = (size_t)(dice(&state) * KEEPERS);
        OK(vtg_set(world, keepers[keeper], "source", vtg_object(in_property)));

        int turn = frame / 3 % 3;
        OK(vtg_param_set(world, "kept", turn == 0 ? vtg_object(in_turns) : vtg_number(0)));
        OK(vtg_view_activate(world, view, turn == 1 ? in_turns : 0, NULL));
        OK(vtg_set(world, in_turns, "always_live", vtg_bool(turn == 2)));
        garbage[frame] = vtg_create(world, "FreeCamera", NULL, 0);
        OK(vtg_world_step(world, 0.01));
        cr_assert(vtg_exists(world, in_turns) && get(world, in_property, "source").id, "frame %d", frame);
    }
    for (int frame = 0; frame < FRAMES - 100; frame++)
        cr_assert_not(vtg_exists(world, garbage[frame]), "frame %d", frame);
    vtg_world_destroy(world);
}

Test(large_worlds, a_teleport_carries_a_camera_that_has_woken_and_one_that_keeps_its_place) {
    vtg_world *world = vtg_world_create(NULL);
    vtg_id hero = vtg_target(world, "hero");
    vtg_id view = vtg_default_view(world);
    vtg_value controls = vtg_object(MAKE("FollowControls", {"target", vtg_object(hero)}));
    vtg_id flat = MAKE("Camera2D", {"controls", vtg_list(&controls, 1)});
    vtg_id chase = MAKE("FlexiCam", {"target", vtg_object(hero)}, {"half_life", vtg_number(5)});
    OK(vtg_target_set(world, hero, AT(0, 0, 0)));
    for (int round = 1; round <= 4; round++) {
        OK(vtg_view_activate(world, view, round % 2 ? 0 : chase, NULL));
        for (int frame = 0; frame < 3; frame++) OK(vtg_world_step(world, 0.1));
        OK(vtg_target_teleport(world, hero, vtg_vec(100 * (float)round, 0, 0)));
        OK(vtg_world_step(world, 0.1));
        if (round % 2 == 0) CLOSE(eye_of(world).position.x, 100 * round, 1e-3);
        CLOSE(get(world, flat, "x").number, 100 * round, 1e-3);
    }
    vtg_world_destroy(world);
}
