#include "director/director.h"

#include "object/param.h"
#include "provider/function.h"

static bool has_teleported(vtg_id id, const store *s) {
    object *o = s->teleported_in == s->frame ? store_get(s, id) : NULL;
    const object *followed = o ? provider_anchor(o, s) : NULL;
    return followed && object_jump(followed, s) == SWAPPED;
}

/* A blend to where the subject now is would fly across the level. */
static void end_own_blend(const director *d, const frame *f) {
    view *v = behaviour_view(f, d->view);
    if (v->camera == d->current && !v->loans.count) view_skip_blend(v, f);
}

static void consider(director *d, const frame *f, choice wanted) {
    bool teleported = has_teleported(d->subject, f->store) || has_teleported(wanted.camera, f->store);
    if (teleported) end_own_blend(d, f);

    /* The first choice cuts at once, and so does the first after a teleport. */
    bool has_current = store_get(f->store, d->current) && !teleported;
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
    choice wanted = choose(d, &own, &entries.value);
    consider(d, &own, wanted);
    if (wanted.camera == d->current)
        d->entry = wanted.entry ? (size_t)(wanted.entry - entries.value.items) + 1 : 0;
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

bool director_subject(director *d, const frame *f, const link *target, vtg_transform *pose) {
    bool is_given = store_get(f->store, target->id) || target->constant_type != VTG_NIL;
    d->subject = is_given ? target->id : behaviour_view(f, d->view)->viewport.control;
    return is_given ? link_pose(target, f, pose) : id_pose(d->subject, f, pose);
}

bool condition_holds(store *s, const vtg_value *when) {
    if (!when) return true;
    if (when->type == VTG_STRING) {
        const param *p = param_find(s, when->string);
        if (!p) return false;
        when = &p->value.value;
    }
    vtg_value answer = function_evaluate(s, when);
    return value_is_true(&answer);
}

object *entry_camera(const vtg_value *entry, const store *s) {
    return store_get_as(s, value_entry(entry, "camera")->id, VTG_ROLE_PROVIDER);
}

void ranking_offer(ranking *r, const vtg_value *entry, double priority, bool wins_ties) {
    vtg_id id = value_entry(entry, "camera")->id;
    bool takes_tie = wins_ties && priority == r->priority && id != r->best.camera;
    if (!(priority > (r->best.camera ? r->priority : -INFINITY)) && !(r->best.camera && takes_tie)) return;
    *r = (ranking){{id, value_entry(entry, "blend"), entry}, priority};
}
