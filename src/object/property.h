/* The one path by which properties are read and written. */
#ifndef VTG_OBJECT_PROPERTY_H
#define VTG_OBJECT_PROPERTY_H

#include "object/store.h"

#define MAX_WRITES 128

typedef struct change {
    const field *field;
    vtg_value value;
} change;

/* A destroyed object in a property reads as nil. */
vtg_value property_get(object *o, const field *d, const frame *f);
/* Applies the changes together, checks the result, and puts everything back if that fails. A trial always
 * puts it back. Errors name the class and the property. */
vtg_result property_set(object *o, const change *changes, size_t count, const frame *f, bool trial);
/* The same for values from before the origin moved by `shift`. */
vtg_result property_set_shifted(object *o, const change *changes, size_t count, const frame *f,
                                vtg_vec3 shift);
/* Moves every place that it holds. */
void object_move(object *o, vtg_vec3 delta);

/* Runs the class's checks and, in turn, its adjustments, for an object that was filled in directly. */
vtg_result object_check(object *o, store *s);
void object_adjust(object *o, const frame *f);
/* Refuses an object that depends on itself, or on a chain that is too deep. */
vtg_result object_check_cycles(object *o, store *s);
/* Visits the objects that this one directly depends on. */
void object_each_dependency(object *o, void (*visit)(vtg_id id, void *context), void *context);

/* For a class's check: fails unless low <= high. */
vtg_result check_order(store *s, const char *low_name, double low, const char *high_name, double high);

#endif
