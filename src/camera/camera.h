/* What every camera has. A class supplies `step`, and stages.c adds the rest. */
#ifndef VTG_CAMERA_CAMERA_H
#define VTG_CAMERA_CAMERA_H

#include "camera/slide.h"
#include "input/look_pull.h"
#include "modifier/modifier.h"
#include "modifier/tracking.h"

typedef struct boom {
    float length, limit; /* as it is, and as far as was free */
    float hold, ignored; /* seconds left before easing out; seconds spent behind a thin occluder */
    bool blocked;
    bool off; /* `collide` was false in the last frame */
    vtg_vec3 eye, wanted;
} boom;

enum { AT_REST, MATCHED, MEASURING, SETTLING };

/* After a match the camera shows its own shot plus an offset, which dies away as a damped spring does. */
typedef struct settle {
    int64_t phase;
    shot_delta offset, velocity; /* at the moment of the match */
    float time, half_life;
    shot first; /* the camera's own first shot, before the boom */
    vtg_vec3 drift;
    bool adopted;
} settle;

typedef struct camera {
    object base;
    full_lens lens;
    cell modifiers, ignore;
    bool collide, always_live;
    float collide_radius, recover_half_life, settle_half_life, hold_time, occluder_time, occluder_size;
    int64_t collide_mask;
    float foresight, pull_speed, slide;
    int fit;
    float aspect, focus_half_life;
    link focus;
    cell shift, values;
    int clock;

    bool has_pose, running, snapped;
    bool carried;     /* by a teleport, with its past, so its class sees no jump but a view does */
    track shown, raw; /* `raw` is before the boom and settling */
    boom boom;
    settle settle;
    vtg_vec3 own_eye; /* where it is heading: the eye before settling */
    vtg_quat own_facing;
    pace pace; /* of those two */

    /* For views, about the frame in which it last stepped. */
    jump jump;
    bool boomless, just_matched;
    vtg_vec3 pull_in;
    float boom_change; /* in its length, for a wall or a zoom */
    shot origin;       /* what it was matched to */
    shot own;          /* while settling: its shot before that */
    boom_rates rates;
    slide_state sliding;
    lagged sharpness; /* 1 over the depth of the focus */
    cell matched_values;
    cell unpacked_layers; /* those that came with it in a state packet */
} camera;

enum { MAX_NAMED_VALUES = 16 };

#define CAMERA_ROLES (VTG_ROLE_CAMERA | VTG_ROLE_PROVIDER | VTG_ROLE_CURSOR)
#define COLLIDES_BY_DEFAULT                                                                                  \
    {                                                                                                        \
        ALIAS("collide", base.collide, BOOL), .initial = {.type = VTG_BOOL, .boolean = true},                \
                                              .doc = "Keeps the eye out of walls."                           \
    }

extern const class vtg_camera_class, vtg_cursor_camera_class, vtg_flexi_cam_class, vtg_fixed_camera_class,
    vtg_free_camera_class, vtg_tracking_camera_class, vtg_third_person_camera_class, vtg_chase_camera_class,
    vtg_follow_camera_class, vtg_two_shot_camera_class, vtg_shot_camera_class, vtg_animated_camera_class,
    vtg_path_camera_class, vtg_mix_class;
extern const field vtg_boom_fields[], vtg_settle_fields[];

/* NULL unless it is a camera. */
static inline camera *camera_by_id(const store *s, vtg_id id) {
    return (camera *)store_get_as(s, id, VTG_ROLE_CAMERA);
}

/* Every camera's `sample`. It steps the camera, once, if the frame allows that. */
bool camera_sample(object *self, const frame *f, vtg_transform *pose);
/* For first person: gives an eye that is not the camera's its lens and its modifiers. */
void camera_lend_to_eye(camera *c, const frame *f, shot *s);

/* `game_pace` is the seconds of game time in one of the camera's own. */
void camera_match(camera *c, const frame *f, const shot *source, const shot_delta *rate, float game_pace);
/* Whether a teleport must carry it even if it is dormant. */
bool camera_needs_carrying(const camera *c, const store *s);
/* The furthest that its boom and a change in its settling can have moved it in this frame. */
float camera_stride(const camera *c, const frame *f);
/* Gives a camera that has never stepped a pose to read. */
void camera_preview(camera *c, vtg_transform pose);

/* Adds what a camera that has this share of the view's picture wants of the view's look. `c` may be NULL. */
static inline void camera_pull_look(camera *c, const frame *f, float share, look_pull *pull) {
    if (!c || !c->base.class->pull_look || !c->running || share == 0) return;
    if (viewport_of(&c->base, f) == f->viewport) c->base.class->pull_look(&c->base, f, share, pull);
}

/* For `step`: a camera on a boom about its subject, and one that has neither. */
static inline void shot_from_pivot(shot *s, vtg_vec3 pivot) {
    s->pivot = s->subject = pivot;
    s->has_subject = true;
}

static inline void shot_from_eye(shot *s, vtg_vec3 eye) { s->pivot = s->pose.position = eye; }

/* Makes a lens that is given as the camera's own suit the view. */
static inline void camera_fit(const camera *c, const frame *f, full_lens *lens) {
    if (c->fit != FIT_VERTICAL) lens_refit(lens, (lens_fit)c->fit, c->aspect, viewport_aspect(f->viewport));
}

static inline full_lens camera_lens(const camera *c, const frame *f) {
    full_lens lens = c->lens;
    camera_fit(c, f, &lens);
    return lens;
}

static inline bool camera_collides(const camera *c, const frame *f) {
    return c->collide && !scene_is_empty(f);
}

/* The probe for its eye, with room for this lens's near plane. */
void camera_probe(probe *p, camera *c, const frame *f, full_lens lens);

/* Two of the stages. */
void boom_step(camera *c, const frame *f, shot *s);
/* `raw` is the shot before the boom. */
void settle_step(camera *c, const frame *f, const shot *raw, shot *s);
/* Jumps to the end. The camera must have stepped in this frame. */
void settle_finish(camera *c);

#endif
