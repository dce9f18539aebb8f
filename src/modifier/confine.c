/* Keeps the eye inside a box and a volume, and over a polygon on the ground. */
#include "modifier/modifier.h"
#include "object/sketch.h"
#include "provider/volume.h"

#define CORNER_PUSH 1.41f /* the most that edges push together, over the most that one does */

typedef struct confine {
    modifier base;
    vtg_vec3 min, max;
    cell polygon;
    vtg_id volume;
    float slowing;

    vtg_transform place; /* of the volume, in the last frame */
    bool has_place;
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

/* Every edge that is near pushes the eye in. `held` is within the polygon, and the eye wants to be `beyond`
 * further out. */
static vtg_vec3 brake_in_polygon(const confine *c, vtg_vec3 held, float beyond) {
    float area = 0;
    for (size_t i = 0; i < c->polygon.value.size; i++)
        area +=
            vtg_cross(vtg_sub(corner_at(c, i, held.y), held), vtg_sub(corner_at(c, i + 1, held.y), held)).y;
    vtg_vec3 sum = ZERO;
    float longest = 0;
    for (size_t i = 0; i < c->polygon.value.size; i++) {
        vtg_vec3 a = corner_at(c, i, held.y);
        vtg_vec3 b = corner_at(c, i + 1, held.y);
        vtg_vec3 away = vtg_sub(held, segment_nearest(a, b, held));
        float depth = vtg_length(away);
        if (depth >= c->slowing) continue;
        float push = soft_depth(depth, c->slowing) - depth;
        push = least(push, most(soft_depth(depth - beyond, c->slowing) - depth, 0));
        vtg_vec3 inward = vtg_normalize(vtg_cross(vtg_vec(0, area, 0), vtg_sub(b, a)));
        sum = vtg_along(sum, vtg_normalize(vtg_along(away, inward, 0.01f * c->slowing)), push);
        longest = most(longest, push);
    }
    return into_polygon(c, vtg_add(held, vec3_limit(sum, CORNER_PUSH * longest)));
}

static vtg_vec3 into_box_and_volume(const confine *c, const store *s, vtg_vec3 eye, float slowing) {
    const volume *v = c->has_place ? volume_of(s, c->volume) : NULL;
    return vec3_soft_clamp(v ? volume_confine(v, c->place, eye, slowing) : eye, c->min, c->max, slowing);
}

static vtg_vec3 into_ground(const confine *c, vtg_vec3 eye, float slowing) {
    if (c->polygon.value.type != VTG_LIST) return eye;
    vtg_vec3 held = into_polygon(c, eye);
    return slowing > 0 ? brake_in_polygon(c, held, vtg_distance(held, eye)) : held;
}

static vtg_vec3 bound(const object *self, const store *s, vtg_vec3 eye, bool is_wish) {
    const confine *c = (const confine *)self;
    vtg_vec3 held = into_ground(c, into_box_and_volume(c, s, eye, 0), 0);
    if (!is_wish || c->slowing == 0) return held;
    vtg_vec3 beyond = vtg_sub(eye, held);
    return vtg_length(beyond) <= c->slowing ? eye : vtg_add(held, vec3_limit(beyond, c->slowing));
}

static void hold(const confine *c, const frame *f, shot *s, float slowing) {
    vtg_vec3 wanted = s->pose.position;
    vtg_vec3 boxed = into_box_and_volume(c, f->store, wanted, slowing);
    s->pose.position = into_ground(c, boxed, slowing);
    if (s->has_subject && !is_ortho(s->lens) && !vec3_equal(s->pose.position, wanted))
        shot_keep_in_sight(s, wanted, s->subject, f->viewport->basis);

    /* Outside a concave corner the nearest edge can change all at once. */
    if (!vec3_equal(s->pose.position, boxed)) say_jumped(f);
}

static bool step(object *self, const frame *f, shot *s) {
    confine *c = (confine *)self;
    const volume *v = volume_of(f->store, c->volume);
    bool had_place = c->has_place;
    vtg_transform place;
    c->has_place &= v != NULL;
    if (v && volume_pose(v, f, &place)) {
        c->place = place;
        c->has_place = true;
    }
    if (c->has_place != had_place) say_jumped(f);
    hold(c, f, s, c->slowing);
    return true;
}

/* The eye has braked already. */
static void reframe(object *self, const frame *f, const shot *was, shot *s, bool by_wall) {
    if (!by_wall) hold((confine *)self, f, s, 0);
}

static vtg_result check(object *self, store *s) {
    const confine *c = (confine *)self;
    TRY(volume_check_id(s, c->volume));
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
    PROPERTY(volume, OBJECT, "A Volume that it also keeps the eye inside.", .flags = SHADOWABLE),
    LENGTH(slowing, 0, "The distance from a limit over which the eye brakes.", .flags = SHADOWABLE),
    END_FIELDS,
};

static const field state[] = {STATE(place, TRANSFORM), STATE(has_place, BOOL), END_FIELDS};

const class vtg_confine_class = {
    .name = "Confine",
    .doc =
        "Keeps the eye inside a box, a polygon or a volume, and turns it to keep the subject in its place. Walls outrank it.",
    .base = &vtg_modifier_class,
    .size = sizeof(confine),
    .roles = VTG_ROLE_MODIFIER,
    .properties = properties,
    .state = state,
    .check = check,
    .adjust = adjust,
    .step = step,
    .reframe = reframe,
    .bound = bound,
    .draw = draw,
};
