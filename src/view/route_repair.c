/* Keeps a route good while its goal moves and doors close, with a few sweeps in each frame. */
#include "view/route.h"

#define LEAST_SAVING 0.5f /* metres, for a short cut to be taken */
#define SHORT_CUT_ROOM 0.25f

static bool append(route *r, vtg_vec3 point) {
    if (r->count == ROUTE_POINTS) return false;
    r->points[r->count++] = point;
    return true;
}

/* The goal leaves a trail. A boom that has leapt past a corner can still be reached by way of its pivot. */
bool route_follow_goal(route *r, const journey *j) {
    vtg_vec3 *end = &r->points[r->count - 1];
    if (vec3_equal(*end, j->goal)) return true;
    vtg_vec3 before = r->count > 1 ? end[-1] : j->eye;
    bool may_slide = r->count > 1 || r->phase == ROUTE_TRAVELLING;
    bool is_short = vtg_distance(before, j->goal) < 2 * WAY_SPACING || r->count > ROUTE_POINTS - 8;
    if (may_slide && is_short && way_is_clear(j->probe, before, j->goal)) {
        *end = j->goal;
        return true;
    }
    if (way_is_clear(j->probe, *end, j->goal)) return append(r, j->goal);
    return way_is_clear(j->probe, *end, j->goal_pivot) && way_is_clear(j->probe, j->goal_pivot, j->goal) &&
           append(r, j->goal_pivot) && append(r, j->goal);
}

static void try_short_cut(route *r, const journey *j, int from) {
    vtg_vec3 *points = &r->points[from];
    int count = (int)r->count - from;
    if (way_length(points, count) < 1.2f * vtg_distance(points[0], j->goal) + LEAST_SAVING) return;
    vtg_vec3 near_goal = vtg_add(j->goal, vec3_limit(vtg_sub(points[0], j->goal), WAY_SPACING));
    if (!probe_passes(j->probe, points[0], near_goal, SHORT_CUT_ROOM) ||
        !way_is_clear(j->probe, points[0], j->goal))
        return;
    points[1] = j->goal;
    r->count = from + way_divide(points, 2, count);
}

/* Each frame looks at one more point. Those that the eye is about to pass stay where they are. */
bool route_maintain(route *r, const journey *j) {
    enum { SETTLED = 2 };

    if (r->count < 2) return true;
    r->checked = (r->checked + 1) % (r->count - 1);
    int at = (int)r->checked;
    if (!way_is_clear(j->probe, r->points[at], r->points[at + 1])) return false;
    bool goal_has_moved = !vec3_equal(vtg_add(r->start, r->span), j->goal);
    if (at < SETTLED || !goal_has_moved) return true;
    r->points[at] = way_relax(j->probe, &r->points[at - 1], 0.03f);
    try_short_cut(r, j, at);
    return true;
}
