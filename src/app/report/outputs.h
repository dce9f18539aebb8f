/* What a run leaves behind: its trace, report and summary. */
#ifndef VTG_APP_OUTPUTS_H
#define VTG_APP_OUTPUTS_H

#include "report/study.h"

typedef struct outputs {
    const options *options;
    study *study;
    FILE *trace;
    double last_progress;
    bool showed_progress;
} outputs;

/* stdout, unless the trace goes there. */
FILE *talk_stream(const options *o);
/* Checks every output's path, the recording's and the screenshot's too, before it writes to any. */
bool outputs_open(outputs *out, const options *o);
void outputs_frame(outputs *out, session *s);
/* `done` is from 0 to 1. It shows only on a terminal, once a run has taken a while. */
void outputs_progress(outputs *out, double done);
void print_summary(FILE *file, const study *t, const session *s);
/* `other` may be NULL. */
bool outputs_close(outputs *out, session *s, const study *other);

#endif
