/* What the report and the survey's page share. */
#ifndef VTG_APP_PAGE_H
#define VTG_APP_PAGE_H

#include <stdio.h>

enum { LINE_STYLES = 8 }; /* the classes s0, s1 and so on */

void write_page_head(FILE *file, const char *title);
void write_html_text(FILE *file, const char *text);
/* The same, with a break for each end of a line. */
void write_html_lines(FILE *file, const char *text);

#endif
