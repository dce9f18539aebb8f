#ifndef VTG_APP_ROWS_H
#define VTG_APP_ROWS_H

#include "report/study.h"

/* The figures of the row of overrides that is in force. The first has the table's heading above it. */
void print_row(FILE *file, const options *o, const study *t);

#endif
