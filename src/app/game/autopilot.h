/* Plays the game with keys, a stick and the mouse, the same way for the same seed. */
#ifndef VTG_APP_AUTOPILOT_H
#define VTG_APP_AUTOPILOT_H

#include "game/footwork.h"
#include "level/floors.h"

typedef struct autopilot {
    uint64_t random;
    const floors *floors;
    double time, next_plan, next_switch;
    float turn_rate, pitch_goal, glance;
    unsigned held;  /* bits, by the list of keys */
    char extra[32]; /* one more that is held */
    float stick[2];
    bool is_slow; /* it steers as a person does, so a camera that turns by itself takes it off course */
    double next_steer;
    vtg_vec3 last_place;
    footwork sparring;

    int *toward;  /* for each node of the floor, the next on the way to its goal */
    int waypoint; /* NO_NODE while it has no way to follow */
} autopilot;

/* With no floors it wanders blindly, as it does when the player is not on foot. */
static inline autopilot autopilot_start(uint64_t seed, const floors *f) {
    return (autopilot){
        .random = seed, .floors = f, .next_switch = 3, .sparring.random = ~seed, .waypoint = NO_NODE};
}

static inline void autopilot_free(autopilot *a) { free(a->toward); }

void autopilot_step(autopilot *a, vtg_world *world, double dt);
/* Pushes the left stick so as to run along a yaw. `stick` is where it was last pushed. */
void steer_along(vtg_world *world, float stick[2], float yaw);
/* Presses and releases the key that the personality names in vt.params.switch_key, or Tab. */
void press_switch_key(vtg_world *world);

#endif
