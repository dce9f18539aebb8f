/* Looks down on the XY plane, orthographically, with y running down the screen. */
#include "camera2d/camera2d.h"

#include "object/sketch.h"

enum { FIT, CENTRE };

#define DEPTH 100.0f         /* of the eye in front of the plane */
#define COAST_PRIORITY 12.0f /* a fling outranks following, and gives way to the player */

static vtg_vec3 middle_of(const viewport *s) { return vtg_vec(s->x + s->width / 2, s->y + s->height / 2, 0); }

/* With pixel_snap, the view's top left corner falls on a whole pixel. */
static vtg_vec3 on_grid(vtg_vec3 centre, float zoom, const viewport *s) {
    return vtg_vec((roundf(centre.x * zoom - s->width / 2) + s->width / 2) / zoom,
                   (roundf(centre.y * zoom - s->height / 2) + s->height / 2) / zoom, centre.z);
}

static vtg_vec3 shown_centre(const camera2d *c, const viewport *s) {
    return c->pixel_snap ? on_grid(c->centre, c->zoom, s) : c->centre;
}

vtg_vec3 camera2d_to_world(const camera2d *c, const viewport *s, vtg_vec3 pixel) {
    return vtg_along(shown_centre(c, s), turned_2d(vtg_sub(pixel, middle_of(s)), c->angle), 1 / c->zoom);
}

vtg_vec3 camera2d_to_screen(const camera2d *c, const viewport *s, vtg_vec3 point) {
    return vtg_along(middle_of(s), turned_2d(vtg_sub(point, shown_centre(c, s)), -c->angle), c->zoom);
}

/* The pixel size of the upright box round the turned view. */
static vtg_vec3 extent_of(const camera2d *c, const viewport *s) {
    float along = fabsf(cosf(c->angle));
    float across = fabsf(sinf(c->angle));
    return vtg_vec(along * s->width + across * s->height, across * s->width + along * s->height, 0);
}

static float limit_zoom(const camera2d *c, const viewport *s, float zoom) {
    zoom = clamp(zoom, c->min_zoom, c->max_zoom);
    if (!c->has_room || c->bounds_mode == CENTRE) return zoom;
    vtg_vec3 extent = extent_of(c, s);
    vtg_vec3 size = vtg_sub(c->room[1], c->room[0]);
    return clamp(most(extent.x / size.x, extent.y / size.y), zoom, 1e6f);
}

static float limit_axis(float at, float *velocity, float low, float high) {
    float limited = low <= high ? clamp(at, low, high) : (low + high) / 2;
    if (limited != at) *velocity = 0;
    return clamp(limited, -MAX_COORDINATE, MAX_COORDINATE);
}

/* The nearest centre from which all that is seen is inside the bounds. A limit stops `velocity`. */
static vtg_vec3 into_room(const camera2d *c, const viewport *s, vtg_vec3 centre, float zoom,
                          vtg_vec3 *velocity) {
    vtg_vec3 low = {-INFINITY, -INFINITY, 0};
    vtg_vec3 high = {INFINITY, INFINITY, 0};
    if (c->has_room) {
        low = vtg_along(c->room[0], extent_of(c, s), 0.5f / zoom);
        high = vtg_along(c->room[1], extent_of(c, s), -0.5f / zoom);
    }
    return vtg_vec(limit_axis(centre.x, &velocity->x, low.x, high.x),
                   limit_axis(centre.y, &velocity->y, low.y, high.y), centre.z);
}

void camera2d_move(camera2d *c, const viewport *s, const steering *plan) {
    float zoom = limit_zoom(c, s, plan->zoom != 0 ? c->zoom * expf(plan->zoom) : c->zoom);
    if (plan->anchored)
        c->centre = vtg_along(c->centre, turned_2d(vtg_sub(plan->anchor, middle_of(s)), c->angle),
                              1 / c->zoom - 1 / zoom);
    c->zoom = zoom;
    c->centre =
        into_room(c, s, vtg_vec(c->centre.x + plan->pan.x, c->centre.y + plan->pan.y, 0), zoom, &c->velocity);
}

static void ease_room(camera2d *c, float keep) {
    bool had_room = c->has_room;
    c->has_room = c->bounds.value.type == VTG_LIST;
    for (size_t i = 0; c->has_room && i < 2; i++) {
        vtg_vec3 corner = {cell_number(&c->bounds, 2 * i), cell_number(&c->bounds, 2 * i + 1), 0};
        c->room[i] = vtg_lerp(corner, c->room[i], had_room ? keep : 0);
    }
}

static control *control_at(const camera2d *c, const frame *f, size_t index) {
    return (control *)store_get_as(f->store, c->controls.value.items[index].id, VTG_ROLE_CONTROL);
}

static steering coasting(const camera2d *c, const frame *f) {
    steering plan = {.velocity = c->velocity, .zoom_velocity = c->zoom_velocity};
    plan.pan = vtg_vec(coast(&plan.velocity.x, 0, c->coast_half_life, f->dt),
                       coast(&plan.velocity.y, 0, c->coast_half_life, f->dt), 0);
    plan.zoom = coast(&plan.zoom_velocity, 0, c->coast_half_life, f->dt);
    if (vtg_length(plan.velocity) * c->zoom < 0.02f) plan.velocity = ZERO;
    if (fabsf(plan.zoom_velocity) < 1e-4f) plan.zoom_velocity = 0;
    return plan;
}

/* Every control is asked, so that each keeps up with what it watches. */
static steering choose(camera2d *c, const frame *f) {
    steering best = coasting(c, f);
    float priority = vec3_equal(c->velocity, ZERO) && c->zoom_velocity == 0 ? -INFINITY : COAST_PRIORITY;
    const control *winner = NULL;
    for (size_t i = 0; i < value_items(&c->controls.value); i++) {
        control *each = control_at(c, f, i);
        if (!each || !each->active) continue;
        steering plan = {.camera = c, .starting = f->fresh && !c->base.just_matched};
        frame own = *f;
        own.fresh |= each->base.stepped + 1 != f->store->frame;
        each->base.stepped = f->store->frame;
        say_for(f, &each->base);
        bool wants = each->base.class->steer(&each->base, &own, &plan);
        if (wants && each->priority > priority) {
            best = plan;
            priority = each->priority;
            winner = each;
        }
    }
    for (size_t i = 0; i < value_items(&c->controls.value); i++) {
        control *each = control_at(c, f, i);
        if (!each || (f->dt == 0 && !winner)) continue;
        if (each == winner && !each->moving) {
            store_call_later(f, each->on_start, vtg_object(each->base.id));
            say_jumped(f);
        }
        each->moving = each == winner;
    }
    return best;
}

static void compose_shot(const camera2d *c, const viewport *s, shot *out) {
    vtg_vec3 centre = shown_centre(c, s);
    shot_from_eye(out, vtg_vec(centre.x, centre.y, -DEPTH));
    out->pose.rotation = (vtg_quat){cosf(c->angle / 2), sinf(c->angle / 2), 0, 0};
    out->lens.ortho_height = s->height / c->zoom;
}

static bool step(object *self, const frame *f, shot *s) {
    camera2d *c = (camera2d *)self;
    ease_room(c, f->fresh ? 0 : (float)vtg_decay(c->bounds_half_life, f->dt));
    steering plan = choose(c, f);
    c->velocity = plan.velocity;
    c->zoom_velocity = plan.zoom_velocity;
    camera2d_move(c, f->viewport, &plan);
    if (!vec3_equal(plan.pan, ZERO)) {
        vtg_vec3 eye =
            modifiers_bound(&c->base.modifiers, f->store, vtg_vec(c->centre.x, c->centre.y, -DEPTH));
        c->centre = vtg_vec(eye.x, eye.y, 0);
    }
    compose_shot(c, f->viewport, s);
    return true;
}

/* Modifiers, blends and shake come after `step`, so the bounds and the grid are held again here. On its way
 * from another camera, the picture is still outside the bounds. */
static void finish(object *self, const frame *f, shot *s, bool alone) {
    const camera2d *c = (camera2d *)self;
    vtg_vec3 centre = shown_centre(c, f->viewport);
    bool is_own = s->pose.position.x == centre.x && s->pose.position.y == centre.y;
    if (!is_ortho(s->lens) || is_own) return;
    float zoom = f->viewport->height / s->lens.ortho_height;
    if (alone) s->pose.position = into_room(c, f->viewport, s->pose.position, zoom, &(vtg_vec3){0});
    if (c->pixel_snap) s->pose.position = on_grid(s->pose.position, zoom, f->viewport);
}

static bool input(object *self, const frame *f, const event *e) {
    const camera2d *c = (camera2d *)self;
    bool used = false;
    for (size_t i = 0; i < value_items(&c->controls.value); i++) {
        control *each = control_at(c, f, i);
        if (each && each->active && each->base.class->input)
            used |= each->base.class->input(&each->base, f, e);
    }
    return used;
}

/* From another 2D camera it takes the place as its own. */
static bool adopt(object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity) {
    camera2d *c = (camera2d *)self;
    if (vtg_rotate(pose.rotation, FORWARD).z > 0.999f)
        c->centre = vtg_vec(pose.position.x, pose.position.y, 0);
    return false;
}

static vtg_result check(object *self, store *s) {
    const camera2d *c = (camera2d *)self;
    const cell *b = &c->bounds;
    if (b->value.type == VTG_LIST &&
        !(cell_number(b, 0) < cell_number(b, 2) && cell_number(b, 1) < cell_number(b, 3)))
        return FAIL(&s->heap, VTG_ERROR_ARGUMENT,
                    "bounds: expected {x0, y0, x1, y1} with x0 < x1 and y0 < y1");
    return check_order(s, "min_zoom", c->min_zoom, "max_zoom", c->max_zoom);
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
}

static const char *const bounds_modes[] = {"fit", "centre", NULL};

#define SELF camera2d
static const field properties[] = {
    {ALIAS("x", centre.x, NUMBER), .min = -1e9, .max = 1e9, .flags = NO_STORAGE | WORLD_X,
     .doc = "The centre of the view."},
    {ALIAS("y", centre.y, NUMBER), .min = -1e9, .max = 1e9, .flags = NO_STORAGE | WORLD_Y,
     .doc = "It runs down."},
    NUMBER(zoom, 1, 1e-6, 1e6, "pixels/unit", "It is kept within its limits and the bounds."),
    NUMBER(angle, 0, -1e6, 1e6, "rad", "Positive turns the camera clockwise."),
    NUMBER(min_zoom, 0.1, 1e-6, 1e6, "pixels/unit", "The furthest out."),
    NUMBER(max_zoom, 10, 1e-6, 1e6, "pixels/unit", "The furthest in."),
    PROPERTY(bounds, NUMBERS, "`{x0, y0, x1, y1}`, which the visible rectangle stays inside.", .fewest = 4,
             .most = 4, .min = -1e9, .max = 1e9, .flags = IN_WORLD),
    CHOICE(bounds_mode, "fit", bounds_modes,
           "In a room smaller than the view: zooms in to fit it, or centres it."),
    HALF_LIFE(bounds_half_life, 0, "Of the move from old bounds to new."),
    HALF_LIFE(coast_half_life, 0.15, "Of a fling."),
    BOOLEAN(pixel_snap, false, "Shows the world at whole pixels."),
    PROPERTY(controls, OBJECTS, "What may move it. A fling counts as a control of priority 12.",
             .roles = VTG_ROLE_CONTROL, .most = 32, .flags = VTG_FOLLOWED),
    END_FIELDS,
};

static const field state[] = {
    MOTION(centre, POINT),
    STATE(velocity, VECTOR),
    STATE(zoom_velocity, NUMBER),
    STATE(has_room, BOOL),
    STATE_WITH(room, POINT, ARRAY_OF(room)),
    END_FIELDS,
};

const class vtg_camera2d_class = {
    .name = "Camera2D",
    .doc = "An orthographic view of the XY plane, which controls move.",
    .base = &vtg_camera_class,
    .size = sizeof(camera2d),
    .roles = CAMERA_ROLES,
    .properties = properties,
    .state = state,
    .check = check,
    .adjust = adjust,
    .sample = camera_sample,
    .input = input,
    .step = step,
    .finish = finish,
    .adopt = adopt,
    .draw = draw,
};
#undef SELF

#define SELF control
static const field control_properties[] = {
    BOOLEAN(active, true, "False skips it."),
    NUMBER(priority, 0, 0, 0, NULL, "Of the controls that want to move the camera, only the highest does."),
    PROPERTY(on_start, FUNCTION, "Called with the control each time that it starts to move the camera."),
    BOOLEAN(moving, false, "It moved the camera in the last frame.", .flags = VTG_READ_ONLY),
    COMPUTED("view", OBJECT, provider_get_view, "For a class that a script defines: the view being served.",
             .roles = VTG_ROLE_VIEW),
    END_FIELDS,
};

const class vtg_control_class = {
    .name = "Control",
    .doc = "What every control of a Camera2D has.",
    .base = &vtg_object_class,
    .size = sizeof(control),
    .roles = VTG_ROLE_CONTROL | NOT_MADE,
    .properties = control_properties,
};
