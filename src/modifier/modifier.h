/* A modifier changes a camera's shot: early, before the boom, or late, after it. */
#ifndef VTG_MODIFIER_MODIFIER_H
#define VTG_MODIFIER_MODIFIER_H

#include "collision/probe.h"
#include "input/viewport.h"

typedef enum modifier_stage { EARLY, LATE } modifier_stage;

typedef struct modifier {
    object base;
    bool active;
    int stage;
    float weight;

    vtg_id camera; /* the last that it served */
    bool holding;
    shot given, made; /* the last that it worked on, and what it made of that */
} modifier;

extern const class vtg_modifier_class, vtg_compose_class, vtg_frame_group_class, vtg_confine_class,
    vtg_noise_class, vtg_split_class;

/* Runs those of one stage, in order. With a probe, each move of the eye is swept. */
void modifiers_apply(const cell *modifiers, modifier_stage stage, vtg_id camera, const probe *p,
                     const frame *f, shot *s);
/* Lets the early ones keep their promises, now that the eye is not where `was` has it. */
void modifiers_reframe(const cell *modifiers, const frame *f, const shot *was, shot *s, bool by_wall);
/* The nearest place that they allow. A place that a camera keeps `is_wish`: it may run on into where they
 * brake. */
vtg_vec3 modifiers_bound(const cell *modifiers, const store *s, vtg_vec3 eye, bool is_wish);
bool modifiers_have_stage(const cell *modifiers, const store *s, modifier_stage stage);
bool modifiers_are_scripted(const cell *modifiers, const store *s);

/* The `step` of one whose target is missing: it repeats its last change. */
bool modifier_hold(modifier *m, const frame *f, shot *s);

#endif
