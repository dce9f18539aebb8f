#include "view/guard.h"

#define LAG_HALF_LIFE 0.1 /* seconds, of catching up once a wall lets go */
#define PATIENCE 0.3f     /* seconds that a camera with no boom may be stuck before a cut */
#define SHORTEST_WAY 0.3f /* metres; less is left to sliding */
#define WARNING_TIME 0.3f /* seconds before a wall that a blend looks for a way round it */
#define MAX_LURCH 0.3f    /* metres by which a held eye may outdo twice its last step */

enum { MAX_PUSHES = 24 };

void guard_reset(guard *g, heap *h, bool replan) {
    if (g->route.phase != NO_ROUTE || g->workspace.box) route_end(&g->route, h, &g->workspace);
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
        if (!scene_overlaps(f, at, p->radius - SKIN * 0.75f, &p->filter, &normal)) {
            *eye = at;
            return true;
        }
        at = vtg_along(at, normal, p->radius * (tries < 4 ? 0.01f : 0.08f));
    }
    return false;
}

static bool needs_guard(const guard_input *in) {
    return in->camera && (in->travelling || in->camera->boomless);
}

static bool restart(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye) {
    guard_reset(g, &f->store->heap, in->travelling);
    if (!needs_guard(in)) return true;
    if (in->travelling) *eye = probe_reach(&in->probe, in->camera->shown.now.pivot, *eye);
    bool clear = push_out(f, &in->probe, eye);
    g->offset = vtg_sub(*eye, in->wanted);
    return clear || !in->travelling;
}

static journey journey_of(guard *g, const frame *f, const guard_input *in) {
    const camera *c = in->camera;
    const blend_course *course = &in->course;
    journey j = {&in->probe,         in->last,          in->velocity,       c->own_eye,
                 c->shown.now.pivot, course->dt,        course->curve_left, course->time_left,
                 course->duration,   course->max_speed, in->budget,         &g->workspace};
    if (c->boomless) push_out(f, &in->probe, &j.goal);
    if (c->boomless) j.goal_pivot = j.goal;
    return j;
}

/* A straight blend is routed from the start if its line is blocked, and later if a wall comes into it. An
 * orbit round a subject that is in sight slides along what it meets. */
static bool needs_route(const guard *g, const guard_input *in) {
    const probe *p = &in->probe;
    vtg_vec3 to_goal = vtg_sub(in->camera->own_eye, in->last);
    if (!in->travelling) return false;
    if (g->replan && (g->route.phase != NO_ROUTE || vtg_length(g->offset) > SHORTEST_WAY)) return true;
    if (vtg_length(to_goal) < SHORTEST_WAY) return false;
    if (in->course.orbits) {
        const shot *own = &in->camera->shown.now;
        return g->replan &&
               !probe_passes(p, in->last, own->has_subject ? own->subject : own->pivot, -p->radius) &&
               !way_is_clear(p, in->last, in->camera->own_eye);
    }
    float soon = WARNING_TIME * vtg_dot(in->velocity, vtg_normalize(to_goal));
    if (!g->replan && soon < SHORTEST_WAY) return false;
    vtg_vec3 end = vtg_add(in->last, g->replan ? to_goal : vec3_limit(to_goal, soon));
    return !probe_passes(p, in->last, end, g->replan ? -SKIN / 2 : -p->radius / 2);
}

static bool follow_route(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye) {
    journey j = journey_of(g, f, in);
    if (!push_out(f, &in->probe, &j.eye) || !route_step(&g->route, &j, eye)) return false;
    bool has_arrived = g->route.phase == ROUTE_TRAVELLING && vec3_equal(*eye, j.goal);
    if (has_arrived && (!in->travelling || vtg_distance(*eye, in->wanted) < 0.01f))
        route_end(&g->route, &f->store->heap, &g->workspace);
    return true;
}

/* An eye that is held back gathers speed: it neither leaps when it is freed nor lunges at a wall. */
static vtg_vec3 advance(const guard *g, const guard_input *in, vtg_vec3 goal) {
    vtg_vec3 step = vtg_sub(goal, in->last);
    float longest = 2 * in->last_step + MAX_LURCH;
    if (vtg_length(step) > longest) {
        bool is_off_course = !vec3_equal(g->offset, ZERO);
        if (is_off_course || (in->camera && !probe_passes(&in->probe, in->last, goal, 0)))
            goal = vtg_add(in->last, vec3_limit(step, longest));
    }
    return in->camera ? probe_slide(&in->probe, in->last, goal) : goal;
}

/* Stuck is far behind, not catching up, and with a wall between the eye and the camera's own. */
static bool is_stuck(const guard_input *in, vtg_vec3 eye, float should_be_within) {
    float behind = vtg_distance(eye, in->wanted);
    if (behind <= 1.5f * in->probe.radius || behind < should_be_within) return false;
    return !probe_passes(&in->probe, eye, in->camera->own_eye, -in->probe.radius / 2);
}

/* On the way to a camera that does not collide, what a route has left goes as the blend does. */
static float share_to_keep(const guard *g, const frame *f, const guard_input *in) {
    if (in->camera || in->course.curve_left <= 0) return (float)vtg_decay(LAG_HALF_LIFE, f->real_dt);
    return g->replan || g->curve_left <= 0 ? 1 : least(in->course.curve_left / g->curve_left, 1);
}

static bool slide(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye) {
    float keep = share_to_keep(g, f, in);
    float was_behind = vtg_length(g->offset);
    bool is_rounding = was_behind < 1e-4f + 2e-7f * vtg_length(in->wanted);
    *eye = advance(g, in, is_rounding ? in->wanted : vtg_along(in->wanted, g->offset, keep));
    if (!in->camera) return true;
    if (!push_out(f, &in->probe, eye) && (in->travelling || !vec3_equal(*eye, in->wanted))) return false;

    bool stuck = is_stuck(in, *eye, was_behind * (1 + keep) / 2);
    if (stuck && (in->travelling || !in->camera->boomless)) {
        journey j = journey_of(g, f, in);
        j.eye = *eye;
        j.velocity = ZERO;
        route_begin(&g->route, &j);
        return true;
    }
    g->stalled = most(g->stalled + (float)(stuck ? f->real_dt : -f->real_dt), 0);
    return g->stalled <= PATIENCE;
}

static void look(guard *g, const frame *f, const guard_input *in, shot *s) {
    const blend_course *course = &in->course;
    gaze_input seen = {g->route.phase != NO_ROUTE ? &g->route : NULL,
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

    if (!in->camera && g->route.phase != NO_ROUTE) route_end(&g->route, &f->store->heap, &g->workspace);
    if (in->camera && (g->replan || g->route.phase == NO_ROUTE) && needs_route(g, in)) {
        journey j = journey_of(g, f, in);
        route_begin(&g->route, &j);
    }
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
    STATE(offset, VECTOR),           STATE(stalled, NUMBER),
    STATE(curve_left, NUMBER),       STATE(replan, BOOL),
    NESTED(gaze, vtg_gaze_fields),   STATE_WITH(workspace, STRING, .flags = TRANSIENT),
    NESTED(route, vtg_route_fields), END_FIELDS,
};
