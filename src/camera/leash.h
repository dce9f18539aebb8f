/* How a FollowCamera turns by itself. leash.c has the method. */
#ifndef VTG_CAMERA_LEASH_H
#define VTG_CAMERA_LEASH_H

#include "camera/whiskers.h"

/* A turn to where it should rest, which ends exactly. */
typedef struct glide {
    float angle, duration, time; /* a duration of 0 is none */
    float heading;               /* the target's, that the last was made for */
    bool done;
} glide;

typedef struct leash {
    float yaw, yaw_rate;
    float still;   /* seconds for which the target has not moved */
    float phase;   /* of the ticker */
    int64_t ticks; /* since the whiskers last felt */
    float cramped; /* seconds for which they have found no room */
    float escape;  /* rad/s, toward room */
    float side;    /* the sign of the last escape, while the target still comes toward the camera; else 0 */
    float advised_rise, rise_goal, rise; /* the whiskers' pitch, as given and after each of two lags */
    glide glide;
} leash;

/* What it is told in each frame. */
typedef struct leash_input {
    const probe *probe; /* NULL if it has no whiskers, or nothing collides */
    stance stance;      /* at the end of the frame */
    float dt;
    float share;   /* of the steering that is the camera's own, and not the player's */
    float heading; /* the target's */
    float leash, whiskers;
    float recentre_delay; /* INFINITY for never */
    float boom_length;
    float auto_turn;  /* scales the pace of a glide */
    bool keeps_pitch; /* the player has chosen one */
} leash_input;

/* They keep the names that they have in saves. */
#define LEASH_STATE                                                                                          \
    STORED_AS("yaw", turning.yaw, NUMBER), STORED_AS("yaw_rate", turning.yaw_rate, NUMBER),                  \
        STORED_AS("still", turning.still, NUMBER), STORED_AS("advice.rise", turning.advised_rise, NUMBER),   \
        STORED_AS("rise_goal", turning.rise_goal, NUMBER), STORED_AS("rise", turning.rise, NUMBER),          \
        STORED_AS("glide.angle", turning.glide.angle, NUMBER),                                               \
        STORED_AS("glide.duration", turning.glide.duration, NUMBER),                                         \
        STORED_AS("glide.time", turning.glide.time, NUMBER),                                                 \
        STORED_AS("glide.heading", turning.glide.heading, NUMBER),                                           \
        STORED_AS("glide.done", turning.glide.done, BOOL), NESTED(turning, vtg_leash_fields)

extern const field vtg_leash_fields[];

/* Starts at this yaw with no past. */
void leash_start(leash *l, float yaw);
/* Takes the whiskers' pitch at once. */
void leash_settle(leash *l, const leash_input *in);
/* Ends any turn, for a player who has taken over. */
void leash_drop(leash *l);
/* The same, and gives the rate at which it was turning. `pace` is that of a glide. */
float leash_hand_over(leash *l, float pace);
/* Turns it along with what the target stands on, or with a portal. */
void leash_turn_with(leash *l, float turn);

/* What a step has turned it by, in radians. */
typedef struct leash_turns {
    float trailed, escaped, glided;
} leash_turns;

leash_turns leash_step(leash *l, const leash_input *in);

#endif
