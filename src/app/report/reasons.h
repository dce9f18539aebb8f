/* What a report keeps of a view's explanations: the words for two frames, and the lines of its charts. */
#ifndef VTG_APP_REASONS_H
#define VTG_APP_REASONS_H

#include "base/support.h"

enum { MAX_REASON_LINES = 32, WHY_SIZE = 512, LINE_NAME_SIZE = 64 };

typedef enum reason_chart { BOOM_CHART, TURN_CHART, LAYER_CHART, PLOT_CHART } reason_chart;

typedef struct reason_line {
    reason_chart chart;
    vtg_id layer;
    char name[LINE_NAME_SIZE];
} reason_line;

/* A line is added when it first has something to show. */
typedef struct reasons {
    char now[WHY_SIZE], before[WHY_SIZE];
    float player_turn; /* rad/s */
    reason_line lines[MAX_REASON_LINES];
    float values[MAX_REASON_LINES]; /* in this frame; NaN for none */
    size_t line_count;
} reasons;

void reasons_take(reasons *r, vtg_world *world, vtg_id view);

#endif
