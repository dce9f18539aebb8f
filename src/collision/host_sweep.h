/* The host's own physics, made safe against the flaws that it has declared. */
#ifndef VTG_COLLISION_HOST_SWEEP_H
#define VTG_COLLISION_HOST_SWEEP_H

#include "collision/mesh.h"
#include <vantage/collision.h>

typedef struct host_sweep {
    /* One question to the host. It gives a distance within the cast's reach, and a unit normal. */
    bool (*ask)(void *context, const cast *c, const vtg_filter *filter, vtg_hit *hit, vtg_value *what);
    void *context;
    float error;
    bool is_blind; /* to a shape that the sphere starts in */
    vtg_sweep_purpose purpose;
} host_sweep;

/* `what` gets the host's name for what was hit. */
bool host_sweep_run(const host_sweep *host, const cast *c, const vtg_filter *filter, vtg_hit *hit,
                    vtg_value *what);

#endif
