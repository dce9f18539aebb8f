/* The parts of a Mix. */
#ifndef VTG_MIX_CAMERA_H
#define VTG_MIX_CAMERA_H

#include "camera/camera.h"

size_t mix_count(const camera *self);
/* NULL if it is gone. `share` gets its weight over that of all that have a pose. */
const object *mix_part(const camera *self, const store *s, size_t index, float *share);

#endif
