#include "storage/identity.h"

enum { NAMED = 4 };

void identity_write(writer *w, const store *s, const object *o) {
    bool is_part = o->permanent && o->view && !(o->class->roles & VTG_ROLE_VIEW);
    unsigned part = ITSELF;
    if (is_part) {
        const viewport *whole = (viewport *)store_known(s, o->view);
        part = o->id == whole->mouse_cursor ? MOUSE_CURSOR : DIRECTION_CURSOR;
        o = &whole->base;
    }
    write_count(w, part | (o->name.value.type == VTG_STRING ? NAMED : 0));
    if (o->name.value.type == VTG_STRING) {
        write_value(w, o->name.value);
        return;
    }
    write_value(w, vtg_string(o->class->name));
    write_value(w, vtg_string(store_owner(s, o->owner)->name));
    write_count(w, o->serial);
}

identity identity_read(reader *r) {
    uint64_t form = read_count(r);
    identity id = {.part = form & 1 ? DIRECTION_CURSOR : form & 2 ? MOUSE_CURSOR : ITSELF};
    if (form & NAMED) {
        id.name = read_name(r);
        return id;
    }
    id.class = read_name(r);
    id.owner = read_name(r);
    id.serial = read_count(r);
    return id;
}

static bool is_of_kind(const store *s, const identity *id, const object *o) {
    return !strcmp(o->class->name, id->class) && !strcmp(store_owner(s, o->owner)->name, id->owner);
}

/* Earlier releases numbered colliders among their owner's other objects. They are sought in order, from the
 * hint. */
static object *find_old_collider(const store *s, const identity *id, object *hint) {
    object *first = s->rosters[COLLIDERS].first;
    object *start = hint && hint->roster == COLLIDERS ? hint : first;
    for (object *o = start; o;) {
        if (!o->dead && ((collider *)o)->old_serial == id->serial && is_of_kind(s, id, o)) return o;
        o = o->next_listed ? o->next_listed : first;
        if (o == start) break;
    }
    return NULL;
}

static object *find_unnamed(const store *s, const identity *id, object *hint) {
    if (id->serial < FIRST_COLLIDER_SERIAL && !strcmp(id->class, vtg_collider_class.name))
        return find_old_collider(s, id, hint);

    /* What a restore has made is sought only for a view's cursors. */
    uint64_t made = id->part == ITSELF && s->transaction ? s->transaction : UINT64_MAX;
    for (object *o = NULL; (o = store_next_numbered(s, id->serial, o));)
        if (o->born != made && is_of_kind(s, id, o)) return o;
    return NULL;
}

object *identity_find(const store *s, const identity *id, object *hint) {
    object *o = id->name ? store_find(s, id->name) : find_unnamed(s, id, hint);
    if (!o || id->part == ITSELF) return o;
    if (!(o->class->roles & VTG_ROLE_VIEW)) return NULL;
    return store_get(s, id->part == MOUSE_CURSOR ? ((viewport *)o)->mouse_cursor
                                                 : ((viewport *)o)->direction_cursor);
}

owner *owner_labelled(const store *s, const char *label) {
    for (size_t i = 0; i < s->owners.size / sizeof(owner); i++)
        if (!strcmp(((owner *)s->owners.data)[i].name, label)) return (owner *)s->owners.data + i;
    return NULL;
}
