/* A moving sphere against four triangles at once. Vertices are relative to the sphere's start, which
 * keeps precision far from the origin. */
#ifndef VTG_COLLISION_TRIANGLE_H
#define VTG_COLLISION_TRIANGLE_H

#include "collision/bvh.h"

/* The distance at which a point, moving from the origin by `step` per unit, comes within the radius of
 * `centre`. It is negative if the point starts that near, and NaN or infinite if it never is. This goes
 * by the closest approach, because the usual discriminant cancels on long sweeps. */
ALWAYS_INLINE f4 approach(v4 centre, v4 step, f4 per_square, f4 radius_square) {
    f4 closest = f4_mul(v4_dot(centre, step), per_square);
    v4 miss = v4_sub(centre, v4_scale(step, closest));
    f4 room = f4_sub(radius_square, v4_dot(miss, miss));
    f4 distance = f4_sub(closest, f4_sqrt(f4_mul(f4_max(room, f4_all(0)), per_square)));
    return f4_choose(f4_and(f4_at_most(f4_all(0), room), f4_less(f4_all(0), closest)), distance,
                     f4_all(INFINITY));
}

/* One edge and the corner at its start. Lanes where either is within the radius already go in `touching`. */
ALWAYS_INLINE f4 sweep_edge(v4 corner, v4 edge, v4 direction, f4 radius_square, f4 *touching) {
    f4 zero = f4_all(0);
    f4 one = f4_all(1);
    f4 per_length = f4_div(one, f4_max(v4_dot(edge, edge), f4_all(1e-30f)));
    f4 start = f4_mul(v4_dot(corner, edge), per_length);
    f4 speed = f4_mul(v4_dot(direction, edge), per_length);
    v4 centre = v4_sub(corner, v4_scale(edge, start));
    v4 step = v4_sub(direction, v4_scale(edge, speed));
    v4 nearest = v4_sub(corner, v4_scale(edge, f4_min(f4_max(start, f4_all(-1)), zero)));
    *touching = f4_or(*touching, f4_at_most(v4_dot(nearest, nearest), radius_square));

    f4 side = approach(centre, step, f4_div(one, f4_max(v4_dot(step, step), f4_all(1e-30f))), radius_square);
    f4 ahead = f4_max(side, zero);
    f4 along = f4_sub(f4_mul(speed, ahead), start);
    f4 on_edge = f4_and(f4_at_most(zero, along), f4_at_most(along, one));
    return f4_min(f4_choose(on_edge, ahead, f4_all(INFINITY)),
                  f4_max(approach(corner, direction, one, radius_square), zero));
}

/* For each set of lanes: 0 in those, and infinity in the others. */
#define LANE(set, lane) ((set) >> (lane)&1 ? 0 : INFINITY)
#define LANES(set)                                                                                           \
    { LANE(set, 0), LANE(set, 1), LANE(set, 2), LANE(set, 3) }
#define FOUR_SETS(first) LANES(first), LANES((first) + 1), LANES((first) + 2), LANES((first) + 3)
static const float unless_lanes[16][4] = {FOUR_SETS(0), FOUR_SETS(4), FOUR_SETS(8), FOUR_SETS(12)};

/* Writes the distance of first contact in each lane, infinite for none. Returns the lanes that may have
 * one within reach, and in `touching` those that start in contact, whose distances mean nothing. `faces` gets
 * those that meet the face itself. */
ALWAYS_INLINE unsigned sweep_triangles(const v4 corner[3], unsigned lanes, const cast *c, float distances[4],
                                       unsigned *touching, unsigned *faces) {
    f4 zero = f4_all(0);
    f4 radius = f4_all(c->radius);
    f4 reach = f4_all(c->reach);
    v4 direction = v4_all(c->direction);
    v4 edge[3] = {v4_sub(corner[1], corner[0]), v4_sub(corner[2], corner[1]), v4_sub(corner[0], corner[2])};
    v4 normal = v4_cross(edge[2], edge[0]);

    /* A sliver's normal is mostly rounding error, so it has no face: its edges cover it. */
    f4 area = v4_dot(normal, normal);
    f4 has_face =
        f4_less(f4_mul(f4_mul(v4_dot(edge[0], edge[0]), v4_dot(edge[2], edge[2])), f4_all(1e-9f)), area);
    normal = v4_scale(normal, f4_and(has_face, f4_div(f4_all(1), f4_sqrt(f4_max(area, f4_all(1e-36f))))));
    f4 signed_height = v4_dot(corner[0], normal);
    f4 side = f4_sign(signed_height);
    f4 gap = f4_sub(f4_xor(signed_height, side), radius);
    f4 closing = f4_xor(v4_dot(direction, normal), side);
    lanes &= f4_bits(f4_at_most(gap, f4_add(f4_mul(f4_max(closing, zero), reach), f4_all(1e-3f))));
    *touching = 0;
    if (!lanes) return 0;

    /* The part of the sweep in which the sphere cuts the plane, and the widest circle that it cuts there. */
    f4 in_slab = f4_at_most(gap, zero);
    f4 per_closing = f4_div(f4_all(1), f4_max(closing, f4_all(1e-20f)));
    f4 arrival = f4_unless(in_slab, f4_mul(gap, per_closing));
    f4 departure = f4_min(reach, f4_mul(f4_add(gap, f4_all(2 * c->radius + 1e-3f)), per_closing));
    f4 lowest =
        f4_max(f4_sub(f4_add(gap, f4_all(c->radius - 1e-3f)), f4_mul(f4_max(closing, zero), reach)), zero);
    f4 circle_square =
        f4_sub(f4_all(c->radius * c->radius + 1e-6f + 1e-12f * c->reach * c->reach), f4_mul(lowest, lowest));

    /* It meets the face if it arrives inside every edge, and misses if that circle stays outside any one. */
    f4 on_face = has_face, outside = zero;
    for (int i = 0; i < 3; i++) {
        v4 inward = v4_cross(normal, edge[i]);
        f4 start = v4_dot(corner[i], inward);
        f4 speed = v4_dot(direction, inward);
        f4 depth = f4_sub(f4_mul(speed, arrival), start);
        f4 deepest = f4_min(f4_max(depth, f4_sub(f4_mul(speed, departure), start)), zero);
        on_face = f4_and(on_face, f4_at_most(zero, depth));
        outside = f4_or(outside,
                        f4_less(f4_mul(circle_square, v4_dot(edge[i], edge[i])), f4_mul(deepest, deepest)));
    }
    lanes &= ~f4_bits(outside);
    if (!lanes) return 0;
    f4 contact = f4_and(on_face, in_slab);
    f4 first = f4_choose(on_face, arrival, f4_all(INFINITY));
    /* No edge is met before its plane is, so a face that is met first saves testing those. */
    f4_store(distances, f4_max(first, f4_load(unless_lanes[lanes])));
    float nearest = least(least(distances[0], distances[1]), least(distances[2], distances[3]));
    lanes &= f4_bits(f4_or(f4_or(on_face, in_slab), f4_less(arrival, f4_all(nearest - 1e-5f))));
    if (lanes & ~f4_bits(on_face)) {
        f4 radius_square = f4_mul(radius, radius);
        for (int i = 0; i < 3; i++)
            first = f4_min(first, sweep_edge(corner[i], edge[i], direction, radius_square, &contact));
    }
    f4_store(distances, first);
    *faces = f4_bits(on_face);
    *touching = lanes & f4_bits(contact);
    return lanes & f4_bits(f4_at_most(first, reach));
}

#endif
