/* A view's pose in 24 bytes. The layout is in docs/formats.md. */
#ifndef VTG_STORAGE_POSE_PACKET_H
#define VTG_STORAGE_POSE_PACKET_H

#include "camera/remote_camera.h"
#include "view/view.h"
#include <vantage/storage.h>

void pose_packet_write(const view *v, double time, uint8_t packet[VTG_POSE_PACKET_SIZE]);
vtg_result pose_packet_read(heap *h, const void *packet, size_t size, report *news);

#endif
