/* Base and effective values. An object stores its base values. While cameras step, an overlay puts the
 * effective ones in their place, so no class knows of layers, and one that has none pays nothing. What an
 * object does to such a property meanwhile is added to its base when the overlay is lifted. */
#ifndef VTG_OBJECT_OVERLAY_H
#define VTG_OBJECT_OVERLAY_H

#include "object/store.h"

enum { MAX_PARTS = 3 };

/* A number, a pair or a vector. */
typedef struct amount {
    double part[MAX_PARTS];
} amount;

/* How many parts a property has, or 0 if it cannot be overlaid. */
int overlay_width(const field *d);

/* The effective value of a property, to be changed before the next call. NULL if it has no value now, or
 * without the memory. */
amount *overlay_open(store *s, object *o, const field *d);
/* Puts all that were opened in force. Each is kept in range, and goes only as far as its object's checks
 * allow. */
void overlay_put(store *s);
void overlay_lift(store *s);

static inline bool overlay_is_on(const store *s) { return s->overlay.size > 0; }

#endif
