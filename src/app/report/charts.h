/* The report's pictures, as inline SVG. Each draws one study, or two over each other. */
#ifndef VTG_APP_CHARTS_H
#define VTG_APP_CHARTS_H

#include "report/study.h"

void write_html_text(FILE *file, const char *text);
void chart_map(FILE *file, const study *const *studies, size_t count, const level *l);
void chart_measure(FILE *file, const study *const *studies, size_t count, measure m);
void chart_cameras(FILE *file, const study *t);

#endif
