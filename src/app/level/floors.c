#include "level/floors.h"

#define FINEST_CELL 0.4f
#define BODY_RADIUS 0.33f
#define WAIST 0.85f
#define HEAD 1.7f

enum { MOST_CELLS = 320, MOST_STOREYS = 24 }; /* along one side; in one column */

/* A way and its opposite are four apart. */
static const int ways[FLOOR_WAYS][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

typedef struct grid {
    vtg_world *world;
    float cell;
    int columns, rows;
    int *first; /* each cell's first node; one more marks the end */
    size_t capacity;
} grid;

static bool is_clear(vtg_world *world, vtg_vec3 from, vtg_vec3 to, float radius) {
    bool blocked = false;
    vtg_sweep(world, from, to, radius, NULL, &blocked, NULL);
    return !blocked;
}

static bool body_fits(vtg_world *world, vtg_vec3 foot) {
    return is_clear(world, raised(foot, 0.02f), raised(foot, HEAD), 0) &&
           is_clear(world, raised(foot, WAIST), raised(foot, HEAD), BODY_RADIUS) &&
           is_clear(world, raised(foot, HEAD), raised(foot, WAIST), BODY_RADIUS);
}

static void map_column(floors *f, grid *g, vtg_vec3 top, float bottom) {
    int first = f->count;
    bool is_open = false;
    for (int storey = 0; storey < MOST_STOREYS && top.y > bottom; storey++) {
        bool blocked = false;
        vtg_hit hit;
        vtg_sweep(g->world, top, vtg_vec(top.x, bottom, top.z), 0, NULL, &blocked, &hit);
        if (!blocked) break;
        vtg_vec3 foot = raised(top, -hit.distance);
        top = raised(foot, -0.05f);
        if (fabsf(hit.normal.y) < 0.7f || !body_fits(g->world, foot)) continue;
        if ((size_t)f->count == g->capacity) {
            g->capacity = 2 * g->capacity + 1024;
            f->nodes = resize(f->nodes, g->capacity * sizeof *f->nodes);
        }
        floor_node *node = &f->nodes[f->count++];
        *node = (floor_node){foot, .region = NO_NODE};
        for (int way = 0; way < FLOOR_WAYS; way++) node->next[way] = NO_NODE;
        is_open |= storey == 0;
    }
    if (is_open && f->count > first + 1) f->nodes[first].is_roof = true;
}

static bool can_walk(const grid *g, vtg_vec3 a, vtg_vec3 b) {
    return fabsf(a.y - b.y) <= fmaxf(0.5f, 0.8f * g->cell) &&
           is_clear(g->world, raised(a, WAIST), raised(b, WAIST), BODY_RADIUS) &&
           is_clear(g->world, raised(a, HEAD), raised(b, HEAD), BODY_RADIUS);
}

static void link_cells(floors *f, const grid *g, int cell, int other, int way) {
    for (int a = g->first[cell]; a < g->first[cell + 1]; a++) {
        for (int b = g->first[other]; b < g->first[other + 1]; b++) {
            if (!can_walk(g, f->nodes[a].at, f->nodes[b].at)) continue;
            f->nodes[a].next[way] = b;
            f->nodes[b].next[way + FLOOR_WAYS / 2] = a;
        }
    }
}

static void find_regions(floors *f, int *queue) {
    for (int first = 0; first < f->count; first++) {
        if (f->nodes[first].region != NO_NODE) continue;
        int length = 0;
        f->nodes[first].region = queue[length++] = first;
        for (int i = 0; i < length; i++) {
            for (int way = 0; way < FLOOR_WAYS; way++) {
                int next = f->nodes[queue[i]].next[way];
                if (next == NO_NODE || f->nodes[next].region != NO_NODE) continue;
                f->nodes[next].region = first;
                queue[length++] = next;
            }
        }
    }
}

static void measure_room(floors *f, int *queue) {
    int length = 0;
    for (int i = 0; i < f->count; i++) {
        for (int way = 0; way < FLOOR_WAYS; way++) f->nodes[i].room |= f->nodes[i].next[way] == NO_NODE;
        if (f->nodes[i].room) queue[length++] = i;
    }
    for (int i = 0; i < length; i++) {
        for (int way = 0; way < FLOOR_WAYS; way++) {
            int next = f->nodes[queue[i]].next[way];
            if (next == NO_NODE || f->nodes[next].room) continue;
            f->nodes[next].room = f->nodes[queue[i]].room + 1;
            queue[length++] = next;
        }
    }
}

floors floors_map(const soup *s, vtg_world *world) {
    floors f = {NULL, 0};
    vtg_vec3 size = vtg_sub(s->max, s->min);
    grid g = {world, fmaxf(FINEST_CELL, fmaxf(size.x, size.z) / MOST_CELLS)};
    g.columns = (int)(size.x / g.cell) + 1;
    g.rows = (int)(size.z / g.cell) + 1;
    int cells = g.columns * g.rows;
    g.first = resize(NULL, (size_t)(cells + 1) * sizeof *g.first);
    for (int cell = 0; cell < cells; cell++) {
        int row = cell / g.columns;
        vtg_vec3 top = {s->min.x + g.cell * ((float)(cell % g.columns) + 0.47f), s->max.y + 1,
                        s->min.z + g.cell * ((float)row + 0.49f)};
        g.first[cell] = f.count;
        map_column(&f, &g, top, s->min.y - 1);
    }
    g.first[cells] = f.count;

    for (int cell = 0; cell < cells; cell++) {
        for (int way = 0; way < FLOOR_WAYS / 2; way++) {
            int column = cell % g.columns + ways[way][0];
            int row = cell / g.columns + ways[way][1];
            if (column >= 0 && column < g.columns && row < g.rows)
                link_cells(&f, &g, cell, row * g.columns + column, way);
        }
    }
    int *queue = resize(g.first, (size_t)f.count * sizeof *queue);
    find_regions(&f, queue);
    measure_room(&f, queue);
    free(queue);
    return f;
}

void floors_free(floors *f) {
    free(f->nodes);
    *f = (floors){NULL, 0};
}

int floors_nearest(const floors *f, vtg_vec3 point) {
    int nearest = NO_NODE;
    float least = INFINITY;
    for (int i = 0; i < f->count; i++) {
        vtg_vec3 gap = vtg_sub(f->nodes[i].at, point);
        if (vtg_dot(gap, gap) >= least) continue;
        least = vtg_dot(gap, gap);
        nearest = i;
    }
    return nearest;
}

/* Breadth first, but a node near a wall goes round the queue again before it spreads, as does one that was
 * reached by a diagonal. */
void floors_search(const floors *f, int from, int *toward) {
    size_t count = (size_t)f->count;
    int *ring = resize(NULL, 2 * count * sizeof *ring);
    int *waits = ring + count;
    for (size_t i = 0; i < count; i++) toward[i] = NO_NODE;
    toward[from] = ring[0] = from;
    waits[from] = 0;
    for (size_t taken = 0, added = 1; taken < added; taken++) {
        int here = ring[taken % count];
        if (waits[here]-- > 0) {
            ring[added++ % count] = here;
            continue;
        }
        for (int way = 0; way < FLOOR_WAYS; way++) {
            int next = f->nodes[here].next[way];
            if (next == NO_NODE || toward[next] != NO_NODE) continue;
            toward[next] = here;
            waits[next] = 1 + way % 2 + 8 / (f->nodes[next].room * f->nodes[next].room);
            ring[added++ % count] = next;
        }
    }
    free(ring);
}
