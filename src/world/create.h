/* Making objects, and adopting them when a script declares them again. */
#ifndef VTG_WORLD_CREATE_H
#define VTG_WORLD_CREATE_H

#include "world/declare.h"

/* Makes or adopts an object for the world's author. NULL sets the error, and changes nothing. */
object *create_object(core *c, const class *of, const char *name, const change *changes, size_t count);
/* Resolves and converts settings, for `o` or for a new object if that is NULL. With `name`, a setting called
 * "name" goes there instead. */
vtg_result take_settings(vtg_world *world, const class *of, const object *o, const vtg_setting *settings,
                         size_t *count, change *changes, const char **name);
/* A property's value as the handle sees it: of `o`, or with NULL, of a new object. */
vtg_value give_property(vtg_world *world, const class *of, const object *o, const field *d, vtg_value v);

#endif
