/* A file that the program writes. One that exists is replaced only once the new one is whole. */
#ifndef VTG_APP_OUTPUT_FILE_H
#define VTG_APP_OUTPUT_FILE_H

#include "base/support.h"

typedef struct output_file {
    const char *path; /* NULL if it is not wanted */
    FILE *file;
    char *real_path, *draft; /* `draft` is written in place of a file that exists */
    bool is_new;
} output_file;

/* Each says why it failed. */
bool output_file_open(output_file *f, const char *path);
/* Finishes writing. What was there before is still untouched. */
bool output_file_flush(output_file *f);

typedef enum output_fate {
    OUTPUT_KEPT,
    OUTPUT_KEPT_IF_NEW, /* the run failed: this may show why, but is not worth an earlier one */
    OUTPUT_DROPPED
} output_fate;

bool output_file_close(output_file *f, output_fate fate);
/* By any path or link. Devices and pipes never count. */
bool same_file(const char *a, const char *b);

#endif
