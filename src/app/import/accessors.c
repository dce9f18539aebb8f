#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier): for b64_pton
#include "import/accessors.h"

#include <ctype.h>
#include <resolv.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

enum { MAX_NUMBERS = 64000000 }; /* in all the accessors that are read */

json_list list_of(gltf *g, const cJSON *object, const char *name) {
    const cJSON *array = member(object, name);
    size_t count = cJSON_IsArray(array) ? (size_t)cJSON_GetArraySize(array) : 0;
    json_list list = {gltf_allocate(g, count, sizeof(cJSON *)), 0, name};
    for (const cJSON *item = count ? array->child : NULL; item; item = item->next)
        list.items[list.count++] = item;
    return list;
}

static bool is_whole(const cJSON *number, double below) {
    return cJSON_IsNumber(number) && number->valuedouble >= 0 && number->valuedouble < below &&
           number->valuedouble == floor(number->valuedouble);
}

int index_into(gltf *g, const json_list *list, const cJSON *number) {
    if (is_whole(number, (double)list->count)) return (int)number->valuedouble;
    gltf_fail(g, "an index into %s is missing or out of range: %g, of %zu", list->name,
              cJSON_GetNumberValue(number), list->count);
    return -1;
}

storage storage_of(gltf *g, const char *folder, bytes binary) {
    storage s = {g,
                 folder,
                 binary,
                 list_of(g, g->json, "accessors"),
                 list_of(g, g->json, "bufferViews"),
                 list_of(g, g->json, "buffers")};
    s.loaded = gltf_allocate(g, s.buffers.count, sizeof *s.loaded);
    return s;
}

/* A missing one is 0. One that is no size is too large for anything. */
static size_t size_in(const cJSON *object, const char *name) {
    const cJSON *number = member(object, name);
    if (!number) return 0;
    return is_whole(number, (double)MAX_GLTF_BYTES) ? (size_t)number->valuedouble : 2 * MAX_GLTF_BYTES;
}

static bytes decode_data(gltf *g, const char *uri) {
    const char *text = strstr(uri, ";base64,");
    uint8_t *data = gltf_allocate(g, strlen(uri), 1);
    int size = text ? b64_pton(text + strlen(";base64,"), data, strlen(uri)) : -1;
    if (size < 0) gltf_fail(g, "a buffer's data is not base64");
    return (bytes){size < 0 ? NULL : data, size < 0 ? 0 : (size_t)size};
}

static char *path_of(const storage *s, const char *uri) {
    char *path = gltf_allocate(s->gltf, strlen(s->folder) + strlen(uri) + 2, 1);
    char *at = path + sprintf(path, "%s/", s->folder);
    for (; *uri; uri++) {
        bool is_escape = *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        *at++ = (char)(is_escape ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
        if (is_escape) uri += 2;
    }
    return path;
}

/* By name, so that a path which leads out is refused whether or not it exists; and then through its links. */
static bool stays_inside(const storage *s, const char *path) {
    const char *rest = path + strlen(s->folder) + 1;
    int depth = 0;
    if (*rest == '/' || strchr(rest, ':') || strchr(rest, '\\')) return false;
    for (; *rest && depth >= 0; rest += strspn(rest, "/")) {
        size_t length = strcspn(rest, "/");
        if (strspn(rest, ".") < length || length > 2)
            depth++;
        else if (length == 2)
            depth--;
        rest += length;
    }
    char *folder = realpath(s->folder, NULL);
    char *real = realpath(path, NULL);
    size_t length = folder ? strlen(folder) : 0;
    bool is_inside =
        !real || (folder && !strncmp(real, folder, length) && (real[length] == '/' || length == 1));
    free(folder);
    free(real);
    return depth >= 0 && is_inside;
}

static bytes load_buffer(storage *s, int index) {
    gltf *g = s->gltf;
    const char *uri = cJSON_GetStringValue(member(s->buffers.items[index], "uri"));
    bytes loaded = index == 0 && !uri ? s->binary : (bytes){NULL, 0};
    if (uri && !strncmp(uri, "data:", 5)) return decode_data(g, uri);
    char *path = uri && s->folder ? path_of(s, uri) : NULL;
    if (path && stays_inside(s, path)) {
        g->files = resize(g->files, (g->file_count + 1) * sizeof *g->files);
        g->files[g->file_count++] = path;
        loaded.data = gltf_load(g, path, &loaded.size);
    } else if (uri) {
        gltf_fail(g, "a buffer's path may not leave the file's folder: %.200s", uri);
    }
    if (!loaded.data) gltf_fail(g, "buffer %d has no data", index);
    return loaded;
}

typedef struct layout {
    const uint8_t *data;
    size_t stride, component_size;
    int type;
} layout;

static size_t component_size(int type) {
    if (type == BYTE || type == UNSIGNED_BYTE) return 1;
    if (type == SHORT || type == UNSIGNED_SHORT) return 2;
    return type == UNSIGNED_INT || type == FLOAT ? 4 : 0;
}

/* Finds `count` items where an accessor, or a part of a sparse one, says that they are. */
static bool locate(storage *s, const cJSON *owner, int type, size_t width, size_t count, layout *out) {
    gltf *g = s->gltf;
    *out = (layout){NULL, 0, component_size(type), type};
    if (!out->component_size) return gltf_fail(g, "an accessor has the unknown componentType %d", type);
    int view_index = index_into(g, &s->views, member(owner, "bufferView"));
    const cJSON *view = view_index < 0 ? NULL : s->views.items[view_index];
    int buffer = view ? index_into(g, &s->buffers, member(view, "buffer")) : -1;
    if (buffer < 0) return false;
    if (!s->loaded[buffer].data) s->loaded[buffer] = load_buffer(s, buffer);
    if (!s->loaded[buffer].data) return false;

    size_t start = size_in(view, "byteOffset");
    size_t length = size_in(view, "byteLength");
    size_t offset = size_in(owner, "byteOffset");
    size_t item = out->component_size * width;
    out->stride = size_in(view, "byteStride") ? size_in(view, "byteStride") : item;
    if (start + length > s->loaded[buffer].size)
        return gltf_fail(g, "bufferView %d is out of range of its buffer, which may be cut short",
                         view_index);
    if (offset + (count - 1) * out->stride + item > length)
        return gltf_fail(g, "an accessor is out of range of bufferView %d", view_index);
    out->data = s->loaded[buffer].data + start + offset;
    return true;
}

static double component_at(const layout *l, size_t item, size_t part, bool normalised) {
    const uint8_t *at = l->data + item * l->stride + part * l->component_size;
    uint32_t bits = 0;
    for (size_t i = 0; i < l->component_size; i++) bits |= (uint32_t)at[i] << 8 * i;
    float number;
    memcpy(&number, &bits, sizeof number);
    if (l->type == FLOAT) return number;
    double range = ldexp(1, 8 * (int)l->component_size);
    bool is_signed = l->type == BYTE || l->type == SHORT;
    double whole = is_signed && bits >= range / 2 ? bits - range : bits;
    return normalised ? fmax(whole / ((is_signed ? range / 2 : range) - 1), -1) : whole;
}

static bool read_sparse(storage *s, const cJSON *accessor, size_t width, size_t count, float *numbers) {
    const cJSON *sparse = member(accessor, "sparse");
    const cJSON *indices = member(sparse, "indices");
    size_t changed = size_in(sparse, "count");
    layout places, values;
    if (changed < 1 || changed > count)
        return gltf_fail(s->gltf, "a sparse accessor's count is out of range");
    if (!locate(s, indices, (int)size_in(indices, "componentType"), 1, changed, &places) ||
        !locate(s, member(sparse, "values"), (int)size_in(accessor, "componentType"), width, changed,
                &values))
        return false;
    for (size_t i = 0; i < changed * width; i++) {
        double place = component_at(&places, i / width, 0, false);
        if (!(place >= 0 && place < (double)count))
            return gltf_fail(s->gltf, "a sparse accessor's index is out of range");
        numbers[(size_t)place * width + i % width] =
            (float)component_at(&values, i / width, i % width, cJSON_IsTrue(member(accessor, "normalized")));
    }
    return true;
}

static bool read_numbers(storage *s, const cJSON *accessor, size_t width, size_t count, float *numbers) {
    layout l;
    if (member(accessor, "bufferView")) {
        if (!locate(s, accessor, (int)size_in(accessor, "componentType"), width, count, &l)) return false;
        for (size_t i = 0; i < count * width; i++)
            numbers[i] =
                (float)component_at(&l, i / width, i % width, cJSON_IsTrue(member(accessor, "normalized")));
    }
    if (member(accessor, "sparse") && !read_sparse(s, accessor, width, count, numbers)) return false;
    for (size_t i = 0; i < count * width; i++)
        if (!isfinite(numbers[i])) return gltf_fail(s->gltf, "an accessor holds a number that is not finite");
    return true;
}

const float *read_accessor(storage *s, const cJSON *index, size_t width, size_t *count) {
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    gltf *g = s->gltf;
    int place = index_into(g, &s->accessors, index);
    if (place < 0) return NULL;
    const cJSON *accessor = s->accessors.items[place];
    const char *type = cJSON_GetStringValue(member(accessor, "type"));
    *count = size_in(accessor, "count");
    s->numbers_read += *count * width;
    if (!type || strcmp(type, types[width]) != 0)
        gltf_fail(g, "accessor %d must be of the type %s", place, types[width]);
    else if (*count < 1 || *count > (size_t)3 * MAX_CHANNEL_KEYS)
        gltf_fail(g, "accessor %d has a count out of range: the limit is %d keys", place, MAX_CHANNEL_KEYS);
    else if (s->numbers_read > MAX_NUMBERS)
        gltf_fail(g, "its cameras' animations are past the limit of %d numbers", MAX_NUMBERS);
    float *numbers = *g->error ? NULL : gltf_allocate(g, *count * width, sizeof *numbers);
    return numbers && read_numbers(s, accessor, width, *count, numbers) ? numbers : NULL;
}
