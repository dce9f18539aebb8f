/* A level's walkable floor in square tiles, sorted into storeys. */
#ifndef VTG_APP_TILES_H
#define VTG_APP_TILES_H

#include "level/floors.h"

enum { NO_TILE = -1 };

typedef struct tile {
    vtg_vec3 at; /* a place in it to start from */
    int column, row;
    int room;
    int storey; /* from 0, the lowest. No tile of a storey is over another */
    int next;   /* in the same column and row, or NO_TILE */
} tile;

typedef struct tiles {
    tile *list;
    int count, storeys;
    vtg_vec3 corner;
    float size;
    int columns, rows;
    int *first; /* for each column and row */
} tiles;

/* It leaves out roofs, and scraps of floor such as the tops of tables. Tiles grow until there are at most
 * `most`. */
tiles tiles_make(const floors *f, int most);
void tiles_free(tiles *t);
/* The one that someone stands on, or NO_TILE. */
int tiles_find(const tiles *t, vtg_vec3 feet);

#endif
