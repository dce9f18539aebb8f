/* What a run leaves behind: its trace, report, screenshot, recording and summary. */
#ifndef VTG_APP_OUTPUTS_H
#define VTG_APP_OUTPUTS_H

#include "base/output_file.h"
#include "report/study.h"

enum { TRACE_FILE, REPORT_FILE, SCREENSHOT_FILE, RECORD_FILE, OUTPUT_COUNT };

typedef struct outputs {
    const options *options;
    study *study;
    output_file files[OUTPUT_COUNT];
    double last_progress;
    bool showed_progress;
} outputs;

static inline bool outputs_are_rows(const options *o) { return overrides_rows(&o->overrides) > 1; }

/* stdout, unless the trace goes there. */
FILE *talk_stream(const options *o);
/* Opens every output and starts any recording, unless one of them is a file that is read, or another output.
 * `rival` may be NULL. */
bool outputs_open(outputs *out, const options *o, session *s, const session *rival);
void outputs_frame(outputs *out, session *s);
/* `done` is from 0 to 1. It shows only on a terminal, once a run has taken a while. */
void outputs_progress(outputs *out, double done);
void print_summary(FILE *file, const study *t, const session *s);
/* Writes the report and prints the summary. `other` may be NULL. */
void outputs_summarise(outputs *out, const session *s, const study *other);
/* Only a run that is `good` replaces earlier files. Returns whether it still is. */
bool outputs_close(outputs *out, session *s, const session *rival, bool good);

#endif
