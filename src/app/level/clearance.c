/* Brute force, in doubles. Runs of triangles whose box is further off than the nearest so far are skipped. */
#include "level/level.h"

enum { RUN = 16, TIERS = 3 };

typedef struct chunk {
    float min[3], max[3];
    uint32_t place; /* along a Z-order curve, which keeps neighbours together */
    size_t triangle;
} chunk;

typedef struct point {
    double x, y, z;
} point;

static point minus(point a, point b) { return (point){a.x - b.x, a.y - b.y, a.z - b.z}; }

static double dot(point a, point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static point cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* From the origin. */
static double triangle_distance_squared(const point v[3]) {
    point normal = cross(minus(v[1], v[0]), minus(v[2], v[0]));
    double area = dot(normal, normal), nearest = INFINITY;
    bool above_face = area > 1e-24;
    for (int i = 0; i < 3; i++) {
        point edge = minus(v[(i + 1) % 3], v[i]);
        double t = -dot(v[i], edge) / (dot(edge, edge) + 1e-300);
        t = t < 0 ? 0 : t > 1 ? 1 : t;
        point on = {v[i].x + t * edge.x, v[i].y + t * edge.y, v[i].z + t * edge.z};
        if (dot(on, on) < nearest) nearest = dot(on, on);
        above_face &= dot(cross(v[i], edge), normal) >= 0;
    }
    return above_face ? dot(v[0], normal) * dot(v[0], normal) / area : nearest;
}

static int by_place(const void *a, const void *b) {
    return (int)((const chunk *)a)->place - (int)((const chunk *)b)->place;
}

static chunk box_triangle(const soup *s, size_t t) {
    const float *v = &s->corners[3 * t].x, *low = &s->min.x;
    float size = vtg_distance(s->min, s->max) + 1;
    chunk c = {.triangle = t};
    for (int i = 0; i < 3; i++) {
        c.min[i] = fminf(v[i], fminf(v[3 + i], v[6 + i]));
        c.max[i] = fmaxf(v[i], fmaxf(v[3 + i], v[6 + i]));
        uint32_t cell = (uint32_t)(((c.min[i] + c.max[i]) / 2 - low[i]) / size * 1023);
        for (int bit = 0; bit < 10; bit++) c.place |= (cell >> bit & 1) << (3 * bit + i);
    }
    return c;
}

static size_t runs_in(size_t count) { return (count + RUN - 1) / RUN; }

/* A box for each triangle, then one for each run of those, and so on. */
static chunk *make_chunks(const soup *s) {
    chunk *chunks = resize(NULL, (2 * s->count + TIERS) * sizeof *chunks);
    chunk *tier = chunks;
    for (size_t t = 0; t < s->count; t++) chunks[t] = box_triangle(s, t);
    qsort(chunks, s->count, sizeof *chunks, by_place);
    for (size_t depth = 0, count = s->count; depth < TIERS; depth++, tier += count, count = runs_in(count)) {
        for (size_t i = 0; i < count; i++) {
            chunk *run = &tier[count + i / RUN];
            if (i % RUN == 0) *run = tier[i];
            for (int k = 0; k < 3; k++) {
                run->min[k] = fminf(run->min[k], tier[i].min[k]);
                run->max[k] = fmaxf(run->max[k], tier[i].max[k]);
            }
        }
    }
    return chunks;
}

static double gap_squared(float low, float high, float at) {
    double gap = at < low ? low - at : at > high ? at - high : 0;
    return gap * gap;
}

static double search(const level *l, vtg_vec3 p, size_t depth, size_t first, size_t end, double nearest) {
    const chunk *tier = l->chunks;
    size_t count = l->triangles.count;
    for (size_t i = 0; i < depth; i++) {
        tier += count;
        count = runs_in(count);
    }
    for (size_t i = first; i < end && i < count; i++) {
        const chunk *c = &tier[i];
        if (gap_squared(c->min[0], c->max[0], p.x) + gap_squared(c->min[1], c->max[1], p.y) +
                gap_squared(c->min[2], c->max[2], p.z) >
            nearest)
            continue;
        const vtg_vec3 *corner = &l->triangles.corners[3 * c->triangle];
        point v[3];
        for (size_t k = 0; k < 3; k++)
            v[k] = minus((point){corner[k].x, corner[k].y, corner[k].z}, (point){p.x, p.y, p.z});
        nearest = depth ? search(l, p, depth - 1, i * RUN, (i + 1) * RUN, nearest)
                        : fmin(nearest, triangle_distance_squared(v));
    }
    return nearest;
}

float level_clearance(level *l, vtg_vec3 p, float limit) {
    if (!l->chunks) l->chunks = make_chunks(&l->triangles);
    return (float)sqrt(search(l, p, TIERS, 0, SIZE_MAX, (double)limit * limit));
}
