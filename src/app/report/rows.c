/* A table of figures, with a row for each choice of the values that --set gives. */
#include "report/rows.h"

static int width_of(const override *each) { return each->name.length + 1 + each->property.length + 2; }

static void print_heading(FILE *file, const options *o) {
    for (int i = 0; i < o->overrides.count; i++) {
        const override *each = &o->overrides.list[i];
        fprintf(file, "%.*s  ", width_of(each) - 2, each->name.text);
    }
    fprintf(file, "pops/min  lunges/min  cramped%%  needless%%  hidden%%  off screen%%  distance m  cuts%s\n",
            o->stick ? "  steered deg/s" : "");
}

void print_row(FILE *file, const options *o, const study *t) {
    if (o->overrides.row == 0) print_heading(file, o);
    for (int i = 0; i < o->overrides.count; i++) {
        slice value = overrides_value(&o->overrides, i);
        fprintf(file, "%-*.*s ", width_of(&o->overrides.list[i]) - 1, value.length, value.text);
    }
    fprintf(file, "%8.1f  %10.1f  %8.1f  %9.1f  %7.1f  %11.1f  %10.2f  %4ld", study_times_a_minute(t, POP),
            study_times_a_minute(t, LUNGE), study_percent(t, CRAMPED), study_percent(t, NEEDLESS),
            study_percent(t, HIDDEN), study_percent(t, OFF_SCREEN),
            t->boom_sum / fmax((double)t->boom_frames, 1), t->cuts);
    if (o->stick) fprintf(file, "  %13.1f", study_veer(t));
    fputc('\n', file);
    fflush(file);
}
