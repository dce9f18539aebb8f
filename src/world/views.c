/* The public calls on views. */
#include "object/names.h"
#include "world/journal.h"

static view *read_view(vtg_world *world, vtg_id id, const void *result) {
    view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v || result) return v;
    REFUSE(world, "the result's pointer is NULL");
    return NULL;
}

vtg_id vtg_default_view(vtg_world *world) { return world ? world->core->default_view->seat.base.id : 0; }

vtg_transform vtg_view_transform(vtg_world *world, vtg_id id) {
    const view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    return v ? convert_pose(&world->out, v->shaken) : (vtg_transform){ZERO, IDENTITY};
}

vtg_lens vtg_view_lens(vtg_world *world, vtg_id id) {
    const view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v) return (vtg_lens){0};
    vtg_lens lens = v->steady.now.lens;
    const conversion *out = &world->out;
    return (vtg_lens){lens.fov, convert_length(out, lens.near_clip), convert_length(out, lens.far_clip),
                      convert_length(out, lens.ortho_height)};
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

vtg_result vtg_view_resize(vtg_world *world, vtg_id id, float width, float height) {
    if (!world_read(world, id, VTG_ROLE_VIEW)) return world_failure(world);
    return vtg_set_many(world, id,
                        (vtg_setting[]){{"width", vtg_number(width)}, {"height", vtg_number(height)}}, 2);
}

static vtg_result take_choice(store *s, const char *what, const char *const *choices, const char *given,
                              int *index) {
    vtg_value text = vtg_string(given ? given : choices[0]);
    storage parsed;
    if (field_parse(s, &(field){.kind = VTG_KIND_CHOICE, .choices = choices}, &text, &parsed) != VTG_OK)
        return heap_explain(&s->heap, "blend.%s", what);
    *index = parsed.choice;
    return VTG_OK;
}

static vtg_result take_samples(vtg_world *world, const vtg_blend *blend, cell *out) {
    heap *h = HEAP(world);
    size_t count = blend->sample_count;
    if (count < 2 || count > MAX_CURVE_SAMPLES)
        return REFUSE(world, "blend.samples: expected 2 to %d", MAX_CURVE_SAMPLES);
    arena_reset(h, &world->core->inbound);
    vtg_value *items = arena_new(h, &world->core->inbound, count * sizeof *items);
    vtg_value list = vtg_list(items, count);
    if (!items) return VTG_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        if (!(fabsf(blend->samples[i]) <= 10))
            return REFUSE(world, "blend.curve: expected weights from -10 to 10, got %g",
                          (double)blend->samples[i]);
        items[i] = vtg_number(blend->samples[i]);
    }
    if (fabsf(blend->samples[0]) > 1e-3f || fabsf(blend->samples[count - 1] - 1) > 1e-3f)
        return REFUSE(world, "blend.curve: it must start at 0 and end at 1, or the picture would jump");
    return cell_keep(h, out, &list);
}

static vtg_result take_blend(vtg_world *world, const vtg_blend *given, vtg_blend *blend, layer *l) {
    static const char *const paths[] = {"line", "orbit", NULL};
    int path = 0;
    TRY(read_sized(HEAP(world), "blend", given, blend, offsetof(vtg_blend, sample_count) + sizeof(size_t)));
    if (!(blend->duration >= 0 && blend->duration <= MAX_SECONDS) || (unsigned)blend->clock > VTG_CLOCK_REAL)
        return REFUSE(world, "blend.duration: expected 0 to 1e6 s on a valid clock, got %g", blend->duration);
    TRY(take_choice(STORE(world), "curve", vtg_curve_names, blend->curve, &l->curve));
    TRY(take_choice(STORE(world), "path", paths, blend->path, &path));
    l->orbit = path;
    l->duration = blend->duration;
    l->clock = (int)blend->clock;
    return blend->samples && blend->duration > 0 ? take_samples(world, blend, &l->samples) : VTG_OK;
}

vtg_result vtg_view_activate(vtg_world *world, vtg_id id, vtg_id camera, const vtg_blend *given) {
    TRY(world_may_change(world));
    view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v) return VTG_ERROR_ID;
    if (camera && !world_read(world, camera, VTG_ROLE_PROVIDER))
        return heap_explain(HEAP(world), "View.camera");
    vtg_blend blend = vtg_default_blend();
    layer l = {.duration = 0};
    if (given) TRY(take_blend(world, given, &blend, &l));
    JOURNAL(world, OP_ACTIVATE, vtg_object(id), vtg_object(camera), vtg_number(l.duration),
            vtg_string(vtg_curve_names[l.curve]), vtg_bool(l.orbit), vtg_bool(blend.freeze),
            vtg_integer(l.clock), l.samples.value);
    view_activate(v, &world->core->frame, camera, l.duration > 0 ? &l : NULL, blend.freeze);
    return VTG_OK;
}

vtg_result vtg_view_finish_blend(vtg_world *world, vtg_id id) {
    view *v = (view *)world_write(world, id, VTG_ROLE_VIEW);
    if (!v) return world_failure(world);
    view_skip_blend(v, &world->core->frame);
    JOURNAL(world, OP_FINISH_BLEND, vtg_object(id));
    return VTG_OK;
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
    note_interest(v->seat.control, &found);
    for (int64_t i = 0; i <= v->stack.count; i++) note_interest(blend_feed(&v->stack, i)->id, &found);
    EACH_LISTED (o, &c->store, ALWAYS_LIVE)
        if (frame_of(c, o).seat == &v->seat) note_interest(o->id, &found);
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
