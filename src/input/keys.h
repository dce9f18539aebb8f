/* The names of keys, buttons and axes. A code is an index into one of these lists, and 0 is "none". */
#ifndef VTG_INPUT_KEYS_H
#define VTG_INPUT_KEYS_H

#include "object/field.h"

enum { KEY_WORDS = 3, AXIS_COUNT = 7 };

extern const char *const vtg_key_names[], *const vtg_axis_names[];

typedef struct key_set {
    uint64_t bits[KEY_WORDS];
} key_set;

static inline bool key_set_has(const key_set *set, int key) { return set->bits[key / 64] >> key % 64 & 1; }

static inline void key_set_put(key_set *set, int key, bool down) {
    uint64_t bit = (uint64_t)1 << key % 64;
    set->bits[key / 64] = down ? set->bits[key / 64] | bit : set->bits[key / 64] & ~bit;
}

typedef struct event {
    vtg_event_type type;
    int device, code;
    bool down;
    float dx, dy, x, y, value;
    int64_t finger; /* a touch's `code` is its phase */
    int fingers;
} event;

/* Whether dx and dy turn a look. They are pixels, or for VTG_EVENT_LOOK yaw and pitch. */
static inline bool event_looks(const event *e) {
    return e->type == VTG_EVENT_MOUSE || e->type == VTG_EVENT_LOOK ||
           (e->type == VTG_EVENT_TOUCH && e->fingers == 1);
}

/* The wheel, or a pinch. */
static inline bool event_zooms(const event *e) {
    return e->type == VTG_EVENT_WHEEL || (e->type == VTG_EVENT_TOUCH && e->fingers > 1);
}

/* What such an event multiplies a distance by. A `zoom_step` of 1 turns both off. */
static inline float event_zoom(const event *e, float zoom_step) {
    if (e->type == VTG_EVENT_WHEEL) return powf(zoom_step, -e->value);
    return zoom_step > 1 ? 1 / e->value : 1;
}

/* Bindings, as properties. */
#define KEY(member, name, text) CHOICE(member, name, vtg_key_names, text, .flags = PLAYERS)
#define AXIS(member, name, text) CHOICE(member, name, vtg_axis_names, text, .flags = PLAYERS)

#endif
