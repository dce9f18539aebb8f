/* A camera's boom keeps its own eye clear, but a blend or a settle shows an eye somewhere between two. The
 * guard moves the shown eye on from the last frame's by sweeps, so it never passes through a wall. There are
 * three ways to do that, from the cheapest:
 *
 * 1. Slide: go toward the wanted eye, along any wall in between. What is lost is caught up later.
 * 2. Route: if the straight line is blocked, or a slide is stuck, plan a way round. See route.c.
 * 3. Give up: if there is no way, the view cuts. That is better than a view from inside a wall. */
#include "view/guard.h"

#define LAG_HALF_LIFE 0.1 /* seconds, of catching up once a wall lets go */
#define PATIENCE 0.3f     /* seconds that a camera with no boom may be stuck before a cut */
#define SHORTEST_WAY 0.3f /* metres; less is left to sliding */
#define WARNING_TIME 0.3f /* seconds before a wall that a blend looks for a way round it */
#define MAX_LURCH 0.3f    /* metres by which a held eye may outdo twice its last step */

#define STUCK_RADII 1.5f /* an eye that is fewer radii behind is only brushing a wall */
#define REJOINED 0.01f   /* metres from the wanted eye, within which a route that has arrived ends */

/* An offset is only rounding if it is under this many metres, plus this share of the coordinates. */
#define ROUNDING 1e-4f
#define ROUNDING_SHARE 2e-7f

/* An overlap is pushed out of in small steps at first, since most are slight. These are shares of the radius.
 */
#define SMALL_PUSH 0.01f
#define LARGE_PUSH 0.08f
#define SPARED_SKIN 0.75f /* of the skin, so that an eye that rests against a wall does not overlap it */

enum { SMALL_PUSHES = 4, MAX_PUSHES = 24 };

void guard_reset(guard *g, heap *h, bool replan) {
    if (g->route.phase != NO_ROUTE || g->route.workspace.box) route_end(&g->route, h);
    g->offset = ZERO;
    g->stalled = 0;
    g->curve_left = 0;
    g->gaze = (gaze){0};
    g->replan = replan;
}

/* For a sphere that has grown, or came from a camera that did not collide. */
static bool push_out(const frame *f, const probe *p, vtg_vec3 *eye) {
    vtg_vec3 at = *eye, normal;
    for (int tries = 0; tries < MAX_PUSHES; tries++) {
        if (!scene_overlaps(f, at, p->radius - SKIN * SPARED_SKIN, &p->filter, &normal)) {
            *eye = at;
            return true;
        }
        at = vtg_along(at, normal, p->radius * (tries < SMALL_PUSHES ? SMALL_PUSH : LARGE_PUSH));
    }
    return false;
}

static bool needs_guard(const guard_input *in) {
    return in->camera && (in->travelling || in->camera->boomless);
}

/* After a cut there is no last eye to sweep from, so it goes out from the pivot. */
static bool restart(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye) {
    guard_reset(g, &f->store->heap, in->travelling);
    if (!needs_guard(in)) return true;
    if (in->travelling) *eye = probe_reach(&in->probe, in->camera->shown.now.pivot, *eye);
    bool clear = push_out(f, &in->probe, eye);
    g->offset = vtg_sub(*eye, in->wanted);
    return clear || !in->travelling;
}

static route_input route_input_of(const frame *f, const guard_input *in) {
    const camera *c = in->camera;
    const blend_course *course = &in->course;
    assert(c);
    route_input asked = {
        .probe = &in->probe,
        .eye = in->last,
        .velocity = in->velocity,
        .goal = c->own_eye,
        .goal_pivot = c->shown.now.pivot,
        .dt = course->dt,
        .curve_left = course->curve_left,
        .time_left = course->time_left,
        .duration = course->duration,
        .max_speed = course->max_speed,
        .budget = in->budget,
    };

    /* Nothing has yet kept the eye of a camera with no boom clear. */
    if (c->boomless) push_out(f, &in->probe, &asked.goal);
    if (c->boomless) asked.goal_pivot = asked.goal;
    return asked;
}

/* A straight blend is routed from the start if its line is blocked, and later if a wall comes into it. An
 * orbit round a subject that is in sight slides along what it meets. */
static bool needs_route(const guard *g, const guard_input *in) {
    const probe *p = &in->probe;
    vtg_vec3 to_goal = vtg_sub(in->camera->own_eye, in->last);
    if (!in->travelling) return false;

    /* A new blend that starts off its course goes on by a route. */
    if (g->replan && (g->route.phase != NO_ROUTE || vtg_length(g->offset) > SHORTEST_WAY)) return true;
    if (vtg_length(to_goal) < SHORTEST_WAY) return false;

    if (in->course.orbits) {
        const shot *own = &in->camera->shown.now;
        return g->replan &&
               !probe_passes(p, in->last, own->has_subject ? own->subject : own->pivot, -p->radius) &&
               !way_is_clear(p, in->last, in->camera->own_eye);
    }

    /* A new blend looks along its whole line, and one that is under way only a moment ahead. */
    float soon = WARNING_TIME * vtg_dot(in->velocity, vtg_normalize(to_goal));
    if (!g->replan && soon < SHORTEST_WAY) return false;
    vtg_vec3 end = vtg_add(in->last, g->replan ? to_goal : vec3_limit(to_goal, soon));
    return !probe_passes(p, in->last, end, g->replan ? -SKIN / 2 : -p->radius / 2);
}

static bool follow_route(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye) {
    route_input asked = route_input_of(f, in);
    if (!push_out(f, &in->probe, &asked.eye) || !route_step(&g->route, &asked, eye)) return false;
    bool has_arrived = g->route.phase == ROUTE_TRAVELLING && vec3_equal(*eye, asked.goal);
    if (has_arrived && (!in->travelling || vtg_distance(*eye, in->wanted) < REJOINED))
        route_end(&g->route, &f->store->heap);
    return true;
}

/* An eye that is held back gathers speed: it neither leaps when it is freed nor lunges at a wall. */
static vtg_vec3 advance(const guard *g, const guard_input *in, vtg_vec3 goal) {
    vtg_vec3 step = vtg_sub(goal, in->last);
    float longest = 2 * in->last_step + MAX_LURCH;
    if (vtg_length(step) > longest) {
        bool is_off_course = !vec3_equal(g->offset, ZERO);
        /* A blend that sets off at full speed must have room for its second step as well. */
        vtg_vec3 end = g->replan && in->course.time_left > in->course.dt ? vtg_add(goal, step) : goal;
        if (is_off_course || (in->camera && !probe_passes(&in->probe, in->last, end, 0)))
            goal = vtg_add(in->last, vec3_limit(step, longest));
    }
    return in->camera ? probe_slide(&in->probe, in->last, goal) : goal;
}

/* Stuck is far behind, not catching up, and with a wall between the eye and the camera's own. */
static bool is_stuck(const guard_input *in, vtg_vec3 eye, float should_be_within) {
    float behind = vtg_distance(eye, in->wanted);
    if (behind <= STUCK_RADII * in->probe.radius || behind < should_be_within) return false;
    return !probe_passes(&in->probe, eye, in->camera->own_eye, -in->probe.radius / 2);
}

/* On the way to a camera that does not collide, what a route has left goes as the blend does. */
static float share_to_keep(const guard *g, const frame *f, const guard_input *in) {
    if (in->camera || in->course.curve_left <= 0) return (float)vtg_decay(LAG_HALF_LIFE, f->real_dt);
    return g->replan || g->curve_left <= 0 ? 1 : least(in->course.curve_left / g->curve_left, 1);
}

static bool slide(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye) {
    /* Make up part of what was lost, as far as the walls allow. */
    float keep = share_to_keep(g, f, in);
    assert(keep >= 0 && keep <= 1);
    float was_behind = vtg_length(g->offset);
    bool is_rounding = was_behind < ROUNDING + ROUNDING_SHARE * vtg_length(in->wanted);
    *eye = advance(g, in, is_rounding ? in->wanted : vtg_along(in->wanted, g->offset, keep));
    if (!in->camera) return true;
    if (!push_out(f, &in->probe, eye) && (in->travelling || !vec3_equal(*eye, in->wanted))) return false;

    /* An eye that has made up less than half of that looks for a way round. */
    bool stuck = is_stuck(in, *eye, was_behind * (1 + keep) / 2);
    if (stuck && (in->travelling || !in->camera->boomless)) {
        route_input asked = route_input_of(f, in);
        asked.eye = *eye;
        asked.velocity = ZERO;
        route_begin(&g->route, &asked);
        return true;
    }

    /* A camera with no boom that is driven through a wall gets a moment to come back. */
    g->stalled = most(g->stalled + (float)(stuck ? f->real_dt : -f->real_dt), 0);
    return g->stalled <= PATIENCE;
}

/* On a route, the view turns toward where it is going. */
static void look(guard *g, const frame *f, const guard_input *in, shot *s) {
    const blend_course *course = &in->course;
    const route *taken = g->route.phase != NO_ROUTE ? &g->route : NULL;
    gaze_input seen = {taken,
                       &in->probe,
                       in->wanted,
                       course->dt,
                       course->duration,
                       course->max_turn_speed,
                       course->keeps_subject};
    gaze_step(&g->gaze, &seen, s, f->viewport->basis);
    s->pose.rotation = gaze_apply(&g->gaze, s->pose.rotation, f->viewport->basis);
}

bool guard_step(guard *g, const frame *f, const guard_input *in, shot *s) {
    vtg_vec3 *eye = &s->pose.position;
    if (in->cut) return restart(g, f, in, eye);
    if (guard_is_idle(g) && !gaze_is_turned(&g->gaze) && !needs_guard(in)) {
        g->stalled = 0;
        g->replan = false;
        return true;
    }

    /* Choose between a route and a slide. */
    if (!in->camera && g->route.phase != NO_ROUTE) route_end(&g->route, &f->store->heap);
    if (in->camera && (g->replan || g->route.phase == NO_ROUTE) && needs_route(g, in)) {
        route_input asked = route_input_of(f, in);
        route_begin(&g->route, &asked);
    }

    /* Move the eye, and remember how far it is from the wanted one. */
    bool has_route = in->camera && g->route.phase != NO_ROUTE;
    if (!(has_route ? follow_route(g, f, in, eye) : slide(g, f, in, eye))) return false;
    g->offset = vtg_sub(*eye, in->wanted);
    g->curve_left = in->course.curve_left;
    g->replan = false;
    look(g, f, in, s);
    return true;
}

#define SELF guard
const field vtg_guard_fields[] = {
    STATE(offset, VECTOR),
    STATE(stalled, NUMBER),
    STATE(curve_left, NUMBER),
    STATE(replan, BOOL),
    NESTED(gaze, vtg_gaze_fields),
    NESTED(route, vtg_route_fields),
    END_FIELDS,
};
