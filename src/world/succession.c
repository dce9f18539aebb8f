#include "world/succession.h"

#include "object/names.h"

#define HANDOVER_SECONDS 0.3

static uint64_t name_hash(const object *o) {
    return o->name.value.type == VTG_STRING ? hash_name(o->name.value.string) : 0;
}

void succession_note_losses(core *c, vtg_owner owner) {
    store *s = &c->store;
    EACH_LISTED (o, s, VIEWS) {
        view *v = (view *)o;
        const slot *at = store_slot(s, v->camera);
        const object *shown = v->camera && at ? at->object : NULL;
        if (!shown || shown->owner != owner || !shown->declared_in || shown->declared_in == s->transaction)
            continue;
        v->vacancy.camera = v->camera;
        v->vacancy.owner = owner;
        v->vacancy.name = name_hash(shown);
        v->vacancy.class_name = hash_name(shown->class->name);
    }
}

/* 0 if it has no claim. */
static int claim_of(const object *o, const vacancy *open, const store *s) {
    if (o->id == open->nominee && open->nominated_in == s->transaction) return 4;
    if (o->owner != open->owner || !(o->class->roles & CAMERA_ROLES & ~(unsigned)VTG_ROLE_PROVIDER)) return 0;
    if (name_hash(o) == open->name) return 3;
    if (o->born != s->transaction || o->view) return 0;
    return hash_name(o->class->name) == open->class_name ? 2 : 1;
}

static object *find_heir(const vacancy *open, const store *s) {
    object *heir = NULL;
    int best = 0;
    EACH_OBJECT (o, s) {
        int claim = claim_of(o, open, s);
        if (claim <= best) continue;
        best = claim;
        heir = o;
    }
    return heir;
}

void succession_fill(core *c, vtg_owner owner) {
    store *s = &c->store;
    EACH_LISTED (o, s, VIEWS) {
        view *v = (view *)o;
        if (!v->camera || v->vacancy.camera != v->camera || v->vacancy.owner != owner) continue;
        if (store_get(s, v->camera)) continue;
        const object *heir = find_heir(&v->vacancy, s);
        if (heir) {
            layer blend = blend_read(s, &(vtg_value){.type = VTG_NUMBER, .number = HANDOVER_SECONDS});
            blend.clock = VTG_CLOCK_REAL;
            view_activate(v, &c->frame, heir->id, blend);
        } else {
            store_warn(s, "the active camera is gone, so the view holds still until the script has another");
        }
    }
}
