#include "storage/pose_packet.h"

#include "object/codec.h"

enum {
    VERSION = 1,
    BODY = VTG_POSE_PACKET_SIZE - 3,
    HALF_RANGE = 1 << 23,
    TURN_STEPS = (1 << 13) - 1,
    MAX_EXPONENT = 17
};

#define ROOT_HALF 0.70710678f

typedef struct bits {
    uint8_t bytes[VTG_POSE_PACKET_SIZE];
    unsigned at;
} bits;

static void put(bits *b, int64_t value, unsigned count) {
    for (unsigned i = 0; i < count; i++, b->at++)
        b->bytes[b->at / 8] |= (uint8_t)(((uint64_t)value >> i & 1) << b->at % 8);
}

static int32_t take(bits *b, unsigned count) {
    int32_t value = 0;
    for (unsigned i = 0; i < count; i++, b->at++) value |= (b->bytes[b->at / 8] >> b->at % 8 & 1) << i;
    return value;
}

static void put_position(bits *b, vtg_vec3 p) {
    int exponent = 0;
    while (ldexp(most(fabsf(p.x), most(fabsf(p.y), fabsf(p.z))), 10 - exponent) >= HALF_RANGE - 1) exponent++;
    put(b, exponent, 5);
    float xyz[] = {p.x, p.y, p.z};
    for (int i = 0; i < 3; i++) put(b, llround(ldexp(xyz[i], 10 - exponent)) + HALF_RANGE, 24);
}

/* The largest part is left out, since the four have unit length. */
static void put_rotation(bits *b, vtg_quat q) {
    float parts[] = {q.x, q.y, q.z, q.w};
    int largest = 0;
    for (int i = 1; i < 4; i++)
        if (fabsf(parts[i]) > fabsf(parts[largest])) largest = i;
    put(b, largest, 2);
    float scale = (parts[largest] < 0 ? -1.0f : 1.0f) / ROOT_HALF;
    for (int i = 0; i < 4; i++)
        if (i != largest) put(b, lroundf(clamp(parts[i] * scale, -1, 1) * TURN_STEPS) + TURN_STEPS, 14);
}

static vtg_quat take_rotation(bits *b) {
    float parts[4], rest = 1;
    int largest = take(b, 2);
    for (int i = 0; i < 4; i++) {
        parts[i] = i == largest ? 0 : (float)(take(b, 14) - TURN_STEPS) / TURN_STEPS * ROOT_HALF;
        rest -= parts[i] * parts[i];
    }
    parts[largest] = sqrtf(most(rest, 0));
    return (vtg_quat){parts[0], parts[1], parts[2], parts[3]};
}

void pose_packet_write(const view *v, double time, uint8_t packet[VTG_POSE_PACKET_SIZE]) {
    const shot *s = view_framed(v);
    bits b = {{0}, 0};
    put(&b, VERSION, 4);
    put_position(&b, s->pose.position);
    put_rotation(&b, shot_with_dutch(s));
    put(&b, is_ortho(s->lens), 1);
    put(&b,
        lroundf(65535 *
                clamp(is_ortho(s->lens) ? (log2f(s->lens.ortho_height) + 20) / 50 : s->lens.fov / PI, 0, 1)),
        16);
    put(&b, llround(fmod(time, REPORT_CLOCK_PERIOD) * 4096), 20);
    put(&b, v->cuts, 6);
    put(&b, checksum(b.bytes, BODY), 24);
    memcpy(packet, b.bytes, sizeof b.bytes);
}

vtg_result pose_packet_read(heap *h, const void *packet, size_t size, report *news) {
    bits b = {{0}, 0};
    if (packet && size) memcpy(b.bytes, packet, size < sizeof b.bytes ? size : sizeof b.bytes);
    int version = take(&b, 4), exponent = take(&b, 5);
    if (version > VERSION)
        return FAIL(h, VTG_ERROR_VERSION, "the pose packet has version %d, and this release reads up to %d",
                    version, VERSION);
    if (size != sizeof b.bytes)
        return FAIL(h, VTG_ERROR_FORMAT, "a pose packet has %d bytes, and this has %zu", VTG_POSE_PACKET_SIZE,
                    size);
    float xyz[3];
    for (int i = 0; i < 3; i++) xyz[i] = ldexpf((float)(take(&b, 24) - HALF_RANGE), exponent - 10);
    news->pose.position = vtg_vec(xyz[0], xyz[1], xyz[2]);
    news->pose.rotation = take_rotation(&b);
    bool ortho = take(&b, 1);
    float lens = (float)take(&b, 16) / 65535;
    news->fov = ortho ? DEFAULT_LENS.fov : clamp(lens * PI, MIN_FOV, MAX_FOV);
    news->ortho_height = ortho ? exp2f(lens * 50 - 20) : 0;
    news->time = take(&b, 20) / 4096.0;
    news->cuts = take(&b, 6);
    bool sound = version && exponent <= MAX_EXPONENT && pose_normalize(&news->pose);
    if ((uint32_t)take(&b, 24) == (checksum(b.bytes, BODY) & 0xffffff) && sound) return VTG_OK;
    return FAIL(h, VTG_ERROR_FORMAT, "the pose packet is damaged: its checksum or a value is wrong");
}
