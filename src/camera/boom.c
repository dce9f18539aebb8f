/* The plain boom sweeps a sphere from pivot to eye, and the first wall is the limit of its length. It comes
 * in to that limit at once, since the eye may never be in a wall. When the limit goes out again it waits for
 * `hold_time`, so that a row of posts does not pump it, and then eases out. What it comes in by is noted as
 * `pull_in`, which is neither a jump nor a velocity.
 *
 * A camera that has `foresight` or `slide` has the boom of slide.c in its place. */
#include "camera/camera.h"
#include "camera/clearing.h"

/* A hit this close behind the eye renews the hold, as the next post of a row does. */
#define HOLD_MARGIN 0.3f
#define ARRIVED 1e-5f /* metres */

/* The eye may stay behind a thin object for a while, and a Mix may look past an edge as closely as its
 * cameras do. In both cases it must have got there without touching anything. */
static bool can_ignore(camera *c, const frame *f, const probe *p, const shot *s, vtg_vec3 eye, float hit) {
    if (f->fresh || may_have_jumped(f) || hit >= vtg_distance(s->pivot, eye)) return false;
    bool may_hide = c->boom.ignored + f->dt < c->occluder_time;
    bool is_excused = (s->grazes && clearing_sees(p, s->pivot, eye)) ||
                      (may_hide && clearing_is_thin(p, p->radius, s->pivot, eye, hit, c->occluder_size));
    return is_excused && clearing_admits(p, c->boom.eye, eye);
}

static float eased_length(camera *c, const frame *f, float limit, bool blocked) {
    boom *b = &c->boom;
    float lag = most(limit - b->length, 0);

    /* With no wall in either frame, a change of length is the camera's own and is not slowed. */
    if (!blocked && !b->blocked) lag = least(lag, most(b->limit - b->length, 0));

    /* Only the part of the frame that comes after the hold eases, so the frame rate does not matter. */
    double easing = fmax(f->dt - b->hold, 0);
    b->hold = blocked && limit <= b->length + HOLD_MARGIN ? c->hold_time : most(b->hold - (float)f->dt, 0);
    if (lag > 0 && (b->hold == 0 || c->hold_time == 0)) lag *= (float)vtg_decay(c->recover_half_life, easing);
    return lag < ARRIVED ? limit : limit - lag;
}

/* How long the boom may be. */
static float sweep(camera *c, const frame *f, const shot *s, float wanted, bool *blocked) {
    assert(wanted > 0);
    boom *b = &c->boom;
    probe p;
    vtg_hit hit;
    camera_probe(&p, c, f, s->lens);
    *blocked = probe_sweep(&p, s->pivot, s->pose.position, &hit);
    if (!*blocked) {
        b->ignored = 0;
        return wanted;
    }

    /* See whether the eye can stay as far out as it was, behind what was hit. */
    float behind = s->grazes ? wanted : least(wanted, b->length + (b->blocked ? 0 : wanted - b->limit));
    vtg_vec3 eye = vtg_along(s->pivot, vtg_sub(s->pose.position, s->pivot), behind / wanted);
    bool ignored = (s->grazes || c->occluder_time > 0) && can_ignore(c, f, &p, s, eye, hit.distance);
    b->ignored += (float)f->dt;
    *blocked = !(ignored && s->grazes);
    return ignored ? behind : hit.distance;
}

static void plain_step(camera *c, const frame *f, shot *s) {
    boom *b = &c->boom;
    vtg_vec3 arm = vtg_sub(s->pose.position, s->pivot);
    float wanted = vtg_length(arm);
    bool blocked = false;
    float limit = wanted > 0 && camera_collides(c, f) ? sweep(c, f, s, wanted, &blocked) : wanted;

    /* With no past, there is nothing to ease from. */
    float before = b->length;
    if (f->fresh || !c->collide) {
        b->hold = 0;
        b->length = limit;
    } else {
        b->length = eased_length(c, f, limit, blocked);
    }
    assert(b->length <= limit);
    b->limit = limit;
    b->blocked = blocked;

    /* Place the eye, and note how far a wall has brought it in. */
    if (b->length < wanted) s->pose.position = vtg_along(s->pivot, arm, b->length / wanted);
    if (blocked && b->length < before)
        c->pull_in = vtg_along(c->pull_in, arm, (b->length - least(before, wanted)) / wanted);
}

void boom_step(camera *c, const frame *f, shot *s) {
    boom *b = &c->boom;
    bool slides = c->collide && !c->boomless && (c->foresight > 0 || c->slide > 0);
    /* Turning collision on or off, or sliding off, is an edit and not a wall. */
    bool toggled = !f->fresh && (b->off == c->collide || (c->sliding.running && !slides));
    b->off = !c->collide;
    b->wanted = s->pose.position;

    vtg_vec3 pull_in = c->pull_in;
    if (slides) {
        slide_step(c, f, s);
    } else {
        c->sliding.running = false;
        plain_step(c, f, s);
    }
    if (toggled || f->fresh) c->pull_in = pull_in;
    if (toggled) say_jumped(f);
    b->eye = s->pose.position;
}

#define SELF boom
const field vtg_boom_fields[] = {
    STATE(length, NUMBER),  STATE(limit, NUMBER),  STATE(hold, NUMBER),
    STATE(ignored, NUMBER), STATE(blocked, BOOL),  STATE(off, BOOL),
    MOTION(eye, POINT),     MOTION(wanted, POINT), END_FIELDS,
};
