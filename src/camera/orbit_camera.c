#include "camera/orbit_camera.h"

#include "object/method.h"

#define AT_REST_SHARE 2e-5f /* radians, and shares of the distance: far less than a pixel */

void orbit_limit(orbit_camera *c) {
    c->yaw = limit_yaw(c->yaw, 0, c->min_yaw, c->max_yaw);
    c->pitch = clamp(c->pitch, c->min_pitch, c->max_pitch);
    c->distance = orbit_limit_distance(c, c->distance);
    c->point = vec3_least(vec3_most(c->point, c->min_point), c->max_point);
    if (is_ortho(c->base.lens))
        c->base.lens.ortho_height =
            clamp(c->base.lens.ortho_height, c->min_ortho_height, c->max_ortho_height);
}

static void orbit_fit(const orbit_camera *c, const frame *f, vtg_vec3 low, vtg_vec3 high, float padding,
                      float *distance, float *ortho_height) {
    full_lens lens = camera_lens(&c->base, f);
    vtg_quat into_picture = vtg_conjugate(vtg_multiply(orbit_facing(c, f), vtg_euler(0, 0, lens.dutch)));
    vtg_vec3 half = vtg_scale(vtg_sub(high, low), 0.5f);
    float half_height = 0;
    *distance = 0;
    for (int i = 0; i < 8; i++) {
        vtg_vec3 corner = vtg_rotate(
            into_picture, vec3_times(half, vtg_vec(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1)));
        float wide = (fabsf(corner.x) + padding) / viewport_aspect(f->viewport) /
                     most(1 + 2 * copysignf(1, corner.x) * lens.shift_x, 0.1f);
        float high_up =
            (fabsf(corner.y) + padding) / most(1 + 2 * copysignf(1, corner.y) * lens.shift_y, 0.1f);
        half_height = most(half_height, most(wide, high_up));
        *distance =
            most(*distance, corner.z + most(most(wide, high_up) / tanf(lens.fov / 2), lens.near_clip));
    }
    /* Coming closer would make an orthographic picture no larger, and would clip the model as it turns. */
    if (is_ortho(lens)) *distance = most(most(*distance, c->distance), vtg_length(half) + lens.near_clip);
    *ortho_height =
        is_ortho(lens) ? most(2 * half_height, 1e-6f) * c->base.lens.ortho_height / lens.ortho_height : 0;
}

static void coast_on(orbit_camera *c, const frame *f) {
    if (f->fresh || vtg_length(c->spin) < 1e-3f) c->spin = ZERO;
    if (vec3_equal(c->spin, ZERO)) return;
    c->yaw = limit_yaw(c->yaw, coast(&c->spin.x, 0, c->inertia, f->dt), c->min_yaw, c->max_yaw);
    c->pitch += coast(&c->spin.y, 0, c->inertia, f->dt);
    orbit_limit(c);
}

static vtg_vec3 goal_of(const orbit_camera *c) { return vtg_vec(c->yaw, c->pitch, c->distance); }

static bool has_caught_up(const orbit_camera *c) {
    float size = is_ortho(c->base.lens) ? c->base.lens.ortho_height : c->distance;
    return fabsf(c->lag.x) + fabsf(c->lag.y) +
               (fabsf(c->lag.z) + vtg_length(c->centre.lag) + vtg_length(c->offset_lag) +
                fabsf(c->height.lag)) /
                   size <
           AT_REST_SHARE;
}

/* Point, distance and height all lag alike, so what a dolly holds still is still on the way too. */
static bool step(object *self, const frame *f, shot *s) {
    orbit_camera *c = (orbit_camera *)self;
    coast_on(c, f);
    vtg_vec3 change = vtg_sub(goal_of(c), c->last);
    change.x = yaw_between(c->last.x, c->yaw, c->min_yaw, c->max_yaw);
    c->last = goal_of(c);
    c->lag = f->fresh ? ZERO : damp_vec3(damper_for(c->half_life, f->dt), c->lag, change);
    c->offset_lag = f->fresh ? ZERO
                             : damp_vec3(damper_for(c->half_life, f->dt), c->offset_lag,
                                         vtg_sub(c->focal_offset, c->last_offset));
    c->last_offset = c->focal_offset;
    follow_point(&c->centre, f, c->point, c->half_life);
    bool switches = (c->height.goal > 0) != is_ortho(c->base.lens);
    follow_number(&c->height, f, c->base.lens.ortho_height, switches ? 0 : c->half_life, false);
    if (has_caught_up(c)) {
        c->lag = c->centre.lag = c->offset_lag = ZERO;
        c->height.lag = 0;
    }

    s->lens = c->base.lens;
    s->lens.ortho_height += c->height.lag;
    camera_fit(&c->base, f, &s->lens);
    shot_from_pivot(s, vtg_add(c->point, c->centre.lag));
    s->pose =
        (vtg_transform){s->pivot, rotation_in(f->viewport->basis, c->yaw + c->lag.x, c->pitch + c->lag.y, 0)};
    s->pose.position = vtg_place(
        s->pose, vtg_add(vtg_vec(0, 0, c->distance + c->lag.z), vtg_add(c->focal_offset, c->offset_lag)));
    if (camera_collides(&c->base, f)) orbit_clear_pivot(c, f, s);
    return true;
}

static bool adopt(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    orbit_camera *c = (orbit_camera *)self;
    vtg_angles angles = angles_in(f->viewport->basis, pose.rotation);
    c->yaw = angles.yaw;
    c->pitch = angles.pitch;
    c->point = vtg_place(pose, vtg_sub(vtg_scale(FORWARD, c->distance), c->focal_offset));
    c->is_fitted = false;
    orbit_limit(c);
    return false;
}

static vtg_value get_resting(object *self, const frame *f) {
    const orbit_camera *c = (orbit_camera *)self;
    const camera *base = &c->base;
    bool has_goal = vec3_equal(goal_of(c), c->last) && vec3_equal(c->point, c->centre.goal) &&
                    vec3_equal(c->focal_offset, c->last_offset) && c->height.goal == base->lens.ortho_height;
    bool boom_rests = !base->collide || base->boom.length == base->boom.limit ||
                      vec3_equal(base->shown.before.pose.position, base->shown.now.pose.position);
    return vtg_bool(base->running && has_goal && has_caught_up(c) && vec3_equal(c->spin, ZERO) &&
                    boom_rests && base->settle.phase == AT_REST);
}

static vtg_result check(object *self, store *s) {
    const orbit_camera *c = (orbit_camera *)self;
    TRY(check_order(s, "min_yaw", c->min_yaw, "max_yaw", c->max_yaw));
    TRY(check_order(s, "min_pitch", c->min_pitch, "max_pitch", c->max_pitch));
    TRY(check_order(s, "min_ortho_height", c->min_ortho_height, "max_ortho_height", c->max_ortho_height));
    if (!vec3_equal(vec3_least(c->min_point, c->max_point), c->min_point))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "min_point must not be above max_point on any axis");
    return check_order(s, "min_distance", c->min_distance, "max_distance", c->max_distance);
}

static void adjust(object *self, const frame *f) { orbit_limit((orbit_camera *)self); }

static float yaw_from(object *self, const frame *f, float goal, float now) {
    return yaw_between(goal, now, ((orbit_camera *)self)->min_yaw, ((orbit_camera *)self)->max_yaw);
}

static void wrote_point(object *self, const frame *f) { ((orbit_camera *)self)->is_fitted = false; }

static void wrote_model(object *self, const frame *f) { ((orbit_camera *)self)->is_fitted = true; }

static const char *const actions[] = {"none", "orbit", "pan", "dolly", "pan_and_dolly", NULL};

#define SELF orbit_camera
#define FAR_CORNER(at)                                                                                       \
    {                                                                                                        \
        .type = VTG_VEC3, .vec3 = { at, at, at }                                                             \
    }
static const field properties[] = {
    POINT(point, "What it goes round. It eases to a new value.", .flags = STEERED, .wrote = wrote_point),
    NUMBER(distance, 10, 1e-4, MAX_LENGTH, "m", "How far from `point` it is. It eases to a new value.",
           .flags = STEERED),
    NUMBER(yaw, 0, -1e6, 1e6, "rad", "Positive turns left. It eases to a new value.",
           .flags = ANGLE | STEERED, .angle_from = yaw_from),
    NUMBER(pitch, 0, -PI, PI, "rad", "Negative looks down from above. It eases to a new value.",
           .flags = STEERED),
    VECTOR(
        focal_offset, 0, 0, 0, "m",
        "Moves the eye along the picture's axes, so that `point` is off its middle. It eases to a new value.",
        .flags = SHADOWABLE),
    HALF_LIFE(half_life, 0.04, "How slowly it eases to `point`, `distance`, `yaw` and `pitch`."),
    HALF_LIFE(inertia, 0.12, "The half-life of a spin after a release; 0 for none."),
    NUMBER(orbit_speed, 1, -100, 100, NULL, "Turns for a drag of the picture's height."),
    NUMBER(zoom_step, 1.15, 1, 10, NULL,
           "What one step of the wheel divides `distance`, or `ortho_height`, by."),
    BOOLEAN(dolly_to_pointer, true, "A dolly holds still what is under the pointer or the fingers."),
    NUMBER(min_yaw, -PI, -2 * PI, 2 * PI, "rad", "The least `yaw`."),
    NUMBER(max_yaw, PI, -2 * PI, 2 * PI, "rad",
           "The greatest `yaw`. A whole turn from `min_yaw` is no limit."),
    NUMBER(min_pitch, -PI / 2, -PI / 2, PI / 2, "rad", "The least `pitch`."),
    NUMBER(max_pitch, PI / 2, -PI / 2, PI / 2, "rad", "The greatest `pitch`."),
    NUMBER(min_distance, 0.01, 0, MAX_LENGTH, "m", "The least `distance`."),
    NUMBER(max_distance, MAX_LENGTH, 1e-4, MAX_LENGTH, "m", "The greatest `distance`."),
    NUMBER(min_ortho_height, 0.01, 1e-6, MAX_LENGTH, "m", "The least `ortho_height`, when it has one."),
    NUMBER(max_ortho_height, MAX_LENGTH, 1e-6, MAX_LENGTH, "m",
           "The greatest `ortho_height`, when it has one."),
    POINT(min_point, "The low corner of the box that `point` stays in.", .initial = FAR_CORNER(-1e8f),
          .flags = LOW_CORNER),
    POINT(max_point, "The high corner of the box that `point` stays in.", .initial = FAR_CORNER(1e8f)),
    KEY(orbit_button, "mouse_left", "Orbits."),
    KEY(pan_button, "mouse_right", "Pans."),
    KEY(dolly_button, "mouse_middle", "Dollies."),
    CHOICE(one_finger, "orbit", actions, "What one finger does."),
    CHOICE(two_fingers, "pan_and_dolly", actions, "What two fingers do."),
    POINT(min_model, "The low corner of the box that it was last fitted to.",
          .flags = LOW_CORNER | VTG_WORKING_STATE | SHADOWABLE),
    POINT(max_model, "The high corner of that box.", .flags = VTG_WORKING_STATE | SHADOWABLE,
          .wrote = wrote_model),
    COMPUTED("resting", BOOL, get_resting, "It has stopped, so a host need not draw until the next input."),
    {ALIAS("clock", base.clock, CHOICE), .initial = TEXT_VALUE("real"), .choices = vtg_clock_names,
     .doc = "The clock that it moves on."},
    END_FIELDS,
};

static const field state[] = {
    STATE(last, VECTOR),
    STATE(lag, VECTOR),
    STATE(last_offset, VECTOR),
    STATE(offset_lag, VECTOR),
    NESTED(centre, vtg_follower_fields),
    NESTED(height, vtg_lagged_fields),
    STATE(spin, VECTOR),
    STATE(is_fitted, BOOL),
    STATE(swing, VECTOR),
    STATE(orbiting, BOOL),
    STATE(pointer, VECTOR),
    NUMBER(grab_depth, 1, 0.01, MAX_COORDINATE, NULL, NULL),
    END_FIELDS,
};

static vtg_result call_fit_box(invocation *call) {
    const orbit_camera *c = (orbit_camera *)call->self;
    vtg_vec3 low = call->a[0].vec3;
    vtg_vec3 high = call->a[1].vec3;
    if (low.x > high.x || low.y > high.y || low.z > high.z)
        return method_refuse(call, "expected min not above max on any axis");

    float distance;
    float height;
    orbit_fit(c, &call->frame, low, high, call->a[2].number, &distance, &height);
    vtg_setting goals[] = {{"point", vtg_vec3_value(vtg_lerp(low, high, 0.5f))},
                           {"distance", vtg_number(orbit_limit_distance(c, distance))},
                           {"ortho_height", vtg_number(height)},
                           {"focal_offset", vtg_vec3_value(ZERO)},
                           {"min_model", vtg_vec3_value(low)},
                           {"max_model", vtg_vec3_value(high)}};
    return method_write(call, goals, COUNT(goals));
}

/* The whole turn goes into the lag, where it is not wrapped. */
static vtg_result call_turn_by(invocation *call) {
    orbit_camera *c = (orbit_camera *)call->self;
    float yaw = limit_yaw(c->yaw, call->a[0].number, c->min_yaw, c->max_yaw);
    float turned = yaw_is_limited(c->min_yaw, c->max_yaw) ? yaw - c->yaw : call->a[0].number;
    c->lag.x -= turned + yaw_between(c->last.x, c->yaw, c->min_yaw, c->max_yaw);
    c->last.x = c->yaw = yaw;
    c->pitch += call->a[1].number;
    orbit_limit(c);
    return VTG_OK;
}

static const method methods[] = {
    {METHOD("turn_by", call_turn_by,
            "Eases round by these angles. Writing `yaw` takes the short way; this may go round many times."),
     TAKES({ENTRY("yaw", NUMBER), .min = -1e4, .max = 1e4, .unit = "rad"},
           {ENTRY("pitch", NUMBER), .min = -1e4, .max = 1e4, .unit = "rad", .flags = VTG_OPTIONAL})},
    {METHOD("fit_box", call_fit_box, "Goes to frame a box, with this much room round it."),
     TAKES({ENTRY("min", POINT), .unit = "m", .flags = LOW_CORNER}, {ENTRY("max", POINT), .unit = "m"},
           {ENTRY("padding", NUMBER), .max = MAX_COORDINATE, .unit = "m", .flags = VTG_OPTIONAL}),
     .unrecorded = true},
    END_METHODS,
};

const class vtg_orbit_camera_class = {
    .name = "OrbitCamera",
    .doc =
        "Inspects a model: a drag or a finger orbits, a right drag or two fingers pan, and the wheel or a pinch dollies.",
    .base = &vtg_camera_class,
    .size = sizeof(orbit_camera),
    .roles = CAMERA_ROLES | SHADOWABLE_CLASS,
    .properties = properties,
    .methods = methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .sample = camera_sample,
    .input = orbit_input,
    .drive = orbit_drive,
    .step = step,
    .adopt = adopt,
};
