#include "view/pick.h"

#include "input/sightline.h"

/* Shares of a target's height at which it may show. It is ranked by the first. */
static const float heights[] = {0.5f, 1, 0};

static vtg_vec3 place_on(vtg_transform pose, const frame *f, const pick_rules *rules, size_t index) {
    return vtg_along(pose.position, viewport_up(f->viewport), heights[index] * rules->height);
}

/* From the middle of the picture, to the right and up. In perspective these are angles, so that a place
 * behind the eye still has a side. */
static vtg_vec3 bearing_of(const shot *s, float aspect, vtg_vec3 place) {
    vtg_vec3 seen = vtg_place(vtg_invert((vtg_transform){s->pose.position, shot_with_dutch(s)}), place);
    vtg_vec3 middle = lens_ray(s->lens, aspect, 0, 0);
    if (is_ortho(s->lens)) return vtg_vec(seen.x - middle.x, seen.y - middle.y, 0);
    return vtg_vec(atan2f(seen.x, -seen.z) - atanf(middle.x), atan2f(seen.y, -seen.z) - atanf(middle.y), 0);
}

static bool shows(const shot *s, const frame *f, object *target, vtg_transform pose,
                  const pick_rules *rules) {
    float aspect = viewport_aspect(f->viewport);
    for (size_t i = 0; i < (rules->height > 0 ? COUNT(heights) : 1); i++) {
        vtg_vec3 place = place_on(pose, f, rules, i);
        vtg_vec3 at = shot_project(s, aspect, place);
        if (at.z <= least(s->lens.near_clip, 0) || fabsf(at.x) > 1 || fabsf(at.y) > 1) continue;
        vtg_vec3 eye;
        vtg_vec3 way;
        shot_ray(s, aspect, at.x, at.y, &eye, &way);
        if (!rules->needs_sight || sightline_is_clear(f, eye, place, target)) return true;
    }
    return false;
}

vtg_id pick_target(view *v, const frame *f, const vtg_value *targets, const pick_rules *rules) {
    const shot *s = view_framed(v);
    float aspect = viewport_aspect(f->viewport);
    vtg_vec3 player = s->has_subject ? s->subject : s->pose.position;
    vtg_transform pose;
    bool has_start = id_pose_if_any(rules->from, f, &pose);
    float start = has_start ? bearing_of(s, aspect, place_on(pose, f, rules, 0)).x : 0;

    /* Of two in one line, the later in the list is on the right, so that each can be reached. */
    int side_of_ties = -1;
    vtg_id best = 0;
    float least_gap = INFINITY;
    for (size_t i = 0; v->published && i < value_items(targets); i++) {
        vtg_id id = targets->items[i].id;
        if (id == rules->from) side_of_ties = 1;
        if (id == rules->from || !id_pose_if_any(id, f, &pose)) continue;
        vtg_vec3 bearing = bearing_of(s, aspect, place_on(pose, f, rules, 0));
        float gap = rules->side ? (float)rules->side * (bearing.x - start) : vtg_length(bearing);
        bool is_on_side =
            gap > 0 || !rules->side || (gap == 0 && (!has_start || rules->side == side_of_ties));
        bool is_nearer = gap < least_gap || (gap == least_gap && rules->side < 0);
        if (!is_on_side || !is_nearer || vtg_distance(pose.position, player) > rules->range) continue;
        if (!shows(s, f, store_get(f->store, id), pose, rules)) continue;
        best = id;
        least_gap = gap;
    }
    return best;
}
