#include "collision/host_sweep.h"

/* In radii. A core must get this far to touch a wall that the whole sphere meets at 15 degrees. */
#define LEAST_REACH 4

typedef struct nearest {
    bool found;
    vtg_hit hit;
    vtg_value what;
} nearest;

static void keep_nearer(nearest *best, float distance, vtg_vec3 normal, vtg_value what) {
    if (best->found && best->hit.distance <= distance) return;
    *best = (nearest){true, {.distance = most(distance, 0), .normal = normal}, what};
}

/* A smaller sphere that hits before the whole one did has found a shape that the whole one started in. Where
 * the whole one would have touched is worked out from the plane of that hit. */
static void try_core(const host_sweep *host, const cast *whole, float radius, const vtg_filter *filter,
                     nearest *best) {
    cast core = {whole->origin, whole->direction, radius, best->found ? best->hit.distance : whole->reach};
    vtg_hit hit;
    vtg_value what;
    if (core.reach <= 0 || !host->ask(host->context, &core, filter, &hit, &what)) return;
    float closing = -vtg_dot(whole->direction, hit.normal);
    if (closing > 1e-3f)
        keep_nearer(best, hit.distance - (whole->radius - radius) / closing, hit.normal, what);
}

static void try_from(const host_sweep *host, const cast *whole, float start, const vtg_filter *filter,
                     nearest *best) {
    float end = best->found ? best->hit.distance : whole->reach;
    cast rest = {vtg_along(whole->origin, whole->direction, start), whole->direction, whole->radius,
                 end - start};
    vtg_hit hit;
    vtg_value what;
    if (host->ask(host->context, &rest, filter, &hit, &what))
        keep_nearer(best, start + hit.distance, hit.normal, what);
}

static nearest sweep_blind(const host_sweep *host, const cast *c, const vtg_filter *filter) {
    cast longer = *c;
    longer.reach = most(c->reach + c->radius, LEAST_REACH * c->radius);
    nearest best = {0};
    try_from(host, &longer, 0, filter, &best);
    try_core(host, &longer, c->radius / 2, filter, &best);
    try_core(host, &longer, 0, filter, &best);

    /* Some physics ignores the whole of a mesh that the sphere starts in. By half way it has usually left. */
    float free = best.found ? least(best.hit.distance, c->reach) : c->reach;
    if (free > 2 * c->radius) try_from(host, c, free / 2, filter, &best);
    best.found = best.found && best.hit.distance <= c->reach;
    return best;
}

bool host_sweep_run(const host_sweep *host, const cast *c, const vtg_filter *filter, vtg_hit *hit,
                    vtg_value *what) {
    cast padded = *c;
    if (c->radius > 0) padded.radius += host->error;
    if (!host->is_blind || c->radius == 0 || host->purpose != VTG_SWEEP_EXACT)
        return host->ask(host->context, &padded, filter, hit, what);
    nearest best = sweep_blind(host, &padded, filter);
    *hit = best.hit;
    *what = best.what;
    return best.found;
}
