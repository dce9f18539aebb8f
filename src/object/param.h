/* Values that the host and its scripts share. Each is an object, so that transactions, saves and the
 * collector need know nothing of them. */
#ifndef VTG_OBJECT_PARAM_H
#define VTG_OBJECT_PARAM_H

#include "object/store.h"

typedef struct param {
    object base;
    cell value;
} param;

extern const class vtg_param_class;

/* Both take any text for a name. NULL if there is none, or no memory for one. */
param *param_find(const store *s, const char *name);
param *param_make(store *s, const char *name);
const char *param_name(const object *o);

#endif
