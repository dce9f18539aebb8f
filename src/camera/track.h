/* The last two shots of a camera or view: its velocity for a match, and what a jump is judged against. */
#ifndef VTG_CAMERA_TRACK_H
#define VTG_CAMERA_TRACK_H

#include "object/class.h"

typedef struct track {
    shot now, before;
    float dt; /* between the two; 0 when the velocity is not known */
} track;

extern const field vtg_track_fields[];

/* Whether `next` departs from the motion so far by more than is believable at this level of suspicion, plus
 * `slack` metres. */
bool track_jumps(const track *t, const shot *next, float dt, suspicion level, float slack);
/* `jolt` is a part of the move that is not velocity: the boom's pull-in. */
void track_push(track *t, const shot *next, float dt, vtg_vec3 jolt, bool jumped);

static inline shot_delta track_rate(const track *t, vtg_quat basis) {
    return shot_rate(&t->before, &t->now, t->dt, basis);
}

#endif
