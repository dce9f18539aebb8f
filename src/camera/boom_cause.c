#include "camera/boom_cause.h"

#define NOTICEABLE 0.02f /* metres */
#define TOUCHING 0.1f    /* metres from the wall, within which a sliding eye is at it */

boom_account boom_explain(camera *c, const frame *f) {
    const shot *raw = &c->raw.now;
    vtg_vec3 arm = vtg_sub(raw->pose.position, raw->pivot);
    boom_account a = {.wanted = vtg_length(arm), .free = vtg_length(arm), .length = c->boom.length};
    if (a.wanted == 0 || !c->collide) return a;

    probe p;
    camera_probe(&p, c, f, raw->lens);
    a.free = probe_free(&p, raw->pivot, vtg_normalize(arm), a.wanted);
    vtg_value wall = f->scene->struck;
    if (c->sliding.running)
        a.aside = vtg_length(vec3_across(vtg_sub(c->boom.eye, raw->pivot), vtg_normalize(arm)));
    if (a.length > a.wanted - NOTICEABLE && a.aside < NOTICEABLE) return a;

    if (a.free < a.wanted && a.length > a.free - (c->sliding.running ? TOUCHING : NOTICEABLE)) {
        a.cause = AT_WALL;
        a.collider = wall;
    } else if (c->sliding.running && c->boom.blocked && slide_foresee(c, f, &a.ahead, &a.collider)) {
        a.cause = a.ahead > 0 ? WALL_AHEAD : AT_WALL;
    } else {
        a.cause = c->boom.hold > 0 ? HELD_IN : RECOVERING;
    }
    return a;
}
