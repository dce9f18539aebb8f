/* An explanation in words. A line is left out when it has nothing to say. */
#include "collision/collider.h"
#include "explain/explanation.h"

#include <stdarg.h>
#include <stdio.h>

#define LEAST_MOVE 0.005f /* metres, radians and rad/s that are worth a mention */

typedef struct prose {
    char *text;
    size_t used;
    const char *heading; /* of a list that has no item yet */
} prose;

PRINTF_LIKE(2) static void say_words(prose *p, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(p->text + p->used, EXPLANATION_TEXT_SIZE - p->used, format, arguments);
    va_end(arguments);
    p->used += strlen(p->text + p->used);
}

static void begin_item(prose *p, const char *name) {
    if (p->heading)
        say_words(p, "\n%s: %s", p->heading, name);
    else
        say_words(p, ", %s", name);
    p->heading = NULL;
}

static void say_object(prose *p, const object *o) {
    say_words(p, "%s", o->class->name);
    if (object_name(o)) say_words(p, " '%s'", object_name(o));
}

/* A collider has no name of its own, so it goes by its body's. */
static void say_wall(prose *p, const vtg_value *wall, const store *s) {
    const object *o = wall->type == VTG_OBJECT ? store_get(s, wall->id) : NULL;
    if (o && o->class == &vtg_collider_class) o = store_get(s, ((const collider *)o)->body);
    say_words(p, ": wall");
    if (o && object_name(o)) say_words(p, " '%s'", object_name(o));
    if (wall->type == VTG_STRING) say_words(p, " '%.*s'", (int)wall->size, wall->string);
}

static void say_boom(prose *p, const boom_account *b, const store *s) {
    say_words(p, "\nboom %.1f of %.1f m", (double)b->length, (double)b->wanted);
    if (b->aside >= 0.05f) say_words(p, ", %.1f m aside", (double)b->aside);
    if (b->cause == AT_WALL || b->cause == WALL_AHEAD) say_wall(p, &b->collider, s);
    if (b->cause == WALL_AHEAD) say_words(p, " %.2f s ahead", (double)b->ahead);
    if (b->cause == HELD_IN) say_words(p, ": held in after a wall, with %.1f m free", (double)b->free);
    if (b->cause == RECOVERING) say_words(p, ": recovering, with %.1f m free", (double)b->free);
}

static double in_degrees(float radians) { return (double)(radians * 180 / PI); }

static void say_stages(prose *p, const explanation *e) {
    p->heading = "stages";
    for (size_t i = 0; i < e->stage_count; i++) {
        const explained_stage *each = &e->stages[i];
        if (each->is_class || (each->moved < LEAST_MOVE && each->turned < LEAST_MOVE)) continue;
        begin_item(p, each->name);
        if (each->moved >= LEAST_MOVE) say_words(p, " %.2f m", (double)each->moved);
        if (each->turned >= LEAST_MOVE) say_words(p, " %.1f deg", in_degrees(each->turned));
    }
}

void explanation_describe(const explanation *e, const store *s, char text[EXPLANATION_TEXT_SIZE]) {
    prose p = {text};
    *text = 0;
    if (e->camera) {
        say_object(&p, e->camera);
        say_words(&p, e->chosen_by ? ", from " : ": ");
    }
    if (e->chosen_by) {
        say_object(&p, e->chosen_by);
        say_words(&p, ": ");
    }
    say_words(&p, "%s", e->reason);
    if (e->has_boom) say_boom(&p, &e->boom, s);

    p.heading = "turn";
    for (int cause = 0; cause < TURN_CAUSES; cause++) {
        if (e->turns[cause] < LEAST_MOVE) continue;
        begin_item(&p, vtg_turn_cause_names[cause]);
        say_words(&p, " %.1f deg/s", in_degrees(e->turns[cause]));
    }
    say_stages(&p, e);

    p.heading = "layers";
    for (size_t i = 0; i < e->layer_count; i++) {
        begin_item(&p, e->layers[i].name);
        say_words(&p, " %.0f%%", (double)(100 * e->layers[i].amount));
    }
    p.heading = "plots";
    for (size_t i = 0; i < e->plot_count; i++) {
        begin_item(&p, e->plots[i].name);
        say_words(&p, " %.4g", (double)e->plots[i].amount);
    }
}
