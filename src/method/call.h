/* The one way into a method. */
#ifndef VTG_METHOD_CALL_H
#define VTG_METHOD_CALL_H

#include "world/world.h"

/* The method of that name in any class, or NULL. `home`, which may be NULL, gets the first class that has it.
 */
const method *method_named(const core *c, const char *name, const class **home);

/* As vtg_call. With `heeds_loads` false it runs even at the top level of a reload. */
vtg_result method_call(vtg_world *world, vtg_id id, const char *name, vtg_value arguments, bool heeds_loads,
                       vtg_value *results);

/* For the typed public calls. Give nil if there are no arguments. */
#define CALL_METHOD(world, id, name, ...)                                                                    \
    method_call(world, id, name,                                                                             \
                vtg_list((const vtg_value[]){__VA_ARGS__}, COUNT(((const vtg_value[]){__VA_ARGS__}))),       \
                false, NULL)

#endif
