/* The poses of some targets over time: a ring for each, all in one block of a fixed size. */
#ifndef VTG_DIRECTOR_REEL_H
#define VTG_DIRECTOR_REEL_H

#include "object/store.h"

enum { MAX_TRACKS = 256, SAMPLES_PER_SECOND = 60 };

#define MAX_REEL_TIME 1e9

typedef struct reel {
    cell bytes;      /* shared with snapshots and clips until it is written */
    cell targets;    /* whose each track is */
    vtg_vec3 origin; /* added to every position, so that a shift need not write the block */
} reel;

/* Saves hold these two as they are, so neither has padding. */
typedef struct reel_sample {
    double time;
    vtg_transform pose;
    uint32_t has_jumped; /* since the sample before */
} reel_sample;

typedef struct reel_track {
    uint32_t capacity, first, count, unused;
    reel_sample samples[];
} reel_track;

extern const field vtg_reel_fields[];

/* Gives it a block of its own, with these tracks and this much room. What still fits is kept. */
vtg_result reel_fit(reel *r, heap *h, const cell *targets, double seconds);
void reel_share(reel *copy, heap *h, const reel *r);
void reel_empty(reel *r, heap *h);
/* For one that has come from a save. */
bool reel_is_sound(const reel *r);

static inline size_t reel_track_count(const reel *r) {
    return r->bytes.box ? value_items(&r->targets.value) : 0;
}

reel_track *reel_track_at(const reel *r, size_t index);
/* NULL if the target has none. */
reel_track *reel_track_of(const reel *r, vtg_id target);

/* The oldest is 0. */
static inline const reel_sample *track_sample(const reel_track *t, size_t index) {
    index += t->first;
    return &t->samples[index < t->capacity ? index : index - t->capacity];
}

static inline const reel_sample *track_newest(const reel_track *t) { return track_sample(t, t->count - 1); }

/* The reel must have been fitted, and the sample must be no older than the track's newest. */
void track_add(reel_track *t, reel_sample sample);
/* The last sample at or before this time, or else the first. The rest of these also need a track that has
 * one. */
size_t track_index_at(const reel_track *t, double time);
/* Without the reel's origin. */
vtg_vec3 track_position(const reel_track *t, double time);
vtg_quat track_rotation(const reel_track *t, double time);

/* The time for which a track is unbroken round some moment, as far as it was asked to look. */
typedef struct stretch {
    double first, last;
    double next; /* when it jumps, or infinity */
} stretch;

stretch track_stretch(const reel_track *t, double time, double before, double after);

#endif
