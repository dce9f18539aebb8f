/* A frame copies many small structs. The C library's memcpy, which goes by words and minds their alignment,
 * took an eighth of its time. Compile this with -fno-builtin. */
#include <stddef.h>

typedef char lanes __attribute__((vector_size(16), aligned(1), may_alias));

void *memcpy(void *restrict to, const void *restrict from, size_t size) {
    char *out = to;
    const char *in = from;
    if (size < sizeof(lanes)) {
        for (size_t i = 0; i < size; i++) out[i] = in[i];
        return to;
    }
    size_t last = size - sizeof(lanes);
    for (size_t i = 0; i < last; i += sizeof(lanes)) *(lanes *)(out + i) = *(const lanes *)(in + i);
    *(lanes *)(out + last) = *(const lanes *)(in + last);
    return to;
}
