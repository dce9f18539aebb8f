/* A mesh in the world. */
#include "collision/scene.h"
#include "object/method.h"

static void adjust(object *self, const frame *f) { f->scene->has_bodies |= ((collider *)self)->body != 0; }

static void moved(object *self, const frame *f) { tree_move(&f->scene->tree, f->store, (collider *)self); }

static void end(object *self, const frame *f) { tree_remove(&f->scene->tree, f->store, (collider *)self); }

static vtg_value get_triangles(object *self, const frame *f) {
    return vtg_integer((int64_t)collider_mesh((collider *)self)->triangle_count);
}

#define SELF collider
static const field properties[] = {
    PROPERTY(transform, TRANSFORM, "Where its mesh is.", .wrote = moved),
    VECTOR(scale, 1, 1, 1, NULL, "Stretches its mesh along the mesh's own axes: one number, or one for each.",
           .flags = PER_AXIS, .min = 1e-6, .max = 1e6, .wrote = moved),
    INTEGER(layer, 1, 0, UINT32_MAX, "Bits. It blocks a sweep whose mask shares one."),
    PROPERTY(body, OBJECT, "The target that it is the body of, for `ignore`.", .roles = VTG_ROLE_TARGET,
             .flags = WEAK),
    COMPUTED("triangles", INTEGER, get_triangles, "How many its mesh has."),
    END_FIELDS,
};

static const field state[] = {STATE_WITH(mesh, STRING, .flags = TRANSIENT), END_FIELDS};

const class vtg_collider_class = {
    .name = "Collider",
    .doc = "A mesh that cameras collide with, from `vt.add_box` or `vt.add_mesh`.",
    .base = &vtg_object_class,
    .size = sizeof(collider),
    .roles = VTG_ROLE_COLLIDER | ROOT | NOT_MADE,
    .roster = COLLIDERS,
    .saving = SAVED_AS_REFERENCE,
    .properties = properties,
    .methods = vtg_collider_methods,
    .state = state,
    .adjust = adjust,
    .end = end,
};
