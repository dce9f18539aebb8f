/* Keyframes, joined by straight lines or by a curve with no corners. */
#include "math/spline.h"
#include "provider/provider.h"

typedef struct animation {
    derived base;
    cell keys;
    double time;
    float speed;
    bool loop, smooth;
    int clock;
} animation;

typedef struct key {
    double time;
    vtg_transform pose;
} key;

static bool key_at(const animation *a, size_t index, key *k) {
    const vtg_value *pair = &a->keys.value.items[index];
    *k = (key){0, {ZERO, IDENTITY}};
    return pair->type == VTG_LIST && pair->size == 2 && value_number(&pair->items[0], &k->time) &&
           fabs(k->time) <= MAX_SECONDS && value_transform(&pair->items[1], &k->pose) &&
           pose_normalize(&k->pose);
}

static key key_of(const animation *a, size_t index) {
    key k;
    key_at(a, index, &k);
    return k;
}

static size_t key_count(const animation *a) { return value_items(&a->keys.value); }

static vtg_result check(object *self, store *s) {
    const animation *a = (animation *)self;
    if ((a->keys.value.type != VTG_LIST && a->keys.value.type != VTG_NIL) || key_count(a) > MAX_LIST)
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "keys: expected a list of up to %d {time, transform}",
                    MAX_LIST);
    for (size_t i = 0; i < key_count(a); i++) {
        key k;
        if (!key_at(a, i, &k))
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "keys: item %zu is not a finite {time, transform}",
                        i + 1);
        if (i && k.time <= key_of(a, i - 1).time)
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "keys: item %zu is not later than the one before",
                        i + 1);
    }
    return VTG_OK;
}

/* So that an origin shift finds a position which was written as a list. */
static void wrote_keys(object *self, const frame *f) {
    const animation *a = (animation *)self;
    for (size_t i = 0; i < key_count(a); i++)
        value_own_items(&a->keys.value.items[i])[1] = vtg_transform_value(key_of(a, i).pose);
}

static void tick(object *self, const frame *f) {
    animation *a = (animation *)self;
    if (key_count(a) < 2) return;
    double first = key_of(a, 0).time;
    double span = key_of(a, key_count(a) - 1).time - first;
    a->time += a->speed * frame_on_clock(f, a->clock).dt;
    if (!a->loop || span < 1e-9 || (a->time >= first && a->time < first + span)) return;
    a->time -= floor((a->time - first) / span) * span;
    object_say_jumped(self, f->store);
}

static void seek(object *self, const frame *f, double time) {
    animation *a = (animation *)self;
    a->time = time * a->speed;
    object_say_jumped(self, f->store);
}

static vtg_vec3 velocity_at(const animation *a, size_t index) {
    if (index == 0 || index + 1 == key_count(a)) return ZERO;
    key before = key_of(a, index - 1);
    key after = key_of(a, index + 1);
    return vtg_scale(vtg_sub(after.pose.position, before.pose.position),
                     (float)(1 / (after.time - before.time)));
}

static bool sample(object *self, const frame *f, vtg_transform *pose) {
    const animation *a = (animation *)self;
    if (!key_count(a)) return false;
    size_t low = 0, high = key_count(a) - 1;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (key_of(a, middle).time <= a->time)
            low = middle;
        else
            high = middle;
    }
    key from = key_of(a, low), to = key_of(a, high);
    float span = (float)(to.time - from.time);
    float t = clamp((float)(a->time - from.time) / span, 0, 1);
    *pose = pose_mix(from.pose, to.pose, a->smooth ? smoothstep(t) : t);
    if (a->smooth) {
        cubic curve = cubic_hermite(from.pose.position, vtg_scale(velocity_at(a, low), span),
                                    to.pose.position, vtg_scale(velocity_at(a, high), span));
        pose->position = cubic_at(&curve, t);
    }
    return true;
}

static vtg_value get_duration(object *self, const frame *f) {
    const animation *a = (animation *)self;
    return vtg_number(key_count(a) ? key_of(a, key_count(a) - 1).time : 0);
}

#define SELF animation
static const field properties[] = {
    PROPERTY(keys, DATA, "A list of `{time, transform}`, in order of time.", .flags = IN_WORLD,
             .wrote = wrote_keys),
    NUMBER(time, 0, 0, 0, "s", "Where it has got to.", .flags = WIDE),
    NUMBER(speed, 1, -1000, 1000, NULL, "How fast `time` runs."),
    BOOLEAN(loop, false, "Starts again after the last key."),
    BOOLEAN(smooth, false, "Curves through the keys, and starts and ends at rest."),
    CHOICE(clock, "game", vtg_clock_names, "The clock that it runs on."),
    COMPUTED("duration", NUMBER, get_duration, "The time of the last key.", .unit = "s"),
    END_FIELDS,
};

const class vtg_animation_class = {
    .name = "Animation",
    .doc = "A transform that plays through keyframes.",
    .base = &vtg_provider_class,
    .size = sizeof(animation),
    .roles = VTG_ROLE_PROVIDER | TIMELINE,
    .roster = TICKING,
    .properties = properties,
    .check = check,
    .tick = tick,
    .seek = seek,
    .sample = sample,
};
