/* What a recording says of how it was made. */
#ifndef VTG_APP_PROVENANCE_H
#define VTG_APP_PROVENANCE_H

#include "base/support.h"

enum { PATH_SIZE = 4096 };

typedef struct provenance {
    char script[PATH_SIZE], level[PATH_SIZE]; /* where they are now; empty for the built-in ones */
    double scale;
    bool upright;   /* its level was turned as the file says. Older recordings' were not */
    int64_t digest; /* of the script's main file */
} provenance;

bool provenance_read(const char *recording, provenance *out);

#endif
