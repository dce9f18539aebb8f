/* Smoothing, solved exactly for a goal that moves in a straight line during the frame. Followers store
 * their lag behind the goal, which keeps its precision far from the origin and survives a teleport. */
#ifndef VTG_MATH_DAMPING_H
#define VTG_MATH_DAMPING_H

#include "math/scalar.h"

/* lag' = lag * keep - step * trail */
typedef struct damper {
    float keep, trail;
} damper;

damper damper_for(float half_life, double dt);

static inline float damp(damper d, float lag, float step) {
    float next = lag * d.keep - step * d.trail;
    return fabsf(next) < 1e-12f ? 0 : next; /* denormals are slow */
}

static inline vtg_vec3 damp_vec3(damper d, vtg_vec3 lag, vtg_vec3 step) {
    return vtg_vec(damp(d, lag.x, step.x), damp(d, lag.y, step.y), damp(d, lag.z, step.z));
}

typedef struct follower {
    vtg_vec3 goal, lag;
} follower;

/* Starts as if it had long followed a goal with this velocity. */
follower follower_start(vtg_vec3 goal, vtg_vec3 velocity, float half_life);
vtg_vec3 follower_step(follower *f, vtg_vec3 goal, float half_life, double dt);

/* Moves a velocity toward a goal velocity, and returns the distance covered. */
float coast(float *velocity, float goal, float half_life, double dt);

/* A critically damped offset after `time`. From rest it halves in one half-life. */
float settle_offset(float offset, float velocity, float half_life, float time);

/* The same spring behind a goal that moves by `step` in this frame. Unlike a damper's, its velocity never
 * leaps. */
void settle_follow(float *lag, float *velocity, float step, float half_life, double dt);

/* An underdamped follower whose swing halves every half-life. `ratio` is the damping ratio, below 1. */
void spring_step(float *lag, float *velocity, float step, float half_life, float ratio, double dt);

/* How many parts to cut a frame into where a clamp makes the motion non-linear. */
static inline int substeps(double dt) { return 1 + (int)least((float)dt * 480, 31); }

#endif
