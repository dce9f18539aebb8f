/* The places that an eye may take, in from the end of its boom and aside from it.
 *
 * A place is a vtg_vec3 in the frame of the boom's root. Its x and y are the tangents of the angle aside, and
 * its z is the distance from the pivot. So coming in does not move the pivot in the picture. */
#ifndef VTG_CAMERA_LEEWAY_H
#define VTG_CAMERA_LEEWAY_H

#include "math/shot.h"

enum { PICTURE_EDGES = 4 };

typedef struct leeway {
    float length; /* of the whole boom */
    float aside;  /* the tangent of the widest angle */
    /* A place keeps the pivot in the picture if x * edge.x + y * edge.y <= edge.z for each. */
    vtg_vec3 edges[PICTURE_EDGES];
} leeway;

/* At the pivot, with +Z toward the shot's eye, and otherwise turned as the shot is. */
vtg_transform leeway_root(const shot *s);
/* `slide` is the widest angle. */
leeway leeway_of(const shot *s, vtg_quat root, float slide, float aspect);
/* The nearest place that is allowed. */
vtg_vec3 leeway_hold(const leeway *l, vtg_vec3 place);

/* From the pivot to a place, in the root's frame; and back. */
static inline vtg_vec3 place_offset(vtg_vec3 place) {
    return vtg_scale(vtg_vec(place.x, place.y, 1),
                     place.z / sqrtf(1 + place.x * place.x + place.y * place.y));
}

static inline vtg_vec3 place_at(vtg_vec3 offset) {
    float length = vtg_length(offset);
    float depth = most(offset.z, 1e-3f * length + 1e-9f); /* beside or before the pivot is far aside */
    return vtg_vec(offset.x / depth, offset.y / depth, length);
}

static inline vtg_vec3 place_eye(vtg_transform root, vtg_vec3 place) {
    return vtg_place(root, place_offset(place));
}

#endif
