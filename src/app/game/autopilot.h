/* Plays the game with keys and the mouse, the same way for the same seed. */
#ifndef VTG_APP_AUTOPILOT_H
#define VTG_APP_AUTOPILOT_H

#include "base/support.h"

typedef struct autopilot {
    uint64_t random;
    double time, next_plan, next_switch;
    float turn_rate, pitch_goal;
    unsigned held;  /* bits, by the list of keys */
    char extra[32]; /* one more that is held */
    vtg_vec3 last_place;
} autopilot;

static inline autopilot autopilot_start(uint64_t seed) {
    return (autopilot){.random = seed, .next_switch = 3};
}

void autopilot_step(autopilot *a, vtg_world *world, double dt);
/* Presses and releases the key that the personality names in vt.params.switch_key, or Tab. */
void press_switch_key(vtg_world *world);

#endif
