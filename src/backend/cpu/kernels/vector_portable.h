// Any processor, for vector.h: the compiler makes what it can of four lanes.
#ifndef TN_CPU_KERNELS_VECTOR_PORTABLE_H
#define TN_CPU_KERNELS_VECTOR_PORTABLE_H

#include "backend/cpu/kernels/vector_parts.h"

INLINE vec vec_fma(vec a, vec b, vec c) {
    return a * b + c;
}

INLINE vec vec_accumulate(vec sum, vec a, vec b) {
    return vec_fma(a, b, sum);
}

INLINE vec vec_at_least(vec x, vec bound) {
    return vec_select(x < bound, bound, x);
}

INLINE vec vec_at_most(vec x, vec bound) {
    return vec_select(x > bound, bound, x);
}

INLINE vec vec_sqrt(vec x) {
    return (vec){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

INLINE vec vec_floor(vec x) {
    return (vec){floorf(x[0]), floorf(x[1]), floorf(x[2]), floorf(x[3])};
}

INLINE vec vec_round(vec x) {
    return (vec){rintf(x[0]), rintf(x[1]), rintf(x[2]), rintf(x[3])};
}

INLINE vec vec_permute(vec x, ivec lanes) {
    return (vec){x[lanes[0]], x[lanes[1]], x[lanes[2]], x[lanes[3]]};
}

INLINE vec vec_from_halves(const void *from) {
    uint16_t halves[LANES];
    memcpy(halves, from, sizeof halves);
    vec x = {0};
    for (int i = 0; i < LANES; i++) x[i] = tn_float16_to_float(halves[i]);
    return x;
}

INLINE void vec_to_halves(void *to, vec x) {
    uint16_t halves[LANES];
    for (int i = 0; i < LANES; i++) halves[i] = tn_float_to_float16(x[i]);
    memcpy(to, halves, sizeof halves);
}

INLINE uvec accumulate_pairs(uvec sum, ivec a, ivec b) {
    const ivec low_a = (ivec)((uvec)a << 16) >> 16, low_b = (ivec)((uvec)b << 16) >> 16;
    return sum + (uvec)(low_a * low_b) + (uvec)((a >> 16) * (b >> 16));
}

enum { SQUARE = 4 };

INLINE void transpose_square(float *to, int64_t to_pitch, const float *from, int64_t from_pitch) {
    UNROLLED for (int i = 0; i < SQUARE * SQUARE; i++) {
        const int row = i / SQUARE, column = i % SQUARE;
        memcpy(to + row * to_pitch + column, from + column * from_pitch + row, sizeof(float));
    }
}

#endif
