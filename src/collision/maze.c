#include "collision/maze.h"

#define FIRST_CELL 0.9f /* metres: it finds any door that is this wide */
#define FINEST_CELL 0.2f
#define CELLS_ACROSS 60  /* at most, between the two ends on the first grid */
#define GREED 2.5f       /* the weight of the distance that is left */
#define HEAD_ON 0.1f     /* the sine of an angle between a sweep and a wall's normal */
#define DODGE_ROOM 0.06f /* metres to spare beside an edge */

enum { NONE = 0, HALF_GRID = 511 };

/* A finer grid has eight times the nodes, so it is tried only in a space that was at most this large. */
enum { MOST_TO_REFINE = MAZE_NODES / 12 };

static int side_of(const maze_node *n) { return (int)(n->key >> MAZE_SIDE_BIT); }

static vtg_vec3 end_for(const maze *m, int side) { return side ? ZERO : m->goal; }

static vtg_vec3 cell_of(const maze *m, vtg_vec3 at) {
    return vtg_vec(floorf(at.x / m->cell + 0.5f), floorf(at.y / m->cell + 0.5f),
                   floorf(at.z / m->cell + 0.5f));
}

static bool is_on_grid(vtg_vec3 cell) {
    return most(most(fabsf(cell.x), fabsf(cell.y)), fabsf(cell.z)) <= HALF_GRID;
}

static uint32_t key_of(vtg_vec3 cell, int side) {
    return (uint32_t)(cell.x + HALF_GRID) | (uint32_t)(cell.y + HALF_GRID) << 10 |
           (uint32_t)(cell.z + HALF_GRID) << 20 | (uint32_t)side << MAZE_SIDE_BIT;
}

static size_t bucket_of(uint32_t key) { return (key * 0x9e3779b1u >> 16) % MAZE_BUCKETS; }

static int find_node(const maze *m, uint32_t key) {
    int index = m->buckets[bucket_of(key)];
    while (index != NONE && m->nodes[index].key != key) index = m->nodes[index].next_in_bucket;
    return index;
}

void maze_index(maze *m) {
    memset(m->buckets, 0, sizeof m->buckets);
    for (int index = 1; index < m->count; index++) {
        m->nodes[index].next_in_bucket = m->buckets[bucket_of(m->nodes[index].key)];
        m->buckets[bucket_of(m->nodes[index].key)] = (uint16_t)index;
    }
}

static void add_node(maze *m, int parent, uint32_t key, vtg_vec3 via, vtg_vec3 at) {
    int index = m->count++;
    maze_node *n = &m->nodes[index];
    float cost = parent == NONE ? 0 : m->nodes[parent].cost + vtg_distance(m->nodes[parent].at, at);
    *n = (maze_node){at, via, cost, 0, key, (uint16_t)parent, m->buckets[bucket_of(key)]};
    n->estimate = cost + GREED * vtg_distance(at, end_for(m, side_of(n)));
    m->buckets[bucket_of(key)] = (uint16_t)index;

    uint16_t *open = m->open[side_of(n)];
    int place = m->open_count[side_of(n)]++;
    for (; place && n->estimate < m->nodes[open[(place - 1) / 2]].estimate; place = (place - 1) / 2)
        open[place] = open[(place - 1) / 2];
    open[place] = (uint16_t)index;
}

static int take_best(maze *m, int side) {
    uint16_t *open = m->open[side];
    int best = open[0];
    int count = --m->open_count[side];
    uint16_t last = open[count];
    int place = 0;
    for (int child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && m->nodes[open[child + 1]].estimate < m->nodes[open[child]].estimate;
        if (m->nodes[open[child]].estimate >= m->nodes[last].estimate) break;
        open[place] = open[child];
        place = child;
    }
    open[place] = last;
    return best;
}

/* Node 0 is none, 1 is the start and 2 the goal. */
static void begin_grid(maze *m, float cell) {
    m->cell = cell;
    m->count = 1;
    m->way = MAZE_WAYS;
    m->current = 1;
    memset(m->buckets, 0, sizeof m->buckets);
    for (int side = 0; side < 2; side++) {
        vtg_vec3 end = end_for(m, 1 - side);
        m->open_count[side] = 0;
        m->expanded[side] = 0;
        add_node(m, NONE, key_of(cell_of(m, end), side), end, end);
    }
}

void maze_begin(maze *m, vtg_vec3 goal) {
    m->goal = goal;
    begin_grid(m, most(FIRST_CELL, vtg_length(goal) / CELLS_ACROSS));
}

typedef struct sweeper {
    const probe *probe;
    vtg_vec3 start;
    int64_t *spent;
} sweeper;

static bool is_blocked(const sweeper *s, vtg_vec3 from, vtg_vec3 to, vtg_hit *hit) {
    ++*s->spent;
    return probe_sweep(s->probe, vtg_add(s->start, from), vtg_add(s->start, to), hit);
}

/* A sweep that clips an edge is tried again, far enough to the side to miss it. One that is still stopped
 * counts if it got into the cell. */
static void try_way(maze *m, const sweeper *s, int way) {
    static const vtg_vec3 ways[MAZE_WAYS] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},
                                             {0, 0, -1}, {0, 1, 0},  {0, -1, 0}};
    const maze_node *n = &m->nodes[m->current];
    vtg_vec3 cell = vtg_add(cell_of(m, n->at), ways[way]);
    if (!is_on_grid(cell) || find_node(m, key_of(cell, side_of(n))) != NONE) return;

    vtg_vec3 via = n->at;
    vtg_vec3 to = vtg_scale(cell, m->cell);
    vtg_vec3 heading = vtg_normalize(vtg_sub(to, via));
    vtg_hit hit;
    bool blocked = is_blocked(s, via, to, &hit);
    vtg_vec3 aside = blocked ? vec3_across(hit.normal, heading) : ZERO;
    if (vtg_length(aside) > HEAD_ON) {
        float shift = least(s->probe->radius * (1 - vtg_length(aside)) + DODGE_ROOM, 0.45f * m->cell);
        aside = vtg_scale(vtg_normalize(aside), shift);
        if (!is_blocked(s, via, vtg_add(via, aside), NULL)) {
            via = vtg_add(via, aside);
            to = vtg_add(to, aside);
            blocked = is_blocked(s, via, to, &hit);
        }
    }
    if (blocked) to = vtg_along(via, heading, most(hit.distance - 2 * SKIN, 0));
    if (vec3_equal(cell_of(m, to), cell)) add_node(m, m->current, key_of(cell, side_of(n)), via, to);
}

static bool joins(maze *m, const sweeper *s, int other) {
    if (other == NONE || is_blocked(s, m->nodes[m->current].at, m->nodes[other].at, NULL)) return false;
    int side = side_of(&m->nodes[m->current]);
    m->meeting[side] = m->current;
    m->meeting[1 - side] = other;
    return true;
}

maze_result maze_step(maze *m, const probe *p, vtg_vec3 start, int64_t *spent) {
    sweeper s = {p, start, spent};
    if (m->count == MAZE_NODES) return MAZE_SHUT;
    if (m->way < MAZE_WAYS) {
        try_way(m, &s, m->way++);
        return MAZE_SEARCHING;
    }

    /* The end with fewer ways open goes next: that is the one in a room or a passage. */
    int side = m->open_count[1] < m->open_count[0];
    if (!m->open_count[side]) {
        bool fits = m->expanded[side] <= MOST_TO_REFINE && vtg_length(m->goal) < m->cell * HALF_GRID / 4;
        if (!fits || m->cell / 2 < FINEST_CELL) return MAZE_SHUT;
        begin_grid(m, m->cell / 2);
        return MAZE_SEARCHING;
    }
    m->current = take_best(m, side);
    m->expanded[side]++;
    m->way = 0;
    int twin = find_node(m, m->nodes[m->current].key ^ 1u << MAZE_SIDE_BIT);
    return joins(m, &s, 2 - side) || joins(m, &s, twin) ? MAZE_SOLVED : MAZE_SEARCHING;
}

/* Adds the points from a node back to its end. Returns the new count, which may be past `room`. */
static int trace_back(const maze *m, int index, vtg_vec3 *points, int count, int room) {
    for (; index != NONE; index = m->nodes[index].parent) {
        const maze_node *n = &m->nodes[index];
        if (count++ < room) points[count - 1] = n->at;
        bool bends = n->parent != NONE && !vec3_equal(n->via, m->nodes[n->parent].at);
        if (bends && count++ < room) points[count - 1] = n->via;
    }
    return count;
}

int maze_trace(const maze *m, vtg_vec3 *points, int room) {
    int count = trace_back(m, m->meeting[0], points, 0, room);
    if (count > room) return 0;
    way_reverse(points, count);
    count = trace_back(m, m->meeting[1], points, count, room);
    return count <= room ? count : 0;
}
