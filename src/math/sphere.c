#include "math/sphere.h"

static sphere round_two(sphere a, sphere b) {
    float gap = vtg_distance(a.centre, b.centre);
    if (gap + b.radius <= a.radius) return a;
    if (gap + a.radius <= b.radius) return b;
    float radius = (gap + a.radius + b.radius) / 2;
    return (sphere){vtg_lerp(a.centre, b.centre, (radius - a.radius) / gap), radius};
}

static float reach(vtg_vec3 centre, const sphere *members, size_t count, size_t *furthest) {
    float radius = 0;
    for (size_t i = 0; i < count; i++) {
        float r = vtg_distance(centre, members[i].centre) + members[i].radius;
        if (r > radius) {
            radius = r;
            *furthest = i;
        }
    }
    return radius;
}

/* The centre of the smallest sphere that three or four spheres all touch from inside. Relative to the
 * first, touching is linear in the centre and the radius, which leaves a quadratic in the radius. */
static vtg_vec3 touching_centre(const sphere *s, size_t count) {
    vtg_vec3 edge[3] = {ZERO, ZERO, ZERO};
    vtg_vec3 fixed = ZERO;
    vtg_vec3 per_radius = ZERO;
    float constant[3] = {0}, slope[3] = {0};
    for (size_t i = 1; i < count; i++) {
        edge[i - 1] = vtg_sub(s[i].centre, s[0].centre);
        slope[i - 1] = s[i].radius - s[0].radius;
        constant[i - 1] = (vtg_dot(edge[i - 1], edge[i - 1]) - slope[i - 1] * slope[i - 1]) / 2;
    }
    if (count == 3) edge[2] = vtg_normalize(vtg_cross(edge[0], edge[1]));
    float volume = vtg_dot(edge[0], vtg_cross(edge[1], edge[2]));
    if (fabsf(volume) < 1e-12f) return s[0].centre;
    for (int i = 0; i < 3; i++) {
        vtg_vec3 dual = vtg_scale(vtg_cross(edge[(i + 1) % 3], edge[(i + 2) % 3]), 1 / volume);
        fixed = vtg_along(fixed, dual, constant[i]);
        per_radius = vtg_along(per_radius, dual, slope[i]);
    }
    float a = vtg_dot(per_radius, per_radius) - 1;
    float b = vtg_dot(fixed, per_radius);
    float c = vtg_dot(fixed, fixed);
    float divisor = sqrtf(most(b * b - a * c, 0)) - b;
    vtg_vec3 centre = vtg_add(s[0].centre, vtg_along(fixed, per_radius, divisor > 1e-12f ? c / divisor : 0));
    return vec3_in_range(centre) ? centre : s[0].centre;
}

/* Adds the last of `support` to the spheres before it, which rest on the old answer, by trying each
 * subset that includes it. Leaves the subset that won. */
static sphere add_support(sphere *support, size_t *count) {
    sphere best = {ZERO, INFINITY};
    sphere kept[5];
    sphere newest = support[*count - 1];
    size_t kept_count = 0, unused;
    for (unsigned subset = 0; subset < 1u << (*count - 1) && subset < 15; subset++) {
        sphere chosen[5] = {newest};
        size_t n = 1;
        for (size_t i = 0; i + 1 < *count; i++)
            if (subset >> i & 1) chosen[n++] = support[i];
        vtg_vec3 centre = n <= 2 ? round_two(newest, chosen[n - 1]).centre : touching_centre(chosen, n);
        float radius = reach(centre, support, *count, &unused);
        if (radius >= best.radius) continue;
        best = (sphere){centre, radius};
        for (kept_count = 0; kept_count < n; kept_count++) kept[kept_count] = chosen[kept_count];
    }
    for (*count = 0; *count < kept_count; ++*count) support[*count] = kept[*count];
    return best;
}

sphere sphere_enclosing(const sphere *members, size_t count) {
    assert(count > 0);
    sphere support[5] = {members[0]}, best = members[0];
    size_t support_count = 1, furthest = 0;
    for (int round = 0;; round++) {
        float radius = reach(best.centre, members, count, &furthest);
        if (radius <= best.radius * 1.000001f || round == 16) return (sphere){best.centre, radius};
        support[support_count++] = members[furthest];
        best = add_support(support, &support_count);
    }
}
