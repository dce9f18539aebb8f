#include "game/trial.h"

#include "game/autopilot.h"

#define CORNER_FROM 0.5f /* seconds */
#define CORNER_TO 1.1f
#define LOOK_PITCH (-0.2f)
#define FALLING 4.0f      /* m/s */
#define PAUSE_SECONDS 1.0 /* in a loop */

static float radians(float degrees) { return degrees * PI / 180; }

void trial_begin(trial *t, game *g, trial_plan plan) {
    vtg_world *world = g->world;
    vtg_id view = vtg_default_view(world);
    t->plan = plan;
    t->time = 0;
    game_put_player(g, plan.start, radians(plan.heading));
    vtg_setting look[] = {{"yaw", vtg_number(radians(plan.heading))}, {"pitch", vtg_number(LOOK_PITCH)}};
    vtg_set_many(world, object_in(world, view, "direction_cursor"), look, COUNT(look));
    vtg_view_finish_blend(world, view);
    vtg_call(world, object_in(world, view, "camera"), "snap", NULL, 0, NULL);
}

static float turned_by(const trial *t) {
    float share = clampf(((float)t->time - CORNER_FROM) / (CORNER_TO - CORNER_FROM), 0, 1);
    return radians(t->plan.turn) * share * share * (3 - 2 * share);
}

static void let_go(trial *t, vtg_world *world) {
    if (t->stick[0] != 0) vtg_push_axis(world, "left_x", t->stick[0] = 0, 0);
    if (t->stick[1] != 0) vtg_push_axis(world, "left_y", t->stick[1] = 0, 0);
}

/* The player looks round the corner with the mouse, unless the camera needs none. In the first frame the
 * picture is still the old one, which is nothing to steer by. */
bool trial_step(trial *t, game *g, double dt) {
    vtg_world *world = g->world;
    bool has_picture = t->time > 0;
    float before = turned_by(t);
    t->time += dt;
    if (t->time > TRIAL_SECONDS + 1e-9 || g->player.velocity.y < -FALLING) {
        let_go(t, world);
        return false;
    }
    if (has_picture)
        steer_along(world, t->stick, radians(t->plan.heading) + turned_by(t));
    else
        let_go(t, world);
    bool is_hands_off = is_a(world, object_in(world, vtg_default_view(world), "camera"), "FollowCamera");
    if (!is_hands_off && turned_by(t) != before) vtg_push_look(world, turned_by(t) - before, 0, 0);
    return true;
}

void trial_loop(trial *t, game *g, double dt) {
    if (t->time > TRIAL_SECONDS + PAUSE_SECONDS) trial_begin(t, g, t->plan);
    trial_step(t, g, dt);
}
