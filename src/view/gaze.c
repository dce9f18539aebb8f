#include "view/gaze.h"

#define MOST_TURN_SPEED 3.2f /* rad/s */
#define SUBJECT_HALF_LIFE 0.04f
#define LOOK_AHEAD 3.0f      /* metres along the way, */
#define LOOK_AHEAD_TIME 0.4f /* and seconds more */
#define MOST_PITCH 0.7f

/* The way that the picture of the subject stays where it is. */
static bool toward_subject(const gaze_input *in, const shot *s, vtg_quat basis, vtg_angles *goal) {
    vtg_vec3 eye = s->pose.position;
    if (!in->keeps_subject || !s->has_subject || vtg_distance(eye, s->subject) < 0.5f) return false;
    if (!probe_passes(in->probe, eye, s->subject, -in->probe->radius)) return false;
    shot turned = *s;
    shot_keep_in_sight(&turned, in->wanted, s->subject, basis);
    *goal = angles_in(basis, turned.pose.rotation);
    return true;
}

/* Gives how much it should look that way. A short, straight or quick route keeps the blend's aim. */
static float toward_way(const gaze_input *in, vtg_vec3 eye, vtg_quat basis, vtg_angles *goal) {
    const route *r = in->route;
    if (r->phase != ROUTE_TRAVELLING) return 0;
    vtg_vec3 ahead =
        vtg_sub(way_point(r->points, (int)r->count, LOOK_AHEAD + LOOK_AHEAD_TIME * r->speed), eye);
    *goal = angles_along(basis, ahead);
    float level = cosf(goal->pitch) * vtg_length(ahead);
    goal->pitch = clamp(goal->pitch, -MOST_PITCH, MOST_PITCH);
    return ramp(r->length, 5, 10) * ramp(r->detour, 1.02f, 1.1f) *
           ramp(most(in->duration, r->duration), 0.7f, 1.5f) * ramp(r->left, 0.1f, 0.3f) *
           ramp(level, 0.3f, 1.5f);
}

static void spring(float *angle, float *rate, float goal, float half_life, float most_rate, float dt) {
    const float moment = 1e-3f;
    float next = goal + settle_offset(*angle - goal, *rate, half_life, dt);
    *rate = clamp((goal + settle_offset(*angle - goal, *rate, half_life, dt + moment) - next) / moment,
                  -most_rate, most_rate);
    *angle = clamp(next, *angle - most_rate * dt, *angle + most_rate * dt);
}

void gaze_step(gaze *g, const gaze_input *in, const shot *s, vtg_quat basis) {
    if (in->dt <= 0 || (!in->route && !gaze_is_turned(g))) return;
    vtg_angles own = angles_in(basis, s->pose.rotation);
    vtg_angles goal = own;
    bool sees_subject = in->route && toward_subject(in, s, basis, &goal);
    float weight = sees_subject ? 1 : 0;
    if (in->route && !sees_subject) weight = toward_way(in, s->pose.position, basis, &goal);

    /* A whole turn is no turn, so it never has more than half of one to undo. */
    g->yaw = wrap_angle(g->yaw);
    float yaw = g->yaw + weight * wrap_angle(goal.yaw - own.yaw - g->yaw) - (1 - weight) * g->yaw;
    float half_life = sees_subject ? SUBJECT_HALF_LIFE : clamp(0.04f * in->duration, 0.1f, 0.25f);
    float most_rate =
        in->max_turn_speed > 0 ? least(in->max_turn_speed / 2, MOST_TURN_SPEED) : MOST_TURN_SPEED;
    spring(&g->yaw, &g->yaw_rate, yaw, half_life, most_rate, in->dt);
    spring(&g->pitch, &g->pitch_rate, weight * (goal.pitch - own.pitch), half_life, most_rate, in->dt);
    if (!in->route && fabsf(g->yaw) + fabsf(g->pitch) < 1e-4f) *g = (gaze){0};
}

#define SELF gaze
const field vtg_gaze_fields[] = {STATE(yaw, NUMBER), STATE(pitch, NUMBER), STATE(yaw_rate, NUMBER),
                                 STATE(pitch_rate, NUMBER), END_FIELDS};
