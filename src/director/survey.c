#include "director/editing.h"
#include "director/scouting.h"

#define FINEST_STEP (1.0 / 24) /* seconds of the clip */
#define PERSON 1.8f
#define TRAVELLING 1.0f /* m/s, for a person */

static const float sizes[] = {0.27f, 0.5f, 0.82f}; /* wide, full and medium */

static int steps_in(const survey *s, double seconds) {
    return (int)fmin(ceil(seconds / s->step - 1e-6), 4 * MAX_MOMENTS);
}

/* An opening is wide or full, to show the place. After that, no two shots in a row are of one size, and the
 * end is never wide. */
static float choose_size(const brief *b, bool ends) {
    size_t last = 2;
    for (size_t i = 0; b->last && i < COUNT(sizes); i++)
        if (b->last->size == sizes[i]) last = i;
    if (ends) return sizes[last == 1 ? 2 : 1];
    return sizes[(last + 1 + (edit_chance(b->dice, 0) < 0.5f)) % COUNT(sizes)];
}

static void choose_times(survey *s, const brief *b) {
    const clip *c = b->clip;
    double smoothing = 2 * LONGEST_LAG;
    /* Most shots are of two to four seconds. A search for an opening has less time, so that is one of the
     * shorter. */
    double share = 0.08 + (b->last ? 0.5 : 0.25) * edit_chance(b->dice, 1);
    double wanted = b->min_duration + (b->max_duration - b->min_duration) * share;
    /* It looks far enough to know that another shot fits after this one. */
    double sight = (value_items(b->spots) ? b->max_duration : wanted) + b->min_duration + FINEST_STEP;
    stretch own = track_stretch(c->subject, b->from, smoothing, sight + smoothing);
    double end = fmin(own.next, b->clip_end);
    double span = fmin(end - b->from, sight);
    s->model = (replay_rig){NO_RIG, b->from, .first = own.first, .last = own.last};
    s->reaches_end = end - b->from <= sight;
    s->is_final = s->reaches_end && end == b->clip_end;
    s->count = 1 + (int)fmax(fmin(ceil(span / FINEST_STEP), MAX_MOMENTS - 1), 1);
    s->step = fmax(span / (s->count - 1), 1e-9);
    s->model.until = s->reaches_end ? end : b->from + span;
    s->margin = (int)fmin(LONGEST_LAG / s->step, MAX_MARGIN);
    s->shortest = steps_in(s, b->min_duration);
    s->wanted = steps_in(s, wanted);
}

/* The other must be there from the start. */
static int count_paired(const survey *s, const clip *c) {
    if (!c->other || !c->other->count || track_sample(c->other, 0)->time > s->model.from + 1e-6) return 0;
    double jump = track_stretch(c->other, s->model.from, 0, s->model.until - s->model.from).next;
    return jump > s->model.until ? s->count : (int)((jump - s->model.from) / s->step - 1e-6) + 1;
}

void survey_make(survey *s, const brief *b) {
    const clip *c = b->clip;
    s->brief = *b;
    s->sweeps = 0;
    s->unit = c->height / PERSON;
    choose_times(s, b);
    s->size = choose_size(b, s->is_final && s->count - 1 - s->wanted < s->shortest);
    s->paired = count_paired(s, c);
    for (int i = -s->margin; i < s->count + s->margin; i++) {
        double time = b->from + i * s->step;
        s->path[MAX_MARGIN + i] = clip_path(c, c->subject, &s->model, time);
        if (i < 0 || i >= s->count) continue;
        time = fmin(time, s->model.last);
        s->chest[i] = clip_chest(c, c->subject, time);
        s->facing[i] =
            vtg_rotate(track_sample(c->subject, track_index_at(c->subject, time))->pose.rotation, FORWARD);
        s->other[i] = i < s->paired ? clip_chest(c, c->other, time) : ZERO;
    }
    for (int i = 0; b->last && i < 2; i++) {
        s->last_shots[i] = DEFAULT_SHOT;
        rig_frame(b->last, c, fmin(b->from - i * FINEST_STEP * b->speed, b->last->last), &s->last_shots[i]);
        vtg_vec3 *eye = &s->last_shots[i].pose.position;
        *eye = vtg_add(*eye, vtg_sub(s->chest[0], s->last_shots[i].subject));
    }
}

/* With no other party, the line is that of travel. A subject that stands still has none, and the cast is of
 * one. */
cast_list survey_cast(const survey *s, int moment, bool is_pair) {
    const clip *c = s->brief.clip;
    cast_list cast = {.count = 2, .speaker = 0, .listener = 1, .viewport = c->viewport, .probe = c->probe};
    const vtg_vec3 *path = &s->path[MAX_MARGIN + moment];
    int reach = s->margin > 0;
    vtg_vec3 velocity = vtg_scale(vtg_sub(path[reach], path[-reach]), (float)(0.5 / s->step));
    velocity = vec3_across(velocity, viewport_up(c->viewport));
    vtg_vec3 ends[] = {s->chest[moment], is_pair ? s->other[moment] : vtg_add(s->chest[moment], velocity)};
    for (int i = 0; i < 2; i++)
        cast.actors[i] =
            (actor){0, vtg_along(ends[i], viewport_up(c->viewport), -c->height * 2 / 3), ends[i], c->height};
    if (!is_pair && vtg_length(velocity) < TRAVELLING * s->unit) cast.count = 1;
    return cast;
}
