/* The public calls that read a view. */
#include "object/names.h"
#include "storage/journal.h"
#include "storage/pose_packet.h"
#include "view/sight.h"
#include "world/value_layer.h"

static view *read_view(vtg_world *world, vtg_id id, const void *result) {
    view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v || result) return v;
    REFUSE(world, "the result's pointer is NULL");
    return NULL;
}

vtg_id vtg_default_view(vtg_world *world) { return world ? world->core->default_view->viewport.base.id : 0; }

vtg_transform vtg_view_transform(vtg_world *world, vtg_id id) {
    const view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    return v ? convert_pose(&world->out, v->shaken) : (vtg_transform){ZERO, IDENTITY};
}

vtg_lens vtg_view_lens(vtg_world *world, vtg_id id) {
    const view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v) return (vtg_lens){0};
    full_lens lens = convert_lens(&world->out, *view_lens(v));
    return (vtg_lens){lens.fov, lens.near_clip, lens.far_clip, lens.ortho_height};
}

float vtg_fov_of(float focal_length, float sensor_height) {
    return 2 * atanf(sensor_height / (2 * focal_length));
}

vtg_result vtg_view_matrix(vtg_world *world, vtg_id id, float matrix[16]) {
    const view *v = read_view(world, id, matrix);
    if (!v) return world_failure(world);
    vtg_vec3 eye = convert_point(&world->out, v->shaken.position);
    vtg_vec3 axes[] = {RIGHT, UP, {0, 0, world->out.handedness}};
    for (int row = 0; row < 3; row++) {
        vtg_vec3 axis = convert_direction(&world->out, vtg_rotate(v->shaken.rotation, axes[row]));
        matrix[row] = axis.x;
        matrix[4 + row] = axis.y;
        matrix[8 + row] = axis.z;
        matrix[12 + row] = -vtg_dot(axis, eye);
        matrix[4 * row + 3] = 0;
    }
    matrix[15] = 1;
    return VTG_OK;
}

vtg_result vtg_view_projection(vtg_world *world, vtg_id id, float matrix[16]) {
    const view *v = read_view(world, id, matrix);
    if (!v) return world_failure(world);
    view_clip_matrix(v, world->core->options.projection, -world->out.handedness, (float)world->out.scale,
                     matrix);
    return VTG_OK;
}

vtg_result vtg_view_project(vtg_world *world, vtg_id id, vtg_vec3 point, vtg_vec3 *screen) {
    const view *v = read_view(world, id, screen);
    if (!v) return world_failure(world);
    TRY(take_point(world, "View.project", &point));
    *screen = view_to_screen(v, point);
    screen->z = convert_length(&world->out, screen->z);
    return VTG_OK;
}

vtg_result vtg_view_ray(vtg_world *world, vtg_id id, float x, float y, vtg_vec3 *origin,
                        vtg_vec3 *direction) {
    const view *v = read_view(world, id, origin ? direction : NULL);
    if (!v) return world_failure(world);
    if (!vec3_in_range(vtg_vec(x, y, 0))) return REFUSE(world, "View.ray: expected finite x and y");
    view_ray_at(v, x, y, origin, direction);
    *origin = convert_point(&world->out, *origin);
    *direction = convert_direction(&world->out, *direction);
    return VTG_OK;
}

vtg_result vtg_view_aim(vtg_world *world, vtg_id id, float range, uint32_t mask, bool *blocked,
                        vtg_hit *hit) {
    view *v = read_view(world, id, blocked ? hit : NULL);
    if (!v) return world_failure(world);
    range = convert_length(&world->in, range);
    if (!(range >= 0 && range <= MAX_LENGTH))
        return REFUSE(world, "View.aim: expected a range from 0 to 1e6 m, got %g", (double)range);
    frame f = frame_for(&world->core->frame, v);
    *blocked = sight_aim(v, &f, range, mask, hit);
    *hit = give_hit(world, *hit);
    return VTG_OK;
}

vtg_result vtg_view_resize(vtg_world *world, vtg_id id, float width, float height) {
    if (!world_read(world, id, VTG_ROLE_VIEW)) return world_failure(world);
    uint64_t unrecorded = world->core->unrecorded;
    vtg_result result = vtg_set_many(
        world, id, (vtg_setting[]){{"width", vtg_number(width)}, {"height", vtg_number(height)}}, 2);
    if (id == vtg_default_view(world))
        world->core->unrecorded = unrecorded; /* a recording starts with its size */
    return result;
}

typedef struct interests {
    core *core;
    bool complete;
} interests;

static void note_interest(vtg_id id, void *context) {
    interests *found = context;
    store *s = &found->core->store;
    object *o = store_get(s, id);
    if (!o || o->mark == s->mark || o->class->roles & VTG_ROLE_VIEW || s->depth >= 2 * MAX_DEPTH) return;
    o->mark = s->mark;
    s->depth++;
    object_each_dependency(o, note_interest, found);
    s->depth--;
    if (!(o->class->roles & VTG_ROLE_TARGET)) return;
    vtg_value *added = buffer_grow(&s->heap, &found->core->listing, sizeof *added);
    if (added) *added = vtg_object(id);
    found->complete &= added != NULL;
}

vtg_result vtg_view_interests(vtg_world *world, vtg_id id, vtg_value *targets) {
    view *v = read_view(world, id, targets);
    if (!v) return world_failure(world);
    core *c = world->core;
    interests found = {c, true};
    c->listing.size = 0;
    c->store.mark++;
    note_interest(v->viewport.control, &found);

    for (int64_t i = 0; i <= v->stack.count; i++) note_interest(blend_input_at(&v->stack, i)->id, &found);
    note_interest(v->camera, &found); /* in first person it is not in the stack */
    EACH_LISTED (o, &c->store, ALWAYS_LIVE)
        if (frame_of(c, o).viewport == &v->viewport) note_interest(o->id, &found);
    for (size_t i = 0; i < value_items(&v->modifiers.value); i++)
        note_interest(v->modifiers.value.items[i].id, &found);
    EACH_LISTED (o, &c->store, LAYERS) {
        const object *subject = layer_subject((value_layer *)o, &c->frame);
        if (subject && (subject->id == id || subject->mark == c->store.mark)) note_interest(o->id, &found);
    }
    for (size_t i = 0; i < value_items(&v->always_interested.value); i++)
        note_interest(v->always_interested.value.items[i].id, &found);
    *targets = vtg_list(c->listing.data, c->listing.size / sizeof(vtg_value));
    return found.complete ? VTG_OK : VTG_ERROR_MEMORY;
}

vtg_result vtg_view_pack(vtg_world *world, vtg_id id, uint8_t packet[VTG_POSE_PACKET_SIZE]) {
    const view *v = read_view(world, id, packet);
    if (!v) return world_failure(world);
    pose_packet_write(v, world->core->frame.real_time, packet);
    return VTG_OK;
}
