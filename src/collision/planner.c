#include "collision/planner.h"

#define FIRST_PUSH 0.16f /* metres, away from a corner. Each round pushes less */

void planner_begin(planner *plan, vtg_vec3 goal) {
    plan->phase = PLAN_SEARCHING;
    plan->spent = 0;
    maze_begin(&plan->maze, goal);
}

static void begin_round(planner *plan, planning phase, int round) {
    plan->phase = phase;
    plan->round = round;
    plan->kept = 0;
    plan->next = 1;
}

static void search(planner *plan, const probe *p, vtg_vec3 start) {
    maze_result result = maze_step(&plan->maze, p, start, &plan->spent);
    if (result == MAZE_SEARCHING && plan->spent < MOST_PLANNING_SWEEPS) return;
    plan->count = result == MAZE_SOLVED ? maze_trace(&plan->maze, plan->points, RAW_POINTS) : 0;
    begin_round(plan, plan->count ? PLAN_SHORTENING : PLAN_FAILED, 0);
}

/* Drops each point that the last one kept can see past. It goes once in each direction. */
static void shorten(planner *plan, const probe *p, vtg_vec3 start) {
    vtg_vec3 *points = plan->points;
    if (plan->next + 1 < plan->count) {
        plan->spent++;
        if (!probe_passes(p, vtg_add(start, points[plan->kept]), vtg_add(start, points[plan->next + 1]), 0))
            points[++plan->kept] = points[plan->next];
        plan->next++;
        return;
    }
    points[++plan->kept] = points[plan->count - 1];
    int corners = plan->kept + 1;
    bool is_last = plan->round + 1 == SHORTENING_ROUNDS;
    if (is_last && corners > PLANNED_POINTS) {
        plan->phase = PLAN_FAILED;
        return;
    }
    plan->count = way_divide(points, corners, is_last ? PLANNED_POINTS : RAW_POINTS);
    way_reverse(points, plan->count);
    if (is_last)
        begin_round(plan, corners > 2 ? PLAN_RELAXING : PLAN_READY, 0);
    else
        begin_round(plan, PLAN_SHORTENING, plan->round + 1);
}

static void relax(planner *plan, const probe *p, vtg_vec3 start) {
    if (plan->next + 1 >= plan->count) {
        begin_round(plan, plan->round + 1 < RELAXING_ROUNDS ? PLAN_RELAXING : PLAN_READY, plan->round + 1);
        return;
    }
    vtg_vec3 *at = &plan->points[plan->next++];
    vtg_vec3 three[] = {vtg_add(start, at[-1]), vtg_add(start, at[0]), vtg_add(start, at[1])};
    float push = FIRST_PUSH * (1 - (float)plan->round / (RELAXING_ROUNDS - 1));
    *at = vtg_sub(way_relax(p, three, push), start);
    plan->spent += 3;
}

planning planner_run(planner *plan, const probe *p, vtg_vec3 start, int64_t granted) {
    vtg_sweep_purpose purpose = scene_ask_for(p->frame, VTG_SWEEP_PLAN);
    while (plan->phase < PLAN_READY && plan->spent + MOST_SWEEPS_AT_ONCE <= granted) {
        if (plan->phase == PLAN_SEARCHING)
            search(plan, p, start);
        else if (plan->phase == PLAN_SHORTENING)
            shorten(plan, p, start);
        else
            relax(plan, p, start);
    }
    scene_ask_for(p->frame, purpose);
    return plan->phase;
}
