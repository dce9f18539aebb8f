/* The sphere that stands for an eye, and what blocks it. Any stage of a frame can ask the scene through one.
 */
#ifndef VTG_COLLISION_PROBE_H
#define VTG_COLLISION_PROBE_H

#include "collision/scene.h"

/* The filter points into the struct, so a probe is never copied. */
typedef struct probe {
    const frame *frame;
    float radius; /* with the skin */
    vtg_filter filter;
    vtg_id ignored[MAX_IGNORED];
} probe;

/* `ignore` is a list of up to MAX_IGNORED targets. */
static inline void probe_start(probe *p, const frame *f, float radius, uint32_t mask,
                               const vtg_value *ignore) {
    assert(value_items(ignore) <= MAX_IGNORED);
    p->frame = f;
    p->radius = least(radius, MAX_LENGTH) + SKIN;
    p->filter = (vtg_filter){mask, p->ignored, value_items(ignore)};
    for (size_t i = 0; i < p->filter.ignore_count; i++) p->ignored[i] = ignore->items[i].id;
}

/* `hit` may be NULL. */
static inline bool probe_sweep(const probe *p, vtg_vec3 from, vtg_vec3 to, vtg_hit *hit) {
    return scene_sweep(p->frame, from, to, p->radius, &p->filter, hit);
}

/* Whether a sphere that is larger by `margin`, which may be negative, gets all the way. */
static inline bool probe_passes(const probe *p, vtg_vec3 from, vtg_vec3 to, float margin) {
    return !scene_sweep(p->frame, from, to, p->radius + margin, &p->filter, NULL);
}

/* How far it gets along a unit direction. */
static inline float probe_free(const probe *p, vtg_vec3 from, vtg_vec3 way, float length) {
    vtg_hit hit;
    return probe_sweep(p, from, vtg_along(from, way, length), &hit) ? least(hit.distance, length) : length;
}

/* Where the sphere stops. */
static inline vtg_vec3 probe_reach(const probe *p, vtg_vec3 from, vtg_vec3 to) {
    vtg_hit hit;
    return probe_sweep(p, from, to, &hit) ? hit.position : to;
}

static inline vtg_vec3 probe_slide(const probe *p, vtg_vec3 from, vtg_vec3 to) {
    return scene_slide(p->frame, from, to, p->radius, &p->filter);
}

/* A lens that has been widened since the sphere was swept must not reach out of it. */
static inline void probe_fit_lens(const probe *p, float aspect, full_lens *lens) {
    float room = p->radius - SKIN;
    float corner = lens_corner(*lens, aspect);
    if (corner > room + SKIN / 8) lens->near_clip = most(lens->near_clip * room / corner, MIN_CLIP);
}

#endif
