#include "director/setups.h"

#include "director/places.h"

#define BODY_RADIUS 0.17f /* of an actor's height */
#define HEAD_RADIUS 0.1f
#define THIRD (1.0f / 3) /* from the middle of the picture, in its halves */
#define LEAST_TURN DEGREES(32)

typedef struct group_style {
    float turn; /* from square to the line, round toward the subject's face */
    float fov;
} group_style;

typedef struct single_style {
    shot_size size;
    float turn, fov;
} single_style;

static const group_style group_styles[] = {{0.4f, 0.6f},  {0.7f, 0.6f},  {0.25f, 0.9f},
                                           {0.75f, 1.0f}, {1.05f, 1.1f}, {-0.5f, 1.0f}};
static const single_style close_styles[] = {{CLOSE, 0.42f, 0.35f}, {MEDIUM_CLOSE, 0.42f, 0.4f},
                                            {CLOSE, 0.85f, 0.35f}, {MEDIUM_CLOSE, 0.85f, 0.5f},
                                            {CLOSE, 0.42f, 0.7f},  {CLOSE, 0.1f, 0.7f}};
static const single_style over_styles[] = {{MEDIUM, 0, 0.45f}, {MEDIUM_LONG, 0, 0.6f}};

float side_of_line(const cast_list *cast, int from, int to, vtg_vec3 point) {
    vtg_vec3 line = vtg_sub(cast->actors[to].feet, cast->actors[from].feet);
    vtg_vec3 left = vtg_normalize(vtg_cross(viewport_up(cast->viewport), line));
    return vtg_dot(left, vtg_sub(point, cast->actors[from].feet));
}

/* The subject looks across the picture, into the larger part of it. */
static void make_single(setup *out, const cast_list *cast, single_style style) {
    const actor *subject = &cast->actors[out->subject];
    vtg_vec3 other_eyes = cast->actors[out->other].eyes;
    float side = out->subject == cast->speaker ? out->side : -out->side;
    float across =
        least(viewport_aspect(cast->viewport) / 1.5f, 1) * (out->kind == OVER_SHOULDER ? THIRD : 0.26f);
    out->turn = side * most(style.turn, 0.01f);
    out->fov = out->shot.lens.fov = style.fov;
    out->single = (single){
        subject->eyes, {side * across, style.size == CLOSE ? 0.15f : THIRD, 0}, subject->height, style.size};
    single placed = out->single;
    if (out->kind == OVER_SHOULDER)
        frame_over(&placed, other_eyes, side, cast->viewport, &out->shot.lens);
    else
        placed.bearing =
            angles_along(cast->viewport->basis, vtg_sub(other_eyes, subject->eyes)).yaw + out->turn;
    frame_single(&placed, cast->viewport, &out->shot);
}

/* It stands back until all who are in it fit, and its places are where that puts the two. */
static void make_group(setup *out, const cast_list *cast, group_style style) {
    const viewport *in = cast->viewport;
    const actor *ends[] = {&cast->actors[out->other], &cast->actors[out->subject]};
    bool is_wide = out->kind == ESTABLISHING;
    float line = angles_along(in->basis, vtg_sub(ends[0]->eyes, ends[1]->eyes)).yaw;
    shot *s = &out->shot;
    out->fov = s->lens.fov = style.fov;
    s->pose.rotation =
        rotation_in(in->basis, line + out->side * (PI / 2 - style.turn) + PI, is_wide ? -0.14f : 0, 0);

    vtg_vec3 low = {INFINITY, INFINITY, INFINITY};
    vtg_vec3 high = vtg_scale(low, -1);
    for (int i = 0; i < 2 * cast->count; i++) {
        const actor *each = &cast->actors[i / 2];
        if (!is_wide && each != ends[0] && each != ends[1]) continue;
        float share = i % 2 ? 1.14f : is_wide ? -0.25f : 0.42f; /* of its height */
        vtg_vec3 point = vtg_along(vtg_sub(each->feet, ends[0]->feet), viewport_up(in), share * each->height);
        point = vtg_rotate(vtg_conjugate(s->pose.rotation), point);
        low = vec3_least(low, point);
        high = vec3_most(high, point);
    }
    float half_width = (high.x - low.x) / 2 / (is_wide ? 0.45f : 0.56f);
    float half_height = most((high.y - low.y) * (is_wide ? 0.62f : 0.5f), half_width / viewport_aspect(in));
    vtg_vec3 eye = vtg_lerp(low, high, 0.5f);
    eye.y = is_wide ? eye.y : high.y - 0.9f * half_height;
    eye.z = high.z + half_height / tanf(style.fov / 2);
    s->pose.position = vtg_add(ends[0]->feet, vtg_rotate(s->pose.rotation, eye));

    int near = vtg_distance(s->pose.position, ends[1]->eyes) < vtg_distance(s->pose.position, ends[0]->eyes);
    for (int i = 0; i < 2; i++) {
        out->pair.points[i] = ends[i ^ near]->eyes;
        out->pair.places[i] = shot_project(s, viewport_aspect(in), out->pair.points[i]);
    }
    out->pair.distance = vtg_distance(s->pose.position, out->pair.points[0]);
    vtg_angles angles;
    float distance;
    if (frame_pair(&out->pair, in, s->lens, &angles, &distance))
        frame_pair_from(&out->pair, in, angles, distance, s);
}

bool setup_make(setup *out, const cast_list *cast, setup_kind kind, int variant, float side) {
    bool is_group = kind <= TWO_SHOT;
    size_t count = kind == OVER_SHOULDER ? COUNT(over_styles) : COUNT(close_styles);
    if ((size_t)variant >= (is_group ? COUNT(group_styles) : count)) return false;
    bool reacts = kind == REACTION;
    *out = (setup){kind,
                   variant,
                   side,
                   reacts ? cast->listener : cast->speaker,
                   reacts ? cast->speaker : cast->listener,
                   .shot = DEFAULT_SHOT};
    if (is_group)
        make_group(out, cast, group_styles[variant]);
    else
        make_single(out, cast, (kind == OVER_SHOULDER ? over_styles : close_styles)[variant]);
    return shot_repair(&out->shot);
}

/* An actor is a body up to the shoulders, and a head. */
static bool is_in_the_way(const actor *a, vtg_vec3 from, vtg_vec3 to, float margin) {
    vtg_vec3 shoulders = vtg_lerp(a->feet, a->eyes, 0.75f);
    vtg_vec3 nearest = segment_nearest(from, to, shoulders);
    for (int i = 0; i < 2; i++)
        nearest = segment_nearest(from, to, segment_nearest(a->feet, shoulders, nearest));
    return vtg_distance(nearest, segment_nearest(a->feet, shoulders, nearest)) <
               BODY_RADIUS * a->height + margin ||
           vtg_distance(segment_nearest(from, to, a->eyes), a->eyes) < HEAD_RADIUS * a->height + margin;
}

static bool is_in_picture(const shot *s, const cast_list *cast, int who) {
    return shot_holds(s, viewport_aspect(cast->viewport), cast->actors[who].eyes);
}

/* With a margin, a shot is not taken that the smallest move would spoil. */
static bool sees(const shot *s, const cast_list *cast, int who, float margin) {
    const actor *a = &cast->actors[who];
    vtg_vec3 eye = s->pose.position;
    if (!is_in_picture(s, cast, who)) return false;
    for (int i = 0; i < cast->count; i++)
        if (i != who && is_in_the_way(&cast->actors[i], eye, a->eyes, margin)) return false;
    const probe *p = cast->probe;
    return place_sees(p, eye, a->eyes, p->radius + (margin > 0 ? margin : -p->radius / 2));
}

bool shot_sees(const shot *s, const cast_list *cast, int who) { return sees(s, cast, who, 0); }

bool setup_is_clear(const setup *s, const cast_list *cast) {
    const float margin = 0.03f;
    vtg_vec3 eye = s->shot.pose.position;
    for (int i = 0; i < cast->count; i++) {
        bool must_show = i == s->subject || (s->kind <= TWO_SHOT && i == s->other);
        if (must_show && !sees(&s->shot, cast, i, margin)) return false;
        if (s->kind == ESTABLISHING && !is_in_picture(&s->shot, cast, i)) return false;
        if (is_in_the_way(&cast->actors[i], eye, eye, 0.1f)) return false;
    }
    const probe *p = cast->probe;
    return s->kind != OVER_SHOULDER || probe_passes(p, cast->actors[s->other].eyes, eye, -p->radius);
}

bool cut_is_clean(const shot *from, const shot *to, const cast_list *cast, float least_growth) {
    float aspect = viewport_aspect(cast->viewport);
    for (int i = 0; i < cast->count; i++) {
        vtg_vec3 eyes = cast->actors[i].eyes;
        if (!is_in_picture(from, cast, i) || !is_in_picture(to, cast, i)) continue;
        float growth = lens_half_height(from->lens, shot_project(from, aspect, eyes).z) /
                       lens_half_height(to->lens, shot_project(to, aspect, eyes).z);
        float alike = vtg_dot(vtg_normalize(vtg_sub(from->pose.position, eyes)),
                              vtg_normalize(vtg_sub(to->pose.position, eyes)));
        if (alike > cosf(LEAST_TURN) && most(growth, 1 / growth) < least_growth) return false;
    }
    return true;
}
