#include "collision/mesh.h"
#include "collision/triangle.h"

/* A ray is given this much thickness, so that rounding cannot slip it between two triangles. */
#define THINNEST 1e-5f

enum { MAX_CONTACTS = 12 };

/* A surface that the sphere starts against and is not moving into: the plane normal . x = -depth. What
 * lies behind it can only get further away, so it is left out, and the sphere slides over seams. */
typedef struct plane {
    vtg_vec3 normal;
    float depth;
} plane;

typedef struct search {
    const float *vertices;
    vtg_vec3 scale;
    bool is_scaled;
    plane contacts[MAX_CONTACTS];
    size_t contact_count;
    bool hit, touching, on_face;
    float gap; /* to the nearest triangle that is touched at the start */
    const float *leaf;
    size_t lane, stride;
} search;

typedef struct triangle {
    vtg_vec3 corner[3];
} triangle;

static triangle triangle_at(const search *s, const float *leaf, size_t lane, size_t stride, vtg_vec3 origin) {
    triangle t;
    for (size_t i = 0; i < 3; i++) {
        const float *at = leaf + 3 * i * stride + lane;
        t.corner[i] = vtg_sub(vec3_times(vtg_vec(at[0], at[stride], at[2 * stride]), s->scale), origin);
    }
    return t;
}

static inline vtg_vec3 face_normal(const triangle *t) {
    return vtg_normalize(vtg_cross(vtg_sub(t->corner[1], t->corner[0]), vtg_sub(t->corner[2], t->corner[0])));
}

/* The triangle's point that is nearest to p. */
static vtg_vec3 nearest_point(const triangle *t, vtg_vec3 p, bool *on_face) {
    vtg_vec3 normal = face_normal(t), best = t->corner[0];
    *on_face = true;
    for (int i = 0; i < 3; i++) {
        vtg_vec3 a = t->corner[i], b = t->corner[(i + 1) % 3];
        if (vtg_dot(vtg_cross(normal, vtg_sub(b, a)), vtg_sub(p, a)) > 0) continue;
        vtg_vec3 candidate = segment_nearest(a, b, p);
        if (*on_face || vtg_distance(candidate, p) < vtg_distance(best, p)) best = candidate;
        *on_face = false;
    }
    return *on_face ? vtg_along(p, normal, vtg_dot(vtg_sub(best, p), normal)) : best;
}

/* From the triangle toward p, or for a p that is on it, to the side that `fallback` points at. */
static plane plane_facing(const triangle *t, vtg_vec3 p, vtg_vec3 fallback) {
    bool on_face;
    vtg_vec3 away = vtg_sub(p, nearest_point(t, p, &on_face));
    vtg_vec3 normal = face_normal(t);
    float depth = vtg_length(away);
    if (depth > 10 * THINNEST && !on_face) return (plane){vtg_scale(away, 1 / depth), depth};
    if (vec3_equal(normal, ZERO)) return (plane){fallback, depth};
    return (plane){
        vtg_scale(normal, vtg_dot(normal, depth > 10 * THINNEST ? away : fallback) < 0 ? -1.0f : 1.0f),
        depth};
}

static unsigned lanes_behind(const search *s, const v4 corner[3]) {
    unsigned behind = 0;
    for (size_t i = 0; i < s->contact_count; i++) {
        v4 normal = v4_all(s->contacts[i].normal);
        f4 height =
            f4_max(f4_max(v4_dot(corner[0], normal), v4_dot(corner[1], normal)), v4_dot(corner[2], normal));
        f4 size = f4_max(f4_max(v4_dot(corner[0], corner[0]), v4_dot(corner[1], corner[1])),
                         v4_dot(corner[2], corner[2]));
        f4 slack = f4_add(f4_mul(f4_sqrt(size), f4_all(2e-5f)), f4_all(1e-4f - s->contacts[i].depth));
        behind |= f4_bits(f4_at_most(height, slack));
    }
    return behind;
}

static void note_contacts(search *s, cast *c, const float *leaf, size_t count, unsigned lanes) {
    for (; lanes; lanes &= lanes - 1) {
        triangle t = triangle_at(s, leaf, first_lane(lanes), count, c->origin);
        float gap = vtg_length(nearest_point(&t, ZERO, &(bool){false}));
        if (s->touching && gap >= s->gap) continue;
        s->touching = true;
        s->gap = gap;
        s->leaf = leaf;
        s->lane = first_lane(lanes);
        s->stride = count;
    }
    c->reach = 0;
}

ALWAYS_INLINE bool sweep_leaf(void *context, cast *c, size_t first, size_t count) {
    search *s = context;
    const float *leaf = s->vertices + 9 * first;
    v4 origin = v4_all(c->origin), corner[3];
    for (size_t i = 0; i < 3; i++) {
        const float *at = leaf + 3 * i * count;
        v4 stored = {f4_load(at), f4_load(at + count), f4_load(at + 2 * count)};
        if (s->is_scaled)
            stored = (v4){f4_mul(stored.x, f4_all(s->scale.x)), f4_mul(stored.y, f4_all(s->scale.y)),
                          f4_mul(stored.z, f4_all(s->scale.z))};
        corner[i] = v4_sub(stored, origin);
    }
    unsigned lanes = (1u << count) - 1, touching, faces = 0;
    if (s->contact_count) lanes &= ~lanes_behind(s, corner);
    float distances[4];
    lanes = sweep_triangles(corner, lanes, c, distances, &touching, &faces);
    if (touching) note_contacts(s, c, leaf, count, touching);
    for (; lanes && !s->touching; lanes &= lanes - 1) {
        if (distances[first_lane(lanes)] > c->reach) continue;
        c->reach = distances[first_lane(lanes)];
        s->hit = true;
        s->on_face = faces >> first_lane(lanes) & 1;
        s->leaf = leaf;
        s->lane = first_lane(lanes);
        s->stride = count;
    }
    return true;
}

bool mesh_sweep(const mesh *m, vtg_vec3 scale, cast *c, vtg_vec3 *normal) {
    search s;
    s.vertices = s.leaf = mesh_vertices(m);
    s.scale = scale;
    s.is_scaled = !vec3_equal(scale, vtg_vec(1, 1, 1));
    s.lane = 0;
    s.stride = 0;
    s.gap = 0;
    for (s.contact_count = 0;; s.contact_count++) {
        cast trial = {c->origin, c->direction, most(c->radius, THINNEST), c->reach};
        s.hit = s.touching = s.on_face = false;
        bvh_walk_scaled(m->nodes, scale, &trial, sweep_leaf, &s);
        if (!s.hit && !s.touching) return false;
        triangle t = triangle_at(&s, s.leaf, s.lane, s.stride, c->origin);
        if (s.on_face && !s.touching) {
            vtg_vec3 face = face_normal(&t);
            *normal = vtg_scale(face, -copysignf(1, vtg_dot(face, c->direction)));
            c->reach = trial.reach;
            return true;
        }
        plane contact = plane_facing(&t, vtg_scale(c->direction, trial.reach),
                                     vtg_scale(c->direction, s.touching ? 1.0f : -1.0f));
        if (!s.touching || vtg_dot(contact.normal, c->direction) < -1e-5f ||
            s.contact_count == MAX_CONTACTS) {
            c->reach = trial.reach;
            *normal = contact.normal;
            return true;
        }
        s.contacts[s.contact_count] = contact;
    }
}
