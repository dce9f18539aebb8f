/* Which of a world's owners each label in a save stands for. */
#ifndef VTG_STORAGE_LABELS_H
#define VTG_STORAGE_LABELS_H

#include "storage/identity.h"

typedef struct saved_label {
    char name[sizeof((owner *)0)->name];
    char source[sizeof((owner *)0)->source];
    size_t name_length;
    owner *owner; /* NULL if it is not loaded */
} saved_label;

/* Reads a save's list into a buffer of saved_label, and pairs each with an owner. */
vtg_result labels_read(reader *r, const store *s, buffer *labels);
/* NULL sets an error. A save with no list means its labels as they are. */
owner *labels_find(const buffer *labels, store *s, const char *name);

#endif
