/* Brute force, in doubles. Runs of triangles whose box is further off than the nearest so far are skipped. */
#include "level.h"

enum { RUN = 32 };

typedef struct chunk {
    float min[3], max[3];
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

static chunk *make_chunks(const soup *s) {
    chunk *chunks = resize(NULL, (s->count / RUN + 1) * sizeof *chunks);
    for (size_t corner = 0; corner < 3 * s->count; corner++) {
        chunk *c = &chunks[corner / 3 / RUN];
        float xyz[] = {s->corners[corner].x, s->corners[corner].y, s->corners[corner].z};
        bool first = corner % ((size_t)3 * RUN) == 0;
        for (int i = 0; i < 3; i++)
            c->min[i] = first ? xyz[i] : fminf(c->min[i], xyz[i]),
            c->max[i] = first ? xyz[i] : fmaxf(c->max[i], xyz[i]);
    }
    return chunks;
}

static double gap_squared(float low, float high, float at) {
    double gap = at < low ? low - at : at > high ? at - high : 0;
    return gap * gap;
}

float level_clearance(level *l, vtg_vec3 p, float limit) {
    const soup *s = &l->triangles;
    double nearest = (double)limit * limit;
    if (!l->chunks) l->chunks = make_chunks(s);
    for (size_t first = 0; first < s->count; first += RUN) {
        const chunk *c = &l->chunks[first / RUN];
        if (gap_squared(c->min[0], c->max[0], p.x) + gap_squared(c->min[1], c->max[1], p.y) +
                gap_squared(c->min[2], c->max[2], p.z) >
            nearest)
            continue;
        for (size_t t = first; t < first + RUN && t < s->count; t++) {
            point v[3];
            for (size_t i = 0; i < 3; i++)
                v[i] =
                    minus((point){s->corners[3 * t + i].x, s->corners[3 * t + i].y, s->corners[3 * t + i].z},
                          (point){p.x, p.y, p.z});
            nearest = fmin(nearest, triangle_distance_squared(v));
        }
    }
    return (float)sqrt(nearest);
}
