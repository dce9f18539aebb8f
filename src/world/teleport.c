/* A teleport carries along all that follows the target, with its lag. Each leader, which is a target or a
 * Group, has a list of its followers. The lists are made again only when a link between objects has changed.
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

static void index_followers(store *s) {
    if (s->indexed_links == s->links) return;
    s->indexed_links = s->links;
    s->mark++;
    EACH_OBJECT (o, s) o->first_follower = NULL;
    EACH_OBJECT (o, s) {
        object *leader = provider_leader(o, s);
        if (!leader) continue;
        enlist(leader, o, s);
        if (o->class->roles & VTG_ROLE_CAMERA) enlist_modifiers(leader, (camera *)o, s);
    }
}

static void move_motion(const field *d, void *at, void *delta) {
    if (d->flags & VTG_MOTION && !field_is_cell(d)) field_move(d, at, *(vtg_vec3 *)delta);
}

/* The frozen shots of a blend into it go along too. */
static void carry_blend(const object *shown, const store *s, vtg_vec3 delta) {
    view *v = (view *)store_get_as(s, shown->view, VTG_ROLE_VIEW);
    for (int64_t i = 0; v && v->camera == shown->id && i <= v->stack.count; i++) {
        blend_input *in = blend_input_at(&v->stack, i);
        if (!in->id) shot_move(&in->last, delta);
    }
}

static void carry_followers(store *s, object *leader, vtg_vec3 delta) {
    index_followers(s);
    for (object *o = leader->first_follower; o; o = o->next_follower) {
        object_each_field(o, move_motion, &delta);
        carry_blend(o, s, delta);
        if (o->class->roles & VTG_ROLE_CAMERA) ((camera *)o)->carried = true;
    }
}

void teleport_target(store *s, target *t, vtg_vec3 position) {
    vtg_vec3 delta = t->placed ? vtg_sub(position, t->position) : ZERO;
    if (t->placed) carry_followers(s, &t->base, delta);
    t->teleported = object_jump(&t->base, s) == SWAPPED ? vtg_add(t->teleported, delta) : delta;
    t->position = position;
    t->placed = true;
    object_say(&t->base, s, SWAPPED);
    s->teleported_in = s->frame;
}

void teleport_groups(store *s) {
    vtg_vec3 delta;
    EACH_LISTED (o, s, GROUPS)
        if (group_teleported(o, s, &delta)) carry_followers(s, o, delta);
}
