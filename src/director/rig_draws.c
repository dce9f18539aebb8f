/* The rigs that a search tries. Each is placed by a sweep out from the subject, so none starts in a wall. */
#include "director/editing.h"
#include "director/places.h"
#include "director/scouting.h"

enum { NEAREST_SPOTS = SPOT_DRAWS / 2, THROWS = 8 };

typedef struct draw {
    survey *survey;
    int index;
    int span; /* the moments that the shot is hoped to cover */
} draw;

static float chance(const draw *d, int throw) {
    return edit_chance(d->survey->brief.dice, THROWS * (d->index + 1) + throw);
}

static float between_chances(const draw *d, int throw, float low, float high) {
    return mix(low, high, chance(d, throw));
}

static vtg_vec3 way_at(const survey *s, vtg_vec3 ahead, float turn, float rise) {
    vtg_quat basis = s->brief.clip->viewport->basis;
    return vtg_rotate(rotation_in(basis, angles_along(basis, ahead).yaw + turn, rise, 0), FORWARD);
}

/* It stops short of a wall, which would otherwise fill half of the picture. */
static vtg_vec3 reach_out(survey *s, vtg_vec3 from, vtg_vec3 gap) {
    vtg_hit hit;
    s->sweeps++;
    if (!probe_sweep(s->brief.clip->probe, from, vtg_add(from, gap), &hit)) return gap;
    return vtg_scale(vtg_sub(hit.position, from), 0.88f);
}

static vtg_vec3 travel_of(const draw *d) { return vtg_sub(d->survey->chest[d->span], d->survey->chest[0]); }

/* Mostly in front and low enough to show the horizon, and further off for a wide shot or a fast subject. */
static void draw_still(const draw *d, replay_rig *r) {
    survey *s = d->survey;
    int anchor = (int)fminf(between_chances(d, 0, 0.2f, 1.3f) * (float)d->span, (float)s->count - 1);
    float turn = between_chances(d, 1, -1, 1) * (chance(d, 2) < 0.7f ? 1.8f : PI);
    float far = s->unit * 2.6f / s->size + 0.35f * vtg_length(travel_of(d));
    float rise = chance(d, 3) < 0.25f ? between_chances(d, 4, -0.12f, 0)
                                      : between_chances(d, 4, 0, chance(d, 6) < 0.8f ? 0.2f : 0.5f);
    vtg_vec3 gap =
        vtg_scale(way_at(s, s->facing[anchor], turn, rise), far * between_chances(d, 5, 0.6f, 1.3f));
    r->kind = STILL;
    r->place = vtg_add(s->chest[anchor], reach_out(s, s->chest[anchor], gap));
}

/* It keeps one offset from the path, as a camera on a second car does. */
static void draw_alongside(const draw *d, replay_rig *r) {
    survey *s = d->survey;
    float turn = between_chances(d, 0, -1, 1) * (chance(d, 1) < 0.75f ? 1.9f : PI);
    float length = s->unit * between_chances(d, 2, 1.8f, 2.2f + 1.5f / s->size);
    vtg_vec3 gap = vtg_scale(way_at(s, travel_of(d), turn, between_chances(d, 3, -0.08f, 0.3f)), length);
    r->kind = fabsf(turn) < 0.9f ? LEADING : fabsf(turn) > 2.2f ? TRAILING : BESIDE;
    r->offset = reach_out(s, s->path[MAX_MARGIN], gap);
}

/* It goes the subject's own way, which is clear even round a corner. */
static void draw_on_path(const draw *d, replay_rig *r) {
    survey *s = d->survey;
    int steps = (int)(between_chances(d, 0, 0.25f, 1) * (float)s->margin) * (chance(d, 1) < 0.7f ? 1 : -1);
    vtg_vec3 way = way_at(s, travel_of(d), between_chances(d, 2, -PI, PI), between_chances(d, 3, 0.3f, 1.5f));
    r->kind = steps > 0 ? LEADING : TRAILING;
    r->lag = (float)(steps * s->step);
    r->offset = reach_out(s, s->path[MAX_MARGIN + steps],
                          vtg_scale(way, s->unit * between_chances(d, 4, 0.2f, 1.6f)));
}

/* A talk's two-shots suit a fight too. Past one's shoulder, the other is in the picture however far away. */
static void draw_pair(const draw *d, replay_rig *r) {
    survey *s = d->survey;
    int moment =
        (int)(between_chances(d, 0, 0.5f, 1) * (float)(d->span < s->paired ? d->span : s->paired - 1));
    cast_list cast = survey_cast(s, moment, true);
    float side = chance(d, 1) < 0.5f ? -1 : 1;
    vtg_vec3 from = chance(d, 2) < 0.65f ? s->chest[moment] : s->other[moment];
    vtg_vec3 away = vtg_sub(vtg_scale(from, 2), vtg_add(s->chest[moment], s->other[moment]));
    vtg_vec3 gap = vtg_scale(
        way_at(s, away, side * between_chances(d, 3, 0.25f, 0.9f), between_chances(d, 4, 0.05f, 0.35f)),
        s->unit * between_chances(d, 5, 2.5f, 7));
    setup two;
    if (chance(d, 6) < 0.4f &&
        setup_make(&two, &cast, chance(d, 2) < 0.5f ? ESTABLISHING : TWO_SHOT, (int)(6 * chance(d, 3)), side))
        gap = vtg_sub(two.shot.pose.position, from);
    r->kind = STILL;
    r->place = vtg_add(from, reach_out(s, from, gap));
}

/* The spots in order of their distance from where the subject is about to be. */
static bool draw_spot(const draw *d, replay_rig *r) {
    survey *s = d->survey;
    const vtg_value *spots = s->brief.spots;
    vtg_vec3 soon = s->chest[d->span / 2];
    int rank = s->paired ? d->index / 2 : d->index;
    if (rank >= NEAREST_SPOTS || (size_t)rank >= spots->size) return false;
    float passed = -1;
    for (int i = 0; i <= rank; i++) {
        float nearest = INFINITY;
        for (size_t each = 0; each < spots->size; each++) {
            float distance = place_misfit(spots->items[each].vec3, soon, 0) * (1 + 1e-6f * (float)each);
            if (distance <= passed || distance >= nearest) continue;
            nearest = distance;
            r->place = spots->items[each].vec3;
        }
        passed = nearest;
    }
    r->kind = STILL;
    r->is_pair = s->paired && d->index % 2;
    s->sweeps += 4;
    const probe *p = s->brief.clip->probe;
    return !scene_overlaps(p->frame, r->place, p->radius / 2, &p->filter, &(vtg_vec3){0});
}

static draw begin(survey *s, int index, replay_rig *r) {
    draw d = {s, index, s->wanted < s->count ? s->wanted : s->count - 1};
    if (s->reaches_end && s->count - 1 - d.span < s->shortest) d.span = s->count - 1;
    *r = s->model;
    r->size = s->size;
    return d;
}

bool rig_draw(survey *s, int index, replay_rig *out) {
    draw d = begin(s, index, out);
    if (value_items(s->brief.spots)) return draw_spot(&d, out);
    out->is_pair = s->paired > 1 && index / 4 % 3 != 2;
    bool travels = vtg_length(travel_of(&d)) > 1.5f * s->unit;
    /* A subject who stays put gets a slow push in, or the picture would be dead. */
    out->push = travels ? 0 : 0.18f;
    if (index % 4 == 1 && travels)
        draw_alongside(&d, out);
    else if (index % 4 == 3 && travels)
        draw_on_path(&d, out);
    else if (out->is_pair && index % 4 != 2)
        draw_pair(&d, out);
    else
        draw_still(&d, out);
    return true;
}

/* A rigid boom, in each of some directions from level to nearly straight up. In a shaft there may be
 * nothing to cut to, so the first is the last shot's. */
void rig_draw_safe(survey *s, int index, replay_rig *out) {
    static const float rises[] = {0.3f, 0.8f, 1.52f, 0.1f, 0.55f, 1.1f};
    draw d = begin(s, index, out);
    float turn = (float)index * 2.4f + 2 * PI * edit_chance(s->brief.dice, 2);
    out->kind = SAFE;
    out->offset = vtg_scale(way_at(s, s->facing[d.span / 2], turn, rises[(size_t)index % COUNT(rises)]),
                            2.4f * s->unit);
    if (!index && s->brief.last && s->brief.last->kind == SAFE) out->offset = s->brief.last->offset;
}
