#include "object/codec.h"

#include "object/names.h"

#define MAX_VALUES 4000000 /* per reader: bounds the memory that small input can ask for */

enum tag {
    TAG_NIL,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_WHOLE, /* a number that is a small integer */
    TAG_FLOAT,
    TAG_DOUBLE,
    TAG_STRING,
    TAG_WORD,
    TAG_VEC3,
    TAG_QUAT,
    TAG_TRANSFORM,
    TAG_OBJECT,
    TAG_LIST,
    TAG_MAP
};

uint32_t checksum(const void *bytes, size_t size) {
    static const uint32_t nibbles[16] = {
        0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4, 0x4db26158, 0x5005713c,
        0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c, 0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= ((const uint8_t *)bytes)[i];
        crc = crc >> 4 ^ nibbles[crc & 15];
        crc = crc >> 4 ^ nibbles[crc & 15];
    }
    return ~crc;
}

void store_u32(uint8_t *at, uint32_t x) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(x >> 8 * i);
}

uint32_t load_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static char *dictionary_place(dictionary *d, const vtg_value *text) {
    if (!d || !text->size || text->size >= DICTIONARY_WORD || memchr(text->string, 0, text->size))
        return NULL;
    return d->words[(hash_bytes(HASH_START, text->string, text->size) >> 20) % DICTIONARY_SIZE];
}

static void remember(char *place, const vtg_value *text) {
    if (!place) return;
    memcpy(place, text->string, text->size);
    place[text->size] = 0;
}

static void write_bytes(writer *w, const void *bytes, size_t size) {
    if (w->result != VTG_OK || !size) return;
    void *space = buffer_grow(w->heap, w->bytes, size);
    if (space)
        memcpy(space, bytes, size);
    else
        w->result = VTG_ERROR_MEMORY;
}

void write_u32(writer *w, uint32_t x) {
    uint8_t bytes[4];
    store_u32(bytes, x);
    write_bytes(w, bytes, 4);
}

void write_count(writer *w, uint64_t count) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; count > 127; count >>= 7) bytes[size++] = (uint8_t)(count | 128);
    bytes[size++] = (uint8_t)count;
    write_bytes(w, bytes, size);
}

static void write_tagged(writer *w, enum tag tag, uint64_t count) {
    write_count(w, tag);
    write_count(w, count);
}

static uint64_t zigzag(int64_t x) { return x < 0 ? ~((uint64_t)x << 1) : (uint64_t)x << 1; }

/* A mask of the components that are not zero, then those. */
static void write_floats(writer *w, enum tag tag, const void *floats, unsigned count) {
    uint32_t bits[7], mask = 0;
    memcpy(bits, floats, count * sizeof *bits);
    for (unsigned i = 0; i < count; i++) mask |= (uint32_t)(bits[i] != 0) << i;
    write_tagged(w, tag, mask);
    for (unsigned i = 0; i < count; i++)
        if (bits[i]) write_u32(w, bits[i]);
}

static void write_number(writer *w, vtg_value v) {
    double x = v.number;
    if (fabs(x) < 1e6 && x == floor(x) && (x != 0 || !signbit(x))) {
        write_tagged(w, TAG_WHOLE, zigzag((int64_t)x));
    } else if ((float)x == x) {
        write_floats(w, TAG_FLOAT, &(float){(float)x}, 1);
    } else {
        write_count(w, TAG_DOUBLE);
        write_u32(w, (uint32_t)v.id);
        write_u32(w, (uint32_t)(v.id >> 32));
    }
}

static void write_string(writer *w, const vtg_value *text) {
    char *place = dictionary_place(w->dictionary, text);
    if (place && value_is(text, place)) {
        write_tagged(w, TAG_WORD, (uint64_t)(place - w->dictionary->words[0]) / DICTIONARY_WORD);
        return;
    }
    remember(place, text);
    write_tagged(w, TAG_STRING, text->size);
    write_bytes(w, text->string, text->size);
}

void write_value(writer *w, vtg_value v) {
    switch (v.type) {
    case VTG_BOOL: write_count(w, v.boolean ? TAG_TRUE : TAG_FALSE); break;
    case VTG_INTEGER: write_tagged(w, TAG_INTEGER, zigzag(v.integer)); break;
    case VTG_NUMBER: write_number(w, v); break;
    case VTG_STRING: write_string(w, &v); break;
    case VTG_VEC3: write_floats(w, TAG_VEC3, &v.vec3, 3); break;
    case VTG_QUAT: write_floats(w, TAG_QUAT, &v.quat, 4); break;
    case VTG_TRANSFORM: write_floats(w, TAG_TRANSFORM, &v.transform, 7); break;
    case VTG_OBJECT:
        write_count(w, TAG_OBJECT);
        w->write_object(w, v.id);
        break;
    case VTG_LIST:
    case VTG_MAP:
        write_tagged(w, v.type == VTG_LIST ? TAG_LIST : TAG_MAP, v.size);
        for (size_t i = 0; i < value_items(&v); i++) write_value(w, v.items[i]);
        break;
    default: write_count(w, TAG_NIL); break;
    }
}

void reader_refuse(reader *r, const char *why) {
    if (r->result == VTG_OK) r->result = FAIL(r->heap, VTG_ERROR_FORMAT, "%s", why);
    r->at = r->end;
}

static const uint8_t *take(reader *r, uint64_t size) {
    if (size > (uint64_t)(r->end - r->at)) {
        reader_refuse(r, "it ends too soon");
        return NULL;
    }
    r->at += size;
    return r->at - size;
}

uint32_t read_u32(reader *r) {
    const uint8_t *at = take(r, 4);
    return at ? load_u32(at) : 0;
}

uint64_t read_count(reader *r) {
    uint64_t count = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t *at = take(r, 1);
        if (!at) return 0;
        count |= (uint64_t)(*at & 127) << shift;
        if (*at < 128) return count;
    }
    reader_refuse(r, "a count is too long");
    return 0;
}

static int64_t read_signed(reader *r) {
    uint64_t x = read_count(r);
    return (int64_t)(x & 1 ? ~(x >> 1) : x >> 1);
}

static vtg_value read_floats(reader *r, vtg_type type, unsigned count) {
    uint32_t bits[7] = {0};
    uint64_t mask = read_count(r);
    for (unsigned i = 0; i < count; i++) bits[i] = mask >> i & 1 ? read_u32(r) : 0;
    vtg_value v = vtg_typed(type, 0);
    memcpy(&v.transform, bits, sizeof bits);
    return v;
}

static void *read_space(reader *r, size_t size) {
    void *space = r->result == VTG_OK ? arena_new(r->heap, r->arena, size) : NULL;
    if (!space && r->result == VTG_OK) r->result = VTG_ERROR_MEMORY;
    if (!space) r->at = r->end;
    return space;
}

static vtg_value keep_string(reader *r, const void *bytes, size_t size) {
    char *text = bytes ? read_space(r, size + 1) : NULL;
    if (!text) return vtg_nil();
    memcpy(text, bytes, size);
    text[size] = 0;
    return vtg_bytes(text, size);
}

static vtg_value read_nested(reader *r, int depth);

static vtg_value read_items(reader *r, vtg_type type, int depth) {
    uint64_t size = read_count(r);
    uint64_t count = type == VTG_MAP ? size * 2 : size;
    if (size > (uint64_t)(r->end - r->at) || (r->value_count += (size_t)count) > MAX_VALUES ||
        depth > MAX_VALUE_DEPTH + 8) {
        reader_refuse(r, "a list is too long or too deep");
        return vtg_nil();
    }
    vtg_value v = vtg_typed(type, (size_t)size);
    vtg_value *items = read_space(r, (size_t)count * sizeof *items);
    if (!items) return vtg_nil();
    for (size_t i = 0; i < count; i++) items[i] = read_nested(r, depth + 1);
    v.items = items;
    return v;
}

static vtg_value read_nested(reader *r, int depth) {
    vtg_value v = vtg_typed(VTG_NUMBER, 0);
    uint64_t tag = read_count(r), n;
    switch (tag) {
    case TAG_NIL: return vtg_nil();
    case TAG_FALSE:
    case TAG_TRUE: return vtg_bool(tag == TAG_TRUE);
    case TAG_INTEGER: return vtg_integer(read_signed(r));
    case TAG_WHOLE: return vtg_number((double)read_signed(r));
    case TAG_FLOAT: return vtg_number(read_floats(r, VTG_VEC3, 1).vec3.x);
    case TAG_DOUBLE:
        v.id = read_u32(r);
        v.id |= (uint64_t)read_u32(r) << 32;
        return v;
    case TAG_STRING:
        n = read_count(r);
        v = keep_string(r, take(r, n), (size_t)n);
        remember(dictionary_place(r->dictionary, &v), &v);
        return v;
    case TAG_WORD:
        n = read_count(r);
        if (!r->dictionary || n >= DICTIONARY_SIZE) break;
        return keep_string(r, r->dictionary->words[n], strlen(r->dictionary->words[n]));
    case TAG_VEC3: return read_floats(r, VTG_VEC3, 3);
    case TAG_QUAT: return read_floats(r, VTG_QUAT, 4);
    case TAG_TRANSFORM: return read_floats(r, VTG_TRANSFORM, 7);
    case TAG_OBJECT: return vtg_object(r->read_object(r));
    case TAG_LIST: return read_items(r, VTG_LIST, depth);
    case TAG_MAP: return read_items(r, VTG_MAP, depth);
    default: break;
    }
    reader_refuse(r, "a value has an unknown type");
    return vtg_nil();
}

vtg_value read_value(reader *r) { return read_nested(r, 0); }

/* The tag is checked first, so that an object's name can never be another object. */
static bool next_is(reader *r, enum tag first, enum tag last, const char *otherwise) {
    if (r->at < r->end && *r->at >= first && *r->at <= last) return true;
    reader_refuse(r, otherwise);
    return false;
}

const char *read_name(reader *r) {
    vtg_value v = next_is(r, TAG_STRING, TAG_WORD, "a name is missing") ? read_value(r) : vtg_nil();
    if (v.type == VTG_STRING && strlen(v.string) == v.size && v.size <= 4 * MAX_NAME) return v.string;
    reader_refuse(r, "a name is malformed");
    return "";
}

double read_number(reader *r) {
    vtg_value v = next_is(r, TAG_WHOLE, TAG_DOUBLE, "a number is missing") ? read_value(r) : vtg_nil();
    if (v.type == VTG_NUMBER && isfinite(v.number)) return v.number;
    reader_refuse(r, "a number is not finite");
    return 0;
}

void envelope_begin(writer *w, const char magic[4], uint8_t version) {
    w->bytes->size = 0;
    write_bytes(w, magic, 4);
    write_bytes(w, &version, 1);
}

void envelope_end(writer *w) {
    if (w->result == VTG_OK) write_u32(w, checksum(w->bytes->data, w->bytes->size));
}

vtg_result envelope_open(reader *r, const void *bytes, size_t size, const char magic[4], uint8_t version,
                         const char *noun) {
    const uint8_t *at = bytes;
    if (!at || size < 9 || memcmp(at, magic, 4) != 0)
        return FAIL(r->heap, VTG_ERROR_FORMAT, "these bytes are not a Vantage %s", noun);
    if (at[4] > version)
        return FAIL(r->heap, VTG_ERROR_VERSION, "the %s has version %d, and this release reads up to %d",
                    noun, at[4], version);
    if (!at[4] || load_u32(at + size - 4) != checksum(at, size - 4))
        return FAIL(r->heap, VTG_ERROR_FORMAT, "the %s is cut or damaged: its checksum is wrong", noun);
    r->at = at + 5;
    r->end = at + size - 4;
    return VTG_OK;
}
