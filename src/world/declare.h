/* A constructor at a script's top level is a declaration. Reloads and restores write only what has changed in
 * it. */
#ifndef VTG_WORLD_DECLARE_H
#define VTG_WORLD_DECLARE_H

#include "object/names.h"
#include "world/world.h"

#define MAX_SETTINGS (MAX_WRITES / 2) /* so that a declaration can also reset as many */

enum { DECLARATION_KEY_SIZE = 4 * MAX_NAME };

/* An unnamed declaration is known by its owner, module, class and order. */
vtg_result declaration_key(core *c, const class *of, char key[DECLARATION_KEY_SIZE]);
/* The key that `name` would be under another owner's label, if it is a key of `from`'s. Else `name`. */
const char *declaration_rekey(const char *name, const char *from, const char *to,
                              char key[DECLARATION_KEY_SIZE]);
bool is_declaration_key(const char *name, const char *label);

/* Keeps a constructor's settings as a map, and notes that the author's present load has declared this name.
 */
vtg_result declaration_keep(core *c, const char *name, const change *changes, size_t count, cell *out);
/* Whether the owner's last load declared this name, even if the object has been destroyed since. */
bool is_declared(const core *c, const owner *by, const char *name);
/* Forgets the names of loads that failed or have been replaced. */
void declarations_tidy(core *c);

/* Writes what differs between two declarations, and resets what is gone from the second. */
vtg_result declaration_apply(core *c, object *o, const vtg_value *before, const vtg_value *now);

#endif
