/* Writes baked cameras as a Lua module. */
#include "import/baking.h"

static const char *const lens_names[LENS_VALUE_COUNT] = {"fov", "ortho_height", "near_clip", "far_clip",
                                                         "aspect"};

static void write_string(FILE *file, const char *text) {
    fputc('"', file);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < ' ' || *at == 127)
            fprintf(file, "\\%03d", *at);
        else
            fprintf(file, *at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    }
    fputc('"', file);
}

/* With as few digits as give the same float. */
static void write_float(FILE *file, const char *before, float number) {
    char text[32];
    for (int digits = 6; digits <= 9; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, fabsf(number) < 1e-7f ? 0 : (double)number);
        if (strtof(text, NULL) == number) break;
    }
    fprintf(file, "%s%s", before, text);
}

static void write_key(FILE *file, const baked_key *key, unsigned varying) {
    const vtg_transform *t = &key->pose;
    const float pose[] = {t->position.x, t->position.y, t->position.z, t->rotation.x,
                          t->rotation.y, t->rotation.z, t->rotation.w};
    fprintf(file, "      { %.15g", key->time);
    for (size_t i = 0; i < COUNT(pose); i++) write_float(file, i ? ", " : ", pose(", pose[i]);
    fputc(')', file);
    for (int i = 0; i < LENS_VALUE_COUNT; i++) {
        if (!(varying >> i & 1) || (i == ASPECT_VALUE && key->lens[i] == 0)) continue;
        fprintf(file, ", %s", lens_names[i]);
        write_float(file, " = ", key->lens[i]);
    }
    fputs(key->cut ? ", cut = true },\n" : " },\n", file);
}

/* A lens value is a setting, and is in the keys too if it changes. */
static void write_camera(FILE *file, const char *name, const baked_key *keys, size_t count) {
    unsigned varying = 0;
    for (size_t key = 1; key < count; key++)
        for (int i = 0; i < LENS_VALUE_COUNT; i++)
            varying |= (unsigned)(keys[key].lens[i] != keys[0].lens[i]) << i;
    fputs("  [", file);
    write_string(file, name);
    fputs("] = {\n", file);
    for (int i = 0; i < LENS_VALUE_COUNT; i++) {
        if (keys[0].lens[i] == 0 && i != NEAR_VALUE) continue;
        fprintf(file, "    %s", lens_names[i]);
        write_float(file, " = ", keys[0].lens[i]);
        fputs(i == ASPECT_VALUE ? ",\n    fit = \"overscan\",\n" : ",\n", file);
    }
    fputs("    keys = {\n", file);
    for (size_t key = 0; key < count; key++) write_key(file, &keys[key], varying);
    fputs("    },\n  },\n", file);
}

static bool is_taken(const char *name, char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!strcmp(name, names[i])) return true;
    return false;
}

/* The node's, else its camera's. One that is taken gets a number. */
static char *name_for(gltf *g, const gltf_node *n, char *const *names, size_t count) {
    const char *given = n->name && *n->name ? n->name : g->cameras[n->camera].name;
    if (!given || !*given) given = "camera";
    char *name = gltf_allocate(g, strlen(given) + 16, 1);
    memcpy(name, given, strlen(given) + 1);
    for (size_t number = 2; is_taken(name, names, count); number++)
        sprintf(name + strlen(given), " %zu", number);
    return name;
}

bool write_module(gltf *g, const char *source, FILE *file) {
    char *names[MAX_CAMERA_NODES];
    size_t count = 0;
    baked all = {gltf_allocate(g, MAX_BAKED_KEYS, sizeof(baked_key))};
    fputs("-- `vantage import` wrote this from ", file);
    write_string(file, source);
    fputs(". Each entry is the settings of an AnimatedCamera.\n"
          "local vt = require \"vantage\"\n\n"
          "local function pose(x, y, z, ...) return vt.transform(vt.vec3(x, y, z), vt.quat(...)) end\n\n"
          "return {\n",
          file);
    for (size_t node = 0; node < g->node_count; node++) {
        size_t first = all.count;
        if (g->nodes[node].camera < 0) continue;
        if (!bake_node(g, node, &all)) return false;
        names[count] = name_for(g, &g->nodes[node], names, count);
        write_camera(file, names[count++], &all.keys[first], all.count - first);
    }
    fputs("}\n", file);
    return true;
}
