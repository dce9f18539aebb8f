/* The little game that the cameras film. It speaks to scripts as any host would: through targets, params
 * and events. */
#ifndef VTG_APP_GAME_H
#define VTG_APP_GAME_H

#include "game/flatland.h"
#include "game/footwork.h"
#include "level/body.h"

#define SECOND_VIEW "second view"

enum { ENEMY_COUNT = 3 };

extern const char *const enemy_names[ENEMY_COUNT];

typedef struct game {
    vtg_world *world;
    vtg_vec3 spawn;
    float lowest; /* whatever falls below this starts again */
    body player, partner, car, enemies[ENEMY_COUNT];
    footwork sparring[ENEMY_COUNT];
    float unseen[ENEMY_COUNT]; /* seconds for which each has not seen the player */
    vtg_vec3 trail[2];         /* where the player stood a few steps ago, and more lately */
    hero hero;
    float car_speed, dead_for;
    bool driving, dead, was_using;
} game;

void game_start(game *g, vtg_world *world, vtg_vec3 spawn, float lowest);
/* Moves everything by the input that the world has seen. dt is game time. */
void game_step(game *g, double dt);
/* Teleports the player, who then stands still. */
void game_put_player(game *g, vtg_vec3 at, float yaw);
/* Whether the keys move anyone; whether that is the 2D hero; whether it is the player, walking. */
bool game_takes_keys(vtg_world *world);
bool game_is_flat(vtg_world *world);
bool game_is_on_foot(vtg_world *world);
/* The yaw that forward walks along. */
float game_walking_yaw(vtg_world *world, vtg_id view, bool may_strafe);
/* Adds or removes a second view, which follows the second player. */
void game_split(vtg_world *world, bool split);
/* Shares the window among the views. */
void game_lay_out(vtg_world *world, int width, int height);

#endif
