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

static bool identity_fits(const store *s, const identity *id, const object *o) {
    return !o->dead && o->serial == id->serial && o->name.value.type == VTG_NIL &&
           !strcmp(o->class->name, id->class) && !strcmp(store_owner(s, o->owner)->name, id->owner);
}

static object *find_unnamed(const store *s, const identity *id, object *hint) {
    /* What a restore has made is at the end, and is sought only for a view's cursors. */
    uint64_t made = id->part == ITSELF && s->transaction ? s->transaction : UINT64_MAX;
    for (object *o = hint; o && o->born != made; o = o->next)
        if (identity_fits(s, id, o)) return o;
    for (object *o = s->all.first; o != hint && o->born != made; o = o->next)
        if (identity_fits(s, id, o)) return o;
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
