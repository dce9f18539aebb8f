/* The public calls on cameras and cursors. */
#include "camera/orbit_camera.h"
#include "camera/remote_camera.h"
#include "camera2d/camera2d.h"
#include "provider/target.h"
#include "storage/journal.h"
#include "storage/pose_packet.h"
#include "view/values.h"

/* False if the source has no pose to take. */
static bool shot_of(object *source, const frame *f, shot *s, shot_delta *rate) {
    vtg_transform pose;
    if (!provider_pose(source, f, &pose)) return false;
    const track *t = NULL;
    if (source->class->roles & VTG_ROLE_VIEW) t = &((view *)source)->steady;
    if (source->class->roles & VTG_ROLE_CAMERA) t = &((camera *)source)->shown;
    bool running = source->class->roles & VTG_ROLE_VIEW || source->stepped + 1 >= f->store->frame;
    if (t) *s = t->now;
    if (t && running) *rate = track_rate(t, f->viewport->basis);
    if (source->class->roles & VTG_ROLE_CAMERA && !source->stepped) s->lens = ((camera *)source)->lens;
    if (source->class->roles & VTG_ROLE_TARGET) rate->position = ((target *)source)->steady_velocity;
    s->pose = pose;
    return true;
}

vtg_result vtg_camera_match(vtg_world *world, vtg_id id, vtg_value source) {
    TRY(world_may_change(world));
    camera *c = (camera *)world_read(world, id, VTG_ROLE_CAMERA);
    if (!c) return VTG_ERROR_ID;
    static const field as_provider = {.kind = VTG_KIND_PROVIDER};
    storage given = {.link.id = 0};
    heap *h = HEAP(world);
    arena_reset(h, &world->core->inbound);
    if (convert_value(&world->in, h, &world->core->inbound, &as_provider, &source) != VTG_OK ||
        (source.type == VTG_NIL ? value_refuse(h, "a provider", &source)
                                : field_parse(STORE(world), &as_provider, &source, &given)) != VTG_OK)
        return heap_explain(h, "%s.match", class_name(c->base.class));
    JOURNAL(world, OP_MATCH, vtg_object(id), source);

    frame f = frame_of(world->core, &c->base);
    shot s = {.pose = given.link.constant, .lens = camera_lens(c, &f)};
    shot_delta rate = {.channel = {0}};
    object *from = store_get(STORE(world), given.link.id);
    if (given.link.id && !(from && shot_of(from, &f, &s, &rate))) {
        c->snapped = true;
        return VTG_OK;
    }
    if (given.link.constant_type == VTG_VEC3) s.pose.rotation = c->shown.now.pose.rotation;
    s.pivot = s.pose.position;
    cell values;
    TRY(values_keep(&f, from ? from : &c->base, &values));
    cell_release(h, &c->matched_values);
    c->matched_values = values;
    camera_match(c, &f, &s, &rate);
    return VTG_OK;
}

vtg_result vtg_camera_snap(vtg_world *world, vtg_id id) {
    camera *c = (camera *)world_write(world, id, VTG_ROLE_CAMERA);
    if (!c) return world_failure(world);
    c->snapped = true;
    c->settle.phase = AT_REST;
    JOURNAL(world, OP_SNAP, vtg_object(id));
    return VTG_OK;
}

vtg_result vtg_cursor_look_along(vtg_world *world, vtg_id id, vtg_vec3 direction) {
    object *o = world_write_class(world, id, &vtg_direction_cursor_class);
    if (!o) return world_failure(world);
    direction = convert_direction(&world->in, direction);
    if (!vec3_in_range(direction) || vtg_length(direction) < 1e-12f)
        return REFUSE(world, "DirectionCursor.look_along: expected a finite direction that is not zero");
    vtg_angles angles = angles_along(frame_of(world->core, o).viewport->basis, direction);
    return vtg_set_many(
        world, id, (vtg_setting[]){{"yaw", vtg_number(angles.yaw)}, {"pitch", vtg_number(angles.pitch)}}, 2);
}

vtg_result vtg_remote_receive(vtg_world *world, vtg_id id, const void *packet, size_t size) {
    object *o = world_write_class(world, id, &vtg_remote_camera_class);
    report news;
    if (!o) return world_failure(world);
    TRY(pose_packet_read(HEAP(world), packet, size, &news));
    frame f = frame_of(world->core, o);
    remote_accept(o, &f, news);
    JOURNAL(world, OP_RECEIVE, vtg_object(id), vtg_bytes(packet, size));
    return VTG_OK;
}

/* Checks a call on a Camera2D, and records it. */
static camera2d *steer_2d(vtg_world *world, vtg_id id, operation op, const char *method, vtg_vec3 numbers,
                          bool anchored) {
    camera2d *c = (camera2d *)world_write_class(world, id, &vtg_camera2d_class);
    if (c && !vec3_in_range(numbers)) {
        REFUSE(world, "Camera2D.%s: expected finite numbers within 1e9", method);
        return NULL;
    }
    if (c) JOURNAL(world, op, vtg_object(id), vtg_vec3_value(numbers), vtg_bool(anchored));
    return c;
}

static vtg_result move_2d(vtg_world *world, camera2d *c, const steering *plan) {
    if (!c) return world_failure(world);
    camera2d_move(c, frame_of(world->core, &c->base.base).viewport, plan);
    object_say_jumped(&c->base.base, STORE(world));
    return VTG_OK;
}

vtg_result vtg_camera2d_move_by(vtg_world *world, vtg_id id, float dx, float dy) {
    steering plan = {.pan = {dx, dy, 0}};
    return move_2d(world, steer_2d(world, id, OP_MOVE_BY, "move_by", plan.pan, false), &plan);
}

vtg_result vtg_camera2d_zoom_by(vtg_world *world, vtg_id id, float amount, const float screen[2]) {
    steering plan = {.zoom = clamp(amount, -MAX_ZOOM_STEP, MAX_ZOOM_STEP),
                     .anchored = screen != NULL,
                     .anchor = screen ? vtg_vec(screen[0], screen[1], 0) : ZERO};
    return move_2d(world,
                   steer_2d(world, id, OP_ZOOM_BY, "zoom_by", vtg_vec(plan.anchor.x, plan.anchor.y, amount),
                            plan.anchored),
                   &plan);
}

vtg_result vtg_camera2d_fling(vtg_world *world, vtg_id id, float vx, float vy) {
    camera2d *c = steer_2d(world, id, OP_FLING, "fling", vtg_vec(vx, vy, 0), false);
    if (c) c->velocity = vtg_vec(vx, vy, 0);
    return c ? VTG_OK : world_failure(world);
}

vtg_result vtg_camera2d_fling_zoom(vtg_world *world, vtg_id id, float speed) {
    camera2d *c = steer_2d(world, id, OP_FLING_ZOOM, "fling_zoom", vtg_vec(speed, 0, 0), false);
    if (c) c->zoom_velocity = clamp(speed, -100, 100);
    return c ? VTG_OK : world_failure(world);
}

static vtg_result map_2d(vtg_world *world, vtg_id id, float point[2],
                         vtg_vec3 (*map)(const camera2d *, const viewport *, vtg_vec3)) {
    const object *o = world_read_class(world, id, &vtg_camera2d_class);
    if (!o) return world_failure(world);
    if (!point || !vec3_in_range(vtg_vec(point[0], point[1], 0)))
        return REFUSE(world, "Camera2D: expected a finite x and y");
    vtg_vec3 mapped =
        map((const camera2d *)o, frame_of(world->core, o).viewport, vtg_vec(point[0], point[1], 0));
    point[0] = mapped.x;
    point[1] = mapped.y;
    return VTG_OK;
}

vtg_result vtg_camera2d_to_world(vtg_world *world, vtg_id id, float point[2]) {
    return map_2d(world, id, point, camera2d_to_world);
}

vtg_result vtg_camera2d_to_screen(vtg_world *world, vtg_id id, float point[2]) {
    return map_2d(world, id, point, camera2d_to_screen);
}

vtg_result vtg_camera_fit_box(vtg_world *world, vtg_id id, vtg_vec3 min, vtg_vec3 max, float padding) {
    const orbit_camera *c = (orbit_camera *)world_write_class(world, id, &vtg_orbit_camera_class);
    if (!c) return world_failure(world);
    if (!(min.x <= max.x && min.y <= max.y && min.z <= max.z && padding >= 0 && isfinite(padding)))
        return REFUSE(world, "fit_box: expected min not above max on any axis, and a padding of 0 or more");
    TRY(take_point(world, "fit_box", &min));
    TRY(take_point(world, "fit_box", &max));
    frame f = frame_of(world->core, &c->base.base);
    float distance, height;
    orbit_fit(c, &f, min, max, convert_length(&world->in, padding), &distance, &height);
    vtg_setting goals[] = {{"point", vtg_vec3_value(vtg_lerp(min, max, 0.5f))},
                           {"distance", vtg_number(clamp(distance, c->min_distance, c->max_distance))},
                           {"ortho_height", vtg_number(height)}};
    return vtg_set_many(vtg_world_native(world), id, goals, COUNT(goals));
}
