/* The command line. */
#ifndef VTG_APP_OPTIONS_H
#define VTG_APP_OPTIONS_H

#include "base/support.h"

typedef enum command { VIEW, RUN, CHECK, REPLAY, NEW, IMPORT } command;

enum { SHOW_HELP = 1, SHOW_DEBUG = 2, SHOW_OUTSIDE = 4, SHOW_PANEL = 8, SHOW_SPLIT = 16 };

typedef struct options {
    command command;
    const char *script, *recording; /* a NULL script is the built-in one */
    const char *level, *trace, *screenshot, *report, *record, *against;
    const char *model, *output, *animation; /* for import */
    double seconds, fps, scale, from, to;   /* `seconds` and `scale` are 0 when not given */
    uint64_t seed;
    vtg_vec3 spawn;
    bool has_spawn, window, watch;
    int width, height;
    unsigned show;
} options;

/* Returns -1 to go on, or the status to exit with. */
int options_parse(int count, char **arguments, options *o);

#endif
