/* Measures the default view in every frame, in memory that does not grow. */
#ifndef VTG_APP_STUDY_H
#define VTG_APP_STUDY_H

#include "game/session.h"
#include "report/reasons.h"

#define CLEARANCE_LIMIT 2.0f

enum { MAX_BUCKETS = 1024, MOST_OF_A_KIND = 100, MAX_BOOMS = 16, MAX_SPANS = 2000, NAME_SIZE = 256 };

typedef enum measure { SPEED, TURN_RATE, ACCELERATION, FIELD_OF_VIEW, CLEARANCE, MEASURE_COUNT } measure;

/* The lines of the reasons' charts come after the measures. */
enum { MAX_SERIES = MEASURE_COUNT + MAX_REASON_LINES };

typedef enum finding_kind {
    JUMP,
    CUT,
    POP,
    LUNGE,
    INSIDE_WALL,
    WALL_CONTACT,
    HIDDEN,
    OFF_SCREEN,
    CRAMPED,
    NEEDLESS,
    FIGHTER_LOST, /* this and the rest need a lock */
    FADED,
    FINDING_KINDS
} finding_kind;

enum { MAX_FINDINGS = MOST_OF_A_KIND * FINDING_KINDS };

typedef struct boom {
    vtg_id camera;
    float length;
} boom;

typedef struct sample {
    double time;
    vtg_transform eye;
    vtg_vec3 target, velocity;
    vtg_vec3 head, head_velocity; /* the target's, in the eye's own frame */
    vtg_vec3 target_velocity;
    boom booms[MAX_BOOMS]; /* of the cameras that are in the picture */
    int boom_count;
    vtg_id camera;
    float fov, clearance, step, turn, target_step;
    bool cut, has_target, switched, pulled_in, flat, travelling;
} sample;

/* A run of frames: the least and most of each measure, and where things were at its end. */
typedef struct bucket {
    double time;
    float low[MAX_SERIES], high[MAX_SERIES];
    vtg_vec3 eye, target;
    bool has_target, cut, flat;
} bucket;

typedef struct finding {
    finding_kind kind;
    double start, end;
    float metres, radians; /* a lunge has its change of speed in `metres` */
    bool announced;        /* by view.cut */
    char camera[NAME_SIZE];
    char why[WHY_SIZE]; /* at its worst if it has a size, and else at its start */
} finding;

typedef struct span {
    double start;
    char camera[NAME_SIZE];
} span;

typedef struct study {
    const char *script;
    sample now, before, earlier;
    char camera[NAME_SIZE];
    double start;
    long frames, cuts, silent_jumps, too_close, counts[FINDING_KINDS], frames_of[FINDING_KINDS];
    float worst_pop;
    long steady_frames; /* in a row, with no cut, switch or blend */
    bool is_broken_off; /* since the last frame */
    double lunged_at;
    vtg_id foe;
    vtg_vec3 foe_place;
    double framed_from; /* when the swing to that foe is over */
    long locked_frames,
        facing_frames;     /* with a lock; and of those, after the swing and with no wall between */
    float least_clearance; /* of a colliding camera */
    double boom_sum;       /* of the distance to the head, in the frames that have a boom */
    long boom_frames;
    double running_seconds, veered; /* while the target runs: the radians of yaw that were not the player's */
    bool detailed;                  /* for a report */
    bool explains;                  /* a report needs that, and so does `veered` */
    reasons reasons;

    bucket buckets[MAX_BUCKETS];
    finding findings[MAX_FINDINGS];
    span spans[MAX_SPANS];
    size_t bucket_count, finding_count, span_count;
    long bucket_frames;
    bool ongoing[FINDING_KINDS];
    finding *open[FINDING_KINDS];
} study;

/* The caller frees it. */
study *study_new(const char *script, const options *o);
/* The next frame does not follow from the last. */
void study_forget_motion(study *t);
void study_frame(study *t, session *s);

static inline double study_percent(const study *t, finding_kind kind) {
    long frames = kind == FIGHTER_LOST ? t->facing_frames : kind == FADED ? t->locked_frames : t->frames;
    return 100 * (double)t->frames_of[kind] / fmax((double)frames, 1);
}

static inline double study_times_a_minute(const study *t, finding_kind kind) {
    return 60 * (double)t->counts[kind] / fmax(t->now.time - t->start, 1);
}

/* In degrees for each second of running. */
static inline double study_veer(const study *t) {
    return t->veered * 180 / PI / fmax(t->running_seconds, 1e-9);
}

void trace_begin(FILE *file);
void trace_frame(FILE *file, const study *t);
/* `other` may be NULL. */
void report_write(FILE *file, const study *t, const study *other, const level *l);

#endif
