/* Stays put and turns to face its target. */
#include "camera/camera.h"

typedef struct tracking_camera {
    camera base;
    vtg_vec3 position, look_offset;
    link target;
    float half_life;

    aim aim;
    bool waiting; /* its target had no pose in the last frame */
} tracking_camera;

static bool step(object *self, const frame *f, shot *s) {
    tracking_camera *c = (tracking_camera *)self;
    vtg_transform target;
    frame own = *f;
    own.fresh |= c->waiting;
    c->waiting = !link_pose(&c->target, f, &target);
    shot_from_eye(s, c->position);
    if (c->waiting) { /* it stays turned as it was */
        s->pose.rotation = c->aim.rotation;
        return true;
    }

    if (own.fresh) say_jumped(f);
    s->subject = vtg_place(target, c->look_offset);
    s->has_subject = true;
    s->pose.rotation =
        aim_along(&c->aim, &own, vtg_sub(s->subject, c->position), viewport_up(f->viewport), c->half_life);
    return true;
}

static bool adopt(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    tracking_camera *c = (tracking_camera *)self;
    c->position = pose.position;
    c->aim.rotation = pose.rotation;
    return false;
}

static void adjust(object *self, const frame *f) {
    camera_preview((camera *)self, (vtg_transform){((tracking_camera *)self)->position, IDENTITY});
}

#define SELF tracking_camera
static const field properties[] = {
    POINT(position, "Where it stands."),
    PROPERTY(target, PROVIDER, "What it faces."),
    VECTOR(look_offset, 0, 0, 0, "m", "The point to face, in the target's frame."),
    HALF_LIFE(half_life, 0, "How far its turn lags behind the target."),
    END_FIELDS,
};

static const field state[] = {NESTED(aim, vtg_aim_fields), STATE(waiting, BOOL), END_FIELDS};

const class vtg_tracking_camera_class = {
    .name = "TrackingCamera",
    .doc = "Stays put and faces its target. If that passes overhead it rolls back upright and does not flip.",
    .base = &vtg_camera_class,
    .size = sizeof(tracking_camera),
    .roles = CAMERA_ROLES,
    .properties = properties,
    .state = state,
    .adjust = adjust,
    .sample = camera_sample,
    .step = step,
    .adopt = adopt,
};
