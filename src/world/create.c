#include "world/create.h"

#include "object/names.h"
#include "world/classes.h"
#include "world/ease.h"

static object *make(core *c, const class *of, const char *name, object *replaced, const change *changes,
                    size_t count, vtg_vec3 shift) {
    store *s = &c->store;
    bool same_roles = replaced && (replaced->class->roles & PUBLIC_ROLES) == (of->roles & PUBLIC_ROLES);
    if (replaced && !same_roles) store_destroy(replaced, &c->frame);
    object *o = store_make(s, of, c->author.owner, name, same_roles ? replaced : NULL);
    if (!o) return NULL;
    object_say_jumped(o, s);
    object_move(o, shift);
    frame f = frame_of(c, o);
    if ((!of->begin || of->begin(o, &f) == VTG_OK) &&
        property_set_shifted(o, changes, count, &f, shift) == VTG_OK)
        return o;
    store_destroy(o, &f);
    if (!name) store_owner(s, o->owner)->serial--;
    if (same_roles) { /* it goes back in its place */
        replaced->dead = false;
        s->doomed--;
        store_slot(s, o->id)->object = replaced;
    }
    return NULL;
}

object *create_object(core *c, const class *of, const char *name, const change *changes, size_t count) {
    store *s = &c->store;
    heap *h = &s->heap;
    char key[DECLARATION_KEY_SIZE];
    if (!store_owner(s, c->author.owner)) {
        heap_report(h, VTG_ERROR_ID, "the author's owner does not exist");
        return NULL;
    }
    bool declaring = s->transaction && c->author.module;
    if (declaring && !name && declaration_key(c, of, key) != VTG_OK) return NULL;
    if (declaring && !name) name = key;
    object *o = name ? store_find(s, name) : NULL;
    bool adoptable = o && o->owner == c->author.owner && !(o->class->roles & VTG_ROLE_TARGET) &&
                     (declaring ? o->declared_in != s->transaction : c->author.adopts && o->class == of);
    if (o && !adoptable) {
        heap_report(h, VTG_ERROR_NAME, "%s.name: '%s' is taken, by a %s", of->name, name, o->class->name);
        return NULL;
    }
    if (!declaring && !o) return make(c, of, name, NULL, changes, count, ZERO);
    if (!declaring) return write_properties(c, o, changes, count) == VTG_OK ? o : NULL;

    cell declaration;
    if (declaration_keep(c, name, changes, count, &declaration) != VTG_OK) return NULL;
    if (!o || o->class != of)
        o = make(c, of, name, o, changes, count, store_owner(s, c->author.owner)->origin);
    else if (declaration_apply(c, o, &o->declared.value, &declaration.value) != VTG_OK)
        o = NULL;
    cell_release(h, o ? &o->declared : &declaration);
    if (o) {
        o->declared = declaration;
        o->declared_in = s->transaction;
    }
    return o;
}
