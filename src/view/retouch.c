#include "view/view.h"

#define LEAST_ZOOM_JUMP 0.15f /* radians */
/* Sines of the pitch, between which a horizon stops having any meaning. */
#define STEEP 0.94f
#define UPRIGHT 0.995f

/* A flat picture has no horizon. */
static void comfort(const view *v, shot *s) {
    s->lens.dutch *= v->roll_scale;
    s->shake_turn.z *= v->roll_scale;
    if (is_ortho(s->lens)) return;
    if (v->fov_scale != 1) s->lens.fov = 2 * atanf(v->fov_scale * tanf(s->lens.fov / 2));
    if (v->roll_scale == 1) return;
    float steepness = fabsf(vtg_dot(vtg_rotate(s->pose.rotation, FORWARD), viewport_up(&v->viewport)));
    float kept = mix(v->roll_scale, 1, ramp(steepness, STEEP, UPRIGHT));
    s->pose.rotation = vtg_slerp(rotation_level(v->viewport.basis, s->pose.rotation), s->pose.rotation, kept);
}

/* Both what it adds and what comes of that must leap. A modifier that cancels a quick turn makes only the
 * first. */
static bool has_jumped(retouch *r, const shot *given, const shot *made) {
    vtg_transform change = {vtg_sub(made->pose.position, given->pose.position),
                            vtg_multiply(made->pose.rotation, vtg_conjugate(given->pose.rotation))};
    float zoom = made->lens.fov - given->lens.fov;
    bool zoom_leaps = fabsf(zoom - r->zoom) > LEAST_ZOOM_JUMP;
    bool change_leaps = output_leaps(&r->change, change);
    bool result_leaps = output_leaps(&r->result, made->pose) || !r->is_on;
    r->zoom = zoom;
    return zoom_leaps || (change_leaps && result_leaps);
}

bool retouch_apply(view *v, const frame *f, const probe *p, shot *s) {
    retouch *r = &v->retouch;
    shot given = *s;
    if (!r->is_on) *r = (retouch){.change.pose.rotation = IDENTITY, .result.pose = s->pose};
    modifiers_apply(&v->modifiers, EARLY, v->viewport.base.id, p, f, s);
    modifiers_apply(&v->modifiers, LATE, v->viewport.base.id, p, f, s);
    r->framed = *s;
    comfort(v, s);
    if (!shot_repair(s)) *s = given;
    if (v->explaining) trace_stage(f->store, v->viewport.base.id, "comfort", 0, r->framed.pose, s->pose);
    if (p) probe_fit_lens(p, viewport_aspect(&v->viewport), &s->lens);
    r->shown = *s;

    bool jumped = has_jumped(r, &given, s) && f->store->part_surged_in != f->store->frame;
    r->is_on = view_retouches(v);
    return jumped;
}

#define SELF retouch
const field vtg_retouch_fields[] = {
    STATE(is_on, BOOL),
    NESTED(framed, vtg_shot_fields),
    NESTED(shown, vtg_shot_fields),
    STATE(change.pose.position, VECTOR),
    STATE(change.pose.rotation, ROTATION),
    STATE(change.step, NUMBER),
    STATE(change.turn, NUMBER),
    NESTED(result, vtg_output_fields),
    STATE(zoom, NUMBER),
    END_FIELDS,
};
