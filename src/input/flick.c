#include "input/flick.h"

/* Of the stick's travel. The gap between them keeps a trembling thumb from flicking twice. */
#define STARTS_AT 0.9f
#define ENDS_AT 0.75f

/* It eases out. */
static float share_left(float done) { return (1 - done) * (1 - done); }

float flick_step(flick *state, float right, float down, float seconds, double dt) {
    assert(seconds > 0);
    bool was_over = state->is_over;
    state->is_over = hypotf(right, down) >= (was_over ? ENDS_AT : STARTS_AT);
    float bearing = atan2f(-right, -down);
    float swept = was_over && state->is_over ? wrap_angle(bearing - state->bearing) : 0;
    state->bearing = bearing;

    /* A new flick takes along what is left of the last. */
    if (state->is_over && !was_over) {
        state->angle = bearing + state->angle * share_left(state->done);
        state->done = 0;
    }
    float left = share_left(state->done);
    state->done = least(state->done + (float)dt / seconds, 1);
    return swept + state->angle * (left - share_left(state->done));
}

#define SELF flick
const field vtg_flick_fields[] = {
    STATE(is_over, BOOL), STATE(bearing, NUMBER), STATE(angle, NUMBER), NUMBER(done, 0, 0, 1, NULL, NULL),
    END_FIELDS,
};
