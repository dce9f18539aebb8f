/* Keeps a target at a place on the screen, by turning the camera or by moving it sideways. */
#include "modifier/modifier.h"
#include "modifier/tracking.h"
#include "object/sketch.h"

enum { ROTATE, MOVE };

#define OVERHEAD_PITCH DEGREES(80) /* past this, yaw about the world's up would spin the picture */
/* This near to the eye in metres, or to a pole in radians, a small move of the target is a large turn. */
#define UNSTEADY 0.2f
#define SAME_PLACE 1e-4f /* in the picture */
/* Sines of the tilt from which, and by which, a camera that moves holds its depth. */
#define BARELY_TILTED 0.03f
#define TILTED 0.15f
#define MOST_FOLLOWING_PLAY 0.5f /* of the depth, so that a level camera is not left behind */

typedef struct compose {
    modifier base;
    link target;
    vtg_vec3 offset;
    cell screen, dead_zone, limit;
    float half_life, look_ahead;
    int mode;

    lead ahead;
    bool moves, overhead;
    vtg_vec3 change;             /* to the camera's own pose: yaw and pitch, or a move in its own frame */
    vtg_vec3 last_gap, last_aim; /* from eye to target; the camera's own yaw and pitch */
    vtg_vec3 first_place;        /* of the target */
    vtg_vec3 last_lead;          /* of a camera that follows the target: the part of it that does so */
    bool has_places;
} compose;

/* The camera as it is at one instant of the frame. */
typedef struct instant {
    vtg_vec3 gap, aim;
    float roll, aspect;
    full_lens lens;
    float nearest, furthest; /* the depths between which a camera that moves keeps the target */
} instant;

/* Brings a point of the picture, from -1 to 1 with y up, into a zone about `screen`. */
static vtg_vec3 into_zone(const compose *c, const cell *zone, vtg_vec3 at) {
    float x = 2 * cell_number(&c->screen, 0) - 1;
    float y = 1 - 2 * cell_number(&c->screen, 1);
    float wide = cell_number(zone, 0), high = cell_number(zone, 1);
    return vtg_vec(clamp(at.x, x - wide, x + wide), clamp(at.y, y - high, y + high), 0);
}

/* The yaw and pitch that lay the ray through a point of the picture along `gap`, leaving the roll alone. */
static vtg_angles aim_through(vtg_vec3 at, instant now) {
    return angles_aiming(lens_ray(now.lens, now.aspect, at.x, at.y), now.gap, now.roll);
}

/* The depth comes first, since the place in the picture depends on it. */
static vtg_vec3 move_for(const compose *c, const cell *zone, instant now) {
    vtg_vec3 change = c->change;
    float depth = change.z - now.gap.z;
    if (now.furthest > 0) change.z += clamp(depth, now.nearest, now.furthest) - depth;

    vtg_vec3 seen = vtg_sub(now.gap, change);
    vtg_vec3 at = lens_project(now.lens, now.aspect, seen);
    vtg_vec3 goal = into_zone(c, zone, at);
    vtg_vec3 miss =
        vtg_sub(lens_ray(now.lens, now.aspect, at.x, at.y), lens_ray(now.lens, now.aspect, goal.x, goal.y));
    return vtg_along(change, miss, is_ortho(now.lens) ? 1 : most(-seen.z, 1e-3f));
}

/* The value of `change` that would just bring the target into the zone. */
static vtg_vec3 change_for(const compose *c, const cell *zone, instant now) {
    if (c->moves) return move_for(c, zone, now);
    vtg_quat rotation = vtg_euler(now.aim.x + c->change.x, now.aim.y + c->change.y, now.roll);
    vtg_vec3 seen = vtg_rotate(vtg_conjugate(rotation), now.gap);
    vtg_vec3 at = lens_project(now.lens, now.aspect, seen);
    at.z = 0;
    vtg_vec3 goal = into_zone(c, zone, at);
    if (vec3_equal(goal, at) && seen.z < 0) return c->change;

    vtg_angles angles = aim_through(goal, now);
    return vtg_vec(c->change.x + wrap_angle(angles.yaw - now.aim.x - c->change.x), angles.pitch - now.aim.y,
                   0);
}

/* `back` is the share of the frame that is still to come. */
static instant earlier(const compose *c, instant end, float back) {
    vtg_vec3 turned = {wrap_angle(end.aim.x - c->last_aim.x), end.aim.y - c->last_aim.y, 0};
    end.gap = vtg_lerp(end.gap, c->last_gap, back);
    end.aim = vtg_along(end.aim, turned, -back);
    return end;
}

static void catch_up(compose *c, const frame *f, instant end, bool fresh) {
    int parts = fresh || c->half_life == 0 ? 1 : substeps(f->dt);
    float keep = fresh ? 0 : (float)vtg_decay(c->half_life, f->dt / parts);
    float part = 1 / (float)parts;
    for (int left = parts - 1; left >= 0; left--) {
        /* Sampling the middle of each part keeps a lagging follower second-order accurate. */
        instant middle = earlier(c, end, keep > 0 ? ((float)left + 0.5f) * part : 0);
        c->change = vtg_lerp(change_for(c, &c->dead_zone, middle), c->change, keep);
        if (c->limit.value.type == VTG_LIST)
            c->change = change_for(c, &c->limit, earlier(c, end, (float)left * part));
    }
    c->last_gap = end.gap;
    c->last_aim = end.aim;
}

/* What yaw and pitch are measured in. */
static vtg_quat basis_of(const compose *c, const frame *f, const shot *s) {
    return c->overhead ? s->pose.rotation : f->viewport->basis;
}

static instant instant_of(const shot *s, const frame *f, vtg_quat basis, vtg_quat gap_axes,
                          vtg_vec3 subject) {
    vtg_angles own = angles_in(basis, s->pose.rotation);

    return (instant){
        .gap = vtg_rotate(vtg_conjugate(gap_axes), vtg_sub(subject, s->pose.position)),
        .aim = {own.yaw, own.pitch, 0},
        .roll = own.roll,
        .aspect = viewport_aspect(f->viewport),
        .lens = s->lens,
    };
}

/* The camera, if it is on a boom and follows the same target. Else NULL. */
static const object *fellow_follower(compose *c, const frame *f, const shot *own) {
    object *served = store_get(f->store, c->base.camera);
    const object *followed = provider_anchor(&c->base.base, f->store);
    bool has_boom = own->has_subject && !vec3_equal(own->pivot, own->pose.position);
    return served && followed && has_boom && provider_anchor(served, f->store) == followed ? served : NULL;
}

/* A target could never cross the dead zone of a camera that goes along with it, so that move is taken back.
 * One that the player steers keeps its swing and its zoom. */
static void stay_put(compose *c, const object *served, const shot *own, bool fresh) {
    vtg_vec3 lead = served && served->class->roles & LOOKS ? own->pivot : own->pose.position;
    vtg_vec3 moved = vtg_rotate(vtg_conjugate(own->pose.rotation), vtg_sub(lead, c->last_lead));
    c->last_lead = lead;
    if (fresh || !served) return;
    c->change = vtg_sub(c->change, moved);
    c->last_gap = vtg_sub(c->last_gap, moved);
}

/* A tilted camera that moved only across its picture would sink into the ground, so it holds its depth too.
 * The depth has as much play as crossing the dead zone on level ground gives it, so there the height stays.
 */
static void choose_depths(const compose *c, const frame *f, const shot *own, bool follows, instant *now) {
    vtg_vec3 up = viewport_up(f->viewport);
    vtg_vec3 ray = lens_ray(own->lens, now->aspect, 2 * cell_number(&c->screen, 0) - 1,
                            1 - 2 * cell_number(&c->screen, 1));
    float slope = vtg_dot(vtg_rotate(own->pose.rotation, is_ortho(own->lens) ? FORWARD : ray), up);
    float tilted = ramp(fabsf(slope), BARELY_TILTED, TILTED);
    if (!follows && (own->has_subject || tilted == 0)) return;

    /* One that does not follow keeps the height that it had over the target's first place. */
    float depth = follows ? -now->gap.z : vtg_dot(vtg_sub(c->first_place, own->pose.position), up) / slope;
    if (depth < UNSTEADY) return;
    float zone = cell_number(&c->dead_zone, 1) * lens_half_height(own->lens, depth) / depth;
    float cotangent = sqrtf(most(1 - slope * slope, 0)) / most(fabsf(slope), BARELY_TILTED);
    float play = zone * most(cotangent, 1);
    play = follows ? least(play, least(2 * zone, MOST_FOLLOWING_PLAY)) : play + (1 - tilted) / tilted;
    now->nearest = depth / (1 + play);
    now->furthest = play < 1 ? depth / (1 - play) : INFINITY;
}

static void prepare_move(compose *c, const frame *f, const shot *own, bool fresh, instant *now) {
    const object *served = fellow_follower(c, f, own);
    if (fresh || !c->has_places) c->first_place = vtg_place(own->pose, now->gap);
    stay_put(c, served, own,
             fresh || !c->has_places ||
                 object_jump(store_known(f->store, c->base.camera), f->store) == SWAPPED);
    choose_depths(c, f, own, served != NULL, now);
    c->has_places = true;
}

static bool step(object *self, const frame *f, shot *s) {
    compose *c = (compose *)self;
    shot own = *s;
    vtg_transform target;
    bool moved;
    if (!follow_subject(self, &c->target, f, &target, &moved))
        return link_is_set(&c->target) && modifier_hold(&c->base, f, s);
    s->subject = follow_ahead(&c->ahead, f, vtg_place(target, c->offset), moved, c->look_ahead,
                              flat_slack(s->lens.ortho_height));
    s->has_subject = true;

    bool moves = c->mode == MOVE || is_ortho(s->lens);
    bool fresh = f->fresh || moves != c->moves;
    c->moves = moves;
    if (fresh) {
        c->change = ZERO;
        c->overhead = fabsf(angles_in(f->viewport->basis, s->pose.rotation).pitch) > OVERHEAD_PITCH;
    }
    vtg_quat basis = basis_of(c, f, s);
    instant end = instant_of(s, f, basis, moves ? s->pose.rotation : basis, s->subject);
    if (!moves && hypotf(end.gap.x, end.gap.z) < UNSTEADY * (vtg_length(end.gap) + 1)) say_jumped(f);
    if (moves) prepare_move(c, f, &own, fresh, &end);
    catch_up(c, f, end, fresh);

    if (moves)
        s->pose.position = vtg_place(s->pose, c->change);
    else if (!vec3_equal(c->change, ZERO))
        s->pose.rotation = rotation_in(basis, end.aim.x + c->change.x, end.aim.y + c->change.y, end.roll);
    return true;
}

/* A move of the eye may carry the target about in the dead zone, but no further out than it was. */
static void reframe(object *self, const frame *f, const shot *was, shot *s, bool by_wall) {
    const compose *c = (compose *)self;
    vtg_vec3 subject = c->base.made.subject;
    vtg_vec3 before = shot_project(was, viewport_aspect(f->viewport), subject);
    vtg_vec3 at = shot_project(s, viewport_aspect(f->viewport), subject);
    if (is_ortho(s->lens) || before.z <= 0 || vtg_distance(subject, s->pose.position) < UNSTEADY) return;

    vtg_vec3 zoned = into_zone(c, &c->dead_zone, at);
    vtg_vec3 goal = vec3_least(vec3_most(at, vec3_least(zoned, before)), vec3_most(zoned, before));
    if (at.z > 0 && hypotf(goal.x - at.x, goal.y - at.y) < SAME_PLACE) return;
    vtg_quat basis = basis_of(c, f, s);
    vtg_angles angles = aim_through(goal, instant_of(s, f, basis, basis, subject));
    s->pose.rotation = rotation_in(basis, angles.yaw, angles.pitch, angles.roll);
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const compose *c = (compose *)self;
    float x = cell_number(&c->screen, 0);
    float y = cell_number(&c->screen, 1);
    sketch_zone(pen, x, y, cell_number(&c->dead_zone, 0), cell_number(&c->dead_zone, 1), COLOUR_GUIDE);
    if (c->limit.value.type == VTG_LIST)
        sketch_zone(pen, x, y, cell_number(&c->limit, 0), cell_number(&c->limit, 1), COLOUR_HIT);
}

static const char *const modes[] = {"rotate", "move", NULL};

#define SELF compose
static const field properties[] = {
    FOLLOWED(target, "What to keep in place."),
    VECTOR(offset, 0, 0, 0, "m", "The point to keep, in the target's frame."),
    PAIR(screen, 0.5, -1, 2, NULL, "Where to keep the target, as fractions of the view from its top left."),
    PAIR(dead_zone, 0, 0, 4, NULL,
         "The full size, as fractions of the view, of the zone in which it moves freely."),
    PROPERTY(limit, NUMBERS,
             "The full size of the zone that it never leaves. Between the two is the soft zone.", .fewest = 2,
             .most = 2, .max = 4),
    HALF_LIFE(half_life, 0, "How slowly the target returns to the dead zone."),
    NUMBER(look_ahead, 0, 0, 10, "s", "Frames where the target will be."),
    CHOICE(mode, "rotate", modes, "Turns the camera, or moves it. An orthographic one is always moved."),
    END_FIELDS,
};

static const field state[] = {
    NESTED(ahead, vtg_lead_fields),
    STATE(overhead, BOOL),
    STATE(moves, BOOL),
    STATE(change, VECTOR),
    STATE(last_gap, VECTOR),
    STATE(last_aim, VECTOR),
    MOTION(first_place, POINT),
    MOTION(last_lead, POINT),
    STATE(has_places, BOOL),
    END_FIELDS,
};

const class vtg_compose_class = {
    .name = "Compose",
    .doc = "Keeps a target at a place on the screen.",
    .base = &vtg_modifier_class,
    .size = sizeof(compose),
    .roles = VTG_ROLE_MODIFIER,
    .properties = properties,
    .state = state,
    .step = step,
    .reframe = reframe,
    .draw = draw,
};
