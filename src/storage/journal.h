/* A recording is a journal of the host's calls, cut into frames. The format is in docs/formats.md. */
#ifndef VTG_STORAGE_JOURNAL_H
#define VTG_STORAGE_JOURNAL_H

#include "world/world.h"

#define RECORDING_MAGIC "VTGR"
#define MAX_FRAME_BYTES ((size_t)16 << 20)

enum { RECORDING_VERSION = 3, MAX_ARGUMENTS = 8 };

/* Stored, so new ones go at the end. */
typedef enum operation {
    OP_STEP,
    OP_MOUSE,
    OP_INPUT,
    OP_PLACE,
    OP_SAMPLE,
    OP_TELEPORT,
    OP_SHIFT,
    OP_PARAM,
    OP_EMIT,
    OP_TIME_SCALE,
    OP_CREATE,
    OP_DESTROY,
    OP_SET,
    OP_EASE,
    OP_ACTIVATE,
    OP_FINISH_BLEND,
    OP_MATCH,
    OP_SNAP,
    OP_RECEIVE,
    OP_UNPACK,
    OP_RESTORE,
    OP_MOVE_BY,
    OP_ZOOM_BY,
    OP_FLING,
    OP_FLING_ZOOM,
    OP_PLAY,
    OP_SKIP,
    OP_BORROW,
    OP_GIVE_BACK,
    OP_DIRECT,
    OP_BEGIN, /* a save of the world as it was when the recording started */
    OP_HELD,  /* what one device held then */
    OP_FUNCTION,
    OP_CALLED, /* a function of the host's. Its own calls follow, and then its result */
    OP_RESULT,
    OP_STEPPING, /* the step has begun, and all that is left of the frame happened inside it */
    OP_PORTAL,
    OP_TOUCH,
    OP_CALL,   /* any method, by name. Until version 3 each had its own code, which old_calls.c reads */
    OP_FINGER, /* one that was down when the recording started: on the view, or among its InputCursor's */
    OP_LOOK,
    OP_GYRO,
    OP_GYRO_HELD, /* what one had sent when the recording started */
    OP_COUNT
} operation;

/* Arguments are in Vantage's own space. What scripts and callbacks do is left out: a replay runs them. */
void journal_note(core *c, operation op, const vtg_value *arguments, size_t count, const change *changes,
                  size_t change_count);
void journal_begin_frame(core *c, double dt);
void journal_end_frame(core *c, double dt);
void journal_input(core *c, const event *e);
/* Of what every view shows. */
uint32_t journal_digest(const core *c);

static inline void journal_miss(core *c, operation op) {
    if (!c->store.callbacks && c->author.owner == HOST_OWNER) c->unrecorded |= (uint64_t)1 << op;
}

#define JOURNAL_CHANGES(world, op, changes, change_count, ...)                                               \
    do {                                                                                                     \
        if (!(world)->core->recorder) {                                                                      \
            journal_miss((world)->core, op);                                                                 \
            break;                                                                                           \
        }                                                                                                    \
        const vtg_value noted[] = {__VA_ARGS__};                                                             \
        journal_note((world)->core, op, noted, COUNT(noted), changes, change_count);                         \
    } while (0)
#define JOURNAL(world, op, ...) JOURNAL_CHANGES(world, op, NULL, 0, __VA_ARGS__)

#endif
