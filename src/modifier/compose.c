/* Keeps a target at a place on the screen, by turning the camera or by moving it sideways. */
#include "modifier/modifier.h"
#include "modifier/tracking.h"
#include "object/sketch.h"

enum { ROTATE, MOVE };

typedef struct compose {
    modifier base;
    link target;
    vtg_vec3 offset;
    cell screen, dead_zone, limit;
    float half_life, look_ahead;
    int mode;

    follower ahead;
    bool moves;
    vtg_vec3 change;             /* to the camera's own pose: yaw and pitch, or right and up */
    vtg_vec3 last_gap, last_aim; /* from eye to target; the camera's own yaw and pitch */
} compose;

/* The camera as it is at one instant of the frame. */
typedef struct instant {
    vtg_vec3 gap, aim;
    float roll, half_x, half_y; /* the picture's half size at a depth of 1 */
    bool ortho;
} instant;

/* Brings a point of the picture, from -1 to 1 with y up, into a zone about `screen`. */
static vtg_vec3 into_zone(const compose *c, const cell *zone, vtg_vec3 at) {
    float x = 2 * cell_number(&c->screen, 0) - 1;
    float y = 1 - 2 * cell_number(&c->screen, 1);
    float wide = cell_number(zone, 0), high = cell_number(zone, 1);
    return vtg_vec(clamp(at.x, x - wide, x + wide), clamp(at.y, y - high, y + high), 0);
}

/* The value of `change` that would just bring the target into the zone. */
static vtg_vec3 change_for(const compose *c, const cell *zone, instant now) {
    vtg_quat rotation = vtg_euler(now.aim.x + c->change.x, now.aim.y + c->change.y, now.roll);
    vtg_vec3 seen = c->moves ? vtg_sub(now.gap, c->change) : vtg_rotate(vtg_conjugate(rotation), now.gap);
    float depth = now.ortho ? 1 : most(-seen.z, 1e-3f);
    vtg_vec3 half = {now.half_x * depth, now.half_y * depth, 0};
    vtg_vec3 at = {seen.x / half.x, seen.y / half.y, 0};
    vtg_vec3 goal = into_zone(c, zone, at);
    if (vec3_equal(goal, at) && (seen.z < 0 || c->moves)) return c->change;
    if (c->moves) return vtg_add(c->change, vec3_times(vtg_sub(at, goal), half));

    /* The yaw and pitch that lay the ray through `goal` on the target, leaving the roll alone. */
    vtg_vec3 ray = vtg_normalize(vtg_vec(goal.x * now.half_x, goal.y * now.half_y, -1));
    vtg_vec3 to = vtg_normalize(now.gap);
    ray = vtg_rotate(vtg_euler(0, 0, now.roll), ray);
    float pitch = asinf(clamp(to.y / hypotf(ray.y, ray.z), -1, 1)) - atan2f(ray.y, -ray.z);
    float yaw = atan2f(-to.x, -to.z) - atan2f(-ray.x, -(ray.y * sinf(pitch) + ray.z * cosf(pitch)));
    return vtg_vec(c->change.x + wrap_angle(yaw - now.aim.x - c->change.x), pitch - now.aim.y, 0);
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

static bool step(object *self, const frame *f, shot *s) {
    compose *c = (compose *)self;
    vtg_transform target;
    if (!link_pose(&c->target, f, &target)) return false;
    s->subject = follow_ahead(&c->ahead, f, vtg_place(target, c->offset), c->look_ahead);
    s->has_subject = true;
    bool moves = c->mode == MOVE || is_ortho(s->lens);
    bool fresh = f->fresh || moves != c->moves;
    c->moves = moves;
    if (fresh) c->change = ZERO;

    vtg_angles own = angles_in(f->seat->basis, s->pose.rotation);
    instant end = {.aim = {own.yaw, own.pitch, 0}, .roll = own.roll, .ortho = is_ortho(s->lens)};
    end.half_y = lens_half_height(s->lens, 1);
    end.half_x = end.half_y * seat_aspect(f->seat);
    end.gap = vtg_rotate(vtg_conjugate(moves ? s->pose.rotation : f->seat->basis),
                         vtg_sub(s->subject, s->pose.position));
    /* Close to the eye or the poles, a small move of the target is a large turn. */
    if (!moves && hypotf(end.gap.x, end.gap.z) < 0.2f * vtg_length(end.gap) + 0.2f)
        frame_suspect(f, MAY_JUMP);
    catch_up(c, f, end, fresh);

    if (moves)
        s->pose.position = vtg_place(s->pose, c->change);
    else if (!vec3_equal(c->change, ZERO))
        s->pose.rotation =
            rotation_in(f->seat->basis, own.yaw + c->change.x, own.pitch + c->change.y, own.roll);
    return true;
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
    VECTOR(offset, 0, 0, 0, "m", "The point to keep, in the target's frame.", .flags = JUMPS),
    PAIR(screen, 0.5, -1, 2, NULL, "Where, as fractions of the view from its top left.", .flags = JUMPS),
    PAIR(dead_zone, 0, 0, 4, NULL,
         "The full size, as fractions of the view, of the zone in which it moves freely.", .flags = JUMPS),
    PROPERTY(limit, NUMBERS,
             "The full size of the zone that it never leaves. Between the two is the soft zone.", .fewest = 2,
             .most = 2, .max = 4, .flags = JUMPS),
    HALF_LIFE(half_life, 0, "Of the return to the dead zone.", .flags = JUMPS),
    NUMBER(look_ahead, 0, 0, 10, "s", "Frames where the target will be.", .flags = JUMPS),
    CHOICE(mode, "rotate", modes, "Turns the camera, or moves it. An orthographic one is always moved.",
           .flags = JUMPS),
    END_FIELDS,
};

static const field state[] = {
    NESTED(ahead, vtg_follower_fields),
    STATE(moves, BOOL),
    STATE(change, VECTOR),
    STATE(last_gap, VECTOR),
    STATE(last_aim, VECTOR),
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
    .draw = draw,
};
