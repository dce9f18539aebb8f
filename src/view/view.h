/* A view decides which camera is on show and which InputCursor is active, and publishes one picture. */
#ifndef VTG_VIEW_VIEW_H
#define VTG_VIEW_VIEW_H

#include "view/blend.h"
#include "view/guard.h"
#include <vantage/storage.h>

typedef struct view {
    seat seat;
    vtg_id camera, cursor; /* `cursor` is the pinned one */
    vtg_id on_blend_start, on_blend_finish;
    cell devices, always_interested;
    bool first_person;
    float shake_scale, avatar_radius;

    guard guard;
    track steady;
    vtg_transform shaken;
    bool published, cut, show_control;
    bool switched;       /* to another camera with no blend, since the last frame */
    vtg_id alone;        /* what the last frame showed, if that was no blend */
    int64_t cuts;        /* counted modulo 64, for pose packets */
    suspicion suspicion; /* gathered by view_sample for view_publish */
    blend_stack stack;   /* last, since its layers are large and mostly unused */
} view;

extern const class vtg_view_class;

static inline frame frame_for(const frame *f, view *v) {
    frame own = *f;
    own.seat = &v->seat;
    return own;
}

/* A NULL blend cuts. A blend's samples become the view's. */
void view_activate(view *v, const frame *f, vtg_id id, const layer *blend, bool freeze);
void view_skip_blend(view *v, const frame *f);

object *view_cursor(const view *v, const store *s);

static inline void view_count_cut(view *v) { v->cuts = (v->cuts + 1) % 64; }

bool view_takes(const view *v, int device);

/* Stages 4 and 5 of a frame. `f` serves this view. */
void view_sample(view *v, const frame *f);
void view_publish(view *v, const frame *f);

/* Pixels, and depth along the view. */
vtg_vec3 view_to_screen(const view *v, vtg_vec3 point);
void view_ray_at(const view *v, float x, float y, vtg_vec3 *origin, vtg_vec3 *direction);
/* For an eye that looks along `z_sign` Z, with `units` to the metre. */
void view_clip_matrix(const view *v, vtg_projection convention, float z_sign, float units, float matrix[16]);

void pose_packet_write(const view *v, double time, uint8_t packet[VTG_POSE_PACKET_SIZE]);
struct report;
vtg_result pose_packet_read(heap *h, const void *packet, size_t size, struct report *news);

#endif
