/* A level of rolling ground, walls, roofs and pillars, from a seed. */
#ifndef TESTS_GENERATED_LEVEL_H
#define TESTS_GENERATED_LEVEL_H

#include "level/level.h"

static inline vtg_vec3 ground_at(float x, float z, float offset) {
    return vtg_vec(x + offset, 0.8f * sinf(x / 7) * cosf(z / 9), z + offset);
}

/* It is 80 m square whatever `triangles` is, so more triangles are finer ones. */
static inline level generated_level(uint64_t seed, size_t triangles, float offset) {
    level l = {.path = offset != 0 ? "generated, 5 km out" : "generated", .scale = 1};
    soup *s = &l.triangles;
    for (int i = 0; i < 90; i++) {
        float x = 76 * random_share(&seed) - 38;
        float z = 76 * random_share(&seed) - 38;
        float size = 2 + 8 * random_share(&seed);
        vtg_vec3 foot = raised(ground_at(x, z, offset), -2);
        if (i % 6 == 0) add_cylinder(s, foot, raised(foot, 8), size / 12, 0);
        if (i % 6 == 1) add_block(s, raised(foot, 5), vtg_add(foot, vtg_vec(size, 5.3f, size)), 0);
        if (i % 6 > 1)
            add_block(s, foot, vtg_add(foot, i % 2 ? vtg_vec(size, 6, 0.3f) : vtg_vec(0.3f, 6, size)), 0);
    }
    for (int side = -1; side <= 1; side += 2) {
        float at = offset + 40.0f * (float)side;
        add_block(s, vtg_vec(at - 0.5f, -2, offset - 40), vtg_vec(at + 0.5f, 8, offset + 40), 0);
        add_block(s, vtg_vec(offset - 40, -2, at - 0.5f), vtg_vec(offset + 40, 8, at + 0.5f), 0);
    }
    int cells = (int)sqrt((double)(triangles > s->count + 8 ? triangles - s->count : 8) / 2);
    for (int i = 0; i < cells * cells; i++) {
        int column = i % cells, row = i / cells;
        float x[] = {80.0f * (float)column / (float)cells - 40,
                     80.0f * (float)(column + 1) / (float)cells - 40};
        float z[] = {80.0f * (float)row / (float)cells - 40, 80.0f * (float)(row + 1) / (float)cells - 40};
        add_quad(s, ground_at(x[0], z[0], offset), ground_at(x[1], z[0], offset),
                 ground_at(x[1], z[1], offset), ground_at(x[0], z[1], offset), 0);
    }
    return l;
}

#endif
