/* Looks for the next shot of a replay. It draws rigs, plays each ahead through the clip until it fails, and
 * keeps the one that costs least. The draws depend only on the seed, so the work may be spread over any
 * number of frames. */
#ifndef VTG_DIRECTOR_SCOUTING_H
#define VTG_DIRECTOR_SCOUTING_H

#include "director/rig.h"
#include "director/setups.h"

enum { MAX_MOMENTS = 160, MAX_MARGIN = 24, SPOT_DRAWS = 24, SAFE_DRAWS = 24 };

/* What a search has done so far. */
typedef struct search_state {
    replay_rig best;
    float cost;
    float speed; /* of the replay, when it began */
    int64_t tried, draws;
} search_state;

/* What it is asked for. */
typedef struct brief {
    const clip *clip;
    const replay_rig *last; /* NULL for an opening */
    double from, clip_end;
    double min_duration, max_duration; /* in the clip's seconds */
    float speed;
    const vtg_value *spots;
    uint64_t dice;
} brief;

/* The clip at even moments from the brief's start, and what is wished of this shot. */
typedef struct survey {
    brief brief;
    replay_rig model; /* has the times that every draw shares */
    double step;
    int count, margin;    /* of moments; and of further ones on each side that `path` has */
    bool reaches_end;     /* its last moment is a teleport or the clip's end, and so must be a cut */
    bool is_final;        /* the clip's end */
    int shortest, wanted; /* in steps */
    int paired;           /* moments for which the other is unbroken */
    float size, unit;     /* `unit` is the subject's height over a person's */
    vtg_vec3 chest[MAX_MOMENTS], facing[MAX_MOMENTS], other[MAX_MOMENTS], path[MAX_MOMENTS + 2 * MAX_MARGIN];
    shot last_shots[2]; /* at the cut and just before, both as if the subject were at the cut */
    int sweeps;
} survey;

extern const field vtg_search_fields[];

/* survey.c */
void survey_make(survey *s, const brief *b);
/* The subject, and the other end of the line that a cut must not cross. */
cast_list survey_cast(const survey *s, int moment, bool is_pair);

/* rig_draws.c: false if this draw gives nothing. */
bool rig_draw(survey *s, int index, replay_rig *out);
void rig_draw_safe(survey *s, int index, replay_rig *out);

/* scouting.c */
search_state search_begin(int draws, float speed);
/* Goes on until it has tried this many in all. Sweeps past `most_sweeps` end the draws, though it still finds
 * a rig. */
void search_advance(search_state *state, const brief *b, int64_t tried, int most_sweeps);

static inline int64_t search_length(const search_state *state) { return state->draws + SAFE_DRAWS; }

#endif
