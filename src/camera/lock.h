/* How a FollowCamera moves while it is locked on, and as it lets go. lock.c has the method. */
#ifndef VTG_CAMERA_LOCK_H
#define VTG_CAMERA_LOCK_H

#include "camera/ringside.h"
#include "input/viewport.h"

enum { RIG_CHANNELS = 6 };

/* A camera on a boom, whose view may be turned from that. */
typedef union rig {
    struct {
        float yaw, pitch; /* of the view */
        float boom_yaw, boom_pitch, distance;
        float sink; /* metres by which the boom starts below the head */
    };

    float channel[RIG_CHANNELS];
} rig;

typedef struct lock {
    link foe;
    float height, turn_speed;
    vtg_id on_lost;

    bool holds, eases; /* it is locked on; it has let go, and `offset` is dying away */
    vtg_id held;       /* the foe of the last frame, or 0 */
    rig at, rate, acceleration;
    rig offset; /* from where the camera would be with no lock */
    float phase;
    int64_t ticks; /* since it last chose a seat */
    float bearing; /* from the hero to the foe, as far as that can be trusted */
    seat seat;
    vtg_vec3 foe_was; /* from the head, in the view's basis */
    float drop_was;
} lock;

/* What it is told in each frame. Places are in the world. */
typedef struct lock_input {
    const probe *probe; /* NULL if nothing collides */
    vtg_vec3 head, feet, velocity, foe;
    float drop;      /* how far above the pivot the boom starts */
    vtg_vec3 pushed; /* how far walls have moved the eye */
    full_lens lens;
    float pitch, distance; /* the camera's own */
    extent pitch_limits;
} lock_input;

#define LOCK_FIELD(text, member, of_kind) ALIAS(text, lock.member, of_kind)
#define LOCK_PROPERTIES                                                                                      \
    {LOCK_FIELD("lock", foe, PROVIDER),                                                                      \
     .doc = "The feet of a foe. It keeps that and its target in the picture, and the player's look waits."}, \
        {LOCK_FIELD("lock_height", height, NUMBER), .initial = NUMBER_VALUE(1.8), .max = 1000, .unit = "m",  \
         .doc = "How tall the foe is."},                                                                     \
        {LOCK_FIELD("lock_turn_speed", turn_speed, NUMBER), .initial = NUMBER_VALUE(4), .max = 20,           \
         .unit = "rad/s", .doc = "The fastest that it turns for a lock."},                                   \
    {                                                                                                        \
        LOCK_FIELD("on_lock_lost", on_lost, FUNCTION),                                                       \
            .doc = "Called with the camera when the foe is destroyed or loses its pose. `lock` is then nil." \
    }

extern const field vtg_lock_fields[];

/* Where the foe is. False if there is none; one that has been lost is dropped, and the handler is called. */
bool lock_find_foe(lock *l, const object *camera, const frame *f, vtg_vec3 *place);
/* Takes over a camera that was at `free` in the last frame, but for any offset, and turning at this rate. */
void lock_take(lock *l, rig free, float yaw_rate);
/* Goes at once to where it would have come to. */
void lock_settle(lock *l, const frame *f, const lock_input *in);
void lock_step(lock *l, const frame *f, const lock_input *in);
/* The camera takes on the view's yaw and its rate. All else eases back to `free`. */
void lock_release(lock *l, rig free);
/* Gives `free` with what is left of the offset. */
rig lock_ease(lock *l, rig free, double dt);
/* Holds the view to this yaw, and the boom with it. */
void lock_stop_at(lock *l, float yaw);
/* Turns the whole of it about the view's up. */
void lock_turn_with(lock *l, float turn);

#endif
