/* Handheld motion. The view adds it last, so it cannot drift the camera or upset a match. */
#include "math/noise.h"

#include "modifier/modifier.h"

typedef struct noise {
    modifier base;
    vtg_vec3 position, rotation;
    float frequency;
    int64_t seed;
} noise;

static bool step(object *self, const frame *f, shot *s) {
    const noise *n = (noise *)self;
    double time = f->time * n->frequency;
    s->shake = vtg_add(s->shake, vec3_times(n->position, noise_vec3((uint64_t)n->seed * 2, time)));
    s->shake_turn =
        vtg_add(s->shake_turn, vec3_times(n->rotation, noise_vec3((uint64_t)n->seed * 2 + 1, time)));
    return true;
}

#define SELF noise
static const field properties[] = {
    VECTOR(position, 0, 0, 0, "m", "The furthest that it moves along each of the camera's axes.",
           .flags = PER_AXIS),
    VECTOR(rotation, 0, 0, 0, "rad", "The furthest that it turns about each of the camera's axes.",
           .flags = PER_AXIS),
    NUMBER(frequency, 1, 0, 1000, "Hz", "About how often it changes direction."),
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
