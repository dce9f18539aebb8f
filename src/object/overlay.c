#include "object/overlay.h"

#include "object/property.h"

enum { HALVINGS = 12 }; /* in the search for how far an object's checks let its values go */

/* How a property keeps its parts. */
typedef enum layout { FLOATS, ONE_DOUBLE, LIST } layout;

typedef struct overlaid {
    object *object; /* its memory lasts until the step is over, even if it is destroyed */
    const field *field;
    void *place;
    layout layout;
    int width;
    amount base, wanted, written;
    /* A list's own items may be shared, so it is pointed at these instead. */
    vtg_value items[MAX_PARTS];
    const vtg_value *own_items;
} overlaid;

#define EACH_OVERLAID(each, s)                                                                               \
    for (overlaid * (each) = (s)->overlay.data, *end_ = (each) + (s)->overlay.size / sizeof(overlaid);       \
         (each) < end_; (each)++)

int overlay_width(const field *d) {
    if (d->flags & (VTG_READ_ONLY | VTG_WORKING_STATE | NO_STORAGE)) return 0;
    if (d->kind == VTG_KIND_NUMBER) return 1;
    if (d->kind == VTG_KIND_VECTOR || d->kind == VTG_KIND_POINT) return 3;
    bool is_short_list = d->kind == VTG_KIND_NUMBERS && d->most <= MAX_PARTS && d->fewest == d->most;
    return is_short_list && !d->wrote ? (int)d->most : 0;
}

static vtg_value *list_at(void *place) { return &((cell *)place)->value; }

static double read_part(const overlaid *e, int index) {
    if (e->layout == FLOATS) return ((const float *)e->place)[index];
    return e->layout == LIST ? list_at(e->place)->items[index].number : *(const double *)e->place;
}

static double in_range(const field *d, double x) {
    double low = d->min < d->max ? d->min : -MAX_COORDINATE;
    double high = d->min < d->max ? d->max : MAX_COORDINATE;
    return x >= low ? (x <= high ? x : high) : low;
}

static void write_part(overlaid *e, int index, double x) {
    if (e->layout == FLOATS) {
        ((float *)e->place)[index] = (float)x;
    } else if (e->layout == LIST) {
        e->items[index] = vtg_number(x);
        list_at(e->place)->items = e->items;
    } else {
        *(double *)e->place = x;
    }
}

amount *overlay_open(store *s, object *o, const field *d) {
    void *place = (char *)o + d->offset;
    if (overlay_is_on(s)) {
        EACH_OVERLAID(e, s) {
            if (e->place == place) return &e->wanted;
        }
    }
    layout kept_as = d->kind == VTG_KIND_NUMBERS ? LIST : d->flags & WIDE ? ONE_DOUBLE : FLOATS;
    if (kept_as == LIST && list_at(place)->type != VTG_LIST) return NULL;
    overlaid *e = buffer_grow(&s->heap, &s->overlay, sizeof *e);
    if (!e) return NULL;
    e->object = o;
    e->field = d;
    e->place = place;
    e->layout = kept_as;
    e->width = overlay_width(d);
    e->own_items = kept_as == LIST ? list_at(place)->items : NULL;
    for (int i = 0; i < e->width; i++) e->base.part[i] = e->wanted.part[i] = read_part(e, i);
    return &e->wanted;
}

/* Takes one object's values this share of the way from their bases. */
static bool try_share(store *s, object *o, double share) {
    EACH_OVERLAID(e, s) {
        for (int i = 0; e->object == o && i < e->width; i++) {
            double goal = in_range(e->field, e->wanted.part[i]);
            write_part(e, i, goal + (e->base.part[i] - goal) * (1 - share));
            e->written.part[i] = read_part(e, i);
        }
    }
    return object_check(o, s) == VTG_OK;
}

/* As when a near clip would pass the far one. Stopping short, and not giving up, keeps a fade smooth. */
static void go_part_way(store *s, object *o) {
    double good = 0;
    double bad = 1;
    for (int i = 0; i < HALVINGS; i++) {
        double share = (good + bad) / 2;
        *(try_share(s, o, share) ? &good : &bad) = share;
    }
    try_share(s, o, good);
}

void overlay_put(store *s) {
    if (!overlay_is_on(s)) return;
    const object *last = NULL;
    EACH_OVERLAID(e, s) {
        if (e->object != last && !try_share(s, e->object, 1)) go_part_way(s, e->object);
        last = e->object;
    }
}

void overlay_lift(store *s) {
    if (!overlay_is_on(s)) return;
    EACH_OVERLAID(e, s) {
        if (e->layout == LIST) { /* one that was written meanwhile has new items */
            vtg_value *list = list_at(e->place);
            if (list->type == VTG_LIST && list->items == e->items) list->items = e->own_items;
            continue;
        }
        for (int i = 0; i < e->width; i++) {
            double change = read_part(e, i) - e->written.part[i];
            write_part(e, i, change == 0 ? e->base.part[i] : in_range(e->field, e->base.part[i] + change));
        }
    }
    s->overlay.size = 0;
}
