/* How a hero and a foe fit one picture. Nothing here has a past.
 *
 * Places are measured from the boom's pivot, in axes whose Y is the view's up. */
#ifndef VTG_CAMERA_DUEL_H
#define VTG_CAMERA_DUEL_H

#include "math/lens.h"
#include "math/rotation.h"

#define CHEST_SHARE 0.68f /* of a fighter's height */

typedef struct extent {
    float low, high;
} extent;

/* The middle of a picture, as the angles to the left and upward of its axis that are within it. */
typedef struct duel_window {
    extent across, upward;
} duel_window;

typedef struct duel {
    vtg_vec3 hero, foe; /* their feet */
    float foe_height;
    vtg_vec3 head; /* the hero's */
    duel_window middle, whole;
} duel;

/* For one angle of the view: the best, and those that keep in the picture as much as can be kept. */
typedef struct aim_range {
    float best;
    extent allowed;
} aim_range;

typedef struct duel_aim {
    aim_range yaw, pitch; /* the yaw is measured from the boom's */
    /* The share of the middle of the picture that the two chests span; and that the whole fighters do. */
    float chests, bodies;
} duel_aim;

/* `distance` matters only to an orthographic lens. */
void duel_take_lens(duel *d, full_lens lens, float aspect, float distance);
/* From the pivot to the eye, for a boom that faces this way. */
vtg_vec3 duel_arm(float yaw, float pitch);
duel_aim duel_aim_from(const duel *d, vtg_vec3 eye, float boom_yaw);
/* The shortest boom between the limits from which both fighters fit whole. */
float duel_distance(const duel *d, float yaw, float pitch, float nearest, float furthest);

/* The same fighters, from a pivot that has moved by this much. */
static inline duel duel_from(duel d, vtg_vec3 moved) {
    d.hero = vtg_sub(d.hero, moved);
    d.head = vtg_sub(d.head, moved);
    d.foe = vtg_sub(d.foe, moved);
    return d;
}

static inline vtg_vec3 duel_foe_at(const duel *d, float share) {
    return vtg_along(d->foe, UP, share * d->foe_height);
}

#endif
