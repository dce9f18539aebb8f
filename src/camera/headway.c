#include "camera/headway.h"

#define SQUARE                                                                                               \
    0.1f /* the cosine between what was lost and what was kept, which allows for a curved limit              \
          */
#define ROUNDING_SHARE 2e-7f /* of the coordinates */

vtg_vec3 headway_lost(headway *h, const camera *c, const frame *f) {
    vtg_vec3 move = h->move;
    vtg_vec3 kept = vtg_sub(c->own_eye, h->eye);
    *h = (headway){ZERO, c->own_eye};
    if (f->fresh || vec3_equal(move, ZERO) || !modifiers_are_scripted(&c->modifiers, f->store)) return ZERO;

    /* A limit takes away the part of a move that goes into it, and leaves the part along it. A modifier that
     * offsets the eye takes nothing, and one that lags leaves some of what it takes. */
    vtg_vec3 lost = vtg_sub(move, kept);
    float rounding = ROUNDING_SHARE * vtg_length(c->own_eye);
    bool is_square = fabsf(vtg_dot(kept, vtg_normalize(lost))) <= SQUARE * vtg_length(kept) + rounding;
    bool is_part = vtg_length(lost) > 4 * rounding && vtg_length(lost) <= vtg_length(move) + rounding;
    return is_square && is_part ? lost : ZERO;
}

#define SELF headway
const field vtg_headway_fields[] = {STATE(move, VECTOR), MOTION(eye, POINT), END_FIELDS};
