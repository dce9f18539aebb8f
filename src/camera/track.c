#include "camera/track.h"

bool track_jumps(const track *t, const shot *next, float dt, suspicion level, float slack) {
    const shot *a = &t->before, *b = &t->now;
    if (is_ortho(b->lens) != is_ortho(next->lens)) return true;
    if (level == SMOOTH) return false;
    float share = t->dt > 0 ? least(dt / t->dt, 8) : 0;
    shot expected = *b;
    expected.pose = pose_mix(a->pose, b->pose, 1 + share);
    expected.lens.fov = mix(a->lens.fov, b->lens.fov, 1 + share);
    expected.lens.ortho_height = mix(a->lens.ortho_height, b->lens.ortho_height, 1 + share);
    if (level == WILL_JUMP)
        return !shot_near(b, next, 1e-3f, 1e-3f) && !shot_near(&expected, next, 1e-3f, 1e-3f);

    /* Just after a jump the speed is unknown, and a fast subject must not look like another. */
    float step = vtg_distance(expected.pose.position, b->pose.position);
    float distance = slack + 0.25f + 0.5f * step + (t->dt > 0 ? 0 : least(10 * dt, 0.2f));
    return !shot_near(&expected, next, distance,
                      0.15f + 0.5f * quat_angle(expected.pose.rotation, b->pose.rotation));
}

void track_push(track *t, const shot *next, float dt, vtg_vec3 jolt, bool jumped) {
    if (jumped && (t->dt > 0 || dt == 0)) {
        t->before = *next;
        t->dt = 0;
    } else if (dt > 1e-6f) { /* two jumps in a row are taken for speed */
        t->before = t->now;
        t->before.pose.position = vtg_add(t->now.pose.position, jolt);
        t->dt = dt;
    } else { /* no time has passed, so the velocity stands */
        vtg_quat turned = vtg_multiply(next->pose.rotation, vtg_conjugate(t->now.pose.rotation));
        t->before.pose.position =
            vtg_add(t->before.pose.position, vtg_sub(next->pose.position, t->now.pose.position));
        t->before.pose.rotation = vtg_multiply(turned, t->before.pose.rotation);
        quat_normalize(&t->before.pose.rotation);
        t->before.lens = next->lens;
    }
    t->now = *next;
}

#define SELF track
const field vtg_track_fields[] = {NESTED(now, vtg_shot_fields), NESTED(before, vtg_shot_fields),
                                  STATE(dt, NUMBER), END_FIELDS};
