/* A route has two phases. While it is planned, the planner gets a budget of sweeps in each frame, and the
 * eye coasts on at the velocity that it had. Then the eye travels. Each frame covers the share of the
 * remaining way that the blend's curve covers of its own remainder, so both end together. The eye does not
 * ride on the way itself: it steers for a lead point ahead, which it must be able to see. That rounds the
 * corners. If the way breaks, or the eye loses sight of it, it is planned again from there. */
#include "view/route.h"

#define DRIFT_HALF_LIFE 0.12f /* seconds */
#define LEAST_DRIFT 0.01f     /* m/s */
#define LEAD 0.8f             /* metres from the eye to the point that it follows */
#define LEAD_ROOM 0.25f       /* metres to spare beside the line to it; without that, the lead is short */
#define SHORT_LEAD 0.45f      /* metres */
#define STRIDE 0.2f           /* metres that it goes in one direction */
#define BEND_REACH 1.5f       /* metres ahead at which a bend slows it */
#define BEND_COST 0.5f        /* what a radian within that reach adds to the time per metre */
#define BEND_HALF_LIFE 0.04f  /* seconds */
#define BEND_COVER 0.7f       /* of that reach, over which a bend slows the eye on average */
#define SET_OFF_SHARE 0.08f   /* of the duration, over which it gets up to the curve's speed */
#define LATE_SHARE 0.4f       /* of the duration: with less left when it is planned, it takes that long */
#define OWN_SPEED 15.0f       /* m/s on average, at most, when it has no blend's curve */
#define ACCELERATION 300.0f   /* m/s^2, at most, unless the blend is too quick for that */

#define QUICK_ACCELERATION 30 /* then, in lengths per duration squared; a smooth curve needs 6 */
#define LONGEST_OWN_TIME 10   /* seconds */
#define EXTRA_OWN_TIME 0.1f   /* seconds, so that a short way is not rushed */
#define PEAK_OVER_MEAN 1.5f   /* the speed of a smooth curve */
#define MOST_GROWTH 1         /* metres of the goal's own move that one frame makes up */
#define CHORD_SLACK 0.9f      /* of the radius, which the line from the last frame's eye may give up */
#define SHORTEST_SPAN 0.01f   /* metres, and below, seconds: these keep a divisor from being 0 */
#define SHORTEST_TIME 1e-3f

enum { MOST_PLANS = 12, MOST_STRIDES = 48, LEAD_TRIES = 3 };

/* A search that has taken this many, and as long as the blend, is given up. */
enum { PATIENT_SWEEPS = 27000 };

static void drop_planner(route *r, heap *h) {
    cell_release(h, &r->workspace);
    cell_release(h, &r->saved_plan);
    r->has_planner = false;
}

static void plan_again(route *r, const route_input *in) {
    drop_planner(r, &in->probe->frame->store->heap);
    r->phase = ROUTE_PLANNING;
    r->plans++;
    r->start = in->eye;
    r->span = vtg_sub(in->goal, in->eye);
    r->granted = 0;
    r->time = 0;
    r->drift = in->velocity;
    r->speed = 0;
    r->count = 1;
    r->points[0] = in->goal;
}

void route_begin(route *r, const route_input *in) {
    r->plans = 0;
    r->max_speed = in->max_speed;
    r->left = 1;
    r->length = 0;
    r->detour = 0;
    plan_again(r, in);
}

void route_end(route *r, heap *h) {
    drop_planner(r, h);
    memset(r, 0, sizeof *r);
}

/* The search starts again if a save did not have it, or had one that is damaged. */
static planner *planner_for(route *r, const route_input *in) {
    heap *h = &in->probe->frame->store->heap;
    bool is_running = r->has_planner && r->workspace.box && !r->saved_plan.box;
    planner *plan =
        r->workspace.box ? (planner *)r->workspace.box->bytes : cell_claim(h, &r->workspace, sizeof *plan);
    if (!plan || is_running) return plan;
    if (!r->saved_plan.box || !planner_unpack(plan, r->saved_plan.value.string, r->saved_plan.value.size)) {
        planner_begin(plan, r->span);
        r->granted = 0;
    }
    r->granted =
        r->granted < plan->spent + MOST_SWEEPS_AT_ONCE ? r->granted : plan->spent + MOST_SWEEPS_AT_ONCE;
    cell_release(h, &r->saved_plan);
    r->has_planner = true;
    return plan;
}

static vtg_result pack_plan(const void *at, heap *h, arena *room, vtg_value *packed) {
    const route *r = (const route *)((const char *)at - offsetof(route, saved_plan));
    *packed = r->saved_plan.value;
    if (r->saved_plan.box || !r->has_planner || !r->workspace.box) return VTG_OK;
    planner *plan = (planner *)r->workspace.box->bytes;
    size_t size = planner_pack(plan, NULL);
    char *bytes = arena_new(h, room, size);
    if (!bytes) return VTG_ERROR_MEMORY;
    *packed = vtg_bytes(bytes, planner_pack(plan, bytes));
    return VTG_OK;
}

static bool set_off(route *r, const route_input *in, const planner *plan) {
    assert(plan->count >= 2 && r->count >= 1);

    /* The planned way ends where the goal was. The trail that the goal has left since goes after it. */
    int trail = (int)r->count - 1;
    if (plan->count + trail > ROUTE_POINTS) return false;
    memmove(&r->points[plan->count - 1], r->points, (size_t)r->count * sizeof *r->points);
    for (int i = 0; i < plan->count - 1; i++) r->points[i] = vtg_add(r->start, plan->points[i]);
    r->count = plan->count + trail;
    r->phase = ROUTE_TRAVELLING;
    r->length = way_length(r->points, (int)r->count);
    r->detour = r->length / most(vtg_distance(r->start, in->goal), SHORTEST_SPAN);
    r->time = 0;
    r->bend = 1;
    r->checked = 0;

    /* It keeps to the blend's curve if enough of that is left, and else takes a time of its own. */
    r->duration = 0;
    bool is_late = in->curve_left <= 0 || in->time_left < LATE_SHARE * in->duration;
    if (!is_late) return true;
    float own_time = least(r->length / OWN_SPEED, LONGEST_OWN_TIME) + EXTRA_OWN_TIME;
    r->duration = most(LATE_SHARE * in->duration, own_time);
    if (r->max_speed > 0) r->duration = most(r->duration, PEAK_OVER_MEAN * r->length / r->max_speed);
    return true;
}

static bool plan(route *r, const route_input *in) {
    planner *made = planner_for(r, in);
    if (!made) return false;
    r->granted += in->budget;
    planning phase = planner_run(made, in->probe, r->start, r->granted);
    r->time += in->dt;
    bool is_hopeless = phase == PLAN_SEARCHING && r->time > in->duration && r->granted > PATIENT_SWEEPS;
    if (phase != PLAN_READY) return phase != PLAN_FAILED && !is_hopeless;

    /* If the goal's trail has grown too long to fit, it starts again. */
    if (!set_off(r, in, made)) plan_again(r, in);
    drop_planner(r, &in->probe->frame->store->heap);
    return true;
}

/* The share of what is left of the way that this frame should cover. */
static float share_of_frame(route *r, const route_input *in) {
    float was = r->duration > 0 ? 1 - smoothstep(least(r->time / r->duration, 1)) : r->curve_left;
    r->time += in->dt;
    float now = r->duration > 0 ? 1 - smoothstep(least(r->time / r->duration, 1)) : in->curve_left;
    if (now <= 0 || was <= 0) return 1;
    float eased = r->duration > 0 ? 1 : ramp(r->time, 0, most(SET_OFF_SHARE * in->duration, SHORTEST_TIME));
    return eased * most(1 - now / was, 0);
}

static float distance_left(const route *r, vtg_vec3 eye) {
    return vtg_distance(eye, r->points[0]) + way_length(r->points, (int)r->count);
}

/* Bends count as extra length, so it is slower in them and quicker between. `growth` is what the goal's own
 * move has added, of which it takes the share that a straight blend would. */
static float step_length(route *r, const route_input *in, vtg_vec3 eye, float growth) {
    float share = share_of_frame(r, in);
    r->left *= 1 - share;

    /* How sharply the way bends just ahead. */
    vtg_vec3 heading = vtg_normalize(vtg_sub(r->points[0], eye));
    vtg_vec3 onward = vtg_sub(way_point(r->points, (int)r->count, BEND_REACH), r->points[0]);
    float bend = vtg_distance(heading, vtg_normalize(onward)) * least(vtg_length(onward) / WAY_SPACING, 1);
    r->bend = mix(1 + BEND_COST * bend, r->bend, (float)vtg_decay(BEND_HALF_LIFE, in->dt));

    /* This frame's share of all that is left, with its bends counted in. */
    float length = distance_left(r, eye);
    float cost = length + BEND_COST * BEND_REACH * BEND_COVER * way_turning(r->points, (int)r->count);
    float step = most(cost / r->bend, length * share) * share + growth * (1 - r->left) * (1 - share);

    /* Keep to the limits of acceleration and speed. */
    float duration = most(r->duration > 0 ? r->duration : in->duration, SHORTEST_TIME);
    float change = most(ACCELERATION, QUICK_ACCELERATION * r->length / (duration * duration)) * in->dt;
    float speed = clamp(step / in->dt, most(r->speed - change, 0), r->speed + change);
    r->speed = r->max_speed > 0 ? least(speed, r->max_speed) : speed;
    return r->speed * in->dt;
}

/* Moves the lead point this far along the way, and forgets the points that it passes. */
static void drop_points(route *r, float distance) {
    vtg_vec3 lead = way_point(r->points, (int)r->count, distance);
    int passed = 0;
    while (passed + 1 < r->count && (distance -= vtg_distance(r->points[passed], r->points[passed + 1])) >= 0)
        passed++;
    r->count -= passed;
    assert(r->count >= 1);
    r->checked = r->checked > passed ? r->checked - passed : 0;
    memmove(r->points, &r->points[passed], (size_t)r->count * sizeof *r->points);
    r->points[0] = lead;
}

/* Moves the point that the eye follows out to `lead`, or as far as the eye can see it with room to spare. */
static bool lead_on(route *r, const route_input *in, vtg_vec3 eye, float lead, float room) {
    float on = most(lead - vtg_distance(eye, r->points[0]), 0);
    /* An eye that has drifted on ahead does not go back. */
    if (vtg_distance(eye, way_point(r->points, (int)r->count, on + lead / 2)) < lead) on += lead / 2;
    for (int tries = 0; tries < LEAD_TRIES && on > 0 && r->count > 1; tries++) {
        if (probe_passes(in->probe, eye, way_point(r->points, (int)r->count, on), room)) {
            drop_points(r, on);
            return true;
        }
        on /= 2;
    }
    return false;
}

/* False if the eye has lost sight of its way. */
static bool keep_leading(route *r, const route_input *in, vtg_vec3 eye, float stride) {
    bool moved = lead_on(r, in, eye, most(LEAD, 2 * stride), LEAD_ROOM);
    float shortest = most(SHORT_LEAD, 2 * stride);
    if (vtg_distance(eye, r->points[0]) < shortest) moved |= lead_on(r, in, eye, shortest, 0);
    return moved || way_is_clear(in->probe, eye, r->points[0]);
}

/* However long the step, the line from the last eye to the next does not cross a wall. */
static bool travel(route *r, const route_input *in, vtg_vec3 *eye, float step) {
    int strides = 1 + (int)least(step / STRIDE, MOST_STRIDES - 1);
    float stride = step / (float)strides;
    for (int i = 0; i < strides; i++) {
        if (!keep_leading(r, in, *eye, stride)) return false;

        /* Go straight for the lead point, but not so far round a corner that the frame's move cuts it. */
        vtg_vec3 next = vtg_add(*eye, vec3_limit(vtg_sub(r->points[0], *eye), stride));
        if (vtg_distance(*eye, r->points[0]) <= stride) next = r->points[0];
        if (i > 0 && !probe_passes(in->probe, in->eye, next, -CHORD_SLACK * in->probe->radius)) break;
        *eye = next;
        if (vec3_equal(next, r->points[0]) && r->count > 1) drop_points(r, vtg_distance(next, r->points[1]));
    }
    return true;
}

/* Coasts on what is left of the old velocity, for as long as the eye keeps sight of its way. */
static vtg_vec3 drift_on(route *r, const route_input *in) {
    if (vec3_equal(r->drift, ZERO)) return in->eye;
    vtg_vec3 step = {coast(&r->drift.x, 0, DRIFT_HALF_LIFE, in->dt),
                     coast(&r->drift.y, 0, DRIFT_HALF_LIFE, in->dt),
                     coast(&r->drift.z, 0, DRIFT_HALF_LIFE, in->dt)};
    vtg_vec3 next = probe_slide(in->probe, in->eye, vtg_add(in->eye, step));
    bool sees = way_is_clear(in->probe, next, r->phase == ROUTE_PLANNING ? r->start : r->points[0]) &&
                way_is_clear(in->probe, in->eye, next);
    if (!sees || vtg_length(r->drift) < LEAST_DRIFT) r->drift = ZERO;
    return sees ? next : in->eye;
}

bool route_step(route *r, const route_input *in, vtg_vec3 *eye) {
    assert(r->phase != NO_ROUTE && r->count <= ROUTE_POINTS && in->dt >= 0);
    if (r->count < 1) plan_again(r, in); /* a save need not have any points */

    /* Bring the way up to date with the goal and the walls. */
    float before = distance_left(r, in->eye);
    bool is_whole = route_follow_goal(r, in) && (r->phase == ROUTE_PLANNING || route_maintain(r, in));
    float growth = clamp(distance_left(r, in->eye) - before, -MOST_GROWTH, MOST_GROWTH);
    if (!is_whole) plan_again(r, in);

    /* Then plan some more, or move along it. */
    *eye = drift_on(r, in);
    bool was_planning = r->phase == ROUTE_PLANNING;
    if (was_planning && !plan(r, in)) return false;
    if (!was_planning && in->dt > 0 && !travel(r, in, eye, step_length(r, in, *eye, growth))) {
        *eye = in->eye;
        plan_again(r, in);
    }
    if (in->dt > 0 || was_planning) r->curve_left = in->curve_left;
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
    STATE_WITH(workspace, STRING, .flags = TRANSIENT),
    STATE_WITH(saved_plan, STRING, .pack = pack_plan),
    STATE(has_planner, BOOL),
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
