/* The two favourite seats are behind the hero, just far enough off the line that he does not hide the foe.
 * When walls take those, a seat beside the fighters shows both, where one behind would be inside his head.
 *
 * Seats are tried on a ring, outward from the boom in both directions. Each has a cost, for lack of room, for
 * not showing the foe, for being off the line and for the way to it. A direction ends once the way alone
 * costs more than the best, so in the open only a few are swept. The ring is fixed in the world, so that a
 * seat along a wall stays put while the fighters circle.
 *
 * The numbers come from a search over the autopilot's fights on real levels. */
#include "camera/ringside.h"

#include "input/sightline.h"

#define CLEARED_WIDTH 0.9f /* metres by which a favourite seat shows the foe beside the hero */
#define LEAST_OFF_LINE 0.2f
#define MOST_OFF_LINE 0.55f
#define LEAD_SECONDS 0.6f /* by which it looks ahead of the hero */
#define FOE_LEAD_SECONDS 0.3f
#define LEAD_SHARE 0.9f /* of that way, so that the place is clear */

/* Metres of boom: with the first the eye is in the hero, and from the second it has room to spare. */
#define NO_ROOM 0.45f
#define ROOM_TO_SPARE 2.7f

#define CRAMPED_COST 5.0f
#define SHORT_COST 1.5f /* for the share of the boom that is lost */
/* For the share of the picture's middle that the chests span beyond the second, on a boom that has grown by
 * the third if there is room. */
#define OVERFLOW_COST 6.0f
#define EASY_FIT 0.7f
#define GROWTH_SHARE 1.6f
#define HIDDEN_COST 1.5f
#define OFF_LINE_COST 1.1f /* for each radian */
/* From in front, the way back leads past the foe. So each radian costs more, from this angle and over this
 * span. */
#define IN_FRONT_COST 5.5f
#define IN_FRONT_FROM 1.65f
#define IN_FRONT_SPAN 0.4f
#define TRAVEL_COST 0.4f    /* for each radian. It is the less, so that the camera comes back to the line */
#define PASSING_SHARE 0.55f /* of the worst lack of room or of fit on the way */
#define CHANGE_COST 0.15f
#define LEFT_COST 0.02f /* so that rounding never chooses the side */

enum { SEATS = 24 };

#define SEAT_ANGLE (2 * PI / SEATS)

typedef struct seat_search {
    const ringside *at;
    const seat *present;
    vtg_vec3 pivot; /* a moment ahead */
    duel duel;      /* from there */
    bool can_see;   /* the hero can see the foe */
    seat best;
    float least_cost;
} seat_search;

static float off_line(const duel *d) {
    float gap = hypotf(d->foe.x, d->foe.z);
    return clamp(CLEARED_WIDTH / most(gap, 1e-3f), LEAST_OFF_LINE, MOST_OFF_LINE);
}

float seat_yaw(const seat *s, const ringside *at) {
    return s->side != 0 ? at->bearing + s->side * off_line(at->duel) : s->yaw;
}

static vtg_vec3 in_world(const seat_search *s, vtg_vec3 place) {
    return vtg_add(s->pivot, vtg_rotate(s->at->basis, place));
}

static bool sees_foe(const seat_search *s, vtg_vec3 eye) {
    vtg_vec3 chest = in_world(s, duel_foe_at(&s->duel, CHEST_SHARE));
    return sightline_is_clear(s->at->probe->frame, in_world(s, eye), chest, s->at->foe);
}

/* Going back to a favourite is none, so that the camera never stays just beside one. */
static bool is_change(const seat *from, const seat *to) {
    if (to->side != 0) return from->side == -to->side;
    return from->side != 0 || fabsf(wrap_angle(to->yaw - from->yaw)) > SEAT_ANGLE / 2;
}

/* `cost` is what is known without sweeping. Gives the part of the seat's cost that passing it has too. */
static float try_seat(seat_search *s, seat each, float cost) {
    const ringside *at = s->at;
    vtg_vec3 arm = duel_arm(each.yaw, at->pitch);
    float room = GROWTH_SHARE * at->distance;
    if (at->probe) room = probe_free(at->probe, s->pivot, vtg_rotate(at->basis, arm), room);
    float length = least(room, at->distance);
    float spare = least(ROOM_TO_SPARE, at->distance);
    float flaws = CRAMPED_COST * (1 - ramp(length, least(NO_ROOM, spare / 2), spare));
    flaws +=
        OVERFLOW_COST * most(duel_aim_from(&s->duel, vtg_scale(arm, room), each.yaw).chests - EASY_FIT, 0);

    cost +=
        flaws + SHORT_COST * (1 - length / at->distance) + (is_change(s->present, &each) ? CHANGE_COST : 0);
    if (cost < s->least_cost && s->can_see && !sees_foe(s, vtg_scale(arm, length))) cost += HIDDEN_COST;
    if (cost < s->least_cost) {
        s->least_cost = cost;
        s->best = each;
    }
    return flaws;
}

/* A favourite takes the place of the seat that is nearest to it. */
static seat seat_on_ring(const ringside *at, float number) {
    seat each = {0, wrap_angle(number * SEAT_ANGLE)};
    float from_line = wrap_angle(each.yaw - at->bearing);
    if (fabsf(fabsf(from_line) - off_line(at->duel)) > SEAT_ANGLE / 2 + 1e-4f) return each;
    each.side = copysignf(1, from_line);
    each.yaw = seat_yaw(&each, at);
    return each;
}

/* False if the way to the seat already costs too much. `passed` is the worst of those on the way so far. */
static bool try_number(seat_search *s, float number, float *passed) {
    const ringside *at = s->at;
    seat each = seat_on_ring(at, number);
    float cost = TRAVEL_COST * fabsf(wrap_angle(each.yaw - at->yaw)) + PASSING_SHARE * *passed;
    if (cost >= s->least_cost) return false;
    float from_line = wrap_angle(each.yaw - at->bearing);
    cost += OFF_LINE_COST * fabsf(fabsf(from_line) - off_line(at->duel)) + (from_line < 0 ? LEFT_COST : 0);
    cost += IN_FRONT_COST * clamp(fabsf(from_line) - IN_FRONT_FROM, 0, IN_FRONT_SPAN);
    *passed = most(*passed, try_seat(s, each, cost));
    return true;
}

seat ringside_choose(const ringside *at, const seat *present) {
    seat_search s = {at, present, at->pivot, *at->duel, .best = *present, .least_cost = INFINITY};
    s.duel.foe = vtg_along(s.duel.foe, vtg_vec(at->foe_velocity.x, 0, at->foe_velocity.z), FOE_LEAD_SECONDS);
    vtg_sweep_purpose purpose = VTG_SWEEP_WHISKER;
    if (at->probe) {
        purpose = scene_ask_for(at->probe->frame, VTG_SWEEP_WHISKER);
        vtg_vec3 ahead =
            vtg_along(at->pivot, vec3_across(at->velocity, vtg_rotate(at->basis, UP)), LEAD_SECONDS);
        s.pivot = vtg_lerp(at->pivot, probe_reach(at->probe, at->pivot, ahead), LEAD_SHARE);
        s.can_see = sees_foe(&s, ZERO);
    }

    /* Leaving a cramped seat costs nothing. */
    float nearest = floorf(at->yaw / SEAT_ANGLE + 0.5f);
    try_number(&s, nearest, &(float){0});
    float passed[2] = {0, 0};
    bool goes_on[2] = {true, true};
    for (int steps = 1; steps <= SEATS / 2; steps++)
        for (int way = 0; way < 2; way++)
            goes_on[way] =
                goes_on[way] && try_number(&s, nearest + (float)(way ? -steps : steps), &passed[way]);
    if (at->probe) scene_ask_for(at->probe->frame, purpose);
    return s.best;
}
