#include "level/body.h"

#define GRAVITY 22.0f
#define WAIST 0.85f
#define FOOT_RADIUS 0.2f
#define MARGIN 0.01f

/* The top sphere is round the head, which keeps a camera's pivot out of the walls. */
static bool sweep_body(const body *b, vtg_world *world, vtg_vec3 by, vtg_hit *first) {
    static const float heights[] = {WAIST, 1.3f, 1.7f};
    bool any = false;
    for (size_t i = 0; i < COUNT(heights); i++) {
        vtg_vec3 from =
            vtg_along(raised(b->position, heights[i]), heading_vector(b->yaw), i == 1 ? b->nose : 0);
        bool blocked = false;
        vtg_hit hit;
        vtg_sweep(world, from, vtg_add(from, by), b->radius, NULL, &blocked, &hit);
        if (blocked && (!any || hit.distance < first->distance)) {
            *first = hit;
            any = true;
        }
    }
    return any;
}

float body_move(body *b, vtg_world *world, vtg_vec3 by) {
    vtg_vec3 start = b->position, wanted = by;
    vtg_hit hit = {0};
    for (int bounce = 0; bounce < 3 && vtg_length(by) > 1e-5f; bounce++) {
        float length = vtg_length(by);
        bool blocked = sweep_body(b, world, vtg_scale(by, 1 + MARGIN / length), &hit);
        float share = blocked ? clampf((hit.distance - MARGIN) / length, 0, 1) : 1;
        b->position = vtg_along(b->position, by, share);
        by = vtg_scale(by, 1 - share);
        if (blocked) by = vtg_along(by, hit.normal, -1.02f * vtg_dot(by, hit.normal));
    }
    return vtg_length(wanted) > 1e-5f ? vtg_dot(vtg_sub(b->position, start), wanted) / vtg_dot(wanted, wanted)
                                      : 1;
}

float body_step(body *b, vtg_world *world, float dt) {
    body_move(b, world, vtg_vec(b->velocity.x * dt, 0, b->velocity.z * dt));
    b->velocity.y = fmaxf(b->velocity.y - GRAVITY * dt, -50);
    float fall = -b->velocity.y * dt;
    float reach = WAIST - FOOT_RADIUS + fmaxf(fall, b->grounded ? 0.4f : 0);
    vtg_vec3 waist = raised(b->position, WAIST);
    bool found = false, was_grounded = b->grounded;
    vtg_hit hit = {0};
    if (b->velocity.y <= 0) vtg_sweep(world, waist, raised(waist, -reach), FOOT_RADIUS, NULL, &found, &hit);
    b->grounded = found;
    if (!found) {
        if (body_move(b, world, vtg_vec(0, -fall, 0)) < 0.3f) b->velocity.y = fminf(b->velocity.y, 0);
        return 0;
    }
    float rise = WAIST - FOOT_RADIUS - hit.distance;
    float landing = was_grounded ? 0 : -b->velocity.y;
    body_move(b, world, vtg_vec(0, rise * (was_grounded ? 1 - (float)vtg_decay(0.025, dt) : 1), 0));
    b->velocity.y = 0;
    if (hit.normal.y > 0.7f) b->ground = vtg_lerp(hit.normal, b->ground, (float)vtg_decay(0.06, dt));
    return landing;
}
