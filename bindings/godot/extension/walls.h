/* Godot's bodies, as triangles. They are colliders of a world of their own, which answers the sweeps of the
 * real one. So scripts and saves never see them, and a hit still names the body by its instance id. */
#ifndef VANTAGE_GODOT_WALLS_H
#define VANTAGE_GODOT_WALLS_H

#include "stage.h"

enum { MOST_IGNORED = 16 };

typedef struct part {
    vtg_id collider;
    vtg_transform local;
} part;

typedef struct wall {
    int64_t node;
    vtg_id tag; /* the `body` of its colliders: a target whose user_data is this wall */
    uint32_t layer;
    roster parts;
    ticks ticks;
    vtg_transform placed;
    int64_t watched_until; /* the frame until which it is among the movers */
    bool is_struck;
    uint64_t cleared_for; /* the `ignoring` under which it was found to block */
} wall;

struct walls {
    caller *caller;
    vtg_world *world;
    vtg_key body, user_data;
    uint32_t mask;
    roster all;
    roster movers, struck, hidden; /* these borrow from `all` */
    int64_t frame;
    size_t next_to_look_at;
    bool has_removed;

    /* Within this cube, Godot has no body that was not read, unless `has_strangers`. */
    vtg_vec3 surveyed_centre;
    float surveyed_reach;
    bool has_strangers;

    void *ignored[MOST_IGNORED];
    size_t ignored_count;
    uint64_t ignoring; /* counts the changes of that list */
};

void wall_set_layer(const walls *w, const wall *each, uint32_t layer);
vtg_sweep_callback walls_sweep;

#endif
