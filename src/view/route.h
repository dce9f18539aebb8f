/* Takes an eye round walls to a camera's own. It plans a way over the first frames, and then follows it, a
 * little behind a point that rides on the way, which rounds what corners are left. */
#ifndef VTG_ROUTE_H
#define VTG_ROUTE_H

#include "camera/camera.h"
#include "collision/planner.h"

enum { ROUTE_POINTS = PLANNED_POINTS + 40 };

enum { NO_ROUTE, ROUTE_PLANNING, ROUTE_TRAVELLING };

typedef struct route {
    int64_t phase, plans;
    vtg_vec3 start, span; /* what the planner was asked: from where, and how far */
    int64_t granted;      /* sweeps, since then */
    cell workspace;       /* holds the planner, while there is one */
    cell saved_plan;      /* the planner as a restore left it, until the next step */
    bool has_planner;     /* in one of those two */

    float left;       /* the share of the way that is still to go */
    float curve_left; /* the same of the blend's curve, in the last frame */
    float time,
        duration; /* since it began to plan, or set off; and of its own curve, or 0 if it has the blend's */
    float length, detour; /* as planned; and that over the straight distance */
    float speed, max_speed, bend;
    vtg_vec3 drift; /* what is left of the velocity that the eye had before */
    int64_t count, checked;
    /* From the point that the eye follows, to the goal. While planning: from the goal as it was, to as it is.
     */
    vtg_vec3 points[ROUTE_POINTS];
} route;

/* One frame of a route. */
typedef struct route_input {
    const probe *probe;
    vtg_vec3 eye, velocity; /* as they were */
    vtg_vec3 goal, goal_pivot;
    float dt;
    float curve_left, time_left; /* of the blend; 0 with none */
    float duration, max_speed;   /* the blend's or the settle's; 0 is no limit of speed */
    int64_t budget;
} route_input;

extern const field vtg_route_fields[];

void route_begin(route *r, const route_input *in);
void route_end(route *r, heap *h);
/* Gives the next eye. False means that there is no way. */
bool route_step(route *r, const route_input *in, vtg_vec3 *eye);
void route_draw(const route *r, vtg_vec3 eye, const sketch *pen);

/* route_repair.c. Both return false if the way has broken. */
bool route_follow_goal(route *r, const route_input *in);
bool route_maintain(route *r, const route_input *in);

#endif
