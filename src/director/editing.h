/* Chooses the next shot of a talk. */
#ifndef VTG_EDITING_H
#define VTG_EDITING_H

#include "director/setups.h"

typedef struct edit {
    const cast_list *cast;
    const shot *last; /* NULL for the opening */
    setup_kind last_kind;
    int last_variant;
    vtg_vec3 audience; /* where the opening was filmed from */
    float side;        /* 0 leaves it open */
    bool answers;      /* the speaker has changed */
    bool may_react;
    float weights[SETUP_KINDS];
    uint64_t dice;
} edit;

/* From 0 up to 1. The same dice and throw give the same. */
float edit_chance(uint64_t dice, int throw);
/* The best that there is. False if even that cannot see its subject. */
bool edit_choose(const edit *e, setup *chosen);

#endif
