#include "import/accessors.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/stat.h>

static const char *const node_paths[NODE_CHANNELS] = {"translation", "rotation", "scale"};
static const char *const lens_types[2] = {"perspective", "orthographic"};
static const char *const lens_paths[2][LENS_CHANNELS] = {{"yfov", "aspectRatio", "znear", "zfar"},
                                                         {"ymag", "xmag", "znear", "zfar"}};

bool gltf_fail(gltf *g, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!*g->error) vsnprintf(g->error, sizeof g->error, format, arguments);
    va_end(arguments);
    return false;
}

void *gltf_allocate(gltf *g, size_t count, size_t size) {
    if (g->block_count % 256 == 0) g->blocks = resize(g->blocks, (g->block_count + 256) * sizeof *g->blocks);
    return g->blocks[g->block_count++] = memset(resize(NULL, count * size), 0, count * size);
}

uint8_t *gltf_load(gltf *g, const char *path, size_t *size) {
    struct stat about;
    bool exists = stat(path, &about) == 0;
    if (exists && (!S_ISREG(about.st_mode) || (size_t)about.st_size > MAX_GLTF_BYTES)) {
        gltf_fail(g, "%.300s must be a file of at most 1 GB", path);
        return NULL;
    }
    FILE *file = exists ? fopen(path, "rb") : NULL;
    if (!file) {
        gltf_fail(g, "%.300s: %s", path, strerror(errno));
        return NULL;
    }
    uint8_t *data = gltf_allocate(g, (size_t)about.st_size, 1);
    *size = fread(data, 1, (size_t)about.st_size, file);
    fclose(file);
    return data;
}

void gltf_free(gltf *g) {
    for (size_t i = 0; i < g->block_count; i++) free(g->blocks[i]);
    free(g->blocks);
    free(g->files);
    cJSON_Delete(g->json);
    *g = (gltf){0};
}

static size_t word_at(const uint8_t *at) {
    return at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

static bool split_glb(gltf *g, bytes file, bytes *json, bytes *binary) {
    if (file.size < 20 || word_at(file.data + 8) > file.size) return gltf_fail(g, "it is cut short");
    if (word_at(file.data + 4) != 2)
        return gltf_fail(g, "it is GLB version %zu, and only 2 is read", word_at(file.data + 4));
    size_t end = word_at(file.data + 8);
    *json = (bytes){NULL, 0};
    for (size_t at = 12; at + 8 <= end; at += 8 + word_at(file.data + at)) {
        bytes chunk = {file.data + at + 8, word_at(file.data + at)};
        if (chunk.size > end - at - 8) return gltf_fail(g, "a chunk is cut short");
        if (!memcmp(chunk.data - 4, "JSON", 4) && !json->data) *json = chunk;
        if (!memcmp(chunk.data - 4, "BIN", 4) && !binary->data) *binary = chunk;
    }
    return json->data || gltf_fail(g, "it is damaged: it has no JSON chunk");
}

/* A missing list leaves `out` as it is. */
static bool read_numbers(gltf *g, const cJSON *owner, const char *name, int count, double *out) {
    const cJSON *list = member(owner, name);
    bool good = !list || (cJSON_IsArray(list) && cJSON_GetArraySize(list) == count);
    for (const cJSON *item = good && list ? list->child : NULL; item; item = item->next) {
        *out = cJSON_GetNumberValue(item);
        good &= isfinite(*out++) != 0;
    }
    return good || gltf_fail(g, "a node's %s must be %d numbers", name, count);
}

static bool read_camera(gltf *g, size_t index, const cJSON *json) {
    gltf_camera *c = &g->cameras[index];
    const char *type = cJSON_GetStringValue(member(json, "type"));
    c->name = cJSON_GetStringValue(member(json, "name"));
    c->is_ortho = type && !strcmp(type, lens_types[1]);
    if (!type || strcmp(type, lens_types[c->is_ortho]) != 0)
        return gltf_fail(g, "camera %zu: its type must be perspective or orthographic", index);
    if (member(json, lens_types[!c->is_ortho]))
        return gltf_fail(g, "camera %zu is both perspective and orthographic", index);

    for (int i = 0; i < LENS_CHANNELS; i++) {
        const char *name = lens_paths[c->is_ortho][i];
        const cJSON *given = member(member(json, type), name);
        double number = c->channels[i].rest[0] = given ? cJSON_GetNumberValue(given) : 0;
        bool is_optional = !c->is_ortho && (i == WIDTH || i == ZFAR);
        bool may_be_zero = c->is_ortho && i == ZNEAR;
        if (given ? !isfinite(number) || number < 0 || (number == 0 && !may_be_zero) : !is_optional)
            return gltf_fail(g, "camera %zu: %s must be a number above 0", index, name);
    }
    double far = c->channels[ZFAR].rest[0];
    if (far > 0 && far <= c->channels[ZNEAR].rest[0])
        return gltf_fail(g, "camera %zu: zfar must be more than znear", index);
    return c->is_ortho || c->channels[HEIGHT].rest[0] < PI ||
           gltf_fail(g, "camera %zu: yfov must be less than pi", index);
}

static gltf_node still_node(const char *name, int camera) {
    return (gltf_node){name, -1, camera,
                       .channels = {[ROTATION].rest = {0, 0, 0, 1}, [SCALE].rest = {1, 1, 1}}};
}

static bool read_node(gltf *g, const json_list *nodes, size_t index, const json_list *cameras) {
    const cJSON *json = nodes->items[index];
    gltf_node *n = &g->nodes[index];
    n->name = cJSON_GetStringValue(member(json, "name"));
    n->has_matrix = member(json, "matrix");
    if (member(json, "camera") && (n->camera = index_into(g, cameras, member(json, "camera"))) < 0)
        return false;
    for (int i = 0; i < NODE_CHANNELS; i++)
        if (!read_numbers(g, json, node_paths[i], i == ROTATION ? 4 : 3, n->channels[i].rest)) return false;

    const cJSON *children = member(json, "children");
    for (const cJSON *each = cJSON_IsArray(children) ? children->child : NULL; each; each = each->next) {
        int child = index_into(g, nodes, each);
        if (child < 0) return false;
        if (g->nodes[child].parent >= 0)
            return gltf_fail(g, "node %d has two parents, or is in a cycle", child);
        g->nodes[child].parent = (int)index;
    }
    return read_numbers(g, json, "matrix", 16, n->matrix);
}

/* Each walk up stops at a node that an earlier one has passed. */
static bool refuse_cycles(gltf *g) {
    size_t *walks = gltf_allocate(g, g->node_count, sizeof *walks);
    for (size_t i = 0; i < g->node_count; i++) {
        int at = (int)i;
        for (; at >= 0 && !walks[at]; at = g->nodes[at].parent) walks[at] = i + 1;
        if (at >= 0 && walks[at] == i + 1)
            return gltf_fail(g, "node %d is its own ancestor: the nodes form a cycle", at);
    }
    return true;
}

/* In a file where no node has a camera, each camera stands at the origin. */
static bool mark_cameras(gltf *g) {
    size_t count = 0;
    for (size_t i = 0; i < g->node_count; i++) {
        if (g->nodes[i].camera < 0) continue;
        int depth = 0;
        for (int at = (int)i; at >= 0 && depth <= MAX_ANCESTORS; at = g->nodes[at].parent) {
            g->nodes[at].matters = true;
            depth++;
        }
        if (depth > MAX_ANCESTORS)
            return gltf_fail(g, "node %zu is past the limit of %d ancestors", i, MAX_ANCESTORS);
        count++;
    }
    for (size_t i = 0; !count && i < g->camera_count; i++)
        g->nodes[g->node_count++] = still_node(NULL, (int)i);
    return (count ? count : g->camera_count) <= MAX_CAMERA_NODES ||
           gltf_fail(g, "it is past the limit of %d cameras", MAX_CAMERA_NODES);
}

typedef struct target {
    channel *channel; /* NULL if it is nothing that moves a camera */
    size_t width;
} target;

static target node_target(gltf *g, long index, const char *path) {
    for (int i = 0; path && index >= 0 && (size_t)index < g->node_count && i < NODE_CHANNELS; i++)
        if (g->nodes[index].matters && !strcmp(path, node_paths[i]))
            return (target){&g->nodes[index].channels[i], i == ROTATION ? 4 : 3};
    return (target){NULL, 0};
}

static target pointer_target(gltf *g, const char *pointer) {
    char *rest;
    if (!strncmp(pointer, "/nodes/", 7)) {
        long index = strtol(pointer + 7, &rest, 10);
        return node_target(g, index, *rest == '/' ? rest + 1 : NULL);
    }
    long index = strncmp(pointer, "/cameras/", 9) ? -1 : strtol(pointer + 9, &rest, 10);
    for (int i = 0; index >= 0 && (size_t)index < g->camera_count && i < LENS_CHANNELS; i++) {
        gltf_camera *c = &g->cameras[index];
        char wanted[64];
        snprintf(wanted, sizeof wanted, "/%s/%s", lens_types[c->is_ortho], lens_paths[c->is_ortho][i]);
        if (!strcmp(rest, wanted)) return (target){&c->channels[i], 1};
    }
    return (target){NULL, 0};
}

static bool read_sampler(storage *s, const cJSON *sampler, target to) {
    static const char *const names[] = {[STEP] = "STEP", [LINEAR] = "LINEAR", [CUBIC] = "CUBICSPLINE"};
    gltf *g = s->gltf;
    const char *name = cJSON_GetStringValue(member(sampler, "interpolation"));
    size_t kind = name ? 0 : LINEAR;
    while (name && kind < COUNT(names) && strcmp(name, names[kind]) != 0) kind++;
    if (kind == COUNT(names)) return gltf_fail(g, "the interpolation '%.40s' is unknown", name);

    size_t count, values;
    channel *c = to.channel;
    c->interpolation = (interpolation)kind;
    c->times = read_accessor(s, member(sampler, "input"), 1, &count);
    c->values = c->times ? read_accessor(s, member(sampler, "output"), to.width, &values) : NULL;
    if (!c->values) return false;
    if (values != count * (kind == CUBIC ? 3 : 1))
        return gltf_fail(g, "a sampler has %zu times, and %zu values", count, values);
    for (size_t i = 0; i < count; i++)
        if (fabsf(c->times[i]) > 1e5f || (i && c->times[i] <= c->times[i - 1]))
            return gltf_fail(g, "a sampler's times must rise, and be within the limit of 100000 s");
    c->count = count;
    return true;
}

/* All animations play together. Where two move one thing, the first does. */
static bool read_animation(storage *s, const json_list *nodes, const cJSON *animation) {
    gltf *g = s->gltf;
    json_list samplers = list_of(g, animation, "samplers");
    json_list channels = list_of(g, animation, "channels");
    for (size_t i = 0; i < channels.count; i++) {
        const cJSON *aimed = member(channels.items[i], "target");
        const char *pointer = cJSON_GetStringValue(
            member(member(member(aimed, "extensions"), "KHR_animation_pointer"), "pointer"));
        int node = member(aimed, "node") ? index_into(g, nodes, member(aimed, "node")) : -1;
        target to = pointer ? pointer_target(g, pointer)
                            : node_target(g, node, cJSON_GetStringValue(member(aimed, "path")));
        if (!to.channel || to.channel->count) continue;
        int sampler = index_into(g, &samplers, member(channels.items[i], "sampler"));
        if (sampler < 0 || !read_sampler(s, samplers.items[sampler], to)) return false;
    }
    return !*g->error;
}

static bool read_json(gltf *g, bytes json) {
    const char *end = NULL;
    if (json.size > MAX_JSON_BYTES) return gltf_fail(g, "its JSON is past the limit of 64 MB");
    if (!json.size) return gltf_fail(g, "it is empty");
    g->json = cJSON_ParseWithLengthOpts((const char *)json.data, json.size, &end, false);
    if (!g->json)
        return gltf_fail(g, "it is cut short or damaged: its JSON is not valid at byte %td",
                         end ? end - (const char *)json.data : 0);
    const char *version = cJSON_GetStringValue(member(member(g->json, "asset"), "version"));
    return (version && !strncmp(version, "2.", 2)) || gltf_fail(g, "it is not glTF 2.0");
}

bool gltf_read(gltf *g, const uint8_t *data, size_t size, const char *folder) {
    bytes json = {data, size};
    bytes binary = {NULL, 0};
    if (size >= 4 && !memcmp(data, "glTF", 4) && !split_glb(g, json, &json, &binary)) return false;
    if (!read_json(g, json)) return false;

    json_list cameras = list_of(g, g->json, "cameras");
    json_list nodes = list_of(g, g->json, "nodes");
    if (!cameras.count)
        return gltf_fail(g, "it has no camera. In Blender's exporter, tick Include > Cameras");
    if (nodes.count + cameras.count > MAX_NODES)
        return gltf_fail(g, "it is past the limit of %d nodes", MAX_NODES);
    g->cameras = gltf_allocate(g, g->camera_count = cameras.count, sizeof *g->cameras);
    g->nodes = gltf_allocate(g, nodes.count + cameras.count, sizeof *g->nodes);
    for (; g->node_count < nodes.count; g->node_count++) g->nodes[g->node_count] = still_node(NULL, -1);
    for (size_t i = 0; i < cameras.count; i++)
        if (!read_camera(g, i, cameras.items[i])) return false;
    for (size_t i = 0; i < nodes.count; i++)
        if (!read_node(g, &nodes, i, &cameras)) return false;
    if (!refuse_cycles(g) || !mark_cameras(g)) return false;

    storage s = storage_of(g, folder, binary);
    json_list animations = list_of(g, g->json, "animations");
    for (size_t i = 0; i < animations.count; i++)
        if (!read_animation(&s, &nodes, animations.items[i])) return false;
    return true;
}
