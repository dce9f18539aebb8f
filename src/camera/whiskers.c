#include "camera/whiskers.h"

#define SPREAD 0.47f /* radians between whiskers */
#define AHEAD 0.17f  /* seconds, for the second fan */
#define AHEAD_WEIGHT 0.62f
#define FALL_OFF 0.98f    /* the power by which outer whiskers count for less */
#define STEEP_PITCH 0.55f /* radians, of the whisker that looks for room above */
#define FLAT_SHARE 0.6f   /* of the distance, that counts as room enough at rest */
#define RISE_GAIN 4.5f
#define DUCK_PITCH 0.19f /* radians, of the whisker that looks for room under a ceiling */
#define DUCK_GAIN 0.28f
#define GREED 0.21f /* under 1, the first metres of room count for most */

enum { PAIRS = 4, ROOM_STEPS = 12 };

/* What the share of the boom that would be free is worth, from 0 to 1. */
static float room(const probe *p, const stance *s, vtg_vec3 from, float yaw, float pitch, const sketch *pen) {
    vtg_vec3 way = vtg_rotate(rotation_in(s->basis, yaw, pitch, 0), vtg_vec(0, 0, 1));
    vtg_sweep_purpose purpose = scene_ask_for(p->frame, VTG_SWEEP_WHISKER);
    float free = probe_free(p, from, way, s->distance);
    scene_ask_for(p->frame, purpose);
    if (pen)
        sketch_line(pen, from, vtg_along(from, way, free), free < s->distance ? COLOUR_HIT : COLOUR_BOUNDS);
    return powf(free / s->distance, GREED);
}

static float fan(const probe *p, const stance *s, vtg_vec3 from, const sketch *pen) {
    float turn = 0;
    for (int pair = 1; pair <= PAIRS; pair++) {
        float aside = SPREAD * (float)pair;
        float left = room(p, s, from, s->yaw + aside, s->pitch, pen);
        turn += (left - room(p, s, from, s->yaw - aside, s->pitch, pen)) / powf((float)pair, FALL_OFF);
    }
    return turn;
}

advice whiskers_feel(const probe *p, const stance *s, const sketch *pen) {
    if (s->distance < 1e-3f) return (advice){0, 0};
    vtg_sweep_purpose purpose = scene_ask_for(p->frame, VTG_SWEEP_FORESIGHT);
    vtg_vec3 ahead =
        vtg_lerp(s->pivot, probe_slide(p, s->pivot, vtg_along(s->pivot, s->velocity, AHEAD)), 0.9f);
    scene_ask_for(p->frame, purpose);
    float turn = mix(fan(p, s, s->pivot, pen), fan(p, s, ahead, pen), AHEAD_WEIGHT);

    float level = room(p, s, ahead, s->yaw, s->pitch, pen);
    if (level == 1) return (advice){turn, 0};
    float above = room(p, s, ahead, s->yaw, most(s->pitch - STEEP_PITCH, -1.4f), pen) - level;
    float below = room(p, s, ahead, s->yaw, s->pitch + DUCK_PITCH, pen) - level;
    float rise = least(RISE_GAIN * most(above, 0), STEEP_PITCH);
    return (advice){turn, rise - least(DUCK_GAIN * most(below - most(above, 0), 0), DUCK_PITCH)};
}

float whiskers_find_room(const probe *p, const stance *s, float wanted) {
    float best = wanted;
    float enough = powf(FLAT_SHARE, GREED);
    float most_room = 0;
    float nearer_side = wrap_angle(s->yaw - wanted) < 0 ? -1 : 1;
    for (int i = 1; i <= 2 * ROOM_STEPS && most_room < enough && s->distance >= 1e-3f; i++) {
        int steps = i / 2;
        float yaw = wanted + (i % 2 ? -nearer_side : nearer_side) * (float)steps * PI / ROOM_STEPS;
        float each = room(p, s, s->pivot, yaw, s->pitch, NULL);
        if (each < most_room + 0.05f && each < enough) continue;
        most_room = each;
        best = yaw;
    }
    return wrap_angle(best);
}
