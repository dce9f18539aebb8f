/* The command line. */
#ifndef VTG_APP_OPTIONS_H
#define VTG_APP_OPTIONS_H

#include "base/overrides.h"

typedef enum command { VIEW, RUN, SURVEY, CHECK, REPLAY, NEW, IMPORT } command;

enum { SHOW_HELP = 1, SHOW_DEBUG = 2, SHOW_OUTSIDE = 4, SHOW_PANEL = 8, SHOW_SPLIT = 16 };

/* What a survey measures: lunges a minute, and percentages of frames. */
typedef enum flaw { LUNGES, CRAMPED_FRAMES, HIDDEN_FRAMES, FLAW_COUNT } flaw;

extern const char *const flaw_names[FLAW_COUNT];

/* One of a survey's short runs. The angles are in degrees. */
typedef struct trial_plan {
    vtg_vec3 start;
    float heading, turn;
} trial_plan;

typedef struct options {
    command command;
    const char *script, *recording; /* a NULL script is the built-in one */
    const char *level, *trace, *screenshot, *report, *record, *against;
    const char *model, *output, *animation; /* for import */
    double seconds, fps, scale, from, to;   /* `seconds` and `scale` are 0 when not given */
    uint64_t seed;
    vtg_vec3 spawn;
    overrides overrides;
    trial_plan trial;
    double limits[FLAW_COUNT]; /* INFINITY for none */
    bool has_spawn, has_trial, window, watch, stick;
    int width, height;
    unsigned show;
} options;

/* Returns -1 to go on, or the status to exit with. */
int options_parse(int count, char **arguments, options *o);

#endif
