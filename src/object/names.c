#include "object/names.h"

#include <stdio.h>
#include <string.h>
#include <vantage/world.h>

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u;
    return hash;
}

uint64_t hash_name(const char *name) {
    uint64_t hash = hash_bytes(HASH_START, name, strlen(name));
    return hash ^ hash >> 32;
}

enum { LONGEST = 48 };

static int lower(char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }

static size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

/* Edits, counting a swap of neighbours as one and ignoring case. */
static size_t edit_distance(const char *a, size_t m, const char *b, size_t n) {
    size_t rows[3][LONGEST + 1] = {{0}};
    for (size_t j = 0; j <= n; j++) rows[0][j] = j;
    for (size_t i = 1; i <= m; i++) {
        size_t *row = rows[i % 3];
        size_t *above = rows[(i + 2) % 3];
        size_t *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= n; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + (lower(a[i - 1]) != lower(b[j - 1])));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = smaller(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[m % 3][n];
}

void guess_offer(guess *g, const char *candidate) {
    size_t m = strlen(g->typed), n = strlen(candidate);
    if (m > LONGEST || n > LONGEST) return;
    size_t distance = edit_distance(g->typed, m, candidate, n);
    if (m > 2 && strstr(candidate, g->typed)) distance = smaller(distance, 2);
    if (distance > 1 + m / 2) return;
    /* Ties go by spelling, so that the order of the offers cannot matter. */
    if (!g->best || distance < g->distance || (distance == g->distance && strcmp(candidate, g->best) < 0)) {
        g->best = candidate;
        g->distance = distance;
    }
}

const char *guess_hint(guess *g) {
    if (g->best) snprintf(g->hint, sizeof g->hint, "; did you mean '%s'?", g->best);
    return g->hint;
}

const char *vtg_nearest_name(const char *name, const char *const *candidates, size_t count) {
    guess g = guess_start(name);
    for (size_t i = 0; name && candidates && i < count; i++)
        if (candidates[i]) guess_offer(&g, candidates[i]);
    return g.best;
}

int choice_index(const char *const *choices, const char *name, size_t size) {
    for (int i = 0; size && choices[i]; i++)
        if (choices[i][0] == name[0] && strlen(choices[i]) == size && !memcmp(choices[i], name, size))
            return i;
    return -1;
}
