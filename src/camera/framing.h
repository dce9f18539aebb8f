/* From what a picture should be, to the shot that gives it. Nothing here has a past. */
#ifndef VTG_FRAMING_H
#define VTG_FRAMING_H

#include "camera/camera.h"

#define EYE_HEIGHT 0.93f /* of an actor's */

typedef enum shot_size { CLOSE, MEDIUM_CLOSE, MEDIUM, MEDIUM_LONG, FULL_LENGTH } shot_size;

extern const char *const vtg_size_names[];

/* A place in the picture as a property gives it, from the top left; and as a shot has it, from -1 to 1. */
static inline vtg_vec3 screen_place(const cell *pair) {
    return vtg_vec(2 * cell_number(pair, 0) - 1, 1 - 2 * cell_number(pair, 1), 0);
}

#define SCREEN_PLACE(member, x, y, sentence)                                                                 \
    {                                                                                                        \
        FIELD(member, NUMBERS), .fewest = 2, .most = 2, .min = -1, .max = 2, .doc = (sentence), .initial = { \
            .type = VTG_LIST,                                                                                \
            .size = 2,                                                                                       \
            .items = (const vtg_value[]){NUMBER_VALUE(x), NUMBER_VALUE(y)}                                   \
        }                                                                                                    \
    }

/* One subject at one place in the picture. */
typedef struct single {
    vtg_vec3 eyes, place;
    float height; /* of the actor */
    shot_size size;
    float bearing; /* the yaw from the subject to the eye */
    float pitch;
} single;

/* For a shot past another actor's shoulder, on the side that `side` has the sign of. It sets the bearing and
 * the pitch, and narrows the lens if the eye must stand further back. */
void frame_over(single *wanted, vtg_vec3 other_eyes, float side, const viewport *in, full_lens *lens);
/* The shot has its lens already. */
void frame_single(const single *wanted, const viewport *in, shot *s);

typedef struct pair {
    vtg_vec3 points[2], places[2];
    float distance; /* from the first */
} pair;

/* The level rotation that suits a pair, and the distance, which is less if the two are too close for it.
 * False if they are in one place. */
bool frame_pair(const pair *wanted, const viewport *in, full_lens lens, vtg_angles *angles, float *distance);
/* Puts the first of the pair in its place. */
void frame_pair_from(const pair *wanted, const viewport *in, vtg_angles angles, float distance, shot *s);

/* An angle that keeps up exactly with a goal which turns at a sane rate, and swings smoothly after one that
 * leaps. */
typedef struct calm_angle {
    float goal, lag, rate;
} calm_angle;

float calm_step(calm_angle *state, const frame *f, float goal);

extern const field vtg_calm_fields[];

#endif
