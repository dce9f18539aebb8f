/* Keeps a target within a dead zone in the middle of a Camera2D's view. */
#include "camera2d/camera2d.h"
#include "object/sketch.h"

typedef struct follow_controls {
    control base;
    link target;
    cell offset, dead_zone;
    vtg_vec3 look_ahead, half_life;

    bool tracking, placed; /* the target has a pose now; it has had one */
    lead ahead;
    vtg_vec3 goal;
} follow_controls;

/* The part of a gap that lies outside the zone. */
static vtg_vec3 beyond(vtg_vec3 gap, vtg_vec3 half) {
    return vtg_vec(gap.x - clamp(gap.x, -half.x, half.x), gap.y - clamp(gap.y, -half.y, half.y), 0);
}

static bool steer(object *self, const frame *f, steering *plan) {
    follow_controls *k = (follow_controls *)self;
    const camera2d *c = plan->camera;
    vtg_transform target;
    frame own = *f;
    own.fresh |= !k->tracking;
    bool moved;
    k->tracking = follow_subject(self, &k->target, f, &target, &moved);
    if (!k->tracking) return false;
    float slack = flat_slack(f->viewport->height / c->zoom);
    float furthest = most(k->look_ahead.x, k->look_ahead.y);
    vtg_vec3 goal = follow_ahead(&k->ahead, &own, target.position, moved, furthest, slack);
    if (k->look_ahead.x != k->look_ahead.y)
        goal = vtg_add(target.position,
                       vec3_times(vtg_sub(goal, target.position), vtg_scale(k->look_ahead, 1 / furthest)));
    plan->has_hero = true;
    plan->hero = vtg_vec(target.position.x, target.position.y, 0);
    goal = vtg_vec(goal.x + cell_number(&k->offset, 0), goal.y + cell_number(&k->offset, 1), 0);
    vtg_vec3 step = own.fresh ? ZERO : turned_2d(vtg_sub(goal, k->goal), -c->angle);
    k->goal = goal;

    vtg_vec3 half = vtg_scale(vtg_vec(cell_number(&k->dead_zone, 0) * f->viewport->width,
                                      cell_number(&k->dead_zone, 1) * f->viewport->height, 0),
                              0.5f / c->zoom);
    vtg_vec3 gap = turned_2d(vtg_sub(goal, c->centre), -c->angle);
    vtg_vec3 pan = ZERO;
    /* A camera that has just come on show starts at its goal; one that is handed back eases to it. */
    if (most(k->half_life.x, k->half_life.y) == 0 || plan->starting || !k->placed) {
        pan = beyond(gap, half);
    } else {
        int parts = vec3_equal(half, ZERO) ? 1 : substeps(f->dt);
        damper across = damper_for(k->half_life.x, f->dt / parts);
        damper down = damper_for(k->half_life.y, f->dt / parts);
        for (int left = parts; left > 0; left--) {
            vtg_vec3 from = beyond(vtg_along(vtg_sub(gap, pan), step, -(float)left / (float)parts), half);
            vtg_vec3 to = beyond(vtg_along(vtg_sub(gap, pan), step, -(float)(left - 1) / (float)parts), half);
            pan = vtg_add(pan, vtg_add(to, vtg_vec(damp(across, -from.x, to.x - from.x),
                                                   damp(down, -from.y, to.y - from.y), 0)));
        }
    }
    k->placed = true;
    plan->pan = turned_2d(pan, c->angle);
    return vtg_length(beyond(gap, half)) * c->zoom > 1e-3f;
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const cell *zone = &((follow_controls *)self)->dead_zone;
    sketch_zone(pen, 0.5f, 0.5f, cell_number(zone, 0), cell_number(zone, 1), COLOUR_GUIDE);
}

static vtg_value one_or_two(vtg_vec3 v, const frame *f) {
    return v.x == v.y ? vtg_number(v.x) : store_pair(f->store, v.x, v.y);
}

static vtg_value get_look_ahead(object *self, const frame *f) {
    return one_or_two(((follow_controls *)self)->look_ahead, f);
}

static vtg_value get_half_life(object *self, const frame *f) {
    return one_or_two(((follow_controls *)self)->half_life, f);
}

#define SELF follow_controls
static const field properties[] = {
    FOLLOWED(target, "Whose x and y it follows."),
    PAIR(offset, 0, -1e6, 1e6, NULL, "Added to the target's x and y."),
    VECTOR(look_ahead, 0, 0, 0, "s", "Follows where the target will be: one number, or `{ x, y }`.",
           .max = 10, .flags = PER_AXIS | TWO_AXES, .get = get_look_ahead),
    PAIR(dead_zone, 0, 0, 1, NULL,
         "The full size, as fractions of the view, of the zone in which it moves freely."),
    VECTOR(half_life, 0, 0, 0, "s", "How slowly it catches up: one number, or `{ x, y }`.",
           .max = MAX_SECONDS, .flags = PER_AXIS | TWO_AXES, .get = get_half_life),
    PRIORITY(10),
    END_FIELDS,
};

static const field state[] = {STATE(tracking, BOOL), STATE(placed, BOOL), NESTED(ahead, vtg_lead_fields),
                              MOTION(goal, POINT), END_FIELDS};

const class vtg_follow_controls_class = {
    .name = "FollowControls",
    .doc = "Makes a Camera2D follow a target.",
    .base = &vtg_control_class,
    .size = sizeof(follow_controls),
    .roles = VTG_ROLE_CONTROL,
    .properties = properties,
    .state = state,
    .steer = steer,
    .draw = draw,
};
