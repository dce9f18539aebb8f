/* Making objects, and adopting them when a script declares them again. */
#ifndef VTG_WORLD_CREATE_H
#define VTG_WORLD_CREATE_H

#include "world/world.h"

#define MAX_SETTINGS (MAX_WRITES / 2) /* so that a declaration can also reset as many */

/* Makes or adopts an object for the world's author. NULL sets the error, and changes nothing. */
object *create_object(core *c, const class *of, const char *name, const change *changes, size_t count);
/* Resolves and converts settings. With `name`, a setting called "name" goes there instead. */
vtg_result take_settings(vtg_world *world, const class *of, const vtg_setting *settings, size_t *count,
                         change *changes, const char **name);

#endif
