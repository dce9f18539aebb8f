/* The first half of a view's frame: it steps all that is in its blend, and lets the cameras steer the look.
 */
#include "view/view.h"

/* Only cameras and views have a lens. The control's eye may borrow a camera's, with its modifiers. */
static shot shot_of(const blend_input *in, const frame *f, const object *o, vtg_transform pose) {
    if (o->class->roles & VTG_ROLE_CAMERA) return ((const camera *)o)->shown.now;
    if (o->class->roles & VTG_ROLE_VIEW) return ((const view *)o)->steady.now;
    shot s = {.pose = pose, .lens = DEFAULT_LENS, .pivot = pose.position};
    camera *lender = camera_by_id(f->store, in->lender);
    if (lender)
        camera_lend_to_eye(lender, f, &s);
    else if (in->lender)
        say_jumped(f);
    return s;
}

/* A 2D camera judges its steps beside its own picture, but a blend may show them in perspective. */
static void watch_flat_camera(const view *v, const frame *f, blend_input *in, vtg_transform was) {
    shot in_perspective = in->last;
    in_perspective.lens.ortho_height = 0;
    frame own = *f;
    if (is_ortho(v->steady.now.lens)) own.jump = NULL;
    continuity_watch(&in->pace, &own, was, &in_perspective, 0, &v->viewport.look);
}

/* One that is frozen, gone, or has no pose, holds its last shot. Only a teleport moves that. */
static jump sample_input(view *v, const frame *f, blend_input *in) {
    jump said = NO_JUMP;
    frame own = *f;
    own.jump = &said;
    object *o = store_get(f->store, in->id);
    bool is_camera = o && o->class->roles & VTG_ROLE_CAMERA;
    if (!is_camera) say_for(&own, &v->viewport.base); /* a camera has judged that for itself */

    vtg_transform was = in->last.pose;
    vtg_transform pose;
    if (o && provider_pose(o, &own, &pose))
        in->last = shot_of(in, &own, o, pose);
    else if (is_camera)
        in->last.lens = camera_lens((camera *)o, f);
    own.fresh = !in->sampled;
    if (o && !is_camera) continuity_watch(&in->pace, &own, was, &in->last, 0, &v->viewport.look);
    if (is_camera && v->stack.count && is_ortho(in->last.lens)) watch_flat_camera(v, &own, in, was);

    bool joins = !in->sampled && in != &v->stack.base;
    in->sampled = true;
    return v->stack.count ? continuity_in_blend(said, joins) : said;
}

/* No more time passes for the camera that is on its way in. */
static void sample_again(view *v, const frame *f) {
    frame still = *f;
    still.dt = still.game_dt = still.real_dt = 0;
    sample_input(v, &still, blend_goal(&v->stack, v->stack.count));
}

static void steer_look(view *v, const frame *f) {
    look_pull pull = {0};
    float left = 1; /* of the picture, for this input and those below it */
    for (int64_t i = v->stack.count; i >= 0; i--) {
        float share = i ? left * clamp(layer_weight(&v->stack.layers[i - 1]), 0, 1) : left;
        camera_pull_look(camera_by_id(f->store, blend_input_at(&v->stack, i)->id), f, share, &pull);
        left -= share;
    }
    look_pull_apply(&pull, f);
}

void view_sample(view *v, const frame *f) {
    if (!v->published && v->stack.count && !id_pose(v->stack.base.id, f, &(vtg_transform){0}))
        view_skip_blend(v, f); /* there is nothing to blend from */
    bool was_blending = v->stack.count > 0;
    if (was_blending) blend_advance(&v->stack, f);
    if (was_blending && !v->stack.count) {
        store_call_later(f, v->on_blend_finish, vtg_object(v->camera));
        f->store->maybe_garbage++;
    }
    if (v->handover.inherits) handover_turn(v, f, was_blending);
    v->jump = NO_JUMP;
    for (int64_t i = 0; i <= v->stack.count; i++) {
        jump said = sample_input(v, f, blend_input_at(&v->stack, i));
        if (said > v->jump) v->jump = said;
    }
    if (v->handover.inherits && handover_measure(v, f)) sample_again(v, f);
    steer_look(v, f);
}
