/* A view decides which camera is on show and which InputCursor is active, and publishes one picture. */
#ifndef VTG_VIEW_VIEW_H
#define VTG_VIEW_VIEW_H

#include "view/blend.h"
#include "view/guard.h"
#include "view/handover.h"
#include "view/loans.h"
#include "view/retouch.h"

/* A camera that a reload took from a view. See world/succession.h. */
typedef struct lost_camera {
    vtg_id camera;
    vtg_owner owner;
    uint64_t name, class_name; /* hashes */
    vtg_id nominee;
    uint64_t nominated_in; /* a transaction */
} lost_camera;

typedef struct view {
    viewport viewport;
    vtg_id camera, cursor; /* `cursor` is the pinned one */
    vtg_id on_blend_start, on_blend_finish;
    cell devices, always_interested, modifiers, blends;
    cell held_values; /* for an input that is frozen or gone */
    bool first_person, explaining;
    float shake_scale, fov_scale, roll_scale, avatar_radius, fade_distance, control_opacity;
    int64_t route_budget;

    wall_sample wall_sample;
    track steady;
    vtg_transform shaken;
    bool published, cut, forced_cut, show_control;
    bool switched; /* to another camera with no blend, since the last frame */
    vtg_id alone;  /* what the last frame showed, if that was no blend */
    int64_t cuts;  /* counted modulo 64, for pose packets */
    jump jump;     /* gathered by view_sample for view_publish */
    /* These come last, since they are large and mostly unused. */
    handover handover;
    retouch retouch;
    guard guard;
    blend_stack stack;
    loans loans;
    lost_camera lost_camera;
} view;

extern const class vtg_view_class;

static inline frame frame_for(const frame *f, view *v) {
    frame own = *f;
    own.viewport = &v->viewport;
    return own;
}

static inline bool view_retouches(const view *v) {
    return value_items(&v->modifiers.value) || v->fov_scale != 1 || v->roll_scale != 1;
}

/* The last picture, before shake and comfort. */
static inline const shot *view_framed(const view *v) {
    return v->retouch.is_on ? &v->retouch.framed : &v->steady.now;
}

/* The lens to draw with. */
static inline const full_lens *view_lens(const view *v) {
    return v->retouch.is_on ? &v->retouch.shown.lens : &v->steady.now.lens;
}

/* A blend of no duration cuts. Its samples become the view's. */
void view_activate(view *v, const frame *f, vtg_id id, layer blend);
void view_skip_blend(view *v, const frame *f);

object *view_cursor(const view *v, const store *s);

static inline void view_count_cut(view *v) { v->cuts = (v->cuts + 1) % 64; }

bool view_takes(const view *v, int device);
/* Whether an object is its active camera, a modifier or control of that, or a modifier of its own. */
bool view_shows_part(const view *v, const store *s, vtg_id id);

/* Steps the cameras that it shows; and once every view has, makes its picture. `f` serves this view. */
void view_sample(view *v, const frame *f);
void view_publish(view *v, const frame *f);

/* Pixels, and depth along the view. */
vtg_vec3 view_to_screen(const view *v, vtg_vec3 point);
void view_ray_at(const view *v, float x, float y, vtg_vec3 *origin, vtg_vec3 *direction);
/* For an eye that looks along `z_sign` Z, with `units` to the metre. */
void view_clip_matrix(const view *v, vtg_projection convention, float z_sign, float units, float matrix[16]);

#endif
