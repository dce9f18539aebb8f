/* Where an eye that is off its blend's line looks: at the subject while that is in sight, and on a long way
 * round, where it is going. It is a turn added to the blend's, which dies away toward the end. */
#ifndef VTG_GAZE_H
#define VTG_GAZE_H

#include "view/route.h"

typedef struct gaze {
    float yaw, pitch, yaw_rate, pitch_rate;

} gaze;

typedef struct gaze_input {
    const route *route; /* NULL if it has none */
    const probe *probe;
    vtg_vec3 wanted; /* the eye that the shot was aimed from */
    float dt, duration, max_turn_speed;
    bool keeps_subject;
} gaze_input;

extern const field vtg_gaze_fields[];

void gaze_step(gaze *g, const gaze_input *in, const shot *s, vtg_quat basis);

static inline bool gaze_is_turned(const gaze *g) { return g->yaw != 0 || g->pitch != 0; }

static inline vtg_quat gaze_apply(const gaze *g, vtg_quat rotation, vtg_quat basis) {
    return gaze_is_turned(g) ? turn_apply(rotation, (turn){g->yaw, {g->pitch, 0, 0}}, 1, basis) : rotation;
}

#endif
