/* Finds a way and smooths it, a few sweeps at a time. The result depends only on what it was asked and on the
 * scene, and not on how the sweeps were spread over frames. */
#ifndef VTG_PLANNER_H
#define VTG_PLANNER_H

#include "collision/maze.h"

enum { PLANNED_POINTS = 72, RAW_POINTS = 1024, MOST_PLANNING_SWEEPS = 120000 };

typedef enum planning { PLAN_SEARCHING, PLAN_SHORTENING, PLAN_RELAXING, PLAN_READY, PLAN_FAILED } planning;

typedef struct planner {
    planning phase;
    int64_t spent;
    int count, round;
    int kept, next;              /* places in `points` */
    vtg_vec3 points[RAW_POINTS]; /* measured from the start */
    maze maze;
} planner;

/* `goal` is measured from the start. */
void planner_begin(planner *plan, vtg_vec3 goal);
/* Goes on until it is done, or has spent this many sweeps since it began. */
planning planner_run(planner *plan, const probe *p, vtg_vec3 start, int64_t granted);

#endif
