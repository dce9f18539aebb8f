/* --set NAME.PROPERTY=VALUE[,VALUE...]. Each way to choose one value of every override is a row. */
#ifndef VTG_APP_OVERRIDES_H
#define VTG_APP_OVERRIDES_H

#include "base/support.h"

enum { MAX_OVERRIDES = 16, MAX_ROWS_OF_FIGURES = 256 };

/* Part of an argument. */
typedef struct slice {
    const char *text;
    int length;
} slice;

typedef struct override {
    slice name, property;
    const char *values;
    int value_count;
} override;

typedef struct overrides {
    override list[MAX_OVERRIDES];
    int count;
    int row; /* that is in force */
} overrides;

/* These two say why they failed. The text must last. */
bool overrides_add(overrides *all, const char *text);
bool overrides_apply(const overrides *all, vtg_world *world);
int overrides_rows(const overrides *all);
/* The value of one override in the row that is in force. */
slice overrides_value(const overrides *all, int index);

#endif
