/* Preloaded, this drops RTLD_DEEPBIND from every dlopen. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it asks the C library for RTLD_NEXT */
#include <dlfcn.h>

void *dlopen(const char *file, int mode) {
    void *(*next)(const char *, int);
    *(void **)&next = dlsym(RTLD_NEXT, "dlopen");
    return next(file, mode & ~RTLD_DEEPBIND);
}
