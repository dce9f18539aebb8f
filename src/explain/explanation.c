/* Stages and turns come from the trace. All else is read from the world as it now is. */
#include "explain/explanation.h"

#include "world/drawing.h"
#include "world/value_layer.h"

#include <stdio.h>

const char *const vtg_turn_cause_names[TURN_CAUSES] = {
    [BY_PLAYER] = "player",     [BY_LEASH] = "leash", [BY_RECENTRING] = "recentre", [BY_LOCK] = "lock",
    [BY_WHISKERS] = "whiskers", [BY_SLOPE] = "slope", [BY_PLATFORM] = "platform",   [BY_RECOIL] = "recoil",
};

static void gather_reason(explanation *e, const view *v, const store *s) {
    const loans *l = &v->loans;
    const char *reason = "it was activated";
    if (l->count) {
        e->chosen_by = store_get(s, l->stack[l->count - 1].borrower);
        reason = "it has borrowed the view";
    } else if (v->first_person) {
        reason = "first_person shows the control's eye";
    } else if (!v->camera) {
        reason = "no camera is active, so it shows the control's eye";
    } else if (!e->camera) {
        reason = "its camera was destroyed, so it holds the last pose";
    } else if (l->choice == v->camera && store_get(s, l->director)) {
        e->chosen_by = store_get(s, l->director);
        reason = "it is the director's choice";
    }
    snprintf(e->reason, sizeof e->reason, "%s", reason);
    if (e->chosen_by && e->chosen_by->class->give_reason)
        e->chosen_by->class->give_reason(e->chosen_by, e->reason, sizeof e->reason);
}

/* The stages that most cameras leave idle are listed only when they did something. */
static bool is_always_listed(const trace_entry *entry) {
    static const char *const names[] = {"boom", "blend", "guard", "shake"};
    for (size_t i = 0; entry->name && i < COUNT(names); i++)
        if (!strcmp(entry->name, names[i])) return true;
    return !entry->name;
}

static void add_stage(explanation *e, const trace_entry *entry, const store *s) {
    const object *part = store_get(s, entry->part);
    bool is_listed = is_always_listed(entry) || entry->moved > 0 || entry->turned > 0;
    if (!is_listed || (!entry->name && !part) || e->stage_count == MAX_EXPLAINED_STAGES) return;
    bool is_class = entry->part == entry->subject;
    const char *name = entry->name;
    if (part) name = is_class ? part->class->name : object_label(part);
    e->stages[e->stage_count++] = (explained_stage){name, entry->moved, entry->turned, is_class};
}

static void gather_trace(explanation *e, const core *c, const view *v) {
    const store *s = &c->store;
    vtg_angles turns[TURN_CAUSES] = {{0}};
    for (size_t i = 0; i < trace_count(s); i++) {
        const trace_entry *entry = trace_at(s, i);
        bool is_ours = entry->subject == v->camera || entry->subject == v->viewport.base.id ||
                       entry->subject == v->viewport.direction_cursor;
        if (!is_ours || entry->frame + 1 != s->frame) continue;
        if (entry->is_stage) add_stage(e, entry, s);
        turns[entry->cause].yaw += entry->yaw;
        turns[entry->cause].pitch += entry->pitch;
    }
    for (int cause = 0; cause < TURN_CAUSES && c->last_dt > 0; cause++)
        e->turns[cause] = hypotf(turns[cause].yaw, turns[cause].pitch) / (float)c->last_dt;
}

static void gather_layers(explanation *e, core *c, view *v) {
    store *s = &c->store;
    EACH_LISTED (o, s, LAYERS) {
        const value_layer *l = (value_layer *)o;
        const object *subject = l->strength > 0 ? layer_subject(l, &c->frame) : NULL;
        if (!subject || e->layer_count == MAX_EXPLAINED_LAYERS) continue;
        bool is_in_picture = subject == &v->viewport.base || subject->id == v->viewport.direction_cursor ||
                             view_shows_part(v, s, subject->id);
        if (is_in_picture) e->layers[e->layer_count++] = (named_amount){o->id, object_label(o), l->strength};
    }
}

/* Of two with one name, the later stands. */
static void gather_plots(explanation *e, const core *c) {
    for (size_t i = 0; i < c->strokes_shown / sizeof(stroke); i++) {
        const stroke *each = (const stroke *)c->strokes.data + i;
        if (each->kind != PLOT_STROKE) continue;
        size_t place = 0;
        while (place < e->plot_count && strcmp(e->plots[place].name, each->text) != 0) place++;
        if (place == MAX_PLOTS) continue;
        e->plots[place] = (named_amount){0, each->text, each->amount};
        e->plot_count += place == e->plot_count;
    }
}

void explanation_gather(explanation *e, core *c, view *v) {
    *e = (explanation){.camera = store_get(&c->store, v->camera)};
    gather_reason(e, v, &c->store);
    gather_trace(e, c, v);
    gather_layers(e, c, v);
    gather_plots(e, c);

    camera *active = camera_by_id(&c->store, v->camera);
    e->has_boom =
        active && active->running && !active->boomless && active->base.stepped + 1 >= c->store.frame;
    frame f = frame_for(&c->frame, v);
    if (e->has_boom) e->boom = boom_explain(active, &f);
}
