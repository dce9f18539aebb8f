/* A rectangle is inside if no edge cuts it and its centre is inside. The centres that fit form a region. On
 * that region's border the rectangle touches the polygon: a corner of it lies on an edge, or a side of it on
 * a corner. Each such contact keeps the centre on a segment, called a rail. So the nearest centre that fits
 * is the nearest point of one rail, or a point where two rails meet. Each of those is tried. */
#include "math/polygon.h"

#define END_SLACK 1e-6 /* the share of a segment by which a meeting may miss its ends */
#define ROUNDING 1e-6f /* of the coordinates' size: some eight steps of a float */

typedef struct segment {
    vtg_vec3 from, to;
} segment;

enum { SIDES = 4, RAILS_PER_EDGE = SIDES + 1 };

static segment edge_at(const polygon *p, int index) {
    assert(index >= 0 && index < p->count);
    return (segment){p->points[index], p->points[(index + 1) % p->count]};
}

static double cross(vtg_vec3 a, vtg_vec3 b) { return (double)a.x * b.y - (double)a.y * b.x; }

/* Parallel ones never do. */
static bool meet(segment a, segment b, vtg_vec3 *at) {
    vtg_vec3 along_a = vtg_sub(a.to, a.from);
    vtg_vec3 along_b = vtg_sub(b.to, b.from);
    double turn = cross(along_a, along_b);
    if (turn == 0) return false;

    /* The lines meet at these shares of each segment, which must both be from 0 to 1. */
    double on_a = cross(vtg_sub(b.from, a.from), along_b) / turn;
    double on_b = cross(vtg_sub(b.from, a.from), along_a) / turn;
    *at = vtg_along(a.from, along_a, (float)on_a);
    return fabs(on_a - 0.5) <= 0.5 + END_SLACK && fabs(on_b - 0.5) <= 0.5 + END_SLACK;
}

int polygon_crossing(const polygon *p) {
    vtg_vec3 at;
    for (int a = 0; a < p->count; a++)
        for (int b = a + 2; b < p->count - (a == 0); b++)
            if (meet(edge_at(p, a), edge_at(p, b), &at)) return a;
    return -1;
}

void polygon_extent(const polygon *p, vtg_vec3 *low, vtg_vec3 *high) {
    assert(p->count > 0);
    *low = *high = p->points[0];
    for (int i = 1; i < p->count; i++) {
        *low = vec3_least(*low, p->points[i]);
        *high = vec3_most(*high, p->points[i]);
    }
}

/* Where an edge crosses the level line through a point, measured from that point. */
static bool crosses_level(segment e, vtg_vec3 point, float *x) {
    if ((e.from.y > point.y) == (e.to.y > point.y)) return false;
    *x = e.from.x - point.x + (e.to.x - e.from.x) * (point.y - e.from.y) / (e.to.y - e.from.y);
    return true;
}

static bool cuts_rectangle(segment e, vtg_vec3 centre, vtg_vec3 half) {
    vtg_vec3 from = vtg_sub(e.from, centre);
    vtg_vec3 to = vtg_sub(e.to, centre);
    vtg_vec3 along = vtg_sub(to, from);

    /* They are apart if their shadows are, on x, on y, or across the edge. */
    if (least(from.x, to.x) >= half.x || most(from.x, to.x) <= -half.x) return false;
    if (least(from.y, to.y) >= half.y || most(from.y, to.y) <= -half.y) return false;
    return fabs(cross(along, from)) < fabsf(along.y) * half.x + fabsf(along.x) * half.y;
}

/* The rectangle may touch an edge, to within rounding. */
bool polygon_holds(const polygon *p, vtg_vec3 centre, vtg_vec3 half) {
    float slack = ROUNDING * (fabsf(centre.x) + fabsf(centre.y) + 4 * (half.x + half.y));
    bool is_inside = false;
    float x;
    half = vec3_most(vtg_sub(half, vtg_vec(slack, slack, 0)), ZERO);

    /* The centre is inside if an odd number of edges are to its right. */
    for (int i = 0; i < p->count; i++) {
        if (cuts_rectangle(edge_at(p, i), centre, half)) return false;
        is_inside ^= crosses_level(edge_at(p, i), centre, &x) && x > 0;
    }
    return is_inside;
}

/* Where the centre is while the rectangle slides along an edge, or with one of its sides past the edge's
 * first corner. `winding` is 1 if the polygon runs anticlockwise, and else -1. */
static segment rail_at(const polygon *p, int index, vtg_vec3 half, float winding) {
    static const vtg_vec3 corners[] = {{1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}};
    segment e = edge_at(p, index / RAILS_PER_EDGE);
    int side = index % RAILS_PER_EDGE;
    if (side < SIDES)
        return (segment){vtg_add(e.from, vec3_times(corners[side], half)),
                         vtg_add(e.from, vec3_times(corners[side + 1], half))};
    vtg_vec3 inward = {copysignf(half.x, (e.from.y - e.to.y) * winding),
                       copysignf(half.y, (e.to.x - e.from.x) * winding), 0};
    return (segment){vtg_add(e.from, inward), vtg_add(e.to, inward)};
}

typedef struct fitting {
    const polygon *polygon;
    vtg_vec3 wanted, half, best;
    float distance;
} fitting;

static void offer(fitting *f, vtg_vec3 centre) {
    float distance = vtg_distance(centre, f->wanted);
    if (distance >= f->distance || !polygon_holds(f->polygon, centre, f->half)) return;
    f->distance = distance;
    f->best = centre;
}

bool polygon_fit(const polygon *p, vtg_vec3 *centre, vtg_vec3 half) {
    assert(p->count <= MAX_POLYGON);
    if (polygon_holds(p, *centre, half)) return true;

    /* The sign of the area tells which side of an edge is the inside. */
    double area = 0;
    for (int i = 0; i < p->count; i++)
        area += cross(vtg_sub(edge_at(p, i).from, *centre), vtg_sub(edge_at(p, i).to, *centre));

    /* Try the nearest point of each rail. */
    fitting f = {p, *centre, half, *centre, INFINITY};
    segment rails[RAILS_PER_EDGE * MAX_POLYGON];
    float gaps[RAILS_PER_EDGE * MAX_POLYGON];
    int count = RAILS_PER_EDGE * p->count;
    for (int i = 0; i < count; i++) {
        rails[i] = rail_at(p, i, half, area < 0 ? -1 : 1);
        vtg_vec3 nearest = segment_nearest(rails[i].from, rails[i].to, f.wanted);
        gaps[i] = vtg_distance(nearest, f.wanted);
        offer(&f, nearest);
    }

    /* Then try where they meet, leaving out rails that are further off than the best so far. */
    vtg_vec3 at;
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count && gaps[a] < f.distance; b++)
            if (gaps[b] < f.distance && meet(rails[a], rails[b], &at)) offer(&f, at);
    *centre = f.best;
    return isfinite(f.distance);
}

static vtg_vec3 swapped(vtg_vec3 v) { return vtg_vec(v.y, v.x, 0); }

vtg_vec3 polygon_room_at(const polygon *p, vtg_vec3 point) {
    /* To the nearest edge: left and right, then down and up. */
    float reach[2][2] = {{INFINITY, INFINITY}, {INFINITY, INFINITY}};
    float x;
    for (int i = 0; i < p->count; i++) {
        segment e = edge_at(p, i);
        if (crosses_level(e, point, &x)) reach[0][x > 0] = least(reach[0][x > 0], fabsf(x));
        if (crosses_level((segment){swapped(e.from), swapped(e.to)}, swapped(point), &x))
            reach[1][x > 0] = least(reach[1][x > 0], fabsf(x));
    }
    return vtg_vec((reach[0][0] + reach[0][1]) / 2, (reach[1][0] + reach[1][1]) / 2, 0);
}
