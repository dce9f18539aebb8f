/* Decides which frames are cuts. Nothing else does.
 *
 * A class says only that it starts afresh, or that it jumped. A write to any property counts as having
 * jumped, and so does a leap of a target, of what a script returns, or of a camera's own pose, whatever made
 * it. None is yet a cut: the shot is compared with the course that it was on. After "I jumped" it must be
 * well off that course, by more than the player's own look explains; after "I start afresh" any visible move
 * will do. A camera is judged before its boom and settling, whose quick moves are not jumps, and passes on
 * only a jump that showed. The view then judges its own picture in the same way, since a blend may hide the
 * jump. Last, an eye on its way to a camera must not outrun its own pace, whatever pushed it. */
#ifndef VTG_OBJECT_CONTINUITY_H
#define VTG_OBJECT_CONTINUITY_H

#include "object/store.h"

#define NO_TIME 1e-6f /* seconds; a shorter frame gives no velocity */

static inline void say(const frame *f, jump level) {
    if (f->jump && *f->jump < level) *f->jump = level;
}

static inline void say_jumped(const frame *f) { say(f, MAY_JUMP); }

static inline void say_fresh(const frame *f) { say(f, WILL_JUMP); }

/* Whether anything has been said so far in this frame. */
static inline bool may_have_jumped(const frame *f) { return f->jump && *f->jump != NO_JUMP; }

/* An object that changes between steps keeps what it has to say for whoever samples it next. */
static inline jump object_jump(const object *o, const store *s) {
    return o->jumped_in == s->frame ? o->jump : NO_JUMP;
}

static inline void object_say(object *o, const store *s, jump level) {
    o->jump = object_jump(o, s) < level ? level : object_jump(o, s);
    o->jumped_in = s->frame;
}

static inline void object_say_jumped(object *o, const store *s) { object_say(o, s, MAY_JUMP); }

static inline void say_for(const frame *f, const object *o) { say(f, object_jump(o, f->store)); }

/* A target is written in every frame, so its motion is measured instead. */
static inline void continuity_note_write(object *o, const store *s, bool swapped) {
    if (!(o->class->roles & VTG_ROLE_TARGET)) object_say(o, s, swapped ? SWAPPED : MAY_JUMP);
}

/* For every write, even one that changes nothing. */
static inline void continuity_note_writer(object *o, const store *s) {
    if (o->written_in == s->frame) return;
    o->is_driven = o->written_in && o->written_in + 1 == s->frame;
    o->written_in = s->frame;
}

static inline bool object_is_driven(const object *o, const store *s) {
    return o->is_driven && o->written_in == s->frame;
}

/* A layer's fade is picking up speed, which may look like a leap but is none. */
static inline void object_note_surge(object *o, store *s) {
    *(o->class->roles & VTG_ROLE_CAMERA ? &o->surged_in : &s->part_surged_in) = s->frame;
}

static inline bool object_surges(const object *o, const store *s) {
    return o->surged_in == s->frame || s->part_surged_in == s->frame;
}

/* For poses that come with no word on whether they jumped. `slack` is extra metres that are believable. */
bool step_leaps(float step, float expected, float slack);
/* Keeps this turn in `last`, for the next call. */
bool turn_leaps(vtg_quat from, vtg_quat to, float *last);
/* In 2D, lengths are only large or small beside the picture. This is the `slack` for that. */
float flat_slack(float ortho_height);

/* The last pose that the host's or a script's code gave. */
typedef struct output {
    bool known;
    vtg_transform pose;
    float step, turn;
} output;

/* Keeps the pose, and says whether it leapt from the last. */
bool output_leaps(output *last, vtg_transform pose);

/* What a view's player has done to turn its picture, which is never a cut. */
typedef struct player_look {
    float turned, turned_before; /* radians, in this frame and the last */
    float wheeled;               /* steps, in this frame */
    float pointed;               /* pixels that the mouse and fingers have moved, in this frame */
    bool by_pointer;             /* the mouse or the wheel was used in this frame */
} player_look;

/* The last two shots of a camera or view: its velocity for a match, and its course. */
typedef struct track {
    shot now, before;
    float dt; /* between the two; 0 when the velocity is not known */
} track;

static inline shot_delta track_rate(const track *t, vtg_quat basis) {
    return shot_rate(&t->before, &t->now, t->dt, basis);
}

/* One frame of a camera or view, to be judged. */
typedef struct evidence {
    float dt;
    jump said;
    const player_look *look;
    vtg_vec3 pull_in; /* the part of the move that is the boom's, which is neither a jump nor velocity */
    bool may_zoom;    /* it is a camera with a boom. A view need not ask again what its cameras have */
    bool is_driven;   /* a script has written it in this frame and the last */
} evidence;

typedef enum verdict {
    MOVED,
    LEAPT, /* a jump that nobody asked for; two in a row are taken for speed */
    CUT
} verdict;

/* Adds a shot to the track. */
void track_push(track *t, const shot *next, const evidence *e, verdict v);

/* How fast a pose was moving, by which a leap is told that nothing has announced. */
typedef struct pace {
    float speed, turn_speed;
    bool known;
    float fov; /* the last */
} pace;

/* Says that the pose has jumped if its move is far more than its pace and the player explain. `excused` is
 * metres of the move that are a boom's. */
void continuity_watch(pace *p, const frame *f, vtg_transform from, const shot *to, float excused,
                      const player_look *look);
/* The same question of a view's eye on its way to a camera, after walls have had their say. */
bool continuity_outruns(const track *steady, const shot *next, const frame *f, const evidence *e,
                        float excused);
/* The same for its turn, of which `excused` radians are explained. */
bool continuity_whips(const track *steady, const shot *next, const frame *f, const evidence *e,
                      float excused);
/* Judges a camera's shot before the boom. Gives back what was said, unless no jump shows. */
jump continuity_judge_class(track *raw, const shot *next, const evidence *e, bool fresh);
/* Judges a camera's final shot. One that was `matched` starts afresh with no jump. */
void continuity_judge_camera(track *shown, const shot *next, const evidence *e, bool fresh, bool matched);
/* What an input's jump means for a blend of it. An input that `joins` has no weight yet. */
jump continuity_in_blend(jump said, bool joins);
/* What a change of camera means for a view. `matched` is the shot that the new one was matched to, or NULL.
 */
jump continuity_of_switch(const track *steady, const shot *matched);
verdict continuity_judge_view(const track *steady, const shot *next, const evidence *e);

extern const field vtg_track_fields[], vtg_output_fields[], vtg_pace_fields[];

#endif
