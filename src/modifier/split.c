/* One of two cameras that share a picture while their players are close, and divide it as they part. */
#include "modifier/modifier.h"
#include "modifier/tracking.h"

#define DEPTHS_APART                                                                                         \
    0.6f /* the share of the gap that is shown, below which each has its own player's depth */

typedef struct split {
    modifier base;
    link target, other;
    vtg_vec3 offset;
    float distance, fill, half_life;

    follower places[2];
    float opening;
    vtg_vec3 normal;
} split;

static bool step(object *self, const frame *f, shot *s) {
    split *m = (split *)self;
    vtg_transform own, other;
    if (!link_pose(&m->target, f, &own)) return link_is_set(&m->target) && modifier_hold(&m->base, f, s);
    if (!link_pose(&m->other, f, &other)) other = own;
    vtg_vec3 place = follow_point(&m->places[0], f, vtg_add(own.position, m->offset), m->half_life);
    vtg_vec3 gap =
        vtg_sub(follow_point(&m->places[1], f, vtg_add(other.position, m->offset), m->half_life), place);

    vtg_quat facing = shot_with_dutch(s);
    vtg_vec3 seen = vtg_rotate(vtg_conjugate(facing), gap);
    float height = 2 * lens_half_height(s->lens, m->distance);
    float apart = hypotf(seen.x / viewport_aspect(f->viewport), seen.y) / (height * m->fill);
    float shown = 1 / most(apart, 1);
    m->opening = 1 - shown;
    if (seen.x != 0 || seen.y != 0) m->normal = vtg_normalize(vtg_vec(seen.x, -seen.y, 0));

    vtg_vec3 toward = {seen.x * shown, seen.y * shown, seen.z * ramp(shown, DEPTHS_APART, 1)};
    s->subject = vtg_along(place, vtg_rotate(facing, toward), 0.5f);
    s->has_subject = true;
    vtg_vec3 ahead = vtg_rotate(facing, FORWARD);
    if (is_ortho(s->lens))
        s->pose.position =
            vtg_add(s->pose.position, vec3_across(vtg_sub(s->subject, s->pose.position), ahead));
    else
        s->pose.position = vtg_along(s->subject, ahead, -m->distance);
    s->pivot = is_ortho(s->lens) ? s->pose.position : place;
    return true;
}

static vtg_value get_normal(object *self, const frame *f) {
    return store_pair(f->store, ((split *)self)->normal.x, ((split *)self)->normal.y);
}

#define SELF split
static const field properties[] = {
    FOLLOWED(target, "This camera's player."),
    PROPERTY(other, PROVIDER, "The other camera's player."),
    VECTOR(offset, 0, 0, 0, "m", "Added to both players' places."),
    NUMBER(distance, 15, 0.01, MAX_LENGTH, "m", "From the eye to the players, in perspective."),
    NUMBER(fill, 0.5, 0.01, 1, NULL,
           "The share of the picture that may lie between the two before it divides."),
    HALF_LIFE(half_life, 0, "How far it lags behind the two players."),
    NUMBER(opening, 0, 0, 1, NULL,
           "0 while both cameras show the same picture, and toward 1 as the players part.",
           .flags = VTG_READ_ONLY),
    COMPUTED("normal", NUMBERS, get_normal,
             "A unit `{ x, y }` in pixels, square to the dividing line and toward the other player's side."),
    END_FIELDS,
};

static const field state[] = {STATE_WITH(places, DATA, .members = vtg_follower_fields, ARRAY_OF(places)),
                              STORED_AS("line", normal, VECTOR), END_FIELDS};

const class vtg_split_class = {
    .name = "Split",
    .doc =
        "Places one of two cameras that share a picture while their players are close, and divide it as they part.",
    .base = &vtg_modifier_class,
    .size = sizeof(split),
    .roles = VTG_ROLE_MODIFIER | SHADOWABLE_CLASS,
    .properties = properties,
    .state = state,
    .step = step,
};
