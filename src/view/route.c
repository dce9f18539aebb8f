#include "view/route.h"

#define DRIFT_HALF_LIFE 0.12f
#define LEAD 0.8f       /* metres from the eye to the point that it follows */
#define LEAD_ROOM 0.25f /* metres to spare beside the line to it; without that, the lead is short */
#define SHORT_LEAD 0.45f
#define STRIDE 0.2f     /* metres that it goes in one direction */
#define BEND_REACH 1.5f /* metres ahead at which a bend slows it */
#define BEND_COST 0.5f  /* what a radian within that reach adds to the time per metre */
#define BEND_HALF_LIFE 0.04f
#define SET_OFF_SHARE 0.08f /* of the duration, over which it gets up to the curve's speed */
#define LATE_SHARE 0.4f     /* of the duration: with less left when it is planned, it takes that long */
#define OWN_SPEED 15.0f     /* m/s on average, at most, when it has no blend's curve */
#define ACCELERATION 300.0f /* m/s^2, at most, unless the blend is too quick for that */

enum { MOST_PLANS = 12, MOST_STRIDES = 48 };

/* A search that has taken this many, and as long as the blend, is given up. */
enum { PATIENT_SWEEPS = 27000 };

static void plan_again(route *r, const journey *j) {
    cell_release(&j->probe->frame->store->heap, j->workspace);
    r->phase = ROUTE_PLANNING;
    r->plans++;
    r->start = j->eye;
    r->span = vtg_sub(j->goal, j->eye);
    r->granted = 0;
    r->time = 0;
    r->drift = j->velocity;
    r->speed = 0;
    r->count = 1;
    r->points[0] = j->goal;
}

void route_begin(route *r, const journey *j) {
    r->plans = 0;
    r->max_speed = j->max_speed;
    r->left = 1;
    r->length = 0;
    r->detour = 0;
    plan_again(r, j);
}

void route_end(route *r, heap *h, cell *workspace) {
    cell_release(h, workspace);
    memset(r, 0, sizeof *r);
}

/* A save does not hold the planner. It is made again, and comes to the same point by the same sweeps. */
static planner *planner_for(const route *r, const journey *j) {
    planner *plan = j->workspace->box ? (planner *)j->workspace->box->bytes : NULL;
    bool is_ours = plan && vec3_equal(plan->maze.goal, r->span) && plan->spent <= r->granted;
    if (!plan) plan = cell_claim(&j->probe->frame->store->heap, j->workspace, sizeof *plan);
    if (plan && !is_ours) planner_begin(plan, r->span);
    return plan;
}

static bool set_off(route *r, const journey *j, const planner *plan) {
    int trail = (int)r->count - 1;
    if (plan->count + trail > ROUTE_POINTS) return false;
    memmove(&r->points[plan->count - 1], r->points, (size_t)r->count * sizeof *r->points);
    for (int i = 0; i < plan->count - 1; i++) r->points[i] = vtg_add(r->start, plan->points[i]);
    r->count = plan->count + trail;
    r->phase = ROUTE_TRAVELLING;
    r->length = way_length(r->points, (int)r->count);
    r->detour = r->length / most(vtg_distance(r->start, j->goal), 0.01f);
    r->time = 0;
    r->bend = 1;
    r->checked = 0;

    bool is_late = j->curve_left <= 0 || j->time_left < LATE_SHARE * j->duration;
    r->duration = is_late ? most(LATE_SHARE * j->duration, least(r->length / OWN_SPEED, 10) + 0.1f) : 0;
    if (is_late && r->max_speed > 0) r->duration = most(r->duration, 1.5f * r->length / r->max_speed);
    return true;
}

static bool plan(route *r, const journey *j) {
    planner *made = planner_for(r, j);
    if (!made) return false;
    r->granted += j->budget;
    planning phase = planner_run(made, j->probe, r->start, r->granted);
    r->time += j->dt;
    bool is_hopeless = phase == PLAN_SEARCHING && r->time > j->duration && r->granted > PATIENT_SWEEPS;
    if (phase != PLAN_READY) return phase != PLAN_FAILED && !is_hopeless;
    if (!set_off(r, j, made)) plan_again(r, j);
    cell_release(&j->probe->frame->store->heap, j->workspace);
    return true;
}

/* The share of what is left of the way that this frame should cover. */
static float share_of_frame(route *r, const journey *j) {
    float was = r->duration > 0 ? 1 - smoothstep(least(r->time / r->duration, 1)) : r->curve_left;
    r->time += j->dt;
    float now = r->duration > 0 ? 1 - smoothstep(least(r->time / r->duration, 1)) : j->curve_left;
    if (now <= 0 || was <= 0) return 1;
    float eased = r->duration > 0 ? 1 : ramp(r->time, 0, most(SET_OFF_SHARE * j->duration, 1e-3f));
    return eased * most(1 - now / was, 0);
}

static float distance_left(const route *r, vtg_vec3 eye) {
    return vtg_distance(eye, r->points[0]) + way_length(r->points, (int)r->count);
}

/* Bends count as extra length, so it is slower in them and quicker between. `growth` is what the goal's own
 * move has added, of which it takes the share that a straight blend would. */
static float step_length(route *r, const journey *j, vtg_vec3 eye, float growth) {
    float share = share_of_frame(r, j);
    r->left *= 1 - share;
    vtg_vec3 heading = vtg_normalize(vtg_sub(r->points[0], eye));
    vtg_vec3 onward = vtg_sub(way_point(r->points, (int)r->count, BEND_REACH), r->points[0]);
    float bend = vtg_distance(heading, vtg_normalize(onward)) * least(vtg_length(onward) / WAY_SPACING, 1);
    r->bend = mix(1 + BEND_COST * bend, r->bend, (float)vtg_decay(BEND_HALF_LIFE, j->dt));

    float length = distance_left(r, eye);
    float cost = length + BEND_COST * BEND_REACH * 0.7f * way_turning(r->points, (int)r->count);
    float step = most(cost / r->bend, length * share) * share + growth * (1 - r->left) * (1 - share);
    float duration = most(r->duration > 0 ? r->duration : j->duration, 1e-3f);
    float change = most(ACCELERATION, 30 * r->length / (duration * duration)) * j->dt;
    float speed = clamp(step / j->dt, most(r->speed - change, 0), r->speed + change);
    r->speed = r->max_speed > 0 ? least(speed, r->max_speed) : speed;
    return r->speed * j->dt;
}

static void drop_points(route *r, float distance) {
    vtg_vec3 lead = way_point(r->points, (int)r->count, distance);
    int passed = 0;
    while (passed + 1 < r->count && (distance -= vtg_distance(r->points[passed], r->points[passed + 1])) >= 0)
        passed++;
    r->count -= passed;
    r->checked = r->checked > passed ? r->checked - passed : 0;
    memmove(r->points, &r->points[passed], (size_t)r->count * sizeof *r->points);
    r->points[0] = lead;
}

/* Moves the point that the eye follows out to `lead`, or as far as the eye can see it with room to spare. */
static bool lead_on(route *r, const journey *j, vtg_vec3 eye, float lead, float room) {
    float on = most(lead - vtg_distance(eye, r->points[0]), 0);
    /* An eye that has drifted on ahead does not go back. */
    if (vtg_distance(eye, way_point(r->points, (int)r->count, on + lead / 2)) < lead) on += lead / 2;
    for (int tries = 0; tries < 3 && on > 0 && r->count > 1; tries++) {
        if (probe_passes(j->probe, eye, way_point(r->points, (int)r->count, on), room)) {
            drop_points(r, on);
            return true;
        }
        on /= 2;
    }
    return false;
}

/* False if the eye has lost sight of its way. */
static bool keep_leading(route *r, const journey *j, vtg_vec3 eye, float stride) {
    bool moved = lead_on(r, j, eye, most(LEAD, 2 * stride), LEAD_ROOM);
    float shortest = most(SHORT_LEAD, 2 * stride);
    if (vtg_distance(eye, r->points[0]) < shortest) moved |= lead_on(r, j, eye, shortest, 0);
    return moved || way_is_clear(j->probe, eye, r->points[0]);
}

/* However long the step, the line from the last eye to the next does not cross a wall. */
static bool travel(route *r, const journey *j, vtg_vec3 *eye, float step) {
    int strides = 1 + (int)least(step / STRIDE, MOST_STRIDES - 1);
    float stride = step / (float)strides;
    for (int i = 0; i < strides; i++) {
        if (!keep_leading(r, j, *eye, stride)) return false;
        vtg_vec3 next = vtg_add(*eye, vec3_limit(vtg_sub(r->points[0], *eye), stride));
        if (vtg_distance(*eye, r->points[0]) <= stride) next = r->points[0];
        if (i > 0 && !probe_passes(j->probe, j->eye, next, -0.9f * j->probe->radius)) break;
        *eye = next;
        if (vec3_equal(next, r->points[0]) && r->count > 1) drop_points(r, vtg_distance(next, r->points[1]));
    }
    return true;
}

/* It keeps sight of its way. */
static vtg_vec3 drift_on(route *r, const journey *j) {
    if (vec3_equal(r->drift, ZERO)) return j->eye;
    vtg_vec3 step = {coast(&r->drift.x, 0, DRIFT_HALF_LIFE, j->dt),
                     coast(&r->drift.y, 0, DRIFT_HALF_LIFE, j->dt),
                     coast(&r->drift.z, 0, DRIFT_HALF_LIFE, j->dt)};
    vtg_vec3 next = probe_slide(j->probe, j->eye, vtg_add(j->eye, step));
    bool sees = way_is_clear(j->probe, next, r->phase == ROUTE_PLANNING ? r->start : r->points[0]) &&
                way_is_clear(j->probe, j->eye, next);
    if (!sees || vtg_length(r->drift) < 0.01f) r->drift = ZERO;
    return sees ? next : j->eye;
}

bool route_step(route *r, const journey *j, vtg_vec3 *eye) {
    assert(r->phase != NO_ROUTE);
    if (r->count < 1) plan_again(r, j);
    float before = distance_left(r, j->eye);
    bool is_whole = route_follow_goal(r, j) && (r->phase == ROUTE_PLANNING || route_maintain(r, j));
    float growth = clamp(distance_left(r, j->eye) - before, -1, 1);
    if (!is_whole) plan_again(r, j);

    *eye = drift_on(r, j);
    bool was_planning = r->phase == ROUTE_PLANNING;
    if (was_planning && !plan(r, j)) return false;
    if (!was_planning && j->dt > 0 && !travel(r, j, eye, step_length(r, j, *eye, growth))) {
        *eye = j->eye;
        plan_again(r, j);
    }
    if (j->dt > 0 || was_planning) r->curve_left = j->curve_left;
    return r->plans <= MOST_PLANS;
}

void route_draw(const route *r, vtg_vec3 eye, const sketch *pen) {
    if (r->phase == ROUTE_PLANNING) sketch_line(pen, eye, vtg_add(r->start, r->span), COLOUR_HIT);
    for (int i = 0; r->phase == ROUTE_TRAVELLING && i < r->count; i++)
        sketch_line(pen, i ? r->points[i - 1] : eye, r->points[i], COLOUR_ACTIVE);
}

#define SELF route
const field vtg_route_fields[] = {
    INTEGER(phase, NO_ROUTE, NO_ROUTE, ROUTE_TRAVELLING, NULL),
    INTEGER(plans, 0, 0, MOST_PLANS + 2, NULL),
    STATE(start, POINT),
    STATE(span, VECTOR),
    INTEGER(granted, 0, 0, 10 * MOST_PLANNING_SWEEPS, NULL),
    STATE(left, NUMBER),
    STATE(curve_left, NUMBER),
    STATE(time, NUMBER),
    STATE(duration, NUMBER),
    STATE(length, NUMBER),
    STATE(detour, NUMBER),
    STATE(speed, NUMBER),
    STATE(max_speed, NUMBER),
    STATE(bend, NUMBER),
    STATE(drift, VECTOR),
    INTEGER(count, 0, 0, ROUTE_POINTS, NULL),
    INTEGER(checked, 0, 0, ROUTE_POINTS, NULL),
    STATE_WITH(points, POINT, ARRAY_OF(points)),
    END_FIELDS,
};
