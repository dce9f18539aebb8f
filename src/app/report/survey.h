/* What a survey has found, and its page. */
#ifndef VTG_APP_SURVEY_H
#define VTG_APP_SURVEY_H

#include "game/trial.h"
#include "level/tiles.h"
#include "report/study.h"

enum { SURVEY_FPS = 60, WORST_PLACES = 10 };

typedef struct tally {
    long frames, flaws[FLAW_COUNT]; /* lunges, and frames of the other two */
} tally;

/* One trial. */
typedef struct outcome {
    trial_plan plan;
    tally tally;
    float badness;
    long worst_frame; /* from 1 */
    vtg_vec3 worst_at;
} outcome;

typedef struct bad_place {
    outcome outcome;
    char why[WHY_SIZE];
    char *jpeg; /* NULL if there was nothing to draw with */
    size_t jpeg_size;
} bad_place;

typedef struct survey {
    tiles tiles;
    tally *tallies; /* of the frames in which the player was on each tile */
    tally whole;
    outcome *outcomes;
    size_t outcome_count;
    bad_place worst[WORST_PLACES];
    int worst_count;
} survey;

/* Lunges a minute, or a percentage of frames. */
static inline double tally_figure(const tally *t, flaw which) {
    return (which == LUNGES ? 60 * SURVEY_FPS : 100) * (double)t->flaws[which] / fmax((double)t->frames, 1);
}

void survey_write(FILE *file, const survey *v, const options *o, const level *l);

#endif
