/* A world with its level and script, and what moves it: the game, or a recording. */
#ifndef VTG_APP_SESSION_H
#define VTG_APP_SESSION_H

#include "base/options.h"
#include "game/game.h"
#include "level/level.h"

typedef struct session {
    vtg_world *world;
    vtg_id view;
    vtg_script *script;
    const char *script_path;
    level *level; /* NULL for empty space */
    game game;

    const overrides *overrides;
    struct session *source; /* with --stick: the recording, which gives only its input */
    FILE *tape;             /* being read */
    const char *tape_path;
    vtg_replay *replay;
    vtg_replay_status status;
    long frames, first_difference; /* counted from 1; 0 for none */
    double dt, step_seconds;       /* of the last frame; and the total that steps took */

    FILE *prints; /* where a script's print goes; NULL drops that and its faults */
    void (*listen)(const char *line, bool is_error);
    int faults;
    char error[1024];
} session;

/* Each says why it failed, and leaves nothing to close. A NULL script is the built-in one. */
bool session_play(session *s, const options *o, level *l, FILE *prints);
bool session_replay(session *s, const options *o, const char *script, level *l, FILE *prints);
void session_close(session *s);
/* The file stays the caller's. */
bool session_record(session *s, FILE *file, const char *path);
bool session_stop_recording(session *s);
/* Opens a recording only as far as its notes. */
bool session_peek(session *s, const char *recording);

/* Moves the game and steps the world. */
void session_step(session *s, double dt);
/* False at the end of the recording. */
bool session_replay_step(session *s);

/* Makes its view note what an explanation needs, from the next frame on. A recording does not hold that. */
static inline void session_explain(const session *s) { explanation_of(s->world, s->view); }

/* From 0 to 1, through a recording. */
double session_progress(const session *s);

static inline double session_time(const session *s) { return vtg_time(s->world, VTG_CLOCK_REAL); }

int64_t script_digest(const char *path);
const char *script_name(const char *path);

#endif
