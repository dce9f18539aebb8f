/* The public calls on collision. */
#include "provider/target.h"
#include "world/create.h"

static bool ask_host(void *context, const cast *c, const vtg_filter *filter, vtg_hit *hit, vtg_value *name) {
    core *owner = context;
    const vtg_world *handle = owner->sweep_handle;
    void *ignore[MAX_IGNORED];
    vtg_value what = vtg_nil();
    vtg_sweep_query query = {convert_point(&handle->out, c->origin),
                             convert_point(&handle->out, vtg_along(c->origin, c->direction, c->reach)),
                             convert_length(&handle->out, c->radius),
                             filter->mask,
                             ignore,
                             0,
                             &what,
                             owner->scene.host.purpose};
    for (size_t i = 0; i < filter->ignore_count; i++) {
        const target *t = (target *)store_get_as(&owner->store, filter->ignore[i], VTG_ROLE_TARGET);
        if (t && t->user_data.value.type == VTG_POINTER)
            ignore[query.ignore_count++] = t->user_data.value.pointer;
    }
    *hit = (vtg_hit){0};
    permission before = store_enter(&owner->store, true, 0);
    bool blocked = owner->sweep(owner->sweep_user, &query, hit);
    store_leave(&owner->store, before);
    bool is_name = what.type == VTG_INTEGER || what.type == VTG_POINTER || what.type == VTG_OBJECT;
    *name = is_name ? what : vtg_nil();
    /* Whatever the host answers, the rest of the library gets a distance in range and a unit normal. */
    hit->distance = clamp(convert_length(&handle->in, hit->distance), 0, c->reach);
    hit->normal =
        vec3_in_range(hit->normal) ? vtg_normalize(convert_direction(&handle->in, hit->normal)) : ZERO;
    if (vec3_equal(hit->normal, ZERO)) hit->normal = vtg_scale(c->direction, -1);
    return blocked;
}

vtg_result vtg_set_sweep(vtg_world *world, vtg_sweep_callback *callback, void *user) {
    TRY(world_may_change(world));
    core *c = world->core;
    c->sweep = callback;
    c->sweep_user = user;
    c->sweep_handle = world;
    c->scene.host.ask = callback ? ask_host : NULL;
    c->scene.host.context = c;
    return VTG_OK;
}

vtg_result vtg_set_sweep_quality(vtg_world *world, float error, bool sees_overlaps) {
    TRY(world_may_change(world));
    float metres = convert_length(&world->in, error);
    if (!(metres >= 0 && metres <= 1))
        return REFUSE(world, "set_sweep_quality: expected an error from 0 to 1 m, got %g m", (double)metres);
    world->core->scene.host.error = metres;
    world->core->scene.host.is_blind = !sees_overlaps;
    return VTG_OK;
}

static void enter_scene(core *c, collider *made) {
    store *s = &c->store;
    made->order = s->collider_set;
    made->old_serial = made->base.serial;
    if (made->base.serial)
        store_renumber(s, &made->base, FIRST_COLLIDER_SERIAL + store_owner(s, made->base.owner)->colliders++);
    tree_add(&c->scene.tree, s, made);
}

/* A script that declares a mesh again keeps the one that is built, if it has not changed. */
static vtg_id add_collider(vtg_world *world, const mesh_source *source, const cell *shared) {
    heap *h = HEAP(world);
    uint64_t digest = 0;
    if (source && mesh_examine(h, source, &digest) != VTG_OK) return 0;
    collider *made = (collider *)create_object(world->core, &vtg_collider_class, NULL, NULL, 0);
    if (!made) return 0;
    if (source && made->mesh.box && ((const mesh *)made->mesh.box->bytes)->digest == digest)
        return made->base.id;
    cell built = source ? (cell){.box = NULL} : *shared;
    cell_retain(&built);
    if (source && mesh_build(h, source, digest, &built) != VTG_OK) {
        if (!made->mesh.box) store_discard(STORE(world), &made->base);
        return 0;
    }
    bool is_new = !made->mesh.box;
    cell_release(h, &made->mesh);
    made->mesh = built;
    if (is_new)
        enter_scene(world->core, made);
    else
        STORE(world)->collider_set++;
    return made->base.id;
}

vtg_id vtg_add_mesh(vtg_world *world, const float *xyz, size_t vertex_count, const uint32_t *indices,
                    size_t triangle_count) {
    if (world_may_change(world) != VTG_OK) return 0;
    const conversion *in = &world->in;
    mesh_source source = {
        xyz,
        vertex_count,
        indices,
        triangle_count,
        {convert_point(in, RIGHT), convert_point(in, UP), convert_point(in, vtg_vec(0, 0, 1))}};
    return add_collider(world, &source, NULL);
}

vtg_id vtg_add_box(vtg_world *world, vtg_vec3 min, vtg_vec3 max) {
    static const uint32_t faces[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                     2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};
    float corners[24];
    if (!world) return 0;
    if (!(min.x <= max.x && min.y <= max.y && min.z <= max.z)) {
        REFUSE(world, "add_box: expected finite corners, with min not above max on any axis");
        return 0;
    }
    for (size_t i = 0; i < 8; i++) {
        corners[3 * i] = i & 1 ? max.x : min.x;
        corners[3 * i + 1] = i & 2 ? max.y : min.y;
        corners[3 * i + 2] = i & 4 ? max.z : min.z;
    }
    return vtg_add_mesh(world, corners, 8, faces, 12);
}

vtg_id vtg_add_instance(vtg_world *world, vtg_id id) {
    const collider *original =
        world_may_change(world) == VTG_OK ? (collider *)world_read(world, id, VTG_ROLE_COLLIDER) : NULL;
    return original ? add_collider(world, NULL, &original->mesh) : 0;
}

vtg_result vtg_sweep(vtg_world *world, vtg_vec3 from, vtg_vec3 to, float radius, const vtg_filter *filter,
                     bool *blocked, vtg_hit *hit) {
    static const vtg_filter everything = {UINT32_MAX, NULL, 0};
    if (!world) return VTG_ERROR_ARGUMENT;
    from = convert_point(&world->in, from);
    to = convert_point(&world->in, to);
    if (!vec3_in_range(from) || !vec3_in_range(to))
        return REFUSE(world, "sweep: expected finite ends within 1e9");
    radius = convert_length(&world->in, radius);
    if (!(radius >= 0 && radius <= MAX_LENGTH))
        return REFUSE(world, "sweep: expected a radius from 0 to 1e6 m, got %g", (double)radius);
    if (!filter) filter = &everything;
    if (!blocked || filter->ignore_count > MAX_IGNORED || (filter->ignore_count && !filter->ignore))
        return REFUSE(world, "sweep: expected somewhere for the result, and up to %d targets to ignore",
                      MAX_IGNORED);
    *blocked = scene_sweep(&world->core->frame, from, to, radius, filter, hit);
    if (*blocked && hit && world->out.needed) *hit = give_hit(world, *hit);
    return VTG_OK;
}

vtg_value vtg_last_hit(vtg_world *world) { return world ? world->core->scene.struck : vtg_nil(); }
