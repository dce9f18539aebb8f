/* Tells walls that move with the target from a target that moves among still walls, by sweeps alone, so that
 * it works with a host's physics too. */
#include "provider/target.h"
#include "view/guard.h"

#define SAME_REACH 0.002f /* metres; well under the skin */
#define MOST_JOLT                                                                                            \
    1.0f /* metres by which a vehicle's step can change in a frame. More is a leap of the target */

/* With half the skin, so that an eye which rests against a wall is reached. */
static float reach_of(const probe *p, vtg_vec3 from, vtg_vec3 to) {
    vtg_hit hit;
    bool blocked = scene_sweep(p->frame, from, to, p->radius - SKIN / 2, &p->filter, &hit);
    return blocked ? hit.distance : vtg_distance(from, to);
}

/* How far what the camera follows has moved in this frame. */
static vtg_vec3 ride_of(camera *c, const frame *f) {
    const target *followed = (target *)provider_anchor(&c->base, f->store);
    if (!followed) return c->boomless ? ZERO : vtg_sub(c->raw.now.pivot, c->raw.before.pivot);
    vtg_vec3 step = vtg_scale(followed->velocity, (float)f->game_dt);
    vtg_vec3 steady_step = vtg_scale(followed->steady_velocity, (float)f->game_dt);
    return vtg_distance(step, steady_step) > MOST_JOLT ? steady_step : step;
}

vtg_vec3 moving_walls_carry(const wall_sample *last, const frame *f, const guard_input *in) {
    vtg_vec3 ride = last->taken && in->camera ? ride_of(in->camera, f) : ZERO;
    if (vec3_equal(ride, ZERO)) return in->last;

    /* A very fast train leaves the whole of the old sweep behind, but its wall then passes the target. */
    const probe *p = &in->probe;
    vtg_vec3 from = vtg_add(last->from, ride);
    bool is_as_it_was = fabsf(reach_of(p, last->from, in->last) - last->reach) <= SAME_REACH;
    if (is_as_it_was && !scene_sweep(f, last->from, from, 0, &p->filter, NULL)) return in->last;

    vtg_vec3 carried = vtg_add(in->last, ride);
    float length = vtg_distance(from, carried);
    float reach = reach_of(p, from, carried);
    if (fabsf(reach - last->reach) <= SAME_REACH) return carried;

    /* The target also walks about in the train, so the wall may have come a little less far than it has. */
    bool was_in_sight = last->reach >= length - SAME_REACH;
    return was_in_sight && length - reach <= vtg_length(ride) ? probe_reach(p, from, carried) : in->last;
}

wall_sample wall_sample_take(const camera *active, const frame *f, const guard_input *in, vtg_vec3 eye) {
    if (!active || !active->collide) return (wall_sample){.taken = false};
    const shot *own = &active->raw.now;
    if (!active->boomless && !in->travelling)
        return (wall_sample){true, own->pivot, vtg_distance(own->pivot, eye)};
    if (!in->camera || (active->boomless && !own->has_subject)) return (wall_sample){.taken = false};
    if (vec3_equal(ride_of(in->camera, f), ZERO) && !in->travelling) return (wall_sample){.taken = false};
    vtg_vec3 from = active->boomless ? own->subject : own->pivot;
    return (wall_sample){true, from, reach_of(&in->probe, from, eye)};
}

#define SELF wall_sample
const field vtg_wall_sample_fields[] = {STATE(taken, BOOL), STATE(from, POINT), STATE(reach, NUMBER),
                                        END_FIELDS};
