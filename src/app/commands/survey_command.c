/* vantage survey: four trials from each tile of the floor. The worst are then played again, for their
 * explanations and pictures, which would be too slow to take in every frame. */
#include "commands/commands.h"
#include "render/picture.h"
#include "report/outputs.h"
#include "report/survey.h"

#include <stb_image_write.h>
#include <unistd.h>

/* A lunge is as bad as a second of being cramped, or half a second with no target. */
static const float weights[FLAW_COUNT] = {[LUNGES] = 60, [CRAMPED_FRAMES] = 1, [HIDDEN_FRAMES] = 2};

#define NEAREST_PLACES 4.0f /* metres between two that are listed */

enum { HEADINGS = 4, MOST_TILES = 1000, PICTURE_WIDTH = 560, PICTURE_HEIGHT = 315, JPEG_QUALITY = 85 };

typedef struct surveyor {
    session session;
    study *study;
    trial trial;
    survey found;
} surveyor;

/* Neighbours differ in their headings and in the way that they turn. The start is as the page will print it.
 */
static trial_plan plan_for(const tile *from, int heading) {
    vtg_vec3 start = {roundf(from->at.x * 100) / 100, ceilf(from->at.y * 100) / 100,
                      roundf(from->at.z * 100) / 100};
    return (trial_plan){start,
                        360.0f / HEADINGS * (float)heading + 45 * (float)((from->column + from->row) % 2),
                        (heading + from->row) % 2 ? 90 : -90};
}

/* False once the trial is over. `flaws` gets those of this frame. */
static bool play_frame(surveyor *s, long flaws[FLAW_COUNT]) {
    const study *t = s->study;
    long lunges = t->counts[LUNGE];
    if (!trial_step(&s->trial, &s->session.game, 1.0 / SURVEY_FPS)) return false;
    session_step(&s->session, 1.0 / SURVEY_FPS);
    study_frame(s->study, &s->session);
    flaws[LUNGES] = t->counts[LUNGE] - lunges;
    flaws[CRAMPED_FRAMES] = t->ongoing[CRAMPED];
    flaws[HIDDEN_FRAMES] = t->ongoing[HIDDEN];
    return true;
}

static void begin(surveyor *s, trial_plan plan) {
    trial_begin(&s->trial, &s->session.game, plan);
    study_forget_motion(s->study);
}

static void add_frame(tally *t, const long flaws[FLAW_COUNT]) {
    t->frames++;
    for (flaw which = 0; which < FLAW_COUNT; which++) t->flaws[which] += flaws[which];
}

static outcome play_trial(surveyor *s, trial_plan plan) {
    outcome result = {plan};
    float worst = 0;
    long flaws[FLAW_COUNT];
    for (begin(s, plan); play_frame(s, flaws);) {
        const sample *now = &s->study->now;
        int on = tiles_find(&s->found.tiles, now->target);
        if (on != NO_TILE) add_frame(&s->found.tallies[on], flaws);
        add_frame(&s->found.whole, flaws);
        add_frame(&result.tally, flaws);

        /* Of frames that are alike, the worst has the eye nearest to the head. */
        float badness = 0;
        for (flaw which = 0; which < FLAW_COUNT; which++) badness += weights[which] * (float)flaws[which];
        result.badness += badness;
        if (badness > 0) badness += 1 / (1 + vtg_length(now->head));
        if (badness <= worst) continue;
        worst = badness;
        result.worst_frame = result.tally.frames;
        result.worst_at = now->target;
    }
    return result;
}

/* A terminal gets one line that is rewritten, and a log gets ten. */
static void show_progress(int done, int count) {
    bool is_terminal = isatty(STDERR_FILENO);
    int steps = is_terminal ? 100 : 10;
    if (steps * done / count == steps * (done - 1) / count) return;
    fprintf(stderr, "%ssurveyed %d%%%s", is_terminal ? "\r" : "", 100 * done / count,
            is_terminal && done < count ? "" : "\n");
}

static void play_all(surveyor *s) {
    survey *v = &s->found;
    size_t count = (size_t)v->tiles.count;
    v->tallies = memset(resize(NULL, count * sizeof *v->tallies), 0, count * sizeof *v->tallies);
    v->outcomes = resize(NULL, HEADINGS * count * sizeof *v->outcomes);
    for (int i = 0; i < v->tiles.count && !s->session.faults; i++) {
        for (int heading = 0; heading < HEADINGS; heading++)
            v->outcomes[v->outcome_count++] = play_trial(s, plan_for(&v->tiles.list[i], heading));
        show_progress(i + 1, v->tiles.count);
    }
}

static bool is_listed(const survey *v, vtg_vec3 place) {
    for (int i = 0; i < v->worst_count; i++)
        if (vtg_distance(v->worst[i].outcome.worst_at, place) < NEAREST_PLACES) return true;
    return false;
}

static void choose_worst(survey *v) {
    while (v->worst_count < WORST_PLACES) {
        const outcome *worst = NULL;
        for (const outcome *each = v->outcomes; each < v->outcomes + v->outcome_count; each++)
            if (each->badness > (worst ? worst->badness : 0) && !is_listed(v, each->worst_at)) worst = each;
        if (!worst) return;
        v->worst[v->worst_count++].outcome = *worst;
    }
}

static void add_bytes(void *place, void *bytes, int size) {
    bad_place *p = place;
    p->jpeg = resize(p->jpeg, p->jpeg_size + (size_t)size);
    memcpy(p->jpeg + p->jpeg_size, bytes, (size_t)size);
    p->jpeg_size += (size_t)size;
}

static void take_picture(picture *camera, const session *s, bad_place *place) {
    uint8_t *pixels = picture_pixels(camera, s, &(hud){.show = SHOW_OUTSIDE}, PICTURE_WIDTH, PICTURE_HEIGHT);
    stbi_flip_vertically_on_write(true);
    stbi_write_jpg_to_func(add_bytes, place, PICTURE_WIDTH, PICTURE_HEIGHT, 3, pixels, JPEG_QUALITY);
    free(pixels);
}

static void revisit_worst(surveyor *s, const options *o) {
    picture camera;
    bool can_draw = s->found.worst_count && picture_open(&camera, o, s->session.level, false);
    if (s->found.worst_count && !can_draw) complain("warning: so the survey has no pictures");
    session_explain(&s->session);
    for (bad_place *place = s->found.worst; place < s->found.worst + s->found.worst_count; place++) {
        long flaws[FLAW_COUNT];
        begin(s, place->outcome.plan);
        for (long frame = 0; frame < place->outcome.worst_frame; frame++) play_frame(s, flaws);
        snprintf(place->why, sizeof place->why, "%s",
                 map_entry(explanation_of(s->session.world, s->session.view), "text").string);
        if (can_draw) take_picture(&camera, &s->session, place);
    }
    if (can_draw) picture_close(&camera);
}

/* Returns whether every figure is within its limit. */
static bool summarise(const survey *v, const options *o) {
    printf("%s on %s: %zu runs from %d tiles of %.1f m, on %d %s\n", script_name(o->script),
           o->level ? o->level : "the playground", v->outcome_count, v->tiles.count, (double)v->tiles.size,
           v->tiles.storeys, v->tiles.storeys == 1 ? "storey" : "storeys");
    for (flaw which = 0; which < FLAW_COUNT; which++)
        printf("  %-8s %.2f%s\n", flaw_names[which], tally_figure(&v->whole, which),
               which == LUNGES ? " a minute" : "% of frames");
    fflush(stdout);

    bool passes = true;
    for (flaw which = 0; which < FLAW_COUNT; which++)
        if (tally_figure(&v->whole, which) > o->limits[which])
            passes = complain("%s: %.2f is over the limit of %g", flaw_names[which],
                              tally_figure(&v->whole, which), o->limits[which]);
    return passes;
}

static bool can_survey(surveyor *s, const options *o) {
    session_step(&s->session, 1.0 / SURVEY_FPS); /* a director has yet to choose */
    if (!s->found.tiles.count) return complain("%s: it has no floor that a player could walk on", o->level);
    return game_is_on_foot(s->session.world) ||
           complain("%s: a survey needs a player who walks in 3D, and this script starts with none",
                    script_name(o->script));
}

static void free_survey(survey *v) {
    for (int i = 0; i < v->worst_count; i++) free(v->worst[i].jpeg);
    free(v->tallies);
    free(v->outcomes);
    tiles_free(&v->tiles);
}

bool command_survey(const options *o, level *l) {
    surveyor s = {0};
    outputs out;
    if (!session_play(&s.session, o, l, NULL)) {
        if (s.session.faults) fprintf(stderr, "%s\n", s.session.error);
        return false;
    }
    s.found.tiles = tiles_make(level_floors(l, s.session.world), MOST_TILES);
    bool good = can_survey(&s, o) && outputs_open(&out, o, &s.session, NULL);
    if (good) {
        s.study = out.study;
        play_all(&s);
        choose_worst(&s.found);
        revisit_worst(&s, o);
        survey_write(out.files[REPORT_FILE].file, &s.found, o, l);
        if (s.session.faults) fprintf(stderr, "%s\n", s.session.error);
        good = outputs_close(&out, &s.session, NULL, !s.session.faults) && summarise(&s.found, o);
    }
    free_survey(&s.found);
    session_close(&s.session);
    return good;
}
