/* A cutscene. All that it shows follows from `time`, so it can be sought, and edited while it plays. */
#ifndef VTG_DIRECTOR_SEQUENCE_H
#define VTG_DIRECTOR_SEQUENCE_H

#include "director/behaviour.h"

#define MAX_SEQUENCE_TIME 1e9

extern const class vtg_sequence_class;

/* Each takes a Sequence, and a frame that serves the default view. */
vtg_result sequence_play(object *self, const frame *f, double from);
void sequence_skip(object *self, const frame *f);
double sequence_duration(const object *self);

#endif
