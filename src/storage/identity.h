/* How stored bytes refer to an object: by its name, or by its class, owner and place in that owner's order.
 */
#ifndef VTG_STORAGE_IDENTITY_H
#define VTG_STORAGE_IDENTITY_H

#include "object/codec.h"
#include "world/world.h"

typedef struct identity {
    const char *name; /* or NULL, and then the rest */
    const char *class, *owner;
    uint64_t serial;

    enum { ITSELF, DIRECTION_CURSOR, MOUSE_CURSOR } part; /* of the view that the rest names */
} identity;

void identity_write(writer *w, const store *s, const object *o);
identity identity_read(reader *r);
/* NULL if there is none. `hint` is the last that was found, or NULL. */
object *identity_find(const store *s, const identity *id, object *hint);
/* NULL if no owner has that label. */
owner *owner_labelled(const store *s, const char *label);

#endif
