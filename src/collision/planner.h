/* Finds a way and smooths it, a few sweeps at a time. */
#ifndef VTG_PLANNER_H
#define VTG_PLANNER_H

#include "collision/maze.h"

enum { PLANNED_POINTS = 72, RAW_POINTS = 1024, MOST_PLANNING_SWEEPS = 120000 };

enum { SHORTENING_ROUNDS = 2, RELAXING_ROUNDS = 8 };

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

/* planner_bytes.c: one that is at work, as bytes for any platform. With NULL it gives only their size. */
size_t planner_pack(planner *plan, char *bytes);
/* False unless they make one that is safe to run. */
bool planner_unpack(planner *plan, const char *bytes, size_t size);

#endif
