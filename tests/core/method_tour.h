/* A play that uses each method which is recorded, with values that are not the defaults. It uses only the
 * calls of the first releases, so that each can record it. */
#ifndef TESTS_CORE_METHOD_TOUR_H
#define TESTS_CORE_METHOD_TOUR_H

#include <vantage/vantage.h>

enum { TOUR_BEAT = 4, TOUR_FRAMES = 22 * TOUR_BEAT };

typedef struct tour {
    vtg_id view, hero, chase, free, flat, remote, sequence;
} tour;

static inline tour tour_begin(vtg_world *world) {
    tour t = {vtg_default_view(world), vtg_target(world, "hero")};
    t.chase = vtg_create(world, "FlexiCam", &(vtg_setting){"target", vtg_object(t.hero)}, 1);
    t.free = vtg_create(world, "FreeCamera", NULL, 0);
    t.flat = vtg_create(world, "Camera2D", NULL, 0);
    t.remote = vtg_create(world, "RemoteCamera", NULL, 0);
    vtg_value shot[] = {vtg_string("camera"), vtg_object(t.free), vtg_string("duration"), vtg_number(9)};
    vtg_value shots = vtg_map(shot, 2);
    t.sequence = vtg_create(world, "Sequence", &(vtg_setting){"shots", vtg_list(&shots, 1)}, 1);
    return t;
}

static inline vtg_result tour_act(vtg_world *world, const tour *t, int beat) {
    static const float weights[] = {0, 0.8f, 1};
    vtg_blend curved = {sizeof curved, 0.7, "ease_out", "orbit", true, VTG_CLOCK_REAL,
                        NULL,          0,   "subject",  9,       2};
    vtg_blend sampled = {sizeof sampled, 0.4, NULL, NULL, false, VTG_CLOCK_GAME, weights, 3};
    uint8_t pose[VTG_POSE_PACKET_SIZE];
    vtg_blob state;
    switch (beat) {
    case 0: return vtg_view_activate(world, t->view, t->chase, NULL);
    case 1: return vtg_target_sample(world, t->hero, 0.05, (vtg_transform){{3, 1, 2}, vtg_euler(1, 0, 0)});
    case 2: return vtg_target_teleport(world, t->hero, vtg_vec(20, 0, 5));
    case 3: return vtg_target_portal(world, t->hero, (vtg_transform){{-9, 2, 0}, vtg_euler(-2, 0, 0)});
    case 4: return vtg_camera_snap(world, t->chase);
    case 5: return vtg_view_activate(world, t->view, t->free, &curved);
    case 6: return vtg_camera_match(world, t->free, vtg_vec3_value(vtg_vec(4, 5, 6)));
    case 7: return vtg_view_finish_blend(world, t->view);
    case 8: return vtg_view_direct(world, t->view, t->sequence, t->chase, &sampled);
    case 9: return vtg_view_borrow(world, t->view, t->sequence);
    case 10: return vtg_view_activate(world, t->view, t->free, NULL);
    case 11: return vtg_view_give_back(world, t->view, t->sequence, &sampled);
    case 12: return vtg_sequence_play(world, t->sequence, 2);
    case 13: return vtg_sequence_skip(world, t->sequence);
    case 14:
        vtg_view_pack_state(world, t->view, &state);
        vtg_view_activate(world, t->view, t->flat, NULL);
        return vtg_view_unpack_state(world, t->view, state.data, state.size);
    case 15:
        vtg_view_pack(world, t->view, pose);
        vtg_view_activate(world, t->view, t->remote, NULL);
        return vtg_remote_receive(world, t->remote, pose, sizeof pose);
    case 16: return vtg_view_activate(world, t->view, t->flat, NULL);
    case 17: return vtg_camera2d_move_by(world, t->flat, 30, -40);
    case 18: return vtg_camera2d_zoom_by(world, t->flat, 0.3f, (float[]){100, 200});
    case 19: return vtg_camera2d_zoom_by(world, t->flat, -0.1f, NULL);
    case 20: return vtg_camera2d_fling(world, t->flat, 300, 100);
    default: return vtg_camera2d_fling_zoom(world, t->flat, 2);
    }
}

static inline vtg_result tour_record(vtg_world *world, vtg_write_callback *write, void *user) {
    vtg_result result = vtg_record_start(world, write, user, vtg_nil());
    tour t = tour_begin(world);
    for (int frame = 0; frame < TOUR_FRAMES && result == VTG_OK; frame++) {
        vtg_target_set(world, t.hero, (vtg_transform){{0.1f * (float)frame, 0, 0}, {0, 0, 0, 1}});
        if (frame % TOUR_BEAT == 0) result = tour_act(world, &t, frame / TOUR_BEAT);
        vtg_world_step(world, 1.0 / 60);
    }
    return result == VTG_OK ? vtg_record_stop(world) : result;
}

#endif
