#include "stage.h"

static const order *order_named(const char *name) {
    static const order *const tables[] = {wall_orders, tracker_orders, picture_orders};
    for (size_t i = 0; i < COUNT(tables); i++)
        for (const order *entry = tables[i]; entry->name; entry++)
            if (!strcmp(entry->name, name)) return entry;
    return NULL;
}

vtg_result stage_order(stage *s, const char *name, const vtg_value *arguments, vtg_value *result) {
    const order *entry = order_named(name);
    *result = vtg_nil();
    if (!entry || arguments->type != VTG_LIST || arguments->size != strlen(entry->signature))
        return refuse(s->caller, "there is no order '%s' with these arguments", name);
    vtg_value taken[MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < arguments->size; i++) {
        taken[i] = arguments->items[i];
        TRY(expect(s->caller, name, entry->signature[i], &taken[i]));
    }
    return entry->run(s, taken, result);
}

void stage_end_tick(stage *s) {
    trackers_end_tick(s);
    if (s->walls) walls_end_tick(s->walls);
}

vtg_value stage_run_frame(stage *s, double seconds, float tick_fraction) {
    vtg_world *world = caller_world(s->caller);
    pictures_notice_edits(s);
    trackers_publish(s, tick_fraction);
    if (s->walls) walls_follow(s->walls, tick_fraction);
    vtg_world_step(world, seconds);
    bool has_news = pictures_show(s);

    collection notifications = {0};
    const char *name;
    vtg_value value;
    while (vtg_next_notification(world, &name, &value))
        collect(s->caller, &notifications, LIST(vtg_string(name), value));
    return has_news || notifications.count ? vtg_list(notifications.items, notifications.count) : vtg_nil();
}

void stage_free(stage *s) {
    roster_free(&s->trackers);
    roster_free(&s->pictures);
    if (s->walls) walls_free(s->walls);
    s->walls = NULL;
}
