/* The report's pictures, as inline SVG. Each draws one study, or two over each other. */
#ifndef VTG_APP_CHARTS_H
#define VTG_APP_CHARTS_H

#include "report/page.h"
#include "report/study.h"

void chart_map(FILE *file, const study *const *studies, size_t count, const level *l);
void chart_measure(FILE *file, const study *const *studies, size_t count, measure m);
/* Some lines of a study's reasons. With `rests`, one that has no value is at 0. */
void chart_lines(FILE *file, const study *t, const size_t *lines, size_t count, bool rests);
/* Where a level is cut by a level plane, in metres from an origin. */
void chart_walls(FILE *file, const soup *s, float height, vtg_vec3 origin);
void chart_cameras(FILE *file, const study *t);

#endif
