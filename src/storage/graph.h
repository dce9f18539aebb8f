/* Objects as bytes, for saves and state packets. Fields go by name, so a release can add or drop one.
 * References are places in a table of the objects, which the caller writes first. */
#ifndef VTG_STORAGE_GRAPH_H
#define VTG_STORAGE_GRAPH_H

#include "storage/identity.h"

#define MAX_SAVE_BYTES ((size_t)256 << 20)

typedef struct graph {
    core *core;
    buffer table;        /* object pointers; NULL for one that is not there */
    uint64_t first_mark; /* when writing: an object's mark is this plus its place */
    arena arena;
    dictionary *dictionary;
    writer writer;
    reader reader;
    bool keeps_settings; /* reading leaves the player's settings on objects that were there before */
} graph;

static inline size_t graph_count(const graph *g) { return g->table.size / sizeof(object *); }

static inline object *graph_at(const graph *g, size_t index) { return ((object **)g->table.data)[index]; }

/* Writing goes to the world's blob. */
vtg_result graph_begin(graph *g, core *c);
void graph_end(graph *g);
bool graph_has(const graph *g, const object *o);
vtg_result graph_add(graph *g, object *o);

void graph_write_fields(graph *g, object *o);
/* Resets the object and fills it in. With NULL the fields are skipped. */
vtg_result graph_read_fields(graph *g, object *o);
/* Checks an object once all are filled in, and then, for all, brings derived state up to date. */
vtg_result graph_check(graph *g, object *o);
void graph_adjust(graph *g, object *o);

#endif
