/* All of a file's animations play together, since an exporter may give each object its own. Where two move
 * one thing, the first does, unless the user has chosen one. What that one moves, no other does. */
#include "import/animations.h"

typedef struct target {
    channel *channel; /* NULL if it is nothing that moves a camera */
    size_t width;
    bool *is_chosen; /* of the node or camera */
} target;

static target node_target(gltf *g, long index, const char *path) {
    for (int i = 0; path && index >= 0 && (size_t)index < g->node_count && i < NODE_CHANNELS; i++)
        if (g->nodes[index].matters && !strcmp(path, node_paths[i]))
            return (target){&g->nodes[index].channels[i], i == ROTATION ? 4 : 3, &g->nodes[index].is_chosen};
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
        if (!strcmp(rest, wanted)) return (target){&c->channels[i], 1, &c->is_chosen};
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

/* `is_dropped` gets true if another animation has taken something that this one moves. */
static bool read_animation(storage *s, const json_list *nodes, const cJSON *animation, bool is_chosen,
                           bool *is_dropped) {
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
        if (!to.channel) continue;
        *is_dropped |= to.channel->count > 0;
        if (to.channel->count || (*to.is_chosen && !is_chosen)) continue;
        *to.is_chosen = is_chosen;
        int sampler = index_into(g, &samplers, member(channels.items[i], "sampler"));
        if (sampler < 0 || !read_sampler(s, samplers.items[sampler], to)) return false;
    }
    return !*g->error;
}

static const char *name_of(const cJSON *animation) {
    const char *name = cJSON_GetStringValue(member(animation, "name"));
    return name ? name : "";
}

/* Adds one to a list for the user, as far as there is room. */
static void list_animation(char *list, size_t size, const json_list *animations, size_t index) {
    size_t used = strlen(list);
    snprintf(list + used, size - used, "%s%zu '%.60s'", used ? ", " : "", index + 1,
             name_of(animations->items[index]));
}

/* By its name, or else by its number from 1. The count, if there is none. */
static size_t find_animation(const json_list *animations, const char *wanted) {
    for (size_t i = 0; i < animations->count; i++)
        if (!strcmp(name_of(animations->items[i]), wanted)) return i;
    char *end;
    size_t number = strtoul(wanted, &end, 10);
    return !*end && number >= 1 && number <= animations->count ? number - 1 : animations->count;
}

bool gltf_read_animations(storage *s, const json_list *nodes) {
    gltf *g = s->gltf;
    json_list animations = list_of(g, g->json, "animations");
    size_t chosen = g->animation ? find_animation(&animations, g->animation) : animations.count;
    if (g->animation && chosen == animations.count) {
        char all[sizeof g->dropped] = "";
        for (size_t i = 0; i < animations.count; i++) list_animation(all, sizeof all, &animations, i);
        return gltf_fail(g, "it has no animation '%.60s'. It has %s", g->animation, *all ? all : "none");
    }

    if (g->animation && !read_animation(s, nodes, animations.items[chosen], true, &(bool){false}))
        return false;
    for (size_t i = 0; i < animations.count; i++) {
        bool is_dropped = false;
        if (i != chosen && !read_animation(s, nodes, animations.items[i], false, &is_dropped)) return false;
        if (is_dropped && !g->animation) list_animation(g->dropped, sizeof g->dropped, &animations, i);
    }
    return true;
}
