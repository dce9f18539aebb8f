/* Where a body can stand and walk, as a grid with a node for each storey. */
#ifndef VTG_APP_FLOORS_H
#define VTG_APP_FLOORS_H

#include "level/shapes.h"

enum { FLOOR_WAYS = 8, NO_NODE = -1 };

typedef struct floor_node {
    vtg_vec3 at;
    int next[FLOOR_WAYS]; /* the nodes that it can walk to and from, or NO_NODE */
    int region;           /* the first node of those that it is connected to */
    int room;             /* steps to the nearest wall or drop */
    bool is_roof;         /* it is open to the sky, with another floor under it */
} floor_node;

typedef struct floors {
    floor_node *nodes;
    int count;
} floors;

/* The world must hold these triangles. */
floors floors_map(const soup *s, vtg_world *world);
void floors_free(floors *f);
/* NO_NODE if there is none at all. */
int floors_nearest(const floors *f, vtg_vec3 point);
/* Searches outward from a node, keeping off walls. Fills `toward`, which has a place for each node, with the
 * next node on the way back to it. */
void floors_search(const floors *f, int from, int *toward);

#endif
