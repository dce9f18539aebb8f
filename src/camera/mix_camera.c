/* Shows a weighted mean of other cameras. */
#include "camera/camera.h"

/* How far the cameras' subjects are from their mean, as a share of the distance to them. */
#define ONE_SUBJECT 0.25f
#define TWO_SUBJECTS 0.5f
#define NEAREST_SHARE 0.5f /* of that distance, within which the mean does not come */
#define LEAST_DEPTH 0.1f   /* metres. A nearer subject has no place in the picture to keep */

typedef struct mix_camera {
    camera base;
    cell cameras, weights;
} mix_camera;

static float weight_of(const mix_camera *m, size_t index) {
    return index < value_items(&m->weights.value) ? cell_number(&m->weights, index) : 1;
}

static size_t mix_count(const camera *self) {
    return value_items(&((const mix_camera *)self)->cameras.value);
}

static float total_weight(const mix_camera *m, const store *s) {
    float total = 0;
    for (size_t i = 0; i < mix_count(&m->base); i++) {
        const camera *each = (camera *)store_get_as(s, m->cameras.value.items[i].id, VTG_ROLE_CAMERA);
        if (each && each->has_pose) total += weight_of(m, i);
    }
    return total;
}

static bool part_at(const object *self, const store *s, size_t index, const object **out, float *share) {
    const mix_camera *m = (const mix_camera *)self;
    if (index >= mix_count(&m->base)) return false;
    float total = total_weight(m, s);
    const camera *part = (camera *)store_get_as(s, m->cameras.value.items[index].id, VTG_ROLE_CAMERA);
    *share = part && part->has_pose && total > 0 ? weight_of(m, index) / total : 0;
    *out = (const object *)part;
    return true;
}

static void add_share(shot *mean, const shot *each, float share, vtg_quat basis) {
    full_lens before = mean->lens;
    full_lens change = lens_between(&before, &each->lens);
    lens_apply(&mean->lens, &change, share);
    lens_switch(&mean->lens, &before, &each->lens, share);
    turn whole = turn_between(mean->pose.rotation, each->pose.rotation, basis, NULL);
    mean->pose.position = vtg_lerp(mean->pose.position, each->pose.position, share);
    mean->pose.rotation = turn_apply(mean->pose.rotation, whole, share, basis);
    mean->subject = vtg_lerp(mean->subject, each->subject, share);
    mean->shake = vtg_lerp(mean->shake, each->shake, share);
    mean->shake_turn = vtg_lerp(mean->shake_turn, each->shake_turn, share);
    mean->grazes |= each->grazes;
}

/* `fov` reads as the mean. Any other value that the Mix has been given outranks its cameras'. */
static void share_lens(mix_camera *m, full_lens *mean) {
    m->base.lens.fov = mean->fov;
    for (int i = 0; i < LENS_COUNT; i++)
        if (m->base.lens.value[i] != vtg_lens_rows[i].initial) mean->value[i] = m->base.lens.value[i];
}

/* The mean of poses round a subject neither faces it nor keeps its distance. If the cameras film one thing,
 * the mean is turned to show it where they do, and keeps off it. */
static void keep_subject(const mix_camera *m, const frame *f, shot *mean) {
    vtg_vec3 seen = ZERO;
    float distance = 0;
    float spread = 0;
    const object *part;
    float share;
    for (size_t i = 0; part_at(&m->base.base, f->store, i, &part, &share); i++) {
        if (share == 1) return;
        if (share == 0) continue;
        const shot *each = &((const camera *)part)->shown.now;
        vtg_vec3 own = each->has_subject ? each->subject : each->pose.position;
        vtg_vec3 local = vtg_place(vtg_invert(each->pose), own);
        seen = vtg_along(seen, local, share);
        distance += share * vtg_length(local);
        spread += share * vtg_distance(own, mean->subject);
    }
    if (seen.z > -LEAST_DEPTH || is_ortho(mean->lens)) return;
    float amount = (1 - ramp(spread / distance, ONE_SUBJECT, TWO_SUBJECTS)) *
                   ramp(-seen.z, LEAST_DEPTH, 2 * LEAST_DEPTH);

    vtg_vec3 ray = vtg_rotate(mean->pose.rotation, vtg_normalize(seen));
    float lacking = NEAREST_SHARE * distance - vtg_dot(vtg_sub(mean->subject, mean->pose.position), ray);
    mean->pose.position = vtg_along(mean->pose.position, ray, -amount * most(lacking, 0));
    vtg_vec3 toward = vtg_sub(mean->subject, mean->pose.position);
    vtg_quat aimed = rotation_aiming(f->viewport->basis, mean->pose.rotation, seen, toward);
    turn whole = turn_between(mean->pose.rotation, aimed, f->viewport->basis, NULL);
    if (amount > 0) mean->pose.rotation = turn_apply(mean->pose.rotation, whole, amount, f->viewport->basis);
}

static bool step(object *self, const frame *f, shot *s) {
    mix_camera *m = (mix_camera *)self;
    float total = 0;
    float heaviest = 0;
    bool has_boom = false;
    for (size_t i = 0; i < value_items(&m->cameras.value); i++) {
        camera *c = (camera *)store_get_as(f->store, m->cameras.value.items[i].id, VTG_ROLE_CAMERA);
        float weight = weight_of(m, i);
        bool has_pose = c && provider_pose(&c->base, f, &(vtg_transform){0});
        if (!has_pose) say_jumped(f);
        if (!has_pose || weight == 0) continue;

        shot each = c->shown.now;
        if (!each.has_subject) each.subject = each.pose.position;
        if (total == 0)
            *s = each;
        else
            add_share(s, &each, weight / (total + weight), f->viewport->basis);
        total += weight;
        m->base.pull_in = vtg_lerp(m->base.pull_in, c->pull_in, weight / total);

        /* A mean of pivots could be inside a wall, so the boom starts where the heaviest camera's does. */
        if (weight < heaviest || (weight == heaviest && has_boom)) continue;
        heaviest = weight;
        has_boom = !c->boomless;
        s->pivot = has_boom ? each.pivot : each.pose.position;
    }
    if (total == 0) return false;
    keep_subject(m, f, s);
    s->has_subject = true;
    share_lens(m, &s->lens);
    return true;
}

static void pull_look(object *self, const frame *f, float share, look_pull *pull) {
    const mix_camera *m = (mix_camera *)self;
    float total = total_weight(m, f->store);
    for (size_t i = 0; total > 0 && i < mix_count(&m->base); i++) {
        camera *part = (camera *)store_get_as(f->store, m->cameras.value.items[i].id, VTG_ROLE_CAMERA);
        camera_pull_look(part, f, share * weight_of(m, i) / total, pull);
    }
}

static bool input(object *self, const frame *f, const event *e) { return source_input(&(link){0}, f, e); }

static void drive(object *self, const frame *f) { source_drive(&(link){0}, f); }

#define SELF mix_camera
static const field properties[] = {
    PROPERTY(cameras, OBJECTS, "What it mixes.", .roles = VTG_ROLE_CAMERA, .flags = VTG_FOLLOWED),
    PROPERTY(weights, NUMBERS, "One for each camera; a missing one is 1. With all at 0 it holds its pose.",
             .max = 1e9),
    COLLIDES_BY_DEFAULT,
    END_FIELDS,
};

const class vtg_mix_class = {
    .name = "Mix",
    .doc = "The weighted mean of several cameras' poses, lenses and shake. All of them stay live.",
    .base = &vtg_camera_class,
    .size = sizeof(mix_camera),
    .roles = CAMERA_ROLES | LOOKS | SHADOWABLE_CLASS,
    .properties = properties,
    .sample = camera_sample,
    .input = input,
    .drive = drive,
    .step = step,
    .pull_look = pull_look,
    .part = part_at,
};
