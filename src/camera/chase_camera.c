/* Stays behind a character at eye height, and closes in as the player looks up or down. */
#include "camera/camera.h"

enum { FROM_TARGET, FROM_SOURCE };

static const char *const yaw_origins[] = {"target", "source", NULL};

typedef struct chase_camera {
    camera base;
    link target, source;
    float height, distance, pitch_zoom, min_distance, half_life;
    int yaw_from;

    lagged reach;
} chase_camera;

static bool step(object *self, const frame *f, shot *s) {
    chase_camera *c = (chase_camera *)self;
    vtg_transform target;
    vtg_quat look, basis = f->viewport->basis;
    if (!link_pose(&c->target, f, &target) || !source_rotation(&c->source, f, &look)) return false;
    vtg_angles tilt = angles_in(basis, look);
    float heading = c->yaw_from == FROM_SOURCE ? tilt.yaw : heading_in(basis, target.rotation);
    float wanted = most(c->distance * (1 - c->pitch_zoom * fabsf(sinf(tilt.pitch))), c->min_distance);
    vtg_vec3 back = {0, 0, follow_number(&c->reach, f, wanted, c->half_life, false)};

    shot_from_pivot(s, vtg_along(target.position, viewport_up(f->viewport), c->height));
    s->pose.position = vtg_place((vtg_transform){s->pivot, rotation_in(basis, heading, 0, 0)}, back);
    s->pose.rotation = rotation_in(basis, heading, tilt.pitch, tilt.roll);
    return true;
}

static bool input(object *self, const frame *f, const event *e) {
    return source_input(&((chase_camera *)self)->source, f, e);
}

static void drive(object *self, const frame *f) { source_drive(&((chase_camera *)self)->source, f); }

#define SELF chase_camera
static const field properties[] = {
    FOLLOWED(target, "The character."),
    PROPERTY(source, PROVIDER, "What it pitches and rolls as. Nil is its view's DirectionCursor."),
    CHOICE(yaw_from, "target", yaw_origins, "Whose heading it stays behind."),
    NUMBER(height, 1.8, -1000, 1000, "m", "How far above the target the eye is."),
    LENGTH(distance, 3, "How far behind the target it is, when looking level."),
    NUMBER(pitch_zoom, 1.9, 0, 100, NULL, "The distance is multiplied by 1 - pitch_zoom * abs(sin(pitch))."),
    NUMBER(min_distance, 0, -1000, 1000, "m", "The nearest that it comes; negative is in front."),
    HALF_LIFE(half_life, 0.1, "How slowly its distance changes."),
    COLLIDES_BY_DEFAULT,
    END_FIELDS,
};

static const field state[] = {NESTED(reach, vtg_lagged_fields), END_FIELDS};

const class vtg_chase_camera_class = {
    .name = "ChaseCamera",
    .doc = "Stays level behind a character on foot, and closes in as the player looks up or down.",
    .base = &vtg_camera_class,
    .size = sizeof(chase_camera),
    .roles = CAMERA_ROLES | LOOKS,
    .properties = properties,
    .state = state,
    .sample = camera_sample,
    .input = input,
    .drive = drive,
    .step = step,
};
