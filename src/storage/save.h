/* A world's camera state as bytes. The format is in docs/formats.md. */
#ifndef VTG_STORAGE_SAVE_H
#define VTG_STORAGE_SAVE_H

#include "storage/graph.h"

#define SAVE_MAGIC "VTGS"

enum { SAVE_VERSION = 2 };

/* save.c: into the world's blob */
vtg_result save_write(core *c);
/* restore.c: all or nothing. A recording's own start is the one save that also holds the player's settings.
 */
vtg_result save_restore(core *c, const void *save, size_t size, bool keeps_settings);

#endif
