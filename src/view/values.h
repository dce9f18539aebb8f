/* Named values. They are mixed only when they are read, by the weights that the picture has, so a frame
 * spends nothing on them. */
#ifndef VTG_VALUES_H
#define VTG_VALUES_H

#include "view/view.h"

/* Of a view or a camera, as it shows them. The map is in the store's `answer`. */
vtg_value values_of(const frame *f, const object *o);
/* A copy of that, or nil if it is empty. */
vtg_result values_keep(const frame *f, const object *o, cell *out);

#endif
