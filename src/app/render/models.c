#include "render/models.h"

#include "game/flatland.h"

enum { DARK = 0x2b313b, PALE = 0xf4efe6, GLASS = 0x27435c, SKIN_TONE = 0xd9a77e };

/* A close-up shows little else, so it has a face, and a cap of its owner's colour. */
static void add_head(soup *s, uint32_t colour) {
    add_cylinder(s, vtg_vec(0, 1.42f, 0), vtg_vec(0, 1.6f, 0), 0.045f, SKIN_TONE);
    add_ellipsoid(s, vtg_vec(0, 1.49f, 0), vtg_vec(0.22f, 0.06f, 0.11f), colour);
    add_ellipsoid(s, vtg_vec(0, 1.67f, 0), vtg_vec(0.095f, 0.115f, 0.1f), SKIN_TONE);
    add_ellipsoid(s, vtg_vec(0, 1.735f, 0.012f), vtg_vec(0.1f, 0.065f, 0.105f), colour);
    add_ellipsoid(s, vtg_vec(0, 1.725f, -0.09f), vtg_vec(0.07f, 0.01f, 0.06f), colour);
    add_ellipsoid(s, vtg_vec(0, 1.655f, -0.1f), vtg_vec(0.013f, 0.02f, 0.015f), SKIN_TONE);
    add_ellipsoid(s, vtg_vec(0, 1.615f, -0.083f), vtg_vec(0.025f, 0.006f, 0.008f), DARK);
    for (int i = -1; i <= 1; i += 2)
        add_ellipsoid(s, vtg_vec(0.036f * (float)i, 1.68f, -0.088f), vtg_vec(0.011f, 0.013f, 0.008f), DARK);
}

static void add_figure(soup *s, uint32_t colour) {
    add_ellipsoid(s, vtg_vec(0, 1.08f, 0), vtg_vec(0.27f, 0.42f, 0.2f), colour);
    add_head(s, colour);
    add_block(s, vtg_vec(-0.16f, 0.95f, 0.12f), vtg_vec(0.16f, 1.35f, 0.28f), PALE);
    for (int i = -1; i <= 1; i += 2) {
        float side = (float)i;
        add_cylinder(s, vtg_vec(0.13f * side, 0.05f, 0), vtg_vec(0.11f * side, 0.85f, 0), 0.085f, DARK);
        add_ellipsoid(s, vtg_vec(0.13f * side, 0.06f, -0.06f), vtg_vec(0.09f, 0.07f, 0.17f), PALE);
        add_cylinder(s, vtg_vec(0.21f * side, 1.47f, 0), vtg_vec(0.36f * side, 0.84f, -0.08f), 0.06f, colour);
        add_ellipsoid(s, vtg_vec(0.36f * side, 0.8f, -0.08f), vtg_vec(0.07f, 0.07f, 0.07f), PALE);
    }
}

static void add_car(soup *s) {
    enum { PAINT = 0x2f7de1 };

    add_block(s, vtg_vec(-0.8f, 0.25f, -1.7f), vtg_vec(0.8f, 0.72f, 1.6f), PAINT);
    add_block(s, vtg_vec(-0.68f, 0.72f, -0.5f), vtg_vec(0.68f, 1.15f, 0.6f), GLASS);
    add_ramp(s, vtg_vec(-0.68f, 0.72f, 0.6f), vtg_vec(0.68f, 1.15f, 1.3f), GLASS);
    add_block(s, vtg_vec(-0.7f, 1.15f, -0.52f), vtg_vec(0.7f, 1.2f, 0.62f), PALE);
    for (int i = 0; i < 4; i++) {
        float side = i % 2 ? 1 : -1, z = i < 2 ? -1.1f : 1.05f;
        add_cylinder(s, vtg_vec(0.66f * side, 0.35f, z), vtg_vec(0.93f * side, 0.35f, z), 0.35f, DARK);
        add_ellipsoid(s, vtg_vec(0.55f * side, 0.56f, i < 2 ? -1.7f : 1.6f), vtg_vec(0.16f, 0.08f, 0.04f),
                      i < 2 ? 0xfff3b0 : 0xe5383b);
    }
}

void model_build(soup *s, model which) {
    static const uint32_t suits[] = {0xf2762e, 0x35b36b, 0xa844c9, 0x1fa3b8};
    if (which <= SECOND_ENEMY_MODEL) add_figure(s, suits[which]);
    if (which == CAR_MODEL) add_car(s);
    if (which == FLATLAND_MODEL) flatland_build(s);
    if (which != HERO_MODEL) return;
    flatland_add_rectangle(s, -HERO_HALF_WIDTH, -HERO_HALF_HEIGHT, HERO_HALF_WIDTH, HERO_HALF_HEIGHT,
                           suits[0]);
    flatland_add_rectangle(s, -11, -17, 11, -7, GLASS);
}
