/* Converts between a host's space and Vantage's own. */
#ifndef VTG_OBJECT_SPACE_H
#define VTG_OBJECT_SPACE_H

#include "math/lens.h"
#include "object/class.h"

/* One direction of the conversion. */
typedef struct conversion {
    vtg_vec3 axes[3]; /* where the source's X, Y and Z go */
    float handedness; /* -1 if that mirrors */
    double scale;
    bool needed;
} conversion;

#define NO_CONVERSION ((conversion){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, 1, 1, false})

/* False unless the axes are distinct unit axes and the scale is sensible. */
bool space_conversions(const vtg_space *space, conversion *in, conversion *out);

static inline float convert_length(const conversion *c, float length) { return (float)(length * c->scale); }

static inline vtg_vec3 convert_direction(const conversion *c, vtg_vec3 v) {
    return c->needed ? vtg_along(vtg_along(vtg_scale(c->axes[0], v.x), c->axes[1], v.y), c->axes[2], v.z) : v;
}

static inline vtg_vec3 convert_point(const conversion *c, vtg_vec3 v) {
    if (!c->needed) return v;
    v = convert_direction(c, v);
    return vtg_vec(convert_length(c, v.x), convert_length(c, v.y), convert_length(c, v.z));
}

/* A rotation's axis is not a true vector: a mirror flips it once more. */
static inline vtg_vec3 convert_turn(const conversion *c, vtg_vec3 axis) {
    return vtg_scale(convert_direction(c, axis), c->handedness);
}

vtg_transform convert_pose(const conversion *c, vtg_transform pose);
full_lens convert_lens(const conversion *c, full_lens lens);
/* Converting a box's corners leaves them swapped on each axis that is flipped. This puts them right. */
void order_corners(const conversion *c, vtg_vec3 *low, vtg_vec3 *high);
/* If this is one corner of a box in the class, gives the field of the low one. */
const field *low_corner_of(const struct class *of, const field *d);
bool unit_is_length(const char *unit);
/* Converts a property's value, or with a NULL field plain data. Lists are copied into the arena. */
vtg_result convert_value(const conversion *c, heap *h, arena *scratch, const field *d, vtg_value *v);

#endif
