/* What must hold in every frame. */
#include "soak.h"

/* A jump is a change of more than this many times those on both sides, plus the least: metres or radians. */
#define JUMP_RATIO 3
#define LEAST_JUMP 0.5f
#define LEAST_JUMP_OF_PICTURE 0.15f /* more, in an orthographic picture */
#define FURTHEST_ZOOM_POINT 2       /* heights of the picture, with its lens shifted */
#define FIRST_WEIGHT 0.25f          /* the most that a blend gains in its first frame */
#define CLEAR 0.3f                  /* metres from geometry, which is more than any radius that is drawn */

static void report(const soak *s, long *count, const char *what, float amount) {
    if (++*count <= 5)
        printf("frame %ld: %s (%g) on a %s\n", s->frame, what, (double)amount,
               label_of(s->world, object_in(s->world, s->view, "camera")));
}

static void watch_boom(soak *s, vtg_id camera) {
    for (size_t i = 0; i < s->boom_count; i++)
        if (s->booms[i].camera == camera) return;
    if (s->boom_count == RECENT || !flag_in(s->world, camera, "live")) return;
    s->booms[s->boom_count].camera = camera;
    s->booms[s->boom_count++].length = number_in(s->world, camera, "boom_length");

    vtg_value parts = property_of(s->world, camera, "cameras");
    for (size_t i = 0; parts.type == VTG_LIST && i < parts.size; i++) watch_boom(s, parts.items[i].id);
}

/* By how much walls have shortened the booms of the live cameras. */
static float pulled_in(soak *s) {
    float sum = 0;
    for (size_t i = s->boom_count; i-- > 0;) {
        vtg_id camera = s->booms[i].camera;
        float length = number_in(s->world, camera, "boom_length");
        if (length < number_in(s->world, camera, "full_boom_length"))
            sum += fmaxf(s->booms[i].length - length, 0);
        s->booms[i].length = length;
        if (!flag_in(s->world, camera, "live")) s->booms[i] = s->booms[--s->boom_count];
    }
    watch_boom(s, object_in(s->world, s->view, "camera"));
    watch_boom(s, object_in(s->world, s->view, "outgoing"));
    return sum;
}

/* The radians that the player has turned the look by, as with a flick of the stick. That is no jump. */
static float looked(soak *s) {
    return (float)(map_entry(map_entry(explanation_of(s->world, s->view), "turn"), "player").number * s->dt);
}

/* A linear blend starts at full speed. If the next frame calls it back, that one step stands alone. */
static float set_off(soak *s, vtg_vec3 eye) {
    vtg_id camera = object_in(s->world, s->view, "camera");
    vtg_transform goal;
    float weight = number_in(s->world, s->view, "blend_weight");
    if (camera == s->shown || weight > FIRST_WEIGHT || !pose_of(s->world, camera, &goal)) return 0;
    return weight * vtg_distance(eye, goal.position);
}

static float longest_boom(soak *s) {
    float longest = 0;
    for (size_t i = 0; i < s->boom_count; i++) longest = fmaxf(longest, s->booms[i].length);
    return longest;
}

static bool is_jump(float before, float change, float after, float least) {
    return change > JUMP_RATIO * fmaxf(before, after) + least;
}

static void check_motion(soak *s) {
    vtg_transform steady = property_of(s->world, s->view, "steady").transform;
    vtg_lens lens = vtg_view_lens(s->world, s->view);
    motion *m = s->motions;
    memmove(m, m + 1, 2 * sizeof *m);
    m[2] = (motion){vtg_distance(steady.position, s->last.position),
                    angle_between(steady.rotation, s->last.rotation),
                    fabsf(lens.fov - s->last_fov),
                    pulled_in(s),
                    lens.ortho_height,
                    looked(s),
                    set_off(s, s->last.position),
                    flag_in(s->world, s->view, "cut")};
    s->last = steady;
    s->last_fov = lens.fov;
    s->found.cuts += m[2].cut;
    if (s->frame < 3 || m[1].cut) return;

    /* A step of the wheel zooms a flat picture at once, about a point that may be this far from its middle.
     */
    float zoomed = m[0].size > 0 && m[1].size > 0 ? FURTHEST_ZOOM_POINT * fabsf(m[1].size - m[0].size) : 0;
    long *count = &s->found.silent_jumps;
    float excused = m[1].pulled_in + m[1].looked * longest_boom(s);
    if (object_in(s->world, s->view, "camera") != s->shown) excused += m[1].set_off;
    /* A blend shows that step of the wheel in perspective. */
    if (s->wheeled_in == s->frame - 1 && m[1].size == 0 && is_a(s->world, s->shown, "Camera2D"))
        excused = INFINITY;
    if (is_jump(m[0].step, m[1].step - excused, m[2].step,
                LEAST_JUMP + LEAST_JUMP_OF_PICTURE * m[1].size + zoomed))
        report(s, count, "a jump in metres", m[1].step);
    if (is_jump(m[0].turn, m[1].turn - m[1].looked, m[2].turn, LEAST_JUMP))
        report(s, count, "a jump in radians", m[1].turn);
    if (is_jump(m[0].zoom, m[1].zoom, m[2].zoom, LEAST_JUMP))
        report(s, count, "a jump of the lens", m[1].zoom);
}

static bool is_clear(soak *s, vtg_vec3 place, float room) {
    return level_clearance(s->level, place, 2 * room) > room;
}

/* Nothing is promised of a camera that is itself in a wall, or whose pivot is. */
static bool is_promised_room(soak *s, vtg_id camera) {
    vtg_transform own;
    if (!flag_in(s->world, camera, "collide") || !flag_in(s->world, camera, "live") ||
        !pose_of(s->world, camera, &own))
        return false;
    if (is_clear(s, own.position, number_in(s->world, camera, "collide_radius"))) return true;
    vtg_value subject = property_of(s->world, camera, "subject");
    float boom = number_in(s->world, camera, "boom_length");
    bool is_pivot =
        subject.type == VTG_VEC3 && fabsf(vtg_distance(subject.vec3, own.position) - boom) < 1e-3f;
    return is_pivot && boom > 0 && is_clear(s, subject.vec3, 2 * CLEAR);
}

static void check_pose(soak *s) {
    findings *found = &s->found;
    vtg_transform eye = vtg_view_transform(s->world, s->view);
    vtg_quat q = eye.rotation;
    if (!isfinite(vtg_length(eye.position) + vtg_view_lens(s->world, s->view).fov) ||
        !(fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-3f))
        report(s, &found->not_finite, "a pose that is not finite", 0);

    vtg_id camera = object_in(s->world, s->view, "camera");
    bool is_new = camera != s->shown;
    if (flag_in(s->world, s->view, "first_person") || !is_promised_room(s, camera)) return;
    bool gave_up = flag_in(s->world, s->view, "forced_cut");
    found->forced_cuts +=
        gave_up && is_clear(s, s->last.position, 0.1f); /* from inside a wall there is no way */
    found->transitions += is_new && (gave_up || flag_in(s->world, s->view, "blending") ||
                                     flag_in(s->world, camera, "settling"));

    float spare =
        level_clearance(s->level, eye.position, CLEAR + 0.1f) - number_in(s->world, camera, "collide_radius");
    found->checked++;
    found->least_clearance = fminf(found->least_clearance, spare);
    if (spare < 0) report(s, &found->too_close, "too close to geometry", spare);
}

void check_frame(soak *s) {
    check_pose(s);
    check_motion(s);
    s->shown = object_in(s->world, s->view, "camera");
}
