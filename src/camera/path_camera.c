/* Rides a Path at an even speed, or keeps abreast of something that it follows. */
#include "camera/camera.h"
#include "provider/path.h"

#define LOST_STEP 2.0f /* metres; after a longer jump of what it follows, it picks its branch afresh */

typedef struct path_camera {
    camera base;
    vtg_id path, on_knot;
    double travel;
    float speed, follow_offset, half_life, aim_half_life;
    link look_at, follow;
    vtg_vec3 look_offset;

    double nearest;
    float lag;
    bool following;
    vtg_vec3 last_followed;
    aim aim;
} path_camera;

static void announce_knots(const path_camera *c, const frame *f, const path *p, double from, double to) {
    size_t count = p->points.value.size;
    double length = path_length(p);
    double lap = p->closed && length > 0 ? length : INFINITY;
    for (int laps = 0; laps <= (p->closed ? 1 : 0); laps++) {
        for (size_t i = 0; i < count; i++) {
            size_t knot = to > from ? i : count - 1 - i;
            double at = path_knot(p, knot) + (laps ? (to > from ? lap : -lap) : 0);
            if (to > from ? from < at && at <= to : to <= at && at < from)
                store_call_later(f, c->on_knot, vtg_integer((int64_t)knot + 1));
        }
    }
}

/* Looks only near where it was, so a branch that passes closer does not take it, and moves there at a
 * limited speed, since the nearest point races round the inside of a bend. */
static double follow_travel(path_camera *c, const frame *f, const path *p, vtg_vec3 followed) {
    double length = path_length(p), before = c->nearest;
    float step = vtg_distance(followed, c->last_followed);
    bool lost = f->fresh || !c->following || (may_have_jumped(f) && step > LOST_STEP);
    if (lost) {
        c->nearest = path_nearest(p, followed, length / 2, length / 2, 8 * (int)p->points.value.size + 32);
        say_jumped(f);
    } else {
        double reach = fmin(2 * vtg_distance(path_point(p, before), followed) + 0.1, length / 2);
        double most_step = 2 * step + 8 * f->dt;
        c->nearest += fmax(-most_step, fmin(most_step, path_nearest(p, followed, before, reach, 6) - before));
    }
    c->lag = lost ? 0 : damp(damper_for(c->half_life, f->dt), c->lag, (float)(c->nearest - before));
    c->nearest = path_limit(p, c->nearest);
    c->last_followed = followed;
    double travel = c->nearest + c->lag + c->follow_offset;
    return p->closed && length > 0 ? c->travel + remainder(travel - c->travel, length) : travel;
}

static bool step(object *self, const frame *f, shot *s) {
    path_camera *c = (path_camera *)self;
    const path *p = path_ready(f->store, c->path);
    vtg_transform followed, subject;
    bool follows = link_pose(&c->follow, f, &followed);
    if (!p || (!follows && c->follow.id)) return false;
    say_for(f, &p->base);
    double from = c->travel = path_limit(p, c->travel);
    double to = follows ? follow_travel(c, f, p, followed.position) : from + c->speed * f->dt;
    if (c->on_knot && to != from && !(follows && f->fresh)) announce_knots(c, f, p, from, to);
    c->following = follows;
    c->travel = path_limit(p, to);

    shot_from_eye(s, path_point(p, c->travel));
    s->has_subject = link_pose(&c->look_at, f, &subject);
    if (s->has_subject) s->subject = vtg_place(subject, c->look_offset);
    if (c->look_at.id && !s->has_subject) say_jumped(f);
    vtg_vec3 facing = s->has_subject ? vtg_sub(s->subject, s->pivot) : path_heading(p, c->travel);
    s->pose.rotation = vtg_multiply(aim_along(&c->aim, f, facing, viewport_up(f->viewport), c->aim_half_life),
                                    vtg_euler(0, 0, path_roll(p, c->travel)));
    return true;
}

static void seek(object *self, const frame *f, double time) {
    path_camera *c = (path_camera *)self;
    if (store_get(f->store, c->follow.id) || c->follow.constant_type != VTG_NIL) return;
    c->travel =
        (time - frame_on_clock(f, c->base.clock).dt) * c->speed; /* it has yet to take this frame's step */
    object_say_jumped(self, f->store);
}

#define SELF path_camera
static const field properties[] = {
    PROPERTY(path, OBJECT, "What it rides.", .roles = VTG_ROLE_PATH),
    NUMBER(travel, 0, -1e12, 1e12, "m",
           "How far along it is. It stops at the ends, or wraps round a closed path.", .flags = WIDE),
    NUMBER(speed, 0, -1e5, 1e5, "m/s", "How fast `travel` grows, when it follows nothing."),
    PROPERTY(look_at, PROVIDER, "What it faces. Nil faces along the path."),
    VECTOR(look_offset, 0, 0, 0, "m", "Added to `look_at`, in its frame."),
    HALF_LIFE(aim_half_life, 0, "How far its turn lags behind `look_at`."),
    PROPERTY(
        follow, PROVIDER,
        "It stays at the point nearest to this, on the branch where it is. `snap` picks the branch afresh."),
    NUMBER(follow_offset, 0, -1e6, 1e6, "m",
           "How far along the path it stays from the point nearest to `follow`."),
    HALF_LIFE(half_life, 0, "How far it lags behind `follow`."),
    PROPERTY(on_knot, FUNCTION, "Called with a point's index, from 1, as it passes that point."),
    END_FIELDS,
};

static const field state[] = {
    NUMBER(nearest, 0, 0, 1e15, NULL, NULL, .flags = WIDE),
    STATE(lag, NUMBER),
    STATE(following, BOOL),
    STATE(last_followed, POINT),
    NESTED(aim, vtg_aim_fields),
    END_FIELDS,
};

const class vtg_path_camera_class = {
    .name = "PathCamera",
    .doc = "Rides a Path by arc length, or at the point nearest to what it follows.",
    .base = &vtg_camera_class,
    .size = sizeof(path_camera),
    .roles = CAMERA_ROLES,
    .properties = properties,
    .state = state,
    .sample = camera_sample,
    .step = step,
    .seek = seek,
};
