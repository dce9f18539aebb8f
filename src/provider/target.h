/* A target is something of the host's that cameras can follow. */
#ifndef VTG_PROVIDER_TARGET_H
#define VTG_PROVIDER_TARGET_H

#include "provider/provider.h"

enum { TARGET_SAMPLES = 32, MAX_BACKLOG = 4096 };

typedef struct timed_pose {
    double time;
    vtg_transform pose;
} timed_pose;

typedef struct target {
    object base;
    vtg_vec3 position; /* these two are also `transform` */
    vtg_quat rotation;
    double delay;
    cell user_data;
    link stands_on; /* `base` */

    bool placed, tracked, warned;
    float missed;       /* seconds for which it has been followed and not set */
    vtg_transform last; /* at the last tick */
    vtg_vec3 velocity;
    vtg_vec3 steady_velocity; /* leaves out a frame in which the host made it jump */
    float turn_step;
    vtg_vec3 teleported; /* in all, in the last frame in which it was */
    int64_t sample_count;
    timed_pose samples[TARGET_SAMPLES]; /* oldest first */
    cell backlog;                       /* newer ones, for a long delay: a ring of times and poses in turn */
    int64_t backlog_first, backlog_count;
} target;

extern const class vtg_target_class;

void target_place(target *t, vtg_transform pose);

/* samples.c */
vtg_result target_add_sample(target *t, const frame *f, timed_pose sample);
/* Puts it where its samples say that it is at this game time. */
void target_show_samples(target *t, double now);
/* As field_carry does. */
void target_carry_backlog(target *t, heap *h, vtg_vec3 from, vtg_transform to);
vtg_result target_check_backlog(object *self, store *s);

#endif
