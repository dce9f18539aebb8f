#include "math/noise.h"

static uint64_t scramble(uint64_t x) {
    x = (x ^ x >> 31) * 0x9e3779b97f4a7c15u;
    x = (x ^ x >> 29) * 0xd6e8feb86659fd93u;
    return x ^ x >> 32;
}

static float knot(uint64_t seed, uint64_t index) {
    return (float)(scramble(seed + index) >> 40) / (1 << 23) - 1;
}

/* A cubic B-spline through random knots: its weights sum to 1, so it stays in range, and its acceleration
 * is continuous. Each channel has its own phase, so they do not turn together. */
static float channel(uint64_t seed, double time) {
    seed = scramble(seed);
    time = fmod(fabs(time), 1e15) + (double)(seed & 255) / 256;
    uint64_t index = (uint64_t)time;
    float t = (float)(time - (double)index), u = 1 - t;
    return (knot(seed, index) * u * u * u + knot(seed, index + 1) * (4 + t * t * (3 * t - 6)) +
            knot(seed, index + 2) * (4 + u * u * (3 * u - 6)) + knot(seed, index + 3) * t * t * t) /
           6;
}

vtg_vec3 noise_vec3(uint64_t seed, double time) {
    return vtg_vec(channel(seed * 3 + 1, time * 2), channel(seed * 3 + 2, time * 2),
                   channel(seed * 3 + 3, time * 2));
}
