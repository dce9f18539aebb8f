/* aim = "subject": interpolates the subject's place in the picture, and the picture's height there. */
#include "view/blend.h"

#define NEAREST_PASS 0.5f /* of the nearer end's distance. A line that comes nearer goes round instead */
#define WIDEST_FOV DEGREES(100)
/* Cosines of the angle off an end's axis. By the first, a subject has no place in the picture to speak of. */
#define BESIDE 0.05f
#define IN_FRONT 0.3f
/* The fastest that the added turn and zoom may change: radians or logs per second, or per blend if that is
 * more. */
#define AIM_RATE 4.0f
#define AIM_TURNS 7.0f
#define CAUGHT_UP 1e-5f

/* An end with none looks at something as far off as the other end's is. */
static vtg_vec3 subject_of(const layer *l, const shot *ends[2], int end) {
    const shot *other = ends[1 - end];
    if (ends[end]->has_subject) return ends[end]->subject;
    if (l->borrows[end]) return other->subject;
    return vtg_place(ends[end]->pose, vtg_scale(FORWARD, vtg_distance(other->pose.position, other->subject)));
}

void subject_begin(layer *l, const shot *ends[2], float aspect) {
    vtg_vec3 arms[2];
    for (int end = 0; end < 2; end++) {
        vtg_vec3 at = shot_project(ends[end], aspect, ends[1 - end]->subject);
        l->borrows[end] = at.z > 0 && most(fabsf(at.x), fabsf(at.y)) < 1;
    }
    for (int end = 0; end < 2; end++) arms[end] = vtg_sub(ends[end]->pose.position, subject_of(l, ends, end));
    float nearest = vtg_length(segment_nearest(arms[0], arms[1], ZERO));
    bool has_subject = ends[0]->has_subject || ends[1]->has_subject;
    l->orbit |= has_subject && nearest < NEAREST_PASS * least(vtg_length(arms[0]), vtg_length(arms[1]));
}

/* The tangent of half the field of view that shows this height at a point this far off, in this place. */
static float tangent_for(float half_height, float distance, vtg_vec3 place, const shot *s, float aspect) {
    full_lens unit = s->lens;
    unit.fov = PI / 2;
    vtg_vec3 ray = lens_ray(unit, aspect, place.x, place.y);
    float size = half_height / distance;
    return size / sqrtf(most(1 - size * size * (ray.x * ray.x + ray.y * ray.y), 0.01f));
}

void subject_keep(const layer *l, const shot *ends[2], float weight, const viewport *in, shot *mixed) {
    if (!(ends[0]->has_subject || ends[1]->has_subject) || is_ortho(ends[0]->lens) || is_ortho(ends[1]->lens))
        return;
    float aspect = viewport_aspect(in);
    float trust = 1;
    vtg_vec3 subjects[2];
    vtg_vec3 places[2];
    float heights[2];
    for (int end = 0; end < 2; end++) {
        subjects[end] = subject_of(l, ends, end);
        places[end] = shot_project(ends[end], aspect, subjects[end]);
        heights[end] = lens_half_height(ends[end]->lens, places[end].z);
        float distance = vtg_distance(subjects[end], ends[end]->pose.position);
        trust *= ramp(places[end].z / most(distance, 1e-3f), BESIDE, IN_FRONT) * ramp(distance, 0.05f, 0.3f);
    }
    vtg_vec3 subject = vtg_lerp(subjects[0], subjects[1], weight);
    vtg_vec3 gap = vtg_sub(subject, mixed->pose.position);
    trust *= ramp(vtg_length(gap), 0.05f, 0.3f);
    if (trust == 0) return;

    vtg_vec3 place = vtg_lerp(places[0], places[1], weight);
    float fov =
        2 * atanf(tangent_for(mix(heights[0], heights[1], weight), vtg_length(gap), place, mixed, aspect));
    float fovs[] = {ends[0]->lens.fov, ends[1]->lens.fov};
    fov = clamp(fov, least(fovs[0], fovs[1]) / 2, most(most(fovs[0], fovs[1]), WIDEST_FOV));
    mixed->lens.fov = mix(mixed->lens.fov, fov, trust);
    vtg_vec3 ray = lens_ray(mixed->lens, aspect, place.x, place.y);
    vtg_quat aimed = rotation_aiming(in->basis, mixed->pose.rotation, ray, gap);
    mixed->pose.rotation = trust == 1 ? aimed : vtg_slerp(mixed->pose.rotation, aimed, trust);
    mixed->subject = subject;
}

void subject_steady(layer *l, float dt, const shot *plain, shot *kept) {
    float rate = most(AIM_RATE, AIM_TURNS / (float)l->duration);
    float most_left = rate * (float)(l->duration * (l->backwards ? l->progress : 1 - l->progress));

    float zoom = logf(kept->lens.fov / plain->lens.fov);
    l->zoomed += clamp(clamp(zoom, -most_left, most_left) - l->zoomed, -rate * dt, rate * dt);
    if (fabsf(l->zoomed - zoom) > CAUGHT_UP) kept->lens.fov = plain->lens.fov * expf(l->zoomed);

    vtg_vec3 wanted = quat_log(vtg_multiply(kept->pose.rotation, vtg_conjugate(plain->pose.rotation)));
    vtg_vec3 change = vtg_sub(vec3_limit(wanted, most_left), l->aimed);
    l->aimed = vtg_add(l->aimed, vec3_limit(change, rate * dt));
    if (vtg_distance(l->aimed, wanted) > CAUGHT_UP)
        kept->pose.rotation = vtg_multiply(quat_exp(l->aimed), plain->pose.rotation);
}
