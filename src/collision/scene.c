#include "collision/scene.h"

#include "object/method.h"

enum { REFITS_PER_REBUILD = 128 }; /* for each collider; refits alone let the hierarchy grow slack */

static void adjust(object *self, const frame *f) { f->scene->has_bodies |= ((collider *)self)->body != 0; }

static const mesh *mesh_of(const collider *c) { return (const mesh *)c->mesh.box->bytes; }

static void measure(bvh_item *item, const collider *c) {
    const mesh *m = mesh_of(c);
    vtg_vec3 centre = vtg_place(c->transform, vtg_lerp(m->min, m->max, 0.5f));
    vtg_vec3 half = vtg_scale(vtg_sub(m->max, m->min), 0.5f);
    vtg_vec3 axes[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    float rounding = 1e-6f * (vtg_length(centre) + vtg_length(half) + vtg_length(c->transform.position));
    vtg_vec3 extent = {rounding, rounding, rounding};
    for (int i = 0; i < 3; i++) {
        vtg_vec3 a = vtg_rotate(c->transform.rotation, axes[i]);
        extent = vtg_add(extent, vtg_vec(fabsf(a.x), fabsf(a.y), fabsf(a.z)));
    }
    vtg_vec3 min = vtg_sub(centre, extent);
    vtg_vec3 max = vtg_add(centre, extent);
    *item = (bvh_item){{min.x, min.y, min.z, 0}, {max.x, max.y, max.z, 0}, item->index};
}

/* Only the boxes above it change, so one door costs little however many walls there are. */
static void moved(object *self, const frame *f) {
    scene *s = f->scene;
    const collider *c = (collider *)self;
    size_t count = s->items.size / sizeof(bvh_item);
    bool is_built =
        count && s->built_set == f->store->collider_set && s->built_poses == f->store->collider_poses;
    if (!is_built || f->store->transaction || ++s->refits > REFITS_PER_REBUILD * count) {
        f->store->collider_poses++;
        return;
    }
    measure((bvh_item *)s->items.data + c->item, c);
    for (uint32_t place = c->leaf;; place = ((uint32_t *)s->parents.data)[place / 4]) {
        bvh_refit_child(s->nodes.data, place / 4, place % 4, s->items.data);
        if (place / 4 == 0) return;
    }
}

static vtg_value get_triangles(object *self, const frame *f) {
    return vtg_integer((int64_t)mesh_of((collider *)self)->triangle_count);
}

#define SELF collider
static const field properties[] = {
    PROPERTY(transform, TRANSFORM, "Where its mesh is.", .wrote = moved),
    INTEGER(layer, 1, 0, UINT32_MAX, "Bits. It blocks a sweep whose mask shares one."),
    PROPERTY(body, OBJECT, "The target that it is the body of, for `ignore`.", .roles = VTG_ROLE_TARGET,
             .flags = WEAK),
    COMPUTED("triangles", INTEGER, get_triangles, "How many its mesh has."),
    END_FIELDS,
};

static const field state[] = {STATE_WITH(mesh, STRING, .flags = TRANSIENT), END_FIELDS};

const class vtg_collider_class = {
    .name = "Collider",
    .doc = "A mesh that cameras collide with, from `vt.add_box` or `vt.add_mesh`.",
    .base = &vtg_object_class,
    .size = sizeof(collider),
    .roles = VTG_ROLE_COLLIDER | ROOT | NOT_MADE,
    .roster = COLLIDERS,
    .saving = SAVED_AS_REFERENCE,
    .properties = properties,
    .methods = vtg_collider_methods,
    .state = state,
    .adjust = adjust,
};

static vtg_result list_colliders(scene *s, store *st) {
    s->colliders.size = s->items.size = 0;
    EACH_LISTED (o, st, COLLIDERS) {
        collider **entry = buffer_grow(&st->heap, &s->colliders, sizeof(collider *));
        bvh_item *item = buffer_grow(&st->heap, &s->items, sizeof *item);
        if (!entry || !item) return VTG_ERROR_MEMORY;
        *entry = (collider *)o;
        item->index = (uint32_t)(s->items.size / sizeof *item - 1);
    }
    /* A node has at least two children, so no later rebuild of this set needs more than this. */
    size_t most_nodes = s->items.size / sizeof(bvh_item) / 2 + 1;
    s->nodes.size = 0;
    s->parents.size = 0;
    bool has_room = buffer_grow(&st->heap, &s->nodes, most_nodes * sizeof(bvh_node)) &&
                    buffer_grow(&st->heap, &s->parents, most_nodes * sizeof(uint32_t));
    return has_room ? VTG_OK : VTG_ERROR_MEMORY;
}

static void note_places(scene *s) {
    const bvh_node *nodes = s->nodes.data;
    const bvh_item *items = s->items.data;
    for (uint32_t place = 0; place < 4 * (s->nodes.size / sizeof *nodes); place++) {
        uint32_t child = nodes[place / 4].child[place % 4];
        if (child && !(child & 7)) ((uint32_t *)s->parents.data)[child >> 3] = place;
        for (uint32_t item = child >> 3; item < (child >> 3) + (child & 7); item++) {
            collider *c = ((collider **)s->colliders.data)[items[item].index];
            c->item = item;
            c->leaf = place;
        }
    }
}

static vtg_result refresh(scene *s, store *st) {
    bool same_set = s->built_set == st->collider_set;
    if (same_set && s->built_poses == st->collider_poses) return VTG_OK;
    if (!same_set) TRY(list_colliders(s, st));
    bvh_item *items = s->items.data;
    size_t count = s->items.size / sizeof *items;
    for (size_t i = 0; i < count; i++) measure(&items[i], ((collider **)s->colliders.data)[items[i].index]);
    if (same_set && s->refits <= REFITS_PER_REBUILD * count) {
        bvh_refit(s->nodes.data, s->nodes.size / sizeof(bvh_node), items);
    } else {
        TRY(bvh_build(&st->heap, items, count, &s->nodes));
        note_places(s);
        s->refits = 0;
    }
    s->built_set = st->collider_set;
    s->built_poses = st->collider_poses;
    return VTG_OK;
}

typedef struct search {
    const scene *scene;
    const vtg_filter *filter;
    vtg_vec3 normal;
    size_t nearest; /* the collider's place in order of creation, or SIZE_MAX */
    vtg_id struck;
} search;

ALWAYS_INLINE void sweep_collider(search *s, cast *c, const collider *against, size_t order) {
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
    if (!mesh_sweep(mesh_of(against), &local, &normal) || (local.reach == c->reach && order > s->nearest))
        return;
    c->reach = local.reach;
    s->normal = turned ? vtg_rotate(rotation, normal) : normal;
    s->nearest = order;
    s->struck = against->base.id;
}

static bool sweep_leaf(void *context, cast *c, size_t first, size_t count) {
    search *s = context;
    for (size_t i = first; i < first + count; i++) {
        size_t order = ((const bvh_item *)s->scene->items.data)[i].index;
        sweep_collider(s, c, ((collider **)s->scene->colliders.data)[order], order);
    }
    return true;
}

ALWAYS_INLINE void sweep_colliders(search *s, cast *c, const frame *f) {
    const list *all = &f->store->rosters[COLLIDERS];
    size_t order = 0;
    /* One collider needs no hierarchy, and without the memory for one a plain search still serves. */
    if (all->first != all->last && refresh(f->scene, f->store) == VTG_OK) {
        bvh_walk(f->scene->nodes.data, c, sweep_leaf, s);
        return;
    }
    EACH_LISTED (o, f->store, COLLIDERS) sweep_collider(s, c, (collider *)o, order++);
}

bool scene_sweep(const frame *f, vtg_vec3 from, vtg_vec3 to, float radius, const vtg_filter *filter,
                 vtg_hit *hit) {
    assert(radius >= 0);
    vtg_vec3 travel = vtg_sub(to, from);
    float length = vtg_length(travel);
    if (!(length > 1e-9f && length < 8 * MAX_COORDINATE)) return false;
    cast c = {from, vtg_scale(travel, 1 / length), radius, length};
    search s = {f->scene, filter, ZERO, SIZE_MAX};
    vtg_hit hosts;
    vtg_value name;
    bool host_hit = f->scene->host.ask && host_sweep_run(&f->scene->host, &c, filter, &hosts, &name);
    if (host_hit) {
        f->scene->struck = name;
        c.reach = hosts.distance;
        s.normal = hosts.normal;
    }
    sweep_colliders(&s, &c, f);
    if (!host_hit && s.nearest == SIZE_MAX) return false;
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
    /* One of these four goes further into any surface that the sphere is touching. */
    static const vtg_vec3 ways[] = {{1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}};
    vtg_hit hit;
    for (size_t i = 0; i < COUNT(ways); i++)
        if (scene_sweep(f, centre, vtg_along(centre, ways[i], 0.01f), radius, filter, &hit) &&
            hit.distance == 0) {
            *normal = hit.normal;
            return true;
        }
    return false;
}

void scene_free(scene *s, heap *h) {
    buffer_free(h, &s->colliders);
    buffer_free(h, &s->items);
    buffer_free(h, &s->nodes);
    buffer_free(h, &s->parents);
}
