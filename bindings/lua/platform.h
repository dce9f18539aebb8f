/* All that differs between POSIX and Windows. */
#ifndef VTG_BINDINGS_PLATFORM_H
#define VTG_BINDINGS_PLATFORM_H

#include "binding_names.h"
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

double monotonic_seconds(void);

typedef struct file_facts {
    uint64_t stamp; /* changes when the file does, unless it is `recent` */
    uint64_t size;
    bool recent; /* so lately written that another write could leave the same stamp */
} file_facts;

/* Paths are UTF-8. Both set errno on failure, and the first fails for anything but a plain file. */
bool examine_file(const char *path, file_facts *facts);
FILE *open_file(const char *path);

/* A new version of a file, which waits beside it. The first two set errno on failure. */
typedef struct draft {
    char target[4096], path[4096 + 32];
} draft;

/* It follows links, keeps the file's permissions, and refuses a file that is read-only. */
bool draft_write(draft *d, const char *path, const void *bytes, size_t size);
bool draft_put(const draft *d);
void draft_drop(const draft *d);

/* Makes this thread format and read numbers as C does, until it is put back. */
typedef struct plain_locale {
    void *plain, *previous;
    int mode;
    char name[128];
} plain_locale;

void locale_enter(plain_locale *l);
void locale_leave(plain_locale *l);
void locale_free(plain_locale *l);

#endif
