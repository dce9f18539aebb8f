#include "director/director.h"

static void consider(director *d, const frame *f, choice wanted) {
    bool has_current = store_get(f->store, d->current);
    d->shown_for += f->dt;
    d->waited = wanted.camera == d->next ? d->waited + f->dt : 0;
    d->next = wanted.camera;
    if (!store_get_as(f->store, wanted.camera, VTG_ROLE_PROVIDER) || wanted.camera == d->current) return;
    if (has_current && (d->waited < d->delay || d->shown_for < d->min_duration)) return;

    const vtg_value *settings = value_is_true(wanted.blend) ? wanted.blend : &d->blend.value;
    layer blend = blend_read(f->store, has_current ? settings : NULL);
    d->current = wanted.camera;
    d->shown_for = 0;
    view_direct(behaviour_view(f, d->view), f, d->base.base.id, wanted.camera, blend);
}

void director_tick(director *d, const frame *f, chooser *choose) {
    frame own;
    if (!behaviour_begin(&d->base, f, &own)) return;
    cell entries = d->entries;
    cell_retain(&entries);
    consider(d, &own, choose(d, &own, &entries.value));
    cell_release(&f->store->heap, &entries);
    if (store_get_as(f->store, d->current, VTG_ROLE_PROVIDER))
        view_offer_choice(behaviour_view(f, d->view), f, d->base.base.id, d->current);
}

vtg_result director_check(director *d, store *s) { return blend_check(s, "blend", &d->blend.value); }

vtg_result director_check_list(object *self, store *s, const char *property) {
    const field *d = class_field(self->class, property);
    vtg_value list = field_read(d, (char *)self + d->offset);
    TRY(field_check_entries(s, d, &list));
    for (size_t i = 0; i < value_items(&list); i++)
        if (blend_check(s, "blend", value_entry(&list.items[i], "blend")) != VTG_OK)
            return heap_explain(&s->heap, "%s: item %zu", property, i + 1);
    return VTG_OK;
}

bool director_subject(const director *d, const frame *f, const link *target, vtg_transform *pose,
                      vtg_id *id) {
    bool is_given = store_get(f->store, target->id) || target->constant_type != VTG_NIL;
    *id = is_given ? target->id : behaviour_view(f, d->view)->viewport.control;
    return is_given ? link_pose(target, f, pose) : id_pose(*id, f, pose);
}

object *entry_camera(const vtg_value *entry, const store *s) {
    return store_get_as(s, value_entry(entry, "camera")->id, VTG_ROLE_PROVIDER);
}

void ranking_offer(ranking *r, const vtg_value *entry, double priority, bool wins_ties) {
    vtg_id id = value_entry(entry, "camera")->id;
    bool takes_tie = wins_ties && priority == r->priority && id != r->best.camera;
    if (!(priority > (r->best.camera ? r->priority : -INFINITY)) && !(r->best.camera && takes_tie)) return;
    *r = (ranking){{id, value_entry(entry, "blend")}, priority};
}
