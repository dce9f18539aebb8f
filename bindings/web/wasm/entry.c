/* What JavaScript needs beyond bindings/calls: a way in for hooks, a quick way to move targets, and a count
 * of memory. */
#include "calls.h"

#include <malloc.h>

/* In hook.js. */
bool web_hook(void *user, const char *name, const vtg_value *arguments, vtg_value *result);

/* `handle` comes back as the hook's `user`. */
caller *web_open(void *handle, uint64_t seed, bool zero_to_one, bool left_handed) {
    vtg_options options = vtg_default_options();
    options.seed = seed;
    options.projection.zero_to_one = zero_to_one;
    options.space.forward.z = left_handed ? 1 : -1;
    return caller_create(web_hook, handle, options);
}

vtg_result web_place(vtg_world *world, vtg_id target, float x, float y, float z, float qx, float qy, float qz,
                     float qw) {
    return vtg_target_set(world, target, (vtg_transform){{x, y, z}, {qx, qy, qz, qw}});
}

vtg_result web_move(vtg_world *world, vtg_id target, vtg_key rotation_key, float x, float y, float z) {
    vtg_value rotation;
    vtg_result result = vtg_get_key(world, target, rotation_key, &rotation);
    return result == VTG_OK ? vtg_target_set(world, target, (vtg_transform){{x, y, z}, rotation.quat})
                            : result;
}

size_t web_memory_used(void) {
    return (size_t)mallinfo().uordblks; // NOLINT(clang-diagnostic-deprecated-declarations)
}
