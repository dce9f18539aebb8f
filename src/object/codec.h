/* The one encoder of values, for state packets, saves and recordings. Numbers are little-endian. The
 * format is in docs/formats.md. */
#ifndef VTG_OBJECT_CODEC_H
#define VTG_OBJECT_CODEC_H

#include "object/value.h"

/* Short strings that were seen lately, which both ends keep alike so that a repeat costs three bytes. */
enum { DICTIONARY_SIZE = 1024, DICTIONARY_WORD = 48 };

typedef struct dictionary {
    char words[DICTIONARY_SIZE][DICTIONARY_WORD];
} dictionary;

/* After a failure both ends do nothing more, so callers check `result` once at the end. */
typedef struct writer {
    heap *heap;
    buffer *bytes;
    dictionary *dictionary;
    void (*write_object)(struct writer *w, vtg_id id);
    void *context;
    vtg_result result;
} writer;

typedef struct reader {
    heap *heap;
    arena *arena; /* holds the strings and items that are read */
    const uint8_t *at, *end;
    dictionary *dictionary;
    vtg_id (*read_object)(struct reader *r);
    void *context;
    size_t value_count;
    vtg_result result;
} reader;

uint32_t checksum(const void *bytes, size_t size); /* CRC-32 */
void store_u32(uint8_t *at, uint32_t x);
uint32_t load_u32(const uint8_t *at);

void write_u32(writer *w, uint32_t x);
void write_count(writer *w, uint64_t count);
void write_value(writer *w, vtg_value v);

/* Marks the input as damaged, unless it has already failed. */
void reader_refuse(reader *r, const char *why);
uint32_t read_u32(reader *r);
uint64_t read_count(reader *r);
vtg_value read_value(reader *r);
/* A value of one type, or a harmless stand-in after a refusal. */
const char *read_name(reader *r);
double read_number(reader *r);

/* An envelope is four letters, a version byte, the contents and a checksum of all that. */
void envelope_begin(writer *w, const char magic[4], uint8_t version);
void envelope_end(writer *w);
/* Points the reader at the contents. `noun` is for errors. */
vtg_result envelope_open(reader *r, const void *bytes, size_t size, const char magic[4], uint8_t version,
                         const char *noun);

#endif
