#include "camera/leeway.h"

/* The share of the picture that the pivot stays in. It is a little under the 80% that is promised. */
#define MIDDLE_SHARE 0.79f

vtg_transform leeway_root(const shot *s) {
    vtg_vec3 arm = vtg_normalize(vtg_sub(s->pose.position, s->pivot));
    if (vec3_equal(arm, ZERO)) return (vtg_transform){s->pivot, s->pose.rotation};
    vtg_vec3 back = vtg_rotate(s->pose.rotation, vtg_vec(0, 0, 1));
    return (vtg_transform){s->pivot, vtg_multiply(quat_between(back, arm), s->pose.rotation)};
}

leeway leeway_of(const shot *s, vtg_quat root, float slide, float aspect) {
    leeway l = {vtg_distance(s->pivot, s->pose.position), tanf(slide)};
    if (slide == 0) return l;

    /* Each edge of the picture's middle is a plane through the pivot, which the eye must stay behind. */
    float high =
        is_ortho(s->lens) ? s->lens.ortho_height / 2 / most(l.length, 1e-3f) : lens_half_height(s->lens, 1);
    float wide = high * aspect;
    vtg_vec3 normals[PICTURE_EDGES] = {
        {-1, 0, -wide * (MIDDLE_SHARE + 2 * s->lens.shift_x)},
        {1, 0, -wide * (MIDDLE_SHARE - 2 * s->lens.shift_x)},
        {0, -1, -high * (MIDDLE_SHARE + 2 * s->lens.shift_y)},
        {0, 1, -high * (MIDDLE_SHARE - 2 * s->lens.shift_y)},
    };

    /* A pivot that the camera itself puts past an edge may stay there, but goes no further. */
    vtg_quat to_root = vtg_multiply(vtg_conjugate(root), shot_with_dutch(s));
    for (int i = 0; i < PICTURE_EDGES; i++) {
        vtg_vec3 normal = vtg_rotate(to_root, normals[i]);
        l.edges[i] = vtg_vec(normal.x, normal.y, most(-normal.z, 0));
    }
    return l;
}

vtg_vec3 leeway_hold(const leeway *l, vtg_vec3 place) {
    float length = clamp(place.z, 0, l->length);
    vtg_vec3 aside = vec3_limit(vtg_vec(place.x, place.y, 0), l->aside);
    if (vec3_equal(aside, ZERO)) return vtg_vec(0, 0, length);

    /* Onto each edge that it has passed, so that it can still move along that. */
    bool has_passed = false;
    for (int i = 0; i < PICTURE_EDGES; i++) {
        vtg_vec3 outward = {l->edges[i].x, l->edges[i].y, 0};
        float past = vtg_dot(aside, outward) - l->edges[i].z;
        if (past <= 0) continue;
        aside = vtg_along(aside, outward, -past / vtg_dot(outward, outward));
        has_passed = true;
    }

    /* That may have taken it past another. The boom itself is within them all. */
    for (int i = 0; has_passed && i < PICTURE_EDGES; i++) {
        float out = vtg_dot(aside, l->edges[i]);
        if (out > l->edges[i].z + 1e-6f) aside = vtg_scale(aside, l->edges[i].z / out);
    }
    return vtg_vec(aside.x, aside.y, length);
}
