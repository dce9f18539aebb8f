/* Aims at a group and fits it in the picture, by moving in and out or by zooming. */
#include "modifier/modifier.h"
#include "modifier/tracking.h"
#include "provider/group.h"

enum { DOLLY, ZOOM };

typedef struct frame_group {
    modifier base;
    vtg_id group;
    float fill, half_life, min_distance, max_distance, min_fov, max_fov;
    int mode;

    follower centre;
    lagged radius;
    aim aim;
} frame_group;

static bool step(object *self, const frame *f, shot *s) {
    frame_group *g = (frame_group *)self;
    sphere bounds;
    if (!group_sphere(g->group, f, &bounds)) return false;
    vtg_vec3 centre = follow_point(&g->centre, f, bounds.centre, g->half_life);
    vtg_vec3 gap = vtg_sub(centre, s->pose.position);
    float radius = most(follow_number(&g->radius, f, bounds.radius, g->half_life, false), 1e-3f);
    float share = g->fill * least(seat_aspect(f->seat), 1); /* of the picture's height */
    s->subject = centre;
    s->has_subject = true;
    if (is_ortho(s->lens)) {
        s->pose.position = vtg_add(s->pose.position, vec3_across(gap, vtg_rotate(s->pose.rotation, FORWARD)));
        s->lens.ortho_height = 2 * radius / share;
        return true;
    }
    s->pose.rotation = aim_along(&g->aim, f, gap, 0);
    /* A camera that passes close to the centre swings round it quickly. */
    if (vtg_length(gap) < radius) frame_suspect(f, MAY_JUMP);
    if (g->mode == ZOOM) {
        float half_angle = asinf(least(radius / vtg_length(gap), 0.9999f));
        s->lens.fov = clamp(2 * atanf(tanf(half_angle) / share), g->min_fov, g->max_fov);
    } else {
        float distance = radius / sinf(atanf(share * tanf(s->lens.fov / 2)));
        s->pose.position = vtg_along(centre, vtg_rotate(s->pose.rotation, FORWARD),
                                     -clamp(distance, g->min_distance, g->max_distance));
    }
    return true;
}

static vtg_result check(object *self, store *s) {
    const frame_group *g = (frame_group *)self;
    TRY(check_order(s, "min_distance", g->min_distance, "max_distance", g->max_distance));
    return check_order(s, "min_fov", g->min_fov, "max_fov", g->max_fov);
}

static const char *const modes[] = {"dolly", "zoom", NULL};

#define SELF frame_group
static const field properties[] = {
    PROPERTY(group, OBJECT, "What to frame.", .roles = VTG_ROLE_GROUP),
    NUMBER(fill, 0.8, 0.01, 10, NULL,
           "The fraction of the view's shorter side that the group's sphere takes.", .flags = JUMPS),
    HALF_LIFE(half_life, 0, "Of the sphere's centre and radius.", .flags = JUMPS),
    CHOICE(mode, "dolly", modes, "Moves the eye, or changes the field of view.", .flags = JUMPS),
    LENGTH(min_distance, 0.5, "The nearest that it dollies.", .flags = JUMPS),
    LENGTH(max_distance, MAX_LENGTH, "The furthest that it dollies.", .flags = JUMPS),
    NUMBER(min_fov, DEGREES(1), MIN_FOV, MAX_FOV, "rad", "The narrowest that it zooms.", .flags = JUMPS),
    NUMBER(max_fov, DEGREES(150), MIN_FOV, MAX_FOV, "rad", "The widest that it zooms.", .flags = JUMPS),
    END_FIELDS,
};

static const field state[] = {
    NESTED(centre, vtg_follower_fields),
    NESTED(radius, vtg_lagged_fields),
    NESTED(aim, vtg_aim_fields),
    END_FIELDS,
};

const class vtg_frame_group_class = {
    .name = "FrameGroup",
    .doc = "Aims at a Group and fits its sphere in the picture.",
    .base = &vtg_modifier_class,
    .size = sizeof(frame_group),
    .roles = VTG_ROLE_MODIFIER,
    .properties = properties,
    .state = state,
    .check = check,
    .step = step,
};
