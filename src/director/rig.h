/* One shot of a replay: where its eye is at each moment, and how it frames. Nothing here has a past, since
 * the whole clip is known. */
#ifndef VTG_DIRECTOR_RIG_H
#define VTG_DIRECTOR_RIG_H

#include "collision/probe.h"
#include "director/reel.h"
#include "input/viewport.h"

#define WIDEST_FOV 1.3f
#define SMALLEST_SIZE 0.2f /* of the picture's height, that the subject is */
/* The share of a planned eye's room that is certain between the moments at which it was tried. */
#define ASSURED_ROOM 0.7f
#define LONGEST_LAG 1.0f /* seconds */

enum { BOOM_KEYS = 16 };

typedef enum rig_kind { STILL, LEADING, TRAILING, BESIDE, SAFE, NO_RIG } rig_kind;

/* What is filmed. */
typedef struct clip {
    const reel_track *subject, *other; /* `other` may be NULL */
    vtg_vec3 origin;
    float height;
    const viewport *viewport;
    const probe *probe;
} clip;

typedef struct replay_rig {
    int kind;
    double from, until;
    double first, last;     /* the unbroken time round it, which smoothing must not reach out of */
    vtg_vec3 place;         /* of a still eye */
    vtg_vec3 offset;        /* of a moving one, from the subject's path */
    float reach[BOOM_KEYS]; /* of a safe one: the share of the offset that is clear, from start to end */
    float lag;              /* seconds by which that is ahead on the path */
    float size, distance;   /* the subject's share of the picture's height, when it is this far away */
    float push;             /* the share by which that grows, from start to end */
    float aside;            /* how far right of the subject it looks, in halves of the picture */
    bool is_pair;           /* it keeps the other in the picture too */
} replay_rig;

extern const field vtg_rig_fields[];
extern const char *const vtg_rig_kinds[];

/* The point of a body that must be seen. */
vtg_vec3 clip_chest(const clip *c, const reel_track *of, double time);
/* The same with its jolts taken out. It has no lag. */
vtg_vec3 clip_path(const clip *c, const reel_track *of, const replay_rig *r, double time);
/* The tangent of half the field of view that holds two bodies, looking between them. Infinite if none does.
 */
float clip_pair_lens(const clip *c, vtg_vec3 eye, vtg_vec3 a, vtg_vec3 b);

/* Whether the second takes the first on, with no cut. */
bool rig_goes_on(const replay_rig *last, const replay_rig *r);
float rig_reach(const replay_rig *r, float progress);
vtg_vec3 rig_eye(const replay_rig *r, const clip *c, double time);
/* It sets the pose, the field of view, the focus and the subject. */
void rig_frame(const replay_rig *r, const clip *c, double time, shot *s);

#endif
