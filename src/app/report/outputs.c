#include "report/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static bool traces_to_stdout(const options *o) { return o->trace && !strcmp(o->trace, "-"); }

FILE *talk_stream(const options *o) { return traces_to_stdout(o) ? stderr : stdout; }

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    if (!a || !b) return false;
    if (stat(a, &first) != 0 || stat(b, &second) != 0) return !strcmp(a, b);
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool can_write(const char *path) {
    bool existed = access(path, F_OK) == 0;
    struct stat about;
    if (existed && stat(path, &about) == 0 && S_ISFIFO(about.st_mode)) return true;
    int file = open(path, O_WRONLY | O_CREAT, 0666);
    if (file < 0) return complain("%s: %s", path, strerror(errno));
    close(file);
    if (!existed) unlink(path);
    return true;
}

bool outputs_open(outputs *out, const options *o) {
    enum { WRITTEN = 4 };

    const char *paths[] = {traces_to_stdout(o) ? NULL : o->trace,
                           o->report,
                           o->screenshot,
                           o->record,
                           o->script,
                           o->level,
                           o->recording,
                           o->against};
    *out = (outputs){o, .last_progress = now_seconds() + 0.5};
    for (size_t i = 0; i < WRITTEN; i++) {
        for (size_t other = i + 1; other < COUNT(paths); other++)
            if (same_file(paths[i], paths[other]))
                return complain("%s: it is named twice, and writing it would destroy the other", paths[i]);
        if (paths[i] && !can_write(paths[i])) return false;
    }
    out->trace = traces_to_stdout(o) ? stdout : o->trace ? fopen(o->trace, "w") : NULL;
    if (o->trace && !out->trace) return complain("%s: %s", o->trace, strerror(errno));
    if (out->trace) trace_begin(out->trace);
    out->study = study_new(o->script, o->report != NULL);
    return true;
}

void outputs_frame(outputs *out, session *s) {
    study_frame(out->study, s);
    if (out->trace) trace_frame(out->trace, out->study);
}

void outputs_progress(outputs *out, double done) {
    double now = now_seconds();
    if (now < out->last_progress + 0.1) return;
    out->last_progress = now;
    out->showed_progress = isatty(STDERR_FILENO);
    if (out->showed_progress) fprintf(stderr, "\r%3.0f%%", 100 * done);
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
    fprintf(file, "  time per step    %.2f us\n", 1e6 * s->step_seconds / fmax((double)s->frames, 1));
}

static bool finish_file(FILE *file, const char *path) {
    bool failed = ferror(file);
    return ((file == stdout ? fflush(file) : fclose(file)) == 0 && !failed) ||
           complain("%s: writing it failed: %s", path, strerror(errno));
}

bool outputs_close(outputs *out, session *s, const study *other) {
    const options *o = out->options;
    bool good = !out->trace || finish_file(out->trace, o->trace);
    if (out->showed_progress) fputs("\r    \r", stderr);
    FILE *report = o->report ? fopen(o->report, "w") : NULL;
    if (report) report_write(report, out->study, other, s->level);
    if (o->report)
        good &= report ? finish_file(report, o->report) : complain("%s: %s", o->report, strerror(errno));
    print_summary(talk_stream(o), out->study, s);
    free(out->study);
    return good;
}
