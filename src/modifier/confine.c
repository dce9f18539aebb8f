/* Keeps the eye inside a box, or over a polygon on the ground. */
#include "modifier/modifier.h"
#include "object/sketch.h"

typedef struct confine {
    modifier base;
    vtg_vec3 min, max;
    cell polygon;
} confine;

static vtg_vec3 corner_at(const confine *c, size_t index, float height) {
    vtg_vec3 corner = c->polygon.value.items[index < c->polygon.value.size ? index : 0].vec3;
    return vtg_vec(corner.x, height, corner.z);
}

static vtg_vec3 into_polygon(const confine *c, vtg_vec3 eye) {
    vtg_vec3 nearest = corner_at(c, 0, eye.y);
    bool inside = false;
    for (size_t i = 0; i < c->polygon.value.size; i++) {
        vtg_vec3 a = corner_at(c, i, eye.y);
        vtg_vec3 b = corner_at(c, i + 1, eye.y);
        vtg_vec3 on_edge = segment_nearest(a, b, eye);
        if ((a.z > eye.z) != (b.z > eye.z) && eye.x < mix(a.x, b.x, (eye.z - a.z) / (b.z - a.z)))
            inside = !inside;
        if (vtg_distance(on_edge, eye) < vtg_distance(nearest, eye)) nearest = on_edge;
    }
    return inside ? eye : nearest;
}

static vtg_vec3 into_box(const confine *c, vtg_vec3 eye) {
    return vec3_least(vec3_most(eye, c->min), c->max);
}

static vtg_vec3 bound(const object *self, vtg_vec3 eye) {
    const confine *c = (const confine *)self;
    return c->polygon.value.type == VTG_LIST ? into_polygon(c, into_box(c, eye)) : into_box(c, eye);
}

static bool step(object *self, const frame *f, shot *s) {
    vtg_vec3 wanted = s->pose.position;
    vtg_vec3 boxed = into_box((confine *)self, wanted);
    s->pose.position = bound(self, boxed);
    if (s->has_subject && !is_ortho(s->lens) && !vec3_equal(s->pose.position, wanted))
        shot_keep_in_sight(s, wanted, s->subject, f->viewport->basis);

    /* Outside a concave corner the nearest edge can change all at once. */
    if (!vec3_equal(s->pose.position, boxed)) say_jumped(f);
    return true;
}

static void reframe(object *self, const frame *f, const shot *was, shot *s, bool by_wall) {
    if (!by_wall) step(self, f, s);
}

static vtg_result check(object *self, store *s) {
    const confine *c = (confine *)self;
    if (s->reads_stored || vec3_equal(vec3_least(c->min, c->max), c->min)) return VTG_OK;
    return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "min must not be above max on any axis");
}

/* In a host's space that flips an axis, the first release stored the corners swapped on that axis. */
static void adjust(object *self, const frame *f) {
    confine *c = (confine *)self;
    vtg_vec3 low = vec3_least(c->min, c->max);
    c->max = vec3_most(c->min, c->max);
    c->min = low;
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const confine *c = (confine *)self;
    for (size_t i = 0; i < value_items(&c->polygon.value); i++) {
        float height = c->polygon.value.items[i].vec3.y;
        sketch_line(pen, corner_at(c, i, height), corner_at(c, i + 1, height), COLOUR_BOUNDS);
        sketch_line(pen, corner_at(c, i, height), corner_at(c, i, pen->eye.y), COLOUR_BOUNDS);
    }
    if (vtg_distance(c->min, c->max) > MAX_LENGTH) return;
    vtg_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = vtg_vec((i + 1) & 2 ? c->max.x : c->min.x, i & 4 ? c->max.y : c->min.y,
                             i & 2 ? c->max.z : c->min.z);
    sketch_cage(pen, corners, COLOUR_BOUNDS);
}

#define SELF confine
static const field properties[] = {
    POINT(min, "The box's lowest corner.", .initial = {.type = VTG_VEC3, .vec3 = {-1e8f, -1e8f, -1e8f}},
          .flags = LOW_CORNER),
    POINT(max, "The box's highest corner.", .initial = {.type = VTG_VEC3, .vec3 = {1e8f, 1e8f, 1e8f}}),
    PROPERTY(
        polygon, POINTS,
        "From 3 to 4096 corners, each a vec3 or `{x, z}`. It may be concave. The box then limits height.",
        .fewest = 3, .most = 4096, .unit = "m"),
    END_FIELDS,
};

const class vtg_confine_class = {
    .name = "Confine",
    .doc =
        "Keeps the eye inside a box or a polygon, and turns it to keep the subject in its place. Walls outrank it.",
    .base = &vtg_modifier_class,
    .size = sizeof(confine),
    .roles = VTG_ROLE_MODIFIER,
    .properties = properties,
    .check = check,
    .adjust = adjust,
    .step = step,
    .reframe = reframe,
    .bound = bound,
    .draw = draw,
};
