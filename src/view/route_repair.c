/* Keeps a route good while its goal moves and doors close, with a few sweeps in each frame. */
#include "view/route.h"

#define LEAST_SAVING 0.5f    /* metres, for a short cut to be taken */
#define LEAST_DETOUR 1.2f    /* and the way must be this many times the straight distance */
#define SHORT_CUT_ROOM 0.25f /* metres to spare beside it */
#define CORNER_PUSH 0.03f    /* metres that one visit moves a point away from a corner */

enum { SPARE_POINTS = 8 }; /* with fewer left, the trail's last leg grows rather than take another */

static bool append(route *r, vtg_vec3 point) {
    if (r->count == ROUTE_POINTS) return false;
    r->points[r->count++] = point;
    return true;
}

/* The goal leaves a trail. A boom that has leapt past a corner can still be reached by way of its pivot. */
bool route_follow_goal(route *r, const route_input *in) {
    assert(r->count >= 1);
    vtg_vec3 *end = &r->points[r->count - 1];
    if (vec3_equal(*end, in->goal)) return true;

    /* While the last leg is short, its end just moves. */
    vtg_vec3 before = r->count > 1 ? end[-1] : in->eye;
    bool may_slide = r->count > 1 || r->phase == ROUTE_TRAVELLING;
    bool is_short =
        vtg_distance(before, in->goal) < 2 * WAY_SPACING || r->count > ROUTE_POINTS - SPARE_POINTS;
    if (may_slide && is_short && way_is_clear(in->probe, before, in->goal)) {
        *end = in->goal;
        return true;
    }

    /* Else it gains a leg, or two. */
    if (way_is_clear(in->probe, *end, in->goal)) return append(r, in->goal);
    return way_is_clear(in->probe, *end, in->goal_pivot) &&
           way_is_clear(in->probe, in->goal_pivot, in->goal) && append(r, in->goal_pivot) &&
           append(r, in->goal);
}

static void try_short_cut(route *r, const route_input *in, int from) {
    vtg_vec3 *points = &r->points[from];
    int count = (int)r->count - from;
    if (way_length(points, count) < LEAST_DETOUR * vtg_distance(points[0], in->goal) + LEAST_SAVING) return;

    /* The goal may rest against a wall, so the room is asked for only up to a point short of it. */
    vtg_vec3 near_goal = vtg_add(in->goal, vec3_limit(vtg_sub(points[0], in->goal), WAY_SPACING));
    if (!probe_passes(in->probe, points[0], near_goal, SHORT_CUT_ROOM) ||
        !way_is_clear(in->probe, points[0], in->goal))
        return;
    points[1] = in->goal;
    r->count = from + way_divide(points, 2, count);
}

/* Each frame looks at one more point. Those that the eye is about to pass stay where they are. */
bool route_maintain(route *r, const route_input *in) {
    enum { SETTLED = 2 };

    if (r->count < 2) return true;
    r->checked = (r->checked + 1) % (r->count - 1);
    int at = (int)r->checked;
    if (!way_is_clear(in->probe, r->points[at], r->points[at + 1])) return false;

    /* The plan is already smooth. Only a trail needs more work. */
    bool goal_has_moved = !vec3_equal(vtg_add(r->start, r->span), in->goal);
    if (at < SETTLED || !goal_has_moved) return true;
    r->points[at] = way_relax(in->probe, &r->points[at - 1], CORNER_PUSH);
    try_short_cut(r, in, at);
    return true;
}
