#include "director/rig.h"

#define CHEST (2.0f / 3)  /* of the height */
#define TAP_SECONDS 0.09  /* between the moments that a path is the mean of */
#define LEAD_SECONDS 0.12 /* by which the aim is ahead, to leave room where the subject is going */
#define LOOSEST_AIM 0.45f /* of half the picture's height */
#define LARGEST_SIZE 1.02f
#define NARROWEST_FOV 0.01f
#define LOOMING                                                                                              \
    0.35f /* 0 would zoom to hold the size exactly, which looks like a trick, and 1 would not zoom */
#define PAIR_FILL 0.85f

enum { TAPS = 4 }; /* on each side */

const char *const vtg_rig_kinds[] = {"still", "leading", "trailing", "beside", "safe", "none", NULL};

vtg_vec3 clip_chest(const clip *c, const reel_track *of, double time) {
    return vtg_along(vtg_add(track_position(of, time), c->origin), viewport_up(c->viewport),
                     CHEST * c->height);
}

static double within(const replay_rig *r, double time) { return fmin(fmax(time, r->first), r->last); }

vtg_vec3 clip_path(const clip *c, const reel_track *of, const replay_rig *r, double time) {
    vtg_vec3 middle = track_position(of, within(r, time));
    vtg_vec3 pull = ZERO;
    for (int i = -TAPS; i <= TAPS; i++) {
        float weight = (float)(TAPS + 1 - abs(i)) / ((TAPS + 1) * (TAPS + 1));
        if (i)
            pull = vtg_along(pull, vtg_sub(track_position(of, within(r, time + i * TAP_SECONDS)), middle),
                             weight);
    }
    return vtg_add(clip_chest(c, of, within(r, time)), pull);
}

static vtg_vec3 between(vtg_vec3 eye, vtg_vec3 a, vtg_vec3 b) {
    return vtg_normalize(vtg_add(vtg_normalize(vtg_sub(a, eye)), vtg_normalize(vtg_sub(b, eye))));
}

float clip_pair_lens(const clip *c, vtg_vec3 eye, vtg_vec3 a, vtg_vec3 b) {
    vtg_vec3 ahead = between(eye, a, b);
    vtg_vec3 right = vtg_normalize(vtg_cross(ahead, viewport_up(c->viewport)));
    vtg_vec3 up = vtg_cross(right, ahead);
    float needed = 0;
    for (int i = 0; i < 2; i++) {
        vtg_vec3 seen = vtg_sub(i ? b : a, eye);
        float wide = (fabsf(vtg_dot(seen, right)) + 0.35f * c->height) / viewport_aspect(c->viewport);
        float high = fabsf(vtg_dot(seen, up)) + 0.55f * c->height;
        float depth = vtg_dot(seen, ahead);
        needed = depth > 0 ? most(needed, most(wide, high) / depth / PAIR_FILL) : INFINITY;
    }
    return needed;
}

static float progress_at(const replay_rig *r, double time) {
    return r->until > r->from ? clamp((float)((time - r->from) / (r->until - r->from)), 0, 1) : 0;
}

bool rig_goes_on(const replay_rig *last, const replay_rig *r) {
    if (last->kind != r->kind || last->is_pair != r->is_pair || last->last < r->first) return false;
    if (r->kind == STILL) return vec3_equal(last->place, r->place);
    return r->kind == SAFE && vec3_equal(last->offset, r->offset) &&
           fabsf(last->reach[BOOM_KEYS - 1] - r->reach[0]) < 0.01f;
}

float rig_reach(const replay_rig *r, float progress) {
    float place = least(progress * (BOOM_KEYS - 1), BOOM_KEYS - 1.001f);
    return mix(r->reach[(int)place], r->reach[(int)place + 1], place - floorf(place));
}

vtg_vec3 rig_eye(const replay_rig *r, const clip *c, double time) {
    if (r->kind == STILL) return r->place;
    if (r->kind != SAFE) return vtg_add(clip_path(c, c->subject, r, time + r->lag), r->offset);
    vtg_vec3 chest = clip_chest(c, c->subject, within(r, time));
    vtg_vec3 eye = vtg_along(chest, r->offset, rig_reach(r, progress_at(r, time)));
    vtg_hit hit;
    const probe *p = c->probe;
    return scene_sweep(p->frame, chest, eye, ASSURED_ROOM * p->radius, &p->filter, &hit) ? hit.position : eye;
}

/* It follows the smooth path, but never strays further than `limit` from the body. */
static vtg_vec3 loosely(vtg_vec3 body, vtg_vec3 path, float limit) {
    vtg_vec3 gap = vtg_sub(path, body);
    return vtg_along(body, gap, limit / sqrtf(limit * limit + vtg_dot(gap, gap)));
}

void rig_frame(const replay_rig *r, const clip *c, double time, shot *s) {
    vtg_vec3 eye = rig_eye(r, c, time);
    vtg_vec3 chest = clip_chest(c, c->subject, within(r, time));
    float exact = most(vtg_distance(eye, chest), 1e-3f);
    float distance = r->kind == SAFE ? exact
                                     : clamp(vtg_distance(eye, clip_path(c, c->subject, r, time)),
                                             0.8f * exact, 1.12f * exact);
    float size =
        r->size * powf(most(r->distance, 1e-3f) / distance, LOOMING) * (1 + r->push * progress_at(r, time));
    size = clamp(size, SMALLEST_SIZE, LARGEST_SIZE);
    float lens = least(c->height / (2 * size * distance), tanf(WIDEST_FOV / 2));

    float aspect = viewport_aspect(c->viewport);
    vtg_vec3 aim = loosely(chest, clip_path(c, c->subject, r, time + LEAD_SECONDS),
                           LOOSEST_AIM * lens * exact * least(aspect, 1));
    aim = vtg_along(aim, viewport_up(c->viewport), -0.15f * c->height * (1 - size));
    vtg_vec3 ahead = r->kind == SAFE ? vtg_scale(r->offset, -1) : vtg_sub(aim, eye);
    if (r->is_pair && c->other) {
        vtg_vec3 other =
            loosely(clip_chest(c, c->other, time), clip_path(c, c->other, r, time), 0.25f * c->height);
        aim = loosely(chest, aim, 0.25f * c->height);
        ahead = between(eye, aim, other);
        lens = most(lens, clip_pair_lens(c, eye, aim, other));
    }

    vtg_angles angles = angles_along(c->viewport->basis, ahead);
    if (!r->is_pair) angles.yaw -= atanf(r->aside * lens * aspect);
    s->pose = (vtg_transform){eye, rotation_in(c->viewport->basis, angles.yaw, angles.pitch, 0)};
    s->lens.fov = clamp(2 * atanf(lens), NARROWEST_FOV, WIDEST_FOV);
    s->lens.focus_distance = most(vtg_dot(vtg_sub(chest, eye), vtg_rotate(s->pose.rotation, FORWARD)), 0.01f);
    s->subject = chest;
}

#define SELF replay_rig
#define TIME(member) NUMBER(member, 0, -2 * MAX_REEL_TIME, 2 * MAX_REEL_TIME, NULL, NULL, .flags = WIDE)
const field vtg_rig_fields[] = {
    CHOICE(kind, "none", vtg_rig_kinds, NULL),
    TIME(from),
    TIME(until),
    TIME(first),
    TIME(last),
    STATE(place, POINT),
    STATE(offset, VECTOR),
    NUMBER(reach, 0, 0, 1, NULL, NULL, ARRAY_OF(reach)),
    NUMBER(lag, 0, -1e6, 1e6, NULL, NULL),
    NUMBER(size, 0, 0, 2, NULL, NULL),
    NUMBER(distance, 0, 0, 4 * MAX_COORDINATE, NULL, NULL),
    NUMBER(push, 0, -1, 1, NULL, NULL),
    NUMBER(aside, 0, -1, 1, NULL, NULL),
    STATE(is_pair, BOOL),
    END_FIELDS,
};
