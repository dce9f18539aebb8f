/* Frees objects that have been destroyed, and those that nothing reaches. */
#ifndef VTG_OBJECT_COLLECTOR_H
#define VTG_OBJECT_COLLECTOR_H

#include "object/store.h"

/* Does a share of the work that is in proportion to what has been made, linked and destroyed since `earned`
 * was reset. `queued` lists more roots, as cells. */
void collector_run(store *s, const buffer *queued, size_t queue_count);
void collector_free_doomed(store *s);
bool collector_is_root(const store *s, const object *o);

/* Must be told of an object that is new or has been given other objects, unless it is a view or a behaviour.
 */
void collector_note_change(store *s, object *o);
/* For store_discard. */
void collector_doom(store *s, object *o);

#endif
