#include "view/guard.h"

#define LAG_HALF_LIFE 0.1    /* seconds, of catching up once a wall lets go */
#define PATIENCE 0.3f        /* seconds of being stuck before a cut */
#define SHORTEST_DETOUR 0.5f /* metres; a shorter way is left to sliding */
#define DETOUR_ROOM 0.05f    /* metres to spare beside a detour */
#define MAX_LURCH 0.3f       /* metres by which a held eye may outdo twice its last step */

enum { DETOUR_LEGS = 10, MAX_PUSHES = 24 };

static vtg_vec3 detour_at(const guard *g, float t) {
    return vtg_along(vtg_scale(g->start, 1 - t), g->bulge, 4 * t * (1 - t));
}

static bool detour_is_clear(const guard *g, const frame *f, const guard_input *in, vtg_vec3 origin) {
    vtg_vec3 from = in->last;
    for (int leg = 1; leg <= DETOUR_LEGS; leg++) {
        float t = (float)leg / DETOUR_LEGS;
        vtg_vec3 to = vtg_add(vtg_lerp(origin, in->camera->own_eye, t), detour_at(g, t));
        /* Room to spare in the middle; the ends may be right against a wall. */
        bool is_end = leg == 1 || leg == DETOUR_LEGS;
        if (!probe_passes(&in->probe, from, to, is_end ? -SKIN / 2 : DETOUR_ROOM)) return false;
        from = to;
    }
    return true;
}

/* Tries swings to either side, over and under, smallest first. */
static void plan(guard *g, const frame *f, const guard_input *in) {
    assert(in->camera);
    static const float swings[] = {0.06f, 0.12f, 0.2f, 0.32f, 0.5f, 0.8f};
    vtg_vec3 origin = vtg_sub(in->last, g->offset);
    vtg_vec3 route = vtg_sub(in->camera->own_eye, origin);
    *g = (guard){.offset = g->offset, .lag = g->offset, .stalled = g->stalled};
    if (vtg_length(route) < SHORTEST_DETOUR || !in->straight) return;
    g->span = vtg_length(route);
    g->start = g->offset;
    g->lag = ZERO;
    if (probe_passes(&in->probe, in->last, in->camera->own_eye, -SKIN / 2)) return;
    vtg_vec3 side = vtg_cross(route, viewport_up(f->viewport));
    if (vtg_length(side) < 0.1f * g->span) side = vtg_cross(route, vtg_rotate(f->viewport->basis, FORWARD));
    side = vtg_normalize(side);
    vtg_vec3 ways[] = {side, vtg_normalize(vtg_cross(side, route))};
    for (size_t i = 0; i < 4 * COUNT(swings); i++) {
        g->bulge = vtg_scale(ways[i / 2 % 2], (i % 2 ? -1.0f : 1.0f) * swings[i / 4] * g->span);
        if (detour_is_clear(g, f, in, origin)) return;
    }
    g->bulge = ZERO;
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
    *g = (guard){.replan = in->travelling};
    *eye = in->wanted;
    if (!needs_guard(in)) return true;
    if (in->travelling) *eye = probe_reach(&in->probe, in->camera->shown.now.pivot, *eye);
    bool clear = push_out(f, &in->probe, eye);
    g->lag = vtg_sub(*eye, in->wanted);
    g->offset = g->lag;
    return clear || !in->travelling;
}

/* An eye that is held back gathers speed: it neither leaps when it is freed nor lunges at a wall. */
static vtg_vec3 advance(const guard *g, const guard_input *in, vtg_vec3 goal) {
    vtg_vec3 step = vtg_sub(goal, in->last);
    float longest = 2 * in->last_step + MAX_LURCH;
    if (vtg_length(step) > longest) {
        bool is_off_course = !vec3_equal(g->offset, ZERO) || !vec3_equal(g->bulge, ZERO);
        if (is_off_course || (in->camera && !probe_passes(&in->probe, in->last, goal, 0)))
            goal = vtg_add(in->last, vec3_limit(step, longest));
    }
    return in->camera ? probe_slide(&in->probe, in->last, goal) : goal;
}

/* Where the eye should be by now: the wanted one, plus the detour. */
static vtg_vec3 course_of(const guard *g, const guard_input *in) {
    if (!in->camera || g->span <= 0) return in->wanted;
    float done = 1 - vtg_distance(in->wanted, in->camera->own_eye) / g->span;
    return vtg_add(in->wanted, detour_at(g, clamp(done, 0, 1)));
}

/* Stuck is far behind, not catching up, and with a wall between the eye and the camera's own. */
static bool is_stuck(const guard *g, const guard_input *in, vtg_vec3 eye, float should_be_within) {
    float behind = vtg_length(g->lag);
    if (behind <= 1.5f * in->probe.radius || behind < should_be_within) return false;
    return !probe_passes(&in->probe, eye, in->camera->own_eye, -in->probe.radius / 2);
}

bool guard_step(guard *g, const frame *f, const guard_input *in, vtg_vec3 *eye) {
    if (in->cut) return restart(g, f, in, eye);
    *eye = in->wanted;
    if (vec3_equal(g->offset, ZERO) && !needs_guard(in)) {
        *g = (guard){0};
        return true;
    }

    /* A detour ends on arrival, and what is left of it dies away as lag. */
    bool arrived = in->camera && !in->travelling;
    if (!in->camera || arrived)
        *g = (guard){.offset = g->offset, .lag = arrived ? g->lag : g->offset, .stalled = g->stalled};
    if (in->camera && g->replan) plan(g, f, in);

    float dt = (float)f->real_dt;
    float keep = (float)vtg_decay(LAG_HALF_LIFE, f->real_dt);
    float was_behind = vtg_length(g->lag);
    vtg_vec3 course = course_of(g, in);
    bool is_rounding = was_behind < 1e-4f + 2e-7f * vtg_length(course);
    *eye = advance(g, in, is_rounding ? course : vtg_along(course, g->lag, keep));
    bool clear = !in->camera || push_out(f, &in->probe, eye);
    g->lag = vtg_sub(*eye, course);
    g->offset = vtg_sub(*eye, in->wanted);
    if (!in->camera) return true;

    g->stalled = most(g->stalled + (is_stuck(g, in, *eye, was_behind * (1 + keep) / 2) ? dt : -dt), 0);
    bool cornered = !clear && (in->travelling || !vec3_equal(g->offset, ZERO));
    return g->stalled <= PATIENCE && !cornered;
}

#define SELF guard
const field vtg_guard_fields[] = {
    STATE(offset, VECTOR), STATE(lag, VECTOR),     STATE(start, VECTOR), STATE(bulge, VECTOR),
    STATE(span, NUMBER),   STATE(stalled, NUMBER), STATE(replan, BOOL),  END_FIELDS,
};
