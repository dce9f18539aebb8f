#include "stage.h"

#include <stdlib.h>

bool roster_add(roster *r, void *item) {
    if (r->count == r->room) {
        size_t room = 2 * r->room + 8;
        void **items = realloc(r->items, room * sizeof *items);
        if (!items) return false;
        r->items = items;
        r->room = room;
    }
    r->items[r->count++] = item;
    return true;
}

/* From the end, since nodes leave a tree in the reverse of their order. */
void roster_remove(roster *r, const void *item) {
    for (size_t i = r->count; i-- > 0;) {
        if (r->items[i] != item) continue;
        memmove(&r->items[i], &r->items[i + 1], (--r->count - i) * sizeof *r->items);
        return;
    }
}

void *roster_find(const roster *r, int64_t handle) {
    for (size_t i = 0; i < r->count; i++)
        if (*(const int64_t *)r->items[i] == handle) return r->items[i];
    return NULL;
}

void *roster_take(roster *r, int64_t handle, size_t size) {
    int64_t *item = roster_find(r, handle);
    if (item) return item;
    item = calloc(1, size);
    if (item && roster_add(r, item)) {
        *item = handle;
        return item;
    }
    free(item);
    return NULL;
}

void roster_drop(roster *r, int64_t handle) {
    void *item = roster_find(r, handle);
    roster_remove(r, item);
    free(item);
}

void roster_free(roster *r) {
    for (size_t i = 0; i < r->count; i++) free(r->items[i]);
    free(r->items);
    *r = (roster){0};
}
