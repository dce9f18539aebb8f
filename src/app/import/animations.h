#ifndef VTG_APP_ANIMATIONS_H
#define VTG_APP_ANIMATIONS_H

#include "import/accessors.h"

/* glTF's names for the channels, in their order. A lens's are by whether it is orthographic. */
extern const char *const node_paths[NODE_CHANNELS], *const lens_types[2], *const lens_paths[2][LENS_CHANNELS];

/* Gives the nodes and the cameras their keys. */
bool gltf_read_animations(storage *s, const json_list *nodes);

#endif
