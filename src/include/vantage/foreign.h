/* For languages that cannot call inline functions or read a union. With twins.h, a host needs only numbers,
 * strings and pointers. */
#ifndef VANTAGE_FOREIGN_H
#define VANTAGE_FOREIGN_H

#include <vantage/class.h>
#include <vantage/debug.h>
#include <vantage/owner.h>
#include <vantage/view.h>
#include <vantage/world.h>

/* The library's release, as text. */
VTG_API const char *vtg_version(void);

/* Each fills `size` bytes with the defaults, and sets the struct's own `size` to that. */
VTG_API void vtg_options_init(vtg_options *options, size_t size);
VTG_API void vtg_blend_init(vtg_blend *blend, size_t size);
VTG_API void vtg_class_init(vtg_class *definition, size_t size);
VTG_API void vtg_personality_init(vtg_personality *personality, size_t size);
VTG_API void vtg_painter_init(vtg_painter *painter, size_t size);

/* Properties. A getter refuses a value of another type, and then leaves its result alone. A NULL string and
 * the object 0 stand for nil. A string that is got is valid until the next call on this world. */
VTG_API vtg_result vtg_set_number(vtg_world *world, vtg_id id, const char *name, double number);
VTG_API vtg_result vtg_get_number(vtg_world *world, vtg_id id, const char *name, double *number);
VTG_API vtg_result vtg_set_bool(vtg_world *world, vtg_id id, const char *name, bool flag);
VTG_API vtg_result vtg_get_bool(vtg_world *world, vtg_id id, const char *name, bool *flag);
VTG_API vtg_result vtg_set_string(vtg_world *world, vtg_id id, const char *name, const char *text);
VTG_API vtg_result vtg_get_string(vtg_world *world, vtg_id id, const char *name, const char **text);
VTG_API vtg_result vtg_set_object(vtg_world *world, vtg_id id, const char *name, vtg_id other);
VTG_API vtg_result vtg_get_object(vtg_world *world, vtg_id id, const char *name, vtg_id *other);
/* 3 floats for a vec3, 4 for a rotation and 7 for a transform; or a list of numbers, or of points in threes.
 * The getter's `count` must be as many as the value has. */
VTG_API vtg_result vtg_set_floats(vtg_world *world, vtg_id id, const char *name, const float *floats,
                                  size_t count);
VTG_API vtg_result vtg_get_floats(vtg_world *world, vtg_id id, const char *name, float *floats, size_t count);

/* For the rest, treat a vtg_value as this many bytes, aligned to 8. All zeros is nil. A vtg_setting is a
 * name's pointer and then a value. */
VTG_API size_t vtg_value_sizeof(void);
VTG_API void vtg_value_set_bool(vtg_value *value, bool flag);
VTG_API void vtg_value_set_integer(vtg_value *value, int64_t integer);
VTG_API void vtg_value_set_number(vtg_value *value, double number);
VTG_API void vtg_value_set_object(vtg_value *value, vtg_id id);
VTG_API void vtg_value_set_pointer(vtg_value *value, void *pointer);
/* 3, 4 or 7 floats. Any other count makes nil. */
VTG_API void vtg_value_set_floats(vtg_value *value, const float *floats, size_t count);
/* These three borrow what they are given. */
VTG_API void vtg_value_set_bytes(vtg_value *value, const char *bytes, size_t size);
VTG_API void vtg_value_set_list(vtg_value *value, const vtg_value *items, size_t count);
VTG_API void vtg_value_set_map(vtg_value *value, const vtg_value *keys_and_values, size_t pairs);

/* Each gives zero or NULL for a value of another type. */
VTG_API vtg_type vtg_value_type(const vtg_value *value);
/* A string's bytes, a list's items or a map's pairs. */
VTG_API size_t vtg_value_size(const vtg_value *value);
VTG_API bool vtg_value_bool(const vtg_value *value);
VTG_API int64_t vtg_value_integer(const vtg_value *value);
/* An integer is a number too. */
VTG_API double vtg_value_number(const vtg_value *value);
VTG_API vtg_id vtg_value_object(const vtg_value *value);
VTG_API void *vtg_value_pointer(const vtg_value *value);
VTG_API const char *vtg_value_bytes(const vtg_value *value);
/* From 0. A map's items alternate key and value. */
VTG_API const vtg_value *vtg_value_item(const vtg_value *value, size_t index);
/* Gives how many floats the value has, as vtg_get_floats counts them, and copies them if `room` is enough. */
VTG_API size_t vtg_value_floats(const vtg_value *value, float *floats, size_t room);

#endif
