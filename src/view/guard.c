#include "view/guard.h"

#define LAG_HALF_LIFE 0.1
#define PATIENCE 0.3f /* seconds of being stuck before a cut */
#define SHORTEST_DETOUR 0.5f
#define MAX_LURCH 0.3f /* metres in a frame */

enum { DETOUR_LEGS = 10 };

static vtg_vec3 detour_at(const guard *g, float t) {
    return vtg_along(vtg_scale(g->start, 1 - t), g->bulge, 4 * t * (1 - t));
}

static bool detour_is_clear(const guard *g, const frame *f, const journey *j, vtg_vec3 origin) {
    vtg_vec3 from = j->last;
    for (int leg = 1; leg <= DETOUR_LEGS; leg++) {
        float t = (float)leg / DETOUR_LEGS;
        vtg_vec3 to = vtg_add(vtg_lerp(origin, j->camera->own_eye, t), detour_at(g, t));
        /* Room to spare in the middle; the ends may be right against a wall. */
        float radius = j->probe.radius + (leg == 1 || leg == DETOUR_LEGS ? -SKIN / 2 : 0.05f);
        if (scene_sweep(f, from, to, radius, &j->probe.filter, NULL)) return false;
        from = to;
    }
    return true;
}

/* Tries swings to either side, over and under, smallest first. */
static void plan(guard *g, const frame *f, const journey *j) {
    static const float swings[] = {0.06f, 0.12f, 0.2f, 0.32f, 0.5f, 0.8f};
    vtg_vec3 origin = vtg_sub(j->last, g->offset);
    vtg_vec3 route = vtg_sub(j->camera->own_eye, origin);
    *g = (guard){.offset = g->offset, .lag = g->offset, .stalled = g->stalled};
    if (vtg_length(route) < SHORTEST_DETOUR || !j->straight) return;
    g->span = vtg_length(route);
    g->start = g->offset;
    g->lag = ZERO;
    if (!scene_sweep(f, j->last, j->camera->own_eye, j->probe.radius - SKIN / 2, &j->probe.filter, NULL))
        return;
    vtg_vec3 side = vtg_cross(route, seat_up(f->seat));
    if (vtg_length(side) < 0.1f * g->span) side = vtg_cross(route, vtg_rotate(f->seat->basis, FORWARD));
    side = vtg_normalize(side);
    vtg_vec3 ways[] = {side, vtg_normalize(vtg_cross(side, route))};
    for (size_t i = 0; i < 4 * COUNT(swings); i++) {
        g->bulge = vtg_scale(ways[i / 2 % 2], (i % 2 ? -1.0f : 1.0f) * swings[i / 4] * g->span);
        if (detour_is_clear(g, f, j, origin)) return;
    }
    g->bulge = ZERO;
}

/* For a sphere that has grown, or came from a camera that did not collide. */
static bool push_out(const frame *f, const probe *p, vtg_vec3 *eye) {
    vtg_vec3 at = *eye, normal;
    for (int tries = 0; tries < 24; tries++) {
        if (!scene_overlaps(f, at, p->radius - SKIN * 0.75f, &p->filter, &normal)) {
            *eye = at;
            return true;
        }
        at = vtg_along(at, normal, p->radius * (tries < 4 ? 0.01f : 0.08f));
    }
    return false;
}

static bool restart(guard *g, const frame *f, const journey *j, vtg_vec3 *eye) {
    vtg_hit hit;
    *g = (guard){.replan = j->travelling};
    *eye = j->wanted;
    if (!j->camera || !(j->travelling || j->camera->boomless)) return true;
    if (j->travelling &&
        scene_sweep(f, j->camera->shown.now.pivot, *eye, j->probe.radius, &j->probe.filter, &hit))
        *eye = hit.position;
    bool clear = push_out(f, &j->probe, eye);
    g->offset = g->lag = vtg_sub(*eye, j->wanted);
    return clear || !j->travelling;
}

/* An eye that is held back gathers speed: it neither leaps when it is freed nor lunges at a wall. */
static vtg_vec3 advance(const guard *g, const frame *f, const journey *j, vtg_vec3 goal) {
    vtg_vec3 step = vtg_sub(goal, j->last);
    float longest = 2 * j->last_step + MAX_LURCH;
    if (vtg_length(step) > longest &&
        (!vec3_equal(g->offset, ZERO) || !vec3_equal(g->bulge, ZERO) ||
         (j->camera && scene_sweep(f, j->last, goal, j->probe.radius, &j->probe.filter, NULL))))
        goal = vtg_add(j->last, vec3_limit(step, longest));
    return j->camera ? scene_slide(f, j->last, goal, j->probe.radius, &j->probe.filter) : goal;
}

bool guard_step(guard *g, const frame *f, const journey *j, vtg_vec3 *eye) {
    if (j->cut) return restart(g, f, j, eye);
    *eye = j->wanted;
    if (vec3_equal(g->offset, ZERO) && !(j->camera && (j->travelling || j->camera->boomless))) {
        *g = (guard){0};
        return true;
    }
    bool arrived = j->camera && !j->travelling; /* which is where a detour ends */
    if (!j->camera || arrived)
        *g = (guard){.offset = g->offset, .lag = arrived ? g->lag : g->offset, .stalled = g->stalled};
    if (j->camera && g->replan) plan(g, f, j);

    vtg_vec3 course = j->wanted;
    if (j->camera && g->span > 0)
        course = vtg_add(course,
                         detour_at(g, clamp(1 - vtg_distance(course, j->camera->own_eye) / g->span, 0, 1)));
    float keep = (float)vtg_decay(LAG_HALF_LIFE, f->real_dt);
    float was_behind = vtg_length(g->lag);
    *eye = was_behind < 1e-4f + 2e-7f * vtg_length(course) ? course : vtg_along(course, g->lag, keep);
    *eye = advance(g, f, j, *eye);
    bool clear = !j->camera || push_out(f, &j->probe, eye);
    g->lag = vtg_sub(*eye, course);
    g->offset = vtg_sub(*eye, j->wanted);
    if (!j->camera) return true;

    /* A lag shorter than this cannot have a wall in it. */
    float behind = vtg_length(g->lag);
    bool stuck = behind > 1.5f * j->probe.radius && behind >= was_behind * (1 + keep) / 2 &&
                 scene_sweep(f, *eye, j->camera->own_eye, j->probe.radius / 2, &j->probe.filter, NULL);
    g->stalled = stuck ? g->stalled + (float)f->real_dt : most(g->stalled - (float)f->real_dt, 0);
    bool cornered = !clear && (j->travelling || !vec3_equal(g->offset, ZERO));
    return g->stalled <= PATIENCE && !cornered;
}

#define SELF guard
const field vtg_guard_fields[] = {
    STATE(offset, VECTOR), STATE(lag, VECTOR),     STATE(start, VECTOR), STATE(bulge, VECTOR),
    STATE(span, NUMBER),   STATE(stalled, NUMBER), STATE(replan, BOOL),  END_FIELDS,
};
