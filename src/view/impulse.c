#include "view/impulse.h"
#include "math/noise.h"

enum { SWING, KICK, RUMBLE };

#define KICK_PEAK 0.15f      /* of its duration */
#define LONGEST_TRAVEL 30.0f /* seconds, of a front that has no radius */

typedef struct impulse {
    object base;
    link position;
    vtg_vec3 strength, rotation;
    float duration, radius, frequency, speed;
    int shape;
    int64_t channel;
    vtg_id view;
    int clock;
    double time;
} impulse;

/* Each is 0 at both ends. A rumble differs by axis. */
static vtg_vec3 wave(const impulse *i, float time, uint64_t pattern) {
    float left = 1 - time / i->duration;
    if (time <= 0 || left <= 0) return ZERO;
    if (i->shape == RUMBLE)
        return vtg_scale(noise_vec3(pattern, time * i->frequency), left * ramp(1 - left, 0, 0.05f));
    float peaks = (1 - left) / KICK_PEAK;
    float height = i->shape == KICK ? peaks * expf(1 - peaks) * ramp(left, 0, 0.5f)
                                    : left * left * sinf(2 * PI * i->frequency * time);
    return vtg_vec(height, height, height);
}

jolt impulses_felt(const frame *f, vtg_vec3 eye) {
    jolt sum = {ZERO, ZERO};
    EACH_LISTED (o, f->store, IMPULSES) {
        const impulse *i = (impulse *)o;
        vtg_transform centre;
        if ((i->view && i->view != f->viewport->base.id) || !(i->channel & f->viewport->channel_mask))
            continue;
        bool has_place = (i->radius > 0 || i->speed > 0) && link_pose(&i->position, f, &centre);
        float distance = has_place ? vtg_distance(eye, centre.position) : 0;
        float share = i->radius > 0 ? smoothstep(most(1 - distance / i->radius, 0)) : 1;
        float time = (float)i->time - (i->speed > 0 ? least(distance / i->speed, LONGEST_TRAVEL) : 0);
        sum.move = vtg_along(sum.move, vec3_times(i->strength, wave(i, time, 1)), share);
        sum.turn = vtg_along(sum.turn, vec3_times(i->rotation, wave(i, time, 2)), share);
    }
    return sum;
}

static void tick(object *self, const frame *f) {
    impulse *i = (impulse *)self;
    i->time += frame_on_clock(f, i->clock).dt;
    float travel =
        i->speed > 0 && i->radius > 0 ? least(i->radius / i->speed, LONGEST_TRAVEL) : LONGEST_TRAVEL;
    if (i->time >= i->duration + (i->speed > 0 ? travel : 0)) store_destroy(self, f);
}

static const char *const shapes[] = {"swing", "kick", "rumble", NULL};

#define SELF impulse
static const field properties[] = {
    PROPERTY(position, PROVIDER, "Where it comes from."),
    VECTOR(strength, 0, 0.1f, 0, "m", "The direction and size of the first kick, in the world."),
    VECTOR(rotation, 0, 0, 0, "rad", "The turn of the first kick, about each of the camera's own axes.",
           .flags = PER_AXIS),
    CHOICE(shape, "swing", shapes, "To and fro; one push and back; or at random."),
    NUMBER(speed, 0, 0, MAX_LENGTH, "m/s",
           "How fast it travels outward from `position`; 0 is everywhere at once."),
    INTEGER(channel, 1, 0, UINT32_MAX, "Bits. It shakes the views whose `channel_mask` shares one."),
    NUMBER(duration, 0.3, 1e-3, 3600, "s", "How long it shakes any one place. It then destroys itself."),
    LENGTH(radius, 0, "It fades smoothly to nothing at this distance; 0 reaches everywhere."),
    NUMBER(frequency, 11, 0, 1000, "Hz", "How often it swings to and fro."),
    PROPERTY(view, OBJECT, "The only view to shake, or nil for all.", .roles = VTG_ROLE_VIEW, .flags = WEAK),
    CHOICE(clock, "game", vtg_clock_names, "The clock that it runs on."),
    END_FIELDS,
};

static const field state[] = {NUMBER(time, 0, 0, MAX_SECONDS, NULL, NULL, .flags = WIDE), END_FIELDS};

const class vtg_impulse_class = {
    .name = "Impulse",
    .doc = "A kick that shakes the views in range and dies away. `vt.impulse` makes one.",
    .base = &vtg_object_class,
    .size = sizeof(impulse),
    .roles = ROOT,
    .roster = IMPULSES,
    .properties = properties,
    .state = state,
    .tick = tick,
};
