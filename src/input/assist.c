/* The aim is the line through the middle of the last picture. Of the targets that can be seen, the one that
 * it misses by least is the mark. The nearer the aim is to that, the more the stick is slowed, and the more
 * of the mark's motion across the picture is added. Nothing draws the aim toward the mark.
 *
 * The miss changes as the aim turns, so a frame is played in small parts. */
#include "input/assist.h"

#include "input/sightline.h"
#include "provider/target.h"

#define FADED_BY 2.0f     /* radii */
#define NEAREST_MARK 0.3f /* metres from the pivot */

/* A target, as seen from where the aim turns. */
typedef struct mark {
    vtg_angles off, drift; /* from the aim to it at the start of the frame; and its move in the frame */
    float range;
    float level; /* the cosine of its pitch, by which a difference of yaw shrinks */
} mark;

static float miss_of(const mark *m, vtg_angles off) {
    return m->range * sinf(least(hypotf(off.yaw * m->level, off.pitch), PI / 2));
}

/* In this frame, by the Target that it rides. A leap is no motion. */
static vtg_vec3 step_of(object *provider, const frame *f) {
    const target *rider = provider ? (target *)provider_anchor(provider, f->store) : NULL;
    return rider ? vtg_scale(rider->steady_velocity, (float)f->game_dt) : ZERO;
}

/* False if there is none that a turn of `reach` could come near. */
static bool find_mark(const assist *a, const frame *f, float reach, mark *found) {
    const shot *picture = f->viewport->picture;
    vtg_quat basis = f->viewport->basis;
    vtg_vec3 eye;
    vtg_vec3 way;
    shot_ray(picture, viewport_aspect(f->viewport), 0, 0, &eye, &way);
    vtg_angles aim = angles_along(basis, way);
    vtg_vec3 pivot = vtg_along(eye, way, most(vtg_dot(vtg_sub(picture->pivot, eye), way), 0));
    vtg_vec3 own_step = step_of(store_get(f->store, f->viewport->control), f);

    frame quiet = *f;
    quiet.jump = NULL;
    float least_miss = INFINITY;
    for (size_t i = 0; i < value_items(&a->targets.value); i++) {
        object *each = store_get(f->store, a->targets.value.items[i].id);
        vtg_transform pose;
        if (!each || !id_pose_if_any(each->id, &quiet, &pose)) continue;
        vtg_vec3 now = vtg_sub(vtg_sub(pose.position, pivot), own_step);
        vtg_vec3 before = vtg_sub(vtg_sub(pose.position, pivot), step_of(each, f));
        if (vtg_dot(before, way) < NEAREST_MARK) continue;

        vtg_angles from = angles_along(basis, before);
        vtg_angles to = angles_along(basis, now);
        mark m = {{wrap_angle(from.yaw - aim.yaw), from.pitch - aim.pitch, 0},
                  {wrap_angle(to.yaw - from.yaw), to.pitch - from.pitch, 0},
                  vtg_length(before),
                  cosf(from.pitch)};
        float miss = miss_of(&m, m.off);
        bool may_come_near = miss < FADED_BY * a->radius + m.range * reach + vtg_distance(before, now);
        if (!may_come_near || miss >= least_miss || !sightline_is_clear(f, eye, pose.position, each))
            continue;
        least_miss = miss;
        *found = m;
    }
    return least_miss < INFINITY;
}

vtg_angles assist_turn(const assist *a, const frame *f, vtg_angles turn, float most_pull) {
    mark m = {0};
    if (!f->viewport->picture || !find_mark(a, f, hypotf(turn.yaw, turn.pitch), &m)) return turn;
    float drifted = hypotf(m.drift.yaw, m.drift.pitch);
    float pull = drifted > 0 ? least(a->pull, most_pull / drifted) : 0;
    vtg_angles help =
        angles_add(angles_add(NO_TURN, m.drift, pull), turn, -a->friction); /* at full strength */

    /* Each part takes its strength from where its middle would be at the last part's. */
    int parts = substeps(f->real_dt);
    float part = 1 / (float)parts;
    vtg_angles unhelped = angles_add(m.drift, turn, -1);
    float strength = 1 - ramp(miss_of(&m, m.off), a->radius, FADED_BY * a->radius);
    for (int i = 0; i < parts; i++) {
        vtg_angles middle = angles_add(m.off, angles_add(unhelped, help, -strength), part / 2);
        strength = 1 - ramp(miss_of(&m, middle), a->radius, FADED_BY * a->radius);
        m.off = angles_add(m.off, angles_add(unhelped, help, -strength), part);
        turn = angles_add(turn, help, strength * part);
    }
    return turn;
}
