#include "game/footwork.h"

#define CIRCLING_SPEED 3.5f
#define CIRCLING_GAP 3.0f /* metres */
#define STRIKING_GAP 1.3f
#define TOO_FAR 9.0f
#define CHEST_HEIGHT 1.2f

enum { CIRCLES, BACKS_OFF, CLOSES_IN, DODGES };

static const struct {
    float chance, seconds;
} moves[] = {
    [CIRCLES] = {0.4f, 1.6f}, [BACKS_OFF] = {0.2f, 0.9f}, [CLOSES_IN] = {0.2f, 1}, [DODGES] = {0.2f, 0.35f}};

static void choose_move(footwork *f, vtg_vec3 toward, float gap) {
    float roll = random_share(&f->random);
    for (f->move = CIRCLES; f->move < DODGES && roll >= moves[f->move].chance; f->move++)
        roll -= moves[f->move].chance;
    if (gap > TOO_FAR) f->move = CLOSES_IN;
    f->left = moves[f->move].seconds * (0.7f + 0.6f * random_share(&f->random));
    f->side = random_share(&f->random) < 0.5f ? 1 : -1;

    /* A dodge may go any way, even past the opponent. */
    f->dodge = vtg_rotate(vtg_euler(f->side * PI * random_share(&f->random), 0, 0), toward);
}

vtg_vec3 footwork_step(footwork *f, vtg_vec3 gap, float dt) {
    float length = hypotf(gap.x, gap.z);
    vtg_vec3 toward = vtg_normalize(vtg_vec(gap.x, 0, gap.z));
    vtg_vec3 across = vtg_vec(-toward.z, 0, toward.x);
    f->left -= dt;
    if (f->left <= 0) choose_move(f, toward, length);
    switch (f->move) {
    case CIRCLES:
        return vtg_along(vtg_scale(across, f->side * CIRCLING_SPEED), toward,
                         clampf(length - CIRCLING_GAP, -2, 2));
    case BACKS_OFF: return vtg_scale(toward, -CIRCLING_SPEED);
    case CLOSES_IN: return vtg_scale(toward, clampf(4 * (length - STRIKING_GAP), -2, RUNNING_SPEED));
    default: return vtg_scale(f->dodge, DODGING_SPEED);
    }
}

bool fighters_see_each_other(vtg_world *world, vtg_vec3 a, vtg_vec3 b) {
    bool blocked = false;
    vtg_sweep(world, raised(a, CHEST_HEIGHT), raised(b, CHEST_HEIGHT), 0, NULL, &blocked, NULL);
    return !blocked;
}

vtg_id locked_foe(vtg_world *world) {
    vtg_id camera = object_in(world, vtg_default_view(world), "camera");
    return is_a(world, camera, "FollowCamera") ? object_in(world, camera, "lock") : 0;
}
