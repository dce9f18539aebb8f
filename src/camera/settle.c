/* Easing from a matched shot to the camera's own, with no step in velocity.
 *
 * That takes the camera's own velocity at the moment of the match, when it has not yet moved. The first
 * frame assumes that it moves with its target, and the second measures it and corrects the guess. */
#include "camera/camera.h"

static void begin(camera *c, const frame *f, const shot *raw, const shot *own) {
    settle *t = &c->settle;
    shot at_match = *own;
    at_match.pose.position = vtg_along(own->pose.position, t->drift, -(float)f->dt);
    t->offset = shot_between(&at_match, &c->shown.now, f->viewport->basis, NULL);
    t->velocity.position = vtg_sub(t->velocity.position, t->drift);
    if (t->adopted) {
        t->offset.position = vtg_sub(own->pivot, own->pose.position);
        t->velocity.position = ZERO;
    }
    t->first = *raw;
    t->phase = MEASURING;
}

static void correct(camera *c, const frame *f, const shot *raw) {
    settle *t = &c->settle;
    t->phase = SETTLING;
    if (t->adopted || may_have_jumped(f) || f->viewport->look.by_pointer) return;
    shot_delta error = shot_rate(&t->first, raw, (float)f->dt, f->viewport->basis);
    error.position = vtg_sub(error.position, t->drift);
    /* The correction moves the point already shown by about error * time^2, which must stay small. */
    if (vtg_length(error.position) * t->time > 0.5f || t->time > c->settle_half_life) return;
    for (int i = 0; i < SHOT_CHANNELS; i++) {
        t->offset.channel[i] += error.channel[i] * t->time;
        t->velocity.channel[i] -= error.channel[i];
    }
}

void settle_step(camera *c, const frame *f, const shot *raw, shot *s) {
    assert(c->settle.phase != AT_REST);
    settle *t = &c->settle;
    c->own = *s;
    if (t->phase == MATCHED && f->dt == 0) {
        s->pose = c->shown.now.pose;
        s->lens = c->shown.now.lens;
        s->shake = c->shown.now.shake;
        s->shake_turn = c->shown.now.shake_turn;
        return;
    }
    if (t->phase == MATCHED)
        begin(c, f, raw, s);
    else if (t->phase == MEASURING && f->dt > 0)
        correct(c, f, raw);
    if (t->time > 0 && t->half_life != c->settle_half_life) say_jumped(f);
    t->half_life = c->settle_half_life;
    t->time += (float)f->dt;

    shot_delta left;
    float largest = 0;
    for (int i = 0; i < SHOT_CHANNELS; i++) {
        left.channel[i] =
            settle_offset(t->offset.channel[i], t->velocity.channel[i], c->settle_half_life, t->time);
        largest = most(largest, fabsf(left.channel[i]));
    }
    shot settled = *s;
    shot_apply(&settled, &left, 1, f->viewport->basis);
    if (t->time >= 4 * c->settle_half_life && largest < 1e-5f)
        t->phase = AT_REST;
    else if (shot_repair(&settled))
        *s = settled;
}

void settle_finish(camera *c) {
    if (c->settle.phase == AT_REST || !c->running) return;
    c->settle.phase = AT_REST;
    track_push(&c->shown, &c->own, &(evidence){.dt = 0}, CUT);
}

#define SELF settle
const field vtg_settle_fields[] = {
    INTEGER(phase, AT_REST, AT_REST, SETTLING, NULL),
    NESTED(offset, vtg_delta_fields),
    NESTED(velocity, vtg_delta_fields),
    STATE(time, NUMBER),
    STATE(half_life, NUMBER),
    NESTED(first, vtg_shot_fields),
    MOTION(drift, VECTOR),
    STATE(adopted, BOOL),
    END_FIELDS,
};
