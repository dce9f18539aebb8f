/* Providers that are arithmetic on other providers. */
#include "provider/provider.h"

#define DERIVED_CLASS(text, sentence, table, sampler)                                                        \
    {                                                                                                        \
        .name = (text), .doc = (sentence), .base = &vtg_provider_class, .size = sizeof(SELF),                \
        .roles = VTG_ROLE_PROVIDER, .properties = (table), .sample = (sampler)                               \
    }

typedef struct offset {
    derived base;
    link source;
    vtg_vec3 position;
    vtg_quat rotation;
} offset;

static bool sample_offset(object *self, const frame *f, vtg_transform *pose) {
    const offset *o = (offset *)self;
    if (!link_pose(&o->source, f, pose)) return false;
    *pose = vtg_compose(*pose, (vtg_transform){o->position, o->rotation});
    return true;
}

#define SELF offset
static const field offset_properties[] = {
    FOLLOWED(source, "The frame."),
    VECTOR(position, 0, 0, 0, "m",
           "Its place in the source's frame. The world position is `transform.position`."),
    PROPERTY(rotation, ROTATION, "Its turn in the source's frame."),
    END_FIELDS,
};
const class vtg_offset_class =
    DERIVED_CLASS("Offset", "A transform in another's frame.", offset_properties, sample_offset);
#undef SELF

typedef struct product {
    derived base;
    link a, b;
} product;

static bool sample_product(object *self, const frame *f, vtg_transform *pose) {
    vtg_transform a, b;
    if (!link_pose(&((product *)self)->a, f, &a) || !link_pose(&((product *)self)->b, f, &b)) return false;
    *pose = vtg_compose(a, b);
    return true;
}

#define SELF product
static const field product_properties[] = {
    FOLLOWED(a, "The frame."),
    PROPERTY(b, PROVIDER, "The transform in that frame.", .flags = RELATIVE),
    END_FIELDS,
};
const class vtg_product_class =
    DERIVED_CLASS("Product", "b in a's frame.", product_properties, sample_product);
#undef SELF

typedef struct inverse {
    derived base;
    link source;
} inverse;

static bool sample_inverse(object *self, const frame *f, vtg_transform *pose) {
    if (!link_pose(&((inverse *)self)->source, f, pose)) return false;
    *pose = vtg_invert(*pose);
    return true;
}

#define SELF inverse
static const field inverse_properties[] = {PROPERTY(source, PROVIDER, "The transform to invert."),
                                           END_FIELDS};
const class vtg_inverse_class =
    DERIVED_CLASS("Inverse", "The inverse of a transform.", inverse_properties, sample_inverse);
#undef SELF

typedef struct look_at {
    derived base;
    link from, to;
    vtg_vec3 up;
} look_at;

static bool sample_look_at(object *self, const frame *f, vtg_transform *pose) {
    const look_at *l = (look_at *)self;
    vtg_transform to;
    if (!link_pose(&l->from, f, pose) || !link_pose(&l->to, f, &to)) return false;
    if (!vec3_equal(pose->position, to.position)) *pose = vtg_look_at(pose->position, to.position, l->up);
    return true;
}

#define SELF look_at
static const field look_at_properties[] = {
    FOLLOWED(from, "Where it is."),
    PROPERTY(to, PROVIDER, "What it faces."),
    VECTOR(up, 0, 1, 0, NULL, "The direction that it is level about.", .flags = DIRECTION),
    END_FIELDS,
};
const class vtg_look_at_class =
    DERIVED_CLASS("LookAt", "At one provider, facing another.", look_at_properties, sample_look_at);
