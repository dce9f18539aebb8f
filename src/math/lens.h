/* The lens, as one table. A camera's and a view's properties, blends, Mix, settling, repair, spaces, saves
 * and the recording's digest all work from it, so a new value is one more row at the end. */
#ifndef VTG_MATH_LENS_H
#define VTG_MATH_LENS_H

#include "math/scalar.h"

#define MIN_FOV 0.001f
#define MAX_FOV 3.1f
#define MIN_CLIP 1e-4f

typedef enum lens_blending {
    BLENDS_EVENLY,
    /* For the rest, 0 is off. Each blends evenly between two that are on. Between on and off: */
    ZERO_IS_OFF, /* it switches halfway */
    STAYS_ON,    /* it keeps its value */
    STOPS_DOWN   /* it grows without end, as an f-stop does when the blur fades */
} lens_blending;

/* Name, default, least, most, unit, how it blends, and the sentence for the reference. */
#define LENS_VALUES(ROW)                                                                                     \
    ROW(fov, DEGREES(60), MIN_FOV, MAX_FOV, "rad", BLENDS_EVENLY, "The vertical field of view.")             \
    ROW(near_clip, 0.1, -MAX_LENGTH, MAX_LENGTH, "m", BLENDS_EVENLY,                                         \
        "The nearest that is drawn. Only an orthographic camera's may be 0 or behind the eye.")              \
    ROW(far_clip, 1000, MIN_CLIP, MAX_COORDINATE, "m", BLENDS_EVENLY, "The furthest that is drawn.")         \
    ROW(ortho_height, 0, 0, MAX_COORDINATE, "m", ZERO_IS_OFF,                                                \
        "The height of an orthographic picture; 0 for perspective.")                                         \
    ROW(shift_x, 0, -10, 10, NULL, BLENDS_EVENLY, "The rightward part of `shift`, which can be eased.")      \
    ROW(shift_y, 0, -10, 10, NULL, BLENDS_EVENLY, "The upward part of `shift`, which can be eased.")         \
    ROW(dutch, 0, -100, 100, "rad", BLENDS_EVENLY,                                                           \
        "Roll, added last, with the sign of a transform's `roll`.")                                          \
    ROW(focus_distance, 0, 0, MAX_COORDINATE, "m", STAYS_ON,                                                 \
        "The depth that is sharp, for the host's depth of field; 0 for none.")                               \
    ROW(f_stop, 0, 0, 1e4, NULL, STOPS_DOWN, "The aperture, for the host's depth of field; 0 for none.")

#define LENS_INDEX(name, ...) LENS_##name,
#define LENS_MEMBER(name, ...) float name;
#define LENS_DEFAULT(name, initial, ...) (float)(initial),

enum { LENS_VALUES(LENS_INDEX) LENS_COUNT };

enum { FIRST_LENS_COUNT = 4 }; /* those of the first release, which vtg_lens has */

typedef union full_lens {
    struct {
        LENS_VALUES(LENS_MEMBER)
    };

    float value[LENS_COUNT];
} full_lens;

#define DEFAULT_LENS ((full_lens){.value = {LENS_VALUES(LENS_DEFAULT)}})

typedef struct lens_row {
    const char *name;
    float initial, min, max;
    const char *unit;
    lens_blending blending;
} lens_row;

extern const lens_row vtg_lens_rows[LENS_COUNT];

/* The change from one lens to another. A value that only one of them has on does not change. */
full_lens lens_between(const full_lens *from, const full_lens *to);
void lens_apply(full_lens *lens, const full_lens *change, float amount);
/* Mixes the values that only one end has on. */
void lens_switch(full_lens *mixed, const full_lens *from, const full_lens *to, float weight);
/* Brings every value into range. */
void lens_repair(full_lens *lens);

static inline bool is_ortho(full_lens lens) { return lens.ortho_height > 0; }

/* Half the height of the picture at this depth. */
static inline float lens_half_height(full_lens lens, float depth) {
    return is_ortho(lens) ? lens.ortho_height / 2 : tanf(lens.fov / 2) * depth;
}

/* From the eye to a corner of the near plane. An orthographic lens has no such reach. */
static inline float lens_corner(full_lens lens, float aspect) {
    if (is_ortho(lens)) return 0;
    float half = tanf(lens.fov / 2);
    float wide = aspect * (1 + 2 * fabsf(lens.shift_x));
    float high = 1 + 2 * fabsf(lens.shift_y);
    return lens.near_clip * sqrtf(1 + half * half * (high * high + wide * wide));
}

typedef enum lens_fit { FIT_VERTICAL, FIT_HORIZONTAL, FIT_FILL, FIT_OVERSCAN } lens_fit;

/* Makes a lens that was given for one aspect suit a view of another. */
void lens_refit(full_lens *lens, lens_fit fit, float given_aspect, float aspect);

#endif
