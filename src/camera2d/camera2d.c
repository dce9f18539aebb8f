/* Looks down on the XY plane, orthographically, with y running down the screen. */
#include "camera2d/camera2d.h"

#include "object/sketch.h"

#define ROOM_HALF_LIFE 0.15f /* the least, of a move between a polygon's rooms */

void camera2d_move(camera2d *c, const viewport *s, const steering *plan) {
    float was = camera2d_limit_zoom(c, s, c->asked_zoom);
    c->zoom = plan->zoom != 0 ? camera2d_limit_zoom(c, s, was * expf(plan->zoom)) : was;
    if (c->zoom != was) c->asked_zoom = c->zoom;
    if (plan->anchored)
        c->centre = vtg_along(c->centre, turned_2d(vtg_sub(plan->anchor, middle_of(s)), c->angle),
                              1 / was - 1 / c->zoom);
    c->centre = camera2d_limit_centre(c, s, vtg_vec(c->centre.x + plan->pan.x, c->centre.y + plan->pan.y, 0),
                                      c->zoom, &c->velocity);
    c->has_wish &= plan->zoom == 0 && vec3_equal(plan->pan, ZERO);
}

static void ease_room(camera2d *c, float keep) {
    bool had_room = c->has_room;
    c->has_room = c->bounds.value.type == VTG_LIST;
    for (size_t i = 0; c->has_room && i < 2; i++) {
        vtg_vec3 corner = {cell_number(&c->bounds, 2 * i), cell_number(&c->bounds, 2 * i + 1), 0};
        c->room[i] = vtg_lerp(corner, c->room[i], had_room ? keep : 0);
    }
}

static void compose_shot(const camera2d *c, const viewport *s, shot *out) {
    shot_from_eye(out, vtg_vec(c->centre.x, c->centre.y, -EYE_DEPTH));
    out->pose.rotation = (vtg_quat){cosf(c->angle / 2), sinf(c->angle / 2), 0, 0};
    out->lens.ortho_height = s->height / c->zoom;
}

/* A camera that follows goes on as if there were no polygon, so that it cannot be left behind in a room. */
static void keep_in_polygon(camera2d *c, const frame *f, const polygon *p) {
    float keep = (float)vtg_decay(most(c->bounds_half_life, ROOM_HALF_LIFE), f->dt);
    vtg_vec3 free = c->centre;
    c->rooms.known &= !f->fresh && !c->base.carried;
    c->centre = rooms_step(&c->rooms, p, free, camera2d_half_size(c, f->viewport, c->zoom),
                           c->has_hero ? &c->hero : NULL, keep);
    if (c->has_hero) return;
    c->rooms.free = c->rooms.goal;
    c->velocity = vec3_across(c->velocity, vtg_normalize(vtg_sub(free, c->rooms.goal)));
}

static bool step(object *self, const frame *f, shot *s) {
    camera2d *c = (camera2d *)self;
    polygon p;
    bool has_polygon = rooms_polygon(&c->bounds_polygon, &p);
    vtg_vec3 last = vtg_add(c->rooms.goal, c->rooms.lag);
    if (c->has_wish) c->centre = c->wish;
    if (has_polygon && c->rooms.known && !c->base.carried)
        c->centre = vtg_add(c->rooms.free, vtg_sub(c->centre, last));
    c->has_wish = false;
    c->rooms.known &= has_polygon;
    ease_room(c, f->fresh ? 0 : (float)vtg_decay(c->bounds_half_life, f->dt));
    c->zoom = camera2d_limit_zoom(c, f->viewport, c->asked_zoom);

    c->centre = vtg_sub(c->centre, headway_lost(&c->headway, &c->base, f));
    vtg_vec3 start = c->centre;
    camera2d_release_brake(c, f->viewport);
    steering plan = camera2d_steer(c, f);
    c->velocity = plan.velocity;
    c->zoom_velocity = plan.zoom_velocity;
    c->has_hero = plan.has_hero;
    c->hero = plan.hero;
    camera2d_move(c, f->viewport, &plan);
    camera2d_brake(c, f->viewport);
    if (has_polygon) keep_in_polygon(c, f, &p);
    if (!vec3_equal(plan.pan, ZERO)) {
        vtg_vec3 eye = modifiers_bound(&c->base.modifiers, f->store,
                                       vtg_vec(c->centre.x, c->centre.y, -EYE_DEPTH), true);
        c->centre = vtg_vec(eye.x, eye.y, 0);
        if (!has_polygon || !c->has_hero) c->headway.move = vtg_sub(c->centre, start);
    }
    c->shown = (shown_2d){ZERO, 0, 0};
    compose_shot(c, f->viewport, s);
    return true;
}

/* From another 2D camera it takes the place as its own. */
static bool adopt(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    camera2d *c = (camera2d *)self;
    if (vtg_rotate(pose.rotation, FORWARD).z > 0.999f) {
        c->centre = vtg_vec(pose.position.x, pose.position.y, 0);
        c->has_wish = c->has_braked = false;
        c->rooms.known = false;
    }
    return false;
}

static vtg_result check(object *self, store *s) {
    const camera2d *c = (camera2d *)self;
    const cell *b = &c->bounds;
    if (b->value.type == VTG_LIST &&
        !(cell_number(b, 0) < cell_number(b, 2) && cell_number(b, 1) < cell_number(b, 3)))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT,
                    "bounds: expected {x0, y0, x1, y1} with x0 < x1 and y0 < y1");
    TRY(rooms_check(&c->bounds_polygon.value, &s->heap));
    return check_order(s, "min_zoom", c->min_zoom, "max_zoom", c->max_zoom);
}

static void note_wish(camera2d *c) {
    if (!c->has_wish) c->wish = c->centre;
    c->has_wish = !c->base.base.stepped;
    c->has_braked = false;
    c->rooms.known = false;
}

static void wrote_x(object *self, const frame *f) {
    note_wish((camera2d *)self);
    ((camera2d *)self)->wish.x = ((camera2d *)self)->centre.x;
}

static void wrote_y(object *self, const frame *f) {
    note_wish((camera2d *)self);
    ((camera2d *)self)->wish.y = ((camera2d *)self)->centre.y;
}

/* Its points become vec3s, so that an origin shift finds them. */
static void wrote_polygon(object *self, const frame *f) {
    camera2d *c = (camera2d *)self;
    const vtg_value *points = &c->bounds_polygon.value;
    for (size_t i = 0; i < value_items(points); i++) {
        double xy[2];
        const vtg_value *point = &points->items[i];
        if (point->type == VTG_LIST && value_number(point->items, &xy[0]) &&
            value_number(point->items + 1, &xy[1]))
            value_own_items(points)[i] = vtg_vec3_value(vtg_vec((float)xy[0], (float)xy[1], 0));
    }
    if (c->bounds_half_life > 0 || !c->rooms.known) return;
    c->centre = c->rooms.free;
    c->rooms.known = false;
}

static vtg_value get_zoom(object *self, const frame *f) {
    const camera2d *c = (camera2d *)self;
    return vtg_number(camera2d_limit_zoom(c, f->viewport, c->asked_zoom));
}

static vtg_value get_remainder(object *self, const frame *f) {
    const pixel_grid *grid = &((camera2d *)self)->grid;
    return store_pair(f->store, grid->error.x * grid->step, grid->error.y * grid->step);
}

static void adjust(object *self, const frame *f) {
    camera2d *c = (camera2d *)self;
    shot first;
    ease_room(c, c->bounds_half_life > 0 && c->base.running ? 1 : 0);
    camera2d_move(c, f->viewport, &(steering){0});
    compose_shot(c, f->viewport, &first);
    camera_preview(&c->base, first.pose);
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const camera2d *c = (camera2d *)self;
    vtg_vec3 a = c->room[0];
    vtg_vec3 b = c->room[1];
    vtg_vec3 corners[] = {a, {b.x, a.y, 0}, b, {a.x, b.y, 0}};
    for (int i = 0; c->has_room && i < 4; i++)
        sketch_line(pen, corners[i], corners[(i + 1) % 4], COLOUR_BOUNDS);
    polygon p;
    for (int i = 0; rooms_polygon(&c->bounds_polygon, &p) && i < p.count; i++)
        sketch_line(pen, p.points[i], p.points[(i + 1) % p.count], COLOUR_BOUNDS);
}

static const char *const bounds_modes[] = {"fit", "centre", NULL};

#define SELF camera2d
static const field properties[] = {
    {ALIAS("x", centre.x, NUMBER), .min = -1e9, .max = 1e9, .flags = NO_STORAGE | WORLD_X, .wrote = wrote_x,
     .doc = "The centre of the view, rightward."},
    {ALIAS("y", centre.y, NUMBER), .min = -1e9, .max = 1e9, .flags = NO_STORAGE | WORLD_Y, .wrote = wrote_y,
     .doc = "The centre of the view, downward."},
    {ALIAS("zoom", asked_zoom, NUMBER), .initial = NUMBER_VALUE(1), .min = 1e-6, .max = 1e6,
     .unit = "pixels/unit", .get = get_zoom,
     .doc = "It reads as the limits and the bounds allow, and comes back to what was asked when they do."},
    NUMBER(angle, 0, -1e6, 1e6, "rad", "Positive turns the camera clockwise."),
    NUMBER(min_zoom, 0.1, 1e-6, 1e6, "pixels/unit", "The furthest out."),
    NUMBER(max_zoom, 10, 1e-6, 1e6, "pixels/unit", "The furthest in."),
    PROPERTY(bounds, NUMBERS, "`{x0, y0, x1, y1}`, which the visible rectangle stays inside.", .fewest = 4,
             .most = 4, .min = -1e9, .max = 1e9, .flags = IN_WORLD),
    PROPERTY(
        bounds_polygon, DATA,
        "Up to 256 `{ x, y }`, which the visible rectangle stays inside. A room that is smaller is centred.",
        .flags = IN_WORLD, .wrote = wrote_polygon),
    CHOICE(bounds_mode, "fit", bounds_modes,
           "In a room smaller than the view: zooms in to fit it, or centres it."),
    HALF_LIFE(bounds_half_life, 0, "How slowly it moves from old bounds to new."),
    NUMBER(bounds_slowing, 0, 0, MAX_COORDINATE, NULL,
           "The distance from the end of its `bounds` over which it brakes.", .flags = SHADOWABLE),
    HALF_LIFE(coast_half_life, 0.15, "How slowly a fling loses speed."),
    BOOLEAN(pixel_snap, false, "Shows the world at whole pixels."),
    PROPERTY(
        pixel_art, NUMBERS,
        "`{ width, height }` in units. It takes the largest whole zoom at which that fits, and shows the world at whole units.",
        .fewest = 2, .most = 2, .min = 1, .max = 1e6),
    COMPUTED("remainder", NUMBERS, get_remainder,
             "The true centre less the one on the pixel grid, in units, for a host that scrolls smoothly."),
    PROPERTY(controls, OBJECTS, "What may move it. A fling counts as a control of priority 12.",
             .roles = VTG_ROLE_CONTROL, .most = 32, .flags = VTG_FOLLOWED),
    END_FIELDS,
};

static const field state[] = {
    MOTION(centre, POINT),
    STATE(velocity, VECTOR),
    STATE(zoom_velocity, NUMBER),
    STATE(has_room, BOOL),
    STATE(braked, VECTOR),
    STATE(has_braked, BOOL),
    STATE_WITH(room, POINT, ARRAY_OF(room)),

    NESTED(rooms, vtg_rooms_fields),
    STATE(wish, POINT),
    STATE(has_wish, BOOL),
    STATE(grid.error, VECTOR),
    STATE(grid.hero_offset, VECTOR),
    STATE(grid.last, POINT),
    STATE(grid.step, NUMBER),
    NESTED(headway, vtg_headway_fields),
    END_FIELDS,
};

const class vtg_camera2d_class = {
    .name = "Camera2D",
    .doc = "An orthographic view of the XY plane, which controls move.",
    .base = &vtg_camera_class,
    .size = sizeof(camera2d),
    .roles = CAMERA_ROLES | KEEPS_PLACE,
    .properties = properties,
    .methods = vtg_camera2d_methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .sample = camera_sample,
    .input = camera2d_input,
    .step = step,
    .apply_limits = camera2d_apply_limits,
    .limit_travel = camera2d_limit_travel,
    .finish = camera2d_finish,
    .adopt = adopt,
    .draw = draw,
};
