/* The bounding sphere of several providers. */
#ifndef VTG_PROVIDER_GROUP_H
#define VTG_PROVIDER_GROUP_H

#include "math/sphere.h"
#include "provider/provider.h"

enum { MAX_MEMBERS = 64 };

extern const class vtg_group_class;

/* The members that have a pose, each as its weight makes it count. Gives how many. */
size_t group_members(vtg_id id, const frame *f, sphere spheres[MAX_MEMBERS]);

/* False if the id is not a Group's, or none of its members has a pose. */
bool group_sphere(vtg_id id, const frame *f, sphere *bounds);

/* Whether every member was teleported before this frame, and how far on average. */
bool group_teleported(const object *o, const store *s, vtg_vec3 *delta);

#endif
