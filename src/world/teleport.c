/* A teleport carries along all that follows the target, with its lag. Each leader, which is a target or a
 * Group, has a list of its followers. The lists are made again only when a link between objects has changed.
 * They are made from the store's movers, which leaves out dormant cameras: those start afresh when they wake.
 */
#include "provider/group.h"
#include "world/world.h"

static void enlist(object *leader, object *o, store *s) {
    if (o->mark == s->mark) return;
    o->mark = s->mark;
    o->next_follower = leader->first_follower;
    leader->first_follower = o;
}

/* A modifier that follows nothing goes with its camera. */
static void enlist_modifiers(object *leader, const camera *c, store *s) {
    for (size_t i = 0; i < value_items(&c->modifiers.value); i++) {
        object *each = store_get(s, c->modifiers.value.items[i].id);
        if (each && !provider_leader(each, s)) enlist(leader, each, s);
    }
}

/* The view whose camera it is, or NULL. */
static view *view_showing(const object *o, const store *s) {
    view *v = (view *)store_get_as(s, o->view, VTG_ROLE_VIEW);
    return v && v->camera == o->id ? v : NULL;
}

static bool needs_carrying(const object *o, const store *s) {
    if ((o->stepped && o->stepped + 1 >= s->frame) || class_keeps_motion(o->class)) return true;
    if (view_showing(o, s)) return true;
    return o->class->roles & VTG_ROLE_CAMERA && camera_needs_carrying((const camera *)o, s);
}

static void index_followers(store *s) {
    if (s->indexed_links == s->links) return;
    for (object *o = s->movers.first, *next; o; o = next) {
        next = o->next_mover;
        o->first_follower = NULL;
        if (!needs_carrying(o, s)) store_drop_mover(s, o);
    }
    s->indexed_links = s->links;
    s->mark++;
    for (object *o = s->movers.first; o; o = o->next_mover) {
        object *leader = o->dead ? NULL : provider_leader(o, s);
        if (!leader) continue;
        enlist(leader, o, s);
        if (o->class->roles & VTG_ROLE_CAMERA) enlist_modifiers(leader, (camera *)o, s);
    }
}

/* What was at `from` is now at `to`, and has been turned about that. */
typedef struct passage {
    vtg_vec3 from;
    vtg_transform to;
    bool turns;
} passage;

static void carry_field(const field *d, void *at, void *context) {
    const passage *p = context;
    if (!(d->flags & VTG_MOTION) || field_is_cell(d)) return;
    if (p->turns)
        field_carry(d, at, p->from, p->to);
    else
        field_move(d, at, vtg_sub(p->to.position, p->from));
}

/* The frozen shots of a blend into it go along too. */
static void carry_blend(const object *shown, const store *s, passage *p) {
    view *v = view_showing(shown, s);
    for (int64_t i = 0; v && i <= v->stack.count; i++) {
        blend_input *in = blend_input_at(&v->stack, i);
        if (in->id) continue;
        fields_each(vtg_shot_fields, &in->last, carry_field, p);
        object_say_jumped(&v->viewport.base, s);
    }
}

static void turn_object(core *c, object *o, const passage *p) {
    frame f = frame_of(c, o);
    if (p->turns && o->class->turn) o->class->turn(o, &f, p->to.rotation);
}

static void carry_followers(core *c, object *leader, passage p) {
    index_followers(&c->store);
    for (object *o = leader->first_follower; o; o = o->next_follower) {
        if (!needs_carrying(o, &c->store)) {
            store_drop_mover(&c->store, o);
            continue;
        }
        object_each_field(o, carry_field, &p);
        carry_blend(o, &c->store, &p);
        turn_object(c, o, &p);
        if (o->class->roles & VTG_ROLE_CAMERA) ((camera *)o)->carried = true;
    }
}

/* The player looks on through a portal: in a view whose camera follows the target, or whose control it is. */
static void turn_looks(core *c, const object *t, const passage *p) {
    EACH_LISTED (o, &c->store, VIEWS) {
        const view *v = (view *)o;
        object *shown = store_get(&c->store, v->camera);
        bool follows = shown && provider_anchor(shown, &c->store) == t;
        if (follows || v->viewport.control == t->id)
            turn_object(c, store_known(&c->store, v->viewport.direction_cursor), p);
    }
}

void teleport_target(core *c, target *t, vtg_vec3 position, const vtg_quat *rotation) {
    store *s = &c->store;
    passage p = {t->position, {position, IDENTITY}, rotation && !quat_equal(*rotation, t->rotation)};
    if (p.turns) p.to.rotation = vtg_multiply(*rotation, vtg_conjugate(t->rotation));
    vtg_vec3 delta = t->placed ? vtg_sub(position, t->position) : ZERO;
    if (t->placed) carry_followers(c, &t->base, p);
    if (t->placed) target_carry_backlog(t, &s->heap, p.from, p.to);
    if (t->placed && p.turns) turn_looks(c, &t->base, &p);

    t->teleported = object_jump(&t->base, s) == SWAPPED ? vtg_add(t->teleported, delta) : delta;
    t->position = position;
    if (rotation) t->rotation = *rotation;
    t->placed = true;
    object_say(&t->base, s, SWAPPED);
    s->teleported_in = s->frame;
}

void teleport_groups(core *c) {
    vtg_vec3 delta;
    EACH_LISTED (o, &c->store, GROUPS)
        if (group_teleported(o, &c->store, &delta))
            carry_followers(c, o, (passage){ZERO, {delta, IDENTITY}, false});
}
