/* What passes from one camera to the next: the blend for their pair, and the look or the aimed point. */
#ifndef VTG_VIEW_HANDOVER_H
#define VTG_VIEW_HANDOVER_H

#include "view/blend.h"

typedef struct handover {
    int64_t inherits;
    vtg_quat facing;  /* of the old picture */
    vtg_vec3 mark;    /* what was under its middle */
    bool is_shared;   /* the old camera turns with the look too, so the look must turn gradually */
    bool is_measured; /* the new camera has stepped, and so `turn` is known */
    vtg_vec3 turn;    /* yaw and pitch that it needs in all */
    float given;      /* the share of that which it has had */
} handover;

struct view;

extern const field vtg_handover_fields[], vtg_blend_pair_keys[];

vtg_result handover_check(struct view *v, store *s);
/* Before the view switches to `to`. It fills in a blend that was left open, and may freeze it. */
void handover_begin(struct view *v, const frame *step, vtg_id to, layer *blend);
/* Before the view's cameras step. If the blend was cut short before this frame, the rest of the turn comes at
 * once. */
void handover_turn(struct view *v, const frame *f, bool was_blending);
/* After they have. True if it has turned the new camera, which must then be sampled again. */
bool handover_measure(struct view *v, const frame *f);

#endif
