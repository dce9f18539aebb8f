/* The classes of a world: the built-in list, and those that hosts and scripts define. */
#ifndef VTG_WORLD_CLASSES_H
#define VTG_WORLD_CLASSES_H

#include "world/world.h"

typedef struct binding {
    vtg_class definition; /* for its callbacks and `user` alone */
    vtg_world *handle;    /* the space that it speaks */
} binding;

typedef struct defined {
    class class;
    struct defined *next;
    vtg_owner owner;
    binding code, old_code; /* `old_code` is from before transaction `bound_in` */
    uint64_t born, bound_in, retired_in, digest;
    size_t built_in_size; /* of the part of an object that comes before any defined property */
    size_t output_offset; /* of its last output, which is in that part */
    bool retired;
    arena memory; /* of its tables and their text */
} defined;

static inline const defined *as_defined(const class *c) {
    return c->roles & DEFINED ? (const defined *)c : NULL;
}

/* The author's own class of that name comes first, and then the host's. Internal classes are found too. */
const class *class_find(const core *c, vtg_owner author, const char *name);
/* For a class that users can name; else NULL with an error that suggests one. */
const class *class_expect(core *c, const char *name);
/* NULL past the end. */
const class *class_at(const core *c, size_t index);

/* Ends an owner's classes, those that extend them, and their objects. */
void classes_retire(core *c, vtg_owner id);
void classes_roll_back(core *c);
/* Frees all classes; or those that are retired and that none extends, whose objects must have been freed. */
void classes_free(core *c, bool all);

/* define.c: for a definition whose name, role and sizes have been checked */
vtg_result class_define(vtg_world *world, const vtg_class *definition);

/* redefine.c: makes a class the world's, in place of `old` if that is not NULL. The world then frees it. */
vtg_result class_install(core *c, defined *old, defined *made);

/* scripted.c: the part of a defined class that does not depend on its properties. NULL for a bad role. */
const class *scripted_template(unsigned role);
/* The same for one that extends a camera or a modifier. It has no room for its last output yet. */
class scripted_extension(const class *parent);

#endif
