/* Puts two providers at two places in the picture, with a level horizon. */
#include "camera/framing.h"

#define DISTANCE_RATE 6.0f /* m/s, at which it closes in on two that meet */

typedef struct two_shot_camera {
    camera base;
    link a, b;
    vtg_vec3 offset_a, offset_b;
    cell screen_a, screen_b;
    float distance, half_life;

    follower points[2];
    calm_angle yaw, pitch;
    float shortfall; /* of its distance, in the last frame */
} two_shot_camera;

static bool step(object *self, const frame *f, shot *s) {
    two_shot_camera *c = (two_shot_camera *)self;
    vtg_transform a, b;
    if (!link_pose(&c->a, f, &a) || !link_pose(&c->b, f, &b)) return false;
    pair wanted = {{follow_point(&c->points[0], f, vtg_place(a, c->offset_a), c->half_life),
                    follow_point(&c->points[1], f, vtg_place(b, c->offset_b), c->half_life)},
                   {screen_place(&c->screen_a), screen_place(&c->screen_b)},
                   c->distance};
    vtg_angles angles = {c->yaw.goal, c->pitch.goal, 0};
    float distance;
    frame_pair(&wanted, f->viewport, s->lens, &angles, &distance);

    /* An edit, or a teleport, shows at once. */
    frame own = *f;
    own.fresh |= object_jump(self, f->store) != NO_JUMP || c->base.carried;
    angles = (vtg_angles){calm_step(&c->yaw, &own, angles.yaw), calm_step(&c->pitch, &own, angles.pitch), 0};
    float change = own.fresh || f->dt == 0 ? INFINITY : DISTANCE_RATE * (float)f->dt;
    c->shortfall += clamp(c->distance - distance - c->shortfall, -change, change);
    frame_pair_from(&wanted, f->viewport, angles, c->distance - c->shortfall, s);
    s->pivot = vtg_place(a, c->offset_a); /* a point that lags may cut through a wall */
    return true;
}

static void reframe(object *self, const frame *f, const shot *was, shot *s, bool by_wall) {
    if (!value_items(&((camera *)self)->modifiers.value))
        shot_keep_in_sight(s, was->pose.position, s->subject, f->viewport->basis);
}

#define SELF two_shot_camera
static const field properties[] = {
    FOLLOWED(a, "The first actor."),
    PROPERTY(b, PROVIDER, "The second actor."),
    VECTOR(offset_a, 0, 0, 0, "m", "The point of `a` to show, in its frame."),
    VECTOR(offset_b, 0, 0, 0, "m", "The point of `b` to show, in its frame."),
    SCREEN_PLACE(screen_a, 1.0 / 3, 0.5, "Where `a` is shown, as fractions of the view from its top left."),
    SCREEN_PLACE(screen_b, 2.0 / 3, 0.5, "Where `b` is shown, as fractions of the view from its top left."),
    NUMBER(distance, 3, 0.01, MAX_LENGTH, "m",
           "How far from `a` it is. It is less while the two are too close for their places."),
    HALF_LIFE(half_life, 0, "How far it lags behind the two actors."),
    END_FIELDS,
};

static const field state[] = {
    STATE_WITH(points, DATA, .members = vtg_follower_fields, ARRAY_OF(points)),
    NESTED(yaw, vtg_calm_fields),
    NESTED(pitch, vtg_calm_fields),
    STATE(shortfall, NUMBER),
    END_FIELDS,
};

const class vtg_two_shot_camera_class = {
    .name = "TwoShotCamera",
    .doc = "Puts two providers at two places in the picture, with a level horizon.",
    .base = &vtg_camera_class,
    .size = sizeof(two_shot_camera),
    .roles = CAMERA_ROLES | SHADOWABLE_CLASS,
    .properties = properties,
    .state = state,
    .sample = camera_sample,
    .step = step,
    .reframe = reframe,
};
