/* Four floats at once: SSE2, NEON or WebAssembly's SIMD where there is one, and plain C elsewhere or with
 * VTG_PORTABLE. All give the same bits. A mask is all ones or all zeros in each lane. */
#ifndef VTG_COLLISION_LANES_H
#define VTG_COLLISION_LANES_H

#include "math/scalar.h"
#include <string.h>

#if defined(__GNUC__)
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define ALWAYS_INLINE static inline
#endif

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(VTG_PORTABLE)
#include <emmintrin.h>

typedef __m128 f4;
#define f4_all _mm_set1_ps
#define f4_load _mm_loadu_ps
#define f4_store _mm_storeu_ps
#define f4_add _mm_add_ps
#define f4_sub _mm_sub_ps
#define f4_mul _mm_mul_ps
#define f4_div _mm_div_ps
#define f4_min _mm_min_ps
#define f4_max _mm_max_ps
#define f4_sqrt _mm_sqrt_ps
#define f4_less _mm_cmplt_ps
#define f4_at_most _mm_cmple_ps
#define f4_and _mm_and_ps
#define f4_or _mm_or_ps
#define f4_xor _mm_xor_ps
#define f4_unless _mm_andnot_ps
#define f4_bits(mask) ((unsigned)_mm_movemask_ps(mask))
#elif (defined(__aarch64__) || defined(_M_ARM64)) && !defined(VTG_PORTABLE)
#include <arm_neon.h>

typedef float32x4_t f4;
#define f4_all vdupq_n_f32
#define f4_load vld1q_f32
#define f4_store vst1q_f32
#define f4_add vaddq_f32
#define f4_sub vsubq_f32
#define f4_mul vmulq_f32
#define f4_div vdivq_f32
#define f4_sqrt vsqrtq_f32
#define f4_less(a, b) vreinterpretq_f32_u32(vcltq_f32(a, b))
#define f4_at_most(a, b) vreinterpretq_f32_u32(vcleq_f32(a, b))
#define BITWISE(operation, a, b)                                                                             \
    vreinterpretq_f32_u32(operation(vreinterpretq_u32_f32(a), vreinterpretq_u32_f32(b)))
#define f4_and(a, b) BITWISE(vandq_u32, a, b)
#define f4_or(a, b) BITWISE(vorrq_u32, a, b)
#define f4_xor(a, b) BITWISE(veorq_u32, a, b)
#define f4_unless(a, b) BITWISE(vbicq_u32, b, a)

/* NEON's own minimum and maximum pass a NaN on, where the sweep needs the second number. */
ALWAYS_INLINE f4 f4_min(f4 a, f4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }

ALWAYS_INLINE f4 f4_max(f4 a, f4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }

ALWAYS_INLINE unsigned f4_bits(f4 mask) {
    static const int32_t places[4] = {0, 1, 2, 3};
    return vaddvq_u32(vshlq_u32(vshrq_n_u32(vreinterpretq_u32_f32(mask), 31), vld1q_s32(places)));
}
#elif defined(__wasm_simd128__) && !defined(VTG_PORTABLE)
#include <wasm_simd128.h>

typedef v128_t f4;
#define f4_all wasm_f32x4_splat
#define f4_load wasm_v128_load
#define f4_store wasm_v128_store
#define f4_add wasm_f32x4_add
#define f4_sub wasm_f32x4_sub
#define f4_mul wasm_f32x4_mul
#define f4_div wasm_f32x4_div
/* These give their first operand unless the second beats it, so a NaN leaves b. */
#define f4_min(a, b) wasm_f32x4_pmin(b, a)
#define f4_max(a, b) wasm_f32x4_pmax(b, a)
#define f4_sqrt wasm_f32x4_sqrt
#define f4_less wasm_f32x4_lt
#define f4_at_most wasm_f32x4_le
#define f4_and wasm_v128_and
#define f4_or wasm_v128_or
#define f4_xor wasm_v128_xor
#define f4_unless(a, b) wasm_v128_andnot(b, a)
#define f4_bits(mask) ((unsigned)wasm_i32x4_bitmask(mask))
#else
typedef union f4 {
    float f[4];
    uint32_t u[4];
} f4;

#define LANEWISE(name, member, expression)                                                                   \
    static inline f4 name(f4 a, f4 b) {                                                                      \
        f4 r;                                                                                                \
        for (int i = 0; i < 4; i++) r.member[i] = (expression);                                              \
        return r;                                                                                            \
    }
LANEWISE(f4_add, f, a.f[i] + b.f[i])
LANEWISE(f4_sub, f, a.f[i] - b.f[i])
LANEWISE(f4_mul, f, a.f[i] * b.f[i])
LANEWISE(f4_div, f, a.f[i] / b.f[i])
LANEWISE(f4_min, f, least(a.f[i], b.f[i]))
LANEWISE(f4_max, f, most(a.f[i], b.f[i]))
LANEWISE(f4_less, u, a.f[i] < b.f[i] ? UINT32_MAX : 0)
LANEWISE(f4_at_most, u, a.f[i] <= b.f[i] ? UINT32_MAX : 0)
LANEWISE(f4_and, u, a.u[i] & b.u[i])
LANEWISE(f4_or, u, a.u[i] | b.u[i])
LANEWISE(f4_xor, u, a.u[i] ^ b.u[i])
LANEWISE(f4_unless, u, ~a.u[i] & b.u[i])

static inline f4 f4_all(float x) { return (f4){{x, x, x, x}}; }

static inline f4 f4_load(const float *at) { return (f4){{at[0], at[1], at[2], at[3]}}; }

static inline void f4_store(float *at, f4 a) { memcpy(at, &a, sizeof a); }

static inline f4 f4_sqrt(f4 a) { return (f4){{sqrtf(a.f[0]), sqrtf(a.f[1]), sqrtf(a.f[2]), sqrtf(a.f[3])}}; }

static inline unsigned f4_bits(f4 m) {
    return m.u[0] >> 31 | m.u[1] >> 31 << 1 | m.u[2] >> 31 << 2 | m.u[3] >> 31 << 3;
}
#endif

ALWAYS_INLINE f4 f4_choose(f4 mask, f4 yes, f4 no) { return f4_or(f4_and(mask, yes), f4_unless(mask, no)); }

ALWAYS_INLINE f4 f4_sign(f4 a) { return f4_and(a, f4_all(-0.0f)); }

/* The lowest lane of a non-empty f4_bits result. */
ALWAYS_INLINE unsigned first_lane(unsigned bits) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctz(bits);
#else
    return 0x12131210u >> 2 * bits & 3;
#endif
}

/* Four vectors. */
typedef struct v4 {
    f4 x, y, z;
} v4;

ALWAYS_INLINE v4 v4_all(vtg_vec3 v) { return (v4){f4_all(v.x), f4_all(v.y), f4_all(v.z)}; }

ALWAYS_INLINE v4 v4_sub(v4 a, v4 b) { return (v4){f4_sub(a.x, b.x), f4_sub(a.y, b.y), f4_sub(a.z, b.z)}; }

ALWAYS_INLINE v4 v4_scale(v4 a, f4 s) { return (v4){f4_mul(a.x, s), f4_mul(a.y, s), f4_mul(a.z, s)}; }

ALWAYS_INLINE f4 v4_dot(v4 a, v4 b) {
    return f4_add(f4_add(f4_mul(a.x, b.x), f4_mul(a.y, b.y)), f4_mul(a.z, b.z));
}

ALWAYS_INLINE v4 v4_cross(v4 a, v4 b) {
    return (v4){f4_sub(f4_mul(a.y, b.z), f4_mul(a.z, b.y)), f4_sub(f4_mul(a.z, b.x), f4_mul(a.x, b.z)),
                f4_sub(f4_mul(a.x, b.y), f4_mul(a.y, b.x))};
}

#endif
