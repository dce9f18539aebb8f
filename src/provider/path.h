/* A curve through points, measured by arc length. */
#ifndef VTG_PROVIDER_PATH_H
#define VTG_PROVIDER_PATH_H

#include "provider/provider.h"

typedef struct path {
    object base;
    cell points, rolls;
    bool closed;
    int kind;
    cell lengths; /* doubles: the travel at the start of each part of each span, and then the whole */
} path;

extern const class vtg_path_class;

/* NULL unless it is a Path with points. The other functions need that. */
path *path_ready(store *s, vtg_id id);
double path_length(const path *p);
/* Wraps round a closed path, and stops at the ends of an open one. */
double path_limit(const path *p, double travel);
/* The travel at a point, from 0. */
double path_knot(const path *p, size_t index);
vtg_vec3 path_point(const path *p, double travel);
vtg_vec3 path_heading(const path *p, double travel);
float path_roll(const path *p, double travel);
/* The travel that is nearest to `point`, within `reach` of `from`. It is not wrapped. */
double path_nearest(const path *p, vtg_vec3 point, double from, double reach, int tries);

#endif
