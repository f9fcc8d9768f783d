// AArch64's NEON, for vector.h.
#ifndef TN_CPU_KERNELS_VECTOR_NEON_H
#define TN_CPU_KERNELS_VECTOR_NEON_H

#include <arm_neon.h>

#include "backend/cpu/kernels/vector_parts.h"

INLINE vec vec_fma(vec a, vec b, vec c) {
    return vfmaq_f32(c, a, b);
}

INLINE vec vec_accumulate(vec sum, vec a, vec b) {
    return vec_fma(a, b, sum);
}

INLINE vec vec_at_least(vec x, vec bound) {
    return vmaxq_f32(x, bound);
}

INLINE vec vec_at_most(vec x, vec bound) {
    return vminq_f32(x, bound);
}

INLINE vec vec_sqrt(vec x) {
    return vsqrtq_f32(x);
}

INLINE vec vec_floor(vec x) {
    return vrndmq_f32(x);
}

INLINE vec vec_round(vec x) {
    return vrndnq_f32(x);
}

INLINE vec vec_permute(vec x, ivec lanes) {
    const uvec bytes = (uvec)lanes * 0x04040404 + 0x03020100;
    return (vec)vqtbl1q_u8((uint8x16_t)x, (uint8x16_t)bytes);
}

INLINE vec vec_from_halves(const void *from) {
    return vcvt_f32_f16(vreinterpret_f16_u8(vld1_u8(from)));
}

INLINE void vec_to_halves(void *to, vec x) {
    vst1_u8(to, vreinterpret_u8_f16(vcvt_f16_f32(x)));
}

INLINE uvec accumulate_pairs(uvec sum, ivec a, ivec b) {
    const int16x8_t left = vreinterpretq_s16_s32(a), right = vreinterpretq_s16_s32(b);
    return sum + (uvec)vpaddq_s32(vmull_s16(vget_low_s16(left), vget_low_s16(right)),
                                  vmull_high_s16(left, right));
}

enum { SQUARE = 4 };

INLINE void transpose_square(float *to, int64_t to_pitch, const float *from, int64_t from_pitch) {
    vec rows[SQUARE];
    UNROLLED for (int i = 0; i < SQUARE; i++) rows[i] = vec_load(from + i * from_pitch);
    const vec a = vzip1q_f32(rows[0], rows[2]), b = vzip1q_f32(rows[1], rows[3]);
    const vec c = vzip2q_f32(rows[0], rows[2]), d = vzip2q_f32(rows[1], rows[3]);
    vec_store(to, vzip1q_f32(a, b));
    vec_store(to + to_pitch, vzip2q_f32(a, b));
    vec_store(to + 2 * to_pitch, vzip1q_f32(c, d));
    vec_store(to + 3 * to_pitch, vzip2q_f32(c, d));
}

#endif
