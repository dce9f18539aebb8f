/* One self-contained page of charts and findings. */
#include "report/charts.h"

static const char *const kinds[FINDING_KINDS] = {
    [JUMP] = "Unannounced jump",
    [CUT] = "Cut",
    [POP] = "Pop",
    [LUNGE] = "Lunge",
    [INSIDE_WALL] = "Inside its radius",
    [WALL_CONTACT] = "Wall contact",
    [HIDDEN] = "Target hidden",
    [OFF_SCREEN] = "Target off screen",
    [CRAMPED] = "Cramped",
    [NEEDLESS] = "Needlessly close",
    [FIGHTER_LOST] = "Fighter lost",
    [FADED] = "Faded in a lock",
};

static void write_script(FILE *file, const study *t, size_t index) {
    const char *slash = strrchr(t->script, '/');
    fprintf(file, "<b class=s%zu title='", index);
    write_html_text(file, t->script);
    fputs("'>", file);
    write_html_text(file, slash ? slash + 1 : t->script);
    fputs("</b>", file);
}

static void write_summary(FILE *file, const study *const *studies, size_t count) {
    finding_kind shown =
        studies[0]->locked_frames || studies[count - 1]->locked_frames ? FINDING_KINDS : FIGHTER_LOST;
    fputs("<table><tr><th>Script<th>Frames<th>Least clearance", file);
    for (finding_kind kind = 0; kind < shown; kind++) fprintf(file, "<th>%s", kinds[kind]);
    for (size_t s = 0; s < count; s++) {
        const study *t = studies[s];
        fputs("\n<tr><td>", file);
        write_script(file, t, s);
        fprintf(file, "<td>%ld<td>", t->frames);
        isfinite(t->least_clearance) ? fprintf(file, "%.3f m", (double)t->least_clearance)
                                     : fputs("no collision", file);
        for (finding_kind kind = 0; kind < shown; kind++) {
            fprintf(file, "<td>%ld", t->counts[kind]);
            if (kind == POP || kind == LUNGE)
                fprintf(file, " <small>%.1f a minute</small>", study_times_a_minute(t, kind));
            if (kind > LUNGE) fprintf(file, " <small>%.1f%% of frames</small>", study_percent(t, kind));
        }
    }
    fputs("</table>\n", file);
}

static void write_findings(FILE *file, const study *t, size_t index) {
    long total = 0;
    for (int kind = 0; kind < FINDING_KINDS; kind++) total += t->counts[kind];
    fputs("<h2>Findings: ", file);
    write_script(file, t, index);
    if (total > (long)t->finding_count) fprintf(file, " <small>%zu of %ld</small>", t->finding_count, total);
    fputs(total ? "</h2>\n<table><tr><th>Time<th>What<th>Camera<th>Detail<th>Why" : "</h2>\n<p>None.", file);
    for (size_t i = 0; i < t->finding_count; i++) {
        const finding *f = &t->findings[i];
        fprintf(file, "\n<tr%s><td>%.2f s<td>%s<td>",
                f->kind == JUMP || f->kind == INSIDE_WALL ? " class=jump" : "", f->start, kinds[f->kind]);
        write_html_text(file, f->camera);
        if (f->kind == POP)
            fprintf(file, "<td>%.2f m in one frame", (double)f->metres);
        else if (f->kind == LUNGE)
            fprintf(file, "<td>a change of %.1f m/s in one frame", (double)f->metres);
        else if (f->kind > CUT)
            fprintf(file, "<td>until %.2f s", f->end);
        else
            fprintf(file, "<td>%.2f m and %.0f&deg; in one frame%s", (double)f->metres,
                    (double)(f->radians * 180 / PI),
                    f->kind == CUT ? ""
                    : f->announced ? ", with no change of camera; view.cut was set"
                                   : ", without view.cut");
        fputs("<td class=why>", file);
        write_html_lines(file, f->why);
    }
    fputs(total ? "</table>\n" : "\n", file);
}

static void write_lines(FILE *file, const study *t, size_t index, const char *title, const size_t *lines,
                        size_t count) {
    if (!count) return;
    fprintf(file, "<h2>%s ", title);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, "<span class=s%zu>", i % LINE_STYLES);
        write_html_text(file, t->reasons.lines[lines[i]].name);
        fputs("</span> ", file);
    }
    fputs("<small>in</small> ", file);
    write_script(file, t, index);
    fputs("</h2>\n", file);
    reason_chart chart = t->reasons.lines[*lines].chart;
    chart_lines(file, t, lines, count, chart == TURN_CHART || chart == LAYER_CHART);
}

/* Each plot has a chart of its own, since it has a unit of its own. */
static void write_reasons(FILE *file, const study *t, size_t index) {
    static const char *const titles[] = {[BOOM_CHART] = "Boom <small>m</small>",
                                         [TURN_CHART] = "Turn by cause <small>degrees/s</small>",
                                         [LAYER_CHART] = "Layers <small>strength</small>",
                                         [PLOT_CHART] = "Plot"};
    for (reason_chart chart = BOOM_CHART; chart <= PLOT_CHART; chart++) {
        size_t lines[MAX_REASON_LINES], count = 0;
        for (size_t i = 0; i < t->reasons.line_count; i++)
            if (t->reasons.lines[i].chart == chart) lines[count++] = i;
        if (chart != PLOT_CHART) write_lines(file, t, index, titles[chart], lines, count);
        for (size_t i = 0; chart == PLOT_CHART && i < count; i++)
            write_lines(file, t, index, titles[chart], &lines[i], 1);
    }
}

void report_write(FILE *file, const study *t, const study *other, const level *l) {
    static const char *const titles[MEASURE_COUNT] = {
        "Speed <small>m/s</small>", "Turn rate <small>degrees/s</small>",
        "Acceleration <small>m/s&sup2;</small>", "Lens <small>vertical field of view, degrees</small>",
        "Clearance <small>m to the nearest geometry, up to 2</small>"};
    const study *studies[] = {t, other};
    size_t count = other ? 2 : 1;
    write_page_head(file, "Vantage report");
    write_summary(file, studies, count);
    if (!t->frames) return;
    fputs("<h2>From above <small>solid: the eye; dashed: the target; grey: walls at its chest</small></h2>\n",
          file);
    chart_map(file, studies, count, l);
    for (size_t s = 0; s < count; s++) {
        fputs("<h2>Active camera: ", file);
        write_script(file, studies[s], s);
        fputs(" <small>black marks are cuts; red ones are jumps</small></h2>\n", file);
        chart_cameras(file, studies[s]);
    }
    for (size_t s = 0; s < count; s++) write_reasons(file, studies[s], s);
    for (int m = 0; m < MEASURE_COUNT; m++) {
        fprintf(file, "<h2>%s</h2>\n", titles[m]);
        chart_measure(file, studies, count, (measure)m);
    }
    for (size_t s = 0; s < count; s++) write_findings(file, studies[s], s);
}
