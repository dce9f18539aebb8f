/* Hashing names, and guessing what a misspelt one meant. */
#ifndef VTG_OBJECT_NAMES_H
#define VTG_OBJECT_NAMES_H

#include "math/scalar.h"

#define MAX_NAME 255
#define HASH_START 0xcbf29ce484222325u

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_name(const char *name);

typedef struct guess {
    const char *typed, *best;
    size_t distance;
    char hint[96];
} guess;

static inline guess guess_start(const char *typed) { return (guess){.typed = typed}; }

void guess_offer(guess *g, const char *candidate);
/* "; did you mean 'best'?", or nothing. */
const char *guess_hint(guess *g);

/* The index in a NULL-ended list, or -1. */
int choice_index(const char *const *choices, const char *name, size_t size);

#endif
