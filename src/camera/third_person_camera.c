/* An offset from the player in yaw, pitch and distance. The mouse moves the ideal and the real one lags. */
#include "camera/camera.h"
#include "camera/upright.h"

typedef struct third_person_camera {
    camera base;
    link target;
    vtg_vec3 pivot;
    pivot_binding binding;
    float ideal_yaw, ideal_pitch, ideal_distance, half_life, zoom_step;
    float min_yaw, max_yaw, min_pitch, max_pitch, min_distance, max_distance;

    float yaw, pitch, distance;
    lagged turning, tilting, zooming;
} third_person_camera;

static void turn_by(third_person_camera *c, vtg_angles change) {
    c->ideal_yaw = limit_yaw(c->ideal_yaw, change.yaw, c->min_yaw, c->max_yaw);
    c->ideal_pitch = clamp(c->ideal_pitch + change.pitch, c->min_pitch, c->max_pitch);
    c->ideal_distance = clamp(c->ideal_distance, c->min_distance, c->max_distance);
}

static bool input(object *self, const frame *f, const event *e) {
    third_person_camera *c = (third_person_camera *)self;
    if (event_zooms(e)) c->ideal_distance = most(c->ideal_distance, 0.1f) * event_zoom(e, c->zoom_step);
    turn_by(c, event_looks(e) ? look_of_event(viewport_direction(f), f, e) : NO_TURN);
    return event_looks(e) || event_zooms(e);
}

static void drive(object *self, const frame *f) {
    turn_by((third_person_camera *)self, look_of_held(viewport_direction(f), f));
}

static void adjust(object *self, const frame *f) { turn_by((third_person_camera *)self, NO_TURN); }

static bool step(object *self, const frame *f, shot *s) {
    third_person_camera *c = (third_person_camera *)self;
    vtg_transform target;
    if (!link_pose(&c->target, f, &target)) return false;
    frame look = frame_on_clock(f, VTG_CLOCK_REAL);
    /* Between limits the short way round could lead through the part that they forbid. */
    bool unlimited = !yaw_is_limited(c->min_yaw, c->max_yaw);
    c->yaw = follow_number(&c->turning, &look, c->ideal_yaw, c->half_life, unlimited);
    if (unlimited) c->yaw = wrap_angle(c->yaw);
    c->pitch = follow_number(&c->tilting, &look, c->ideal_pitch, c->half_life, false);
    c->distance = follow_number(&c->zooming, &look, c->ideal_distance, c->half_life, false);

    shot_from_pivot(s, pivot_place(&c->binding, f, target, c->pivot));
    float heading = heading_in(f->viewport->basis, target.rotation);
    s->pose = (vtg_transform){s->pivot, rotation_in(f->viewport->basis, heading + c->yaw, c->pitch, 0)};
    s->pose.position = vtg_place(s->pose, vtg_vec(0, 0, c->distance));
    return true;
}

static float yaw_from(object *self, const frame *f, float goal, float now) {
    const third_person_camera *c = (third_person_camera *)self;
    return yaw_between(goal, now, c->min_yaw, c->max_yaw);
}

static vtg_result check(object *self, store *s) {
    const third_person_camera *c = (third_person_camera *)self;
    TRY(check_order(s, "min_yaw", c->min_yaw, "max_yaw", c->max_yaw));
    TRY(check_order(s, "min_pitch", c->min_pitch, "max_pitch", c->max_pitch));
    return check_order(s, "min_distance", c->min_distance, "max_distance", c->max_distance);
}

#define SELF third_person_camera
static const field properties[] = {
    FOLLOWED(target, "Whom it follows."),
    VECTOR(pivot, 0, 1.7f, 0, "m", "The head, in the target's frame."),
    PIVOT_BINDING_PROPERTY,
    NUMBER(ideal_yaw, 0, -1e6, 1e6, "rad", "The yaw that it wants, from the target's heading.",
           .flags = ANGLE | STEERED, .angle_from = yaw_from),
    NUMBER(ideal_pitch, 0, -PI, PI, "rad", "The pitch that it wants. Negative looks down from above.",
           .flags = STEERED),
    LENGTH(ideal_distance, 4, "How far behind the head it wants to be.", .flags = STEERED),
    HALF_LIFE(half_life, 0.05, "How far its real yaw, pitch and distance lag behind the ideal ones."),
    NUMBER(min_yaw, -PI, -2 * PI, 2 * PI, "rad", "The least `ideal_yaw`."),
    NUMBER(max_yaw, PI, -2 * PI, 2 * PI, "rad",
           "The greatest `ideal_yaw`. A whole turn from `min_yaw` is no limit."),
    NUMBER(min_pitch, DEGREES(-89), -PI / 2, PI / 2, "rad", "The least `ideal_pitch`."),
    NUMBER(max_pitch, DEGREES(89), -PI / 2, PI / 2, "rad", "The greatest `ideal_pitch`."),
    LENGTH(min_distance, 0.5, "The least `ideal_distance`."),
    LENGTH(max_distance, 50, "The greatest `ideal_distance`."),
    NUMBER(zoom_step, 1.15, 1, 10, NULL, "What one step of the wheel divides `ideal_distance` by."),
    NUMBER(yaw, 0, 0, 0, "rad", "The real yaw.", .flags = VTG_READ_ONLY),
    NUMBER(pitch, 0, 0, 0, "rad", "The real pitch.", .flags = VTG_READ_ONLY),
    NUMBER(distance, 4, 0, 0, "m", "The real distance, before collision.", .flags = VTG_READ_ONLY),
    COLLIDES_BY_DEFAULT,
    END_FIELDS,
};

static const field state[] = {
    PIVOT_BINDING_STATE,
    NESTED(turning, vtg_lagged_fields),
    NESTED(tilting, vtg_lagged_fields),
    NESTED(zooming, vtg_lagged_fields),
    END_FIELDS,
};

const class vtg_third_person_camera_class = {
    .name = "ThirdPersonCamera",
    .doc = "From the target's head and heading: turns by yaw, then by pitch, then moves back.",
    .base = &vtg_camera_class,
    .size = sizeof(third_person_camera),
    .roles = CAMERA_ROLES | LOOKS,
    .properties = properties,
    .state = state,
    .check = check,
    .adjust = adjust,
    .sample = camera_sample,
    .input = input,
    .drive = drive,
    .step = step,
};
