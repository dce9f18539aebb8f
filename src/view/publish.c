/* The second half of a view's frame. Each stage takes a shot and gives a shot, in the order of the table. */
#include "view/impulse.h"
#include "view/view.h"

/* An eye on a route is not moved by the weights, so it has only the excuse of a blend of this many metres. */
#define ROUTED_REACH 100.0f
/* Metres by which a wall may push an eye out of itself, before that is a jump. */
#define LONGEST_PUSH 0.4f

/* What the stages share. */
typedef struct picture {
    view *view;
    const frame *frame;
    camera *active; /* NULL unless a camera that has stepped is on show, or on its way there */
    guard_input guard;
    evidence evidence;
    verdict verdict;
    bool is_under_way; /* the eye is not simply the camera's */
} picture;

static void blend_stage(picture *p, shot *s) {
    blend_stack *b = &p->view->stack;
    *s = b->count ? blend_mix(b, p->frame, b->count) : b->base.last;
}

static vtg_vec3 velocity_of(const view *v) {
    const track *t = &v->steady;
    return t->dt > 0 ? vtg_scale(vtg_sub(t->now.pose.position, t->before.pose.position), 1 / t->dt) : ZERO;
}

static void continuity_stage(picture *p, shot *wanted) {
    view *v = p->view;
    const camera *active = p->active;
    bool alone = active && !v->stack.count;
    bool matched = alone && active->just_matched;
    if (!active) v->viewport.look.wheeled = 0; /* only a camera zooms by it */
    p->evidence = (evidence){
        .dt = (float)frame_on_clock(p->frame, active ? active->clock : VTG_CLOCK_GAME).dt,
        .said = v->jump,
        .look = &v->viewport.look,
        .pull_in = alone ? active->pull_in : ZERO,
    };
    if (matched || (v->switched && (!v->alone || v->alone != v->stack.base.id))) {
        p->evidence.said = continuity_of_switch(&v->steady, matched ? &active->origin : NULL);
        /* A match takes the guarded pose, so the guard starts from there. */
        guard_reset(&v->guard, &p->frame->store->heap, true);
    }

    shot guarded = *wanted;
    guarded.pose.position = vtg_add(wanted->pose.position, v->guard.offset);
    guarded.pose.rotation = gaze_apply(&v->guard.gaze, wanted->pose.rotation, v->viewport.basis);
    /* An eye on a route goes its own way, whatever the ends do. A camera that does not collide ends that. */
    if (v->guard.route.phase != NO_ROUTE && p->evidence.said == MAY_JUMP && active &&
        camera_collides(active, p->frame))
        guarded.pose.position = vtg_along(v->steady.now.pose.position, velocity_of(v), p->evidence.dt);
    p->verdict = v->published ? continuity_judge_view(&v->steady, &guarded, &p->evidence) : CUT;
}

/* A camera that keeps itself clear needs no probe, unless it shakes. */
static bool needs_probe(const picture *p, const shot *s) {
    const camera *active = p->active;
    if (!active || !active->has_pose || !camera_collides(active, p->frame)) return false;
    bool shakes = !vec3_equal(s->shake, ZERO) || p->frame->store->rosters[IMPULSES].first;
    return p->guard.travelling || active->boomless || !guard_is_idle(&p->view->guard) || shakes;
}

/* There is no way through, so the view cuts to where it was going. */
static void give_up(picture *p, shot *s) {
    assert(p->active && p->guard.camera);
    view *v = p->view;
    guard_input *in = &p->guard;
    view_skip_blend(v, p->frame);
    settle_finish(p->active);
    *s = p->active->shown.now;
    v->stack.base.last = *s;
    p->verdict = CUT;
    in->wanted = s->pose.position;
    in->cut = true;
    in->travelling = false;
    camera_probe(&in->probe, p->active, p->frame, s->lens);
    guard_step(&v->guard, p->frame, in, s);
}

static blend_course settling_course(const picture *p) {
    return (blend_course){.dt = p->evidence.dt, .duration = p->active ? 10 * p->active->settle_half_life : 0};
}

/* The guard takes the detour for its own, so that it is made up in whatever blend follows. */
static void keep_to_limits(picture *p, shot *s) {
    view *v = p->view;
    if (!p->active || !p->active->has_pose || !p->active->base.class->limit_travel) return;
    if (!p->guard.travelling && guard_is_idle(&v->guard)) return;
    if (v->guard.route.phase != NO_ROUTE) return; /* walls outrank limits */
    vtg_vec3 guarded = s->pose.position;
    p->active->base.class->limit_travel(&p->active->base, p->frame, &v->steady.now, s);
    if (p->guard.camera) s->pose.position = probe_reach(&p->guard.probe, guarded, s->pose.position);
    v->guard.offset = vtg_sub(s->pose.position, p->guard.wanted);
    v->guard.curve_left = p->guard.course.curve_left;
}

/* A wall that holds the eye makes its step shorter. Only one that the eye is inside makes it longer. */
static bool was_pushed_far(const picture *p, const shot *s) {
    const guard_input *in = &p->guard;
    if (!in->camera || p->verdict != MOVED) return false;
    float explained = most(vtg_distance(in->last, in->wanted), in->last_step);
    return vtg_distance(in->last, s->pose.position) > explained + LONGEST_PUSH;
}

static void guard_stage(picture *p, shot *s) {
    view *v = p->view;
    blend_stack *b = &v->stack;
    guard_input *in = &p->guard;
    in->cut = p->verdict != MOVED;
    in->last = v->steady.now.pose.position;
    in->last_step = vtg_distance(in->last, v->steady.before.pose.position);
    in->wanted = s->pose.position;
    in->travelling = b->count || (p->active && p->active->settle.phase != AT_REST);
    p->is_under_way = in->travelling || v->stack.weight_surge > 0 || !guard_is_idle(&v->guard);
    in->velocity = velocity_of(v);
    in->budget = v->route_budget;
    in->course = b->count ? blend_course_of(b, p->frame) : settling_course(p);
    in->camera = needs_probe(p, s) ? p->active : NULL;
    if (in->camera) {
        camera_probe(&in->probe, p->active, p->frame, s->lens);
        bool is_guarded = in->travelling || p->active->boomless || !guard_is_idle(&v->guard);
        if (is_guarded && !in->cut) in->last = moving_walls_carry(&v->wall_sample, p->frame, in);
    }

    bool was_idle = guard_is_idle(&v->guard);
    v->forced_cut = !guard_step(&v->guard, p->frame, in, s) && p->active;
    if (was_idle && was_pushed_far(p, s)) p->verdict = LEAPT;
    if (v->forced_cut) give_up(p, s);
    if (!in->cut && !v->forced_cut) keep_to_limits(p, s);
    if (b->count && v->guard.route.time == 0) blend_allow_for(b, v->guard.route.length);
    if (!shot_repair(s)) {
        *s = v->steady.now;
        guard_reset(&v->guard, &p->frame->store->heap, false);
    }
    v->wall_sample = wall_sample_take(p->active, p->frame, in, s->pose.position);
}

/* As much of the boom's pull-in as has moved an eye that the guard is holding. */
static vtg_vec3 part_taken(const picture *p, const shot *s) {
    vtg_vec3 pull = p->evidence.pull_in;
    if (p->view->guard.route.phase != NO_ROUTE || vec3_equal(pull, ZERO)) return ZERO;
    vtg_vec3 step = vtg_sub(s->pose.position, p->view->steady.now.pose.position);
    return vtg_scale(pull, clamp(vtg_dot(step, pull) / vtg_dot(pull, pull), 0, 1));
}

/* A camera that is shown as it is has watched its own pace. */
static void pace_stage(picture *p, shot *s) {
    view *v = p->view;
    if (p->verdict == MOVED && p->is_under_way) {
        float reach = v->guard.route.phase != NO_ROUTE ? ROUTED_REACH : INFINITY;
        float excused = blend_stride(&v->stack, p->frame, v->steady.now.pose.position, reach);
        shot guarded = *s; /* the guard has not made its boom any longer */
        guarded.pivot = vtg_add(s->pivot, v->guard.offset);
        if (continuity_outruns(&v->steady, &guarded, p->frame, &p->evidence, excused)) p->verdict = LEAPT;

        /* Two smooth ends can still make a mix flip, as when one of them turns upside down. */
        bool is_only_mixed = isfinite(excused) && !(p->active && p->active->settle.phase != AT_REST);
        if (is_only_mixed &&
            continuity_whips(&v->steady, s, p->frame, &p->evidence, 2 * PI * v->stack.weight_surge))
            p->verdict = LEAPT;
    }
    v->stack.weight_surge = 0;
    if (!guard_is_idle(&v->guard)) p->evidence.pull_in = part_taken(p, s);
    track_push(&v->steady, s, &p->evidence, p->verdict);
    v->viewport.steady_eye = s->pose.position;
}

/* NULL if nothing blocks the eye. In first person the camera does not step, but its walls still count. */
static const probe *probe_for(const picture *p, const shot *s, probe *spare) {
    if (p->guard.camera) return &p->guard.probe;
    camera *c = p->active ? p->active : camera_by_id(p->frame->store, p->view->camera);
    if (!c || !camera_collides(c, p->frame)) return NULL;
    camera_probe(spare, c, p->frame, s->lens);
    return spare;
}

static void retouch_stage(picture *p, shot *s) {
    if (!view_retouches(p->view) && !p->view->retouch.is_on) return;
    frame own = frame_on_clock(p->frame, p->active ? p->active->clock : VTG_CLOCK_GAME);
    own.fresh = p->verdict == CUT;
    probe spare;
    if (retouch_apply(p->view, &own, probe_for(p, s, &spare), s) && p->verdict == MOVED) p->verdict = LEAPT;
}

static vtg_vec3 sweep_shake(const picture *p, const shot *s, vtg_vec3 to) {
    probe spare;
    const probe *sphere = probe_for(p, &p->view->steady.now, &spare);
    return sphere ? probe_reach(sphere, s->pose.position, to) : to;
}

static void shake_stage(picture *p, shot *s) {
    const frame *f = p->frame;
    if (vec3_equal(s->shake, ZERO) && vec3_equal(s->shake_turn, ZERO) && !f->store->rosters[IMPULSES].first)
        return;
    float scale = p->view->shake_scale;
    jolt felt = impulses_felt(f, s->pose.position);
    felt.turn.z *= p->view->roll_scale;
    vtg_vec3 offset = vtg_add(vtg_rotate(s->pose.rotation, s->shake), felt.move);
    vtg_transform shaken = {
        sweep_shake(p, s, vtg_along(s->pose.position, offset, scale)),
        vtg_multiply(s->pose.rotation, quat_exp(vtg_scale(vtg_add(s->shake_turn, felt.turn), scale)))};
    if (pose_normalize(&shaken)) s->pose = shaken;
}

static void finish_stage(picture *p, shot *s) {
    if (!p->active || !p->active->has_pose || !p->active->base.class->finish) return;
    shot finished = *s;
    p->active->base.class->finish(&p->active->base, p->frame, &finished,
                                  !p->guard.travelling && p->view->guard.route.phase == NO_ROUTE);
    if (!shot_repair(&finished)) return;
    if (!vec3_equal(finished.pose.position, s->pose.position) && camera_collides(p->active, p->frame)) {
        probe sphere;
        camera_probe(&sphere, p->active, p->frame, s->lens);
        finished.pose.position = probe_reach(&sphere, s->pose.position, finished.pose.position);
    }
    *s = finished;
}

/* From the eye to the avatar, which is a capsule. */
static float avatar_gap(const view *v, const frame *f) {
    vtg_transform control;
    if (!id_pose_if_any(v->viewport.control, f, &control)) return INFINITY;
    vtg_vec3 eye = view_framed(v)->pose.position;
    vtg_vec3 nearest = segment_nearest(control.position, vtg_place(control, v->viewport.eye_offset), eye);
    return vtg_distance(eye, nearest) - v->avatar_radius;
}

static void publish(const picture *p, const shot *shown) {
    view *v = p->view;
    v->shaken = (vtg_transform){shown->pose.position, shot_with_dutch(shown)};
    (v->retouch.is_on ? &v->retouch.shown : &v->steady.now)->lens = shown->lens;
    v->cut = p->verdict != MOVED;
    if (v->cut) view_count_cut(v);
    v->published = true;
    v->switched = false;
    v->alone = v->stack.count ? 0 : v->stack.base.id;
    float gap = avatar_gap(v, p->frame);
    v->show_control = gap > 0;
    v->control_opacity = gap > v->fade_distance ? 1 : ramp(gap, 0, most(v->fade_distance, 1e-6f));
    v->viewport.zoomed = is_ortho(shown->lens) ? 0 : shown->lens.fov;
    v->viewport.look = (player_look){.turned_before = v->viewport.look.turned};
}

static const struct {
    const char *name; /* in a trace. Those with none move nothing, or leave that to their modifiers */
    void (*run)(picture *p, shot *s);
} stages[] = {
    {"blend", blend_stage}, {NULL, continuity_stage}, {"guard", guard_stage},   {NULL, pace_stage},
    {NULL, retouch_stage},  {"shake", shake_stage},   {"finish", finish_stage},
};

/* The blend is measured from the camera that it is going to. */
static void run_traced(picture *p, shot *s) {
    vtg_transform given = blend_goal(&p->view->stack, p->view->stack.count)->last.pose;
    for (size_t i = 0; i < COUNT(stages); i++) {
        stages[i].run(p, s);
        if (stages[i].name)
            trace_stage(p->frame->store, p->view->viewport.base.id, stages[i].name, 0, given, s->pose);
        given = s->pose;
    }
}

void view_publish(view *v, const frame *f) {
    picture p; /* its probe is large, and is filled in only when it is needed */
    p.view = v;
    p.frame = f;
    p.active = camera_by_id(f->store, blend_goal(&v->stack, v->stack.count)->id);
    if (p.active && p.active->base.stepped != f->store->frame) p.active = NULL;

    shot s;
    if (v->explaining) {
        run_traced(&p, &s);
    } else {
        UNROLLED
        for (size_t i = 0; i < COUNT(stages); i++) stages[i].run(&p, &s);
    }
    publish(&p, &s);
}
