/* The plan starts as the velocity that would take the eye back to the end of its boom. It is then tried at a
 * few moments ahead, from the furthest to the nearest. If the eye would be blocked at one, the velocity is
 * changed toward the one that reaches the nearest clear place by then. So each moment corrects only what the
 * later ones left, and the nearest, which is the surest, has the last word. A wall that the present course
 * does not meet changes nothing.
 *
 * The numbers come from a search over generated routes through real levels, for the least acceleration that
 * keeps the boom's length. Those in pairs hold for the nearest moment and for the furthest. */
#include "camera/slide_plan.h"

#define RETURN_RATE 2.9f      /* per second, of going back to the boom from aside */
#define KEEP_SHARE 0.66f      /* of its speed aside, so that it stays with the side that it has chosen */
#define INWARD_RATE 1.8f      /* per second for each radian aside: coming in opens the way back to the boom */
#define INWARD_BEYOND 0.8f    /* metres from the pivot, within which that stops */
#define OUT_SHARE 0.26f       /* of the pull speed, at which it eases out at most */
#define MOST_SIDE_SPEED 13.0f /* m/s */
#define QUICKEST_HALF_LIFE 0.04f /* of easing out; a mass would overshoot a quicker one */

#define SHORTEST_PLAN 0.2f /* seconds in which a boom with little foresight makes its moves */
#define FIRST_MOMENT 0.09f /* as a share of the whole plan */
#define MOMENT_GROWTH 0.6f /* the gap after a moment, over its time */
#define LAST_MOMENT 0.9f   /* the share of the plan after which another moment would add nothing */
#define MOMENT_ANGLE 0.37f /* radians between moments in a fast turn, so that a pillar cannot pass unseen */
#define ANGLE_GROWTH 5.5f  /* per second, by which that widens */
#define RADIANS_PER_METRE 0.24f /* by which running turns the walls about the pivot */

#define NEAR_MARGIN 0.021f /* metres beyond the probe's radius, in which the eye can brake */
#define FAR_MARGIN 0.25f
#define MARGIN_PACE 3.1f  /* m/s, from which the margin is whole. At rest there is none */
#define MARGIN_FROM 0.33f /* metres of boom. A shorter one has no room to spare */
#define MARGIN_WHOLE 1.5f
#define FAR_FLOOR 1.8f    /* metres: a guess as unsure as the furthest brings the eye no closer */
#define NEAR_IN_GAIN 0.9f /* of the speed that would just get in in time */
#define FAR_IN_GAIN 0.68f
#define NEAR_SIDE_GAIN 1.1f
#define FAR_SIDE_GAIN 0.04f
#define NEAR_URGENCY 1.1f /* the share of that speed which may outdo the pull speed */
#define FAR_URGENCY 0.11f
#define BRAKING_RATE 20.0f /* per second: the most speed inward for each metre that is left */

/* A fast run leaves less time to mend a wrong guess, so it has more margin. */
#define HASTE_FROM 5.5f    /* m/s */
#define HASTE_MARGIN 0.19f /* shares of the margin for each m/s more */
#define MOST_HASTE 5.5f    /* m/s more */

/* Seconds at rest, from which and by which an eye that is among walls stops stepping aside. */
#define SETTLES_FROM 0.8f
#define SETTLED_BY 1.6f

enum { MOST_MOMENTS = 12 };

static float plan_seconds(const plan_input *in) { return most(in->foresight, SHORTEST_PLAN); }

/* Gives how many, from the nearest. */
static int choose_moments(const plan_input *in, const forecast *ahead, float times[MOST_MOMENTS]) {
    const boom_rates *rates = &ahead->rates;
    float spin =
        fabsf(rates->yaw_rate) + fabsf(rates->pitch_rate) + RADIANS_PER_METRE * vtg_length(rates->velocity);
    float turning_gap = MOMENT_ANGLE / most(spin, 1e-3f);
    float last = plan_seconds(in);
    float time = most(least(FIRST_MOMENT * last, turning_gap), SLIDE_TICK);
    int count = 0;
    for (; time < LAST_MOMENT * last && count < MOST_MOMENTS - 1; count++) {
        times[count] = time;
        time += most(least(MOMENT_GROWTH * time, turning_gap * (1 + ANGLE_GROWTH * time)), SLIDE_TICK);
    }
    times[count] = least(time, last);
    return count + 1;
}

/* With no wall in the way. */
static vtg_vec3 free_velocity(const plan_input *in) {
    vtg_vec3 at = in->place;
    float out =
        (in->around->leeway->length - at.z) * (float)LN2 / most(in->recover_half_life, QUICKEST_HALF_LIFE);
    out = in->holds ? 0 : least(out, OUT_SHARE * in->pull_speed);
    float inward = INWARD_RATE * sqrtf(at.x * at.x + at.y * at.y) * most(at.z - INWARD_BEYOND, 0);
    vtg_vec3 back = vtg_lerp(vtg_scale(at, -RETURN_RATE), in->velocity, KEEP_SHARE);
    return vtg_vec(back.x, back.y, out - inward);
}

/* `far` is the moment's share of the whole plan. `margin` is the share of the margin that is kept. */
static void heed_moment(const plan_input *in, const surroundings *then, float time, float margin,
                        slide_plan *plan) {
    float far = time / plan_seconds(in);
    float radius = then->probe->radius + SKIN / 2 + margin * mix(NEAR_MARGIN, FAR_MARGIN, far);
    vtg_vec3 planned = leeway_hold(then->leeway, vtg_along(in->place, plan->velocity, time));
    vtg_vec3 clear = clearing_guess(then, radius, planned);
    if (vec3_equal(clear, planned)) return;

    clear.z = most(clear.z, least(FAR_FLOOR * far, planned.z));
    vtg_vec3 needed = vtg_scale(vtg_sub(clear, in->place), 1 / time);
    float near = (1 - far) * (1 - far);
    float in_gain = needed.z < 0 ? mix(NEAR_IN_GAIN, FAR_IN_GAIN, far * far) : 1;
    float side_gain = mix(FAR_SIDE_GAIN, NEAR_SIDE_GAIN, near);
    plan->velocity.x = mix(plan->velocity.x, needed.x, side_gain);
    plan->velocity.y = mix(plan->velocity.y, needed.y, side_gain);
    plan->velocity.z = least(plan->velocity.z, in_gain * needed.z);
    plan->urgency = most(plan->urgency, -needed.z * mix(FAR_URGENCY, NEAR_URGENCY, near) - in->pull_speed);
    plan->meets_wall = true;
}

/* Two walls can pass an eye to and fro for ever. So once all else is at rest, it only goes out as far as it
 * can. */
static void come_to_rest(const plan_input *in, slide_plan *plan) {
    const surroundings *now = in->around;
    vtg_vec3 way = vtg_rotate(now->root.rotation, place_offset(vtg_vec(in->place.x, in->place.y, 1)));
    float room = probe_free(now->probe, now->root.position, way, now->leeway->length);
    float out = most(room - in->place.z, 0) * (float)LN2 / most(in->recover_half_life, SHORTEST_PLAN / 2);
    vtg_vec3 resting = {0, 0, in->holds ? 0 : least(out, OUT_SHARE * in->pull_speed)};
    plan->velocity = vtg_lerp(plan->velocity, resting, ramp(in->calm, SETTLES_FROM, SETTLED_BY));
}

slide_plan slide_plan_make(const plan_input *in) {
    const probe *p = in->around->probe;
    vtg_sweep_purpose purpose = scene_ask_for(p->frame, VTG_SWEEP_FORESIGHT);
    forecast ahead = foresight_forecast(p, in->around->root, in->rates, in->foresight);
    float times[MOST_MOMENTS];
    int count = choose_moments(in, &ahead, times);

    float pace = foresight_pace(in->rates, in->place.z);
    float margin = least(pace / MARGIN_PACE, 1) * ramp(in->place.z, MARGIN_FROM, MARGIN_WHOLE);
    margin *= 1 + HASTE_MARGIN * clamp(vtg_length(in->rates->velocity) - HASTE_FROM, 0, MOST_HASTE);

    /* A thin object is ignored only in passing. */
    surroundings then = *in->around;
    if (in->calm > 0) then.thin = -1;

    slide_plan plan = {free_velocity(in)};
    while (count--) {
        then.root = foresight_root_at(&ahead, times[count]);
        heed_moment(in, &then, times[count], margin, &plan);
    }
    scene_ask_for(p->frame, purpose);
    if (plan.meets_wall && in->calm > SETTLES_FROM) come_to_rest(in, &plan);

    /* Keep within the speeds, and never dive at the pivot. */
    vtg_vec3 side = vtg_vec(plan.velocity.x, plan.velocity.y, 0);
    side = vec3_limit(side, MOST_SIDE_SPEED / clearing_side_scale(in->place.z));
    float fastest_in =
        least(in->pull_speed + plan.urgency, BRAKING_RATE * most(in->place.z - NEAREST_GLIDE, 0));
    plan.velocity = vtg_vec(side.x, side.y, most(plan.velocity.z, -fastest_in));
    return plan;
}

bool slide_plan_foresee(const plan_input *in, float *seconds, vtg_value *wall) {
    const probe *p = in->around->probe;
    forecast ahead = foresight_forecast(p, in->around->root, in->rates, in->foresight);
    float times[MOST_MOMENTS];
    int count = choose_moments(in, &ahead, times);

    /* The eye as it is, the whole boom, and then that with the margin. */
    vtg_vec3 whole = {0, 0, in->around->leeway->length};
    for (int pass = 0; pass < 3; pass++) {
        for (int i = 0; i < count; i++) {
            vtg_transform root = foresight_root_at(&ahead, times[i]);
            vtg_vec3 eye = place_eye(root, pass == 0 ? in->place : whole);
            if (probe_passes(p, root.position, eye, pass == 2 ? FAR_MARGIN : 0)) continue;
            *seconds = in->calm > 0 ? 0 : times[i];
            *wall = p->frame->scene->struck;
            return true;
        }
    }
    return false;
}

void slide_plan_draw(const plan_input *in, const sketch *pen) {
    const probe *p = in->around->probe;
    forecast ahead = foresight_forecast(p, in->around->root, in->rates, in->foresight);
    float times[MOST_MOMENTS];
    for (int count = choose_moments(in, &ahead, times); count--;) {
        vtg_transform root = foresight_root_at(&ahead, times[count]);
        vtg_vec3 eye = place_eye(
            root, leeway_hold(in->around->leeway, vtg_along(in->place, in->velocity, times[count])));
        vtg_vec3 reached = probe_reach(p, root.position, eye);
        sketch_line(pen, root.position, reached, vec3_equal(reached, eye) ? COLOUR_FORESEEN : COLOUR_HIT);
    }
}
