/* From a view's cameras to the picture: blend, guard, shake. */
#include "view/impulse.h"
#include "view/view.h"

static camera *as_camera(const frame *f, vtg_id id) {
    return (camera *)store_get_as(f->store, id, VTG_ROLE_CAMERA);
}

/* One that is gone, or has no pose, holds its last shot. */
static suspicion sample_feed(view *v, const frame *f, feed *in) {
    suspicion level = SMOOTH;
    object *o = store_get(f->store, in->id);
    if (!o) return level;
    frame own = *f;
    own.suspicion = &level;
    vtg_transform pose;
    bool posed = provider_pose(o, &own, &pose);
    const camera *c = as_camera(f, in->id == v->seat.direction_cursor ? v->camera : in->id);
    if (posed && c && &c->base == o) {
        in->last = c->shown.now;
    } else {
        if (posed) in->last = (shot){.pose = pose, .lens = DEFAULT_LENS, .pivot = pose.position};
        if (c) in->last.lens = camera_lens(c);
        if (posed) in->last.lens.ortho_height = 0;
    }
    bool is_new = !in->sampled;
    in->sampled = true;
    /* In a blend a camera starts with no weight, and later jumps show only in part. */
    return !v->stack.count                  ? level
           : is_new && in != &v->stack.base ? SMOOTH
           : level > MAY_JUMP               ? MAY_JUMP
                                            : level;
}

static bool has_pose(const frame *f, vtg_id id) {
    frame own = *f;
    own.suspicion = &(suspicion){SMOOTH};
    return id_pose(id, &own, &(vtg_transform){0});
}

void view_sample(view *v, const frame *f) {
    if (!v->published && v->stack.count && !has_pose(f, v->stack.base.id))
        view_skip_blend(v, f); /* there is nothing to blend from */
    bool was_blending = v->stack.count > 0;
    if (was_blending) blend_advance(&v->stack, f);
    if (was_blending && !v->stack.count) {
        store_call_later(f, v->on_blend_finish, vtg_object(v->camera));
        f->store->maybe_garbage++;
    }
    v->suspicion = v->seat.base.disturbed == f->store->frame ? MAY_JUMP : SMOOTH;
    for (int64_t i = 0; i <= v->stack.count; i++) {
        suspicion level = sample_feed(v, f, blend_feed(&v->stack, i));
        if (level > v->suspicion) v->suspicion = level;
    }
}

static bool is_cut(view *v, const camera *active, const shot *wanted, float dt) {
    bool matched = active && active->just_matched && !v->stack.count;
    bool switched = v->switched && (!v->alone || v->alone != v->stack.base.id);
    if (matched || switched) { /* a match takes the guarded pose, so the guard starts again from there */
        bool seamless = matched && shot_near(&active->origin, &v->steady.now, 2e-3f, 2e-3f);
        v->suspicion = seamless ? SMOOTH : WILL_JUMP;
        v->guard = (guard){.replan = true};
    }
    if (!v->published) return true;
    shot guarded = *wanted;
    guarded.pose.position = vtg_add(wanted->pose.position, v->guard.offset);
    return track_jumps(&v->steady, &guarded, dt, v->suspicion, 0);
}

static void shake(view *v, const frame *f, const journey *j) {
    const shot *s = &v->steady.now;
    vtg_hit hit;
    v->shaken = s->pose;
    if (vec3_equal(s->shake, ZERO) && vec3_equal(s->shake_turn, ZERO) && !f->store->rosters[IMPULSES].first)
        return;
    vtg_vec3 offset = vtg_add(vtg_rotate(s->pose.rotation, s->shake), impulses_felt(f, s->pose.position));
    vtg_transform shaken = {
        vtg_along(s->pose.position, offset, v->shake_scale),
        vtg_multiply(s->pose.rotation, quat_exp(vtg_scale(s->shake_turn, v->shake_scale)))};
    if (j->camera &&
        scene_sweep(f, s->pose.position, shaken.position, j->probe.radius, &j->probe.filter, &hit))
        shaken.position = hit.position;
    if (pose_normalize(&shaken)) v->shaken = shaken;
}

static bool outside_avatar(const view *v, const frame *f) {
    vtg_transform control;
    if (!id_pose(v->seat.control, f, &control)) return true;
    vtg_vec3 eye = v->steady.now.pose.position;
    vtg_vec3 nearest = segment_nearest(control.position, vtg_place(control, v->seat.eye_offset), eye);
    return vtg_distance(eye, nearest) > v->avatar_radius;
}

/* A camera that keeps itself clear needs no probe, unless it shakes. */
static bool needs_probe(const view *v, const frame *f, const camera *active, const shot *s, bool travelling) {
    if (!active || !active->collide || !active->has_pose || scene_is_empty(f)) return false;
    return travelling || active->boomless || !vec3_equal(v->guard.offset, ZERO) ||
           !vec3_equal(s->shake, ZERO) || f->store->rosters[IMPULSES].first;
}

void view_publish(view *v, const frame *f) {
    blend_stack *b = &v->stack;
    camera *active = as_camera(f, blend_goal(b, b->count)->id);
    if (active && active->base.stepped != f->store->frame) active = NULL;
    float dt = (float)(active && active->clock == VTG_CLOCK_REAL ? f->real_dt : f->game_dt);
    shot s = b->count ? blend_mix(b, f, b->count) : b->base.last;
    journey j;
    j.cut = is_cut(v, active, &s, dt);
    j.last = v->steady.now.pose.position;
    j.last_step = vtg_distance(j.last, v->steady.before.pose.position);
    j.wanted = s.pose.position;
    j.travelling = b->count || (active && active->settle.phase != AT_REST);
    j.straight = !b->count || !b->layers[b->count - 1].orbit;
    j.camera = needs_probe(v, f, active, &s, j.travelling) ? active : NULL;
    if (j.camera) probe_prepare(&j.probe, active, f, s.lens);

    if (!guard_step(&v->guard, f, &j, &s.pose.position) && active) {
        view_skip_blend(v, f);
        settle_finish(active);
        s = b->base.last = active->shown.now;
        j.wanted = s.pose.position;
        j.cut = true;
        j.travelling = false;
        probe_prepare(&j.probe, active, f, s.lens);
        guard_step(&v->guard, f, &j, &s.pose.position);
    }
    if (!shot_repair(&s)) {
        s = v->steady.now;
        v->guard = (guard){0};
    }
    bool asked_for = v->suspicion != MAY_JUMP || !v->published;
    if (j.cut && asked_for) v->steady.dt = 1; /* so two such cuts in a row are not taken for speed */
    track_push(&v->steady, &s, dt, active && !b->count ? active->jolt : ZERO, j.cut);
    if (j.cut) view_count_cut(v);
    v->cut = j.cut;
    v->published = true;
    v->switched = false;
    v->alone = b->count ? 0 : b->base.id;
    shake(v, f, &j);
    v->show_control = outside_avatar(v, f);
}
