#include "camera/whiskers.h"

#define AHEAD 0.26f        /* seconds, by which the whiskers lead the pivot */
#define SHORT_OF_WALL 0.9f /* the share of its way that the pivot is taken to go, so that it is clear */
#define STEEP_PITCH 0.55f  /* radians, of the whisker that looks for room above */
#define STEEPEST_WHISKER (-1.4f)
#define RISE_GAIN 4.0f    /* radians of rise for the room that it gains */
#define ROOM_ENOUGH 0.6f  /* of the distance */
#define WORTH_A_TURN 0.1f /* of the distance, by which a further yaw must have more room */

enum { STEPS_IN_HALF_TURN = 12 };

/* The share of the boom that would be free. */
static float room(const probe *p, const stance *s, float yaw, float pitch, const sketch *pen) {
    if (s->distance < 1e-3f) return 1;
    vtg_vec3 way = vtg_rotate(rotation_in(s->basis, yaw, pitch, 0), vtg_vec(0, 0, 1));
    vtg_sweep_purpose purpose = scene_ask_for(p->frame, VTG_SWEEP_WHISKER);
    float free = probe_free(p, s->pivot, way, s->distance);
    scene_ask_for(p->frame, purpose);
    if (pen)
        sketch_line(pen, s->pivot, vtg_along(s->pivot, way, free),
                    free < s->distance ? COLOUR_HIT : COLOUR_WHISKER);
    return free / s->distance;
}

whisker_advice whiskers_feel(const probe *p, const stance *s, const sketch *pen) {
    stance soon = *s;
    vtg_sweep_purpose purpose = scene_ask_for(p->frame, VTG_SWEEP_FORESIGHT);
    soon.pivot =
        vtg_lerp(s->pivot, probe_reach(p, s->pivot, vtg_along(s->pivot, s->velocity, AHEAD)), SHORT_OF_WALL);
    scene_ask_for(p->frame, purpose);

    float level = room(p, &soon, s->yaw, s->pitch, pen);
    if (level == 1) return (whisker_advice){soon.pivot, 1, 0};
    /* The first metres of room count for most. */
    float above = room(p, &soon, s->yaw, most(s->pitch - STEEP_PITCH, STEEPEST_WHISKER), pen);
    return (whisker_advice){soon.pivot, level,
                            clamp(RISE_GAIN * (sqrtf(above) - sqrtf(level)), 0, STEEP_PITCH)};
}

float whiskers_find_room(const probe *p, const stance *s, float wanted, float side) {
    float best = 0;
    float most_room = room(p, s, wanted, s->pitch, NULL);
    for (int i = 2; i <= 2 * STEPS_IN_HALF_TURN && most_room < ROOM_ENOUGH; i++) {
        int steps = i / 2;
        float turn = copysignf((float)steps * PI / STEPS_IN_HALF_TURN, i % 2 ? -side : side);
        float each = room(p, s, wanted + turn, s->pitch, NULL);
        if (each < least(most_room + WORTH_A_TURN, ROOM_ENOUGH)) continue;
        most_room = each;
        best = turn;
    }
    return best;
}
