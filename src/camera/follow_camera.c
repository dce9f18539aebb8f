/* The third-person camera that needs no stick. It trails as on a leash, and its boom slides along walls. */
#include "camera/footing.h"
#include "camera/leash.h"
#include "camera/lock.h"
#include "camera/rings.h"
#include "camera/upright.h"
#include "camera/zoom.h"

#define RESUME_SECONDS 0.5f  /* over which it takes over again */
#define PITCH_HALF_LIFE 0.4f /* of the return from the player's pitch */
#define DEFAULT_DISTANCE 4.5f
#define STEEPEST DEGREES(85)
#define MOST_DROP_SHARE 0.7f /* of half the picture, that a jump or a fall may move the head */
#define FREE_DROP_SHARE 0.7f /* of that, up to which the camera does not give way at all */
#define TURNED 0.01f         /* radians, by which a body shows that it has a heading */
#define WALKING_SPEED 0.5f   /* m/s, from which the motion of one that has none stands for it */

typedef struct follow_camera {
    camera base;
    link target;
    vtg_vec3 pivot;
    pivot_binding binding;
    float distance, pitch, jump_height, slope_tilt, leash, whiskers, resume_delay, recentre_delay;
    bool recentre;
    cell rings;
    wheel_zoom zoom;
    lock lock;

    stride_state stride;
    footing footing;
    leash turning;
    float looked;     /* the pitch that the player has added */
    float unattended; /* real seconds since the player last turned it */
    float heading;    /* the way that the target faces, or last moved */
    float first_yaw;  /* of its body, when the camera first saw it */
    bool body_turns;  /* it has since had another */
    /* About the last frame. */
    vtg_angles look, own_turn; /* where it faced; and how much of its turn was not the player's */
    vtg_angles recoil;         /* the part of `look` that was the cursor's recoil */
    stance stance;
} follow_camera;

/* A game that turns only its character's mesh gives a body that always faces one way. */
static void note_heading(follow_camera *c, const frame *f, const stride *target) {
    vtg_quat basis = f->viewport->basis;
    float body_yaw = heading_in(basis, target->pose.rotation);
    if (!c->base.has_pose) c->first_yaw = body_yaw;
    c->body_turns |= fabsf(wrap_angle(body_yaw - c->first_yaw)) > TURNED;
    if (c->body_turns || f->fresh)
        c->heading = body_yaw;
    else if (vtg_length(vec3_across(target->velocity, viewport_up(f->viewport))) > WALKING_SPEED)
        c->heading = angles_along(basis, target->velocity).yaw;
}

/* Before its first frame, a look that nobody has turned means behind the target. */
static void start(follow_camera *c, const frame *f, const leash_input *in) {
    const direction_cursor *cursor = viewport_direction(f);
    float yaw = (f->matched ? c->turning.yaw : cursor->yaw) - cursor->recoil.owed.yaw;
    if (yaw == 0 && !c->base.has_pose)
        yaw = c->heading + (in->probe ? whiskers_find_room(in->probe, &in->stance, c->heading, 1) : 0);
    leash_start(&c->turning, wrap_angle(yaw));
    c->looked = 0;
    c->unattended = MAX_SECONDS;
    c->lock.holds = c->lock.eases = false;
}

/* Gives the share of the steering that is the camera's own. */
static float take_look(follow_camera *c, const frame *f) {
    const direction_cursor *cursor = viewport_direction(f);
    if (!f->fresh) {
        c->turning.yaw += cursor->change.yaw;
        c->looked += cursor->change.pitch;
    }
    float was_own = most(c->unattended - c->resume_delay, 0);
    c->unattended =
        cursor->is_attended && !f->fresh ? 0 : least(c->unattended + (float)f->real_dt, MAX_SECONDS);
    float own = most(c->unattended - c->resume_delay, 0);
    if (own == 0) {
        leash_drop(&c->turning);
        return 0;
    }
    float share = f->viewport->auto_turn * ramp((was_own + own) / 2, 0, RESUME_SECONDS);
    float looked = c->looked;
    if (c->recentre) c->looked = damp(damper_for(PITCH_HALF_LIFE, share * f->dt), c->looked, 0);
    if (fabsf(c->looked) < 1e-4f) c->looked = 0;
    trace_turn(f->store, &c->base.base, BY_RECENTRING, 0, c->looked - looked);
    return share;
}

static float slope_pitch(const follow_camera *c, const viewport *in) {
    vtg_vec3 ahead = vtg_rotate(rotation_in(in->basis, c->turning.yaw, 0, 0), FORWARD);
    return in->auto_turn * c->slope_tilt * atanf(vtg_dot(footing_slope(&c->footing), ahead));
}

static float distance_at(const follow_camera *c, float pitch, float zoomed) {
    if (!c->rings.box) return zoomed;
    return zoomed / DEFAULT_DISTANCE * rings_value(&c->rings, pitch, RING_DISTANCE, DEFAULT_DISTANCE);
}

/* Nears the limit smoothly, so that a long fall starts the camera moving with no jolt. */
static float within_picture(float drop, float limit) {
    float free = FREE_DROP_SHARE * limit;
    if (fabsf(drop) <= free) return drop;
    return copysignf(limit - (limit - free) * expf((free - fabsf(drop)) / (limit - free)), drop);
}

static float within_pitch_limits(const frame *f, float pitch) {
    const direction_cursor *cursor = viewport_direction(f);
    return clamp(clamp(pitch, cursor->min_pitch, cursor->max_pitch), -STEEPEST, STEEPEST);
}

/* Where it is with no lock. This keeps its yaw and the player's pitch within the cursor's limits. */
static rig free_rig(follow_camera *c, const frame *f, float zoomed) {
    float own = c->pitch + slope_pitch(c, f->viewport) - c->turning.rise;
    float pitch = within_pitch_limits(f, own + c->looked);
    if (c->looked != 0) c->looked = pitch - own;
    float yaw = c->turning.yaw = cursor_limit_yaw(viewport_direction(f), f, c->turning.yaw, 0);
    return (rig){{yaw, pitch, yaw, pitch, distance_at(c, pitch, zoomed)}};
}

/* The player's look comes first, and then the camera's own turn. */
static void trail_target(follow_camera *c, const frame *f, leash_input *in, const stride *target) {
    float zoomed = in->stance.distance;
    if (c->lock.holds) {
        c->turning.yaw_rate = c->lock.rate.yaw;
        lock_release(&c->lock, free_rig(c, f, zoomed));
    }
    in->share = take_look(c, f);
    in->stance.yaw = c->turning.yaw;
    in->stance.pitch = c->pitch + slope_pitch(c, f->viewport);
    in->stance.distance = distance_at(c, in->stance.pitch + c->looked, zoomed);
    in->keeps_pitch = !c->recentre && c->looked != 0;
    if (f->fresh && !f->matched) leash_settle(&c->turning, in);
    if (!target->moved) c->turning.glide = (glide){0};
    float carried = in->auto_turn * target->base_turn;
    if (c->recentre && c->body_turns) {
        leash_turn_with(&c->turning, carried);
        trace_turn(f->store, &c->base.base, BY_PLATFORM, carried, 0);
    }
    float rise = c->turning.rise;
    leash_turns made = leash_step(&c->turning, in);
    if (f->store->traces && !f->fresh) {
        vtg_id id = c->base.base.id;
        trace_add_turn(f->store, id, BY_LEASH, made.trailed, 0);
        trace_add_turn(f->store, id, BY_WHISKERS, made.escaped, rise - c->turning.rise);
        trace_add_turn(f->store, id, BY_RECENTRING, made.glided, 0);
        trace_add_turn(f->store, id, BY_SLOPE, 0, in->stance.pitch - c->stance.pitch);
    }
    c->stance = in->stance;
}

static rig face_foe(follow_camera *c, const frame *f, rig free, lock_input *in) {
    lock *l = &c->lock;
    in->pushed = f->fresh ? ZERO : vtg_sub(c->base.boom.eye, c->base.boom.wanted);
    in->pitch = c->pitch;
    in->pitch_limits = (extent){within_pitch_limits(f, -PI), within_pitch_limits(f, PI)};
    if (!l->holds) lock_take(l, free, leash_hand_over(&c->turning, f->viewport->auto_turn));
    if (f->fresh && !f->matched)
        lock_settle(l, f, in);
    else
        lock_step(l, f, in);

    /* At a limit of the look's yaw, the whole rig stops. */
    const direction_cursor *cursor = viewport_direction(f);
    c->turning.yaw = cursor_limit_yaw(cursor, f, l->at.yaw, 0);
    if (yaw_is_limited(cursor->min_yaw, cursor->max_yaw)) lock_stop_at(l, c->turning.yaw);
    c->unattended = MAX_SECONDS;
    return l->at;
}

/* Adds the recoil, and takes the result as its `look`. */
static void face(follow_camera *c, const frame *f, rig *shown) {
    const direction_cursor *cursor = viewport_direction(f);
    vtg_angles recoil = cursor->recoil.owed;
    vtg_angles look = {wrap_angle(shown->yaw + recoil.yaw),
                       within_pitch_limits(f, shown->pitch + recoil.pitch), 0};
    shown->boom_yaw += look.yaw - shown->yaw;
    shown->boom_pitch += look.pitch - shown->pitch;

    vtg_angles given = angles_add(cursor->change, angles_add(recoil, c->recoil, -1), 1);
    c->own_turn = f->fresh ? NO_TURN : angles_add(angles_add(look, c->look, -1), given, -1);
    c->own_turn.yaw = wrap_angle(c->own_turn.yaw);
    c->look = look;
    c->recoil = recoil;
}

static full_lens lens_at(const follow_camera *c, const frame *f, float pitch) {
    full_lens lens = c->base.lens;
    lens.fov = rings_value(&c->rings, pitch, RING_FOV, lens.fov);
    camera_fit(&c->base, f, &lens);
    return lens;
}

static bool step(object *self, const frame *f, shot *s) {
    follow_camera *c = (follow_camera *)self;
    stride target;
    if (!stride_take(&c->stride, self, &c->target, f, &target)) return false;
    probe sphere;
    const probe *p = camera_collides(&c->base, f) ? &sphere : NULL;
    if (p) camera_probe(&sphere, &c->base, f, s->lens);
    note_heading(c, f, &target);
    float drop = footing_step(&c->footing, f, p, &target, c->jump_height);
    float zoomed = zoom_step(&c->zoom, f, c->distance);
    vtg_vec3 pivot = pivot_place(&c->binding, f, target.pose, c->pivot);

    /* With no foe, the leash turns it. */
    vtg_quat basis = f->viewport->basis;
    leash_input in = {
        .probe = c->whiskers > 0 ? p : NULL,
        .stance = {basis, pivot, target.velocity, .pitch = c->pitch, .distance = zoomed},
        .dt = f->fresh && !f->matched ? 0 : (float)f->dt,
        .heading = c->heading,
        .auto_turn = f->viewport->auto_turn,
        .leash = c->leash,
        .whiskers = c->whiskers,
        .recentre_delay = c->recentre ? c->recentre_delay : INFINITY,
        .boom_length = c->base.boom.length,
    };
    if (f->fresh) start(c, f, &in);
    vtg_vec3 foe;
    bool has_foe = lock_find_foe(&c->lock, self, f, &foe);
    if (!has_foe) trail_target(c, f, &in, &target);
    rig free = free_rig(c, f, zoomed);
    s->lens = lens_at(c, f, free.pitch);
    drop = within_picture(drop, MOST_DROP_SHARE * lens_half_height(s->lens, free.distance));

    /* With one, the lock takes over from there. */
    rig shown = has_foe ? face_foe(c, f, free,
                                   &(lock_input){p, pivot, target.pose.position, target.velocity, foe, drop,
                                                 .lens = s->lens, .distance = free.distance})
                        : lock_ease(&c->lock, free, f->dt);
    face(c, f, &shown);
    if (c->lock.holds) trace_turn(f->store, self, BY_LOCK, c->own_turn.yaw, c->own_turn.pitch);

    shot_from_pivot(s, pivot);
    s->pose = (vtg_transform){vtg_along(pivot, viewport_up(f->viewport), drop),
                              rotation_in(basis, c->look.yaw, c->look.pitch, 0)};
    vtg_transform boom = s->pose;
    if (c->lock.holds || c->lock.eases) {
        vtg_vec3 sunk = vtg_along(pivot, viewport_up(f->viewport), -shown.sink);
        s->pivot = p ? probe_reach(p, pivot, sunk) : sunk;
        boom = (vtg_transform){vtg_add(boom.position, vtg_sub(sunk, pivot)),
                               rotation_in(basis, shown.boom_yaw, shown.boom_pitch, 0)};
    }
    s->pose.position = vtg_place(boom, vtg_vec(0, 0, shown.distance));
    return true;
}

static void pull_look(object *self, const frame *f, float share, look_pull *pull) {
    const follow_camera *c = (follow_camera *)self;
    look_pull_add(pull, f, share, c->look, c->own_turn);
}

/* It keeps the matched heading, so that the way to walk does not change. */
static bool adopt(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    ((follow_camera *)self)->turning.yaw = heading_in(f->viewport->basis, pose.rotation);
    return false;
}

static void turn_with_portal(object *self, const frame *f, vtg_quat portal) {
    follow_camera *c = (follow_camera *)self;
    vtg_quat basis = f->viewport->basis;
    float yaw = heading_in(basis, vtg_multiply(portal, rotation_in(basis, c->turning.yaw, 0, 0)));
    float turn = wrap_angle(yaw - c->turning.yaw);
    leash_turn_with(&c->turning, turn);
    c->heading = wrap_angle(c->heading + turn);
    c->first_yaw = wrap_angle(c->first_yaw + turn);
    c->look.yaw = wrap_angle(yaw + c->recoil.yaw);
    lock_turn_with(&c->lock, turn);
}

static bool input(object *self, const frame *f, const event *e) {
    follow_camera *c = (follow_camera *)self;
    if (!event_zooms(e)) return source_input(&(link){0}, f, e);
    zoom_by_event(&c->zoom, &c->distance, e);
    return true;
}

static void drive(object *self, const frame *f) { source_drive(&(link){0}, f); }

static void draw(object *self, const frame *f, const sketch *pen) {
    follow_camera *c = (follow_camera *)self;
    if (!pen->on_show || !c->base.running || !camera_collides(&c->base, f) || c->whiskers == 0 ||
        c->lock.holds)
        return;
    probe p;
    camera_probe(&p, &c->base, f, c->base.lens);
    whiskers_feel(&p, &c->stance, pen);
}

static vtg_result check(object *self, store *s) {
    const follow_camera *c = (follow_camera *)self;
    TRY(rings_check(s, self, &c->rings));
    return zoom_check(&c->zoom, s);
}

#define SELF follow_camera
static const field properties[] = {
    FOLLOWED(target, "Whom it follows."),
    VECTOR(pivot, 0, 1.7f, 0, "m", "The head, in the target's frame."),
    PIVOT_BINDING_PROPERTY,
    NUMBER(distance, DEFAULT_DISTANCE, 0.01, MAX_LENGTH, "m",
           "How far behind the head it is. With `rings`, it scales theirs by its ratio to 4.5.",
           .flags = STEERED),
    NUMBER(pitch, -0.25, -STEEPEST, STEEPEST, "rad",
           "Its pitch on level ground. Negative looks down from above."),
    PROPERTY(
        rings, DATA,
        "A list of `{ pitch, distance, fov }`, by place or by name, which vary the last two with its pitch.",
        .entries = vtg_ring_keys, .flags = IN_ORDER),
    LENGTH(jump_height, 1.5, "The highest jump that it does not rise with."),
    NUMBER(slope_tilt, 0.6, 0, 1, NULL, "The share of a slope's angle that it tilts by."),
    NUMBER(leash, 1, 0, 10, NULL, "How readily it swings in behind a target that runs across the picture."),
    NUMBER(
        whiskers, 1, 0, 10, NULL,
        "How readily it turns toward room when it is backed into a wall. At 0 it does not rise or look for room at all."),
    HALF_LIFE(resume_delay, 1, "How long after the player's look it takes over again."),
    BOOLEAN(recentre, true,
            "Goes behind a target that has stopped, and back to its own pitch after the player's look."),
    HALF_LIFE(recentre_delay, 1, "How long the target must have stopped before it recentres."),
    LOCK_PROPERTIES,
    ZOOM_PROPERTIES,
    COLLIDES_BY_DEFAULT,
    {ALIAS("foresight", base.foresight, NUMBER), .initial = NUMBER_VALUE(0.45), .max = 5, .unit = "s",
     .doc = "How far ahead the boom looks."},
    {ALIAS("slide", base.slide, NUMBER), .initial = NUMBER_VALUE(0.6), .max = MAX_SLIDE, .unit = "rad",
     .flags = SHADOWABLE, .doc = "How far the eye may step aside from its boom to keep its distance."},
    END_FIELDS,
};

static const field state[] = {
    LEASH_STATE,
    STATE(looked, NUMBER),
    STATE(unattended, NUMBER),
    STATE(heading, NUMBER),
    STATE(first_yaw, NUMBER),
    STATE(body_turns, BOOL),
    STATE(look.yaw, NUMBER),
    STATE(look.pitch, NUMBER),
    STATE(recoil.yaw, NUMBER),
    STATE(recoil.pitch, NUMBER),
    {ALIAS("locking", lock, DATA), .members = vtg_lock_fields},
    NESTED(stride, vtg_stride_fields),
    NESTED(footing, vtg_footing_fields),
    PIVOT_BINDING_STATE,
    ZOOM_STATE,
    END_FIELDS,
};

const class vtg_follow_camera_class = {
    .name = "FollowCamera",
    .doc = "The third-person camera that needs no stick. It turns its view's DirectionCursor.",
    .base = &vtg_camera_class,
    .size = sizeof(follow_camera),
    .roles = CAMERA_ROLES | LOOKS | SHADOWABLE_CLASS,
    .properties = properties,
    .state = state,
    .check = check,
    .sample = camera_sample,
    .input = input,
    .drive = drive,
    .step = step,
    .pull_look = pull_look,
    .adopt = adopt,
    .turn = turn_with_portal,
    .draw = draw,
};
