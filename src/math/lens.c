#include "math/lens.h"

#define LEAST_WHILE_ON 1e-6f      /* so that arithmetic never turns a value off */
#define LEAST_DEPTH_RATIO 1.0001f /* of far to near, which keeps the projection finite */

#define ROW(name, initial, min, max, unit, blending, doc) {#name, (float)(initial), min, max, unit, blending},
const lens_row vtg_lens_rows[LENS_COUNT] = {LENS_VALUES(ROW)};

static bool is_off(const full_lens *lens, int index) {
    return vtg_lens_rows[index].blending != BLENDS_EVENLY && !(lens->value[index] > 0);
}

full_lens lens_between(const full_lens *from, const full_lens *to) {
    full_lens change;
    for (int i = 0; i < LENS_COUNT; i++)
        change.value[i] = is_off(from, i) || is_off(to, i) ? 0 : to->value[i] - from->value[i];
    return change;
}

void lens_apply(full_lens *lens, const full_lens *change, float amount) {
    for (int i = 0; i < LENS_COUNT; i++) {
        if (is_off(lens, i)) continue;
        lens->value[i] += change->value[i] * amount;
        if (vtg_lens_rows[i].blending != BLENDS_EVENLY) lens->value[i] = most(lens->value[i], LEAST_WHILE_ON);
    }
}

void lens_switch(full_lens *mixed, const full_lens *from, const full_lens *to, float weight) {
    for (int i = 0; i < LENS_COUNT; i++) {
        if (is_off(from, i) == is_off(to, i)) continue;
        float on = most(from->value[i], to->value[i]);
        float share = is_off(from, i) ? weight : 1 - weight;
        lens_blending blending = vtg_lens_rows[i].blending;
        if (blending == ZERO_IS_OFF)
            mixed->value[i] = (weight < 0.5f ? from : to)->value[i];
        else if (share <= 0)
            mixed->value[i] = 0;
        else
            mixed->value[i] = blending == STAYS_ON ? on : on / least(share, 1);
    }
}

void lens_refit(full_lens *lens, lens_fit fit, float given_aspect, float aspect) {
    float scale = given_aspect / aspect; /* that keeps the width */
    if (fit == FIT_VERTICAL || (fit == FIT_FILL && scale > 1) || (fit == FIT_OVERSCAN && scale < 1)) return;
    lens->fov = clamp(2 * atanf(tanf(lens->fov / 2) * scale), MIN_FOV, MAX_FOV);
    lens->ortho_height = least(lens->ortho_height * scale, MAX_COORDINATE);
}

void lens_repair(full_lens *lens) {
    for (int i = 0; i < LENS_COUNT; i++) {
        const lens_row *row = &vtg_lens_rows[i];
        float lowest = row->blending != BLENDS_EVENLY ? LEAST_WHILE_ON : row->min;
        lens->value[i] = is_off(lens, i) ? 0 : clamp(lens->value[i], lowest, row->max);
    }
    if (!is_ortho(*lens)) lens->near_clip = most(lens->near_clip, MIN_CLIP);
    lens->far_clip = most(lens->far_clip, lens->near_clip * LEAST_DEPTH_RATIO);
}
