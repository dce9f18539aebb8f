/* A world with its level and script, and what moves it: the game, or a recording. */
#ifndef VTG_APP_SESSION_H
#define VTG_APP_SESSION_H

#include "base/options.h"
#include "game/game.h"
#include "level/level.h"

/* What a recording says of how it was made. */
typedef struct origin {
    char script[4096], level[4096]; /* empty for the built-in ones */
    double scale;
    int64_t digest; /* of the script's main file */
} origin;

typedef struct session {
    vtg_world *world;
    vtg_id view;
    vtg_script *script;
    const char *script_path;
    level *level; /* NULL for empty space */
    game game;

    FILE *tape; /* being read or written */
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
bool session_replay(session *s, const char *recording, const char *script, level *l, FILE *prints);
bool session_record(session *s, const char *path);
/* False if the recording could not be written. */
bool session_close(session *s);

/* Moves the game and steps the world. */
void session_step(session *s, double dt);
/* False at the end of the recording. */
bool session_replay_step(session *s);

static inline double session_time(const session *s) { return vtg_time(s->world, VTG_CLOCK_REAL); }

bool origin_read(const char *recording, origin *out);
int64_t script_digest(const char *path);
const char *script_name(const char *path);

#endif
