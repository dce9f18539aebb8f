/* One self-contained page of charts and findings. */
#include "report/charts.h"

static const char head[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\n"
    "<title>Vantage report</title>\n<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#1d2733;background:#fff;max-width:1000px;margin:24px auto;padding:0 16px}\n"
    "h1{font-size:24px;margin:0 0 12px}h2{font-size:15px;margin:18px 0 2px}small{color:#5a6775;font-weight:400}\n"
    "table{border-collapse:collapse;width:100%}th,td{text-align:left;padding:3px 12px 3px 0;border-bottom:1px solid #e3e8ee;overflow-wrap:break-word}\n"
    "td:first-child{max-width:320px}body>svg{display:block;width:100%}.map{background:#f6f8fa;border-radius:6px}\n"
    "text{font-size:12px;fill:#5a6775}.name{fill:#1d2733}path{fill:none;stroke-linejoin:round}\n"
    ".grid{stroke:#e3e8ee}.wall{stroke:#9aa7b4;stroke-width:1.5}.target{stroke:#2f9e62;stroke-width:1.5;stroke-dasharray:4 3}\n"
    ".s0{stroke:#1769d1;color:#1769d1;stroke-width:1.5}.s1{stroke:#d9640a;color:#d9640a;stroke-width:1.5}\n"
    ".cut{stroke:#1d2733;stroke-width:2}.jump{stroke:#d1242f;color:#d1242f;stroke-width:2}\n</style>\n<h1>Vantage report</h1>\n";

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
    fputs(total ? "</h2>\n<table><tr><th>Time<th>What<th>Camera<th>Detail" : "</h2>\n<p>None.", file);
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
    }
    fputs(total ? "</table>\n" : "\n", file);
}

void report_write(FILE *file, const study *t, const study *other, const level *l) {
    static const char *const titles[MEASURE_COUNT] = {
        "Speed <small>m/s</small>", "Turn rate <small>degrees/s</small>",
        "Acceleration <small>m/s&sup2;</small>", "Lens <small>vertical field of view, degrees</small>",
        "Clearance <small>m to the nearest geometry, up to 2</small>"};
    const study *studies[] = {t, other};
    size_t count = other ? 2 : 1;
    fputs(head, file);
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
    for (int m = 0; m < MEASURE_COUNT; m++) {
        fprintf(file, "<h2>%s</h2>\n", titles[m]);
        chart_measure(file, studies, count, (measure)m);
    }
    for (size_t s = 0; s < count; s++) write_findings(file, studies[s], s);
}
