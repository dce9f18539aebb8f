#include "game/flatland.h"

typedef struct area {
    float x0, y0, x1, y1;
} area;

static const area rooms[] = {{0, 0, 1920, 900}, {1920, 180, 3200, 900}, {3200, -700, 4600, 900}};
static const area solids[] = {
    {0, 820, 4600, 900},    {0, 0, 40, 820},        {4560, -700, 4600, 820},  {480, 700, 720, 730},
    {820, 580, 1060, 610},  {1160, 460, 1400, 490}, {1500, 720, 1660, 820},   {1880, 0, 1960, 620},
    {2200, 700, 2440, 730}, {2560, 600, 2800, 630}, {3160, -700, 3240, 620},  {3440, 700, 3680, 730},
    {3780, 570, 4020, 600}, {4120, 440, 4360, 470}, {3780, 310, 4020, 340},   {3440, 180, 3680, 210},
    {3780, 50, 4020, 80},   {4120, -80, 4360, -50}, {3780, -210, 4020, -180},
};

static const area *touched(const hero *h) {
    for (size_t i = 0; i < COUNT(solids); i++) {
        const area *a = &solids[i];
        if (h->x + HERO_HALF_WIDTH > a->x0 && h->x - HERO_HALF_WIDTH < a->x1 &&
            h->y + HERO_HALF_HEIGHT > a->y0 && h->y - HERO_HALF_HEIGHT < a->y1)
            return a;
    }
    return NULL;
}

void hero_step(hero *h, float run, bool jump, float dt) {
    h->vx = 420 * run + (h->vx - 420 * run) * (float)vtg_decay(0.06, dt);
    h->vy = jump && h->grounded ? -860 : fminf(h->vy + 2200 * dt, 1200);
    h->x += h->vx * dt;
    const area *wall = touched(h);
    if (wall) {
        h->x = h->vx > 0 ? wall->x0 - HERO_HALF_WIDTH : wall->x1 + HERO_HALF_WIDTH;
        h->vx = 0;
    }
    h->y += h->vy * dt;
    wall = touched(h);
    h->grounded = wall && h->vy > 0;
    if (wall) {
        h->y = h->vy > 0 ? wall->y0 - HERO_HALF_HEIGHT : wall->y1 + HERO_HALF_HEIGHT;
        h->vy = 0;
    }
}

void flatland_add_rectangle(soup *s, float x0, float y0, float x1, float y1, uint32_t colour) {
    add_quad(s, vtg_vec(x0, y0, 0), vtg_vec(x1, y0, 0), vtg_vec(x1, y1, 0), vtg_vec(x0, y1, 0), colour);
}

void flatland_build(soup *s) {
    static const uint32_t tints[] = {0x35506e, 0x52426e, 0x2f5f55};
    flatland_add_rectangle(s, -20000, -20000, 20000, 20000, 0x1b2029);
    for (size_t i = 0; i < COUNT(rooms); i++)
        flatland_add_rectangle(s, rooms[i].x0, rooms[i].y0, rooms[i].x1, rooms[i].y1, tints[i]);
    for (size_t i = 0; i < COUNT(solids); i++) {
        const area *a = &solids[i];
        flatland_add_rectangle(s, a->x0, a->y0, a->x1, a->y1, 0xa8907a);
        flatland_add_rectangle(s, a->x0, a->y0, a->x1, a->y0 + 8, 0x86b85c);
    }
}
