/* Holds a Camera2D's zoom limits, bounds and pixel grid: on the camera, and again on the picture that is
 * shown. */
#include "camera2d/camera2d.h"
#include "collision/way.h"

#define ON_GRID 0.01f /* of a step, which is only rounding */

static bool is_pixel_art(const camera2d *c) { return c->pixel_art.value.type == VTG_LIST; }

vtg_vec3 camera2d_half_size(const camera2d *c, const viewport *s, float zoom) {
    float along = fabsf(cosf(c->angle));
    float across = fabsf(sinf(c->angle));
    return vtg_scale(vtg_vec(along * s->width + across * s->height, across * s->width + along * s->height, 0),
                     0.5f / zoom);
}

float camera2d_limit_zoom(const camera2d *c, const viewport *s, float zoom) {
    zoom = clamp(zoom, c->min_zoom, c->max_zoom);
    if (is_pixel_art(c))
        zoom = most(floorf(least(s->width / cell_number(&c->pixel_art, 0),
                                 s->height / cell_number(&c->pixel_art, 1))),
                    1);
    if (!c->has_room || c->bounds_mode == CENTRE_BOUNDS) return zoom;
    vtg_vec3 extent = camera2d_half_size(c, s, 0.5f);
    vtg_vec3 size = vtg_sub(c->room[1], c->room[0]);
    float fitting = most(extent.x / size.x, extent.y / size.y);
    return clamp(is_pixel_art(c) ? ceilf(fitting - 1e-4f) : fitting, zoom, 1e6f);
}

static float limit_axis(float at, float *velocity, float low, float high) {
    float limited = low <= high ? clamp(at, low, high) : (low + high) / 2;
    if (limited != at) *velocity = 0;
    return clamp(limited, -MAX_COORDINATE, MAX_COORDINATE);
}

/* On each axis: a small room has less. */
static vtg_vec3 slowing_between(const camera2d *c, vtg_vec3 low, vtg_vec3 high) {
    return vec3_most(
        vec3_least(vtg_scale(vtg_sub(high, low), 0.5f), vtg_vec(c->bounds_slowing, c->bounds_slowing, 0)),
        ZERO);
}

/* The inverse of soft_clamp. */
static float unbraked(float x, float low, float high, float slowing) {
    if (slowing == 0) return x;
    if (x < low + slowing) return low - slowing + 2 * sqrtf(slowing * most(x - low, 0));
    return x > high - slowing ? high + slowing - 2 * sqrtf(slowing * most(high - x, 0)) : x;
}

void camera2d_release_brake(camera2d *c, const viewport *s) {
    c->is_unbraked = c->has_room && c->bounds_slowing > 0;
    if (c->is_unbraked && !c->has_braked) { /* it has been put here, and should stay */
        vtg_vec3 low = vtg_add(c->room[0], camera2d_half_size(c, s, c->zoom));
        vtg_vec3 high = vtg_sub(c->room[1], camera2d_half_size(c, s, c->zoom));
        vtg_vec3 slowing = slowing_between(c, low, high);
        c->centre = vtg_vec(unbraked(c->centre.x, low.x, high.x, slowing.x),
                            unbraked(c->centre.y, low.y, high.y, slowing.y), 0);
    } else if (c->is_unbraked) {
        c->centre = vtg_sub(c->centre, c->braked);
    }
    c->has_braked = c->is_unbraked;
}

void camera2d_brake(camera2d *c, const viewport *s) {
    if (!c->is_unbraked) return;
    vtg_vec3 low = vtg_add(c->room[0], camera2d_half_size(c, s, c->zoom));
    vtg_vec3 high = vec3_most(vtg_sub(c->room[1], camera2d_half_size(c, s, c->zoom)), low);
    vtg_vec3 free = c->centre;
    c->is_unbraked = false;
    c->centre = camera2d_limit_centre(c, s, vec3_soft_clamp(free, low, high, c->bounds_slowing), c->zoom,
                                      &(vtg_vec3){0});
    c->braked = vtg_sub(c->centre, free);
}

vtg_vec3 camera2d_limit_centre(const camera2d *c, const viewport *s, vtg_vec3 centre, float zoom,
                               vtg_vec3 *velocity) {
    vtg_vec3 low = {-INFINITY, -INFINITY, 0};
    vtg_vec3 high = {INFINITY, INFINITY, 0};
    if (c->has_room) {
        low = vtg_add(c->room[0], camera2d_half_size(c, s, zoom));
        high = vtg_sub(c->room[1], camera2d_half_size(c, s, zoom));
    }
    if (c->is_unbraked) {
        vtg_vec3 overrun = slowing_between(c, low, high);
        low = vtg_sub(low, overrun);
        high = vtg_add(high, overrun);
    }
    return vtg_vec(limit_axis(centre.x, &velocity->x, low.x, high.x),
                   limit_axis(centre.y, &velocity->y, low.y, high.y), centre.z);
}

/* As much of the picture as the camera's room holds. */
static vtg_vec3 half_in_polygon(const camera2d *c, const viewport *s, float zoom) {
    vtg_vec3 half = camera2d_half_size(c, s, zoom);
    vtg_vec3 whole = camera2d_half_size(c, s, c->zoom);
    if (c->rooms.half.x < whole.x) half.x = least(half.x, c->rooms.half.x);
    if (c->rooms.half.y < whole.y) half.y = least(half.y, c->rooms.half.y);
    return half;
}

/* While the camera crosses between a polygon's rooms, the polygon does not hold. */
static vtg_vec3 into_bounds(const camera2d *c, const viewport *s, vtg_vec3 eye, float zoom) {
    polygon p;
    vtg_vec3 centre = camera2d_limit_centre(c, s, vtg_vec(eye.x, eye.y, 0), zoom, &(vtg_vec3){0});
    if (rooms_polygon(&c->bounds_polygon, &p) && !(vec3_equal(centre, c->centre) && zoom >= c->zoom)) {
        bool is_crossing = !vec3_equal(c->rooms.lag, ZERO) && !polygon_holds(&p, c->centre, c->rooms.half);
        if (!is_crossing && !polygon_fit(&p, &centre, half_in_polygon(c, s, zoom))) centre = c->centre;
    }
    return vtg_vec(centre.x, centre.y, eye.z);
}

void camera2d_apply_limits(object *self, const frame *f, shot *s) {
    const camera2d *c = (camera2d *)self;
    const viewport *in = f->viewport;
    if (!value_items(&c->base.modifiers.value) || !is_ortho(s->lens)) return;
    float zoom = c->zoom;
    if (s->lens.ortho_height != in->height / zoom)
        zoom = camera2d_limit_zoom(c, in, in->height / s->lens.ortho_height);
    s->lens.ortho_height = in->height / zoom;
    s->pose.position = into_bounds(c, in, s->pose.position, zoom);
    if (c->base.boomless) s->pivot = s->pose.position;
}

static bool is_within_a_pixel(vtg_vec3 a, vtg_vec3 b, float zoom) { return vtg_distance(a, b) * zoom < 1; }

/* Round a polygon's corners, it covers the same share of its way as it would have of the straight line. False
 * if there is no way. */
static bool go_round_corners(const camera2d *c, const polygon *p, vtg_vec3 half, vtg_vec3 last,
                             vtg_vec3 *eye) {
    vtg_vec3 from = {last.x, last.y, 0};
    vtg_vec3 goal = {c->base.own_eye.x, c->base.own_eye.y, 0};
    float left = vtg_distance(vtg_vec(eye->x, eye->y, 0), goal) / most(vtg_distance(from, goal), 1e-6f);
    if (!polygon_fit(p, &from, half) || !polygon_fit(p, &goal, half)) return false;

    vtg_vec3 way[MAX_POLYGON_WAY];
    int count = polygon_way(p, from, goal, half, way);
    if (count <= 2) return count == 2;
    vtg_vec3 reached = way_point(way, count, way_length(way, count) * most(1 - left, 0));
    *eye = vtg_vec(reached.x, reached.y, eye->z);
    return true;
}

/* A blend that comes from outside the bounds is free until it is inside them. */
void camera2d_limit_travel(object *self, const frame *f, const shot *last, shot *s) {
    const camera2d *c = (camera2d *)self;
    const viewport *in = f->viewport;
    if (!is_ortho(last->lens) || !is_ortho(s->lens)) return;
    float last_zoom = in->height / last->lens.ortho_height;
    vtg_vec3 was = last->pose.position;
    if (!is_within_a_pixel(was, into_bounds(c, in, was, last_zoom), last_zoom)) return;

    polygon p;
    float zoom = in->height / s->lens.ortho_height;
    bool has_way = !rooms_polygon(&c->bounds_polygon, &p) ||
                   go_round_corners(c, &p, half_in_polygon(c, in, zoom), was, &s->pose.position);
    if (has_way) s->pose.position = into_bounds(c, in, s->pose.position, zoom);
}

static float step_of_grid(const camera2d *c, float zoom) {
    if (is_pixel_art(c)) return 1;
    return c->pixel_snap ? 1 / zoom : 0;
}

static float nearest_whole(float x) { return floorf(x + 0.5f); }

/* The picture's corner goes on the grid, since an odd size has no pixel at its centre. In steps of the grid.
 */
static vtg_vec3 corner_of(vtg_vec3 centre, const viewport *s, float zoom, float step) {
    return vtg_vec((centre.x - s->width / 2 / zoom) / step, (centre.y - s->height / 2 / zoom) / step, 0);
}

/* Rounding a hero and its camera apart would make the hero flicker between two pixels. So the camera takes
 * the pixel that keeps the hero's, if that is within one of its own, and never steps against its own motion.
 */
static float steady_pixel(float corner, float moved, float last_error, float keeping_hero) {
    float last = nearest_whole(corner - moved - last_error);
    float pixel = fabsf(keeping_hero - corner) <= 1 ? keeping_hero : nearest_whole(corner);
    return (pixel - last) * moved <= 0 && fabsf(last - corner) <= 1 ? last : pixel;
}

static vtg_vec3 centre_of(vtg_vec3 corner, const viewport *s, float zoom, float step) {
    return vtg_vec(corner.x * step + s->width / 2 / zoom, corner.y * step + s->height / 2 / zoom, 0);
}

/* The nearest corner that the bounds allow, which need not be on the grid. */
static vtg_vec3 allowed_corner(const camera2d *c, const viewport *s, float zoom, vtg_vec3 corner) {
    float step = step_of_grid(c, zoom);
    return corner_of(into_bounds(c, s, centre_of(corner, s, zoom, step), zoom), s, zoom, step);
}

static float step_inward(float pixel, float allowed) {
    return fabsf(allowed - pixel) > ON_GRID ? pixel + copysignf(1, allowed - pixel) : pixel;
}

/* A room with no play may allow no whole pixel. It then gets the same one whichever side the camera came
 * from. */
static vtg_vec3 pixel_in_bounds(const camera2d *c, const viewport *s, float zoom, vtg_vec3 pixel) {
    vtg_vec3 allowed = allowed_corner(c, s, zoom, pixel);
    vtg_vec3 inward = {step_inward(pixel.x, allowed.x), step_inward(pixel.y, allowed.y), 0};
    if (vec3_equal(inward, pixel)) return pixel;
    allowed = allowed_corner(c, s, zoom, inward);
    return vtg_vec(nearest_whole(allowed.x + ON_GRID), nearest_whole(allowed.y + ON_GRID), 0);
}

static vtg_vec3 onto_grid(camera2d *c, const viewport *s, vtg_vec3 eye, float zoom, bool is_bounded) {
    pixel_grid *g = &c->grid;
    float step = step_of_grid(c, zoom);
    vtg_vec3 corner = corner_of(eye, s, zoom, step);
    vtg_vec3 pixel = {nearest_whole(corner.x), nearest_whole(corner.y), 0};
    vtg_vec3 hero = {nearest_whole(c->hero.x / step), nearest_whole(c->hero.y / step), 0};
    if (c->has_hero && g->step == step) {
        vtg_vec3 moved = vtg_scale(vtg_sub(eye, g->last), 1 / step);
        pixel.x = steady_pixel(corner.x, moved.x, g->error.x, hero.x - g->hero_offset.x);
        pixel.y = steady_pixel(corner.y, moved.y, g->error.y, hero.y - g->hero_offset.y);
    }
    if (is_bounded) pixel = pixel_in_bounds(c, s, zoom, pixel);
    *g = (pixel_grid){vtg_sub(corner, pixel), vtg_sub(hero, pixel), eye, step};
    return vtg_add(centre_of(pixel, s, zoom, step), vtg_vec(0, 0, eye.z));
}

/* Shake cannot take the picture further out of bounds than a blend has it. */
void camera2d_finish(object *self, const frame *f, shot *s, bool alone) {
    camera2d *c = (camera2d *)self;
    const viewport *in = f->viewport;
    if (!is_ortho(s->lens)) return;
    float zoom = s->lens.ortho_height == in->height / c->zoom ? c->zoom : in->height / s->lens.ortho_height;
    vtg_vec3 outside = alone ? ZERO : vtg_sub(in->steady_eye, into_bounds(c, in, in->steady_eye, zoom));
    bool is_inside = is_within_a_pixel(outside, ZERO, zoom);
    if (is_inside) outside = ZERO;
    vtg_vec3 eye = vtg_add(into_bounds(c, in, vtg_sub(s->pose.position, outside), zoom), outside);

    if (step_of_grid(c, zoom) > 0)
        eye = onto_grid(c, in, eye, zoom, is_inside);
    else
        c->grid.step = 0;
    s->pose.position = eye;
    vtg_vec3 right = vtg_rotate(shot_with_dutch(s), RIGHT);
    bool is_turned = s->lens.dutch != 0 || !quat_equal(s->pose.rotation, c->base.raw.now.pose.rotation);
    c->shown = (shown_2d){vtg_vec(eye.x - c->centre.x, eye.y - c->centre.y, 0), logf(zoom / c->zoom),
                          is_turned ? wrap_angle(atan2f(right.y, right.x) - c->angle) : 0};
}

typedef struct mapping {
    vtg_vec3 centre, pixel; /* the same place */
    float zoom, angle;
} mapping;

static mapping mapping_of(const camera2d *c, const viewport *s) {
    const full_lens *lens = &c->base.lens;
    mapping m = {vtg_add(c->centre, c->shown.offset),
                 vtg_add(middle_of(s), vtg_vec(-lens->shift_x * s->width, lens->shift_y * s->height, 0)),
                 c->zoom * expf(c->shown.growth), c->angle + c->shown.turn};
    float step = step_of_grid(c, m.zoom);
    if (step == 0) return m;
    vtg_vec3 corner = corner_of(m.centre, s, m.zoom, step);
    m.centre = vtg_along(
        m.centre, vtg_vec(nearest_whole(corner.x) - corner.x, nearest_whole(corner.y) - corner.y, 0), step);
    return m;
}

vtg_vec3 camera2d_to_world(const camera2d *c, const viewport *s, vtg_vec3 pixel) {
    mapping m = mapping_of(c, s);
    return vtg_along(m.centre, turned_2d(vtg_sub(pixel, m.pixel), m.angle), 1 / m.zoom);
}

vtg_vec3 camera2d_to_screen(const camera2d *c, const viewport *s, vtg_vec3 point) {
    mapping m = mapping_of(c, s);
    return vtg_along(m.pixel, turned_2d(vtg_sub(point, m.centre), -m.angle), m.zoom);
}
