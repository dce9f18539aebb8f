/* Shows another machine's view. storage/pose_packet.c turns bytes into the reports that it takes. */
#ifndef VTG_CAMERA_REMOTE_CAMERA_H
#define VTG_CAMERA_REMOTE_CAMERA_H

#include "camera/camera.h"

#define REPORT_CLOCK_PERIOD 256.0 /* seconds after which the sender's clock wraps */

typedef struct report {
    double time;
    vtg_transform pose;
    float fov, ortho_height;
    int64_t cuts; /* changes when the sender cuts */
} report;

extern const class vtg_remote_camera_class;

void remote_accept(object *self, const frame *f, report news);

#endif
