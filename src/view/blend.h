/* A stack of blends. Each layer mixes all that is below it with one more source, so a blend that is
 * interrupted keeps running underneath the new one. */
#ifndef VTG_VIEW_BLEND_H
#define VTG_VIEW_BLEND_H

#include "camera/camera.h"

enum { MAX_LAYERS = 8, MAX_CURVE_SAMPLES = 1025 };

typedef struct feed {
    vtg_id id; /* 0 holds `last` */
    shot last;
    bool sampled;
} feed;

typedef struct layer {
    feed to;
    double progress, duration;
    cell samples; /* replaces `curve` */
    int curve, clock;
    bool backwards, orbit, circling;
    turn way;         /* the last turn from one side to the other, so that it keeps its direction */
    float bearing;    /* how far an orbit goes round */
    vtg_vec3 arms[2]; /* from each end's eye to its centre */
} layer;

typedef struct blend_stack {
    feed base;
    int64_t count;
    layer layers[MAX_LAYERS];
} blend_stack;

extern const field vtg_blend_fields[];
extern const char *const vtg_curve_names[];

static inline feed *blend_feed(blend_stack *b, int64_t index) {
    return index ? &b->layers[index - 1].to : &b->base;
}

/* What the lowest `count` layers are on their way to. */
feed *blend_goal(blend_stack *b, int64_t count);
/* Ends every blend, and shows this. */
void blend_reset(blend_stack *b, heap *h, feed only);
/* Blends to a layer's feed, and takes over its samples. Going back to the outgoing one reverses. */
void blend_push(blend_stack *b, const frame *f, layer next);
/* Moves every layer on, and drops those that are done. */
void blend_advance(blend_stack *b, const frame *f);
/* What the lowest `count` layers show. */
shot blend_mix(blend_stack *b, const frame *f, int64_t count);

#endif
