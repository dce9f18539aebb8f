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
        v->lost_camera.camera = v->camera;
        v->lost_camera.owner = owner;
        v->lost_camera.name = name_hash(shown);
        v->lost_camera.class_name = hash_name(shown->class->name);
    }
}

/* How good a replacement a camera is, from the worst. */
typedef enum claim { NO_CLAIM, IS_NEW, IS_NEW_AND_ALIKE, HAS_ITS_NAME, IS_ACTIVATED } claim;

static claim claim_of(const object *o, const lost_camera *lost, const store *s) {
    if (o->id == lost->nominee && lost->nominated_in == s->transaction) return IS_ACTIVATED;
    if (o->owner != lost->owner || !(o->class->roles & CAMERA_ROLES & ~(unsigned)VTG_ROLE_PROVIDER))
        return NO_CLAIM;
    if (name_hash(o) == lost->name) return HAS_ITS_NAME;
    if (o->born != s->transaction || o->view) return NO_CLAIM;
    return hash_name(o->class->name) == lost->class_name ? IS_NEW_AND_ALIKE : IS_NEW;
}

static object *find_replacement(const lost_camera *lost, const store *s) {
    object *replacement = NULL;
    claim best = NO_CLAIM;
    EACH_OBJECT (o, s) {
        claim its = claim_of(o, lost, s);
        if (its <= best) continue;
        best = its;
        replacement = o;
    }
    return replacement;
}

void succession_fill(core *c, vtg_owner owner) {
    store *s = &c->store;
    EACH_LISTED (o, s, VIEWS) {
        view *v = (view *)o;
        if (!v->camera || v->lost_camera.camera != v->camera || v->lost_camera.owner != owner) continue;
        if (store_get(s, v->camera)) continue;
        const object *replacement = find_replacement(&v->lost_camera, s);
        if (replacement) {
            layer blend = blend_read(s, &(vtg_value){.type = VTG_NUMBER, .number = HANDOVER_SECONDS});
            blend.clock = VTG_CLOCK_REAL;
            view_activate(v, &c->frame, replacement->id, blend);
        } else {
            store_warn(s, "the active camera is gone, so the view holds still until the script has another");
        }
    }
}
