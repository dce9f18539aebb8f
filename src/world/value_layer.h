/* The Layer class. It changes the effective values of an object, by a strength that fades in and out. */
#ifndef VTG_WORLD_VALUE_LAYER_H
#define VTG_WORLD_VALUE_LAYER_H

#include "director/behaviour.h"
#include "world/layer_terms.h"

typedef struct value_layer {
    behaviour base;
    vtg_id camera, view, volume;
    cell tables[TERM_KINDS], when;
    link target;
    vtg_vec3 origin;
    float order, blend_in, blend_out, weight;

    float strength;
    float gained;    /* in strength, in the last frame */
    double progress; /* through its fade in */
    bool begun;      /* it has a fade to go on from */
    bool is_edited;  /* since the last frame */
    vtg_id served;   /* the object or view that its strength was last for */

    /* What follows is worked out again after any change. */
    float slack; /* how far its target must go to wake it; 0 if it may not sleep */
    bool is_awake;
    float listed_order;
    terms terms;
} value_layer;

#define LAYERED_ROLES (VTG_ROLE_CAMERA | VTG_ROLE_MODIFIER | VTG_ROLE_CURSOR | VTG_ROLE_CONTROL)

extern const class vtg_layer_class;

/* Its `camera`, or else its view. NULL if that has been destroyed. */
object *layer_subject(const value_layer *l, const frame *f);
/* The id of its target, or else of its view's control. */
vtg_id layer_watched(const value_layer *l, const frame *f);
/* Works out its strength for this frame, and its slack. */
void layer_step(value_layer *l, const frame *step);
/* Adds its terms to the overlay of one object. It leaves out properties that have any of the flags `unless`.
 */
void layer_apply(value_layer *l, store *s, object *o, unsigned unless);

/* If a property of a class is one of a layer's tables, its kind; else TERM_KINDS. */
term_kind layer_table_kind(const class *of, const field *d);

#endif
