#include "import/animations.h"

#include <errno.h>
#include <stdarg.h>
#include <sys/stat.h>

const char *const node_paths[NODE_CHANNELS] = {"translation", "rotation", "scale"};
const char *const lens_types[2] = {"perspective", "orthographic"};
const char *const lens_paths[2][LENS_CHANNELS] = {{"yfov", "aspectRatio", "znear", "zfar"},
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
        bool may_be_negative = c->is_ortho && (i == WIDTH || i == HEIGHT);
        bool is_wrong =
            !isfinite(number) || (number < 0 && !may_be_negative) || (number == 0 && !may_be_zero);
        if (given ? is_wrong : !is_optional)
            return gltf_fail(g, "camera %zu: %s must be a number %s 0", index, name,
                             may_be_negative ? "other than" : "above");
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

/* Those that change only meshes, materials and lights are no concern of a camera's. */
static bool check_extensions(gltf *g) {
    static const char *const harmless[] = {"KHR_animation_pointer", "KHR_draco_mesh_compression",
                                           "KHR_mesh_quantization", "EXT_mesh_gpu_instancing",
                                           "KHR_lights_",           "EXT_lights_",
                                           "KHR_materials_",        "KHR_texture_",
                                           "EXT_texture_"};
    json_list required = list_of(g, g->json, "extensionsRequired");
    for (size_t i = 0; i < required.count; i++) {
        const char *name = cJSON_GetStringValue(required.items[i]);
        bool is_harmless = false;
        for (size_t each = 0; name && each < COUNT(harmless); each++)
            is_harmless |= !strncmp(name, harmless[each], strlen(harmless[each]));
        if (!is_harmless)
            return gltf_fail(g, "it requires the extension '%.80s', which is not read. Export it without",
                             name ? name : "");
    }
    return true;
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
    if (!read_json(g, json) || !check_extensions(g)) return false;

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
    return gltf_read_animations(&s, &nodes);
}
