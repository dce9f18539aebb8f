/* Preloaded, this makes Godot's editor slow to open its cache of help pages, as a busy machine does. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): it asks the C library for RTLD_NEXT */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { DELAY_SECONDS = 2 };

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the header's names are reserved */
FILE *fopen64(const char *path, const char *mode) {
    FILE *(*next)(const char *, const char *);
    *(void **)&next = dlsym(RTLD_NEXT, "fopen64");
    if (strstr(path, "editor_doc_cache")) {
        fputs("the help is slow\n", stderr);
        sleep(DELAY_SECONDS);
    }
    return next(path, mode);
}
