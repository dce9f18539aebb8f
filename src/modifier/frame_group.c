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

/* The tangent of half the angle that a sphere takes up. */
static float apparent_size(float radius, float distance) {
    return tanf(asinf(least(radius / distance, 0.9999f)));
}

static float radius_of(const frame_group *g) { return most(g->radius.goal + g->radius.lag, 1e-3f); }

static bool step(object *self, const frame *f, shot *s) {
    frame_group *g = (frame_group *)self;
    sphere bounds;
    if (!group_sphere(g->group, f, &bounds)) return g->group && modifier_hold(&g->base, f, s);
    vtg_vec3 centre = follow_point(&g->centre, f, bounds.centre, g->half_life);
    follow_number(&g->radius, f, bounds.radius, g->half_life, false);
    vtg_vec3 gap = vtg_sub(centre, s->pose.position);
    float radius = radius_of(g);
    float share = g->fill * least(viewport_aspect(f->viewport), 1); /* of the picture's height */
    s->subject = centre;
    s->has_subject = true;
    if (is_ortho(s->lens)) {
        s->pose.position = vtg_add(s->pose.position, vec3_across(gap, vtg_rotate(s->pose.rotation, FORWARD)));
        s->lens.ortho_height = 2 * radius / share;
        return true;
    }

    s->pose.rotation = aim_along(&g->aim, f, gap, steady_up(viewport_up(f->viewport), s->pose.rotation), 0);
    /* A camera that passes close to the centre swings round it quickly. */
    if (vtg_length(gap) < radius) say_jumped(f);
    if (g->mode == ZOOM) {
        s->lens.fov =
            clamp(2 * atanf(apparent_size(radius, vtg_length(gap)) / share), g->min_fov, g->max_fov);
    } else {
        float distance = radius / sinf(atanf(share * tanf(s->lens.fov / 2)));
        distance = clamp(distance, g->min_distance, g->max_distance);
        s->pose.position = vtg_along(centre, vtg_rotate(s->pose.rotation, FORWARD), -distance);
    }
    return true;
}

/* From wherever the eye has ended up, the group keeps its place and its size in the picture. */
static void amend(object *self, const frame *f, const shot *was, shot *s, bool by_wall) {
    const frame_group *g = (frame_group *)self;
    vtg_vec3 centre = g->base.made.subject;
    if (is_ortho(s->lens)) return;
    s->pose.rotation = was->pose.rotation;
    shot_keep_in_sight(s, was->pose.position, centre, f->viewport->basis);
    float growth = apparent_size(radius_of(g), vtg_distance(centre, s->pose.position)) /
                   apparent_size(radius_of(g), vtg_distance(centre, was->pose.position));
    float fov = 2 * atanf(tanf(was->lens.fov / 2) * growth);
    s->lens.fov = clamp(fov, least(g->min_fov, was->lens.fov), most(g->max_fov, was->lens.fov));
}

static vtg_result check(object *self, store *s) {
    const frame_group *g = (frame_group *)self;
    TRY(check_order(s, "min_distance", g->min_distance, "max_distance", g->max_distance));
    return check_order(s, "min_fov", g->min_fov, "max_fov", g->max_fov);
}

static const char *const modes[] = {"dolly", "zoom", NULL};

#define SELF frame_group
static const field properties[] = {
    PROPERTY(group, OBJECT, "What to frame.", .roles = VTG_ROLE_GROUP, .flags = VTG_FOLLOWED),
    NUMBER(fill, 0.8, 0.01, 10, NULL,
           "The fraction of the view's shorter side that the group's sphere takes."),
    HALF_LIFE(half_life, 0, "Of the sphere's centre and radius."),
    CHOICE(mode, "dolly", modes, "Moves the eye, or changes the field of view."),
    LENGTH(min_distance, 0.5, "The nearest that it dollies."),
    LENGTH(max_distance, MAX_LENGTH, "The furthest that it dollies."),
    NUMBER(min_fov, DEGREES(1), MIN_FOV, MAX_FOV, "rad", "The narrowest that it zooms."),
    NUMBER(max_fov, DEGREES(150), MIN_FOV, MAX_FOV, "rad",
           "The widest that it zooms, also when a wall stops its dolly."),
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
    .amend = amend,
};
