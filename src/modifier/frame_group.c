/* Aims at a group and fits it in the picture, by moving in and out or by zooming. */
#include "modifier/modifier.h"
#include "modifier/tracking.h"
#include "provider/group.h"

enum { DOLLY, ZOOM, DOLLY_THEN_ZOOM };

enum { SPHERE, BOX };

typedef struct frame_group {
    modifier base;
    vtg_id group;
    float fill, half_life, min_distance, max_distance, min_fov, max_fov;
    int mode, shape;

    follower centre;
    lagged radius;
    aim aim;
} frame_group;

/* The tangent of half the angle that a sphere takes up. */
static float apparent_size(float radius, float distance) {
    return tanf(asinf(least(radius / distance, 0.9999f)));
}

static float radius_of(const frame_group *g) { return most(g->radius.goal + g->radius.lag, 1e-3f); }

/* The members as the camera sees them, measured from the middle of their box. */
typedef struct lineup {
    sphere members[MAX_MEMBERS];
    size_t count;
    float wide, high; /* the shares of the picture's half height that they may take */
} lineup;

/* Gives that middle, in the world. */
static vtg_vec3 line_up(lineup *l, vtg_vec3 centre, vtg_quat facing) {
    vtg_vec3 low = {INFINITY, INFINITY, INFINITY};
    vtg_vec3 high = vtg_scale(low, -1);
    for (sphere *each = l->members; each < l->members + l->count; each++) {
        vtg_vec3 reach = {each->radius, each->radius, each->radius};
        each->centre = vtg_rotate(vtg_conjugate(facing), vtg_sub(each->centre, centre));
        low = vec3_least(low, vtg_sub(each->centre, reach));
        high = vec3_most(high, vtg_add(each->centre, reach));
    }
    vtg_vec3 middle = vtg_lerp(low, high, 0.5f);
    for (size_t i = 0; i < l->count; i++) l->members[i].centre = vtg_sub(l->members[i].centre, middle);
    return vtg_place((vtg_transform){centre, facing}, middle);
}

static float distance_to_fit(const lineup *l, float tangent) {
    float distance = 0;
    for (size_t i = 0; i < 2 * l->count; i++) {
        const sphere *each = &l->members[i / 2];
        float slope = tangent * (i % 2 ? l->high : l->wide);
        float reach =
            fabsf(i % 2 ? each->centre.y : each->centre.x) + each->radius * sqrtf(1 + slope * slope);
        distance = most(distance, reach / slope + each->centre.z);
    }
    return distance;
}

/* Half the picture's height at a depth of 1; or with no distance, in an orthographic one. */
static float size_to_fit(const lineup *l, float distance) {
    float size = 0;
    for (size_t i = 0; i < 2 * l->count; i++) {
        const sphere *each = &l->members[i / 2];
        float aside = fabsf(i % 2 ? each->centre.y : each->centre.x);
        float depth = most(distance - each->centre.z, 1e-3f);
        float angle = atanf(aside / depth) + asinf(least(each->radius / hypotf(aside, depth), 1));
        size = most(size, (distance > 0 ? tanf(least(angle, 1.55f)) : aside + each->radius) /
                              (i % 2 ? l->high : l->wide));
    }
    return size;
}

/* The sphere that would be framed as the box should be. */
static sphere as_sphere(const frame_group *g, const frame *f, const shot *s, vtg_vec3 centre, float share) {
    lineup l = {.wide = g->fill * viewport_aspect(f->viewport), .high = g->fill};
    l.count = group_members(g->group, f, l.members);
    shot aimed = *s;
    if (!is_ortho(s->lens))
        aimed.pose.rotation =
            vtg_look_at(s->pose.position, centre, steady_up(viewport_up(f->viewport), s->pose.rotation))
                .rotation;
    centre = line_up(&l, centre, shot_with_dutch(&aimed));
    if (is_ortho(s->lens)) return (sphere){centre, size_to_fit(&l, 0) * share};

    float tangent = tanf(s->lens.fov / 2);
    float distance = g->mode == ZOOM ? vtg_distance(centre, s->pose.position) : distance_to_fit(&l, tangent);
    if (g->mode == DOLLY_THEN_ZOOM) distance = clamp(distance, g->min_distance, g->max_distance);
    if (g->mode != DOLLY) tangent = size_to_fit(&l, most(distance, 1e-3f));
    return (sphere){centre, distance * sinf(atanf(share * tangent))};
}

static bool step(object *self, const frame *f, shot *s) {
    frame_group *g = (frame_group *)self;
    sphere bounds;
    if (!group_sphere(g->group, f, &bounds)) return g->group && modifier_hold(&g->base, f, s);
    float aspect = viewport_aspect(f->viewport);
    float share = g->fill * least(aspect, 1); /* of the picture's height */
    if (g->shape == BOX) bounds = as_sphere(g, f, s, bounds.centre, share);
    bool is_shifted = s->lens.shift_x != 0 || s->lens.shift_y != 0;
    vtg_vec3 centre = follow_point(&g->centre, f, bounds.centre, g->half_life);
    follow_number(&g->radius, f, bounds.radius, g->half_life, false);
    vtg_vec3 gap = vtg_sub(centre, s->pose.position);
    float radius = radius_of(g);

    s->subject = centre;
    s->has_subject = true;
    if (is_ortho(s->lens)) {
        s->pose.position = vtg_add(s->pose.position, vec3_across(gap, vtg_rotate(s->pose.rotation, FORWARD)));
        s->lens.ortho_height = 2 * radius / share;
        vtg_vec3 middle = lens_ray(s->lens, aspect, 0, 0);
        if (is_shifted) s->pose.position = vtg_place(s->pose, vtg_vec(-middle.x, -middle.y, 0));
        return true;
    }

    s->pose.rotation = aim_along(&g->aim, f, gap, steady_up(viewport_up(f->viewport), s->pose.rotation), 0);
    /* A camera that passes close to the centre swings round it quickly. */
    if (vtg_length(gap) < radius) say_jumped(f);
    float distance = vtg_length(gap);
    bool zooms = g->mode == ZOOM;
    if (!zooms) {
        float fitting = radius / sinf(atanf(share * tanf(s->lens.fov / 2)));
        distance = clamp(fitting, g->min_distance, g->max_distance);
        s->pose.position = vtg_along(centre, vtg_rotate(s->pose.rotation, FORWARD), -distance);
        zooms = g->mode == DOLLY_THEN_ZOOM && distance != fitting;
    }
    if (zooms)
        s->lens.fov = clamp(2 * atanf(apparent_size(radius, distance) / share), g->min_fov, g->max_fov);
    if (is_shifted)
        s->pose.rotation =
            rotation_aiming(f->viewport->basis, s->pose.rotation, lens_ray(s->lens, aspect, 0, 0),
                            vtg_sub(centre, s->pose.position));
    return true;
}

/* From wherever the eye has ended up, the group keeps its place and its size in the picture. */
static void reframe(object *self, const frame *f, const shot *was, shot *s, bool by_wall) {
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

static const char *const modes[] = {"dolly", "zoom", "dolly_then_zoom", NULL};
static const char *const shapes[] = {"sphere", "box", NULL};

#define SELF frame_group
static const field properties[] = {
    PROPERTY(group, OBJECT, "What to frame.", .roles = VTG_ROLE_GROUP, .flags = VTG_FOLLOWED),
    NUMBER(
        fill, 0.8, 0.01, 10, NULL,
        "The fraction of the view's shorter side that the group's sphere takes; or of the width or the height, that its box does."),
    HALF_LIFE(half_life, 0, "How far it lags behind the group's centre and size."),
    CHOICE(
        mode, "dolly", modes,
        "Whether it moves the eye, changes the field of view, or zooms once a distance limit stops the eye."),
    CHOICE(shape, "sphere", shapes, "Fits the group's sphere, or its members' extent in the picture."),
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
    .reframe = reframe,
};
