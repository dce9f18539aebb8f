#include "object/overlay.h"

#include "object/property.h"

enum { HALVINGS = 12 }; /* in the search for how far an object's checks let its values go */

typedef struct overlaid {
    object *object; /* its memory lasts until the step is over, even if it is destroyed */
    const field *field;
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

static void *place_of(const overlaid *e) { return (char *)e->object + e->field->offset; }

static bool is_list(const overlaid *e) { return e->field->kind == VTG_KIND_NUMBERS; }

static amount read_amount(const overlaid *e) {
    amount read = {{0}};
    const void *at = place_of(e);
    for (int i = 0; i < e->width; i++) {
        if (is_list(e))
            read.part[i] = ((const cell *)at)->value.items[i].number;
        else
            read.part[i] = e->field->flags & WIDE ? *(const double *)at : ((const float *)at)[i];
    }
    return read;
}

static double in_range(const field *d, double x) {
    double low = d->min < d->max ? d->min : -MAX_COORDINATE;
    double high = d->min < d->max ? d->max : MAX_COORDINATE;
    return x >= low ? (x <= high ? x : high) : low;
}

static void write_part(overlaid *e, int index, double x) {
    void *at = place_of(e);
    if (is_list(e)) {
        e->items[index] = vtg_number(x);
        ((cell *)at)->value.items = e->items;
    } else if (e->field->flags & WIDE) {
        *(double *)at = x;
    } else {
        ((float *)at)[index] = (float)x;
    }
}

amount *overlay_open(store *s, object *o, const field *d) {
    for (size_t i = 0; i < s->overlay.size / sizeof(overlaid); i++) {
        overlaid *each = (overlaid *)s->overlay.data + i;
        if (each->object == o && each->field->offset == d->offset) return &each->wanted;
    }
    const cell *list = d->kind == VTG_KIND_NUMBERS ? (cell *)((char *)o + d->offset) : NULL;
    if (list && list->value.type != VTG_LIST) return NULL;
    overlaid *e = buffer_grow(&s->heap, &s->overlay, sizeof *e);
    if (!e) return NULL;
    e->object = o;
    e->field = d;
    e->width = overlay_width(d);
    e->own_items = list ? list->value.items : NULL;
    e->base = e->wanted = read_amount(e);
    return &e->wanted;
}

/* Takes one object's values this share of the way from their bases. */
static bool try_share(store *s, object *o, double share) {
    EACH_OVERLAID(e, s) {
        if (e->object != o) continue;
        for (int i = 0; i < e->width; i++) {
            double goal = in_range(e->field, e->wanted.part[i]);
            write_part(e, i, goal + (e->base.part[i] - goal) * (1 - share));
        }
        e->written = read_amount(e);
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
        if (is_list(e)) { /* one that was written meanwhile has new items */
            vtg_value *list = &((cell *)place_of(e))->value;
            if (list->type == VTG_LIST && list->items == e->items) list->items = e->own_items;
            continue;
        }
        amount now = read_amount(e);
        for (int i = 0; i < e->width; i++) {
            double change = now.part[i] - e->written.part[i];
            write_part(e, i, change == 0 ? e->base.part[i] : in_range(e->field, e->base.part[i] + change));
        }
    }
    s->overlay.size = 0;
}
