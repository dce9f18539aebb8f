/* The built-in level: each part is something that cameras find hard. */
#include "level/level.h"

enum {
    GROUND = 0x9db28a,
    STONE = 0xd8cfbf,
    BRICK = 0xcf8465,
    SLATE = 0x7f94ad,
    SAND = 0xe2bd72,
    TEAL = 0x63aaa5
};

static void block(soup *s, float x0, float z0, float x1, float z1, float bottom, float top, uint32_t colour) {
    add_block(s, vtg_vec(x0, bottom, z0), vtg_vec(x1, top, z1), colour);
}

static void pillar(soup *s, float x, float z, float radius, float height) {
    add_cylinder(s, vtg_vec(x, 0, z), vtg_vec(x, height, z), radius, STONE);
    block(s, x - radius - 0.15f, z - radius - 0.15f, x + radius + 0.15f, z + radius + 0.15f, 0, 0.25f, STONE);
}

static void colonnade(soup *s) {
    for (int i = 0; i < 5; i++) {
        pillar(s, -4, -9 - 4 * (float)i, 0.5f, 5);
        pillar(s, 4, -9 - 4 * (float)i, 0.5f, 5);
    }
    block(s, -4.7f, -25.7f, -3.3f, -8.3f, 5, 5.6f, STONE);
    block(s, 3.3f, -25.7f, 4.7f, -8.3f, 5, 5.6f, STONE);
    block(s, -3, -38, 3, -32, 0, 12, SLATE);
}

/* 1.6 m wide, with a corner. */
static void corridor(soup *s) {
    block(s, -14.4f, -22, -13.8f, -4, 0, 3.5f, BRICK);
    block(s, -12.2f, -24.2f, -11.6f, -4, 0, 3.5f, BRICK);
    block(s, -24, -22, -14.4f, -21.4f, 0, 3.5f, BRICK);
    block(s, -24, -24.2f, -12.2f, -23.6f, 0, 3.5f, BRICK);
}

static void low_hall(soup *s) {
    block(s, -26, 2, -12, 14, 2.3f, 2.7f, TEAL);
    block(s, -26, 2, -25.5f, 14, 0, 2.3f, STONE);
    block(s, -25.5f, 13.5f, -12, 14, 0, 2.3f, STONE);
    for (int i = 0; i < 3; i++)
        block(s, -12.6f - 4.5f * (float)i, 2, -12 - 4.5f * (float)i, 2.6f, 0, 2.3f, STONE);
}

static void ramps(soup *s) {
    add_ramp(s, vtg_vec(11, 0, -16), vtg_vec(16, 3, -5), SAND);
    block(s, 11, -26, 24, -16, 0, 3, SLATE);
    for (int i = 0; i < 10; i++)
        block(s, 19, -16 + 0.6f * (float)i, 23, -15.4f + 0.6f * (float)i, 0, 3 - 0.3f * (float)i, STONE);
    add_ramp(s, vtg_vec(34, 0, 4), vtg_vec(42, 2, 14), SAND);
}

void playground_build(soup *s) {
    for (int x = -80; x < 80; x += 20)
        for (int z = -80; z < 80; z += 20) {
            float a = (float)x, b = (float)z;
            add_quad(s, vtg_vec(a, 0, b), vtg_vec(a + 20, 0, b), vtg_vec(a + 20, 0, b + 20),
                     vtg_vec(a, 0, b + 20), GROUND);
        }
    block(s, -81, -81, 81, -80, 0, 3, STONE);
    block(s, -81, 80, 81, 81, 0, 3, STONE);
    block(s, -81, -80, -80, 80, 0, 3, STONE);
    block(s, 80, -80, 81, 80, 0, 3, STONE);
    colonnade(s);
    corridor(s);
    low_hall(s);
    ramps(s);
    for (int i = 0; i < 12; i++)
        block(s, 8 + 1.2f * (float)i, 12, 8.15f + 1.2f * (float)i, 12.15f, 0, 3.2f, BRICK);
    block(s, -7, 6, -5.8f, 7.2f, 0, 1, SAND);
    block(s, -7.6f, 7.4f, -5.6f, 9.4f, 0, 2, SAND);
    for (int i = 0; i < 12; i++) {
        vtg_vec3 at = vtg_scale(heading_vector(PI * ((float)i + 0.5f) / 6), 58);
        block(s, at.x - 2, at.z - 2, at.x + 2, at.z + 2, 0, 6 + 3 * (float)(i % 3), i % 2 ? SLATE : BRICK);
    }
}
