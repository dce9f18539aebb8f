/* A boom must start in the open, but an orbit's point is seldom there. It is on a floor, or in the middle of
 * the model that is being looked at. So the boom starts just above that floor, or just outside the model's
 * box. */
#include "camera/orbit_camera.h"

static bool is_in_box(vtg_vec3 point, vtg_vec3 low, vtg_vec3 high) {
    return vec3_equal(vec3_least(vec3_most(point, low), high), point);
}

static float exit_on_axis(float at, float way, float low, float high) {
    return way == 0 ? INFINITY : ((way > 0 ? high : low) - at) / way;
}

/* How far a ray from inside goes before a sphere on it has left the model's box. */
static float exit_distance(const orbit_camera *c, vtg_vec3 from, vtg_vec3 way, float radius) {
    vtg_vec3 low = vtg_sub(c->min_model, vtg_vec(radius, radius, radius));
    vtg_vec3 high = vtg_add(c->max_model, vtg_vec(radius, radius, radius));
    return least(
        exit_on_axis(from.x, way.x, low.x, high.x),
        least(exit_on_axis(from.y, way.y, low.y, high.y), exit_on_axis(from.z, way.z, low.z, high.z)));
}

static void start_outside_model(const orbit_camera *c, const probe *p, shot *s) {
    vtg_vec3 point = s->pivot;
    vtg_vec3 back = vtg_normalize(vtg_sub(s->pose.position, point));
    float exit = exit_distance(c, point, back, p->radius + SKIN);
    s->pivot = vtg_along(point, back, exit);

    /* From below, that could be under the floor on which the model stands. So it comes down from beside the
     * model. */
    vtg_vec3 up = viewport_up(p->frame->viewport);
    vtg_vec3 level = vtg_cross(vtg_rotate(s->pose.rotation, RIGHT), up);
    vtg_vec3 beside = vtg_along(point, level, exit_distance(c, point, level, p->radius + SKIN));
    float drop = least(exit * vtg_dot(back, up), 0);
    vtg_hit ground;
    if (probe_sweep(p, beside, vtg_along(beside, up, drop), &ground)) s->pivot = ground.position;

    /* An eye that is within the box comes in only as far as the model lets it. */
    if (exit < vtg_distance(point, s->pose.position)) return;
    s->pose.position = probe_reach(p, s->pivot, s->pose.position);
    s->pivot = s->pose.position;
}

/* A sphere whose centre is exactly on a surface is on neither side of it, so it is tried a little off. */
static bool overlaps(const probe *p, vtg_vec3 centre) {
    vtg_vec3 off = vtg_along(centre, vtg_vec(0.1f, 0.2f, 0.15f), SKIN);
    return scene_overlaps(p->frame, off, p->radius, &p->filter, &(vtg_vec3){0});
}

/* A surface has no inside, so the open side is taken to be above it, or else toward the eye. */
static void start_off_surface(const probe *p, shot *s) {
    vtg_vec3 up = viewport_up(p->frame->viewport);
    vtg_vec3 back = vtg_rotate(s->pose.rotation, vtg_vec(0, 0, 1));
    const vtg_vec3 ways[] = {up, back, vtg_add(up, back)};
    for (size_t i = 0; i < COUNT(ways) && overlaps(p, s->pivot); i++) {
        vtg_vec3 open = vtg_along(s->pivot, ways[i], 2 * p->radius + 2 * SKIN);
        if (!overlaps(p, open)) s->pivot = vtg_along(probe_reach(p, open, s->pivot), ways[i], SKIN);
    }
}

void orbit_clear_pivot(orbit_camera *c, const frame *f, shot *s) {
    probe p;
    camera_probe(&p, &c->base, f, s->lens);
    if (c->is_fitted && is_in_box(s->pivot, c->min_model, c->max_model))
        start_outside_model(c, &p, s);
    else
        start_off_surface(&p, s);
}
