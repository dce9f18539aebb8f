#include "game/autopilot.h"

static const struct {
    const char *key;
    float chance;
} habits[] = {{"w", 0.9f},          {"a", 0.15f},     {"d", 0.3f},
              {"left_shift", 0.3f}, {"space", 0.15f}, {"mouse_right", 0.12f}};

void press_switch_key(vtg_world *world) {
    const char *key = param_text(world, "switch_key", "tab");
    vtg_push_key(world, key, true, 0);
    vtg_push_key(world, key, false, 0);
}

static void hold(autopilot *a, vtg_world *world, unsigned keys) {
    for (size_t i = 0; i < COUNT(habits); i++)
        if ((a->held ^ keys) >> i & 1) vtg_push_key(world, habits[i].key, keys >> i & 1, 0);
    a->held = keys;
}

/* Now and then it presses one of the keys that the personality lists in vt.params.tour_keys. */
static void press_tour_key(autopilot *a, vtg_world *world) {
    vtg_value keys = vtg_param(world, "tour_keys");
    size_t choice = (size_t)(random_share(&a->random) * 12);
    if (*a->extra) vtg_push_key(world, a->extra, false, 0);
    bool chosen = keys.type == VTG_LIST && choice < keys.size && keys.items[choice].type == VTG_STRING;
    snprintf(a->extra, sizeof a->extra, "%s", chosen ? keys.items[choice].string : "");
    if (*a->extra) vtg_push_key(world, a->extra, true, 0);
}

static void plan(autopilot *a, vtg_world *world) {
    vtg_vec3 place = property_of(world, vtg_find(world, "player"), "position").vec3;
    bool stuck = a->time > 0 && vtg_distance(place, a->last_place) < 1;
    unsigned keys = 0;
    for (size_t i = 0; i < COUNT(habits); i++)
        keys |= (unsigned)(random_share(&a->random) < habits[i].chance) << i;
    hold(a, world, keys & 7 ? keys : keys | 1);
    press_tour_key(a, world);
    a->turn_rate = (random_share(&a->random) - 0.5f) * 1.6f + (stuck ? 2 : 0);
    a->pitch_goal = 0.25f - 0.8f * random_share(&a->random);
    a->next_plan = a->time + 0.6 + random_share(&a->random);
    a->last_place = place;
}

void autopilot_step(autopilot *a, vtg_world *world, double dt) {
    if (a->time >= a->next_plan) plan(a, world);
    if (a->time >= a->next_switch) {
        press_switch_key(world);
        a->next_switch += 3;
    }
    a->time += dt;
    float pitch = vtg_angles_of(vtg_view_transform(world, vtg_default_view(world)).rotation).pitch;
    float pixels = 400 * (float)dt;
    vtg_push_mouse(world, a->turn_rate * pixels, clampf(pitch - a->pitch_goal, -0.3f, 0.3f) * pixels,
                   roundf(640 + 630 * sinf((float)fmod(a->time * 0.7, 2 * PI))),
                   roundf(360 + 350 * sinf((float)fmod(a->time * 0.45, 2 * PI))), 0);
}
