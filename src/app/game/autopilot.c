#include "game/autopilot.h"
#include "game/game.h"

static const struct {
    const char *key;
    float chance;
} habits[] = {{"w", 0.9f},          {"a", 0.15f},     {"d", 0.3f},
              {"left_shift", 0.3f}, {"space", 0.15f}, {"mouse_right", 0.12f}};

enum { WALKING_KEYS = 7, SPRINT_KEY = 8, JUMP_KEY = 16, AIM_KEY = 32 }; /* bits of `habits` */

#define SWITCH_SECONDS 3
#define BOUT_SECONDS 8       /* between switches, while it is locked on */
#define REACTION_SECONDS 0.3 /* for which a slow one holds the stick where it is */
#define REACHED 0.7f         /* metres from a waypoint */

void press_switch_key(vtg_world *world) {
    const char *key = param_text(world, "switch_key", "tab");
    vtg_push_key(world, key, true, 0);
    vtg_push_key(world, key, false, 0);
}

/* Its drags would pan the model out of sight, so the autopilot only goes round it. */
static bool inspects(vtg_world *world) {
    return is_a(world, object_in(world, vtg_default_view(world), "camera"), "OrbitCamera");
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

static void choose_goal(autopilot *a, vtg_vec3 place) {
    const floors *f = a->floors;
    int here = floors_nearest(f, place);
    int goal = here;
    a->waypoint = NO_NODE;
    if (here == NO_NODE || vtg_distance(f->nodes[here].at, place) > 2) return;
    for (int tries = 0; tries < 200 && vtg_distance(f->nodes[goal].at, place) < 8; tries++) {
        int each = (int)(random_share(&a->random) * (float)f->count) % f->count;
        if (f->nodes[each].region == f->nodes[here].region && f->nodes[each].room > 1) goal = each;
    }
    if (goal == here) return;
    if (!a->toward) a->toward = resize(NULL, (size_t)f->count * sizeof *a->toward);
    floors_search(f, goal, a->toward);
    a->waypoint = here;
}

static void plan(autopilot *a, vtg_world *world, vtg_vec3 place) {
    bool stuck = a->time > 0 && vtg_distance(place, a->last_place) < 1;
    bool finds_way = a->floors && game_is_on_foot(world);
    if (!finds_way)
        a->waypoint = NO_NODE;
    else if (stuck || a->waypoint == NO_NODE || vtg_distance(a->floors->nodes[a->waypoint].at, place) > 2.5f)
        choose_goal(a, place);

    unsigned keys = 0;
    for (size_t i = 0; i < COUNT(habits); i++)
        keys |= (unsigned)(random_share(&a->random) < habits[i].chance) << i;
    if (a->waypoint != NO_NODE)
        keys = (keys & ~(unsigned)WALKING_KEYS) | (stuck ? JUMP_KEY : 0);
    else if (!(keys & WALKING_KEYS))
        keys |= 1;
    hold(a, world, inspects(world) ? keys & ~(unsigned)AIM_KEY : keys);
    press_tour_key(a, world);
    a->turn_rate = (random_share(&a->random) - 0.5f) * 1.6f + (stuck ? 2 : 0);
    a->glance = (random_share(&a->random) - 0.5f) * 1.6f;
    a->pitch_goal = 0.25f - 0.8f * random_share(&a->random);
    a->next_plan = a->time + 0.6 + random_share(&a->random);
    a->last_place = place;
}

/* In steps, so that a recording holds few changes. */
static void push_stick(float stick[2], vtg_world *world, float right, float forward) {
    static const char *const axes[] = {"left_x", "left_y"};
    float tilts[] = {roundf(right * 16) / 16, roundf(-forward * 16) / 16};
    for (size_t i = 0; i < COUNT(axes); i++)
        if (tilts[i] != stick[i]) vtg_push_axis(world, axes[i], stick[i] = tilts[i], 0);
}

void steer_along(vtg_world *world, float stick[2], float yaw) {
    if (param_flag(world, "steer", false)) {
        vtg_quat facing = property_of(world, vtg_find(world, "player"), "transform").transform.rotation;
        float turn = remainderf(vtg_angles_of(facing).yaw - yaw, 2 * PI);
        push_stick(stick, world, clampf(3 * turn, -1, 1), fmaxf(cosf(turn), 0));
    } else {
        float aside = game_walking_yaw(world, vtg_default_view(world), true) - yaw;
        push_stick(stick, world, sinf(aside), cosf(aside));
    }
}

/* Returns the yaw that it is walking along. */
static float follow_way(autopilot *a, vtg_world *world, vtg_transform player) {
    const floor_node *nodes = a->floors->nodes;
    vtg_vec3 to = vtg_sub(nodes[a->waypoint].at, player.position);
    while (hypotf(to.x, to.z) < REACHED + 0.25f * fminf((float)nodes[a->waypoint].room - 1, 4)) {
        if (a->toward[a->waypoint] == a->waypoint) {
            a->next_plan = a->time;
            a->waypoint = NO_NODE;
            break;
        }
        a->waypoint = a->toward[a->waypoint];
        to = vtg_sub(nodes[a->waypoint].at, player.position);
    }
    if (a->time >= a->next_steer) steer_along(world, a->stick, yaw_along(to));
    if (a->time >= a->next_steer && a->is_slow) a->next_steer = a->time + REACTION_SECONDS;
    return yaw_along(to);
}

static void spar(autopilot *a, vtg_world *world, vtg_vec3 gap, double dt) {
    vtg_vec3 wanted = footwork_step(&a->sparring, gap, (float)dt);
    bool dodges = vtg_length(wanted) > 1.1f * RUNNING_SPEED;
    float tilt = fminf(vtg_length(wanted) / RUNNING_SPEED, 1);
    float aside = game_walking_yaw(world, vtg_default_view(world), true) - yaw_along(wanted);
    hold(a, world, dodges ? SPRINT_KEY : 0);
    push_stick(a->stick, world, tilt * sinf(aside), tilt * cosf(aside));
    a->next_plan = a->time;
    a->waypoint = NO_NODE;
}

void autopilot_step(autopilot *a, vtg_world *world, double dt) {
    vtg_transform player = property_of(world, vtg_find(world, "player"), "transform").transform;
    vtg_transform foe;
    bool fights = pose_of(world, locked_foe(world), &foe) && game_is_on_foot(world);
    if (!fights && a->time >= a->next_plan) plan(a, world, player.position);
    if (a->time >= a->next_switch + (fights ? BOUT_SECONDS - SWITCH_SECONDS : 0)) {
        press_switch_key(world);
        a->next_switch = SWITCH_SECONDS + (a->time < a->next_switch + 1 ? a->next_switch : a->time);
    }
    a->time += dt;
    if (fights) {
        spar(a, world, vtg_sub(foe.position, player.position), dt);
        return;
    }

    vtg_id view = vtg_default_view(world);
    vtg_angles seen = vtg_angles_of(vtg_view_transform(world, view).rotation);
    float turn_rate = a->turn_rate;
    if (a->waypoint == NO_NODE) {
        push_stick(a->stick, world, 0, 0);
    } else {
        float looked = number_in(world, object_in(world, view, "direction_cursor"), "yaw");
        float aside = remainderf(looked - follow_way(a, world, player) - a->glance, 2 * PI);
        turn_rate += clampf(clampf(3 * aside, -3, 3) - turn_rate, -10 * (float)dt, 10 * (float)dt);
        a->turn_rate = turn_rate;
    }
    if (is_a(world, object_in(world, view, "camera"), "FollowCamera")) return; /* it is played hands off */
    if (inspects(world)) {
        vtg_push_look(world, 0.4f * (float)dt, 0, 0);
        return;
    }

    float pixels = 400 * (float)dt;
    vtg_push_mouse(world, turn_rate * pixels, clampf(seen.pitch - a->pitch_goal, -0.3f, 0.3f) * pixels,
                   roundf(640 + 630 * sinf((float)fmod(a->time * 0.7, 2 * PI))),
                   roundf(360 + 350 * sinf((float)fmod(a->time * 0.45, 2 * PI))), 0);
}
