/* A box or a sphere of space, with a soft edge. Layers, Confines and regions use one. */
#ifndef VTG_PROVIDER_VOLUME_H
#define VTG_PROVIDER_VOLUME_H

#include "provider/provider.h"

typedef struct volume {
    object base;
    vtg_vec3 position, size;
    vtg_quat rotation;
    float radius, fade;
    link parent;

    /* Layers sleep while they are far from one that stays where it is. */
    bool is_relied_on, is_restless;
} volume;

extern const class vtg_volume_class;

static inline volume *volume_of(const store *s, vtg_id id) {
    return (volume *)store_get_class(s, id, &vtg_volume_class);
}

/* Refuses an id that stands for some other object. */
vtg_result volume_check_id(store *s, vtg_id id);
/* False while its parent has no pose. */
bool volume_pose(const volume *v, const frame *f, vtg_transform *pose);
/* How far a point is outside it. Inside, that is 0. */
float volume_gap(const volume *v, vtg_transform pose, vtg_vec3 point);
float volume_weight(const volume *v, float gap);
/* Brings a point inside, slowing over this distance. */
vtg_vec3 volume_confine(const volume *v, vtg_transform pose, vtg_vec3 point, float slowing);

#endif
