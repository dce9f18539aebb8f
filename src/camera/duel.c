/* With a level horizon, the two angles of the view can be chosen in turn. Yaw goes midway between the
 * fighters. Pitch then goes midway between the highest and the lowest of their points. Where not everything
 * fits, each angle is held to what matters most: the hero's chest, then both chests, then the heads. */
#include "camera/duel.h"

#define MIDDLE_OF_PICTURE 0.7f /* well under the 80% that is promised */
#define WHOLE_PICTURE_SHARE 0.94f
#define LEAST_DEPTH_SHARE                                                                                    \
    0.3f /* of a point's level distance: one beside the eye is not taken to be overhead */

enum { HALVINGS = 5 };

static duel_window window_of(full_lens lens, float wide, float high, float share) {
    return (duel_window){
        {-atanf(wide * (share + 2 * lens.shift_x)), atanf(wide * (share - 2 * lens.shift_x))},
        {-atanf(high * (share - 2 * lens.shift_y)), atanf(high * (share + 2 * lens.shift_y))}};
}

void duel_take_lens(duel *d, full_lens lens, float aspect, float distance) {
    float high = lens_half_height(lens, distance) / distance;
    d->middle = window_of(lens, high * aspect, high, MIDDLE_OF_PICTURE);
    d->whole = window_of(lens, high * aspect, high, WHOLE_PICTURE_SHARE);
}

vtg_vec3 duel_arm(float yaw, float pitch) {
    float level = cosf(pitch);
    return vtg_vec(sinf(yaw) * level, -sinf(pitch), cosf(yaw) * level);
}

static extent extent_of(float a, float b) { return (extent){least(a, b), most(a, b)}; }

static extent widened(extent e, float angle) { return (extent){least(e.low, angle), most(e.high, angle)}; }

static float share_of(extent e, extent window) {
    return (e.high - e.low) / most(window.high - window.low, 1e-6f);
}

/* The angles of the view that have these points in the window; or if none does, the one that is nearest. */
static extent showing(extent points, extent window) {
    extent views = {points.high - window.high, points.low - window.low};
    if (views.low > views.high) views.low = views.high = (views.low + views.high) / 2;
    return views;
}

static extent narrowed(extent allowed, extent wanted) {
    return (extent){clamp(wanted.low, allowed.low, allowed.high),
                    clamp(wanted.high, allowed.low, allowed.high)};
}

static aim_range range_of(extent everything, extent window, extent allowed) {
    float centred = (everything.low + everything.high - window.low - window.high) / 2;
    return (aim_range){clamp(centred, allowed.low, allowed.high), allowed};
}

/* `back` is a level unit vector. */
static float leftward_angle(vtg_vec3 seen, vtg_vec3 back) {
    return atan2f(seen.z * back.x - seen.x * back.z, -vtg_dot(seen, back));
}

static float upward_angle(vtg_vec3 seen, vtg_vec3 back) {
    float level = sqrtf(seen.x * seen.x + seen.z * seen.z);
    return atan2f(seen.y, most(-vtg_dot(seen, back), LEAST_DEPTH_SHARE * level));
}

duel_aim duel_aim_from(const duel *d, vtg_vec3 eye, float boom_yaw) {
    duel_aim aim;
    vtg_vec3 hero_chest = vtg_sub(vtg_lerp(d->hero, d->head, CHEST_SHARE), eye);
    vtg_vec3 foe_chest = vtg_sub(duel_foe_at(d, CHEST_SHARE), eye);

    vtg_vec3 back = duel_arm(boom_yaw, 0);
    float hero = leftward_angle(hero_chest, back);
    extent across = extent_of(hero, leftward_angle(foe_chest, back));
    extent allowed =
        narrowed(showing(extent_of(hero, hero), d->whole.across), showing(across, d->middle.across));
    aim.yaw = range_of(across, d->middle.across, allowed);

    back = duel_arm(boom_yaw + aim.yaw.best, 0);
    hero = upward_angle(hero_chest, back);
    extent chests = extent_of(hero, upward_angle(foe_chest, back));
    extent tops = widened(chests, upward_angle(vtg_sub(d->head, eye), back));
    tops = widened(tops, upward_angle(vtg_sub(duel_foe_at(d, 1), eye), back));
    extent bodies = widened(tops, upward_angle(vtg_sub(d->hero, eye), back));
    bodies = widened(bodies, upward_angle(vtg_sub(d->foe, eye), back));
    allowed = narrowed(showing(extent_of(hero, hero), d->whole.upward), showing(chests, d->middle.upward));
    aim.pitch = range_of(bodies, d->middle.upward, narrowed(allowed, showing(tops, d->middle.upward)));

    float wide = share_of(across, d->middle.across);
    aim.chests = most(wide, share_of(chests, d->middle.upward));
    extent feet_to_heads = {d->whole.upward.low, d->middle.upward.high}; /* feet may be nearer to the edge */
    aim.bodies = most(wide, most(share_of(tops, d->middle.upward), share_of(bodies, feet_to_heads)));
    return aim;
}

static float overflow_at(const duel *d, vtg_vec3 arm, float yaw, float distance) {
    return duel_aim_from(d, vtg_scale(arm, distance), yaw).bodies - 1;
}

float duel_distance(const duel *d, float yaw, float pitch, float nearest, float furthest) {
    vtg_vec3 arm = duel_arm(yaw, pitch);
    float near_overflow = overflow_at(d, arm, yaw, nearest);
    if (near_overflow <= 0) return nearest;
    float far_overflow = overflow_at(d, arm, yaw, furthest);
    if (far_overflow >= 0) return furthest;

    /* The last step is a straight line, so that the answer moves smoothly with the fighters. */
    for (int i = 0; i < HALVINGS; i++) {
        float middle = (nearest + furthest) / 2;
        float overflow = overflow_at(d, arm, yaw, middle);
        *(overflow > 0 ? &nearest : &furthest) = middle;
        *(overflow > 0 ? &near_overflow : &far_overflow) = overflow;
    }
    assert(near_overflow > far_overflow);
    return mix(nearest, furthest, near_overflow / (near_overflow - far_overflow));
}
