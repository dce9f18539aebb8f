/* Reads a glTF's numbers out of its buffers, checking every index and size. */
#ifndef VTG_APP_ACCESSORS_H
#define VTG_APP_ACCESSORS_H

#include "import/gltf.h"

#include <cJSON.h>

/* A JSON array, by index. */
typedef struct json_list {
    const cJSON **items;
    size_t count;
    const char *name;
} json_list;

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

typedef struct storage {
    gltf *gltf;
    const char *folder;
    bytes binary; /* a GLB's own chunk */
    json_list accessors, views, buffers;
    bytes *loaded; /* each buffer, once it has been needed */
    size_t numbers_read;
} storage;

static inline const cJSON *member(const cJSON *object, const char *name) {
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

json_list list_of(gltf *g, const cJSON *object, const char *name);
/* The place in a list that a number gives. -1 sets the error. */
int index_into(gltf *g, const json_list *list, const cJSON *number);
storage storage_of(gltf *g, const char *folder, bytes binary);
/* An accessor whose items have `width` finite numbers. NULL sets the error. */
const float *read_accessor(storage *s, const cJSON *index, size_t width, size_t *count);

#endif
