/* A rotation is a twist about up and a lean. The twist is a good heading until the body is nearly upside
 * down, where it spins. So there the heading is held, and afterwards it makes up any difference gradually. */
#include "camera/upright.h"

/* The square of the cosine of half the lean: 143 degrees, past which the twist is ignored, and 101, up to
 * which it is followed in full. */
#define UPSIDE_DOWN 0.1f
#define ON_ITS_SIDE 0.4f
#define SLIP_HALF_LIFE 0.2f

/* rad/s: a body that comes out facing backward is caught up with in about a second */
#define MOST_SLIP_RATE 3.0f

enum { PIVOT_FULL, PIVOT_YAW };

const char *const vtg_pivot_bindings[] = {"full", "yaw", NULL};

vtg_quat upright_step(upright *state, const frame *f, vtg_quat rotation) {
    vtg_quat basis = f->viewport->basis;
    vtg_quat q = vtg_multiply(vtg_conjugate(basis), rotation);
    vtg_quat twist = {0, q.y, 0, q.w};
    bool has_past = state->known && !f->fresh;
    twist = quat_normalize(&twist) ? vtg_multiply(basis, twist) : has_past ? state->twist : basis;

    float trust = ramp(q.y * q.y + q.w * q.w, UPSIDE_DOWN, ON_ITS_SIDE);
    if (!has_past) state->slip = 0;
    if (has_past && trust < 1) {
        float turn = wrap_angle(heading_in(basis, twist) - heading_in(basis, state->twist));
        state->slip = wrap_angle(state->slip - (1 - trust) * turn);
    }
    state->known = true;
    state->twist = twist;
    if (state->slip == 0) return twist;

    float most_change = MOST_SLIP_RATE * trust * (float)f->dt;
    float change = state->slip * (1 - (float)vtg_decay(SLIP_HALF_LIFE, trust * f->dt));
    state->slip -= clamp(change, -most_change, most_change);
    if (fabsf(state->slip) < 1e-5f) state->slip = 0;
    return vtg_multiply(twist, vtg_euler(state->slip, 0, 0));
}

vtg_vec3 pivot_place(pivot_binding *binding, const frame *f, vtg_transform target, vtg_vec3 pivot) {
    if (binding->choice == PIVOT_YAW)
        target.rotation = upright_step(&binding->upright, f, target.rotation);
    else
        binding->upright.known = false;
    return vtg_place(target, pivot);
}

#define SELF upright
const field vtg_upright_fields[] = {STATE(known, BOOL), MOTION(twist, ROTATION), STATE(slip, NUMBER),
                                    END_FIELDS};
