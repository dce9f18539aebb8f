/* Searches for a way between two points, by sweeps alone. It is A* from both ends over a grid that is probed
 * as it goes. Where one end proves to be shut in, it starts again on a finer grid. */
#ifndef VTG_MAZE_H
#define VTG_MAZE_H

#include "collision/way.h"

enum { MAZE_NODES = 24576, MAZE_BUCKETS = 8192, MAZE_WAYS = 6, MAZE_SIDE_BIT = 30 };

/* Places are measured from the start, so that an origin shift leaves them. */
typedef struct maze_node {
    vtg_vec3 at, via; /* it is reached from its parent by way of `via` */
    float cost, estimate;
    uint32_t key; /* its cell, and its side */
    uint16_t parent, next_in_bucket;
} maze_node;

typedef enum maze_result { MAZE_SEARCHING, MAZE_SOLVED, MAZE_SHUT } maze_result;

/* Only what is in use is ever read, so it need not start zeroed. */
typedef struct maze {
    vtg_vec3 goal;
    float cell;
    int count, open_count[2], expanded[2];
    int current, way; /* the node that is being expanded, and the next direction */
    int meeting[2];   /* the two nodes that are joined */
    uint16_t buckets[MAZE_BUCKETS];
    uint16_t open[2][MAZE_NODES];
    maze_node nodes[MAZE_NODES];
} maze;

void maze_begin(maze *m, vtg_vec3 goal);
/* Makes its buckets again from its nodes. */
void maze_index(maze *m);
/* Does one piece of the search, and adds its sweeps to `spent`. */
maze_result maze_step(maze *m, const probe *p, vtg_vec3 start, int64_t *spent);
/* Gives the way that solved it, measured from the start. Returns its count, or 0 if that is over `room`. */
int maze_trace(const maze *m, vtg_vec3 *points, int room);

#endif
