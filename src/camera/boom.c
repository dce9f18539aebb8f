/* The boom sweeps a sphere from pivot to eye. It pulls in at once and eases out. */
#include "camera/camera.h"

/* A hit this close behind the eye renews the hold, as the next post of a row does. */
#define HOLD_MARGIN 0.3f

void probe_prepare(probe *p, camera *c, const frame *f, vtg_lens lens) {
    float corner = 0;
    if (!is_ortho(lens)) {
        float half = tanf(lens.fov / 2), aspect = seat_aspect(f->seat);
        corner = lens.near_clip * sqrtf(1 + half * half * (1 + aspect * aspect));
    }
    p->radius = least(most(c->collide_radius, corner), MAX_LENGTH) + SKIN;
    p->filter = (vtg_filter){(uint32_t)c->collide_mask, p->ignored, value_items(&c->ignore.value)};
    for (size_t i = 0; i < p->filter.ignore_count; i++) p->ignored[i] = c->ignore.value.items[i].id;
    const object *own =
        c->ignore.value.type == VTG_NIL && scene_has_bodies(f) ? provider_anchor(&c->base, f->store) : NULL;
    if (own) p->ignored[p->filter.ignore_count++] = own->id;
}

/* The eye may stay behind a thin object for a while, provided that it got there without touching it. */
static bool can_ignore(camera *c, const frame *f, const probe *p, vtg_vec3 pivot, vtg_vec3 eye, float hit) {
    vtg_hit back;
    vtg_vec3 normal;
    float length = vtg_distance(pivot, eye);
    if (c->boom.ignored + f->dt >= c->occluder_time || hit >= length || *f->suspicion != SMOOTH) return false;
    return scene_sweep(f, eye, pivot, p->radius, &p->filter, &back) && back.distance > 0 &&
           length - back.distance - hit - 2 * p->radius <= c->occluder_size &&
           !scene_sweep(f, c->boom.eye, eye, p->radius, &p->filter, NULL) &&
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

void boom_step(camera *c, const frame *f, shot *s) {
    boom *b = &c->boom;
    vtg_vec3 arm = vtg_sub(s->pose.position, s->pivot);
    float wanted = vtg_length(arm), limit = wanted;
    bool blocked = false;
    if (c->collide && wanted > 0 && !scene_is_empty(f)) {
        probe p;
        vtg_hit hit;
        probe_prepare(&p, c, f, s->lens);
        blocked = scene_sweep(f, s->pivot, s->pose.position, p.radius, &p.filter, &hit);
        float behind = least(wanted, b->length + (b->blocked ? 0 : wanted - b->limit));
        bool ignored =
            blocked && c->occluder_time > 0 && !f->fresh &&
            can_ignore(c, f, &p, s->pivot, vtg_along(s->pivot, arm, behind / wanted), hit.distance);
        b->ignored = blocked ? b->ignored + (float)f->dt : 0;
        if (blocked) limit = ignored ? behind : hit.distance;
    }
    float before = b->length;
    if (f->fresh || !c->collide) b->hold = 0;
    b->length = f->fresh || !c->collide ? limit : eased_length(c, f, limit, blocked);
    b->limit = limit;
    b->blocked = blocked;
    b->wanted = s->pose.position;
    if (b->length < wanted) s->pose.position = vtg_along(s->pivot, arm, b->length / wanted);
    if (blocked && !f->fresh && b->length < before)
        c->jolt = vtg_scale(arm, (b->length - least(before, wanted)) / wanted);
    b->eye = s->pose.position;
}

#define SELF boom
const field vtg_boom_fields[] = {
    STATE(length, NUMBER),
    STATE(limit, NUMBER),
    STATE(hold, NUMBER),
    STATE(ignored, NUMBER),
    STATE(blocked, BOOL),
    STATE_WITH(eye, POINT, .flags = VTG_MOTION),
    STATE_WITH(wanted, POINT, .flags = VTG_MOTION),
    END_FIELDS,
};
