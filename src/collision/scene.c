#include "collision/scene.h"

typedef struct search {
    const scene *scene;
    const vtg_filter *filter;
    vtg_vec3 normal;
    uint64_t nearest; /* the `order` of what was struck, or UINT64_MAX */
    vtg_id struck;
} search;

ALWAYS_INLINE void sweep_collider(search *s, cast *c, const collider *against) {
    if (!(against->layer & s->filter->mask)) return;
    for (size_t i = 0; against->body && i < s->filter->ignore_count; i++)
        if (s->filter->ignore[i] == against->body) return;
    vtg_quat rotation = against->transform.rotation;
    bool turned = rotation.x != 0 || rotation.y != 0 || rotation.z != 0;
    cast local = {vtg_sub(c->origin, against->transform.position), c->direction, c->radius, c->reach};
    if (turned) {
        local.origin = vtg_rotate(vtg_conjugate(rotation), local.origin);
        local.direction = vtg_rotate(vtg_conjugate(rotation), local.direction);
    }
    vtg_vec3 normal;
    /* A tie goes to the older collider, so that the hierarchy's shape cannot change a result. */
    if (!mesh_sweep(collider_mesh(against), against->scale, &local, &normal) ||
        (local.reach == c->reach && against->order > s->nearest))
        return;
    c->reach = local.reach;
    s->normal = turned ? vtg_rotate(rotation, normal) : normal;
    s->nearest = against->order;
    s->struck = against->base.id;
}

static bool sweep_leaf(void *context, cast *c, size_t first, size_t count) {
    search *s = context;
    for (size_t i = first; i < first + count; i++) sweep_collider(s, c, tree_collider_at(&s->scene->tree, i));
    return true;
}

ALWAYS_INLINE void sweep_colliders(search *s, cast *c, const frame *f) {
    const list *all = &f->store->rosters[COLLIDERS];
    /* One collider needs no hierarchy, and without the memory for one a plain search still serves. */
    if (all->first != all->last && tree_refresh(&f->scene->tree, f->store) == VTG_OK) {
        bvh_walk(f->scene->tree.nodes.data, c, sweep_leaf, s);
        return;
    }
    EACH_LISTED (o, f->store, COLLIDERS) sweep_collider(s, c, (collider *)o);
}

bool scene_sweep(const frame *f, vtg_vec3 from, vtg_vec3 to, float radius, const vtg_filter *filter,
                 vtg_hit *hit) {
    assert(radius >= 0);
    vtg_vec3 travel = vtg_sub(to, from);
    float length = vtg_length(travel);
    if (!(length > 1e-9f && length < 8 * MAX_COORDINATE)) return false;
    cast c = {from, vtg_scale(travel, 1 / length), radius, length};
    search s = {f->scene, filter, ZERO, UINT64_MAX};
    vtg_hit hosts;
    vtg_value name;
    bool host_hit = f->scene->host.ask && host_sweep_run(&f->scene->host, &c, filter, &hosts, &name);
    if (host_hit) {
        f->scene->struck = name;
        c.reach = hosts.distance;
        s.normal = hosts.normal;
    }
    sweep_colliders(&s, &c, f);
    if (!host_hit && s.nearest == UINT64_MAX) return false;
    if (s.struck) f->scene->struck = vtg_object(s.struck);
    if (hit) *hit = (vtg_hit){c.reach, vtg_along(from, c.direction, c.reach), s.normal};
    return true;
}

vtg_vec3 scene_slide(const frame *f, vtg_vec3 from, vtg_vec3 to, float radius, const vtg_filter *filter) {
    vtg_vec3 last_normal = ZERO;
    vtg_hit hit;
    for (int bounce = 0; bounce < 4; bounce++) {
        if (!scene_sweep(f, from, to, radius, filter, &hit)) return to;
        vtg_vec3 rest = vec3_across(vtg_sub(to, hit.position), hit.normal);
        if (vtg_dot(rest, last_normal) < 0) { /* a crease: only the line of the two surfaces is free */
            vtg_vec3 crease = vtg_normalize(vtg_cross(hit.normal, last_normal));
            rest = vtg_scale(crease, vtg_dot(rest, crease));
        }
        /* Leaning off the surface a little keeps rounding from wearing through the skin. */
        from = hit.position;
        to = vtg_along(vtg_add(from, rest), vtg_add(hit.normal, last_normal),
                       least(SKIN / 6, vtg_length(rest) / 8));
        last_normal = hit.normal;
    }
    return from;
}

bool scene_overlaps(const frame *f, vtg_vec3 centre, float radius, const vtg_filter *filter,
                    vtg_vec3 *normal) {
    /* One of these four goes further into any surface that the sphere is touching. From the surface itself
     * every way leads out, so each starts a little way back. The first starts above a floor. */
    static const vtg_vec3 ways[] = {{1, -1, -1}, {1, 1, 1}, {-1, 1, -1}, {-1, -1, 1}};
    vtg_hit hit;
    for (size_t i = 0; i < COUNT(ways); i++) {
        vtg_vec3 start = vtg_along(centre, ways[i], -2.5e-4f);
        if (scene_sweep(f, start, vtg_along(start, ways[i], 0.01f), radius, filter, &hit) &&
            hit.distance == 0) {
            *normal = hit.normal;
            return true;
        }
    }
    return false;
}
