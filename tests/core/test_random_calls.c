#include "base/support.h"
#include "kit.h"

#ifndef ROUNDS
#define ROUNDS 60
#endif

static uint64_t seed;
static vtg_id ids[24];

static size_t pick(size_t count) { return (size_t)(random_share(&seed) * (float)count) % count; }

static vtg_id any_id(void) { return pick(20) ? ids[pick(COUNT(ids))] : (vtg_id)pick(99) << pick(40); }

static float any_number(void) {
    static const float extremes[] = {0, -0.0f, 1e-38f, 1e-6f, 1e6f, -1e9f, 1e9f, 3e38f, INFINITY, NAN};
    return pick(4) ? 6 * random_share(&seed) - 2 : extremes[pick(COUNT(extremes))];
}

static vtg_id cursor_of(vtg_world *world, vtg_id view) {
    vtg_id cursor = 0;
    vtg_get_object(world, view, "direction_cursor", &cursor);
    return cursor;
}

static vtg_vec3 any_vec3(void) { return (vtg_vec3){any_number(), any_number(), any_number()}; }

static vtg_transform any_pose(void) {
    return (vtg_transform){any_vec3(), {any_number(), 0, any_number(), 1}};
}

static vtg_value any_value(vtg_kind kind, vtg_value items[4]) {
    switch (pick(6) ? kind : (vtg_kind)pick(16)) {
    case VTG_KIND_BOOL: return vtg_bool(pick(2));
    case VTG_KIND_INTEGER: return vtg_integer((int64_t)pick(9));
    case VTG_KIND_NUMBER: return vtg_number(any_number());
    case VTG_KIND_VECTOR:
    case VTG_KIND_POINT: return vtg_vec3_value(any_vec3());
    case VTG_KIND_ROTATION: return vtg_quat_value(any_pose().rotation);
    case VTG_KIND_TRANSFORM: return vtg_transform_value(any_pose());
    case VTG_KIND_PROVIDER:
    case VTG_KIND_OBJECT: return vtg_object(any_id());
    default:
        for (int i = 0; i < 4; i++)
            items[i] = kind == VTG_KIND_OBJECTS  ? vtg_object(any_id())
                       : kind == VTG_KIND_POINTS ? vtg_vec3_value(any_vec3())
                                                 : vtg_number(any_number());
        return vtg_list(items, pick(5));
    }
}

static vtg_result set_something(vtg_world *world, vtg_id id) {
    vtg_property p;
    vtg_value items[4];
    if (!vtg_property_at(world, vtg_class_of(world, id), pick(24), &p)) return VTG_ERROR_NAME;
    vtg_setting setting = {p.name, p.choices ? vtg_string(p.choices[pick(2)]) : any_value(p.kind, items)};
    return pick(8) ? vtg_set_many(world, id, &setting, 1)
                   : vtg_ease(world, id, &setting, 1, any_number(), VTG_CLOCK_GAME);
}

static vtg_result call_something(vtg_world *world) {
    vtg_id view = pick(4) ? vtg_default_view(world) : any_id();
    vtg_id id = any_id();
    vtg_id *slot = &ids[pick(COUNT(ids))];
    vtg_blend blend = {sizeof blend, any_number(),   "smooth", pick(2) ? "line" : "orbit",
                       !pick(4),     VTG_CLOCK_GAME, NULL,     0};
    vtg_class_info info;
    vtg_blob blob;
    switch (pick(40)) {
    case 0:
        if (!vtg_class_at(world, pick(46), &info)) return VTG_ERROR_NAME;
        vtg_destroy(world, *slot);
        *slot = vtg_create(world, info.name, NULL, 0);
        return VTG_OK;
    case 1:
        *slot = pick(3)   ? vtg_target(world, pick(2) ? "player" : "car")
                : pick(2) ? view
                          : cursor_of(world, view);
        return VTG_OK;
    case 2: return vtg_target_set(world, id, any_pose());
    case 3: return vtg_target_sample(world, id, vtg_time(world, VTG_CLOCK_GAME) + any_number(), any_pose());
    case 4: return pick(2) ? vtg_target_teleport(world, id, any_vec3()) : vtg_shift_origin(world, any_vec3());
    case 5:
    case 6: return vtg_view_activate(world, view, id, &blend);
    case 7: return vtg_camera_match(world, id, vtg_object(pick(2) ? view : any_id()));
    case 8:
        return vtg_push_mouse(world, any_number(), any_number(), any_number(), any_number(), 0) |
               vtg_push_wheel(world, any_number(), 0) |
               vtg_push_touch(world, pick(3), (vtg_touch_phase)pick(4), any_number(), any_number(), 0);
    case 9:
        return vtg_camera2d_zoom_by(world, id, any_number(), NULL) |
               vtg_camera2d_fling(world, id, any_number(), any_number());
    case 10:
        vtg_destroy(world, *slot);
        return (*slot = vtg_add_box(world, vtg_vec(-3, -3, -3), any_vec3())) ? VTG_OK : VTG_ERROR_ARGUMENT;
    case 11: return pick(8) ? vtg_transaction_commit(world) : vtg_transaction_begin(world);
    case 12:
        vtg_transaction_rollback(world);
        return vtg_debug_draw(world, view, &(vtg_painter){sizeof(vtg_painter)});
    case 13:
        return vtg_view_pack_state(world, view, &blob) ||
               vtg_view_unpack_state(world, any_id(), blob.data, blob.size);
    case 14:
        if (pick(20) || vtg_world_save(world, &blob) != VTG_OK) return VTG_ERROR_STAGE;
        OK(vtg_world_restore(world, blob.data, blob.size));
        return VTG_OK;
    default: return set_something(world, id);
    }
}

Test(random_calls, never_crash_leak_or_publish_a_bad_pose) {
    int accepted = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        ledger l = {0};
        vtg_world *world = counted_world(&l);
        seed = round;
        memset(ids, 0, sizeof ids);
        for (int call = 0; call < 8000; call++) {
            accepted += call_something(world) == VTG_OK;
            if (pick(8)) continue;
            vtg_world_step(world, pick(4) ? 1.0 / 60 : any_number());
            vtg_transform eye = eye_of(world);
            vtg_lens lens = vtg_view_lens(world, vtg_default_view(world));
            cr_assert(vtg_length(eye.position) < 2e9f &&
                      fabsf(vtg_length(vtg_rotate(eye.rotation, vtg_vec(1, 0, 0))) - 1) < 1e-3f);
            cr_assert(lens.fov > 0 && lens.fov < PI && (lens.near_clip > 0 || lens.ortho_height > 0) &&
                      lens.far_clip > lens.near_clip && lens.ortho_height >= 0);
        }
        vtg_world_destroy(world);
        cr_assert_eq(l.bytes, 0);
    }
    cr_assert_gt(accepted, 40000 * ROUNDS / 60);
}
