/* A camera's `rings`: its distance and its lens at several pitches. */
#ifndef VTG_CAMERA_RINGS_H
#define VTG_CAMERA_RINGS_H

#include "object/store.h"

typedef enum ring_key { RING_PITCH, RING_DISTANCE, RING_FOV } ring_key;

extern const field vtg_ring_keys[];

/* Between the nearest ring on each side. `otherwise` serves for a ring that lacks the key. */
float rings_value(const cell *rings, float pitch, ring_key key, float otherwise);
vtg_result rings_check(store *s, const object *owner, const cell *rings);

#endif
