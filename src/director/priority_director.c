/* Shows the camera with the highest priority, of those whose condition holds. */
#include "director/director.h"
#include "provider/function.h"

static choice choose(director *d, const frame *f, const vtg_value *entries) {
    ranking r = {.priority = 0};
    for (size_t i = 0; i < value_items(entries); i++) {
        const vtg_value *entry = &entries->items[i];
        if (!entry_camera(entry, f->store) || !condition_holds(f->store, value_entry(entry, "when")))
            continue;
        const vtg_value *given = value_entry(entry, "priority");
        vtg_value answer = value_is_true(given) ? function_evaluate(f->store, given) : vtg_number(0);
        double priority;
        if (value_number(&answer, &priority)) ranking_offer(&r, entry, priority, false);
    }
    return r.best;
}

static void tick(object *self, const frame *f) { director_tick((director *)self, f, choose); }

static void give_reason(const object *self, char *text, size_t size) {
    snprintf(text, size, "entry %zu has the highest priority", ((const director *)self)->entry);
}

static vtg_result check(object *self, store *s) {
    const vtg_value *cameras = &((director *)self)->entries.value;
    TRY(director_check((director *)self, s));
    TRY(director_check_list(self, s, "cameras"));
    for (size_t i = 0; i < value_items(cameras); i++) {
        const vtg_value *priority = value_entry(&cameras->items[i], "priority");
        if (!value_is_true(priority) || priority->type == VTG_OBJECT || value_number(priority, &(double){0}))
            continue;
        value_refuse(&s->heap, "a number or a function", priority);
        return heap_explain(&s->heap, "cameras: item %zu: priority", i + 1);
    }
    return VTG_OK;
}

static const field camera_keys[] = {CAMERA_ENTRY, BLEND_ENTRY, END_FIELDS};

static const field properties[] = {
    DIRECTOR_ENTRIES(
        "cameras",
        "A list of `{camera, priority = 0, when, blend}`. `priority` and `when` may be functions, and `when` a param's name.",
        camera_keys),
    DIRECTOR_PROPERTIES,
    END_FIELDS,
};

const class vtg_priority_director_class = {
    .name = "PriorityDirector",
    .doc = "Shows the camera with the highest priority.",
    .base = &vtg_behaviour_class,
    .size = sizeof(director),
    .roles = DIRECTOR_ROLES,
    .roster = BEHAVIOURS,
    .properties = properties,
    .check = check,
    .tick = tick,
    .give_reason = give_reason,
};
