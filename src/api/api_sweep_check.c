/* Tries a host's sweep callback on a box whose answers are known. All of it is in the host's space. */
#include "world/world.h"
#include <stdio.h>

#define GRACE 0.002f         /* metres of error that the skin round a camera's sphere absorbs */
#define LEAST_AGREEMENT 0.9f /* the cosine between a good normal and the face's */

typedef struct sweep_trial {
    core *core;
    float radius, gap; /* of the sphere, and between it and the face at the start */
    unsigned flaws;
    float error;
    bool gives_fractions;
} sweep_trial;

typedef struct box_face {
    vtg_vec3 middle, normal;
    vtg_vec3 to_edge; /* from the middle */
} box_face;

static bool try_sweep(const sweep_trial *t, vtg_vec3 from, vtg_vec3 to, float radius, uint32_t mask,
                      vtg_hit *hit) {
    vtg_value what = vtg_nil();
    vtg_sweep_query query = {from, to, radius, mask, NULL, 0, &what, VTG_SWEEP_EXACT};
    *hit = (vtg_hit){0};
    permission before = store_enter(&t->core->store, true, 0);
    bool blocked = t->core->sweep(t->core->sweep_user, &query, hit);
    store_leave(&t->core->store, before);
    return blocked;
}

/* From one height above a point of the face to another. */
static bool try_descent(const sweep_trial *t, vtg_vec3 point, vtg_vec3 normal, float from, float to,
                        vtg_hit *hit) {
    return try_sweep(t, vtg_along(point, normal, from), vtg_along(point, normal, to), t->radius, UINT32_MAX,
                     hit);
}

static void check_head_on(sweep_trial *t, const box_face *face, float radius) {
    float height = t->gap + radius;
    vtg_vec3 from = vtg_along(face->middle, face->normal, height);
    vtg_vec3 to = vtg_along(face->middle, face->normal, -t->radius);
    vtg_hit hit;
    if (!try_sweep(t, from, to, radius, UINT32_MAX, &hit)) {
        t->flaws |= VTG_FLAW_MISSES;
        return;
    }
    float error = fabsf(hit.distance - t->gap);
    t->error = isfinite(error) ? most(t->error, error) : INFINITY;
    t->gives_fractions &= fabsf(hit.distance - t->gap / vtg_distance(from, to)) < 0.02f;
    if (!(vtg_dot(vtg_normalize(hit.normal), face->normal) > LEAST_AGREEMENT)) t->flaws |= VTG_FLAW_NORMAL;
    if (try_sweep(t, from, to, radius, 0, &hit)) t->flaws |= VTG_FLAW_MASK;
}

static void check_face(sweep_trial *t, const box_face *face) {
    float r = t->radius;
    float high = t->gap + r;
    vtg_vec3 edge = vtg_add(face->middle, face->to_edge);
    vtg_vec3 outward = vtg_normalize(face->to_edge);
    vtg_hit hit;
    check_head_on(t, face, r);
    check_head_on(t, face, 0);

    /* Stopping short of the face, passing beside it, and clipping its edge. */
    if (try_descent(t, face->middle, face->normal, high, 1.5f * r, &hit) ||
        try_descent(t, vtg_along(edge, outward, 2 * r), face->normal, high, -r, &hit))
        t->flaws |= VTG_FLAW_GHOSTS;
    if (!(t->flaws & VTG_FLAW_MISSES) &&
        !try_descent(t, vtg_along(edge, outward, r / 2), face->normal, high, -r, &hit))
        t->flaws |= VTG_FLAW_RADIUS;

    /* Starting sunk in the face by a quarter of the radius: further in, and out. */
    bool stops = try_descent(t, face->middle, face->normal, 0.75f * r, 0.25f * r, &hit);
    if (!stops && !t->core->scene.host.is_blind && !(t->flaws & (VTG_FLAW_MISSES | VTG_FLAW_RADIUS)))
        t->flaws |= VTG_FLAW_BLIND;
    if (try_descent(t, face->middle, face->normal, 0.75f * r, high, &hit)) t->flaws |= VTG_FLAW_STICKS;
}

static vtg_result name_flaws(vtg_world *world, const sweep_trial *t) {
    char distance[96] = "it gives a fraction of the way, not a distance";
    if (!t->gives_fractions)
        snprintf(distance, sizeof distance, "its distance is out by %.3g: fix that, or declare the error",
                 (double)t->error);
    /* In the order of the bits. */
    const char *const texts[] = {"it misses a face that is in the way",
                                 "it hits where nothing is",
                                 distance,
                                 "it ignores the radius",
                                 "its normal does not point out of the surface",
                                 "it misses what the sphere starts in: declare sees_overlaps false",
                                 "a sphere in contact cannot move away",
                                 "it ignores the mask"};
    char message[400] = "";
    size_t used = 0;
    for (size_t i = 0; i < COUNT(texts); i++)
        if (t->flaws >> i & 1)
            used +=
                (size_t)snprintf(message + used, sizeof message - used, "%s%s", used ? "; " : "", texts[i]);
    return REFUSE(world, "the sweep callback has flaws: %s", message);
}

vtg_result vtg_check_sweep(vtg_world *world, const vtg_vec3 *min, const vtg_vec3 *max, unsigned *flaws,
                           float *error) {
    TRY(world_may_change(world));
    if (!world->core->sweep) return REFUSE(world, "check_sweep: there is no sweep callback to check");
    if (!min || !max || !vec3_in_range(*min) || !vec3_in_range(*max) ||
        !(min->x < max->x && min->y < max->y && min->z < max->z))
        return REFUSE(world, "check_sweep: expected finite corners, with min below max on every axis");
    vtg_vec3 centre = vtg_lerp(*min, *max, 0.5f);
    vtg_vec3 half = vtg_sub(*max, centre);
    vtg_vec3 axes[] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    float smallest = least(half.x, least(half.y, half.z));
    sweep_trial t = {world->core, smallest / 4, 2 * smallest, .gives_fractions = true};
    for (int i = 0; i < 6; i++) {
        vtg_vec3 out = vtg_scale(axes[i / 2], i % 2 ? -1 : 1);
        check_face(&t, &(box_face){vtg_add(centre, out), vtg_normalize(out), axes[(i / 2 + 1) % 3]});
    }
    float allowed = convert_length(&world->core->sweep_handle->out, world->core->scene.host.error + GRACE);
    if (t.error > allowed && !(t.flaws & VTG_FLAW_RADIUS)) t.flaws |= VTG_FLAW_DISTANCE;
    if (flaws) *flaws = t.flaws;
    if (error) *error = t.error;
    return t.flaws ? name_flaws(world, &t) : VTG_OK;
}
