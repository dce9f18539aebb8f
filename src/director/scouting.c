#include "director/scouting.h"

#include "director/editing.h"
#include "director/places.h"

#define SIGHT_RADIUS 0.06f /* for a person, as are the other lengths */
#define NEAREST 1.25f
#define FASTEST_PAN 2.6f  /* rad/s */
#define BOOM_SPEED 4.0f   /* m/s */
#define STEEPEST 0.88f    /* the sine of the look's angle to the level */
#define GLIMPSE 0.25      /* seconds for which a post may hide the subject from a spot */
#define ENDING 1.0        /* the seconds at the clip's end that matter most */
#define LEAST_GROWTH 2.6f /* more than for a talk, since a size that is changing is harder to judge */
#define MOST_ASIDE 0.24f
#define ON_THE_LINE 0.2f /* the sine of the angle within which a shot is on neither side */

/* What each fault costs. A shot that loses its subject ends there, so that has no price. */
#define NO_SPOT 1e4f
#define JUMP_CUT 1000.0f
#define ENDS_ALONE 120.0f
#define TOO_SHORT 45.0f
#define CROSSES_LINE 30.0f
#define CRAMPED 150.0f
#define PUMPING 4.0f
#define LINGERS 25.0f
#define UNADVENTUROUS 20.0f
#define FROM_BEHIND 6.0f
#define ENDS_FAR_OFF 14.0f
#define ALONE 3.0f
#define CUT_EARLY 2.0f
#define SAME_KIND 0.9f
#define NO_SHOT 1e9f

/* What a rig has been through, up to some moment. */
typedef struct take {
    int end;
    int behind, with_other; /* moments */
    int ending, ending_with_other;
    bool ends_with_other;
    float misfit; /* summed */
} take;

static bool has_spots(const survey *s) { return value_items(s->brief.spots) > 0; }

static vtg_vec3 eye_at(const survey *s, const replay_rig *r, int moment) {
    if (r->kind == STILL) return r->place;
    return vtg_add(s->path[MAX_MARGIN + moment + (int)lround(r->lag / s->step)], r->offset);
}

static bool sees(survey *s, vtg_vec3 eye, vtg_vec3 point) {
    s->sweeps++;
    return place_sees(s->brief.clip->probe, eye, point, SIGHT_RADIUS * s->unit);
}

/* The subject's share of the picture's height, when the other is in it too. 0 if no lens holds both. */
static float pair_size(const survey *s, vtg_vec3 eye, int moment) {
    const clip *c = s->brief.clip;
    float lens = clip_pair_lens(c, eye, s->chest[moment], s->other[moment]);
    return lens < 0.92f * tanf(WIDEST_FOV / 2) ? c->height / (2 * lens * vtg_distance(eye, s->chest[moment]))
                                               : 0;
}

static bool holds_pair(const survey *s, vtg_vec3 eye, int moment) {
    return moment < s->paired && vtg_distance(eye, s->other[moment]) > NEAREST * s->unit &&
           pair_size(s, eye, moment) > 0.85f * SMALLEST_SIZE;
}

/* All that takes no sweep to know. A spot is where the user put it, so little is asked of one. */
static bool frames_well(const survey *s, const replay_rig *r, int moment) {
    vtg_vec3 eye = eye_at(s, r, moment);
    if (r->is_pair && !holds_pair(s, eye, moment)) return false;
    if (has_spots(s)) return true;
    vtg_vec3 look = vtg_sub(s->chest[moment], eye);
    if (vtg_length(look) < NEAREST * s->unit) return false;
    look = vtg_normalize(look);
    if (fabsf(vtg_dot(look, viewport_up(s->brief.clip->viewport))) > STEEPEST) return false;
    vtg_vec3 before = moment ? vtg_normalize(vtg_sub(s->chest[moment - 1], eye_at(s, r, moment - 1))) : look;
    return vtg_distance(look, before) * s->brief.speed < FASTEST_PAN * s->step;
}

/* The last moment, up to `end`, to which it keeps the subject in sight and the eye out of walls. -1 if none.
 */
static int clear_until(survey *s, const replay_rig *r, int end) {
    int last_seen = -1;
    int patience = has_spots(s) ? (int)(GLIMPSE / s->step) : 0;
    for (int i = 0; i <= end && i - last_seen <= patience + 1; i++) {
        vtg_vec3 eye = eye_at(s, r, i);
        s->sweeps += r->kind != STILL;
        if (r->kind != STILL &&
            !probe_passes(s->brief.clip->probe, i ? eye_at(s, r, i - 1) : s->chest[0], eye, 0))
            break;
        if (sees(s, eye, s->chest[i])) last_seen = i;
    }
    return last_seen;
}

/* A shot goes to a forced cut, or else leaves enough before that for another. */
static int cut_by(const survey *s, int latest, int wanted) {
    int last = s->count - 1;
    int end = wanted < latest ? wanted : latest;
    if (!s->reaches_end || last - end >= s->shortest) return end;
    bool may_run_on = latest == last && last * s->step <= s->brief.max_duration + 1e-6;
    return may_run_on || last - s->shortest < 1 ? latest : last - s->shortest;
}

/* Television stays on a car until it is well past, and another camera is nearer. */
static int handover(const survey *s, const replay_rig *r) {
    const vtg_value *spots = s->brief.spots;
    int longest = (int)fmin(s->brief.max_duration / s->step + 1e-6, s->count - 1);
    for (int i = s->shortest; i < longest; i += 2) {
        float own = place_misfit(r->place, s->chest[i], 0);
        for (size_t each = 0; own > place_misfit(r->place, s->chest[i - 1], 0) && each < spots->size; each++)
            if (place_misfit(spots->items[each].vec3, s->chest[i], 0) < 0.9f * own) return i;
    }
    return longest > 1 ? longest : 1;
}

static take play_through(survey *s, const replay_rig *r, int end) {
    take t = {end};
    for (int i = 0; i <= end; i++) {
        vtg_vec3 eye = r->kind == SAFE
                           ? vtg_along(s->chest[i], r->offset, rig_reach(r, (float)i / (float)end))
                           : eye_at(s, r, i);
        t.behind += vtg_dot(vtg_normalize(vtg_sub(eye, s->chest[i])), s->facing[i]) < -0.45f;
        t.misfit += place_misfit(eye, s->chest[i], 0);
        if (!r->is_pair || (end - i) % 3 == 0) t.ends_with_other = r->is_pair && sees(s, eye, s->other[i]);
        bool is_ending = s->is_final && (s->count - 1 - i) * s->step <= ENDING;
        t.with_other += t.ends_with_other;
        t.ending += is_ending;
        t.ending_with_other += is_ending && t.ends_with_other;
    }
    return t;
}

static float cost_of_length(const survey *s, int end, int wanted) {
    int shortest = s->shortest < s->count ? s->shortest : s->count - 1;
    int left = s->count - 1 - end;
    float cost = CUT_EARLY * most(1 - (float)end / (float)wanted, 0);
    if (end < shortest) cost += TOO_SHORT * (3 - 2 * (float)end / (float)shortest);
    return s->reaches_end && left && left < s->shortest ? cost + 3 * TOO_SHORT : cost;
}

static float cost_of_take(const survey *s, const replay_rig *r, const take *t) {
    float moments = (float)t->end + 1;
    float cost = has_spots(s) ? 4 * logf(1 + t->misfit / moments) : FROM_BEHIND * (float)t->behind / moments;
    if (t->ending && r->is_pair)
        cost += ENDS_FAR_OFF * most(1 - pair_size(s, eye_at(s, r, t->end), t->end) / 0.5f, 0);
    if (!s->brief.clip->other) return cost;
    /* Framing for one who cannot be seen is worse than leaving them out. */
    cost += ALONE * (r->is_pair ? 2 * (1 - (float)t->with_other / moments) : 1);
    if (t->ending)
        cost += ENDS_ALONE * (1 - 0.5f * (float)t->ending_with_other / (float)t->ending -
                              0.5f * (float)t->ends_with_other);
    return cost;
}

static float side_of(const cast_list *cast, vtg_vec3 eye) {
    float side = side_of_line(cast, 0, 1, eye);
    return fabsf(side) > ON_THE_LINE * vtg_distance(eye, cast->actors[0].eyes) ? side : 0;
}

/* The 30 and 180 degree rules. A rig that goes on filming makes no cut. */
static float cost_of_cut(const survey *s, replay_rig *r) {
    const replay_rig *last = s->brief.last;
    if (!last || last->last < r->first) return 0;
    if (rig_goes_on(last, r)) {
        r->size = last->size;
        r->distance = last->distance;
        return has_spots(s) ? 0 : LINGERS;
    }
    /* The frames on each side of the cut may be a moment from it. */
    shot next = DEFAULT_SHOT;
    cast_list cast = survey_cast(s, 0, r->is_pair && last->is_pair);
    cast_list alone = cast;
    bool jumps = false;
    alone.count = 1;
    for (int i = 1; i >= 0; i--) {
        rig_frame(r, s->brief.clip, r->from + i * s->step, &next);
        next.pose.position = vtg_add(next.pose.position, vtg_sub(s->chest[0], next.subject));
        jumps |= !cut_is_clean(&s->last_shots[i], &next, &alone, LEAST_GROWTH);
    }
    bool crosses = cast.count == 2 &&
                   side_of(&cast, s->last_shots[0].pose.position) * side_of(&cast, next.pose.position) < 0;
    if (has_spots(s)) return (float)(jumps + crosses); /* the user has chosen them */
    return (jumps ? JUMP_CUT : 0) + (crosses ? CROSSES_LINE : 0) + (r->kind == last->kind ? SAME_KIND : 0);
}

/* A subject who faces across the picture is put to one side, with room ahead. */
static float room_ahead(const survey *s, const replay_rig *r, int end) {
    float facing = 0;
    for (int i = 0; i <= end; i++) {
        vtg_vec3 right =
            vtg_cross(vtg_sub(s->chest[i], eye_at(s, r, i)), viewport_up(s->brief.clip->viewport));
        facing += vtg_dot(vtg_normalize(right), s->facing[i]) / (float)(end + 1);
    }
    return MOST_ASIDE * clamp(2.5f * facing, -1, 1);
}

static void offer(search_state *state, const survey *s, replay_rig *r, int end, float cost) {
    if (!(cost < state->cost)) return;
    r->until = end == s->count - 1 ? s->model.until : r->from + end * s->step;
    r->aside = r->kind == SAFE || has_spots(s) ? 0 : room_ahead(s, r, end);
    state->best = *r;
    state->cost = cost;
}

/* The cheap tests come first, and most rigs never get as far as a sweep. */
static void try_rig(search_state *state, survey *s, replay_rig *r, float luck) {
    int wanted = has_spots(s) ? handover(s, r) : s->wanted;
    int hoped = cut_by(s, s->count - 1, wanted);
    int framed = -1;
    while (framed < hoped && frames_well(s, r, framed + 1)) framed++;
    if (framed < 1) return;
    int end = cut_by(s, framed, wanted);
    r->until = r->from + end * s->step;
    r->distance = vtg_distance(eye_at(s, r, end / 2), s->chest[end / 2]);
    float cost = luck + cost_of_cut(s, r);
    if (cost + cost_of_length(s, end, wanted) >= state->cost) return;

    int clear = clear_until(s, r, end);
    if (clear < end) end = cut_by(s, clear - 1, wanted); /* a moment short, for the frames between two */
    if (end < 1) return;
    cost += cost_of_length(s, end, wanted);
    if (cost >= state->cost) return;
    take t = play_through(s, r, end);
    offer(state, s, r, end, cost + cost_of_take(s, r, &t));
}

/* A boom comes in ahead of each wall that it will meet, and goes out slowly after. Gives how cramped that is,
 * from 0 to 1, and gives up past `most_cramped`. */
static float plan_boom(survey *s, replay_rig *r, int end, float most_cramped) {
    float length = vtg_length(r->offset);
    float roomy = NEAREST * s->unit / length;
    float change = BOOM_SPEED * s->unit * (float)(end * s->step) / s->brief.speed / (BOOM_KEYS - 1) / length;
    float cramped = 0;
    const replay_rig *last = s->brief.last;
    float start =
        last && last->kind == SAFE && vec3_equal(last->offset, r->offset) ? last->reach[BOOM_KEYS - 1] : 1;
    for (int key = 0; key < BOOM_KEYS; key++) r->reach[key] = least(start + change * (float)key, 1);
    for (int i = 0; i <= end && cramped < most_cramped; i++, s->sweeps++) {
        float free =
            probe_free(s->brief.clip->probe, s->chest[i], vtg_scale(r->offset, 1 / length), length) / length;
        cramped = 0;
        for (int key = 0; key < BOOM_KEYS; key++) {
            float keys_away = fabsf((float)key - (float)(i * (BOOM_KEYS - 1)) / (float)end) - 1 -
                              (BOOM_KEYS - 1) / (float)end;
            r->reach[key] = least(r->reach[key], free + change * most(keys_away, 0));
            float lack = most(1 - r->reach[key] / roomy, 0);
            cramped += (0.75f * least(4 * lack, 1) + 0.25f * lack) / BOOM_KEYS;
        }
    }
    return cramped;
}

static void try_safe_rig(search_state *state, survey *s, replay_rig *r, float base) {
    int end = cut_by(s, s->count - 1, s->shortest);
    float cost = base + UNADVENTUROUS + cost_of_length(s, end, s->shortest);
    if (cost >= state->cost) return;
    cost += CRAMPED * plan_boom(s, r, end, (state->cost - cost) / CRAMPED);
    if (cost >= state->cost) return;
    for (int key = 1; key < BOOM_KEYS; key++) cost += PUMPING * fabsf(r->reach[key] - r->reach[key - 1]);
    r->distance = rig_reach(r, 0.5f) * vtg_length(r->offset);
    r->until = r->from + end * s->step;
    take t = play_through(s, r, end);
    offer(state, s, r, end, cost + cost_of_cut(s, r) + cost_of_take(s, r, &t));
}

search_state search_begin(int draws, float speed) {
    return (search_state){.best.kind = NO_RIG, .cost = NO_SHOT, .speed = speed, .draws = draws};
}

void search_advance(search_state *state, const brief *b, int64_t tried, int most_sweeps) {
    if (state->tried >= tried) return;
    const vtg_value no_spots = {.type = VTG_NIL};
    survey s;
    survey_make(&s, b);
    for (; state->tried < tried; state->tried++) {
        int index = (int)state->tried;
        replay_rig r;
        /* After the spots come other places, for when none of those can see. */
        bool is_off_spots = value_items(b->spots) && (index >= SPOT_DRAWS || index >= state->draws);
        float base = is_off_spots ? NO_SPOT : 0;
        s.brief.spots = is_off_spots ? &no_spots : b->spots;
        if (base >= state->cost) continue;
        if (index >= state->draws) {
            rig_draw_safe(&s, index - (int)state->draws, &r);
            try_safe_rig(state, &s, &r, base);
        } else if (s.sweeps < most_sweeps && rig_draw(&s, index, &r)) {
            try_rig(state, &s, &r, has_spots(&s) ? 0 : base + edit_chance(b->dice, -1 - index));
        }
    }
}

#define SELF search_state
const field vtg_search_fields[] = {
    NESTED(best, vtg_rig_fields),
    STATE(cost, NUMBER),
    NUMBER(speed, 1, 1e-3, 1000, NULL, NULL),
    INTEGER(tried, 0, 0, 1000, NULL),
    INTEGER(draws, 0, 0, 900, NULL),
    END_FIELDS,
};
