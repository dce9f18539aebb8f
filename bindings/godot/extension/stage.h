/* The work of each frame: targets go in, walls are kept true, the world steps, and pictures come out.
 * GDScript says what there is, by orders, and hears only when something has changed. */
#ifndef VANTAGE_GODOT_STAGE_H
#define VANTAGE_GODOT_STAGE_H

#include "caller.h"
#include "nodes.h"

/* Blocks from malloc, in the order that they were added. */
typedef struct roster {
    void **items;
    size_t count, room;
} roster;

bool roster_add(roster *r, void *item);
void roster_remove(roster *r, const void *item);
/* For items that begin with an int64_t. NULL if there is none. */
void *roster_find(const roster *r, int64_t handle);
/* Finds one, or adds one of zeros. NULL if there is no memory. */
void *roster_take(roster *r, int64_t handle, size_t size);
/* Removes and frees one, if it is there. */
void roster_drop(roster *r, int64_t handle);
void roster_free(roster *r);

typedef struct walls walls;

typedef struct stage {
    caller *caller;
    roster trackers, pictures;
    walls *walls; /* NULL until there is a 3D camera */
} stage;

/* As a `call` is, in caller.h. Each table ends with a NULL name. */
typedef struct order {
    const char *name, *signature;
    vtg_result (*run)(stage *s, const vtg_value *a, vtg_value *out);
} order;

extern const order tracker_orders[], picture_orders[], wall_orders[];

vtg_result stage_order(stage *s, const char *name, const vtg_value *arguments, vtg_value *result);
void stage_end_tick(stage *s);
/* Gives nil if GDScript has nothing to do. Otherwise it gives a list of the notifications. */
vtg_value stage_run_frame(stage *s, double seconds, float tick_fraction);
void stage_free(stage *s);

void trackers_end_tick(stage *s);
void trackers_publish(stage *s, float tick_fraction);

/* Calls the hook edited(rig, names) for each camera node whose own settings the game has changed. */
void pictures_notice_edits(stage *s);
/* True if any has news. */
bool pictures_show(stage *s);

void walls_end_tick(walls *w);
void walls_follow(walls *w, float tick_fraction);
void walls_free(walls *w);

#endif
