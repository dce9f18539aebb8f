/* What JavaScript needs beyond bindings/calls: a way in for hooks, and a count of memory. */
#include "calls.h"

#include <malloc.h>

/* In hook.js. */
bool web_hook(void *user, const char *name, const vtg_value *arguments, vtg_value *result);

/* `handle` comes back as the hook's `user`. */
caller *web_open(void *handle, uint64_t seed, bool zero_to_one) {
    return caller_create(web_hook, handle, seed, zero_to_one);
}

size_t web_memory_used(void) {
    return (size_t)mallinfo().uordblks; // NOLINT(clang-diagnostic-deprecated-declarations)
}
