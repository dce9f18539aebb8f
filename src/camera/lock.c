/* A lock moves six numbers: the boom's yaw, pitch, length and height, and the view's yaw and pitch. Sixty
 * times a second it works out where each should be:
 *
 * 1. ringside.c chooses a seat for the boom, by the foe's bearing and the walls.
 * 2. The boom grows until both fighters fit the picture.
 * 3. duel.c aims the view from where the eye really is, after walls.
 *
 * Each number then goes toward that with a limited speed and acceleration. So nothing that the foe does, and
 * no change of foe, can make the picture jump. The acceleration is steady between ticks, so a frame may end
 * anywhere. The result is a wanted boom, which slides like any other. */
#include "camera/lock.h"

#include "math/ticker.h"

#define LOCK_TICK (1.0f / 60)

/* Per second: the speed for each unit that a number is from its goal. */
#define SWING_GAIN 1.5f
#define TILT_GAIN 2.7f
#define GROW_GAIN 7.0f
#define SHRINK_GAIN 1.5f
#define AIM_GAIN 6.5f
#define RESCUE_GAIN 10.0f /* more, for a view that is losing a fighter */
/* The swing's gain grows by this, as the chests spread from the first share of the picture to the second. */
#define URGENT_SWING_GAIN 3.0f
#define URGENT_FROM 0.6f
#define URGENT_BY 1.1f
/* Per second: the acceleration for each unit that its speed is short. */
#define BOOM_RESPONSE 14.0f
#define AIM_RESPONSE 40.0f

/* Of the turn speed. The view needs the rest, to keep the fighters in the picture as the boom swings. */
#define SWING_SHARE 0.7f
#define MOST_SWING_ACCELERATION 30.0f /* rad/s^2 */
#define MOST_AIM_ACCELERATION 36.0f
#define MOST_EYE_SPEED 20.0f         /* m/s */
#define MOST_EYE_ACCELERATION 130.0f /* m/s^2 */

/* Close to the hero, a small step changes the bearing a lot. It is followed from the first of these level
 * gaps, and in full from the second. For a foe far above or below, the gaps are wider. */
#define BEARING_FROM 0.3f
#define BEARING_BY 1.2f
#define WIDER_BY_HEIGHT 0.3f /* for each metre */
#define MOST_BEARING_RATE 10.0f

/* The boom starts near the hero's chest, so that even a short one has that in the picture. */
#define SINK_SHARE 0.32f     /* of the hero's height */
#define TILT_SHARE 0.9f      /* of the foe's angle above the hero, by which the boom tilts */
#define LOWEST_BOOM (-1.1f)  /* pitch */
#define EYE_DEPTH_SHARE 0.6f /* of the pivot's height, by which the eye may be below that */
#define FURTHEST_SHARE 4.0f  /* of its own distance; or of the foe's height, if that is more */
#define SWINGING_SHARE 1.5f  /* of the distance, to which it backs off while it is on its way round */
#define GROWTH_LEAD 0.3f     /* seconds, by which it looks ahead of the foe for that */
#define FASTEST_FOE 50.0f    /* m/s. A longer step is a leap */
#define RELEASE_HALF_LIFE 0.3f
#define RELEASED 1e-4f

enum { TICKS_PER_SEAT = 4, SETTLING_SEATS = 2 };

/* One moment, in the view's basis. */
typedef struct bout {
    const lock_input *in;
    duel from_head, duel; /* at the end of the frame; and from the pivot, at this moment */
    ringside ring;
    vtg_vec3 eye_shift; /* from the end of the boom to the eye */
} bout;

static vtg_vec3 in_basis(const frame *f, vtg_vec3 v) {
    return vtg_rotate(vtg_conjugate(f->viewport->basis), v);
}

bool lock_find_foe(lock *l, const object *camera, const frame *f, vtg_vec3 *place) {
    if (!link_is_set(&l->foe)) return false;
    frame quiet = *f;
    quiet.jump = NULL; /* a foe that leaps moves no eye at once */
    vtg_transform pose;
    if (link_pose(&l->foe, &quiet, &pose)) {
        *place = pose.position;
        return true;
    }
    if (store_get(f->store, l->foe.id) && !(l->holds && l->held == l->foe.id)) return false;
    l->foe.id = 0;
    f->store->links++;
    f->store->maybe_garbage++;
    store_call_later(f, l->on_lost, vtg_object(camera->id));
    return false;
}

static void bout_start(bout *b, const lock *l, const frame *f, const lock_input *in) {
    b->in = in;
    b->from_head =
        (duel){in_basis(f, vtg_sub(in->feet, in->head)), in_basis(f, vtg_sub(in->foe, in->head)), l->height};
    duel_take_lens(&b->from_head, in->lens, viewport_aspect(f->viewport), most(l->at.distance, 0.01f));
    b->ring = (ringside){&b->duel, in->probe, store_get(f->store, l->foe.id), f->viewport->basis,
                         .velocity = in->velocity};
}

/* Puts the fighters where they were this long before the end of the frame, which is this share of it. */
static void bout_rewind(bout *b, const lock *l, const frame *f, float early, float share) {
    const lock_input *in = b->in;
    b->duel = b->from_head;
    b->duel.foe = vtg_lerp(b->duel.foe, l->foe_was, share);
    b->duel = duel_from(b->duel, vtg_vec(0, -l->at.sink, 0));
    b->eye_shift = vtg_along(in_basis(f, in->pushed), UP, mix(in->drop, l->drop_was, share));
    b->ring.pivot =
        vtg_along(vtg_along(in->head, in->velocity, -early), viewport_up(f->viewport), -l->at.sink);
    if (in->probe && l->ticks == 0) b->ring.pivot = probe_reach(in->probe, in->head, b->ring.pivot);
}

static float sink_for(const bout *b) { return SINK_SHARE * most(-b->from_head.hero.y, 0); }

static void follow_bearing(lock *l, const duel *d, bool at_once) {
    float gap = hypotf(d->foe.x, d->foe.z) / most(WIDER_BY_HEIGHT * fabsf(d->foe.y - d->hero.y), 1);
    float reach = at_once && gap > BEARING_FROM
                      ? PI
                      : MOST_BEARING_RATE * LOCK_TICK * ramp(gap, BEARING_FROM, BEARING_BY);
    float turn = wrap_angle(atan2f(-d->foe.x, -d->foe.z) - l->bearing);
    l->bearing = wrap_angle(l->bearing + clamp(turn, -reach, reach));
}

/* The boom drops to look up at a foe that is tall or overhead, and rises to look down on one below. */
static float boom_pitch_for(const bout *b, float distance) {
    const duel *d = &b->duel;
    float above = duel_foe_at(d, 0.5f).y - (d->hero.y + d->head.y) / 2;
    float level = b->in->pitch - atan2f(d->head.y, distance); /* the eye is as high as with no lock */
    float pitch = level + TILT_SHARE * atan2f(above, hypotf(d->foe.x, d->foe.z) + b->in->distance);
    float highest = asinf(clamp(-EYE_DEPTH_SHARE * d->hero.y / distance, 0, 1));
    return clamp(pitch, least(LOWEST_BOOM, b->in->pitch), most(highest, b->in->pitch));
}

/* Of the boom alone. */
static rig boom_goal(lock *l, bout *b, bool chooses_seat) {
    float own = most(b->in->distance, 0.01f);
    ringside *ring = &b->ring;
    ring->bearing = l->bearing;
    ring->yaw = l->at.boom_yaw;
    ring->distance = own;
    ring->pitch = boom_pitch_for(b, most(l->at.distance, own));
    if (chooses_seat) l->seat = ringside_choose(ring, &l->seat);

    rig goal = {.boom_yaw = seat_yaw(&l->seat, ring), .boom_pitch = ring->pitch, .sink = sink_for(b)};
    float furthest = FURTHEST_SHARE * most(own, l->height);
    goal.distance = duel_distance(&b->duel, goal.boom_yaw, goal.boom_pitch, own, furthest);
    duel soon = b->duel;
    soon.foe = vtg_along(soon.foe, ring->foe_velocity, GROWTH_LEAD);
    goal.distance = duel_distance(&soon, l->at.boom_yaw, l->at.boom_pitch, goal.distance,
                                  most(goal.distance, SWINGING_SHARE * own));
    return goal;
}

static duel_aim aim_of(const lock *l, const bout *b) {
    vtg_vec3 eye = vtg_along(b->eye_shift, duel_arm(l->at.boom_yaw, l->at.boom_pitch), l->at.distance);
    duel_aim aim = duel_aim_from(&b->duel, eye, l->at.boom_yaw);
    extent limits = b->in->pitch_limits;
    aim.pitch = (aim_range){clamp(aim.pitch.best, limits.low, limits.high),
                            {clamp(aim.pitch.allowed.low, limits.low, limits.high),
                             clamp(aim.pitch.allowed.high, limits.low, limits.high)}};
    return aim;
}

static float aim_speed(aim_range goal, float now) {
    return AIM_GAIN * (goal.best - now) +
           RESCUE_GAIN * (clamp(now, goal.allowed.low, goal.allowed.high) - now);
}

/* Turns are kept as x for yaw and y for pitch, so that a limit holds for the two together. */
static vtg_vec3 push_toward(vtg_vec3 wanted, float yaw_rate, float pitch_rate, float response, float limit) {
    return vec3_limit(vtg_scale(vtg_sub(wanted, vtg_vec(yaw_rate, pitch_rate, 0)), response), limit);
}

static void accelerate(lock *l, bout *b) {
    rig goal = boom_goal(l, b, l->ticks == 0);
    l->ticks = (l->ticks + 1) % TICKS_PER_SEAT;
    const rig *at = &l->at;
    const rig *rate = &l->rate;

    float radius = most(at->distance, 1);
    duel_aim aim = aim_of(l, b);
    float gain = SWING_GAIN + URGENT_SWING_GAIN * ramp(aim.chests, URGENT_FROM, URGENT_BY);
    vtg_vec3 swing = {gain * wrap_angle(goal.boom_yaw - at->boom_yaw),
                      TILT_GAIN * (goal.boom_pitch - at->boom_pitch), 0};
    swing = push_toward(vec3_limit(swing, least(SWING_SHARE * l->turn_speed, MOST_EYE_SPEED / radius)),
                        rate->boom_yaw, rate->boom_pitch, BOOM_RESPONSE,
                        least(MOST_SWING_ACCELERATION, MOST_EYE_ACCELERATION / radius));

    float growth = (goal.distance > at->distance ? GROW_GAIN : SHRINK_GAIN) * (goal.distance - at->distance);
    growth = BOOM_RESPONSE * (clamp(growth, -MOST_EYE_SPEED, MOST_EYE_SPEED) - rate->distance);

    /* The view goes round with the boom, at the speed that this will soon have, and turns from there. */
    vtg_vec3 turn = {rate->boom_yaw + aim_speed(aim.yaw, wrap_angle(at->yaw - at->boom_yaw)),
                     rate->boom_pitch + aim_speed(aim.pitch, at->pitch), 0};
    turn = push_toward(vec3_limit(vtg_along(turn, swing, 1 / AIM_RESPONSE), l->turn_speed), rate->yaw,
                       rate->pitch, AIM_RESPONSE, MOST_AIM_ACCELERATION);
    float sinking = BOOM_RESPONSE * (TILT_GAIN * (goal.sink - at->sink) - rate->sink);
    growth = clamp(growth, -MOST_EYE_ACCELERATION, MOST_EYE_ACCELERATION);
    l->acceleration = (rig){{turn.x, turn.y, swing.x, swing.y, growth, sinking}};
}

static void move_rig(lock *l, float dt) {
    for (int i = 0; i < RIG_CHANNELS; i++) {
        l->at.channel[i] += (l->rate.channel[i] + l->acceleration.channel[i] * dt / 2) * dt;
        l->rate.channel[i] += l->acceleration.channel[i] * dt;
    }
    l->at.yaw = wrap_angle(l->at.yaw);
    l->at.boom_yaw = wrap_angle(l->at.boom_yaw);
    l->at.distance = most(l->at.distance, 0);
}

void lock_take(lock *l, rig free, float yaw_rate) {
    assert(!l->holds);
    if (!l->eases) l->offset = l->rate = (rig){0};
    for (int i = 0; i < RIG_CHANNELS; i++) l->at.channel[i] = free.channel[i] + l->offset.channel[i];
    l->rate.yaw += yaw_rate;
    l->rate.boom_yaw += yaw_rate;
    l->bearing = l->at.yaw;
    l->seat = (seat){0, l->at.boom_yaw};
    l->phase = 0;
    l->eases = false;
}

static void note_foe(lock *l, const lock_input *in, vtg_vec3 foe) {
    l->holds = true;
    l->held = l->foe.id;
    l->foe_was = foe;
    l->drop_was = in->drop;
}

void lock_settle(lock *l, const frame *f, const lock_input *in) {
    bout b;
    bout_start(&b, l, f, in);
    l->at.sink = sink_for(&b);
    l->ticks = 0;
    note_foe(l, in, b.from_head.foe);
    bout_rewind(&b, l, f, 0, 0);
    follow_bearing(l, &b.duel, true);
    l->at.boom_yaw = l->bearing;
    for (int round = 0; round < SETTLING_SEATS; round++) l->at = boom_goal(l, &b, true);

    /* Walls will bring the eye in. */
    vtg_vec3 arm = duel_arm(l->at.boom_yaw, l->at.boom_pitch);
    float room = in->probe
                     ? probe_free(in->probe, b.ring.pivot, vtg_rotate(b.ring.basis, arm), l->at.distance)
                     : l->at.distance;
    b.eye_shift = vtg_along(b.eye_shift, arm, room - l->at.distance);
    duel_aim aim = aim_of(l, &b);
    l->at.yaw = wrap_angle(l->at.boom_yaw + aim.yaw.best);
    l->at.pitch = aim.pitch.best;
    l->rate = l->acceleration = (rig){0};
}

void lock_step(lock *l, const frame *f, const lock_input *in) {
    bout b;
    bout_start(&b, l, f, in);
    vtg_vec3 foe = b.from_head.foe;
    bool is_new = !l->holds || l->held != l->foe.id;
    if (is_new) {
        follow_bearing(l, &b.from_head, true);
        l->ticks = 0;
    }
    if (is_new || vtg_distance(foe, l->foe_was) > FASTEST_FOE * f->dt) note_foe(l, in, foe);
    if (f->dt > 0) b.ring.foe_velocity = vtg_scale(vtg_sub(foe, l->foe_was), 1 / (float)f->dt);

    /* Each tick sees the fighters where they were at that moment. */
    ticker t = ticker_start(&l->phase, LOCK_TICK, f->dt);
    for (bool begins_tick = l->phase == 0; ticker_next(&t); begins_tick = t.ticks) {
        float early = t.left + t.dt;
        if (begins_tick) {
            bout_rewind(&b, l, f, early, early / t.frame);
            follow_bearing(l, &b.duel, false);
            accelerate(l, &b);
        }
        move_rig(l, t.dt);
    }
    note_foe(l, in, foe);
}

void lock_release(lock *l, rig free) {
    assert(l->holds);
    for (int i = 0; i < RIG_CHANNELS; i++) l->offset.channel[i] = l->at.channel[i] - free.channel[i];
    l->offset.yaw = 0;
    l->offset.boom_yaw = wrap_angle(l->at.boom_yaw - l->at.yaw);
    l->rate.boom_yaw -= l->rate.yaw;
    l->rate.yaw = 0;
    l->holds = false;
    l->held = 0;
    l->eases = true;
}

rig lock_ease(lock *l, rig free, double dt) {
    if (!l->eases) return free;
    float left = 0;
    for (int i = 0; i < RIG_CHANNELS; i++) {
        settle_follow(&l->offset.channel[i], &l->rate.channel[i], 0, RELEASE_HALF_LIFE, dt);
        free.channel[i] += l->offset.channel[i];
        left += fabsf(l->offset.channel[i]) + fabsf(l->rate.channel[i]);
    }
    l->eases = left > RELEASED;
    free.distance = most(free.distance, 0);
    return free;
}

void lock_stop_at(lock *l, float yaw) {
    float past = wrap_angle(l->at.yaw - yaw);
    if (fabsf(past) < 1e-6f) return;
    l->at.yaw = yaw;
    l->at.boom_yaw = wrap_angle(l->at.boom_yaw - past);
    l->rate.boom_yaw -= l->rate.yaw;
    l->rate.yaw = 0;
}

void lock_turn_with(lock *l, float turn) {
    l->at.yaw = wrap_angle(l->at.yaw + turn);
    l->at.boom_yaw = wrap_angle(l->at.boom_yaw + turn);
    l->bearing = wrap_angle(l->bearing + turn);
    l->seat.yaw = wrap_angle(l->seat.yaw + turn);
    l->foe_was = vtg_rotate(vtg_euler(turn, 0, 0), l->foe_was);
}

#define SELF rig
static const field rig_fields[] = {STATE(yaw, NUMBER),
                                   STATE(pitch, NUMBER),
                                   STATE(boom_yaw, NUMBER),
                                   STATE(boom_pitch, NUMBER),
                                   STATE(distance, NUMBER),
                                   STATE(sink, NUMBER),
                                   END_FIELDS};
#undef SELF

#define SELF lock
const field vtg_lock_fields[] = {
    STATE(holds, BOOL),
    STATE(eases, BOOL),
    STATE_WITH(held, OBJECT, .roles = VTG_ROLE_PROVIDER, .flags = WEAK),
    NESTED(at, rig_fields),
    NESTED(rate, rig_fields),
    NESTED(acceleration, rig_fields),
    NESTED(offset, rig_fields),
    NUMBER(phase, 0, 0, 1, NULL, NULL),
    INTEGER(ticks, 0, 0, TICKS_PER_SEAT - 1, NULL),
    STATE(bearing, NUMBER),
    STATE(seat.side, NUMBER),
    STATE(seat.yaw, NUMBER),
    STATE(foe_was, VECTOR),
    STATE(drop_was, NUMBER),
    END_FIELDS,
};
