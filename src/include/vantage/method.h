/* Listing the methods of classes, and calling any of them by name. */
#ifndef VANTAGE_METHOD_H
#define VANTAGE_METHOD_H

#include <vantage/class.h>

enum {
    VTG_METHOD_READS = 1 << 0, /* it changes nothing */
    VTG_METHOD_MAKES = 1 << 1, /* its result is a new object, which is the author's */
    VTG_METHOD_RECEIVES =
        1 << 2 /* it takes bytes from outside, so a refusal need not be the caller's mistake */
};

/* Only the library makes one, so it can grow. It is valid for as long as the library is loaded. */
typedef struct vtg_method {
    const char *name, *doc;
    unsigned flags;
} vtg_method;

/* NULL past the end. A class's methods include its base's. */
VTG_API const vtg_method *vtg_method_at(vtg_world *world, const char *class_name, size_t index);
/* NULL if the object has none of that name. The object 0 stands for any. */
VTG_API const vtg_method *vtg_method_of(vtg_world *world, vtg_id object, const char *name);

/* Arguments and results are described as properties are. So are options, which are the keys of an argument
 * that is a map. Each returns false past the end. */
VTG_API bool vtg_argument_at(vtg_world *world, const vtg_method *method, size_t index,
                             vtg_property *argument);
VTG_API bool vtg_option_at(vtg_world *world, const vtg_method *method, size_t argument, size_t index,
                           vtg_property *option);
VTG_API bool vtg_result_at(vtg_world *world, const vtg_method *method, size_t index, vtg_property *result);

/* An optional argument may be nil, or left off the end. `results`, which may be NULL, gets a list that is
 * valid until the next call on this world.
 *
 * While the author has a `module`, a call that the owner's last load also made is not made again, and neither
 * is one that switches a view or a camera. */
VTG_API vtg_result vtg_call(vtg_world *world, vtg_id object, const char *method, const vtg_value *arguments,
                            size_t count, vtg_value *results);

#endif
