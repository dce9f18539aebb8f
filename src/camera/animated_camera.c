/* Plays keys that have a pose, a lens and cuts. */
#include "camera/camera.h"

typedef struct animated_camera {
    camera base;
    cell keys;
    double time;
    float speed;
    bool loop;

    double shown_time;
    bool sought;   /* `time` is already this frame's */
    int64_t keyed; /* bits: the values that some key has */
} animated_camera;

enum { TIME, POSE, FOV, ORTHO_HEIGHT, CUT_KEY, NEAR_CLIP, FAR_CLIP, FOCUS_DISTANCE, ASPECT, KEY_COUNT };

static const field key_fields[] = {
    {ENTRY("time", NUMBER), .flags = REQUIRED | WIDE, .min = -MAX_SECONDS, .max = MAX_SECONDS},
    {ENTRY("transform", TRANSFORM), .flags = REQUIRED},
    {ENTRY("fov", NUMBER), .min = MIN_FOV, .max = MAX_FOV},
    {ENTRY("ortho_height", NUMBER), .max = MAX_COORDINATE, .unit = "m"},
    {ENTRY("cut", BOOL)},
    {ENTRY("near_clip", NUMBER), .min = -MAX_LENGTH, .max = MAX_LENGTH, .unit = "m"},
    {ENTRY("far_clip", NUMBER), .min = MIN_CLIP, .max = MAX_COORDINATE, .unit = "m"},
    {ENTRY("focus_distance", NUMBER), .max = MAX_COORDINATE, .unit = "m"},
    {ENTRY("aspect", NUMBER), .min = 0.01, .max = 100},
    END_FIELDS,
};

static size_t key_count(const animated_camera *c) { return value_items(&c->keys.value); }

static const vtg_value *key_value(const animated_camera *c, size_t index, size_t which) {
    return entry_value(&c->keys.value.items[index], key_fields, which);
}

static double key_number(const animated_camera *c, size_t index, size_t which) {
    double number = 0;
    value_number(key_value(c, index, which), &number);
    return number;
}

static bool key_cuts(const animated_camera *c, size_t index) {
    return value_is_true(key_value(c, index, CUT_KEY));
}

static vtg_transform key_pose(const animated_camera *c, size_t index) {
    vtg_transform pose = {ZERO, IDENTITY};
    value_transform(key_value(c, index, POSE), &pose);
    quat_normalize(&pose.rotation);
    return pose;
}

/* The last key that is not after this time, or else the first. */
static size_t key_at(const animated_camera *c, double time) {
    size_t low = 0;
    for (size_t high = key_count(c); high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (key_number(c, middle, TIME) <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

static float share_between(const animated_camera *c, size_t from, size_t to) {
    double start = key_number(c, from, TIME);
    return clamp((float)((c->time - start) / (key_number(c, to, TIME) - start)), 0, 1);
}

/* Between the nearest keys that have this value. It holds up to a cut. */
static void key_lens(const animated_camera *c, size_t index, size_t which, float *value) {
    if (!(c->keyed >> which & 1)) return;
    size_t from = index;
    size_t to = index + 1;
    while (from > 0 && !key_value(c, from, which)) from--;
    while (to < key_count(c) && !key_value(c, to, which) && !key_cuts(c, to)) to++;
    bool has_from = key_value(c, from, which);
    bool has_to = to < key_count(c) && !key_cuts(c, to);
    if (has_from || has_to) *value = (float)key_number(c, has_from ? from : to, which);
    if (has_from && has_to) *value = mix(*value, (float)key_number(c, to, which), share_between(c, from, to));
}

static void run_time(animated_camera *c, const frame *f) {
    double first = key_number(c, 0, TIME);
    double span = key_number(c, key_count(c) - 1, TIME) - first;
    if (!c->sought) c->time += c->speed * f->dt;
    c->sought = false;
    if (!c->loop || span < 1e-9 || (c->time >= first && c->time < first + span)) return;
    c->time -= floor((c->time - first) / span) * span;
    say_jumped(f);
    c->shown_time = c->time;
}

static bool has_passed_cut(const animated_camera *c, size_t index) {
    size_t before = key_at(c, c->shown_time);
    for (size_t i = (before < index ? before : index) + 1; i <= (before < index ? index : before); i++)
        if (key_cuts(c, i)) return true;
    return false;
}

static bool step(object *self, const frame *f, shot *s) {
    animated_camera *c = (animated_camera *)self;
    if (!key_count(c)) return false;
    run_time(c, f);
    size_t index = key_at(c, c->time);
    if (!f->fresh && has_passed_cut(c, index)) say_fresh(f);
    c->shown_time = c->time;

    vtg_transform pose = key_pose(c, index);
    if (index + 1 < key_count(c) && !key_cuts(c, index + 1))
        pose = pose_mix(pose, key_pose(c, index + 1), share_between(c, index, index + 1));
    shot_from_eye(s, pose.position);
    s->pose.rotation = pose.rotation;

    float aspect = c->base.aspect;
    s->lens = c->base.lens;
    key_lens(c, index, FOV, &s->lens.fov);
    key_lens(c, index, ORTHO_HEIGHT, &s->lens.ortho_height);
    key_lens(c, index, NEAR_CLIP, &s->lens.near_clip);
    key_lens(c, index, FAR_CLIP, &s->lens.far_clip);
    key_lens(c, index, FOCUS_DISTANCE, &s->lens.focus_distance);
    key_lens(c, index, ASPECT, &aspect);
    lens_refit(&s->lens, (lens_fit)c->base.fit, aspect, viewport_aspect(f->viewport));
    return true;
}

static void seek(object *self, const frame *f, double time) {
    animated_camera *c = (animated_camera *)self;
    c->time = time * c->speed;
    c->sought = true;
    object_say_jumped(self, f->store);
}

static vtg_result check(object *self, store *s) {
    const animated_camera *c = (animated_camera *)self;
    if (key_count(c) > MAX_LIST) return FAIL(&s->heap, VTG_ERROR_LIMIT, "keys: expected up to %d", MAX_LIST);
    TRY(field_check_entries(s, class_field(self->class, "keys"), &c->keys.value));
    for (size_t i = 1; i < key_count(c); i++)
        if (key_number(c, i, TIME) <= key_number(c, i - 1, TIME))
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "keys: item %zu is not later than the one before",
                        i + 1);
    return VTG_OK;
}

/* An origin shift must find a position that was written as a list. */
static void wrote_keys(object *self, const frame *f) {
    animated_camera *c = (animated_camera *)self;
    c->keyed = 0;
    for (size_t i = 0; i < key_count(c); i++) {
        *(vtg_value *)key_value(c, i, POSE) = vtg_transform_value(key_pose(c, i));
        for (size_t which = 0; which < KEY_COUNT; which++)
            c->keyed |= (int64_t)(key_value(c, i, which) != NULL) << which;
    }
    if (key_count(c)) camera_preview(&c->base, key_pose(c, key_at(c, c->time)));
}

static vtg_value get_duration(object *self, const frame *f) {
    const animated_camera *c = (animated_camera *)self;
    return vtg_number(key_count(c) ? key_number(c, key_count(c) - 1, TIME) : 0);
}

#define SELF animated_camera
static const field properties[] = {
    PROPERTY(
        keys, DATA,
        "A list of `{ time, transform }`, in order of time. A key may also name `fov`, `ortho_height`, `near_clip`, `far_clip`, `focus_distance` and `aspect`; and `cut = true`, to be jumped to.",
        .flags = IN_WORLD | IN_ORDER, .entries = key_fields, .wrote = wrote_keys),
    NUMBER(time, 0, 0, 0, "s", "Where it has got to. It runs while the camera is live.", .flags = WIDE),
    NUMBER(speed, 1, -1000, 1000, NULL, "How fast `time` runs."),
    BOOLEAN(loop, false, "Starts again after the last key."),
    COMPUTED("duration", NUMBER, get_duration, "The time of the last key.", .unit = "s"),
    END_FIELDS,
};

static const field state[] = {STATE_WITH(shown_time, NUMBER, .flags = WIDE), STATE(sought, BOOL),
                              INTEGER(keyed, 0, 0, 1 << KEY_COUNT, NULL), END_FIELDS};

const class vtg_animated_camera_class = {
    .name = "AnimatedCamera",
    .doc = "Plays keys that have a pose, a lens and cuts, such as `vantage import` writes.",
    .base = &vtg_camera_class,
    .size = sizeof(animated_camera),
    .roles = CAMERA_ROLES | TIMELINE | SHADOWABLE_CLASS,
    .properties = properties,
    .state = state,
    .check = check,
    .sample = camera_sample,
    .step = step,
    .seek = seek,
};
