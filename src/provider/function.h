/* Code of the host's or a script's as an object, so that it can be a property's value. */
#ifndef VTG_PROVIDER_FUNCTION_H
#define VTG_PROVIDER_FUNCTION_H

#include "object/space.h"
#include "provider/provider.h"
#include <vantage/object.h>

typedef struct function {
    derived base;
    output last;
    vtg_callback *callback; /* NULL in a copy from a save or a packet, which holds its last output */
    void *user;
    bool is_good_curve;   /* this code has been tried as a blend's curve */
    vtg_value replayed;   /* in a replay: its last recorded result */
    const conversion *in; /* from the space that it speaks */
} function;

extern const class vtg_function_class;

/* Gives nil if the function is gone, is switched off or fails. It may change the world. */
vtg_value function_call(store *s, vtg_id id, vtg_value argument);
/* A constant as it is, or what a function gives when it is asked for a value. NULL gives nil. */
vtg_value function_evaluate(store *s, const vtg_value *value);

#endif
