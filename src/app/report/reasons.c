#include "report/reasons.h"

#define LEAST_TURN 1e-3 /* rad/s */

/* Two layers may have one label, so they go by their ids. */
static void put(reasons *r, reason_chart chart, vtg_id layer, const char *name, double value) {
    reason_line line = {chart, layer};
    snprintf(line.name, sizeof line.name, "%s", name);
    size_t i = 0;
    while (i < r->line_count && (r->lines[i].chart != chart || r->lines[i].layer != layer ||
                                 strcmp(r->lines[i].name, line.name) != 0))
        i++;
    if (i == MAX_REASON_LINES) return;
    if (i == r->line_count) r->lines[r->line_count++] = line;
    r->values[i] = (float)value;
}

void reasons_take(reasons *r, vtg_world *world, vtg_id view) {
    static const char *const booms[] = {"wanted", "free", "length"};
    vtg_value why = explanation_of(world, view);
    memcpy(r->before, r->now, sizeof r->before);
    snprintf(r->now, sizeof r->now, "%s", map_entry(why, "text").string);
    for (size_t i = 0; i < MAX_REASON_LINES; i++) r->values[i] = NAN;

    vtg_value boom = map_entry(why, "boom"), turns = map_entry(why, "turn"), plots = map_entry(why, "plots");
    r->player_turn = (float)map_entry(turns, "player").number;
    for (size_t i = 0; boom.type == VTG_MAP && i < COUNT(booms); i++)
        put(r, BOOM_CHART, 0, booms[i], map_entry(boom, booms[i]).number);
    for (size_t i = 0; i < turns.size; i++) {
        const vtg_value *pair = &turns.items[2 * i];
        if (pair[1].number > LEAST_TURN) put(r, TURN_CHART, 0, pair->string, pair[1].number * 180 / PI);
    }
    for (size_t i = 0; i < plots.size; i++)
        put(r, PLOT_CHART, 0, plots.items[2 * i].string, plots.items[2 * i + 1].number);

    /* Reading a name leaves the explanation as it is. */
    vtg_value layers = map_entry(why, "layers");
    for (size_t i = 0; i < layers.size; i++) {
        vtg_id layer = map_entry(layers.items[i], "layer").id;
        put(r, LAYER_CHART, layer, label_of(world, layer), map_entry(layers.items[i], "strength").number);
    }
}
