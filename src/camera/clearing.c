/* A boom is clear if the probe's sphere gets from the pivot to the eye. That is more than a picture needs,
 * which is only that the eye's own sphere touches nothing and that a thin line of sight reaches the pivot.
 * Plans aim for the first, and the eye is held to the second. The difference is slack in which a late plan
 * can catch up.
 *
 * Where a sphere stops, it has met a face or an edge, and a sweep does not say which. Past an edge, the
 * nearest clear boom is the tangent to a sphere about the point of contact. Beside a face, it ends on the
 * face's plane. So the tangent is tried, and if that meets the same normal again, it was a face. */
#include "camera/clearing.h"

#define SIDE_COST 1.4f /* of a metre aside, beside a metre in */

/* metres more, since close to the pivot a small step crosses the whole picture */
#define LEAST_SIDE_SCALE 0.02f
#define CLOSE_LENGTH 2.0f  /* metres from the pivot, within which each metre in costs more, */
#define CLOSE_COST 0.39f   /* up to this much more */
#define SIGHT_SHARE 0.4f   /* of the probe's radius, that the line of sight has */
#define SPARE 0.002f       /* metres by which a place is put clear, so that rounding cannot block it again */
#define SAME_FACE 0.999f   /* the cosine between two normals */
#define SAME_REACH 0.02f   /* metres */
#define WORTH_A_TURN 0.05f /* metres of reach */

enum { MOST_TRIES = 6, HALVINGS = 6 };

float clearing_side_scale(float length) { return SIDE_COST * length + LEAST_SIDE_SCALE; }

static float length_scale(float length) { return 1 + CLOSE_COST * most(1 - length / CLOSE_LENGTH, 0); }

/* The square of how much of a move it is. */
static float cost_of(vtg_vec3 wanted, vtg_vec3 place) {
    float side = clearing_side_scale(wanted.z);
    vtg_vec3 move = vec3_times(vtg_sub(place, wanted), vtg_vec(side, side, length_scale(place.z)));
    return vtg_dot(move, move);
}

static vtg_vec3 nearer(vtg_vec3 wanted, vtg_vec3 a, vtg_vec3 b) {
    return cost_of(wanted, a) < cost_of(wanted, b) ? a : b;
}

/* Where a sphere stopped, in the root's frame. */
typedef struct contact {
    vtg_vec3 centre, normal;
    float distance;
} contact;

static contact contact_of(const surroundings *in, const vtg_hit *hit) {
    vtg_quat back = vtg_conjugate(in->root.rotation);
    return (contact){vtg_rotate(back, vtg_sub(hit->position, in->root.position)),
                     vtg_rotate(back, hit->normal), hit->distance};
}

static bool is_blocked(const surroundings *in, float radius, vtg_vec3 place, contact *at) {
    vtg_hit hit;
    if (!scene_sweep(in->probe->frame, in->root.position, place_eye(in->root, place), radius,
                     &in->probe->filter, &hit))
        return false;
    *at = contact_of(in, &hit);
    return true;
}

static vtg_vec3 with_length(vtg_vec3 place, float length) { return vtg_vec(place.x, place.y, length); }

static vtg_vec3 straight_in(vtg_vec3 place, const contact *at) {
    return with_length(place, least(at->distance, place.z));
}

static vtg_vec3 onto_face(const surroundings *in, vtg_vec3 place, const contact *at) {
    /* The cheapest way to the plane leans from its normal toward whichever of in and aside costs less. */
    vtg_vec3 offset = place_offset(place);
    vtg_vec3 out = vtg_normalize(offset);
    float ease = place.z * length_scale(place.z) / clearing_side_scale(place.z);
    vtg_vec3 way =
        vtg_along(vtg_scale(out, vtg_dot(at->normal, out)), vec3_across(at->normal, out), ease * ease);
    float depth = vtg_dot(vtg_sub(at->centre, offset), at->normal) + SPARE;
    offset = vtg_along(offset, way, depth / most(vtg_dot(way, at->normal), 1e-6f));
    place = leeway_hold(in->leeway, place_at(offset));

    /* If it may not go that far aside, it comes in for the rest. */
    float closing = -vtg_dot(place_offset(with_length(place, 1)), at->normal);
    float room = -vtg_dot(at->centre, at->normal) - SPARE;
    if (closing > 1e-3f && closing * place.z > room + SPARE / 2) place.z = clamp(room / closing, 0, place.z);
    return place;
}

static vtg_vec3 round_edge(const surroundings *in, vtg_vec3 place, const contact *at, float radius) {
    vtg_vec3 edge = vtg_along(at->centre, at->normal, -radius);
    vtg_vec3 toward = vtg_normalize(edge);
    vtg_vec3 away = vtg_normalize(vec3_across(at->centre, toward));
    float sine = least((radius + SPARE) / most(vtg_length(edge), 1e-6f), 1);
    vtg_vec3 tangent = vtg_along(vtg_scale(toward, sqrtf(1 - sine * sine)), away, sine);
    return leeway_hold(in->leeway, with_length(place_at(tangent), place.z));
}

bool clearing_is_thin(const probe *p, float radius, vtg_vec3 pivot, vtg_vec3 eye, float hit,
                      float thickness) {
    vtg_hit back;
    if (!scene_sweep(p->frame, eye, pivot, radius, &p->filter, &back) || back.distance == 0) return false;
    return vtg_distance(pivot, eye) - back.distance - hit - 2 * radius <= thickness;
}

static bool is_thin(const surroundings *in, float radius, vtg_vec3 place, const contact *at) {
    return in->thin >= 0 && clearing_is_thin(in->probe, radius, in->root.position, place_eye(in->root, place),
                                             at->distance, in->thin);
}

vtg_vec3 clearing_guess(const surroundings *in, float radius, vtg_vec3 wanted) {
    contact first, second;
    if (!is_blocked(in, radius, wanted, &first) || is_thin(in, radius, wanted, &first)) return wanted;
    vtg_vec3 best = straight_in(wanted, &first);
    if (in->leeway->aside == 0) return best;

    /* Take it for an edge, unless going round would cost more than coming in. */
    vtg_vec3 past = round_edge(in, wanted, &first, radius);
    if (cost_of(wanted, past) >= cost_of(wanted, best))
        return nearer(wanted, onto_face(in, wanted, &first), best);
    if (!is_blocked(in, radius, past, &second)) return past;
    best = nearer(wanted, straight_in(past, &second), best);
    if (vtg_dot(first.normal, second.normal) > SAME_FACE)
        return nearer(wanted, onto_face(in, wanted, &first), best);

    /* It was an edge with something else beyond it. */
    vtg_vec3 last = onto_face(in, past, &second);
    if (is_blocked(in, radius, last, &second)) last = straight_in(last, &second);
    return nearer(wanted, last, best);
}

static float sight_radius(const probe *p) { return SIGHT_SHARE * p->radius; }

/* As far toward a place as the pivot can be seen from. It is a little thicker than the line that it must
 * clear. */
static vtg_vec3 sight_reach(const surroundings *in, vtg_vec3 place) {
    contact at;
    return is_blocked(in, sight_radius(in->probe) + SPARE, place, &at) ? straight_in(place, &at) : place;
}

/* The least turn toward another place that sees as far as that one does. `cut` is how far this one sees. */
static vtg_vec3 turn_into_sight(const surroundings *in, vtg_vec3 place, float cut, vtg_vec3 toward) {
    vtg_vec3 best = with_length(place, cut);
    vtg_vec3 open = sight_reach(in, leeway_hold(in->leeway, with_length(toward, place.z)));
    if (open.z < cut + WORTH_A_TURN) return best;
    vtg_vec3 shut = with_length(place, open.z);
    for (int i = 0; i < HALVINGS; i++) {
        vtg_vec3 middle = vtg_lerp(shut, open, 0.5f);
        vtg_vec3 reached = sight_reach(in, with_length(middle, place.z));
        best = nearer(place, reached, best);
        if (reached.z >= middle.z - SAME_REACH)
            open = middle;
        else
            shut = middle;
    }
    return nearer(place, open, best);
}

/* A line that is already behind an edge meets only the face. So the edge is searched for along that face, and
 * toward where the eye was, which saw the pivot a moment ago. */
static vtg_vec3 step_into_sight(const surroundings *in, vtg_vec3 place, const contact *cut, vtg_vec3 from) {
    vtg_vec3 best = straight_in(place, cut);
    if (in->leeway->aside > 0) {
        vtg_vec3 along = place_at(vec3_across(place_offset(place), cut->normal));
        vtg_vec3 was = place_at(vtg_place(vtg_invert(in->root), from));
        best =
            nearer(place, turn_into_sight(in, place, best.z, along), turn_into_sight(in, place, best.z, was));
    }
    if (best.z < place.z)
        best.z = most(best.z - in->probe->radius, best.z / 2); /* room for the eye's sphere */
    return best;
}

static bool overlaps(const probe *p, vtg_vec3 eye) {
    return scene_overlaps(p->frame, eye, p->radius, &p->filter, &(vtg_vec3){0});
}

bool clearing_admits(const probe *p, vtg_vec3 from, vtg_vec3 eye) {
    return probe_passes(p, from, eye, 0) && !overlaps(p, eye);
}

bool clearing_sees(const probe *p, vtg_vec3 pivot, vtg_vec3 eye) {
    return probe_passes(p, pivot, eye, sight_radius(p) - p->radius);
}

clearing clearing_find(const surroundings *in, vtg_vec3 wanted, const vtg_vec3 *from) {
    const probe *p = in->probe;
    vtg_vec3 place = wanted;
    vtg_vec3 best = with_length(wanted, 0); /* always a place that the whole sphere has reached */
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        contact wall, cut;
        if (!is_blocked(in, p->radius, place, &wall)) return (clearing){place};
        best = nearer(wanted, straight_in(place, &wall), best);
        if (!from || cost_of(wanted, best) < SPARE * SPARE) break;

        /* Mend the first thing that is wrong with the place: its sight, its way there, or its sphere. */
        vtg_hit hit;
        vtg_vec3 eye = place_eye(in->root, place);
        bool hidden = is_blocked(in, sight_radius(p), place, &cut);
        if (hidden && !is_thin(in, p->radius, place, &wall)) {
            place = step_into_sight(in, place, &cut, *from);
        } else if (probe_sweep(p, *from, eye, &hit)) {
            contact touch = contact_of(in, &hit);
            place = onto_face(in, place, &touch);
        } else if (overlaps(p, eye)) {
            place = onto_face(in, place, &wall);
        } else {
            return (clearing){place, .grazes = true, hidden};
        }
        if (cost_of(wanted, place) >= cost_of(wanted, best)) break;
    }
    return (clearing){best};
}
