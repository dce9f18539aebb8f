/* What the stages did in the last two frames, for explanations. Nothing is noted unless a view is explaining.
 */
#ifndef VTG_OBJECT_TRACE_H
#define VTG_OBJECT_TRACE_H

#include "object/store.h"

typedef enum turn_cause {
    BY_PLAYER,
    BY_LEASH,
    BY_RECENTRING,
    BY_LOCK,
    BY_WHISKERS,
    BY_SLOPE,
    BY_PLATFORM,
    BY_RECOIL,
    TURN_CAUSES
} turn_cause;

typedef struct trace_entry {
    uint64_t frame;
    vtg_id subject; /* the camera, cursor or view that was stepping */

    /* A stage has a name, or else the class or modifier that did it. */
    bool is_stage;
    const char *name;
    vtg_id part;
    float moved, turned;
    vtg_transform made;

    /* Any other entry is a turn of the look. */
    turn_cause cause;
    float yaw, pitch;
} trace_entry;

static inline size_t trace_count(const store *s) { return s->trace.size / sizeof(trace_entry); }

static inline trace_entry *trace_at(const store *s, size_t index) {
    return (trace_entry *)s->trace.data + index;
}

/* Drops all but the last frame's entries, and those made since. */
void trace_begin_frame(store *s);
/* Without the memory, these note nothing. A stage has a `name` or a `part`. */
void trace_stage(store *s, vtg_id subject, const char *name, vtg_id part, vtg_transform given,
                 vtg_transform made);
/* A camera's class is given nothing, so it is measured from what it made in the frame before. */
void trace_class(store *s, vtg_id camera, vtg_transform made);
void trace_add_turn(store *s, vtg_id subject, turn_cause cause, float yaw, float pitch);

static inline void trace_turn(store *s, const object *subject, turn_cause cause, float yaw, float pitch) {
    if (s->traces) trace_add_turn(s, subject->id, cause, yaw, pitch);
}

#endif
