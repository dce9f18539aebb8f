/* A planner as little-endian words. One walk serves to measure, to write and to read. Every number that is
 * read is held to its range before it is used, so that damaged bytes cannot lead a search out of its arrays.
 */
#include "collision/planner.h"
#include "object/codec.h"

typedef struct transfer {
    const uint8_t *from; /* NULL unless it reads */
    uint8_t *to;         /* NULL unless it writes */
    size_t done, size;
    bool is_sound;
} transfer;

static void move_word(transfer *t, void *at) {
    uint32_t word = 0;
    if (t->to) {
        memcpy(&word, at, sizeof word);
        store_u32(t->to + t->done, word);
    }
    if (t->from) {
        t->is_sound &= t->done + sizeof word <= t->size;
        if (t->is_sound) word = load_u32(t->from + t->done);
        memcpy(at, &word, sizeof word);
    }
    t->done += sizeof word;
}

static void move_int(transfer *t, int *at, int low, int high) {
    move_word(t, at);
    if (*at >= low && *at <= high) return;
    t->is_sound = false;
    *at = low;
}

static void move_index(transfer *t, uint16_t *at, int low, int high) {
    int index = t->from ? 0 : *at;
    move_int(t, &index, low, high);
    *at = (uint16_t)index;
}

static void move_float(transfer *t, float *at) {
    move_word(t, at);
    t->is_sound &= fabsf(*at) <= 16 * MAX_COORDINATE;
}

static void move_point(transfer *t, vtg_vec3 *at) {
    move_float(t, &at->x);
    move_float(t, &at->y);
    move_float(t, &at->z);
}

static void move_maze(transfer *t, maze *m) {
    move_point(t, &m->goal);
    move_float(t, &m->cell);
    move_int(t, &m->count, 3, MAZE_NODES);
    move_int(t, &m->current, 1, m->count - 1);
    move_int(t, &m->way, 0, MAZE_WAYS);
    t->is_sound &= m->cell > 0.01f && vtg_length(m->goal) < 500 * m->cell;

    /* A parent comes before its child, so no trace can go round in a circle. */
    for (int index = 1; t->is_sound && index < m->count; index++) {
        maze_node *n = &m->nodes[index];
        move_point(t, &n->at);
        move_point(t, &n->via);
        move_float(t, &n->cost);
        move_float(t, &n->estimate);
        move_word(t, &n->key);
        move_index(t, &n->parent, 0, index - 1);
        t->is_sound &= n->key >> MAZE_SIDE_BIT <= 1;
    }
    for (int side = 0; side < 2; side++) {
        move_int(t, &m->expanded[side], 0, MAZE_NODES);
        move_int(t, &m->open_count[side], 0, m->count - 1);
        for (int i = 0; i < m->open_count[side]; i++) move_index(t, &m->open[side][i], 1, m->count - 1);
    }
}

static void move_planner(transfer *t, planner *plan) {
    int phase = t->from ? 0 : (int)plan->phase;
    int spent = t->from ? 0 : (int)plan->spent;
    move_int(t, &phase, PLAN_SEARCHING, PLAN_RELAXING);
    move_int(t, &spent, 0, 2 * MOST_PLANNING_SWEEPS);
    plan->phase = (planning)phase;
    plan->spent = spent;
    if (plan->phase == PLAN_SEARCHING) {
        move_maze(t, &plan->maze);
        return;
    }
    bool relaxes = plan->phase == PLAN_RELAXING;
    move_int(t, &plan->count, 2, relaxes ? PLANNED_POINTS : RAW_POINTS);
    move_int(t, &plan->round, 0, (relaxes ? RELAXING_ROUNDS : SHORTENING_ROUNDS) - 1);
    move_int(t, &plan->next, 1, plan->count - 1);
    move_int(t, &plan->kept, 0, plan->next - 1);
    for (int i = 0; i < plan->count; i++) move_point(t, &plan->points[i]);
}

size_t planner_pack(planner *plan, char *bytes) {
    transfer t = {.to = (uint8_t *)bytes, .is_sound = true};
    move_planner(&t, plan);
    return t.done;
}

bool planner_unpack(planner *plan, const char *bytes, size_t size) {
    transfer t = {.from = (const uint8_t *)bytes, .size = size, .is_sound = true};
    move_planner(&t, plan);
    if (t.is_sound && plan->phase == PLAN_SEARCHING) maze_index(&plan->maze);
    return t.is_sound && t.done == size;
}
