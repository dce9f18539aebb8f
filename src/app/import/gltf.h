/* The cameras of a glTF file, their ancestors, and what animates them. */
#ifndef VTG_APP_GLTF_H
#define VTG_APP_GLTF_H

#include "base/support.h"

#define MAX_GLTF_BYTES ((size_t)1 << 30)
#define MAX_JSON_BYTES ((size_t)64 << 20)

enum { MAX_ANCESTORS = 256, MAX_CHANNEL_KEYS = 1000000, MAX_CAMERA_NODES = 1000, MAX_NODES = 500000 };

typedef enum interpolation { STEP, LINEAR, CUBIC } interpolation;

/* A value of up to four numbers. With no keys it is `rest`. */
typedef struct channel {
    double rest[4];
    size_t count;
    interpolation interpolation;
    const float *times, *values; /* a cubic key has an in-tangent, a value and an out-tangent */
} channel;

enum { TRANSLATION, ROTATION, SCALE, NODE_CHANNELS };

typedef struct gltf_node {
    const char *name;
    int parent, camera; /* -1 for none */
    bool has_matrix;
    bool matters;   /* it is a camera, or an ancestor of one */
    bool is_chosen; /* the chosen animation moves it */
    double matrix[16];
    channel channels[NODE_CHANNELS];
} gltf_node;

/* HEIGHT is yfov or ymag, and WIDTH is aspectRatio or xmag. A missing one is 0. */
enum { HEIGHT, WIDTH, ZNEAR, ZFAR, LENS_CHANNELS };

typedef struct gltf_camera {
    const char *name;
    bool is_ortho, is_chosen;
    channel channels[LENS_CHANNELS];
} gltf_camera;

typedef struct gltf {
    const char *animation; /* the one that the user has chosen, or NULL. Set it before reading */
    char dropped[384];     /* with none chosen: a list of those that moved what an earlier one did */
    gltf_node *nodes;
    gltf_camera *cameras;
    size_t node_count, camera_count;
    char **files; /* the buffers' paths, as they were tried */
    size_t file_count;
    char error[512];

    struct cJSON *json;
    void **blocks; /* all that it has allocated */
    size_t block_count;
} gltf;

/* `folder` is where its buffers are; NULL refuses any that are files. It must be freed even if this fails. */
bool gltf_read(gltf *g, const uint8_t *bytes, size_t size, const char *folder);
void gltf_free(gltf *g);

/* Sets the error, unless there is one already, and returns false. */
bool gltf_fail(gltf *g, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Zeroed, and freed with it. */
void *gltf_allocate(gltf *g, size_t count, size_t size);
/* Reads a whole file into such a block. NULL sets the error. */
uint8_t *gltf_load(gltf *g, const char *path, size_t *size);

#endif
