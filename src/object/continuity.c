/* A track holds the last two shots, which give a course: where the next would be at the same velocity. A
 * jump shows if the next shot is further from that than ordinary motion can explain. The allowance is a sum,
 * with one term for each innocent cause. continuity.h has the rules for who asks, and when. */
#include "object/continuity.h"

/* A step leaps if it is this many times the one before, and LEAST_JUMP more. */
#define LEAP_GROWTH 1.5f
/* The same for the square of a turn, in radians: 0.002 is about 2.5 degrees. */
#define TURN_GROWTH 2.0f
#define LEAST_TURN_SQUARED 0.002f

/* A move that nothing has announced leaps if it is this many times what its pace explains, and more by the
 * least: metres and radians, or in a long frame m/s and rad/s. */
#define PACE_GROWTH 2.0f
#define LEAST_LEAP 0.4f
#define LEAST_LEAP_RATE 12.0f
#define TURN_PER_PIXEL 0.02f /* radians that the pointer may turn any camera by */
#define PAN_PER_PIXEL 0.004f /* and the share of its boom, or of a flat picture, that it may drag it by */

/* How far off course a shot must be for a jump to show: metres, radians, and shares of a 2D picture. */
#define LEAST_JUMP 0.25f
#define LEAST_JUMP_ANGLE 0.15f
#define LEAST_JUMP_OF_PICTURE 0.15f
#define COURSE_ERROR 0.5f /* the share of its last step by which a moving shot may stray as well */
#define UNSEEN 1e-3f      /* metres and radians that nobody notices */
#define MATCH_ERROR 2e-3f /* the same, for the pose that a match was given */

/* A script that smooths a property starts at full speed. These are believable: m/s in any direction, and
 * the share of the boom's length per second along it. That is a half-life of about 0.1 s. */
#define SUDDEN_SPEED 4.0f
#define SUDDEN_ZOOM_RATE 7.0f
#define SUDDEN_LENS_RATE 5.0f /* rad/s, or shares of an orthographic height per second */
/* Code that writes a camera in every frame is smoothing it, and may zoom this many times as briskly. */
#define DRIVEN_ZOOM_GAIN 3.0f
/* Each step of the wheel may start a move along the view by this share of the boom, or of this many metres.
 */
#define WHEEL_SHARE 0.15f
#define BOOMLESS_REACH 30.0f
#define LONGEST_SUDDEN_FRAME 0.04f /* seconds; a hitch must not excuse a real jump */
/* Just after a jump the speed is not known, and a fast subject must not look like another jump. */
#define UNKNOWN_SPEED 10.0f
#define MOST_UNKNOWN_STEP 0.2f
#define MOST_FRAME_RATIO 8.0f /* of this frame's length to the last one's, in extending a course */

bool step_leaps(float step, float expected, float slack) {
    return step > LEAP_GROWTH * expected + LEAST_JUMP + slack;
}

bool turn_leaps(vtg_quat from, vtg_quat to, float *last) {
    /* They are alike by cos(angle / 2), which for small angles is 1 - angle^2 / 8. */
    float squared = 8 * (1 - quat_alike(to, from));
    bool leaps = squared > TURN_GROWTH * *last + LEAST_TURN_SQUARED;
    *last = squared;
    return leaps;
}

float flat_slack(float ortho_height) { return LEAST_JUMP_OF_PICTURE * ortho_height; }

bool output_leaps(output *last, vtg_transform pose) {
    float step = vtg_distance(pose.position, last->pose.position);
    bool turned = turn_leaps(last->pose.rotation, pose.rotation, &last->turn);
    bool moved = step_leaps(step, last->step, 0);
    last->known = true;
    last->pose = pose;
    last->step = step;
    return turned || moved;
}

/* The next shot, if the velocity stays as it is. */
static shot on_course(const track *t, float dt) {
    assert(dt >= 0);
    float share = t->dt > 0 ? least(dt / t->dt, MOST_FRAME_RATIO) : 0;
    shot expected = t->now;
    expected.pose = pose_mix(t->before.pose, t->now.pose, 1 + share);
    expected.lens.fov = mix(t->before.lens.fov, t->now.lens.fov, 1 + share);
    expected.lens.ortho_height = mix(t->before.lens.ortho_height, t->now.lens.ortho_height, 1 + share);
    return expected;
}

static float wheel_reach(float steps, float boom) {
    return WHEEL_SHARE * steps * (boom > 0 ? boom : BOOMLESS_REACH);
}

/* A zoom toward the pointer moves the eye up to about 60 degrees off the line of sight. */
static float wheel_allowance(const shot *expected, const shot *next, float steps, float boom) {
    vtg_vec3 stray = vtg_sub(next->pose.position, expected->pose.position);
    float along = fabsf(vtg_dot(stray, vtg_rotate(next->pose.rotation, FORWARD)));
    return least(2 * along, wheel_reach(steps, boom));
}

static full_lens less_sudden_zoom(full_lens expected, full_lens lens, float most_change) {
    float most_growth = most_change * expected.ortho_height;
    lens.fov -= clamp(lens.fov - expected.fov, -most_change, most_change);
    lens.ortho_height -= clamp(lens.ortho_height - expected.ortho_height, -most_growth, most_growth);
    return lens;
}

static bool shows_jump(const track *t, const shot *s, const evidence *e, float slack) {
    const shot *last = &t->now;
    if (is_ortho(last->lens) != is_ortho(s->lens)) return true;
    if (e->said == NO_JUMP) return false;

    /* After a fresh start, only standing still or keeping the course exactly is no jump. */
    shot expected = on_course(t, e->dt);
    shot next = *s;
    if (e->said == WILL_JUMP)
        return !shot_near(last, &next, UNSEEN, UNSEEN) && !shot_near(&expected, &next, UNSEEN, UNSEEN);

    /* What the boom did is left out. */
    next.pose.position = vtg_sub(next.pose.position, e->pull_in);

    float moment = least(e->dt, LONGEST_SUDDEN_FRAME);
    float boom = vtg_distance(last->pose.position, last->pivot);
    float next_boom = vtg_distance(next.pose.position, next.pivot);
    float looked = e->look->turned + e->look->turned_before;

    /* The eye may stray by a share of its last step, and by what a sudden start covers. */
    float distance =
        slack + LEAST_JUMP + COURSE_ERROR * vtg_distance(expected.pose.position, last->pose.position);
    distance += most(SUDDEN_SPEED * moment, t->dt > 0 ? 0 : least(UNKNOWN_SPEED * e->dt, MOST_UNKNOWN_STEP));

    /* It may also zoom along its boom, and swing round on it as the player looks. */
    float zooming = e->is_driven ? DRIVEN_ZOOM_GAIN * moment : moment;
    float pivot_step = vtg_distance(last->pivot, next.pivot);
    bool pivot_leaps =
        step_leaps(pivot_step, vtg_distance(t->before.pivot, last->pivot), UNKNOWN_SPEED * e->dt);
    if (e->said == MAY_JUMP && e->may_zoom && !pivot_leaps)
        distance += least(fabsf(next_boom - boom), SUDDEN_ZOOM_RATE * zooming * most(boom, next_boom));
    if (looked > 0) distance += least(looked, quat_angle(expected.pose.rotation, next.pose.rotation)) * boom;
    if (e->look->wheeled > 0) distance += wheel_allowance(&expected, &next, e->look->wheeled, boom);
    next.lens = less_sudden_zoom(expected.lens, next.lens, SUDDEN_LENS_RATE * zooming);
    float angle = LEAST_JUMP_ANGLE + COURSE_ERROR * quat_angle(expected.pose.rotation, last->pose.rotation);
    return !shot_near(&expected, &next, distance, angle + looked);
}

void track_push(track *t, const shot *next, const evidence *e, verdict v) {
    assert(e->dt >= 0);
    bool is_speed = v == MOVED || (v == LEAPT && t->dt == 0 && e->dt > 0);
    if (!is_speed) { /* a jump says nothing of the velocity */
        t->before = *next;
        t->dt = 0;
    } else if (e->dt > NO_TIME) {
        t->before = t->now;
        t->before.pose.position = vtg_add(t->now.pose.position, e->pull_in);
        t->dt = e->dt;
    } else { /* no time has passed, so the velocity stands */
        vtg_vec3 moved = vtg_sub(next->pose.position, t->now.pose.position);
        vtg_quat turned = vtg_multiply(next->pose.rotation, vtg_conjugate(t->now.pose.rotation));
        t->before.pose.position = vtg_add(t->before.pose.position, moved);
        t->before.pose.rotation = vtg_multiply(turned, t->before.pose.rotation);
        quat_normalize(&t->before.pose.rotation);
        t->before.lens = next->lens;
    }
    t->now = *next;
    assert(t->dt >= 0);
}

static float least_leap(const frame *f) { return most(LEAST_LEAP, LEAST_LEAP_RATE * (float)f->dt); }

static float first_ease_step(const store *s) { return s->ease_began_in == s->frame ? s->first_ease_step : 0; }

/* The player and an ease both start at full speed. This is what they may add to a turn. */
static float driven_turn(const frame *f, const player_look *look) {
    return most(TURN_PER_PIXEL * look->pointed, look->turned) + first_ease_step(f->store);
}

/* Exact when it is small. */
static float rough_angle(vtg_quat a, vtg_quat b) { return sqrtf(8 * most(1 - quat_alike(a, b), 0)); }

/* They and the wheel may also swing an eye on its boom, and drag or zoom it by a share of that. `paced` is
 * the step that its speed explains, and `turn` is by how much more it has turned than its speed of turning
 * explains. */
static float longest_step(const frame *f, float paced, float turn, const shot *to, const player_look *look) {
    float boom = is_ortho(to->lens) ? to->lens.ortho_height : vtg_distance(to->pose.position, to->pivot);
    float shares =
        clamp(turn, 0, driven_turn(f, look)) + PAN_PER_PIXEL * look->pointed + WHEEL_SHARE * look->wheeled;
    float slack = flat_slack(to->lens.ortho_height) + first_ease_step(f->store);
    return PACE_GROWTH * paced + least_leap(f) + slack + shares * boom;
}

void continuity_watch(pace *p, const frame *f, vtg_transform from, const shot *to, float excused,
                      const player_look *look) {
    float dt = (float)f->dt;
    float step = most(vtg_distance(from.position, to->pose.position) - excused, 0);
    float turn = rough_angle(from.rotation, to->pose.rotation);
    float zoom = fabsf(to->lens.fov - p->fov);
    pace was = *p;
    if (f->fresh || dt > NO_TIME) *p = f->fresh ? (pace){0} : (pace){step / dt, turn / dt, true};
    p->fov = to->lens.fov;
    if (f->fresh || most(step, most(turn, zoom)) < LEAST_LEAP) return;

    float least_turn = least_leap(f) + driven_turn(f, look);
    bool leaps = (was.known || dt <= NO_TIME) &&
                 step > longest_step(f, was.speed * dt, turn - was.turn_speed * dt, to, look);
    bool whips = turn > least(PACE_GROWTH * was.turn_speed * dt, LEAST_LEAP) + least_turn;
    if (leaps || whips || zoom > least_turn) say(f, SWAPPED);
}

bool continuity_outruns(const track *steady, const shot *next, const frame *f, const evidence *e,
                        float excused) {
    const vtg_transform *last = &steady->now.pose;
    float step = vtg_distance(last->position, next->pose.position) - excused;
    if (step < LEAST_LEAP || (steady->dt == 0 && e->dt > NO_TIME)) return false;
    float paced = vtg_distance(steady->before.pose.position, last->position);
    if (steady->dt > 0) paced *= most(e->dt / steady->dt, 1);
    float turn = rough_angle(last->rotation, next->pose.rotation) -
                 rough_angle(steady->before.pose.rotation, last->rotation);
    return step > longest_step(f, paced, turn, next, e->look);
}

bool continuity_whips(const track *steady, const shot *next, const frame *f, const evidence *e,
                      float excused) {
    vtg_quat last = steady->now.pose.rotation;
    float turn = rough_angle(last, next->pose.rotation) - excused;
    if (turn < LEAST_LEAP || steady->dt == 0) return false;
    float paced = rough_angle(steady->before.pose.rotation, last) * most(e->dt / steady->dt, 1);
    return turn > PACE_GROWTH * paced + least_leap(f) + driven_turn(f, e->look);
}

jump continuity_judge_class(track *raw, const shot *next, const evidence *e, bool fresh) {
    verdict v = CUT;
    if (!fresh) v = shows_jump(raw, next, e, flat_slack(next->lens.ortho_height)) ? LEAPT : MOVED;
    track_push(raw, next, e, v);
    return v == MOVED ? NO_JUMP : e->said;
}

void continuity_judge_camera(track *shown, const shot *next, const evidence *e, bool fresh, bool matched) {
    verdict v = matched ? MOVED : CUT;
    if (!fresh) v = shows_jump(shown, next, e, 0) ? LEAPT : MOVED;
    track_push(shown, next, e, v);
}

jump continuity_in_blend(jump said, bool joins) {
    if (joins) return NO_JUMP;
    return said == NO_JUMP ? NO_JUMP : MAY_JUMP; /* it shows only in part */
}

jump continuity_of_switch(const track *steady, const shot *matched) {
    return matched && shot_near(matched, &steady->now, MATCH_ERROR, MATCH_ERROR) ? NO_JUMP : WILL_JUMP;
}

verdict continuity_judge_view(const track *steady, const shot *next, const evidence *e) {
    if (!shows_jump(steady, next, e, 0)) return MOVED;
    return e->said == MAY_JUMP || e->said == SWAPPED ? LEAPT : CUT;
}

#define SELF track
const field vtg_track_fields[] = {NESTED(now, vtg_shot_fields), NESTED(before, vtg_shot_fields),
                                  STATE(dt, NUMBER), END_FIELDS};
#undef SELF

#define SELF output
const field vtg_output_fields[] = {
    STATE(known, BOOL), MOTION(pose, TRANSFORM), STATE(step, NUMBER), STATE(turn, NUMBER), END_FIELDS,
};
#undef SELF

#define SELF pace
const field vtg_pace_fields[] = {STATE(speed, NUMBER), STATE(turn_speed, NUMBER), STATE(known, BOOL),
                                 STATE(fov, NUMBER), END_FIELDS};
