#include "camera2d/rooms.h"

#define LEAP 3.0f /* times the free camera's step, that the fitted one may take before it has leapt */
#define LEAST_PROGRESS 0.3f

static bool read_point(const vtg_value *v, vtg_vec3 *point) {
    double x, y;
    bool is_pair =
        v->type == VTG_LIST && v->size == 2 && value_number(v->items, &x) && value_number(v->items + 1, &y);
    if (is_pair) *point = vtg_vec((float)x, (float)y, 0);
    if (!is_pair && !value_vec3(v, point)) return false;
    point->z = 0;
    return vec3_in_range(*point);
}

/* A last point that repeats the first, or any that repeats the one before, is left out. */
static bool read_polygon(const vtg_value *points, polygon *out) {
    out->count = 0;
    if (points->type != VTG_LIST || points->size > MAX_POLYGON) return false;
    for (size_t i = 0; i < points->size; i++) {
        vtg_vec3 *at = &out->points[out->count];
        if (!read_point(&points->items[i], at)) return false;
        bool repeats = out->count && (vec3_equal(*at, at[-1]) ||
                                      (i + 1 == points->size && vec3_equal(*at, out->points[0])));
        out->count += !repeats;
    }
    return out->count >= 3;
}

bool rooms_polygon(const cell *points, polygon *out) {
    return points->box && read_polygon(&points->value, out);
}

vtg_result rooms_check(const vtg_value *points, heap *h) {
    polygon p;
    vtg_vec3 low, high;
    if (points->type == VTG_NIL) return VTG_OK;
    if (!read_polygon(points, &p))
        return FAIL(h, VTG_ERROR_ARGUMENT, "bounds_polygon: expected a list of 3 to %d finite { x, y }",
                    MAX_POLYGON);
    if (polygon_crossing(&p) >= 0)
        return FAIL(h, VTG_ERROR_ARGUMENT, "bounds_polygon: it crosses itself, at the edge from point %d",
                    polygon_crossing(&p) + 1);
    polygon_extent(&p, &low, &high);
    return low.x < high.x && low.y < high.y ? VTG_OK
                                            : FAIL(h, VTG_ERROR_ARGUMENT, "bounds_polygon: it has no area");
}

static bool shows(vtg_vec3 centre, vtg_vec3 half, vtg_vec3 point) {
    return fabsf(point.x - centre.x) <= half.x && fabsf(point.y - centre.y) <= half.y;
}

/* The whole picture fits if it can do so and still show the subject. Else as much fits as the subject's own
 * room can hold, which centres the picture on a room that is too small. */
static vtg_vec3 place_in(rooms *r, const polygon *p, vtg_vec3 wanted, vtg_vec3 half,
                         const vtg_vec3 *subject) {
    vtg_vec3 low, high;
    polygon_extent(p, &low, &high);
    r->half = vec3_least(half, vtg_scale(vtg_sub(high, low), 0.5f));
    vtg_vec3 middle = vtg_lerp(low, high, 0.5f);
    if (r->half.x < half.x && r->half.y < half.y) return middle;

    vtg_vec3 whole = wanted;
    bool fits = polygon_fit(p, &whole, r->half);
    bool has_subject = subject && polygon_holds(p, *subject, ZERO);
    if (fits && (!has_subject || shows(whole, half, *subject))) return whole;

    vtg_vec3 anchor = has_subject ? *subject : wanted;
    vtg_vec3 part = vec3_least(r->half, polygon_room_at(p, anchor));
    vtg_vec3 centre = wanted;
    if (polygon_fit(p, &centre, part) && (!fits || shows(centre, part, anchor))) {
        r->half = part;
        return centre;
    }
    if (fits) return whole;
    return vec3_least(vec3_most(wanted, vtg_add(low, r->half)), vtg_sub(high, r->half));
}

vtg_vec3 rooms_step(rooms *r, const polygon *p, vtg_vec3 free, vtg_vec3 half, const vtg_vec3 *subject,
                    float keep) {
    rooms was = *r;
    r->free = free;
    r->goal = place_in(r, p, free, half, subject);
    r->known = true;
    vtg_vec3 step = vtg_sub(r->goal, was.goal);
    float believable =
        LEAP * (vtg_distance(free, was.free) +
                (vec3_equal(r->half, half) ? least(vtg_distance(r->half, was.half), 0.02f * half.x) : 0)) +
        1e-4f * half.x;
    if (vtg_length(step) > believable) r->lag = vtg_sub(r->lag, step);
    r->lag = was.known && vtg_length(r->lag) > 1e-5f * half.x ? vtg_scale(r->lag, keep) : ZERO;
    if (vec3_equal(r->lag, ZERO)) return r->goal;

    /* It goes round a corner if it can, and otherwise straight across. */
    vtg_vec3 last = vtg_add(was.goal, was.lag);
    vtg_vec3 straight = vtg_add(r->goal, r->lag);
    vtg_vec3 round = straight;
    float stride = vtg_distance(last, straight);
    bool slides = polygon_holds(p, last, r->half) && polygon_fit(p, &round, r->half) &&
                  vtg_distance(round, straight) <= stride &&
                  vtg_distance(round, last) >= LEAST_PROGRESS * stride;
    if (slides) r->lag = vtg_sub(round, r->goal);
    return slides ? round : straight;
}

#define SELF rooms
const field vtg_rooms_fields[] = {MOTION(free, POINT), STATE(goal, POINT), STATE(lag, VECTOR),
                                  STATE(half, VECTOR), STATE(known, BOOL), END_FIELDS};
