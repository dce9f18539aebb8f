#include "math/damping.h"

#define CRITICAL_HALVING 1.678347f /* the root of (1 + x) e^-x = 1/2 */

double vtg_decay(double half_life, double dt) { return half_life > 0 ? exp2(-dt / half_life) : 0; }

/* lag' = -rate * lag - goal_velocity, integrated over the frame. */
static double trail(double half_life, double dt) {
    if (!(half_life > 0)) return 0;
    double x = dt * LN2 / half_life;
    return x < 1e-9 ? 1 : -expm1(-x) / x;
}

double vtg_lag(double lag, double step, double half_life, double dt) {
    return lag * vtg_decay(half_life, dt) - step * trail(half_life, dt);
}

damper damper_for(float half_life, double dt) {
    return (damper){(float)vtg_decay(half_life, dt), (float)trail(half_life, dt)};
}

follower follower_start(vtg_vec3 goal, vtg_vec3 velocity, float half_life) {
    return (follower){goal, vtg_scale(velocity, -half_life / (float)LN2)};
}

vtg_vec3 follower_step(follower *f, vtg_vec3 goal, float half_life, double dt) {
    f->lag = half_life > 0 ? damp_vec3(damper_for(half_life, dt), f->lag, vtg_sub(goal, f->goal)) : ZERO;
    f->goal = goal;
    return vtg_add(goal, f->lag);
}

float coast(float *velocity, float goal, float half_life, double dt) {
    damper d = damper_for(half_life, dt);
    float gap = *velocity - goal;
    *velocity = goal + damp(d, gap, 0);
    return (goal + gap * d.trail) * (float)dt;
}

float settle_offset(float offset, float velocity, float half_life, float time) {
    assert(half_life >= 0);
    if (half_life < 1e-6f) return 0;
    float rate = CRITICAL_HALVING / half_life;
    return (offset + (velocity + rate * offset) * time) * expf(-rate * time);
}

void settle_follow(float *lag, float *velocity, float step, float half_life, double dt) {
    assert(half_life > 0);
    if (dt < 1e-6) {
        *lag -= step;
        return;
    }
    /* With the goal at a steady speed the lag settles at a fixed value, `rest`. */
    double rate = CRITICAL_HALVING / half_life;
    double speed = step / dt;
    double rest = -2 * speed / rate;
    double x = *lag - rest;
    double growth = *velocity - speed + rate * x;
    double fade = exp(-rate * dt);
    *lag = (float)(rest + (x + growth * dt) * fade);
    *velocity = (float)(speed + (growth - rate * (x + growth * dt)) * fade);
    if (fabsf(*lag) + fabsf(*velocity) < 1e-9f) *lag = *velocity = 0; /* denormals are slow */
}

void spring_step(float *lag, float *velocity, float step, float half_life, float ratio, double dt) {
    if (half_life < 1e-6f) {
        *lag = *velocity = 0;
    } else if (dt < 1e-9) {
        *lag -= step;
    } else {
        /* With the goal at a steady speed the lag swings about a fixed value, `rest`. */
        double decay = LN2 / half_life;
        double natural = decay / ratio;
        double speed = step / dt;
        double swing = natural * sqrt(1 - (double)ratio * ratio);
        double rest = -2 * ratio * speed / natural;
        double x = *lag - rest, v = *velocity - speed;
        double fade = exp(-decay * dt);
        double c = cos(swing * dt);
        double s = sin(swing * dt) / swing;
        *lag = (float)(rest + fade * (x * c + (v + decay * x) * s));
        *velocity = (float)(speed + fade * (v * c - (natural * natural * x + decay * v) * s));
    }
}
