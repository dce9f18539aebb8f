/* A shot is all that a camera decides in a frame. Blends and settling are arithmetic on shots. */
#ifndef VTG_MATH_SHOT_H
#define VTG_MATH_SHOT_H

#include "math/lens.h"
#include "math/rotation.h"

typedef struct shot {
    vtg_transform pose;
    full_lens lens;
    vtg_vec3 shake, shake_turn; /* in the camera's frame; the view adds them last */
    vtg_vec3 pivot;             /* where the boom starts */
    vtg_vec3 subject;           /* what an orbit blend goes round */
    bool has_subject;
    /* These two last for one frame, and are not stored. */
    bool holds_line; /* the eye may come in along its boom, but not step aside */
    bool grazes;     /* a boom has let its line of sight pass close by something */
} shot;

#define DEFAULT_SHOT ((shot){.pose.rotation = IDENTITY, .lens = DEFAULT_LENS})

/* The difference of two shots, or its rate. */
enum { SHOT_CHANNELS = 13 + LENS_COUNT };

typedef union shot_delta {
    struct {
        vtg_vec3 position;
        turn turn;
        vtg_vec3 shake, shake_turn;
        full_lens lens;
    };

    float channel[SHOT_CHANNELS];
} shot_delta;

shot_delta shot_between(const shot *from, const shot *to, vtg_quat basis, turn *memory);
shot_delta shot_rate(const shot *from, const shot *to, float dt, vtg_quat basis);
void shot_apply(shot *s, const shot_delta *delta, float amount, vtg_quat basis);
/* Whether eye, rotation and lens are all within a tolerance: metres, and radians. */
bool shot_near(const shot *a, const shot *b, float distance, float angle);
/* Brings the lens into range. False if the rest is past repair. */
bool shot_repair(shot *s);

/* Where a point is in the picture, from -1 to 1 with y up, and in z its depth. */
vtg_vec3 shot_project(const shot *s, float aspect, vtg_vec3 point);
/* The other way: the ray through that place. */
void shot_ray(const shot *s, float aspect, float x, float y, vtg_vec3 *origin, vtg_vec3 *direction);
/* The same two in the camera's own frame. The ray is the point at a depth of 1. */
vtg_vec3 lens_project(full_lens lens, float aspect, vtg_vec3 seen);
vtg_vec3 lens_ray(full_lens lens, float aspect, float x, float y);
/* The rotation to draw with. */
vtg_quat shot_with_dutch(const shot *s);
/* After the eye has moved from `eye_was`: turns so that the point lies the same way as it did. */
void shot_keep_in_sight(shot *s, vtg_vec3 eye_was, vtg_vec3 point, vtg_quat basis);

#endif
