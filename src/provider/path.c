#include "provider/path.h"

#include "math/spline.h"
#include "object/method.h"
#include "object/sketch.h"

enum { SPLINE, LINEAR };

enum { PARTS = 16, MAX_POINTS = 4096 };

static size_t point_count(const path *p) { return p->points.value.size; }

static size_t span_count(const path *p) {
    return p->closed || point_count(p) < 2 ? point_count(p) : point_count(p) - 1;
}

static const double *lengths(const path *p) { return (const double *)p->lengths.box->bytes; }

static size_t wrapped(const path *p, size_t index) { return point_count(p) ? index % point_count(p) : 0; }

static vtg_vec3 point_at(const path *p, size_t index) {
    return p->points.value.items[wrapped(p, index)].vec3;
}

static cubic span_at(const path *p, size_t span) {
    size_t count = point_count(p);
    vtg_vec3 at[4] = {point_at(p, span + count - 1), point_at(p, span), point_at(p, span + 1),
                      point_at(p, span + 2)};
    if (p->kind == LINEAR) return (cubic){.start = at[1], .a = vtg_sub(at[2], at[1])};
    if (!p->closed && span == 0) at[0] = vtg_lerp(at[2], at[1], 2);
    if (!p->closed && span + 2 >= count) at[3] = vtg_lerp(at[1], at[2], 2);
    return cubic_through(at);
}

path *path_ready(store *s, vtg_id id) {
    path *p = (path *)store_get_class(s, id, &vtg_path_class);
    if (!p || !point_count(p)) return NULL;
    if (p->lengths.box) return p;
    double *table = cell_reserve(&s->heap, &p->lengths, (span_count(p) * PARTS + 1) * sizeof *table);
    for (size_t span = 0; table && span < span_count(p); span++) {
        cubic curve = span_at(p, span);
        for (int i = 0; i < PARTS; i++, table++)
            table[1] = table[0] + cubic_length(&curve, (float)i / PARTS, (float)(i + 1) / PARTS);
    }
    return table ? p : NULL;
}

double path_knot(const path *p, size_t index) { return lengths(p)[index * PARTS]; }

double path_length(const path *p) { return path_knot(p, span_count(p)); }

double path_limit(const path *p, double travel) {
    double length = path_length(p);
    if (p->closed && length > 0) travel -= floor(travel / length) * length;
    return fmin(fmax(travel, 0), length);
}

typedef struct place {
    cubic curve;
    size_t span;
    float t;
} place;

static place place_at(const path *p, double travel) {
    const double *table = lengths(p);
    size_t low = 0, high = span_count(p) * PARTS;
    travel = path_limit(p, travel);
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(table[middle] <= travel ? &low : &high) = middle;
    }
    float start = (float)(low % PARTS) / PARTS;
    float rest = (float)(travel - table[low]);
    place at = {span_at(p, low / PARTS), low / PARTS, start};
    at.t += clamp(rest / (float)(table[high] - table[low]), 0, 1) / PARTS;
    for (int i = 0; i < 2 && p->kind == SPLINE; i++) { /* Newton's method on the arc length */
        float speed = most(vtg_length(cubic_velocity(&at.curve, at.t)), 1e-9f);
        at.t =
            clamp(at.t - (cubic_length(&at.curve, start, at.t) - rest) / speed, start, start + 1.0f / PARTS);
    }
    return at;
}

vtg_vec3 path_point(const path *p, double travel) {
    place at = place_at(p, travel);
    return cubic_at(&at.curve, at.t);
}

vtg_vec3 path_heading(const path *p, double travel) {
    place at = place_at(p, travel);
    /* A chord turns through a corner over a metre, where the tangent would snap. */
    vtg_vec3 heading = p->kind == SPLINE ? cubic_velocity(&at.curve, at.t)
                                         : vtg_sub(path_point(p, travel + 0.5), path_point(p, travel - 0.5));
    return vtg_length(heading) > 1e-9f ? vtg_normalize(heading) : FORWARD;
}

float path_roll(const path *p, double travel) {
    if (!value_items(&p->rolls.value)) return 0;
    place at = place_at(p, travel);
    return mix(cell_number(&p->rolls, at.span), cell_number(&p->rolls, wrapped(p, at.span + 1)),
               smoothstep(at.t));
}

double path_nearest(const path *p, vtg_vec3 point, double from, double reach, int tries) {
    double best = from, spacing = reach / tries;
    float gap = vtg_distance(path_point(p, from), point);
    for (int i = -tries; i <= tries; i++) {
        float distance = vtg_distance(path_point(p, from + i * spacing), point);
        if (distance < gap) {
            gap = distance;
            best = from + i * spacing;
        }
    }
    /* Bisects on the slope of the distance, which stays sharp where the distance itself is flat. */
    double low = best - spacing, high = best + spacing;
    while (high - low > 2e-4 + 1e-9 * fabs(high)) {
        double middle = (low + high) / 2;
        place at = place_at(p, middle);
        bool ahead = vtg_dot(vtg_sub(point, cubic_at(&at.curve, at.t)), cubic_velocity(&at.curve, at.t)) > 0;
        *(ahead ? &low : &high) = middle;
    }
    return p->closed ? low : path_limit(p, low);
}

static vtg_result check(object *self, store *s) {
    const path *p = (path *)self;
    size_t rolls = value_items(&p->rolls.value);
    if (!rolls || rolls == point_count(p)) return VTG_OK;
    return FAIL(&s->heap, VTG_ERROR_ARGUMENT, "rolls: expected one for each of %zu points, got %zu",
                point_count(p), rolls);
}

static void adjust(object *self, const frame *f) { cell_release(&f->store->heap, &((path *)self)->lengths); }

static vtg_value get_length(object *self, const frame *f) {
    const path *p = path_ready(f->store, self->id);
    return vtg_number(p ? path_length(p) : 0);
}

static void draw(object *self, const frame *f, const sketch *pen) {
    const path *p = path_ready(f->store, self->id);
    if (!p) return;
    for (size_t span = 0; span < span_count(p); span++) {
        cubic curve = span_at(p, span);
        for (int i = 0; i < PARTS; i++)
            sketch_line(pen, cubic_at(&curve, (float)i / PARTS), cubic_at(&curve, (float)(i + 1) / PARTS),
                        COLOUR_GUIDE);
    }
    for (size_t i = 0; i < point_count(p); i++) sketch_sphere(pen, point_at(p, i), 0.1f, COLOUR_GUIDE);
    sketch_label(pen, point_at(p, 0), object_name(self) ? object_name(self) : "Path", COLOUR_GUIDE);
}

static const char *const kinds[] = {"spline", "linear", NULL};

#define SELF path
static const field properties[] = {
    PROPERTY(points, POINTS, "From 1 to 4096 points that it passes through.", .fewest = 1, .most = MAX_POINTS,
             .unit = "m"),
    PROPERTY(rolls, NUMBERS, "The roll at each point.", .most = MAX_POINTS, .min = -100, .max = 100,
             .unit = "rad"),
    BOOLEAN(closed, false, "Joins the last point to the first."),
    CHOICE(kind, "spline", kinds, "A centripetal Catmull-Rom spline, or straight lines."),
    COMPUTED("length", NUMBER, get_length, "The distance from its start to its end.", .unit = "m"),
    END_FIELDS,
};

static const field state[] = {STATE_WITH(lengths, STRING, .flags = TRANSIENT), END_FIELDS};

static vtg_result call_at(invocation *call) {
    const path *p = path_ready(call->frame.store, call->self->id);
    if (!p) return method_refuse(call, "expected a path with points");
    double travel = path_limit(p, call->a[0].wide);
    vtg_angles facing = angles_along(IDENTITY, path_heading(p, travel));
    vtg_quat rotation = vtg_euler(facing.yaw, facing.pitch, path_roll(p, travel));
    call->results[0] = vtg_transform_value((vtg_transform){path_point(p, travel), rotation});
    return VTG_OK;
}

static const method methods[] = {
    {QUERY("at", call_at, "The pose at this distance along it, facing forward."),
     TAKES({ENTRY("travel", NUMBER), .unit = "m", .flags = WIDE}), GIVES({ENTRY("pose", TRANSFORM)})},
    END_METHODS,
};

const class vtg_path_class = {
    .name = "Path",
    .doc = "A track for a PathCamera.",
    .base = &vtg_object_class,
    .size = sizeof(path),
    .roles = VTG_ROLE_PATH,
    .properties = properties,
    .methods = methods,
    .state = state,
    .check = check,
    .adjust = adjust,
    .draw = draw,
};
