/* Cuts frames at the ticks of a fixed clock. What decides only at a tick, and moves exactly between ticks,
 * does the same at any frame rate. */
#ifndef VTG_MATH_TICKER_H
#define VTG_MATH_TICKER_H

#include "math/scalar.h"

/* Of a tick. A frame that ends this near to one ends on it, so that rounding never leaves a sliver. */
#define TICK_ROUNDING 1e-3f
/* A longer frame is a hitch. Only its end is played, so that it cannot cause another. */
#define LONGEST_TICKED_FRAME 0.25f

typedef struct ticker {
    float *phase; /* the share of a tick that has passed since the last. The caller keeps it between frames */
    float period, frame,
        left; /* seconds: of a tick, of the frame, and of the part that has yet to be played */

    /* The piece that ticker_next has cut. */
    float dt;
    float share; /* of the frame, at its end */
    bool ticks;  /* it ends on a tick */
} ticker;

static inline ticker ticker_start(float *phase, float period, double dt) {
    return (ticker){phase, period, (float)dt, least((float)dt, LONGEST_TICKED_FRAME)};
}

/* False once the whole frame has been cut. */
static inline bool ticker_next(ticker *t) {
    if (t->left <= 0) return false;
    float to_tick = (1 - *t->phase) * t->period;
    float rounding = TICK_ROUNDING * t->period;
    t->ticks = to_tick <= t->left + rounding;
    t->dt = to_tick < t->left - rounding ? to_tick : t->left;
    t->left -= t->dt;
    t->share = 1 - t->left / t->frame;
    *t->phase = t->ticks ? 0 : *t->phase + t->dt / t->period;
    return true;
}

#endif
