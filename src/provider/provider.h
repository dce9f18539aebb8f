/* Providers: anything with a live transform. */
#ifndef VTG_PROVIDER_PROVIDER_H
#define VTG_PROVIDER_PROVIDER_H

#include "object/continuity.h"
#include "object/property.h"

/* A provider that is worked out from others. It is sampled once per pass, however many paths reach it. */
typedef struct derived {
    object base;
    uint64_t pass;
    bool valid;
    vtg_transform pose;
} derived;

extern const class vtg_provider_class, vtg_offset_class, vtg_product_class, vtg_inverse_class,
    vtg_look_at_class, vtg_animation_class;

/* False if it has no pose now. */
bool provider_pose(object *o, const frame *f, vtg_transform *pose);
bool id_pose(vtg_id id, const frame *f, vtg_transform *pose);
/* The same for one that nothing depends on, so that a target which was never set is no cause for a warning.
 */
bool id_pose_if_any(vtg_id id, const frame *f, vtg_transform *pose);

static inline bool link_pose(const link *l, const frame *f, vtg_transform *pose) {
    if (l->constant_type == VTG_NIL) return id_pose(l->id, f, pose);
    *pose = l->constant;
    return true;
}

/* Whether it names something, which may have been destroyed or have no pose yet. */
static inline bool link_is_set(const link *l) { return l->id || l->constant_type != VTG_NIL; }

/* The target at the end of the chain of objects that this one follows, or NULL. */
object *provider_anchor(object *o, const store *s);
/* The same, but the chain may also end at a Group. */
object *provider_leader(object *o, const store *s);
vtg_value provider_get_view(object *self, const frame *f);

#endif
