/* A cutscene. All that it shows follows from `time`, so it can be sought, and edited while it plays. */
#ifndef VTG_DIRECTOR_SEQUENCE_H
#define VTG_DIRECTOR_SEQUENCE_H

#include "director/behaviour.h"

extern const class vtg_sequence_class;

#endif
