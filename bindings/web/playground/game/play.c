/* The viewer's game, for the page. playground/src/game.ts declares these functions. */
#include "game/autopilot.h"
#include "game/game.h"
#include "level/level.h"
#include "mirror.h"
#include "render/models.h"

#define TOWN_REACH 26 /* metres */
#define FALL_DEPTH 15 /* metres below the level at which a body starts again */

static game the_game;
static autopilot pilot;
static bool is_piloted;
static level *place;

/* A wall along x or z, with a doorway in its middle. */
static void add_doorway(soup *s, vtg_vec3 min, vtg_vec3 max) {
    enum { PLASTER = 0xe8dcc4, LINTEL = 0xb0764f };

    vtg_vec3 middle = vtg_lerp(min, max, 0.5f);
    bool is_along_x = max.x - min.x > max.z - min.z;
    vtg_vec3 low = is_along_x ? vtg_vec(middle.x - 0.9f, 0, min.z) : vtg_vec(min.x, 0, middle.z - 0.9f);
    vtg_vec3 high = is_along_x ? vtg_vec(middle.x + 0.9f, 0, max.z) : vtg_vec(max.x, 0, middle.z + 0.9f);
    add_block(s, min, is_along_x ? vtg_vec(low.x, max.y, max.z) : vtg_vec(max.x, max.y, low.z), PLASTER);
    add_block(s, is_along_x ? vtg_vec(high.x, 0, min.z) : vtg_vec(min.x, 0, high.z), max, PLASTER);
    add_block(s, raised(low, 2.6f), raised(high, max.y), LINTEL);
}

/* Two rooms, with a doorway in every wall. */
static void add_house(soup *s) {
    for (int i = 0; i < 3; i++) {
        float x = 12 + 7 * (float)i;
        add_doorway(s, vtg_vec(x, 0, 0), vtg_vec(x + 0.4f, 3.4f, 8.4f));
        if (i == 2) break;
        add_doorway(s, vtg_vec(x + 0.4f, 0, 0), vtg_vec(x + 7, 3.4f, 0.4f));
        add_doorway(s, vtg_vec(x + 0.4f, 0, 8), vtg_vec(x + 7, 3.4f, 8.4f));
    }
}

/* With no triangles, the built-in level. */
level *play_make_level(const vtg_vec3 *corners, size_t triangle_count) {
    level *l = resize(NULL, sizeof *l);
    *l = (level){.path = triangle_count ? "a file" : NULL};
    for (size_t i = 0; i < triangle_count; i++)
        add_triangle(&l->triangles, corners[3 * i], corners[3 * i + 1], corners[3 * i + 2], 0);
    if (triangle_count) return l;
    playground_build(&l->triangles);
    add_house(&l->triangles);
    return l;
}

void play_free_level(level *l) {
    soup_free(&l->triangles);
    floors_free(&l->floors);
    free(l);
}

const soup *play_level_triangles(const level *l) { return &l->triangles; }

/* It lasts until the next call. */
const soup *play_model(model which) {
    static soup s;
    soup_free(&s);
    s = (soup){0};
    model_build(&s, which);
    return &s;
}

/* Both worlds must hold the level's collider. */
void play_start(level *l, vtg_world *world, vtg_world *second) {
    twin = second;
    place = l;
    is_piloted = false;
    game_start(&the_game, world, level_find_spawn(l, world), l->triangles.min.y - FALL_DEPTH);
    mirror_param_set(world, "level_min", vtg_vec3_value(l->triangles.min));
    mirror_param_set(world, "level_max", vtg_vec3_value(l->triangles.max));
}

/* The autopilot makes only for places that have room. In the built-in level it should stay among the
 * buildings. */
static const floors *floors_to_tour(void) {
    const floors *f = level_floors(place, the_game.world);
    for (floor_node *node = f->nodes; !place->path && node < f->nodes + f->count; node++)
        if (fabsf(node->at.x) > TOWN_REACH || fabsf(node->at.z + 6) > TOWN_REACH - 5) node->room = 1;
    return f;
}

void play_set_autopilot(bool is_on) {
    if (is_on == is_piloted) return;
    is_piloted = is_on;
    autopilot_free(&pilot);
    pilot = autopilot_start(1, is_on ? floors_to_tour() : NULL);
    pilot.next_switch = INFINITY; /* the visitor chooses the camera */
    for (int has_focus = 0; has_focus < 2; has_focus++) {
        vtg_push_focus(the_game.world, has_focus, 0);
        vtg_push_focus(twin, has_focus, 0);
    }
}

void play_step(double dt) {
    if (is_piloted) autopilot_step(&pilot, the_game.world, dt);
    game_step(&the_game, dt * vtg_time_scale(the_game.world));
}
