/* What directors share. A class says only which camera it wants now. */
#ifndef VTG_DIRECTOR_DIRECTOR_H
#define VTG_DIRECTOR_DIRECTOR_H

#include "director/behaviour.h"

#include <stdio.h>

typedef struct director {
    behaviour base;
    vtg_id view;
    cell blend;
    double min_duration, delay;
    cell entries; /* what it chooses from, by whatever name its class has for that */

    vtg_id current, next;
    double shown_for, waited;
    vtg_id subject; /* whose place has decided in this frame, or 0 */
    size_t entry;   /* the one that `current` was last chosen by, from 1; or 0 */
} director;

typedef struct choice {
    vtg_id camera;          /* 0 changes nothing */
    const vtg_value *blend; /* NULL for the director's own */
    const vtg_value *entry; /* of its list, or NULL */
} choice;

/* `entries` stays valid even if a function that it calls rewrites them. */
typedef choice chooser(director *d, const frame *f, const vtg_value *entries);

extern const class vtg_priority_director_class, vtg_state_director_class, vtg_region_director_class,
    vtg_clear_shot_director_class, vtg_dialogue_director_class, vtg_replay_director_class;

void director_tick(director *d, const frame *f, chooser *choose);
vtg_result director_check(director *d, store *s);
/* Checks a property that is a list of tables, and the blend in each. */
vtg_result director_check_list(object *self, store *s, const char *property);
/* The pose of `target`, or if that is nil, of the view's control. It sets `subject`. */
bool director_subject(director *d, const frame *f, const link *target, vtg_transform *pose);

/* A `when`: a param's name, a function or a constant. NULL holds. */
bool condition_holds(store *s, const vtg_value *when);

/* The best of a list's entries so far. Among equals it is the present choice, or else the first. */
typedef struct ranking {
    choice best;
    double priority;
} ranking;

/* NULL if it has been destroyed. */
object *entry_camera(const vtg_value *entry, const store *s);
void ranking_offer(ranking *r, const vtg_value *entry, double priority, bool wins_ties);

#define CAMERA_ENTRY                                                                                         \
    { ENTRY("camera", OBJECT), .roles = VTG_ROLE_PROVIDER, .flags = REQUIRED }
#define PRIORITY_ENTRY                                                                                       \
    { ENTRY("priority", NUMBER), .flags = WIDE, .min = -INFINITY, .max = INFINITY }
#define DIRECTOR_ROLES (VTG_ROLE_BEHAVIOUR | ROOT | SHADOWABLE_CLASS)

/* Saves list these under each class's own name, so they are in each table and not in a base's. */
#define DIRECTOR_FIELD(member, of_kind)                                                                      \
    .name = #member, .kind = VTG_KIND_##of_kind, .offset = offsetof(director, member)
#define DIRECTOR_SECONDS(member, sentence)                                                                   \
    {                                                                                                        \
        DIRECTOR_FIELD(member, NUMBER), .flags = WIDE, .initial = NUMBER_VALUE(0), .max = MAX_SECONDS,       \
                                        .unit = "s", .doc = (sentence)                                       \
    }
#define DIRECTOR_ENTRIES(text, sentence, keys)                                                               \
    {                                                                                                        \
        .name = (text), .kind = VTG_KIND_DATA, .offset = offsetof(director, entries), .doc = (sentence),     \
        .entries = (keys)                                                                                    \
    }
#define DIRECTOR_PROPERTIES                                                                                  \
    {DIRECTOR_FIELD(view, OBJECT), .roles = VTG_ROLE_VIEW,                                                   \
     .doc = "The view to direct; nil for the default one."},                                                 \
        {DIRECTOR_FIELD(blend, DATA), AS_BLEND,                                                              \
         .doc = "The blend into each new choice; nil cuts. The first choice always cuts."},                  \
        DIRECTOR_SECONDS(min_duration, "The least time that a choice stays on show."),                       \
        DIRECTOR_SECONDS(delay, "How long a new choice must stand before it is taken."),                     \
        {DIRECTOR_FIELD(current, OBJECT),                                                                    \
         .doc = "Its choice. It acts only when this changes, or a cutscene ends."},                          \
        {DIRECTOR_FIELD(next, OBJECT), .flags = VTG_WORKING_STATE, .doc = "The choice that is waiting."},    \
        {DIRECTOR_FIELD(waited, NUMBER), .flags = WIDE | VTG_WORKING_STATE,                                  \
         .doc = "Seconds for which that has waited."},                                                       \
    {                                                                                                        \
        DIRECTOR_FIELD(shown_for, NUMBER), .flags = WIDE | VTG_WORKING_STATE,                                \
                                           .doc = "Seconds since it took its choice."                        \
    }

#endif
