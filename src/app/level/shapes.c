#include "level/shapes.h"

enum { SIDES = 20, RINGS = 10 };

void soup_free(soup *s) {
    free(s->corners);
    free(s->colours);
    *s = (soup){0};
}

void add_triangle(soup *s, vtg_vec3 a, vtg_vec3 b, vtg_vec3 c, uint32_t colour) {
    if (s->count == s->capacity) {
        s->capacity = 2 * s->capacity + 256;
        s->corners = resize(s->corners, 3 * s->capacity * sizeof *s->corners);
        s->colours = resize(s->colours, s->capacity * sizeof *s->colours);
    }
    if (!s->count) s->min = s->max = a;
    vtg_vec3 corners[] = {a, b, c};
    for (size_t i = 0; i < 3; i++) {
        vtg_vec3 v = s->corners[3 * s->count + i] = corners[i];
        s->min = vtg_vec(fminf(s->min.x, v.x), fminf(s->min.y, v.y), fminf(s->min.z, v.z));
        s->max = vtg_vec(fmaxf(s->max.x, v.x), fmaxf(s->max.y, v.y), fmaxf(s->max.z, v.z));
    }
    s->colours[s->count++] = colour;
}

void add_quad(soup *s, vtg_vec3 a, vtg_vec3 b, vtg_vec3 c, vtg_vec3 d, uint32_t colour) {
    add_triangle(s, a, b, c, colour);
    add_triangle(s, a, c, d, colour);
}

static void add_prism(soup *s, vtg_vec3 min, vtg_vec3 max, float near_top, uint32_t colour) {
    vtg_vec3 low[] = {min, {max.x, min.y, min.z}, {max.x, min.y, max.z}, {min.x, min.y, max.z}};
    vtg_vec3 top[4];
    for (int i = 0; i < 4; i++) top[i] = vtg_vec(low[i].x, i < 2 ? max.y : near_top, low[i].z);
    for (int i = 0; i < 4; i++) add_quad(s, low[i], low[(i + 1) % 4], top[(i + 1) % 4], top[i], colour);
    add_quad(s, top[0], top[1], top[2], top[3], colour);
    add_quad(s, low[0], low[1], low[2], low[3], colour);
}

void add_block(soup *s, vtg_vec3 min, vtg_vec3 max, uint32_t colour) {
    add_prism(s, min, max, max.y, colour);
}

void add_ramp(soup *s, vtg_vec3 min, vtg_vec3 max, uint32_t colour) { add_prism(s, min, max, min.y, colour); }

void add_cylinder(soup *s, vtg_vec3 from, vtg_vec3 to, float radius, uint32_t colour) {
    vtg_quat facing = vtg_look_at(from, to, vtg_vec(0.6f, 0, 0.8f)).rotation;
    for (int i = 0; i < SIDES; i++) {
        vtg_vec3 out[2];
        for (int k = 0; k < 2; k++) {
            float angle = 2 * PI * (float)((i + k) % SIDES) / SIDES;
            out[k] = vtg_rotate(facing, vtg_vec(radius * cosf(angle), radius * sinf(angle), 0));
        }
        add_quad(s, vtg_add(from, out[0]), vtg_add(from, out[1]), vtg_add(to, out[1]), vtg_add(to, out[0]),
                 colour);
        add_triangle(s, from, vtg_add(from, out[0]), vtg_add(from, out[1]), colour);
        add_triangle(s, to, vtg_add(to, out[0]), vtg_add(to, out[1]), colour);
    }
}

static vtg_vec3 on_ellipsoid(vtg_vec3 centre, vtg_vec3 radii, int side, int ring) {
    float round = 2 * PI * (float)side / SIDES;
    float down = PI * (float)ring / RINGS;
    return vtg_add(centre, vtg_vec(radii.x * sinf(down) * cosf(round), radii.y * cosf(down),
                                   radii.z * sinf(down) * sinf(round)));
}

void add_ellipsoid(soup *s, vtg_vec3 centre, vtg_vec3 radii, uint32_t colour) {
    for (int ring = 0; ring < RINGS; ring++)
        for (int side = 0; side < SIDES; side++)
            add_quad(s, on_ellipsoid(centre, radii, side, ring), on_ellipsoid(centre, radii, side + 1, ring),
                     on_ellipsoid(centre, radii, side + 1, ring + 1),
                     on_ellipsoid(centre, radii, side, ring + 1), colour);
}
