#include "report/outputs.h"

#include "report/rows.h"

#include <unistd.h>

static bool traces_to_stdout(const options *o) { return o->trace && !strcmp(o->trace, "-"); }

FILE *talk_stream(const options *o) { return traces_to_stdout(o) ? stderr : stdout; }

static bool is_read_by(const session *s, const char *path) {
    for (size_t i = 0; s && vtg_script_file(s->script, i); i++)
        if (s->script_path && same_file(path, vtg_script_file(s->script, i))) return true;
    for (size_t i = 0; s && i < s->level->file_count; i++)
        if (same_file(path, s->level->files[i])) return true;
    return false;
}

static bool may_write(const outputs *out, size_t index, const char *path, const session *s,
                      const session *rival) {
    if (is_read_by(s, path) || is_read_by(rival, path) || same_file(path, out->options->recording))
        return complain("%s: this command reads it, and writing it would destroy it", path);
    for (size_t other = 0; other < index; other++)
        if (out->files[other].file != stdout && same_file(path, out->files[other].path))
            return complain("%s: it is named twice, and writing it would destroy the other", path);
    return true;
}

bool outputs_open(outputs *out, const options *o, session *s, const session *rival) {
    const char *paths[OUTPUT_COUNT] = {traces_to_stdout(o) ? NULL : o->trace, o->report, o->screenshot,
                                       o->record};
    bool good = true;
    *out = (outputs){o, .last_progress = now_seconds() + 0.5};
    for (size_t i = 0; good && i < OUTPUT_COUNT; i++)
        good = may_write(out, i, paths[i], s, rival) && output_file_open(&out->files[i], paths[i]);
    if (good && o->record) good = session_record(s, out->files[RECORD_FILE].file, o->record);
    if (!good) {
        for (size_t i = 0; i < OUTPUT_COUNT; i++) output_file_close(&out->files[i], OUTPUT_DROPPED);
        return false;
    }
    if (traces_to_stdout(o)) out->files[TRACE_FILE] = (output_file){o->trace, stdout};
    if (o->trace) trace_begin(out->files[TRACE_FILE].file);
    out->study = study_new(o->script, o);
    if (out->study->explains || o->show & SHOW_PANEL) session_explain(s);
    return true;
}

void outputs_frame(outputs *out, session *s) {
    study_frame(out->study, s);
    if (out->options->trace) trace_frame(out->files[TRACE_FILE].file, out->study);
}

void outputs_progress(outputs *out, double done) {
    double now = now_seconds();
    if (now < out->last_progress + 0.1) return;
    out->last_progress = now;
    out->showed_progress = isatty(STDERR_FILENO);
    if (out->showed_progress) fprintf(stderr, "\r%3.0f%%", 100 * done);
}

/* Where to point `replay --from`. */
static void print_times(FILE *file, const study *t, finding_kind kind) {
    enum { MOST = 4 };

    int shown = 0;
    for (size_t i = 0; i < t->finding_count && shown < MOST; i++)
        if (t->findings[i].kind == kind)
            fprintf(file, shown++ ? ", %.2f" : "; at %.2f", t->findings[i].start);
    if (shown) fputs(t->counts[kind] > shown ? " s and later" : " s", file);
    fputc('\n', file);
}

static void print_feel(FILE *file, const study *t) {
    static const struct {
        finding_kind kind;
        const char *title;
    } spells[] = {{HIDDEN, "target hidden"},      {OFF_SCREEN, "off screen"},     {CRAMPED, "cramped"},
                  {NEEDLESS, "needlessly close"}, {FIGHTER_LOST, "fighter lost"}, {FADED, "faded in a lock"}};

    fprintf(file, "  pops             %ld", t->counts[POP]);
    if (t->counts[POP])
        fprintf(file, " (%.1f a minute, up to %.2f m)", study_times_a_minute(t, POP), (double)t->worst_pop);
    print_times(file, t, POP);
    fprintf(file, "  lunges           %ld", t->counts[LUNGE]);
    if (t->counts[LUNGE]) fprintf(file, " (%.1f a minute)", study_times_a_minute(t, LUNGE));
    print_times(file, t, LUNGE);
    for (size_t i = 0; i < COUNT(spells); i++) {
        if (spells[i].kind == FIGHTER_LOST && !t->locked_frames) break;
        if (spells[i].kind == FIGHTER_LOST)
            fprintf(file, "  locked on        %ld frames, %ld with the foe in sight\n", t->locked_frames,
                    t->facing_frames);
        fprintf(file, "  %-16s %ld frames (%.1f%%)", spells[i].title, t->frames_of[spells[i].kind],
                study_percent(t, spells[i].kind));
        print_times(file, t, spells[i].kind);
    }
}

void print_summary(FILE *file, const study *t, const session *s) {
    fprintf(file, "%s on %s (%zu triangles)\n", t->script, s->level->path ? s->level->path : "the playground",
            s->level->triangles.count);
    fprintf(file, "  frames           %ld (%.1f s)\n  cuts             %ld\n  silent jumps     %ld\n",
            t->frames, t->now.time, t->cuts, t->silent_jumps);
    if (isfinite(t->least_clearance))
        fprintf(file, "  least clearance  %.3f m; %ld frames inside the camera's radius\n",
                (double)t->least_clearance, t->too_close);
    else
        fputs("  least clearance  no camera collided\n", file);
    print_feel(file, t);
    if (t->explains && t->running_seconds > 0)
        fprintf(file, "  steered          %.1f degrees for each second of running, by the camera itself\n",
                study_veer(t));
    fprintf(file, "  time per step    %.2f us\n", 1e6 * s->step_seconds / fmax((double)s->frames, 1));
}

void outputs_summarise(outputs *out, const session *s, const study *other) {
    if (out->showed_progress) fputs("\r    \r", stderr);
    if (out->options->report) report_write(out->files[REPORT_FILE].file, out->study, other, s->level);
    if (outputs_are_rows(out->options))
        print_row(talk_stream(out->options), out->options, out->study);
    else
        print_summary(talk_stream(out->options), out->study, s);
}

bool outputs_close(outputs *out, session *s, const session *rival, bool good) {
    if (out->options->record) good &= session_stop_recording(s);
    for (size_t i = 0; i < OUTPUT_COUNT; i++) {
        output_file *f = &out->files[i];
        good &= output_file_flush(f);
        if (f->draft) good &= may_write(out, 0, f->path, s, rival); /* a module can be required late */
    }
    output_fate fate = good ? OUTPUT_KEPT : OUTPUT_KEPT_IF_NEW;
    for (size_t i = 0; i < OUTPUT_COUNT; i++) good &= output_file_close(&out->files[i], fate);
    free(out->study);
    return good;
}
