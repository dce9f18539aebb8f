/* A camera's frame. Each stage takes a shot and gives a shot, in the order of the table. */
#include "camera/camera.h"

#define QUICKEST_RECOVERY 0.03f /* a half-life. A boom that goes out faster has leapt */

static evidence evidence_of(const camera *c, const frame *f) {
    return (evidence){.dt = (float)f->dt,
                      .said = c->jump,
                      .look = &f->viewport->look,
                      .pull_in = c->pull_in,
                      .may_zoom = !c->boomless,
                      .is_driven = object_is_driven(&c->base, f->store)};
}

/* With no shot of its own it stays where it is, and starts afresh when it has one again. */
static void hold(camera *c, const frame *f) {
    shot held = c->shown.now;
    if (c->settle.phase != MATCHED) {
        held.lens = camera_lens(c, f);
        c->settle.phase = AT_REST;
    }
    evidence e = evidence_of(c, f);
    track_push(&c->shown, &held, &e, MOVED);
    c->own_eye = held.pose.position;
    c->running = false;
    c->boomless = true;
    if (f->matched) say_jumped(f);
}

static bool class_stage(camera *c, const frame *f, shot *s) {
    *s = (shot){.pose = c->shown.now.pose, .lens = camera_lens(c, f)};
    if (!c->base.class->step(&c->base, f, s) || !shot_repair(s)) return false;
    if (f->matched)
        say_jumped(f);
    else if (f->fresh)
        say_fresh(f);
    c->boomless = vec3_equal(s->pivot, s->pose.position);
    return true;
}

static float boom_of(const shot *s) { return vtg_distance(s->pivot, s->pose.position); }

static bool early_stage(camera *c, const frame *f, shot *s) {
    modifiers_apply(&c->modifiers, EARLY, c->base.id, NULL, f, s);
    evidence e = evidence_of(c, f);

    /* A zoom that was announced is judged here, and need not be again. */
    float zoomed = e.said == NO_JUMP || c->boomless ? 0 : fabsf(boom_of(s) - boom_of(&c->raw.now));
    if (e.said != NO_JUMP) c->pace.fov += s->lens.fov - c->raw.now.lens.fov;
    c->jump = continuity_judge_class(&c->raw, s, &e, f->fresh);
    c->boom_change = c->jump == NO_JUMP ? zoomed : 0;
    if (c->carried) say(f, SWAPPED);
    c->carried = false;
    return true;
}

static bool is_short(const camera *c) { return c->boom.blocked || c->boom.length < c->boom.limit; }

/* A boom may come in at once. Only a plain one sets off outward at full speed. */
static float boom_excuse(const camera *c, const frame *f, float length_before) {
    float gained = c->boom.length - length_before;
    if (gained <= 0 || c->sliding.running) return most(-gained, 0);
    float eased_share = 1 - (float)vtg_decay(most(c->recover_half_life, QUICKEST_RECOVERY), f->dt);
    return least(gained, eased_share * (c->boom.limit - length_before));
}

static bool boom_stage(camera *c, const frame *f, shot *s) {
    const shot *raw = &c->raw.now;
    float length = c->boom.length;
    bool was_short = is_short(c);
    boom_step(c, f, s);
    if (was_short || is_short(c)) c->boom_change = boom_excuse(c, f, length);
    if (vec3_equal(s->pose.position, raw->pose.position)) return true;

    /* A step aside never turns the view, so the picture is put right only for the part that came in. */
    vtg_vec3 eye = s->pose.position;
    if (c->sliding.running && c->boom.limit > 0)
        s->pose.position = vtg_lerp(raw->pivot, raw->pose.position, c->boom.length / c->boom.limit);
    if (c->base.class->reframe) c->base.class->reframe(&c->base, f, raw, s, true);
    modifiers_reframe(&c->modifiers, f, raw, s, true);
    if (c->sliding.running) s->pose.position = eye;
    /* The pull-in is no jump, but turning after it may be. */
    bool turned = !quat_equal(raw->pose.rotation, s->pose.rotation);
    if (turned && !vec3_equal(c->pull_in, ZERO)) say_jumped(f);
    return true;
}

static bool late_stage(camera *c, const frame *f, shot *s) {
    bool has_late = modifiers_have_stage(&c->modifiers, f->store, LATE);
    if (!has_late && s->lens.fov <= c->raw.now.lens.fov) return true;
    probe sphere;
    const probe *p = camera_collides(c, f) ? &sphere : NULL;
    if (p) camera_probe(&sphere, c, f, c->raw.now.lens);

    shot boomed = *s;
    if (has_late) modifiers_apply(&c->modifiers, LATE, c->base.id, p, f, s);
    vtg_vec3 moved_to = s->pose.position;
    if (!vec3_equal(moved_to, boomed.pose.position)) modifiers_reframe(&c->modifiers, f, &boomed, s, false);
    if (!p) return true;
    s->pose.position = probe_slide(p, moved_to, s->pose.position);
    probe_fit_lens(p, viewport_aspect(f->viewport), &s->lens);
    return true;
}

static bool limits_stage(camera *c, const frame *f, shot *s) {
    if (c->base.class->apply_limits) c->base.class->apply_limits(&c->base, f, s);
    return true;
}

static bool focus_stage(camera *c, const frame *f, shot *s) {
    if (!link_is_set(&c->focus)) return true;
    vtg_transform focus;
    frame quiet = *f;
    quiet.jump = NULL; /* a focus that leaps moves no eye */
    quiet.fresh |= c->sharpness.goal == 0;
    if (!link_pose(&c->focus, &quiet, &focus)) {
        if (!f->fresh && c->sharpness.goal > 0) s->lens.focus_distance = 1 / c->sharpness.goal;
        return true;
    }
    float depth = vtg_dot(vtg_sub(focus.position, s->pose.position), vtg_rotate(s->pose.rotation, FORWARD));
    float sharpness = follow_number(&c->sharpness, &quiet, 1 / most(depth, 0.01f), c->focus_half_life, false);
    s->lens.focus_distance = 1 / most(sharpness, 1 / MAX_COORDINATE);
    return true;
}

static bool settle_stage(camera *c, const frame *f, shot *s) {
    jump said = c->jump;
    continuity_watch(&c->pace, f, (vtg_transform){c->own_eye, c->own_facing}, s, c->boom_change,
                     &f->viewport->look);
    if (c->jump != said && object_surges(&c->base, f->store)) c->jump = said;
    c->own_eye = s->pose.position;
    c->own_facing = s->pose.rotation;
    if (c->settle.phase != AT_REST) settle_step(c, f, &c->raw.now, s);
    return true;
}

/* A stage that gives false has no shot, and the camera holds its last. */
static const struct {
    const char *name; /* in a trace. The class and each modifier go by their own */
    bool (*run)(camera *c, const frame *f, shot *s);
} stages[] = {
    {NULL, class_stage},      {NULL, early_stage}, {"boom", boom_stage},     {NULL, late_stage},
    {"limits", limits_stage}, {NULL, focus_stage}, {"settle", settle_stage},
};

static bool run_plainly(camera *c, const frame *f, shot *s) {
    UNROLLED
    for (size_t i = 0; i < COUNT(stages); i++)
        if (!stages[i].run(c, f, s)) return false;
    return true;
}

static bool run_traced(camera *c, const frame *f, shot *s) {
    if (!class_stage(c, f, s)) return false;
    trace_class(f->store, c->base.id, s->pose);
    for (size_t i = 1; i < COUNT(stages); i++) {
        vtg_transform given = s->pose;
        if (!stages[i].run(c, f, s)) return false;
        if (stages[i].name) trace_stage(f->store, c->base.id, stages[i].name, 0, given, s->pose);
    }
    return true;
}

static void run_stages(camera *c, const frame *f) {
    assert(f->steps_cameras && f->jump == &c->jump);
    shot s;
    if (!(f->store->traces ? run_traced(c, f, &s) : run_plainly(c, f, &s))) {
        hold(c, f);
        return;
    }

    evidence e = evidence_of(c, f);
    continuity_judge_camera(&c->shown, &s, &e, f->fresh, f->matched);
    c->has_pose = true;
    c->running = true;
}

/* The frame as this camera sees it: on its own clock, in its own view, and afresh if it has no past. */
static frame begin_frame(camera *c, const frame *step) {
    frame f = frame_on_clock(step, c->clock);
    bool was_awake = c->base.stepped + 1 == f.store->frame;
    c->base.stepped = f.store->frame;
    if (!c->base.is_mover) store_add_mover(f.store, &c->base);
    f.viewport = viewport_of(&c->base, step);
    f.jump = &c->jump;
    c->jump = NO_JUMP;
    say_for(&f, &c->base);
    say_for(&f, &f.viewport->base);

    f.matched = c->just_matched = c->settle.phase == MATCHED;
    if (c->just_matched) c->origin = c->shown.now;
    f.fresh = !was_awake || !c->running || c->snapped || c->just_matched;
    f.drift = c->just_matched ? c->settle.drift : ZERO;
    if (f.fresh && !c->just_matched) c->settle.phase = AT_REST;
    c->snapped = false;
    c->pull_in = ZERO;
    return f;
}

bool camera_sample(object *self, const frame *f, vtg_transform *pose) {
    camera *c = (camera *)self;
    store *s = f->store;
    if (f->steps_cameras && self->stepped != s->frame && s->depth < 2 * MAX_DEPTH) {
        frame own = begin_frame(c, f);
        s->pass += s->depth == 0;
        s->depth++;
        run_stages(c, &own);
        s->depth--;
    }
    say(f, c->jump);
    *pose = c->shown.now.pose;
    return c->has_pose;
}

void camera_lend_to_eye(camera *c, const frame *f, shot *s) {
    say_for(f, &c->base);
    s->lens = camera_lens(c, f);
    s->lens.ortho_height = 0;
    if (!value_items(&c->modifiers.value)) return;

    /* There is no boom, so every move is swept. */
    frame own = frame_on_clock(f, c->clock);
    probe sphere;
    const probe *p = camera_collides(c, f) ? &sphere : NULL;
    if (p) camera_probe(&sphere, c, &own, s->lens);
    modifiers_apply(&c->modifiers, EARLY, c->base.id, p, &own, s);
    modifiers_apply(&c->modifiers, LATE, c->base.id, p, &own, s);
    s->pivot = s->pose.position;
}
