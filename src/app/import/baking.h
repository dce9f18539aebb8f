/* Turns a camera node's channels into as few keys as will do, for an AnimatedCamera to join with straight
 * lines. */
#ifndef VTG_APP_BAKING_H
#define VTG_APP_BAKING_H

#include "import/gltf.h"

enum { MAX_BAKED_KEYS = 40000 }; /* in one file, so that its module loads within a script's limits */

enum { FOV_VALUE, ORTHO_VALUE, NEAR_VALUE, FAR_VALUE, ASPECT_VALUE, LENS_VALUE_COUNT };

typedef struct baked_key {
    double time;
    vtg_transform pose;
    float lens[LENS_VALUE_COUNT]; /* an aspect of 0 is the view's */
    bool cut;
} baked_key;

typedef struct baked {
    baked_key *keys; /* room for MAX_BAKED_KEYS, shared by the file's cameras */
    size_t count;
    size_t samples; /* taken so far, which bounds the time that a file can take */
} baked;

/* Adds the keys of one node. */
bool bake_node(gltf *g, size_t node, baked *out);

/* module.c: writes every camera as a Lua module. `source` is named in a comment. */
bool write_module(gltf *g, const char *source, FILE *file);

#endif
