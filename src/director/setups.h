/* The places that a camera could film a talk from, and whether each can see. */
#ifndef VTG_SETUPS_H
#define VTG_SETUPS_H

#include "camera/framing.h"

enum { MAX_ACTORS = 4 };

typedef enum setup_kind { ESTABLISHING, TWO_SHOT, OVER_SHOULDER, CLOSE_UP, REACTION, SETUP_KINDS } setup_kind;

typedef struct actor {
    vtg_id id;
    vtg_vec3 feet, eyes;
    float height;
} actor;

typedef struct cast_list {
    actor actors[MAX_ACTORS];
    int count;
    int speaker, listener; /* places in `actors` */
    const viewport *viewport;
    const probe *probe;
} cast_list;

typedef struct setup {
    setup_kind kind;
    int variant;
    float side;         /* 1 or -1: of the line from the speaker to the listener */
    int subject, other; /* whom it favours, and the other end of its line */
    single single;      /* for the last three kinds, */
    float turn;         /* with its angle from the line */
    pair pair;          /* for the first two */
    float fov;
    shot shot;
} setup;

/* Each kind has several, from the best to the most cramped. False past the last. */
bool setup_make(setup *out, const cast_list *cast, setup_kind kind, int variant, float side);
/* Whether the face is in the picture, and no wall or other actor is in the way. */
bool shot_sees(const shot *s, const cast_list *cast, int who);
/* The same for all whom the setup is of, from an eye that is clear of walls and actors. */
bool setup_is_clear(const setup *s, const cast_list *cast);
/* Positive on the side of the line between two actors that a setup's side of 1 is. In metres. */
float side_of_line(const cast_list *cast, int from, int to, vtg_vec3 point);
/* The 30 degree rule, for each actor who is in both. A change of size by `least_growth` serves as well. */
bool cut_is_clean(const shot *from, const shot *to, const cast_list *cast, float least_growth);

#endif
