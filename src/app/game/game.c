#include "game/game.h"

const char *const enemy_names[ENEMY_COUNT] = {"enemy1", "enemy2", "enemy3"};

#define RESPAWN_SECONDS 2.5f
#define REJOIN_SECONDS 2.5f /* after which a fighter who has lost the player turns up on their trail */
#define TRAIL_STEP 2.0f     /* metres */
#define WATCHING_GAP 6.0f   /* that the enemies keep who are not in the fight */

typedef struct intent {
    float right, forward;
    bool jump, sprint, use, die;
} intent;

static bool held(vtg_world *world, const char *key, int device) {
    bool down = false;
    return vtg_key_down(world, key, device, &down) == VTG_OK && down;
}

static float tilt(vtg_world *world, const char *axis, int device) {
    float value = 0;
    vtg_axis(world, axis, device, &value);
    return fabsf(value) > 0.2f ? value : 0;
}

/* `keys` are forward, left, back and right. */
static intent intent_of(vtg_world *world, const char *const keys[4], int pad) {
    intent i = {(float)(held(world, keys[3], 0) - held(world, keys[1], 0)) + tilt(world, "left_x", pad),
                (float)(held(world, keys[0], 0) - held(world, keys[2], 0)) - tilt(world, "left_y", pad),
                held(world, "pad_a", pad),
                held(world, "pad_left_stick", pad),
                held(world, "pad_x", pad),
                false};
    float length = fmaxf(hypotf(i.right, i.forward), 1);
    i.right /= length;
    i.forward /= length;
    return i;
}

static float turned_toward(float yaw, float goal, float half_life, float dt) {
    return remainderf(goal + remainderf(yaw - goal, 2 * PI) * (float)vtg_decay(half_life, dt), 2 * PI);
}

static bool strafes_in(vtg_world *world, vtg_id view) {
    return param_flag(world, "strafe", false) || flag_in(world, view, "first_person");
}

float game_walking_yaw(vtg_world *world, vtg_id view, bool may_strafe) {
    if (may_strafe && strafes_in(world, view))
        return number_in(world, object_in(world, view, "direction_cursor"), "yaw");
    return vtg_angles_of(vtg_view_transform(world, view).rotation).yaw;
}

bool game_is_flat(vtg_world *world) {
    return is_a(world, object_in(world, vtg_default_view(world), "camera"), "Camera2D");
}

bool game_takes_keys(vtg_world *world) {
    return param_flag(world, "walk", true) &&
           !is_a(world, object_in(world, vtg_default_view(world), "cursor"), "FreeCamera");
}

bool game_is_on_foot(vtg_world *world) {
    return game_takes_keys(world) && !game_is_flat(world) && !param_flag(world, "driving", false);
}

static float walk(body *b, vtg_world *world, vtg_id view, intent i, bool may_strafe, float dt) {
    bool strafes = may_strafe && strafes_in(world, view);
    float yaw = game_walking_yaw(world, view, may_strafe);
    float speed = i.sprint ? DODGING_SPEED : RUNNING_SPEED;
    vtg_vec3 goal = vtg_along(vtg_scale(heading_vector(yaw), i.forward * speed), heading_vector(yaw - PI / 2),
                              i.right * speed);
    goal.y = b->velocity.y;
    b->velocity = vtg_lerp(goal, b->velocity, (float)vtg_decay(b->grounded ? 0.06 : 0.3, dt));
    vtg_transform foe;
    if (may_strafe && pose_of(world, locked_foe(world), &foe))
        b->yaw = turned_toward(b->yaw, yaw_along(vtg_sub(foe.position, b->position)), 0.07f, dt);
    else if (strafes)
        b->yaw = turned_toward(b->yaw, yaw, 0.02f, dt);
    /* A camera that stays behind the heading would chase a character who turns to where it looks. */
    else if (param_flag(world, "steer", false)) {
        b->yaw = remainderf(b->yaw - 2.5f * i.right * dt, 2 * PI);
        b->velocity = raised(vtg_scale(heading_vector(b->yaw), i.forward * speed), b->velocity.y);
    } else if (i.forward != 0 || i.right != 0)
        b->yaw = turned_toward(b->yaw, yaw_along(goal), 0.07f, dt);
    if (i.jump && b->grounded) {
        b->velocity.y = 8;
        b->grounded = false;
    }
    return body_step(b, world, dt);
}

static void drive(game *g, intent i, float dt) {
    body *car = &g->car;
    float goal = i.forward * (i.forward > 0 ? 34.0f : 12.0f);
    g->car_speed = goal + (g->car_speed - goal) *
                              (float)vtg_decay(goal * g->car_speed < 0 || !g->driving ? 0.5 : 1.4, dt);
    car->yaw = remainderf(car->yaw - i.right * dt * 1.7f * g->car_speed / (fabsf(g->car_speed) + 5), 2 * PI);
    vtg_vec3 before = car->position;
    car->velocity = raised(vtg_scale(heading_vector(car->yaw), g->car_speed), car->velocity.y);
    body_step(car, g->world, dt);
    float achieved = vtg_dot(vtg_sub(car->position, before), heading_vector(car->yaw)) / dt;
    if (fabsf(g->car_speed - achieved) > 6)
        vtg_emit(g->world, "crash", vtg_number(fabsf(g->car_speed - achieved)));
    if (fabsf(g->car_speed - achieved) > 1) g->car_speed = achieved;
}

static body body_at(vtg_vec3 position, float radius) {
    return (body){.position = position, .ground = {0, 1, 0}, .radius = radius, .grounded = true};
}

static body body_near(game *g, vtg_vec3 offset, float radius) {
    body b = body_at(g->spawn, radius);
    body_move(&b, g->world, offset);
    return b;
}

static void teleport_player(game *g, vtg_vec3 to) {
    g->player.position = to;
    g->player.velocity = vtg_vec(0, 0, 0);
    vtg_target_teleport(g->world, vtg_target(g->world, "player"), to);
}

static void use_car(game *g, bool enters) {
    g->driving = enters;
    g->player.velocity =
        vtg_scale(heading_vector(g->car.yaw + PI / 2), enters ? 0 : 18); /* a step out of the door */
    vtg_emit(g->world, enters ? "enter_vehicle" : "exit_vehicle", vtg_object(vtg_target(g->world, "car")));
}

/* The player runs to the seat, or appears in it from far off. */
static void ride(game *g, float dt) {
    vtg_vec3 to_seat = vtg_sub(g->car.position, g->player.position);
    float reach = (fabsf(g->car_speed) + fabsf(g->car.velocity.y) + 10) * dt;
    float gap = vtg_length(to_seat);
    g->player.yaw = turned_toward(g->player.yaw, g->car.yaw, 0.05f, dt);
    if (gap <= reach)
        g->player.position = g->car.position;
    else if (gap > 8 || body_move(&g->player, g->world, vtg_scale(to_seat, reach / gap)) < 0.5f)
        teleport_player(g, g->car.position);
}

static void live_or_die(game *g, bool dies, float dt) {
    if (!g->dead && dies) {
        if (g->driving) use_car(g, false);
        g->dead = true;
        g->dead_for = 0;
        vtg_emit(g->world, "death", vtg_nil());
    }
    g->dead_for += g->dead ? dt : 0;
    if (!g->dead || (g->dead_for < RESPAWN_SECONDS && g->player.position.y > g->lowest)) return;
    g->dead = false;
    teleport_player(g, g->spawn);
    vtg_emit(g->world, "respawn", vtg_nil());
}

static void step_player(game *g, bool split, float dt) {
    vtg_world *world = g->world;
    vtg_id view = vtg_default_view(world);
    intent i = intent_of(world, (const char *[]){"w", "a", "s", "d"}, split ? 0 : -1);
    intent idle = {0};
    i.jump |= held(world, "space", 0);
    i.sprint |= held(world, "left_shift", 0);
    i.use |= held(world, "c", 0);
    i.die = held(world, "x", 0);
    bool flat = game_is_flat(world);
    if (!game_takes_keys(world) || g->dead) i = idle;
    hero_step(&g->hero, flat ? i.right : 0, flat && i.jump, dt);
    if (flat) i = idle;
    if (i.use && !g->was_using) use_car(g, !g->driving);
    g->was_using = i.use;
    drive(g, g->driving ? i : idle, dt);
    float landing = 0;
    if (g->driving)
        ride(g, dt);
    else
        landing = walk(&g->player, world, view, i, !g->dead, dt);
    if (landing > 6) vtg_emit(world, "land", vtg_number(landing));
    live_or_die(g, i.die || g->player.position.y < g->lowest, dt);
}

/* The enemy that the camera is locked on to spars, and the others stand round. */
static void fight(game *g, int e, float dt) {
    body *b = &g->enemies[e];
    vtg_vec3 gap = vtg_sub(g->player.position, b->position);
    bool spars = locked_foe(g->world) && locked_foe(g->world) == vtg_find(g->world, enemy_names[e]);
    vtg_vec3 goal = vtg_scale(heading_vector(yaw_along(gap) + 0.3f * (float)(e - 1)),
                              clampf(hypotf(gap.x, gap.z) - WATCHING_GAP, -1.5f, 4));
    if (spars) goal = footwork_step(&g->sparring[e], gap, dt);
    b->velocity = vtg_lerp(raised(goal, b->velocity.y), b->velocity, (float)vtg_decay(0.06, dt));
    b->yaw = turned_toward(b->yaw, yaw_along(gap), 0.1f, dt);

    g->unseen[e] = fighters_see_each_other(g->world, b->position, g->player.position) ? 0 : g->unseen[e] + dt;
    if (g->unseen[e] < REJOIN_SECONDS) return;
    g->unseen[e] = 0;
    *b = body_at(g->trail[0], b->radius);
    if (vtg_find(g->world, enemy_names[e]))
        vtg_target_teleport(g->world, vtg_find(g->world, enemy_names[e]), b->position);
}

static void stroll(game *g, int e, float dt) {
    body *b = &g->enemies[e];
    float speed = 1.3f;
    if (param_flag(g->world, "gather", false)) {
        vtg_vec3 to = vtg_sub(g->player.position, b->position);
        b->yaw = turned_toward(b->yaw, yaw_along(to), 0.15f, dt);
        speed = clampf(2 * (hypotf(to.x, to.z) - 1.9f), -1, 3);
    } else {
        b->yaw = remainderf(b->yaw + (e % 2 ? 0.6f : -0.45f) * dt, 2 * PI);
    }
    b->velocity = raised(vtg_scale(heading_vector(b->yaw), speed), b->velocity.y);
}

static void step_others(game *g, vtg_id second_view, float dt) {
    intent i = second_view ? intent_of(g->world, (const char *[]){"i", "j", "k", "l"}, 1) : (intent){0};
    if (second_view) walk(&g->partner, g->world, second_view, i, false, dt);
    if (g->partner.position.y < g->lowest) g->partner = body_at(g->spawn, 0.35f);
    if (g->car.position.y < g->lowest) {
        g->car.position = g->spawn;
        g->car.velocity.y = g->car_speed = 0;
    }
    if (g->player.grounded && vtg_distance(g->player.position, g->trail[1]) > TRAIL_STEP) {
        g->trail[0] = g->trail[1];
        g->trail[1] = g->player.position;
    }
    for (int e = 0; e < ENEMY_COUNT; e++) {
        body *b = &g->enemies[e];
        (param_flag(g->world, "fight", false) ? fight : stroll)(g, e, dt);
        body_step(b, g->world, dt);
        if (b->position.y < g->lowest) *b = body_at(g->spawn, b->radius);
    }
}

static void place(vtg_world *world, const char *name, vtg_vec3 position, vtg_quat rotation) {
    vtg_target_set(world, vtg_target(world, name), (vtg_transform){position, rotation});
}

static void publish(game *g, bool split) {
    vtg_world *world = g->world;
    vtg_vec3 ahead = heading_vector(g->car.yaw);
    vtg_vec3 slope = vtg_normalize(g->car.ground);
    place(world, "player", g->player.position, vtg_euler(g->player.yaw, 0, 0));
    place(world, "car", g->car.position,
          vtg_euler(g->car.yaw, roundf(-asinf(clampf(vtg_dot(ahead, slope), -1, 1)) * 1e4f) / 1e4f, 0));
    place(world, "hero", vtg_vec(g->hero.x, g->hero.y, 0), vtg_euler(0, 0, 0));
    if (split) place(world, "player2", g->partner.position, vtg_euler(g->partner.yaw, 0, 0));
    /* Enemies come only when a script asks for one, so that others' recordings stay small. */
    for (int e = 0; e < ENEMY_COUNT; e++)
        if (vtg_find(world, enemy_names[e]))
            place(world, enemy_names[e], g->enemies[e].position, vtg_euler(g->enemies[e].yaw, 0, 0));
    vtg_param_set(world, "driving", vtg_bool(g->driving));
    vtg_param_set(world, "dead", vtg_bool(g->dead));
}

void game_start(game *g, vtg_world *world, vtg_vec3 spawn, float lowest) {
    static const vtg_vec3 posts[ENEMY_COUNT] = {{-4, 0, -4}, {2, 0, -7}, {-2, 0, -16}};
    *g = (game){
        world, spawn, lowest, .player = body_at(spawn, 0.35f), .trail = {spawn, spawn}, .hero = HERO_START};
    g->partner = body_near(g, vtg_vec(-2, 0, 0), 0.35f);
    g->car = body_near(g, vtg_vec(7.3f, 0, -4), 0.6f);
    g->car.nose = 1.1f;
    for (int e = 0; e < ENEMY_COUNT; e++) {
        g->enemies[e] = body_near(g, posts[e], 0.35f);
        g->sparring[e].random = (uint64_t)e;
    }
    publish(g, false);
}

void game_put_player(game *g, vtg_vec3 at, float yaw) {
    g->player = body_at(at, g->player.radius);
    g->player.yaw = yaw;
    teleport_player(g, at);
}

void game_step(game *g, double dt) {
    vtg_id second_view = next_view(g->world, vtg_default_view(g->world));
    int parts = (int)fmin(ceil(dt * 50), 100);
    for (int i = 0; i < parts && dt > 1e-6; i++) {
        step_player(g, second_view != 0, (float)(dt / parts));
        step_others(g, second_view, (float)(dt / parts));
    }
    publish(g, second_view != 0);
}

void game_split(vtg_world *world, bool split) {
    static const char *const camera_name = "second camera";
    if (split == (vtg_find(world, SECOND_VIEW) != 0)) return;
    if (!split) {
        vtg_destroy(world, vtg_find(world, SECOND_VIEW));
        vtg_destroy(world, vtg_find(world, camera_name));
        return;
    }
    vtg_value partner = vtg_object(vtg_target(world, "player2"));
    vtg_value pad = vtg_integer(1);
    vtg_id camera = vtg_create(world, "CursorCamera",
                               (vtg_setting[]){{"name", vtg_string(camera_name)}, {"target", partner}}, 2);
    vtg_create(world, "View",
               (vtg_setting[]){{"name", vtg_string(SECOND_VIEW)},
                               {"control", partner},
                               {"camera", vtg_object(camera)},
                               {"devices", vtg_list(&pad, 1)}},
               4);
}

void game_lay_out(vtg_world *world, int width, int height) {
    int count = 0, index = 0;
    for (vtg_id view = 0; (view = next_view(world, view));) count += !object_in(world, view, "split");
    if (!count) count = 1; /* views that divide the window among themselves each have all of it */
    int columns = (int)ceil(sqrt(count));
    int rows = (count + columns - 1) / columns;
    for (vtg_id view = 0; (view = next_view(world, view)); index = (index + 1) % count) {
        int w = width / columns;
        int h = height / rows;
        int x = index % columns * w;
        int y = index / columns * h;
        vtg_setting place[] = {{"x", vtg_integer(x)},
                               {"y", vtg_integer(y)},
                               {"width", vtg_integer(w)},
                               {"height", vtg_integer(h)}};
        for (size_t i = 0; i < COUNT(place); i++)
            if (number_in(world, view, place[i].name) != (float)place[i].value.integer)
                vtg_set_many(world, view, &place[i], 1);
    }
}
