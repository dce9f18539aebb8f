#include "object/sketch.h"

void sketch_line(const sketch *s, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    s->painter.line(s->painter.user, from, to, colour);
}

void sketch_label(const sketch *s, vtg_vec3 at, const char *text, uint32_t colour) {
    s->painter.label(s->painter.user, at, text, colour);
}

void sketch_sphere(const sketch *s, vtg_vec3 centre, float radius, uint32_t colour) {
    enum { SIDES = 24 };

    vtg_vec3 last[3];
    for (int i = 0; i <= SIDES; i++) {
        float a = radius * cosf(2 * PI * (float)i / SIDES);
        float b = radius * sinf(2 * PI * (float)i / SIDES);
        vtg_vec3 rings[3] = {{a, b, 0}, {0, a, b}, {b, 0, a}};
        for (int ring = 0; ring < 3; ring++) {
            vtg_vec3 point = vtg_add(centre, rings[ring]);
            if (i) sketch_line(s, last[ring], point, colour);
            last[ring] = point;
        }
    }
}

void sketch_cage(const sketch *s, const vtg_vec3 corners[8], uint32_t colour) {
    for (int i = 0; i < 4; i++) {
        sketch_line(s, corners[i], corners[(i + 1) % 4], colour);
        sketch_line(s, corners[i + 4], corners[(i + 1) % 4 + 4], colour);
        sketch_line(s, corners[i], corners[i + 4], colour);
    }
}

void sketch_zone(const sketch *s, float x, float y, float width, float height, uint32_t colour) {
    float xs[2] = {s->x + (x - width / 2) * s->width, s->x + (x + width / 2) * s->width};
    float ys[2] = {s->y + (y - height / 2) * s->height, s->y + (y + height / 2) * s->height};
    for (int i = 0; s->on_show && i < 2; i++) {
        s->painter.screen_line(s->painter.user, xs[0], ys[i], xs[1], ys[i], colour);
        s->painter.screen_line(s->painter.user, xs[i], ys[0], xs[i], ys[1], colour);
    }
}
