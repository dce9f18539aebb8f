/* A camera that inherits is first turned as the old picture faced. Once it has stepped, what is still missing
 * can be measured: a turn about its pivot that lays its line of sight on the mark. If the old camera shares
 * the look, that turn is given out with the blend's weight, which keeps the mixed picture on the mark all the
 * way. Otherwise it is given at once. */
#include "object/overlay.h"
#include "view/sight.h"

#define AIM_RANGE 1000.0f /* metres */
#define SAME_LOOK 0.02f   /* radians */
#define MOST_GIVEN 0.8f   /* of the picture. A camera that already has more inherits nothing */

const field vtg_blend_pair_keys[] = {
    {ENTRY("from", OBJECT), .roles = VTG_ROLE_PROVIDER},
    {ENTRY("to", OBJECT), .roles = VTG_ROLE_PROVIDER},
    BLEND_ENTRY,
    END_FIELDS,
};

vtg_result handover_check(view *v, store *s) {
    const vtg_value *pairs = &v->blends.value;
    if (pairs->type == VTG_NIL) return VTG_OK;
    TRY(field_check_entries(s, class_field(&vtg_view_class, "blends"), pairs));
    for (size_t i = 0; i < value_items(pairs); i++)
        if (blend_check(s, "blend", value_entry(&pairs->items[i], "blend")) != VTG_OK)
            return heap_explain(&s->heap, "blends: item %zu", i + 1);
    return VTG_OK;
}

/* 1 if an entry names this camera at that end, 0 if it leaves the end open, and less if it names another. */
static int end_fit(const vtg_value *pair, const char *end, vtg_id id) {
    const vtg_value *named = value_entry(pair, end);
    return !value_is_true(named) ? 0 : named->id == id ? 1 : -MAX_LAYERS;
}

/* The first of those that name the most. */
static layer blend_for_pair(view *v, store *s, vtg_id to) {
    cell pairs = v->blends;
    const vtg_value *best = NULL;
    int best_fit = -1;
    for (size_t i = 0; i < value_items(&pairs.value); i++) {
        const vtg_value *pair = &pairs.value.items[i];
        int fit = end_fit(pair, "from", v->camera) + end_fit(pair, "to", to);
        if (fit <= best_fit) continue;
        best = value_entry(pair, "blend");
        best_fit = fit;
    }
    cell_retain(&pairs); /* a curve's function may rewrite them */
    layer blend = blend_read(s, best);
    cell_release(&s->heap, &pairs);
    return blend;
}

/* Such as a FreeCamera or an OrbitCamera. */
static bool has_own_angles(const object *o) {
    const field *yaw = class_field(o->class, "yaw");
    const field *pitch = class_field(o->class, "pitch");
    return yaw && pitch && overlay_width(yaw) == 1 && overlay_width(pitch) == 1;
}

static bool follows_look(const object *o) {
    return o && (o->class == &vtg_direction_cursor_class || (o->class->roles & LOOKS && !has_own_angles(o)));
}

static bool picture_follows_look(view *v, const store *s) {
    for (int64_t i = 0; i <= v->stack.count; i++)
        if (follows_look(store_get(s, blend_input_at(&v->stack, i)->id))) return true;
    return false;
}

static bool is_in_picture(view *v, vtg_id id) {
    for (int64_t i = 0; i <= v->stack.count; i++)
        if (blend_input_at(&v->stack, i)->id == id) return true;
    return false;
}

static vtg_angles angles_of(object *o, const frame *f) {
    if (follows_look(o)) o = &viewport_direction(f)->base.base;
    return (vtg_angles){(float)property_get(o, class_field(o->class, "yaw"), f).number,
                        (float)property_get(o, class_field(o->class, "pitch"), f).number, 0};
}

static vtg_vec3 angles_apart(vtg_angles from, vtg_angles to) {
    return vtg_vec(wrap_angle(to.yaw - from.yaw), to.pitch - from.pitch, 0);
}

/* To the cameras, this is a turn of the player's. */
static void turn_look(const frame *f, vtg_vec3 turn) {
    direction_cursor *look = viewport_direction(f);
    cursor_steer(look, f, (vtg_angles){turn.x, turn.y, 0});
    look->change.yaw += turn.x;
    look->change.pitch += turn.y;
    look->is_attended |= turn.x != 0 || turn.y != 0;
}

static void turn_own_angles(object *o, const frame *f, vtg_vec3 turn) {
    vtg_angles now = angles_of(o, f);
    const field *pitch = class_field(o->class, "pitch");
    change turned[] = {{class_field(o->class, "yaw"), vtg_number(wrap_angle(now.yaw + turn.x))},
                       {pitch, vtg_number(fmin(fmax(now.pitch + turn.y, pitch->min), pitch->max))}};
    property_set(o, turned, COUNT(turned), f, false);
}

void handover_begin(view *v, const frame *step, vtg_id to, layer *blend) {
    if (to == v->camera) return;
    if (blend->is_open && v->published) *blend = blend_for_pair(v, step->store, to);
    v->handover.inherits = INHERITS_NOTHING;
    object *next = store_get_as(step->store, to, VTG_ROLE_CAMERA);
    if (!blend->inherits || !v->published || !next || !(has_own_angles(next) || follows_look(next))) return;
    if (has_own_angles(next) && is_in_picture(v, to)) return; /* turning it would turn the picture */

    frame f = frame_for(step, v);
    vtg_hit hit = {0};
    if (blend->inherits == INHERITS_AIM) sight_aim(v, &f, AIM_RANGE, UINT32_MAX, &hit);
    v->handover = (handover){blend->inherits, v->steady.now.pose.rotation, hit.position};
    vtg_vec3 turn = angles_apart(angles_of(next, &f), angles_in(v->viewport.basis, v->handover.facing));
    if (has_own_angles(next)) {
        turn_own_angles(next, &f, turn);
        return;
    }

    /* An old camera that follows the look, but does not face along it, would jump if the look did. */
    bool is_shared = picture_follows_look(v, f.store) && !blend->freeze && blend->duration > 0;
    v->handover.is_shared = is_shared && vtg_length(turn) < SAME_LOOK;
    if (v->handover.is_shared) return;
    blend->freeze |= is_shared;
    turn_look(&f, turn);
}

void handover_turn(view *v, const frame *f, bool was_blending) {
    handover *h = &v->handover;
    if (!h->is_measured) return;
    float weight = clamp(blend_weight(&v->stack), 0, 1);
    vtg_vec3 turn = vtg_scale(h->turn, weight - h->given);
    turn_look(f, turn);
    if (was_blending)
        f->viewport->look.turned += fabsf(turn.x) + fabsf(turn.y); /* a gradual turn is no cut */
    else
        object_say_jumped(&v->viewport.base, f->store);
    h->given = weight;
    if (!v->stack.count) h->inherits = INHERITS_NOTHING;
}

/* Swings the point of the line of sight that is as far from the centre as the mark is, onto the mark. */
static vtg_vec3 turn_to_mark(const camera *c, const frame *f, vtg_vec3 mark) {
    const shot *s = &c->shown.now;
    vtg_vec3 centre = c->boomless ? s->pose.position : s->has_subject ? s->subject : s->pivot;
    vtg_vec3 eye, ahead;
    shot_ray(s, viewport_aspect(f->viewport), 0, 0, &eye, &ahead);
    vtg_vec3 arm = vtg_sub(eye, centre);
    vtg_vec3 to_mark = vtg_sub(mark, centre);
    vtg_vec3 aside = vec3_across(arm, ahead);
    float depth_squared = vtg_dot(to_mark, to_mark) - vtg_dot(aside, aside);
    if (depth_squared <= 0) return ZERO; /* the mark is too near for any turn */
    vtg_vec3 seen = vtg_along(aside, ahead, sqrtf(depth_squared));
    return angles_apart(angles_along(f->viewport->basis, seen), angles_along(f->viewport->basis, to_mark));
}

bool handover_measure(view *v, const frame *f) {
    handover *h = &v->handover;
    if (h->is_measured) return false;
    camera *c = (camera *)store_get_as(f->store, v->camera, VTG_ROLE_CAMERA);
    bool can_turn = c && (has_own_angles(&c->base) || follows_look(&c->base));
    if (!can_turn || !c->running || c->base.stepped != f->store->frame) {
        h->inherits = INHERITS_NOTHING;
        return false;
    }
    vtg_quat basis = f->viewport->basis;
    h->turn = h->inherits == INHERITS_AIM
                  ? turn_to_mark(c, f, h->mark)
                  : angles_apart(angles_in(basis, c->shown.now.pose.rotation), angles_in(basis, h->facing));
    h->is_measured = true;
    if (h->is_shared) {
        /* A blend that has been reversed has part of its weight already. The turn is spread over the rest. */
        h->given = most(blend_weight(&v->stack), 0);
        if (h->given > MOST_GIVEN)
            h->inherits = INHERITS_NOTHING;
        else
            h->turn = vtg_scale(h->turn, 1 / (1 - h->given));
        return false;
    }

    h->inherits = INHERITS_NOTHING;
    viewport_direction(f)->change = (vtg_angles){0, 0, 0}; /* the cameras have had that */
    if (has_own_angles(&c->base)) {
        turn_own_angles(&c->base, f, h->turn);
        c->snapped = true;
    } else {
        turn_look(f, h->turn);
    }
    c->base.stepped--;
    return true;
}

#define SELF handover
const field vtg_handover_fields[] = {
    INTEGER(inherits, 0, 0, INHERITS_AIM, NULL),
    STATE(facing, ROTATION),
    STATE(mark, POINT),
    STATE(is_shared, BOOL),
    STATE(is_measured, BOOL),
    STATE(turn, VECTOR),
    STATE(given, NUMBER),
    END_FIELDS,
};
