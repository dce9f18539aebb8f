#include "camera/framing.h"

#define BEHIND_SHOULDER 1.5f /* metres that the eye stands back from the other actor, at least */
#define PAST_HEAD 0.36f      /* metres from the other actor's head to the line of sight, at least */
#define OTHER_PLACE 0.62f    /* across the picture, from its middle, of that head */
#define NEAREST_TO_PAIR 1.2f /* metres; nearer than this, the places give way instead */
#define STEEPEST_PAIR 1.2f
#define CALM_RATE 3.0f /* rad/s */
#define CALM_HALF_LIFE 0.35f

const char *const vtg_size_names[] = {"close", "medium_close", "medium", "medium_long", "full", NULL};

static float picture_height(const single *wanted) {
    static const float heights[] = {[CLOSE] = 0.2f,
                                    [MEDIUM_CLOSE] = 0.35f,
                                    [MEDIUM] = 0.57f,
                                    [MEDIUM_LONG] = 0.98f,
                                    [FULL_LENGTH] = 1.47f};
    return heights[wanted->size] * wanted->height;
}

static float depth_for(const single *wanted, full_lens lens) {
    return picture_height(wanted) / (2 * tanf(lens.fov / 2));
}

void frame_over(single *wanted, vtg_vec3 other_eyes, float side, const viewport *in, full_lens *lens) {
    vtg_vec3 line = vtg_sub(other_eyes, wanted->eyes);
    float apart = most(vtg_length(vec3_across(line, viewport_up(in))), 0.3f);
    float depth = most(depth_for(wanted, *lens), apart + BEHIND_SHOULDER);
    lens->fov = most(2 * atanf(picture_height(wanted) / (2 * depth)), MIN_FOV);

    /* In the triangle of the eye and the two heads, the angle at the eye gives the one at the subject. */
    float across = tanf(lens->fov / 2) * viewport_aspect(in);
    float seen = fabsf(atanf(wanted->place.x * across) + atanf(copysignf(OTHER_PLACE, side) * across));
    float aside = asinf(least(depth * sinf(seen) / apart, 0.8f)) - seen;
    aside = most(aside, asinf(least(PAST_HEAD / apart, 0.7f)));
    wanted->bearing = angles_along(in->basis, line).yaw + copysignf(aside, side);
    wanted->pitch -=
        0.7f * atanf(vtg_dot(line, viewport_up(in)) / apart) + atanf(wanted->place.y * tanf(lens->fov / 2));
}

void frame_single(const single *wanted, const viewport *in, shot *s) {
    float depth = depth_for(wanted, s->lens);
    if (is_ortho(s->lens)) s->lens.ortho_height = picture_height(wanted);
    vtg_vec3 ray = lens_ray(s->lens, viewport_aspect(in), wanted->place.x, wanted->place.y);
    vtg_vec3 gap = is_ortho(s->lens) ? vtg_vec(ray.x, ray.y, -depth) : vtg_scale(ray, depth);
    vtg_vec3 tilted = vtg_rotate(vtg_euler(0, wanted->pitch, 0), gap);
    float yaw = wanted->bearing + PI - atan2f(-tilted.x, -tilted.z);
    s->pose.rotation = rotation_in(in->basis, yaw, wanted->pitch, 0);
    s->pose.position = vtg_sub(wanted->eyes, vtg_rotate(s->pose.rotation, gap));
    shot_from_pivot(s, wanted->eyes);
}

static vtg_vec3 ray_to(const pair *wanted, int which, const viewport *in, full_lens lens) {
    lens.ortho_height = 0;
    return vtg_normalize(
        lens_ray(lens, viewport_aspect(in), wanted->places[which].x, wanted->places[which].y));
}

bool frame_pair(const pair *wanted, const viewport *in, full_lens lens, vtg_angles *angles, float *distance) {
    vtg_vec3 line = vtg_rotate(vtg_conjugate(in->basis), vtg_sub(wanted->points[1], wanted->points[0]));
    vtg_vec3 a = ray_to(wanted, 0, in, lens);
    vtg_vec3 b = ray_to(wanted, 1, in, lens);
    float apart = vtg_length(line);
    float sine = vtg_length(vtg_cross(a, b));
    float to_a = clamp(apart / most(sine, 1e-6f), least(NEAREST_TO_PAIR, wanted->distance), wanted->distance);
    *distance = to_a;
    if (hypotf(line.x, line.z) < 1e-3f) return false;

    float to_b = to_a * vtg_dot(a, b) + sqrtf(most(apart * apart - to_a * to_a * sine * sine, 0));
    vtg_vec3 seen = vtg_sub(vtg_scale(b, to_b), vtg_scale(a, to_a)); /* the line, in the camera's frame */
    float reach = hypotf(seen.y, seen.z);
    float spread = acosf(clamp(line.y / most(reach, 1e-9f), -1, 1));
    float turned = atan2f(seen.z, seen.y);
    float pitches[] = {wrap_angle(spread - turned), wrap_angle(-spread - turned)};
    float pitch = clamp(pitches[fabsf(pitches[1]) < fabsf(pitches[0])], -STEEPEST_PAIR, STEEPEST_PAIR);
    /* Side on, pitch hardly moves one against the other, so it is not asked to. */
    pitch *= ramp(reach / vtg_length(seen), 0.01f, 0.08f);
    seen = vtg_rotate(vtg_euler(0, pitch, 0), seen);
    *angles = (vtg_angles){atan2f(line.x, line.z) - atan2f(seen.x, seen.z), pitch, 0};
    return true;
}

void frame_pair_from(const pair *wanted, const viewport *in, vtg_angles angles, float distance, shot *s) {
    s->pose.rotation = rotation_in(in->basis, angles.yaw, angles.pitch, 0);
    vtg_vec3 ray = vtg_rotate(s->pose.rotation, ray_to(wanted, 0, in, s->lens));
    s->pose.position = vtg_along(wanted->points[0], ray, -distance);
    shot_from_pivot(s, wanted->points[0]);
    s->subject = vtg_lerp(wanted->points[0], wanted->points[1], 0.5f);
}

float calm_step(calm_angle *state, const frame *f, float goal) {
    const float moment = 1e-3f;
    float dt = (float)f->dt;
    float step = wrap_angle(goal - state->goal);
    state->goal = goal;
    if (f->fresh || (dt == 0 && state->lag == 0 && state->rate == 0)) {
        *state = (calm_angle){goal, 0, 0};
        return goal;
    }
    if (fabsf(step) > CALM_RATE * dt) state->lag = wrap_angle(state->lag - step);
    if (state->lag == 0 && state->rate == 0) return goal;

    float lag = settle_offset(state->lag, state->rate, CALM_HALF_LIFE, dt);
    state->rate = (settle_offset(state->lag, state->rate, CALM_HALF_LIFE, dt + moment) - lag) / moment;
    state->lag = lag;
    if (fabsf(lag) + fabsf(state->rate) < 1e-4f) *state = (calm_angle){goal, 0, 0};
    return goal + state->lag;
}

#define SELF calm_angle
const field vtg_calm_fields[] = {STATE(goal, NUMBER), STATE(lag, NUMBER), STATE(rate, NUMBER), END_FIELDS};
