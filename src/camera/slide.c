/* The eye is a small mass in the frame of its boom, so that the player's turn carries it with no lag. It may
 * come in along the boom and step aside from it, as far as leeway.h allows. Sixty times a second:
 *
 * 1. slide_plan.c looks ahead, and gives the velocity that it should have.
 * 2. It moves, with a steady acceleration toward that. This is exact, so a frame may end anywhere in it.
 * 3. If a wall is in its way all the same, clearing.c puts it at the nearest clear place.
 *
 * A frame that ends between two ticks is kept clear as well, but leaves the mass alone. So the motion is the
 * same at any frame rate. */
#include "camera/camera.h"
#include "camera/slide_plan.h"
#include "math/ticker.h"

/* Per second: the acceleration for each m/s that the velocity is short of the plan. */
#define IN_RESPONSE 35.0f
#define STOP_RESPONSE 35.0f
#define OUT_RESPONSE 12.0f
#define SIDE_RESPONSE 48.0f

/* m/s^2: under 3 m/s in a frame at 60 fps, which does not read as a lunge */
#define GENTLE_ACCELERATION 170.0f

/* per second: more, for each m/s of urgency. A quick move is better than a leap */
#define URGENT_RESPONSE 56.0f

/* the same for each m/s that it has to lose, so that it does not overshoot */
#define BRAKING_RESPONSE 10.0f

#define CARRIED_SHARE 0.84f /* of a wall's push, that goes on as velocity */
#define MOST_CARRIED 6.0f   /* m/s */
#define LEAP 0.3f          /* metres inward. A longer push is a leap past an edge, which leaves no velocity */
#define MOST_SIDESTEP 0.3f /* metres of a push aside that are the boom's own. More is a jump */
#define SLIGHT_PUSH 0.05f  /* metres, up to which a push between ticks leaves the mass alone */
#define HOLDING_SPEED 0.1f /* m/s. While walls keep the eye from going out faster, its hold is renewed */
#define CALM_PACE 0.05f    /* m/s */
#define LONG_CALM 10.0f    /* seconds */
#define ARRIVED 1e-5f      /* metres and radians from the end of the boom */
#define SETTLING_STEP 0.08f /* seconds of the plan that each round of a fresh start takes */

#define TINY 1e-6f /* metres, to keep a divisor from being 0 */

enum { SETTLING_ROUNDS = 12 };

/* What a frame's steps share. */
typedef struct slider {
    camera *camera;
    slide_state *mass;
    surroundings around;
    bool has_past; /* the eye was at boom.eye a moment ago */
} slider;

static plan_input plan_input_of(const slider *s) {
    const camera *c = s->camera;
    return (plan_input){
        .around = &s->around,
        .rates = &c->rates,
        .place = s->mass->place,
        .velocity = s->mass->velocity,
        .foresight = c->foresight,
        .pull_speed = c->pull_speed,
        .recover_half_life = c->recover_half_life,
        .holds = c->boom.hold > 0,
        .calm = s->mass->calm,
    };
}

static void accelerate(slider *s) {
    slide_state *mass = s->mass;
    boom *b = &s->camera->boom;
    bool is_calm = foresight_pace(&s->camera->rates, mass->place.z) < CALM_PACE;
    mass->calm = is_calm ? least(mass->calm + SLIDE_TICK, LONG_CALM) : 0;

    /* Plan, and start the hold again for as long as a wall presses on a moving eye. */
    plan_input in = plan_input_of(s);
    slide_plan plan = slide_plan_make(&in);
    b->blocked = plan.meets_wall;
    bool is_pressed = plan.meets_wall && plan.velocity.z < HOLDING_SPEED;
    b->hold = is_pressed && !is_calm ? s->camera->hold_time : most(b->hold - SLIDE_TICK, 0);

    /* It answers most keenly when it must come in, or stop coming in. */
    vtg_vec3 lack = vtg_sub(plan.velocity, mass->velocity);
    float limit = GENTLE_ACCELERATION + URGENT_RESPONSE * plan.urgency;
    float response = lack.z < 0 ? IN_RESPONSE : OUT_RESPONSE;
    if (lack.z > 0 && mass->velocity.z < 0) {
        response = STOP_RESPONSE;
        limit -= BRAKING_RESPONSE * mass->velocity.z;
    }

    /* The sideways parts are angles, so the boom's length turns them into metres for the limit. */
    vtg_vec3 push = vec3_times(lack, vtg_vec(SIDE_RESPONSE, SIDE_RESPONSE, response));
    float size = vtg_length(vec3_times(push, vtg_vec(mass->place.z, mass->place.z, 1)));
    mass->acceleration = size > limit ? vtg_scale(push, limit / size) : push;
}

/* A modifier that limits the eye has seen only the end of the boom, so it may undo a step aside. It may not
 * undo coming in, since walls outrank it. */
static vtg_vec3 confined(const slider *s, vtg_vec3 place) {
    const cell *modifiers = &s->camera->modifiers;
    if (s->around.leeway->aside == 0 || !value_items(&modifiers->value)) return place;
    vtg_vec3 eye = place_eye(s->around.root, place);
    vtg_vec3 allowed = modifiers_bound(modifiers, s->around.probe->frame->store, eye, false);
    if (vtg_distance(allowed, eye) < SKIN) return place;
    float aside = vtg_distance(eye, place_eye(s->around.root, vtg_vec(0, 0, place.z)));
    allowed = vtg_add(eye, vec3_limit(vtg_sub(allowed, eye), aside));
    vtg_vec3 held = place_at(vtg_place(vtg_invert(s->around.root), allowed));
    return vtg_vec(held.x, held.y, least(held.z, place.z));
}

static void move(slider *s, float dt) {
    assert(dt >= 0);
    slide_state *mass = s->mass;
    const leeway *room = s->around.leeway;
    vtg_vec3 free = vtg_along(mass->place, vtg_along(mass->velocity, mass->acceleration, dt / 2), dt);
    mass->velocity = vtg_along(mass->velocity, mass->acceleration, dt);
    vtg_vec3 outside_head = {free.x, free.y, most(free.z, least(mass->place.z, NEAREST_GLIDE))};
    mass->place = leeway_hold(room, confined(s, outside_head));

    /* At a limit, it loses the speed that took it there. */
    if (mass->place.z != free.z) mass->velocity.z = mass->acceleration.z = 0;
    vtg_vec3 inward = vtg_normalize(vtg_vec(mass->place.x - free.x, mass->place.y - free.y, 0));
    if (vtg_dot(mass->velocity, inward) < 0) mass->velocity = vec3_across(mass->velocity, inward);

    /* It comes to a true rest, so that a still target gives a still picture. */
    vtg_vec3 end = {0, 0, room->length};
    if (vtg_distance(mass->place, end) + vtg_length(mass->velocity) * SLIDE_TICK < ARRIVED) {
        mass->place = end;
        mass->velocity = ZERO;
    }
}

static clearing keep_clear(slider *s, bool on_tick) {
    camera *c = s->camera;
    slide_state *mass = s->mass;
    clearing found = clearing_find(&s->around, mass->place, s->has_past ? &c->boom.eye : NULL);
    c->boom.eye = place_eye(s->around.root, found.place);
    if (vec3_equal(found.place, mass->place)) return found;

    vtg_vec3 push = vtg_sub(c->boom.eye, place_eye(s->around.root, mass->place));
    float size = vtg_length(push);
    c->boom.blocked = true;
    if (!on_tick && size < SLIGHT_PUSH) return found;

    /* The wall will most likely go on pushing, so the mass takes up its speed. */
    vtg_vec3 change = vtg_sub(found.place, mass->place);
    if (s->has_past && s->around.probe->frame->dt > 0) {
        float rate = least(CARRIED_SHARE / SLIDE_TICK, MOST_CARRIED / most(size, TINY));
        mass->velocity = vtg_along(mass->velocity, change, rate);
    }
    if (change.z < -LEAP) mass->velocity.z = mass->acceleration.z = 0;
    mass->place = found.place;
    c->pull_in = vtg_add(c->pull_in, push);
    return found;
}

/* A camera with no past starts about where it would have come to. */
static void start(slider *s, const frame *f) {
    camera *c = s->camera;
    slide_state *mass = s->mass;
    *mass = (slide_state){.place = {0, 0, s->around.leeway->length}};
    c->rates = (boom_rates){f->drift};
    c->boom.hold = 0;
    c->boom.blocked = false;
    keep_clear(s, true);
    for (int round = 0; c->boom.blocked && s->around.leeway->aside > 0 && round < SETTLING_ROUNDS; round++) {
        plan_input in = plan_input_of(s);
        in.pull_speed = MAX_LENGTH;
        mass->velocity = slide_plan_make(&in).velocity;
        move(s, SETTLING_STEP);
        keep_clear(s, true);
    }
    mass->velocity = ZERO;
    mass->calm = LONG_CALM;
}

/* Takes up the last frame's place, within this frame's leeway. */
static void resume(slider *s, const frame *f) {
    const boom *b = &s->camera->boom;
    const leeway *room = s->around.leeway;
    slide_state *mass = s->mass;
    if (!mass->running) *mass = (slide_state){.place = {0, 0, b->length}};

    /* With no wall about, a change of length is the camera's own, and is not slowed. */
    bool was_whole = mass->place.z >= b->limit && (mass->running || !b->blocked);
    if (was_whole)
        mass->place.z = room->length;
    else if (!b->blocked)
        mass->place.z *= room->length / most(b->limit, TINY);

    vtg_vec3 held = leeway_hold(room, mass->place);
    if (hypotf(held.x - mass->place.x, held.y - mass->place.y) * held.z > SLIGHT_PUSH) say_jumped(f);
    mass->place = held;
}

static clearing play_ticks(slider *s, const frame *f) {
    camera *c = s->camera;
    vtg_transform now = s->around.root;
    vtg_transform before = now;
    boom_rates measured = c->rates; /* across a leap, it goes on as it was */
    if (c->raw.dt > 0 && f->dt > 0) {
        before = leeway_root(&c->raw.before);
        measured = foresight_measure(before, now, c->raw.dt, viewport_up(f->viewport));
    }

    /* The boom's root moves evenly through the frame, and each tick sees it where it was at that moment. */
    clearing found;
    ticker t = ticker_start(&s->mass->phase, SLIDE_TICK, f->dt);
    s->around.root = t.left < t.frame ? pose_mix(before, now, 1 - t.left / t.frame) : before;
    for (bool begins_tick = s->mass->phase == 0; ticker_next(&t); begins_tick = t.ticks) {
        foresight_smooth(&c->rates, &measured, t.dt);
        if (begins_tick) accelerate(s);
        s->around.root = t.left > 0 ? pose_mix(before, now, t.share) : now;
        move(s, t.dt);
        if (t.ticks) found = keep_clear(s, true);
    }
    s->around.root = now;
    return t.ticks ? found : keep_clear(s, false);
}

static leeway leeway_for(const camera *c, const frame *f, const shot *s, vtg_transform root) {
    return leeway_of(s, root.rotation, s->holds_line ? 0 : c->slide, viewport_aspect(f->viewport));
}

void slide_step(camera *c, const frame *f, shot *s) {
    boom *b = &c->boom;
    probe p;
    camera_probe(&p, c, f, s->lens);
    vtg_transform root = leeway_root(s);
    leeway room = leeway_for(c, f, s, root);
    bool may_hide = !f->fresh && b->ignored + f->dt < c->occluder_time;
    slider state = {c,
                    &c->sliding,
                    {&p, &room, root, may_hide ? c->occluder_size : -1},
                    !f->fresh && !may_have_jumped(f)};

    vtg_vec3 pulled_before = c->pull_in;
    clearing found;
    if (f->fresh) {
        start(&state, f);
        found = (clearing){c->sliding.place};
    } else {
        resume(&state, f);
        found = play_ticks(&state, f);
    }
    assert(found.place.z >= 0 && found.place.z <= room.length);

    vtg_vec3 pulled = vtg_sub(c->pull_in, pulled_before);
    float most_pulled = most(b->length - found.place.z, 0) + MOST_SIDESTEP;
    if (vtg_length(pulled) > most_pulled)
        c->pull_in = vtg_add(pulled_before, vec3_limit(pulled, most_pulled));
    c->sliding.running = true;
    b->ignored = found.hidden ? b->ignored + (float)f->dt : 0;
    b->length = found.place.z;
    b->limit = room.length;
    s->grazes = found.grazes;
    if (!vec3_equal(found.place, vtg_vec(0, 0, room.length))) s->pose.position = b->eye;
}

/* What the last step had to plan with. It points into itself. */
typedef struct last_plan {
    probe probe;
    leeway room;
    slider state;
    plan_input in;
} last_plan;

static void recall_plan(last_plan *last, camera *c, const frame *f) {
    const shot *raw = &c->raw.now;
    camera_probe(&last->probe, c, f, raw->lens);
    vtg_transform root = leeway_root(raw);
    last->room = leeway_for(c, f, raw, root);
    last->state = (slider){c, &c->sliding, {&last->probe, &last->room, root, -1}};
    last->in = plan_input_of(&last->state);
}

bool slide_foresee(camera *c, const frame *f, float *seconds, vtg_value *wall) {
    last_plan last;
    recall_plan(&last, c, f);
    return slide_plan_foresee(&last.in, seconds, wall);
}

void slide_draw(camera *c, const frame *f, const sketch *pen) {
    const shot *raw = &c->raw.now;
    last_plan last;
    recall_plan(&last, c, f);
    slide_plan_draw(&last.in, pen);
    if (!vec3_equal(c->boom.eye, raw->pose.position))
        sketch_line(pen, c->boom.eye, raw->pose.position, COLOUR_OTHER);
}

#define SELF slide_state
const field vtg_slide_fields[] = {
    STATE(running, BOOL),
    STATE(place, VECTOR),
    STATE(velocity, VECTOR),
    STATE(acceleration, VECTOR),
    NUMBER(phase, 0, 0, 1, NULL, NULL),
    STATE(calm, NUMBER),
    END_FIELDS,
};
