/* Films one actor at a named size, alone or past another's shoulder. */
#include "camera/framing.h"

typedef struct shot_camera {
    camera base;
    link subject, over, toward;
    float height, over_height, side, pitch, half_life;
    int size;
    cell screen;

    follower eyes, other_eyes;
    calm_angle bearing;
    lagged turning;
    vtg_vec3 line; /* from the subject's eyes to the other's, when there last was one */
} shot_camera;

/* The other actor, who is remembered if they go, or come too close to give a direction. */
static bool follow_other(shot_camera *c, const frame *f, vtg_vec3 eyes) {
    const link *other = link_is_set(&c->over) ? &c->over : &c->toward;
    vtg_transform pose;
    if (f->fresh || !link_is_set(other)) c->line = ZERO;
    if (link_pose(other, f, &pose)) {
        frame own = *f;
        own.fresh |= vec3_equal(c->line, ZERO);
        vtg_vec3 up = viewport_up(f->viewport);
        vtg_vec3 at =
            vtg_along(pose.position, up, EYE_HEIGHT * (c->over_height > 0 ? c->over_height : c->height));
        vtg_vec3 line = vtg_sub(follow_point(&c->other_eyes, &own, at, c->half_life), eyes);
        if (vtg_length(vec3_across(line, up)) > 0.01f) c->line = line;
    }
    return !vec3_equal(c->line, ZERO);
}

static bool step(object *self, const frame *f, shot *s) {
    shot_camera *c = (shot_camera *)self;
    vtg_transform subject;
    if (!link_pose(&c->subject, f, &subject)) return false;
    const viewport *in = f->viewport;
    vtg_vec3 eyes = vtg_along(subject.position, viewport_up(in), EYE_HEIGHT * c->height);
    single wanted = {follow_point(&c->eyes, f, eyes, c->half_life),
                     screen_place(&c->screen),
                     c->height,
                     (shot_size)c->size,
                     0,
                     c->pitch};

    if (!follow_other(c, f, wanted.eyes))
        wanted.bearing =
            follow_number(&c->turning, f, heading_in(in->basis, subject.rotation), c->half_life, true) +
            c->side;
    else if (link_is_set(&c->over))
        frame_over(&wanted, vtg_add(wanted.eyes, c->line), c->side != 0 ? c->side : wanted.place.x, in,
                   &s->lens);
    else
        wanted.bearing = angles_along(in->basis, c->line).yaw + c->side;

    /* An edit, or a teleport, shows at once. A subject's own turn is followed however quick it is. */
    frame own = *f;
    own.fresh |= object_jump(self, f->store) != NO_JUMP || c->base.carried || vec3_equal(c->line, ZERO);
    wanted.bearing = calm_step(&c->bearing, &own, wanted.bearing);
    frame_single(&wanted, in, s);
    s->pivot = eyes; /* a point that lags may cut through a wall */
    return true;
}

static void turn_with_portal(object *self, const frame *f, vtg_quat portal) {
    shot_camera *c = (shot_camera *)self;
    vtg_quat basis = f->viewport->basis;
    c->turning.goal = heading_in(basis, vtg_multiply(portal, rotation_in(basis, c->turning.goal, 0, 0)));
}

#define SELF shot_camera
static const field properties[] = {
    FOLLOWED(subject, "The actor, by the feet."),
    NUMBER(height, 1.8, 0.01, MAX_LENGTH, "m", "The actor's height. The eyes are at 0.93 of it."),
    CHOICE(size, "medium", vtg_size_names,
           "How much of the actor is shown: down to the shoulders, chest, waist, knees, or below the feet."),
    NUMBER(
        side, 0, -1e6, 1e6, "rad",
        "The angle round the subject from straight in front, toward their left. With `over`, only its sign counts.",
        .flags = ANGLE),
    NUMBER(pitch, 0, -1.5, 1.5, "rad", "Negative looks down on the subject."),
    SCREEN_PLACE(screen, 0.5, 1.0 / 3, "Where the eyes are, as fractions of the view from its top left."),
    PROPERTY(over, PROVIDER,
             "Another actor, past whose shoulder it looks. The lens narrows if it must stand further back."),
    PROPERTY(toward, PROVIDER,
             "Another actor, whose direction counts as straight in front, however the subject turns."),
    LENGTH(over_height, 0, "The other actor's height; 0 is the same as the subject's."),
    HALF_LIFE(half_life, 0, "How far it lags behind the actors."),
    END_FIELDS,
};

static const field state[] = {
    NESTED(eyes, vtg_follower_fields),
    NESTED(other_eyes, vtg_follower_fields),
    NESTED(bearing, vtg_calm_fields),
    NESTED(turning, vtg_lagged_fields),
    MOTION(line, VECTOR),
    END_FIELDS,
};

const class vtg_shot_camera_class = {
    .name = "ShotCamera",
    .doc = "Films one actor at a named size, alone or past another's shoulder.",
    .base = &vtg_camera_class,
    .size = sizeof(shot_camera),
    .roles = CAMERA_ROLES | SHADOWABLE_CLASS,
    .properties = properties,
    .state = state,
    .sample = camera_sample,
    .step = step,
    .turn = turn_with_portal,
};
