/* Why a view's last picture is as it is. */
#ifndef VTG_EXPLAIN_EXPLANATION_H
#define VTG_EXPLAIN_EXPLANATION_H

#include "camera/boom_cause.h"
#include "world/world.h"

/* A camera and a view may each have 32 modifiers. Layers and plots past their limits are left out. */
enum { MAX_EXPLAINED_STAGES = 80, MAX_EXPLAINED_LAYERS = 64, MAX_PLOTS = 16, EXPLANATION_TEXT_SIZE = 2048 };

typedef struct explained_stage {
    const char *name;
    float moved, turned;
    bool is_class;
} explained_stage;

typedef struct named_amount {
    vtg_id id;
    const char *name;
    float amount;
} named_amount;

/* Its names are borrowed from the world. */
typedef struct explanation {
    const object *camera, *chosen_by; /* either may be NULL */
    char reason[128];
    bool has_boom;
    boom_account boom;
    float turns[TURN_CAUSES]; /* rad/s */
    explained_stage stages[MAX_EXPLAINED_STAGES];
    named_amount layers[MAX_EXPLAINED_LAYERS], plots[MAX_PLOTS];
    size_t stage_count, layer_count, plot_count;
} explanation;

extern const char *const vtg_turn_cause_names[TURN_CAUSES];

void explanation_gather(explanation *e, core *c, view *v);
/* A few lines, in metres and degrees. */
void explanation_describe(const explanation *e, const store *s, char text[EXPLANATION_TEXT_SIZE]);
/* As a map in the handle's space, which lasts until the next. */
vtg_result explanation_to_value(const explanation *e, vtg_world *handle, vtg_value *out);

/* Its name, or else its class's. */
static inline const char *object_label(const object *o) {
    return object_name(o) ? object_name(o) : o->class->name;
}

#endif
