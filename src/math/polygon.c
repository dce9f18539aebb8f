/* A rectangle is inside if no edge cuts it and its centre is inside. The centres that fit form a region. On
 * that region's border the rectangle touches the polygon: a corner of it lies on an edge, or a side of it on
 * a corner. Each such contact keeps the centre on a segment, called a rail. So the nearest centre that fits
 * is on a rail. Each rail is walked both ways from its nearest point, past one blocking edge after another.
 * An edge that blocks one place mostly blocks the next too, so the search for a blocker starts from the last.
 */
#include "math/polygon.h"

#define END_SLACK 1e-6 /* the share of a segment by which a meeting may miss its ends */
#define ROUNDING 1e-6f /* of the coordinates' size: some eight steps of a float */

typedef struct segment {
    vtg_vec3 from, to;
} segment;

enum { SIDES = 4 };

static segment edge_at(const polygon *p, int index) {
    assert(index >= 0 && index < p->count);
    return (segment){p->points[index], p->points[(index + 1) % p->count]};
}

static double cross(vtg_vec3 a, vtg_vec3 b) { return (double)a.x * b.y - (double)a.y * b.x; }

/* Parallel ones never do. */
static bool meet(segment a, segment b) {
    vtg_vec3 along_a = vtg_sub(a.to, a.from);
    vtg_vec3 along_b = vtg_sub(b.to, b.from);
    double turn = cross(along_a, along_b);
    if (turn == 0) return false;

    /* The lines meet at these shares of each segment, which must both be from 0 to 1. */
    double on_a = cross(vtg_sub(b.from, a.from), along_b) / turn;
    double on_b = cross(vtg_sub(b.from, a.from), along_a) / turn;
    return fabs(on_a - 0.5) <= 0.5 + END_SLACK && fabs(on_b - 0.5) <= 0.5 + END_SLACK;
}

int polygon_crossing(const polygon *p) {
    for (int a = 0; a < p->count; a++)
        for (int b = a + 2; b < p->count - (a == 0); b++)
            if (meet(edge_at(p, a), edge_at(p, b))) return a;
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
static vtg_vec3 less_rounding(vtg_vec3 centre, vtg_vec3 half) {
    float slack = ROUNDING * (fabsf(centre.x) + fabsf(centre.y) + 4 * (half.x + half.y));
    return vec3_most(vtg_sub(half, vtg_vec(slack, slack, 0)), ZERO);
}

/* An edge that cuts the rectangle, or -1. It tries `first`, and then ever further to each side of that. */
static int blocker_of(const polygon *p, vtg_vec3 centre, vtg_vec3 half, int first) {
    half = less_rounding(centre, half);
    for (int i = 0; i < p->count; i++) {
        int index = (first + (i % 2 ? (i + 1) / 2 : p->count - i / 2)) % p->count;
        if (cuts_rectangle(edge_at(p, index), centre, half)) return index;
    }
    return -1;
}

/* It is, if an odd number of edges are to its right. */
static bool is_inside(const polygon *p, vtg_vec3 point) {
    bool is_odd = false;
    float x;
    for (int i = 0; i < p->count; i++) is_odd ^= crosses_level(edge_at(p, i), point, &x) && x > 0;
    return is_odd;
}

bool polygon_holds(const polygon *p, vtg_vec3 centre, vtg_vec3 half) {
    return blocker_of(p, centre, half, 0) < 0 && is_inside(p, centre);
}

/* Shares of a segment. It is empty unless `from` is before `to`. */
typedef struct span {
    double from, to;
} span;

/* Keeps the part in which a number that starts at `at`, and changes by `change`, is between two others. */
static span span_between(span s, double at, double change, double low, double high) {
    if (change == 0) return at > low && at < high ? s : (span){0, 0};
    double first = (low - at) / change;
    double second = (high - at) / change;
    return (span){fmax(s.from, fmin(first, second)), fmin(s.to, fmax(first, second))};
}

/* The part of a line in which an edge cuts the rectangle. These are the three shadows of cuts_rectangle. */
static span span_blocked(segment e, segment line, vtg_vec3 half) {
    vtg_vec3 low = vec3_least(e.from, e.to);
    vtg_vec3 high = vec3_most(e.from, e.to);
    vtg_vec3 along = vtg_sub(e.to, e.from);
    vtg_vec3 way = vtg_sub(line.to, line.from);
    double width = (double)fabsf(along.y) * half.x + (double)fabsf(along.x) * half.y;
    span s = {-INFINITY, INFINITY};
    s = span_between(s, line.from.x, way.x, (double)low.x - half.x, (double)high.x + half.x);
    s = span_between(s, line.from.y, way.y, (double)low.y - half.y, (double)high.y + half.y);
    return span_between(s, cross(along, vtg_sub(line.from, e.from)), cross(along, way), -width, width);
}

bool polygon_passes(const polygon *p, vtg_vec3 from, vtg_vec3 to, vtg_vec3 half) {
    half = less_rounding(from, less_rounding(to, half));
    for (int i = 0; i < p->count; i++) {
        span blocked = span_blocked(edge_at(p, i), (segment){from, to}, half);
        if (fmax(blocked.from, 0) < fmin(blocked.to, 1)) return false;
    }
    return true;
}

float polygon_winding(const polygon *p) {
    double area = 0;
    for (int i = 0; i < p->count; i++)
        area += cross(vtg_sub(edge_at(p, i).from, p->points[0]), vtg_sub(edge_at(p, i).to, p->points[0]));
    return area < 0 ? -1 : 1;
}

bool polygon_juts(const polygon *p, int index, float winding) {
    segment before = edge_at(p, (index + p->count - 1) % p->count);
    segment after = edge_at(p, index);
    return cross(vtg_sub(before.to, before.from), vtg_sub(after.to, after.from)) * winding < 0;
}

/* Where the centre is while the rectangle slides along an edge. */
static segment rail_along(segment e, vtg_vec3 half, float winding) {
    vtg_vec3 inward = {copysignf(half.x, (e.from.y - e.to.y) * winding),
                       copysignf(half.y, (e.to.x - e.from.x) * winding), 0};

    /* An upright or level edge is touched by a whole side, which can stick out past either end. */
    vtg_vec3 way = vtg_sub(e.to, e.from);
    if (way.x != 0 && way.y != 0) return (segment){vtg_add(e.from, inward), vtg_add(e.to, inward)};
    vtg_vec3 past = vec3_times(vtg_normalize(way), half);
    inward = vec3_across(inward, vtg_normalize(way));
    return (segment){vtg_add(vtg_sub(e.from, past), inward), vtg_add(vtg_add(e.to, past), inward)};
}

/* The same while one of its sides slides past a corner. */
static segment rail_past(vtg_vec3 corner, vtg_vec3 half, int side) {
    static const vtg_vec3 corners[] = {{1, 1, 0}, {-1, 1, 0}, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}};
    return (segment){vtg_add(corner, vec3_times(corners[side], half)),
                     vtg_add(corner, vec3_times(corners[side + 1], half))};
}

typedef struct fitting {
    const polygon *polygon;
    vtg_vec3 wanted, half, best;
    float distance;
    int blocker; /* the last that was found */
} fitting;

/* The first edge that will cut the rectangle further along a line, or -1. */
static int blocker_ahead(const fitting *f, segment line, double share) {
    vtg_vec3 half = less_rounding(line.from, less_rounding(line.to, f->half));
    int first = -1;
    double soonest = 1;
    for (int i = 0; i < f->polygon->count; i++) {
        span blocked = span_blocked(edge_at(f->polygon, i), line, half);
        if (blocked.from >= soonest || blocked.to <= fmax(blocked.from, share)) continue;
        soonest = blocked.from;
        first = i;
    }
    return first;
}

/* Finds the first place on a line, from its start, where the rectangle fits. */
static void walk(fitting *f, segment line) {
    double share = 0;
    for (int steps = 0; share <= 1 + END_SLACK && steps <= f->polygon->count; steps++) {
        vtg_vec3 centre = vtg_along(line.from, vtg_sub(line.to, line.from), (float)share);
        float distance = vtg_distance(centre, f->wanted);
        if (distance >= f->distance) return;
        int blocker = blocker_of(f->polygon, centre, f->half, f->blocker);
        if (blocker < 0 && is_inside(f->polygon, centre)) {
            f->distance = distance;
            f->best = centre;
            return;
        }

        /* At the end of a rail, it can be clear of every edge by being outside. */
        if (blocker < 0) blocker = blocker_ahead(f, line, share);
        if (blocker < 0) return;
        f->blocker = blocker;
        double clear = span_blocked(edge_at(f->polygon, blocker), line, f->half).to;
        if (!(clear > share)) return;
        share = clear;
    }
}

static void try_rail(fitting *f, segment rail) {
    vtg_vec3 nearest = segment_nearest(rail.from, rail.to, f->wanted);
    walk(f, (segment){nearest, rail.from});
    walk(f, (segment){nearest, rail.to});
}

bool polygon_fit(const polygon *p, vtg_vec3 *centre, vtg_vec3 half) {
    assert(p->count <= MAX_POLYGON);
    if (polygon_holds(p, *centre, half)) return true;

    /* In the polygon's own order, each edge would often be a little better than the last, and need a whole
     * check. Strides that halve find a good one early. */
    fitting f = {p, *centre, half, *centre, INFINITY};
    float winding = polygon_winding(p);
    for (int stride = MAX_POLYGON; stride > 0; stride /= 2) {
        for (int i = stride - 1; i < p->count; i += 2 * stride) {
            try_rail(&f, rail_along(edge_at(p, i), half, winding));
            for (int side = 0; side < SIDES && polygon_juts(p, i, winding); side++)
                try_rail(&f, rail_past(p->points[i], half, side));
        }
    }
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
