/* The boom sweeps a sphere from pivot to eye. It pulls in at once, or glides in early if it has foresight,
 * and eases out. */
#include "camera/camera.h"

/* A hit this close behind the eye renews the hold, as the next post of a row does. */
#define HOLD_MARGIN 0.3f
#define GLIDE_HOLD 0.12f       /* seconds: the least that a boom with foresight waits before it eases out */
#define GLIDE_HALF_LIFE 0.012f /* of the end of a glide */
#define GLIDE_OUT_SHARE 0.73f  /* of the pull speed, at which it eases out at most */

/* The eye may stay behind a thin object for a while, provided that it got there without touching it. */
static bool can_ignore(camera *c, const frame *f, const probe *p, vtg_vec3 pivot, vtg_vec3 eye, float hit) {
    vtg_hit back;
    vtg_vec3 normal;
    float length = vtg_distance(pivot, eye);
    if (c->boom.ignored + f->dt >= c->occluder_time || hit >= length || may_have_jumped(f)) return false;
    if (!probe_sweep(p, eye, pivot, &back) || back.distance == 0) return false;
    float thickness = length - back.distance - hit - 2 * p->radius;
    return thickness <= c->occluder_size && probe_passes(p, c->boom.eye, eye, 0) &&
           !scene_overlaps(f, eye, p->radius, &p->filter, &normal);
}

static float eased_length(camera *c, const frame *f, float limit, bool blocked) {
    boom *b = &c->boom;
    float lag = most(limit - b->length, 0);
    /* With no wall in either frame, a change of length is the camera's own and is not slowed. */
    if (!blocked && !b->blocked) lag = least(lag, most(b->limit - b->length, 0));
    double easing = fmax(f->dt - b->hold, 0);
    b->hold = blocked && limit <= b->length + HOLD_MARGIN ? c->hold_time : most(b->hold - (float)f->dt, 0);
    if (lag > 0 && (b->hold == 0 || c->hold_time == 0)) lag *= (float)vtg_decay(c->recover_half_life, easing);
    return lag < 1e-5f ? limit : limit - lag;
}

/* `goal` is what foresight allows. With no wall in sight, a change of length is the camera's own. */
static float glided_length(camera *c, const frame *f, float limit, float goal, bool blocked) {
    boom *b = &c->boom;
    float dt = (float)f->dt;
    float length = b->length + (blocked || b->blocked ? 0 : most(limit - b->limit, 0));
    float gap = least(goal, limit) - length;
    float easing = most(dt - b->hold, 0);
    b->hold = blocked && gap <= HOLD_MARGIN ? most(c->hold_time, GLIDE_HOLD) : most(b->hold - dt, 0);
    if (gap < 0)
        length -= least(-gap * (1 - (float)vtg_decay(GLIDE_HALF_LIFE, dt)), c->pull_speed * dt);
    else if (b->hold == 0)
        length += least(gap * (1 - (float)vtg_decay(c->recover_half_life, easing)),
                        GLIDE_OUT_SHARE * c->pull_speed * easing);
    return limit - length < 1e-5f ? limit : length;
}

void boom_step(camera *c, const frame *f, shot *s) {
    boom *b = &c->boom;
    vtg_vec3 arm = vtg_sub(s->pose.position, s->pivot);
    float wanted = vtg_length(arm);
    float limit = wanted;
    float goal = INFINITY;
    bool blocked = false;
    if (wanted > 0 && camera_collides(c, f)) {
        probe p;
        vtg_hit hit;
        camera_probe(&p, c, f, s->lens);
        blocked = probe_sweep(&p, s->pivot, s->pose.position, &hit);
        float behind = least(wanted, b->length + (b->blocked ? 0 : wanted - b->limit));
        bool ignored =
            blocked && c->occluder_time > 0 && !f->fresh &&
            can_ignore(c, f, &p, s->pivot, vtg_along(s->pivot, arm, behind / wanted), hit.distance);
        b->ignored = blocked ? b->ignored + (float)f->dt : 0;
        if (blocked) limit = ignored ? behind : hit.distance;
        if (c->foresight > 0) {
            outlook ahead = camera_outlook(c, f);
            vtg_sweep_purpose purpose = scene_ask_for(f, VTG_SWEEP_FORESIGHT);
            goal = foresight_step(&c->sight, &p, &ahead);
            scene_ask_for(f, purpose);
            if (ignored) goal = INFINITY;
            blocked |= goal < wanted;
        }
    }
    float before = b->length;
    if (f->fresh || !c->collide) b->hold = 0;
    if (f->fresh || !c->collide)
        b->length = least(limit, goal);
    else
        b->length =
            c->foresight > 0 ? glided_length(c, f, limit, goal, blocked) : eased_length(c, f, limit, blocked);
    b->limit = limit;
    b->blocked = blocked;
    b->wanted = s->pose.position;
    if (b->length < wanted) s->pose.position = vtg_along(s->pivot, arm, b->length / wanted);
    /* Turning collision on or off is an edit, and not a wall. */
    bool toggled = !f->fresh && b->off == c->collide;
    b->off = !c->collide;
    if (toggled) say_jumped(f);
    if (blocked && !f->fresh && !toggled && b->length < before)
        c->pull_in = vtg_along(c->pull_in, arm, (b->length - least(before, wanted)) / wanted);
    b->eye = s->pose.position;
}

#define SELF boom
const field vtg_boom_fields[] = {
    STATE(length, NUMBER),  STATE(limit, NUMBER),  STATE(hold, NUMBER),
    STATE(ignored, NUMBER), STATE(blocked, BOOL),  STATE(off, BOOL),
    MOTION(eye, POINT),     MOTION(wanted, POINT), END_FIELDS,
};
