/* Handheld motion. The view adds it last, so it cannot drift the camera or upset a match. */
#include "math/noise.h"

#include "modifier/modifier.h"

typedef struct noise {
    modifier base;
    vtg_vec3 position, rotation;
    float frequency, amount;
    int preset;
    int64_t seed;
} noise;

/* A slow drift and a quick tremor, each in metres, radians and Hz. A hand rolls less than it pans. */
typedef struct band {
    float position, rotation, frequency;
} band;

static const char *const presets[] = {"none", "calm", "nervous", "vehicle", NULL};
static const band bands[][2] = {
    {{0, 0, 0}, {0, 0, 0}},
    {{0.01f, 0.006f, 0.3f}, {0.001f, 0.0007f, 1.8f}},
    {{0.025f, 0.016f, 0.8f}, {0.005f, 0.005f, 4.5f}},
    {{0.02f, 0.003f, 1.5f}, {0.003f, 0.0012f, 14}},
};

static bool step(object *self, const frame *f, shot *s) {
    const noise *n = (noise *)self;
    double time = f->time * n->frequency;
    s->shake = vtg_add(s->shake, vec3_times(n->position, noise_vec3((uint64_t)n->seed * 2, time)));
    s->shake_turn =
        vtg_add(s->shake_turn, vec3_times(n->rotation, noise_vec3((uint64_t)n->seed * 2 + 1, time)));
    for (uint64_t i = 0; n->preset && i < 2; i++) {
        const band *b = &bands[n->preset][i];
        uint64_t pattern = ~((uint64_t)n->seed * 4 + 2 * i);
        s->shake = vtg_along(s->shake, noise_vec3(pattern, time * b->frequency), n->amount * b->position);
        vtg_vec3 turn = vec3_times(noise_vec3(pattern - 1, time * b->frequency), vtg_vec(1, 1, 0.5f));
        s->shake_turn = vtg_along(s->shake_turn, turn, n->amount * b->rotation);
    }
    return true;
}

#define SELF noise
static const field properties[] = {
    VECTOR(position, 0, 0, 0, "m", "The furthest that it moves along each of the camera's axes.",
           .flags = PER_AXIS),
    VECTOR(rotation, 0, 0, 0, "rad", "The furthest that it turns about each of the camera's axes.",
           .flags = PER_AXIS),
    NUMBER(frequency, 1, 0, 1000, "Hz", "About how often it changes direction."),
    CHOICE(preset, "none", presets,
           "Adds a calm or a nervous hand, or a vehicle's shudder. `frequency` multiplies its pace."),
    NUMBER(amount, 1, 0, 100, NULL, "Scales the preset."),
    INTEGER(seed, 0, 0, 0, "Picks the pattern."),
    END_FIELDS,
};

const class vtg_noise_class = {
    .name = "Noise",
    .doc = "Handheld motion, a function of time alone.",
    .base = &vtg_modifier_class,
    .size = sizeof(noise),
    .roles = VTG_ROLE_MODIFIER,
    .properties = properties,
    .step = step,
};
