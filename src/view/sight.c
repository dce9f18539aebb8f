#include "view/sight.h"

#define STEP_PAST 0.02f /* metres beyond a surface that the next ray starts */

enum { MOST_RAYS = 64, MOST_OCCLUDERS = 16 };

/* A ray that passes the bodies which the active camera ignores, or else the control's. */
static void start_ray(probe *p, const view *v, const frame *f, uint32_t mask) {
    camera *active = (camera *)store_get_as(f->store, v->camera, VTG_ROLE_CAMERA);
    if (active)
        camera_probe(p, active, f, active->lens);
    else
        probe_start(p, f, 0, mask, &(vtg_value){.type = VTG_NIL});
    if (v->viewport.control && p->filter.ignore_count < MAX_IGNORED)
        p->ignored[p->filter.ignore_count++] = v->viewport.control;
    p->radius = 0;
    p->filter.mask = mask;
}

static bool find_subject(const view *v, const frame *f, vtg_vec3 *subject) {
    vtg_transform control;
    *subject = v->steady.now.subject;
    if (v->steady.now.has_subject) return true;
    if (!id_pose(v->viewport.control, f, &control)) return false;
    *subject = vtg_place(control, v->viewport.eye_offset);
    return true;
}

vtg_value sight_occluders(view *v, const frame *f) {
    vtg_value found[MOST_OCCLUDERS];
    size_t count = 0;
    vtg_vec3 subject;
    if (!v->published || !find_subject(v, f, &subject)) return vtg_list(NULL, 0);

    probe ray;
    start_ray(&ray, v, f, (uint32_t)v->viewport.occluder_mask);
    vtg_vec3 eye = v->shaken.position;
    float length = vtg_distance(eye, subject);
    float passed = 0;
    float stride = STEP_PAST;
    vtg_hit hit;
    for (int rays = 0; rays < MOST_RAYS && count < MOST_OCCLUDERS && passed < length; rays++) {
        if (!probe_sweep(&ray, vtg_lerp(eye, subject, passed / length), subject, &hit)) break;
        /* A host's solid may stop every ray that starts inside it. */
        stride = hit.distance > 0 ? STEP_PAST : least(2 * stride, length / 24);
        passed += hit.distance + stride;
        bool is_new = f->scene->struck.type != VTG_NIL;
        for (size_t i = 0; i < count; i++) is_new &= !value_equal(&found[i], &f->scene->struck);
        if (is_new) found[count++] = f->scene->struck;
    }
    return vtg_list(memcpy(f->store->answer, found, count * sizeof *found), count);
}

bool sight_aim(view *v, const frame *f, float range, uint32_t mask, vtg_hit *hit) {
    probe ray;
    start_ray(&ray, v, f, mask);
    vtg_vec3 origin, direction;
    shot_ray(view_framed(v), viewport_aspect(&v->viewport), 0, 0, &origin, &direction);
    vtg_vec3 end = vtg_along(origin, direction, range);
    if (probe_sweep(&ray, origin, end, hit)) return true;
    *hit = (vtg_hit){range, end, ZERO};
    return false;
}
