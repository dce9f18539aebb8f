#include "object/class.h"

#include "object/method.h"
#include "object/names.h"

const field *class_field(const class *c, const char *name) {
    EACH_FIELD (d, c)
        if (d->name[0] == name[0] && !strcmp(d->name, name)) return d;
    return NULL;
}

const field *class_expect_field(heap *h, const class *c, const char *name) {
    const field *found = name ? class_field(c, name) : NULL;
    if (found) return found;
    guess g = guess_start(name ? name : "");
    EACH_FIELD (d, c) guess_offer(&g, d->name);
    heap_report(h, VTG_ERROR_NAME, "%s has no property '%.64s'%s", c->name, g.typed, guess_hint(&g));
    return NULL;
}

const method *class_method(const class *c, const char *name) {
    EACH_METHOD (m, c)
        if (m->listed.name[0] == name[0] && !strcmp(m->listed.name, name)) return m;
    return NULL;
}

const char *role_noun(unsigned roles) {
    static const char *const nouns[] = {"a provider",   "an InputCursor", "a camera", "a modifier",
                                        "a 2D control", "a behaviour",    "a target", "a view",
                                        "a collider",   "a Path",         "a Group",  "a function"};
    for (unsigned i = 0; i < COUNT(nouns); i++)
        if (roles >> i & 1) return nouns[i];
    return "an object";
}

static bool overridden(const class *derived, const class *base, const field *d) {
    for (const class *c = derived; c != base; c = c->base)
        for (const field *own = c->properties; own && own->name; own++)
            if (own->offset == d->offset && !(own->flags & NO_STORAGE)) return true;
    return false;
}

void object_each_field(object *o, field_visitor *visit, void *context) {
    for (const class *c = o->class; c; c = c->base) {
        for (const field *d = c->properties; d && d->name; d++)
            if (!(d->flags & NO_STORAGE) && !overridden(o->class, c, d))
                visit(d, (char *)o + d->offset, context);
        fields_each(c->state, o, visit, context);
    }
}

const char *object_name(const object *o) {
    const vtg_value *name = &o->name.value;
    return name->type == VTG_STRING && name->string[0] != HIDDEN_MARK ? name->string : NULL;
}

static vtg_value get_name(object *self, const frame *f) { return vtg_string(object_name(self)); }

static vtg_value get_class(object *self, const frame *f) {
    const class *c = self->class;
    return vtg_string(c->shown_as_base ? c->base->name : c->name);
}

static const field properties[] = {
    COMPUTED("name", STRING, get_name, "Unique in the world. Only a constructor sets it."),
    COMPUTED("class", STRING, get_class, "The name of its class."),
    END_FIELDS,
};

const class vtg_object_class = {
    .name = "Object",
    .doc = "What every object has.",
    .size = sizeof(object),
    .roles = NOT_MADE,
    .properties = properties,
    .methods = vtg_object_methods,
};
