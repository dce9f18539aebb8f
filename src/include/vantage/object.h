/* Objects of every class: making them, and reading and writing their properties. */
#ifndef VANTAGE_OBJECT_H
#define VANTAGE_OBJECT_H

#include <vantage/types.h>

typedef struct vtg_setting {
    const char *name;
    vtg_value value;
} vtg_setting;

/* The settings are applied as a whole and then checked, so their order cannot matter. */
VTG_API vtg_id vtg_create(vtg_world *world, const char *class_name, const vtg_setting *settings,
                          size_t count);
VTG_API vtg_result vtg_destroy(vtg_world *world, vtg_id object);
VTG_API bool vtg_exists(vtg_world *world, vtg_id object);
/* 0 if no object has that name. */
VTG_API vtg_id vtg_find(vtg_world *world, const char *name);
/* The object made after this one, or the first for 0. 0 at the end. */
VTG_API vtg_id vtg_next_object(vtg_world *world, vtg_id object);
/* The class that the object was made as, for vtg_property_at. NULL for a bad id. */
VTG_API const char *vtg_class_of(vtg_world *world, vtg_id object);
/* The object's VTG_ROLE_ bits; 0 for a bad id. */
VTG_API unsigned vtg_roles(vtg_world *world, vtg_id object);

/* A string or list in the result is valid until the next call on this world. */
VTG_API vtg_result vtg_get(vtg_world *world, vtg_id object, const char *property, vtg_value *value);
VTG_API vtg_result vtg_set(vtg_world *world, vtg_id object, const char *property, vtg_value value);
/* All or nothing. */
VTG_API vtg_result vtg_set_many(vtg_world *world, vtg_id object, const vtg_setting *settings, size_t count);
/* Moves number, vector and rotation properties smoothly. Writing a property ends its ease. */
VTG_API vtg_result vtg_ease(vtg_world *world, vtg_id object, const vtg_setting *goals, size_t count,
                            double half_life, vtg_clock clock);

/* A property name, resolved once. It serves for any class of this world that has the property. */
typedef uint32_t vtg_key;
/* 0 if no class has such a property. */
VTG_API vtg_key vtg_key_of(vtg_world *world, const char *property);
VTG_API bool vtg_has_key(vtg_world *world, vtg_id object, vtg_key key);
VTG_API vtg_result vtg_get_key(vtg_world *world, vtg_id object, vtg_key key, vtg_value *value);
VTG_API vtg_result vtg_set_key(vtg_world *world, vtg_id object, vtg_key key, vtg_value value);

/* Finds or makes the target of that name. It is the host's, whoever asks first. */
VTG_API vtg_id vtg_target(vtg_world *world, const char *name);
VTG_API vtg_result vtg_target_set(vtg_world *world, vtg_id target, vtg_transform transform);
/* Moves the target and carries its followers along, lag intact. */
VTG_API vtg_result vtg_target_teleport(vtg_world *world, vtg_id target, vtg_vec3 position);
/* The same with a new rotation, which turns its followers and the player's look by as much. */
VTG_API vtg_result vtg_target_portal(vtg_world *world, vtg_id target, vtg_transform transform);
/* A fixed tick's state, at a game time. The target keeps the last 32 and shows time - delay. */
VTG_API vtg_result vtg_target_sample(vtg_world *world, vtg_id target, double time, vtg_transform transform);

/* The pose on a Path at `travel` along it, facing forward. */
VTG_API vtg_result vtg_path_at(vtg_world *world, vtg_id path, double travel, vtg_transform *pose);

/* A function that serves as a property's value: a provider (no argument; it gives a vec3 or a
 * transform), an event handler, a blend's curve, or a director's `when` or `priority` (its argument is an
 * empty list). A failure switches it off, and a provider then holds its last result. */
typedef vtg_result vtg_callback(void *user, vtg_id function, vtg_value argument, vtg_value *result);
VTG_API vtg_id vtg_function(vtg_world *world, vtg_callback *callback, void *user);

#endif
