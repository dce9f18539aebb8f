#include "input/touch.h"

#define LEAST_GAP 8.0f /* pixels; nearer than this, two fingers' spread says nothing */

const char *const vtg_phase_names[] = {"down", "move", "up", NULL};

vtg_vec3 touches_middle(const touches *t) {
    return vtg_lerp(t->fingers[0].at, t->fingers[t->count > 1].at, 0.5f);
}

static float gap_of(const touches *t) {
    return most(vtg_distance(t->fingers[0].at, t->fingers[t->count > 1].at), LEAST_GAP);
}

static void lift(touches *t, int index) {
    t->count--;
    memmove(&t->fingers[index], &t->fingers[index + 1], (size_t)(t->count - index) * sizeof(finger));
}

/* The count, if it has no such finger. */
static int index_of(const touches *t, const event *e) {
    int index = 0;
    while (index < t->count && (t->fingers[index].id != e->finger || t->fingers[index].device != e->device))
        index++;
    return index;
}

bool touches_have(const touches *t, const event *e) { return index_of(t, e) < t->count; }

bool touches_take(touches *t, event *e) {
    int index = index_of(t, e);
    bool is_known = index < t->count;
    vtg_vec3 at = {e->x, e->y, 0};
    e->dx = e->dy = 0;
    e->value = 1;
    if (e->code == VTG_TOUCH_UP) {
        if (is_known) lift(t, index);
    } else if (is_known && e->code == VTG_TOUCH_MOVE) {
        vtg_vec3 middle = touches_middle(t);
        float gap = gap_of(t);
        t->fingers[index].at = at;
        e->dx = touches_middle(t).x - middle.x;
        e->dy = touches_middle(t).y - middle.y;
        e->value = gap_of(t) / gap;
    } else { /* a new finger, or one whose up or down was lost */
        if (is_known || t->count == MAX_FINGERS) lift(t, is_known ? index : 0);
        t->fingers[t->count++] = (finger){e->finger, e->device, at};
        e->code = VTG_TOUCH_DOWN;
    }
    e->down = e->code != VTG_TOUCH_UP;
    e->fingers = t->count;
    return is_known || e->down;
}
