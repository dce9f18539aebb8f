/* Asking and telling Godot's nodes, which are known by instance id so that a freed one is simply not found.
 */
#ifndef VANTAGE_GODOT_NODES_H
#define VANTAGE_GODOT_NODES_H

#include "engine.h"

/* The Variant needs no destroying, since nodes are not counted. */
bool node_find(int64_t id, variant *node);
/* For methods whose arguments and result hold no memory. */
variant node_call(const variant *node, const string_name *method, const variant *arguments, size_t count);
void node_tell(const variant *node, const string_name *method, variant argument);
/* A getter's float, integer or boolean. */
double node_number(const variant *node, const string_name *getter);

typedef struct pair {
    float x, y;
} pair;

pair node_pair(const variant *node, const string_name *getter);
variant variant_of_pair(float x, float y);

/* A getter's Transform3D or Transform2D, without its scale. */
vtg_transform node_pose(const variant *node, const string_name *getter);
void node_place(const variant *node, vtg_transform pose);
void node_place_flat(const variant *node, pair position, float angle);

/* The last two physics ticks of something that is shown between them. */
typedef struct ticks {
    vtg_transform before, after;
} ticks;

static inline void ticks_end(ticks *t, vtg_transform now) { *t = (ticks){t->after, now}; }

vtg_transform ticks_show(ticks *t, vtg_transform now, float fraction);
bool same_pose(vtg_transform a, vtg_transform b);

#endif
