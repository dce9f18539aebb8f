/* One of a recording's calls: reading it, and making it again. */
#ifndef VTG_STORAGE_CALLS_H
#define VTG_STORAGE_CALLS_H

#include "object/codec.h"
#include "storage/journal.h"

typedef struct call {
    operation op;
    vtg_value a[MAX_ARGUMENTS];
    vtg_setting settings[MAX_WRITES + 1];
    size_t count;
} call;

/* A failure is left in the reader. */
void call_read(reader *r, call *c);
/* A call that fails, as on an object that an edited script no longer makes, does nothing. */
void call_perform(vtg_world *world, call *c);
/* old_calls.c */
void call_perform_old(vtg_world *world, const call *c);

#endif
