#include "provider/target.h"

bool provider_pose(object *o, const frame *f, vtg_transform *pose) {
    store *s = f->store;
    if (o->class->roles & VTG_ROLE_TARGET) say_for(f, o); /* cameras and views judge their own changes */
    if (o->class->roles & (VTG_ROLE_TARGET | VTG_ROLE_VIEW | VTG_ROLE_CAMERA))
        return o->class->sample(o, f, pose);
    if (o->busy || s->depth >= 2 * MAX_DEPTH) return false;
    derived *memo = (derived *)o;
    s->pass += s->depth == 0;
    if (memo->pass != s->pass) {
        o->busy = true;
        s->depth++;
        vtg_transform sampled;
        memo->valid = o->class->sample(o, f, &sampled) && pose_normalize(&sampled);
        o->busy = false;
        s->depth--;
        memo->pass = s->pass;
        if (memo->valid) memo->pose = sampled;
    }
    say_for(f, o); /* it may have found out while it was sampled */
    *pose = memo->pose;
    return memo->valid;
}

bool id_pose(vtg_id id, const frame *f, vtg_transform *pose) {
    object *o = store_get_as(f->store, id, VTG_ROLE_PROVIDER);
    return o && provider_pose(o, f, pose);
}

bool id_pose_if_any(vtg_id id, const frame *f, vtg_transform *pose) {
    object *o = store_get_as(f->store, id, VTG_ROLE_PROVIDER);
    if (o && o->class->roles & VTG_ROLE_TARGET) return ((target *)o)->placed && provider_pose(o, f, pose);
    frame between_steps = *f;
    between_steps.real_dt = 0;
    return o && provider_pose(o, &between_steps, pose);
}

typedef struct anchor_search {
    const store *store;
    unsigned roles;
    object *found;
    int visits;
} anchor_search;

static void seek_anchor(vtg_id id, void *context) {
    anchor_search *search = context;
    object *o = store_get(search->store, id);
    if (!o || search->found || search->visits++ >= 4 * MAX_DEPTH) return;
    if (o->class->roles & search->roles) search->found = o;
    EACH_FIELD (d, o->class)
        if (d->flags & VTG_FOLLOWED) field_each_id(d, (char *)o + d->offset, seek_anchor, search);
}

static object *chain_end(object *o, const store *s, unsigned roles) {
    anchor_search search = {.store = s, .roles = roles};
    seek_anchor(o->id, &search);
    return search.found;
}

object *provider_anchor(object *o, const store *s) { return chain_end(o, s, VTG_ROLE_TARGET); }

object *provider_leader(object *o, const store *s) {
    return chain_end(o, s, VTG_ROLE_TARGET | VTG_ROLE_GROUP);
}

static vtg_transform pose_or_origin(object *self, const frame *f) {
    vtg_transform pose;
    return provider_pose(self, f, &pose) ? pose : (vtg_transform){ZERO, IDENTITY};
}

static vtg_value get_transform(object *self, const frame *f) {
    return vtg_transform_value(pose_or_origin(self, f));
}

static vtg_value get_position(object *self, const frame *f) {
    return vtg_vec3_value(pose_or_origin(self, f).position);
}

static vtg_value get_rotation(object *self, const frame *f) {
    return vtg_quat_value(pose_or_origin(self, f).rotation);
}

static vtg_value get_direction(object *self, const frame *f) {
    return vtg_vec3_value(vtg_rotate(pose_or_origin(self, f).rotation, FORWARD));
}

static vtg_value get_placed(object *self, const frame *f) {
    vtg_transform pose;
    return vtg_bool(provider_pose(self, f, &pose));
}

vtg_value provider_get_view(object *self, const frame *f) { return vtg_object(self->view); }

static const field properties[] = {
    COMPUTED("transform", TRANSFORM, get_transform, "Its pose now."),
    COMPUTED("position", POINT, get_position, "Where it is.", .unit = "m"),
    COMPUTED("rotation", ROTATION, get_rotation, "How it is turned."),
    COMPUTED("direction", VECTOR, get_direction, "The unit vector that it faces along."),
    COMPUTED("placed", BOOL, get_placed, "False while it has no pose, and reads as the origin."),
    COMPUTED("view", OBJECT, provider_get_view, "The view that it was last given to.",
             .roles = VTG_ROLE_VIEW),
    END_FIELDS,
};

const class vtg_provider_class = {
    .name = "Provider",
    .doc = "Anything with a live transform.",
    .base = &vtg_object_class,
    .size = sizeof(derived),
    .roles = VTG_ROLE_PROVIDER | NOT_MADE,
    .properties = properties,
};
