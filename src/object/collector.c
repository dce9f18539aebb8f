/* It marks and sweeps, a little in each frame, so that the worst frame does not grow with the world.
 *
 * A cycle sorts every object: a root goes on the pile to visit, and any other on the unreached pile. Visiting
 * an object moves what it refers to onto the pile to visit. The game goes on meanwhile, so an object that is
 * given new references is visited again. Views and behaviours change theirs in every frame, and are all
 * visited again at the end. What is then still unreached is destroyed. */
#include "object/collector.h"

enum {
    LEAST_WORK = 128,        /* visits in a frame, which is a whole cycle for a small world */
    WORK_PER_CHANGE = 16,    /* enough to finish a cycle long before the garbage outweighs the world */
    OBJECTS_PER_GARBAGE = 64 /* a cycle waits until it may gain one object in this many */
};

static void move_to(collector *c, object *o, pile to) {
    if (o->pile != NO_PILE) {
        list *from = &c->piles[o->pile];
        *(o->previous_piled ? &o->previous_piled->next_piled : &from->first) = o->next_piled;
        *(o->next_piled ? &o->next_piled->previous_piled : &from->last) = o->previous_piled;
    }
    o->pile = to;
    if (to == NO_PILE) return;
    o->previous_piled = c->piles[to].last;
    o->next_piled = NULL;
    *(o->previous_piled ? &o->previous_piled->next_piled : &c->piles[to].first) = o;
    c->piles[to].last = o;
}

static void visit_later(collector *c, object *o) {
    o->reached_in = c->cycle;
    move_to(c, o, TO_VISIT);
}

void collector_note_change(store *s, object *o) {
    s->collector.earned += WORK_PER_CHANGE;
    if (s->collector.running && !o->dead) visit_later(&s->collector, o);
}

void collector_doom(store *s, object *o) {
    s->collector.earned += WORK_PER_CHANGE;
    move_to(&s->collector, o, DOOMED);
}

bool collector_is_root(const store *s, const object *o) {
    bool is_unpacked = o->roster == LAYERS && o->owner == WORLD_OWNER; /* its camera keeps it */
    return o->owner == HOST_OWNER || (o->class->roles & ROOT && !is_unpacked) ||
           o->name.value.type != VTG_NIL || o->permanent || o->roster == ALWAYS_LIVE ||
           store_slot(s, o->id)->holds;
}

static void reach_id(vtg_id id, void *context) {
    store *s = context;
    object *o = store_get(s, id);
    if (o && o->reached_in != s->collector.cycle) visit_later(&s->collector, o);
}

static void reach_field(const field *d, void *at, void *s) { field_each_id(d, at, reach_id, s); }

static void reach_leaf(vtg_value *leaf, void *s) {
    if (leaf->type == VTG_OBJECT) reach_id(leaf->id, s);
}

/* Does one piece of a cycle. False if only its end is left. */
static bool advance(store *s) {
    collector *c = &s->collector;
    object *o = c->piles[TO_VISIT].last;
    if (o) {
        move_to(c, o, NO_PILE);
        object_each_field(o, reach_field, s);
        return true;
    }
    o = c->next_to_sort;
    if (!o) return false;
    c->next_to_sort = o->next;
    if (o->dead || o->reached_in == c->cycle) return true;
    if (collector_is_root(s, o))
        visit_later(c, o);
    else
        move_to(c, o, UNREACHED);
    return true;
}

static void end_cycle(store *s, const buffer *queued, size_t queue_count) {
    collector *c = &s->collector;
    EACH_LISTED (o, s, VIEWS) visit_later(c, o);
    EACH_LISTED (o, s, BEHAVIOURS) visit_later(c, o);
    for (size_t q = 0; q < queue_count; q++)
        for (size_t i = 0; i < queued[q].size / sizeof(cell); i++)
            value_each(&((cell *)queued[q].data)[i].value, reach_leaf, s);

    /* One may have become a root since it was sorted. */
    for (object *o = c->piles[UNREACHED].first, *next; o; o = next) {
        next = o->next_piled;
        if (collector_is_root(s, o)) visit_later(c, o);
    }
    while (advance(s)) continue;

    /* These leave nothing more for another cycle to find. */
    size_t maybe_garbage = s->maybe_garbage;
    while (c->piles[UNREACHED].first) store_discard(s, c->piles[UNREACHED].first);
    s->maybe_garbage = maybe_garbage;
    c->running = false;
}

static void begin_cycle(store *s) {
    collector *c = &s->collector;
    while (c->piles[UNREACHED].first) move_to(c, c->piles[UNREACHED].first, NO_PILE);
    c->cycle++;
    c->running = true;
    c->next_to_sort = s->all.first;
    s->maybe_garbage = 0;
}

/* A rollback can bring one back to life. */
static size_t free_some(store *s, size_t most) {
    collector *c = &s->collector;
    size_t count = 0;
    for (object *o; count < most && (o = c->piles[DOOMED].first); count++) {
        move_to(c, o, NO_PILE);
        if (!o->dead) continue;
        if (c->next_to_sort == o) c->next_to_sort = o->next;
        store_free_object(s, o);
        s->doomed--;
    }
    return count;
}

void collector_free_doomed(store *s) { free_some(s, SIZE_MAX); }

static bool is_short_of_memory(const heap *h) {
    const account *accounts = h->accounts.data;
    for (size_t i = 0; i < h->accounts.size / sizeof *accounts; i++)
        if (accounts[i].limit && accounts[i].used > accounts[i].limit / 2) return true;
    return false;
}

void collector_run(store *s, const buffer *queued, size_t queue_count) {
    collector *c = &s->collector;

    /* A transaction has cost as much as a whole cycle does, so one that it has spoiled is done again at once.
     */
    bool is_short = is_short_of_memory(&s->heap);
    size_t work = is_short || c->interrupted ? SIZE_MAX : LEAST_WORK + c->earned;
    bool is_due = s->maybe_garbage > (is_short ? 0 : s->count / OBJECTS_PER_GARBAGE);
    if (c->running ? c->interrupted || (is_short && is_due) : is_due) begin_cycle(s);

    work -= free_some(s, work);
    for (; c->running && work > 0; work--)
        if (!advance(s)) end_cycle(s, queued, queue_count);
    free_some(s, work);
}
