/* A shot is all that a camera decides in a frame. Blends and settling are arithmetic on shots. */
#ifndef VTG_MATH_SHOT_H
#define VTG_MATH_SHOT_H

#include "math/rotation.h"

#define MIN_FOV 0.001f
#define MAX_FOV 3.1f
#define MIN_CLIP 1e-4f
#define DEFAULT_LENS ((vtg_lens){DEGREES(60), 0.1f, 1000, 0})

typedef struct shot {
    vtg_transform pose;
    vtg_lens lens;
    vtg_vec3 shake, shake_turn; /* in the camera's frame; the view adds them last */
    vtg_vec3 pivot;             /* where the boom starts */
    vtg_vec3 subject;           /* what an orbit blend goes round */
    bool has_subject;
} shot;

#define DEFAULT_SHOT ((shot){.pose.rotation = IDENTITY, .lens = DEFAULT_LENS})

/* The difference of two shots, or its rate. */
enum { SHOT_CHANNELS = 17 };

typedef union shot_delta {
    struct {
        vtg_vec3 position;
        turn turn;
        vtg_lens lens;
        vtg_vec3 shake, shake_turn;
    };

    float channel[SHOT_CHANNELS];
} shot_delta;

shot_delta shot_between(const shot *from, const shot *to, vtg_quat basis, turn *memory);
shot_delta shot_rate(const shot *from, const shot *to, float dt, vtg_quat basis);
void shot_apply(shot *s, const shot_delta *delta, float amount, vtg_quat basis);
/* Whether eye, rotation and lens are all within a tolerance: metres, and radians. */
bool shot_near(const shot *a, const shot *b, float distance, float angle);
void shot_move(shot *s, vtg_vec3 delta);
/* Brings the lens into range. False if the rest is past repair. */
bool shot_repair(shot *s);

static inline bool is_ortho(vtg_lens lens) { return lens.ortho_height > 0; }

/* Half the height of the picture at this depth. */
static inline float lens_half_height(vtg_lens lens, float depth) {
    return is_ortho(lens) ? lens.ortho_height / 2 : tanf(lens.fov / 2) * depth;
}

#endif
