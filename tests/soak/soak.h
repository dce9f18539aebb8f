/* Switches, blends, edits, shakes, teleports and destroys at random, and checks every frame. */
#ifndef TESTS_SOAK_H
#define TESTS_SOAK_H

#include "level/body.h"
#include "level/level.h"

enum { CAMERAS = 12, WALKERS = 2, PLACES = 64, BEHAVIOURS = 2, RECENT = 128, SCRATCH = 4096 };

/* How the picture moved in one frame. */
typedef struct motion {
    float step, turn, zoom;
    float pulled_in; /* by walls, which is no jump */
    float size;      /* of an orthographic picture, or 0 */
    float looked;    /* radians of the turn that the player asked for */
    float set_off;   /* metres of the step that are a new blend's first */
    bool cut;
} motion;

typedef struct findings {
    long checked, cuts, not_finite, too_close, silent_jumps, transitions, forced_cuts;
    float least_clearance;
} findings;

typedef struct soak {
    vtg_world *world;
    level *level;
    uint64_t random;
    long frame;
    double dt;
    vtg_owner owner; /* of what it makes, so that what is left behind is collected */
    vtg_id view, cameras[CAMERAS], targets[WALKERS], behaviours[BEHAVIOURS];
    body walkers[WALKERS];
    vtg_vec3 places[PLACES]; /* where heads have been, which is clear of geometry */
    vtg_vec3 fingers[2];     /* z is 1 while one is down */

    vtg_id recent[RECENT]; /* the last objects that were drawn, of any class */
    size_t recent_count;
    vtg_value scratch[SCRATCH]; /* a ring, for the items of lists that are drawn */
    size_t scratch_used;

    /* For the checks. */
    struct {
        vtg_id camera;
        float length;
    } booms[RECENT];

    size_t boom_count;
    motion motions[3]; /* the last three frames, oldest first */
    vtg_transform last;
    float last_fov;
    vtg_id shown;
    long wheeled_in;
    findings found;
} soak;

static inline float between(soak *s, float low, float high) {
    return low + (high - low) * random_share(&s->random);
}

static inline int pick(soak *s, int count) { return (int)between(s, 0, (float)count) % count; }

/* draws.c: all from the library's own tables, so that what is added to those is soaked too */
/* An object of any class that has this role. */
vtg_id draw_object(soak *s, unsigned role);
/* Gives one of its properties another value, at once or by an ease. */
void draw_edit(soak *s, vtg_id object);
/* Calls one of its methods. */
void draw_call(soak *s, vtg_id object);
vtg_value draw_blend(soak *s);

/* checks.c */
void check_frame(soak *s);

#endif
