/* A view's active camera itself, as bytes. The layout is in docs/formats.md. */
#ifndef VTG_STORAGE_STATE_PACKET_H
#define VTG_STORAGE_STATE_PACKET_H

#include "world/world.h"

/* Makes the packet's camera, and shows it. A failure changes nothing. */
vtg_result state_packet_read(core *c, view *v, const void *packet, size_t size);

#endif
