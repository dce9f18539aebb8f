/* A frame copies many structs of 64 to 128 bytes. The C library's memcpy, which goes by words and minds
 * their alignment, is slow at those. Compile this with -fno-builtin. */
#include <stddef.h>

typedef char lane __attribute__((vector_size(16), aligned(1), may_alias));

typedef struct block {
    lane lanes[4];
} block;

static inline __attribute__((always_inline)) void copy_block(char *to, const char *from) {
    block *out = (block *)to;
    const block *in = (const block *)from;
    out->lanes[0] = in->lanes[0];
    out->lanes[1] = in->lanes[1];
    out->lanes[2] = in->lanes[2];
    out->lanes[3] = in->lanes[3];
}

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    char *out = to;
    const char *in = from;
    if (size < sizeof(block)) {
        for (size_t i = 0; i < size; i++) out[i] = in[i];
        return to;
    }
    size_t last = size - sizeof(block);
    copy_block(out, in);
    for (size_t i = sizeof(block); i < last; i += sizeof(block)) copy_block(out + i, in + i);
    copy_block(out + last, in + last);
    return to;
}
