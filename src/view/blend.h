/* A stack of blends. Each layer mixes all that is below it with one more source, so a blend that is
 * interrupted keeps running underneath the new one. */
#ifndef VTG_VIEW_BLEND_H
#define VTG_VIEW_BLEND_H

#include "camera/camera.h"

enum { MAX_LAYERS = 8, MAX_CURVE_SAMPLES = 1025 };

typedef struct blend_input {
    vtg_id id; /* 0 holds `last` */
    shot last;
    bool sampled;
    vtg_id lender; /* for the control's eye in first person: the camera whose lens and modifiers it has */
    pace pace;     /* of one that is no camera */
} blend_input;

static inline bool blend_inputs_match(const blend_input *a, const blend_input *b) {
    return a->id == b->id && a->lender == b->lender;
}

enum { INHERITS_NOTHING, INHERITS_LOOK, INHERITS_AIM };

typedef struct layer {
    blend_input to;
    double progress, duration;
    cell samples; /* replaces `curve` */
    int curve, clock;
    bool backwards, orbit, circling;
    bool keeps_subject;
    bool begun;                      /* it has been mixed once, and so has made the next two choices */
    bool borrows[2];                 /* an end with no subject sees the other's, and takes that */
    float gained;                    /* in weight, in this frame */
    vtg_vec3 aimed;                  /* the turn that keeping the subject last added */
    float zoomed;                    /* and the log of what it multiplied the field of view by */
    float max_speed, max_turn_speed; /* 0 is no limit */
    bool freeze;                     /* asked for: start from the picture as it is */
    int inherits;                    /* asked for too. See handover.h */
    bool is_open;                    /* no blend was given, so the view's table may give one */
    turn way;         /* the last turn from one side to the other, so that it keeps its direction */
    float bearing;    /* how far an orbit goes round */
    vtg_vec3 arms[2]; /* from each end's eye to its centre */
} layer;

#define NO_BLEND ((layer){.duration = 0})

typedef struct blend_stack {
    blend_input base;
    int64_t count;
    layer layers[MAX_LAYERS];
    float weight_surge; /* by how much the layers' gains differ from those of the last frame */
} blend_stack;

/* What the wall guard needs to know of the newest blend. */
typedef struct blend_course {
    float dt, duration, time_left;
    float curve_left; /* the share of the picture that is not yet the active camera's */
    float max_speed, max_turn_speed;
    bool orbits, keeps_subject;
} blend_course;

extern const field vtg_blend_fields[], vtg_blend_options[];
extern const char *const vtg_curve_names[];

static inline blend_input *blend_input_at(blend_stack *b, int64_t index) {
    return index ? &b->layers[index - 1].to : &b->base;
}

/* What the lowest `count` layers are on their way to. */
blend_input *blend_goal(blend_stack *b, int64_t count);
/* Ends every blend, and shows this. */
void blend_reset(blend_stack *b, heap *h, blend_input only);
/* Blends to a layer's input, and takes over its samples. Going back to the outgoing one reverses. */
void blend_push(blend_stack *b, const frame *f, layer next);
/* Moves every layer on, and drops those that are done. */
void blend_advance(blend_stack *b, const frame *f);
/* What the lowest `count` layers show. */
shot blend_mix(blend_stack *b, const frame *f, int64_t count);

/* Its input's share, beside all that is below it. */
float layer_weight(const layer *l);
/* The active camera's share. */
float blend_weight(const blend_stack *b);
blend_course blend_course_of(const blend_stack *b, const frame *f);
/* The most that its weights, and its cameras' booms and settling, can have added to an eye's step in this
 * frame. Its cameras are taken to be within `reach` of the eye. */
float blend_stride(blend_stack *b, const frame *f, vtg_vec3 eye, float reach);
/* Lengthens the newest blend, if a way of this length would pass its limit of speed. */
void blend_allow_for(blend_stack *b, float length);

/* blend_subject.c: a layer's first frame; and then the aim and lens that keep its subject */
void subject_begin(layer *l, const shot *ends[2], float aspect);
void subject_keep(const layer *l, const shot *ends[2], float weight, const viewport *in, shot *mixed);
/* A subject that passes close by the eye is let go, since keeping it would whip the picture round, or
 * snap its lens. `plain` is the mix that does not keep it. */
void subject_steady(layer *l, float dt, const shot *plain, shot *kept);

/* blend_options.c: a blend as users write it, which is nil, a duration or a table. NULL cuts too. */
#define AS_BLEND .flags = VTG_BLEND | VTG_OPTIONAL, .entries = vtg_blend_options
#define BLEND_ENTRY                                                                                          \
    { ENTRY("blend", DATA), AS_BLEND }
/* Errors begin with `what`. */
vtg_result blend_check(store *s, const char *what, const vtg_value *blend);
/* For one that has been checked. A curve that is a function is called, and may change the world. */
vtg_result blend_take(store *s, const vtg_value *blend, layer *out);
/* The same, but a curve that fails now is a warning. */
layer blend_read(store *s, const vtg_value *blend);

#endif
